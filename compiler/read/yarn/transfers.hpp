#pragma once

#include "compiler/read/yarn/expressions.hpp"
#include "compiler/read/yarn/links.hpp"
#include "compiler/read/yarn/node_writer.hpp"

namespace cine::read::yarn {

/// Writes the nodes by which play passes from one title to another.
///
/// The runtime has no stack for detours. A detour puts a return address in a local variable of the
/// component that it enters, and the component ends in a branch on that variable. Returns within a
/// component are the digits of one number. A jump out of a detour *unwinds*: it notes its own
/// address, returns from every detour under way without playing the rest, and then comes back to
/// jump.
///
/// The first node of each title must be the one whose index is that of the title.
class Transfers {
 public:
  Transfers(Expressions& expressions, const Links& links, NodeWriter& nodes);

  /// Sets the node that is being written.
  void begin_node(std::uint32_t title, const TitledNode* member);

  void add_jump(const Statement& jump);
  void add_detour(const Statement& detour);
  void add_stop(const Statement& stop);
  void add_return() { nodes_.set_aside(returning_); }

  /// Counts the visit to the node. Its returns join the loose ends.
  void end_node();

  /// Counts the visit to the title, and leads the loose ends to its return or to the end.
  void end_title();

  /// Writes the returns, once every title has been written.
  void finish();

 private:
  /// The nodes that a branch on a variable leads to, by the variable's value.
  using Addresses = std::map<std::int32_t, wire::NodeId>;

  struct WayToTitle {
    std::uint32_t title = 0;
    LooseEnd way;
  };

  struct Component {
    std::uint32_t title = 0;  ///< One of its titles.
    Addresses addresses;
    std::vector<wire::NodeId> recursions;  ///< Where each digit returns to.
    std::uint32_t base = 0;                ///< How many detours within it are recursive.
    LooseEnds returning;
  };

  Place place_of(const Statement& statement) const { return source_.place(statement.span); }
  Place title_place() const { return source_.place(titles_[title_].span()); }
  wire::VariableId local(std::string_view role, const Component& component);
  wire::VariableId unwinding();
  wire::NodeId assign(std::string label, wire::VariableId variable, const Typed& value,
                      const Place& place);
  Typed equals(const Typed& value, std::int32_t number);
  LooseEnds add_branch(std::string label, std::span<const Typed> tests, bool has_else,
                       const Place& place);

  void count_visit(std::string_view name);
  void count_visits();
  std::int32_t new_address(const Statement& statement, const Addresses& taken) const;
  void leave_node(const Statement& statement, bool unwinds);
  std::vector<Typed> tests_of_destination(const Link& link);
  LooseEnds ways_to_targets(const Link& link, std::span<const Typed> tests);
  void call_other_component(const Link& link, Component& component,
                            std::span<const WayToTitle> ways);
  void call_own_component(const Link& link, std::span<const WayToTitle> ways);
  void skip_rest_if_unwinding(const Statement& detour);
  void return_within(const Component& component);
  void return_by(wire::VariableId variable, const Addresses& addresses);
  void warn_of_recursion(const Link& link) const;

  Expressions& expressions_;
  const Source& source_;
  std::span<const Title> titles_;
  const Links& links_;
  NodeWriter& nodes_;
  std::vector<Component> components_;
  Addresses unwound_;  ///< The jumps and stops that wait for every detour to return.

  std::uint32_t title_ = 0;
  const TitledNode* member_ = nullptr;
  LooseEnds returning_;  ///< From the node that is being written.
};

}  // namespace cine::read::yarn
