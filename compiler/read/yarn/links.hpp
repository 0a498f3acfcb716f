#pragma once

#include "compiler/base/graph.hpp"
#include "compiler/read/yarn/destinations.hpp"

namespace cine::read::yarn {

/// A `<<jump>>` or a `<<detour>>`.
struct Link {
  const Statement* statement = nullptr;
  std::uint32_t from = 0;              ///< Titles go by their place in `Titles`.
  std::vector<std::uint32_t> targets;  ///< Empty if it can name no node.
  bool is_computed = false;
  bool is_last = false;  ///< Nothing is left to do in its node after it.

  bool is_detour() const { return statement->kind == Statement::Kind::Detour; }

  /// Where its title, or the expression for that, is written.
  Span destination() const {
    return statement->values.empty() ? statement->name : statement->values[0].span;
  }
};

/// The links between an asset's titles, and what follows from its detours.
///
/// Titles that can detour into each other form one *component*: a strongly connected component of
/// the graph of detours. A component is entered by at most one detour at a time, so one return
/// address serves it.
class Links {
 public:
  /// Reports destinations that name no node.
  Links(const Source& source, const Titles& titles, const Symbols& symbols);

  std::span<const Link> all() const { return links_; }
  const Link& of(const Statement& statement) const { return links_[by_statement_.at(&statement)]; }

  std::uint32_t components() const { return components_.count(); }
  std::uint32_t component_of(std::uint32_t title) const { return components_.of(title); }

  /// Whether a detour may be under way while the title plays.
  bool is_detoured_to(std::uint32_t title) const { return is_detoured_to_[title]; }

  /// Whether a `<<stop>>` in the title must first return from every detour, to count visits.
  bool returns_before_stop(std::uint32_t title) const { return is_within_tracked_[title]; }

  /// Whether the title may be left in order to jump or stop, once every detour has returned.
  bool may_unwind(std::uint32_t title) const { return may_unwind_[title]; }

  /// Whether a detour must remember its return within its own component.
  bool is_recursive(const Link& link) const;

 private:
  void add_links(const std::vector<Statement>& statements, std::uint32_t from, bool is_last);
  void report_unknown_title(std::string_view title, Span written) const;
  void find_targets(Link& link);
  void follow_detours();
  bool counts_visits(std::uint32_t title) const;

  const Source& source_;
  const Titles& titles_;
  const Symbols& symbols_;
  VariableTexts texts_;
  std::vector<Link> links_;
  std::unordered_map<const Statement*, std::uint32_t> by_statement_;
  std::size_t computed_targets_ = 0;
  Components components_;

  // For each title.
  std::vector<bool> has_stop_;
  std::vector<bool> is_detoured_to_;
  std::vector<bool> is_within_tracked_;
  std::vector<bool> may_unwind_;
};

}  // namespace cine::read::yarn
