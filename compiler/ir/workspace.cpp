#include "compiler/ir/workspace.hpp"

namespace cine::ir {
namespace {

using wire::Operation;
using wire::ValueType;

struct ExpressionCost {
  std::uint64_t calls = 0;
  std::uint64_t text_bytes = 0;  ///< The longest that its value can be when it is written.
  std::uint64_t list_length = 0;
};

/// The longest that a value of this type can be when it is written.
std::uint64_t longest_text(ValueType type) {
  constexpr std::uint64_t kLongestFloat = 56;  // A sign, "0.", 44 zeros and nine digits.
  switch (type) {
    case ValueType::Bool: return std::string_view("false").size();
    case ValueType::Int: return std::string_view("-2147483648").size();
    case ValueType::Number: return kLongestFloat;
    case ValueType::Text: break;
  }
  return wire::kMaxTextBytes;
}

class WorkspaceMeasurer {
 public:
  explicit WorkspaceMeasurer(const Asset& asset) : asset_(asset) {}

  WorkspaceNeeds run() {
    for (const Expression& expression : asset_.expressions.rows())
      costs_.push_back(measure(expression));
    for (const Cue& cue : asset_.cues.rows()) {
      if (const auto* assign = std::get_if<wire::Assign>(&cue.action))
        raise(needs_.answers, cost_of(assign->value).calls);
      if (const auto* command = std::get_if<wire::Command>(&cue.action)) {
        raise(needs_.answers, cost_of(command->built).calls);
        if (command->built) needs_.builds_commands = true;
      }
    }
    for (const wire::NodeId node : asset_.nodes.ids()) {
      add_node(asset_.nodes[node]);
      const bool fits =
          needs_.shown_bytes <= wire::Workspace::kMaxShownBytes && needs_.answers <= UINT16_MAX;
      if (!fits && !needs_.too_large) needs_.too_large = node;
    }
    return needs_;
  }

 private:
  static void raise(std::uint64_t& most, std::uint64_t value) { most = std::max(most, value); }

  ExpressionCost cost_of(wire::ExpressionId id) const {
    return id ? costs_[id.index] : ExpressionCost{};
  }

  ExpressionCost measure(const Expression& expression) {
    const ExpressionCost left = cost_of(expression.left);
    const ExpressionCost right = cost_of(expression.right);
    ExpressionCost cost{left.calls + right.calls, longest_text(expression.type),
                        right.list_length + 1};
    if (expression.operation == Operation::Constant && expression.type == ValueType::Text)
      cost.text_bytes = asset_[expression.text].size();
    if (expression.operation != Operation::Call) return cost;
    ++cost.calls;
    raise(needs_.arguments, left.list_length);
    if (expression.type == ValueType::Text) needs_.answer_capacity = wire::kMaxTextBytes;
    return cost;
  }

  void add_text(wire::TextId id, WorkspaceNeeds& node) const {
    if (!id || asset_.texts[id].inserts.count == 0) return;
    const Text& text = asset_.texts[id];
    node.inserts += text.inserts.count;
    node.shown_bytes += text.text.size() + 1;
    for (const wire::Insert& insert : asset_.inserts[text.inserts]) {
      node.shown_bytes += cost_of(insert.value).text_bytes;
      node.answers += cost_of(insert.value).calls;
    }
  }

  void add_node(const Node& node) {
    WorkspaceNeeds own;
    bool is_guarded = node.pick.has_value();
    if (node.delivery && node.delivery->speaker)
      add_text(
          node.speaker_name ? node.speaker_name : asset_.members[node.delivery->speaker].shown_name,
          own);
    add_text(node.text, own);
    for (const Option& option : asset_.options[node.options]) {
      add_text(option.text, own);
      own.answers += cost_of(option.guard).calls;
      is_guarded = is_guarded || option.guard || option.mark;
    }
    if (is_guarded || own.inserts > 0) raise(needs_.options, node.options.count);
    raise(needs_.inserts, own.inserts);
    raise(needs_.shown_bytes, own.shown_bytes);
    raise(needs_.answers, own.answers);
  }

  const Asset& asset_;
  std::vector<ExpressionCost> costs_;
  WorkspaceNeeds needs_;
};

}  // namespace

WorkspaceNeeds measure_workspace(const Asset& asset) {
  return needs_workspace(asset) ? WorkspaceMeasurer(asset).run() : WorkspaceNeeds{};
}

}  // namespace cine::ir
