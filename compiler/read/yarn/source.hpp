#pragma once

#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/read/yarn/environment.hpp"
#include "compiler/syntax/yarn/tree.hpp"

namespace cine::read::yarn {

using syntax::ExpressionNode;
using syntax::leading_name;
using syntax::yarn::Condition;
using syntax::yarn::Statement;

/// The parsed scripts of one asset, as every pass over them sees them.
struct Source {
  Reporter& report;
  Diagnostics& diagnostics;  ///< What `report` adds to.
  const syntax::yarn::Script& script;
  const Environment& environment;

  std::string_view operator[](Span span) const { return report.file().spelling(span); }

  /// A span, with the node that it is in as its subject.
  Place place(Span span) const {
    const syntax::yarn::Node* node = script.last_node_up_to(span.begin);
    if (node == nullptr) return {span, {}};
    return {span, Subject::named("node", (*this)[node->title])};
  }

  template <class... Args>
  Reporter::Builder at(const Rule& rule, Span span, fmt::format_string<const Args&...> format,
                       const Args&... args) const {
    return report.at(rule, place(span), format, args...);
  }

  /// Reports what Yarn Spinner accepts, and can play, under a rule that is an error elsewhere.
  template <class... Args>
  Reporter::Builder warn(const Rule& rule, Span span, fmt::format_string<const Args&...> format,
                         const Args&... args) const {
    return at(rule, span, format, args...).as(Severity::Warning).adjustable();
  }

  /// What follows `prefix` in a statement's tag that begins with it; empty if it has none.
  Span tag(const Statement& statement, std::string_view prefix) const {
    for (const Span each : statement.tags) {
      if ((*this)[each].starts_with(prefix)) return Span::of(each.begin + prefix.size(), each.end);
    }
    return {};
  }

  /// Calls `visit` with every statement of every node.
  template <class Visit>
  void for_each_statement(const Visit& visit) const {
    for (const syntax::yarn::Node& node : script.nodes)
      syntax::yarn::for_each_statement(node.body, visit);
  }
};

}  // namespace cine::read::yarn
