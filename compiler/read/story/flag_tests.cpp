#include "compiler/read/story/flag_tests.hpp"

#include "compiler/base/strings.hpp"

namespace cine::read {
namespace {

using syntax::ExpressionNode;
using NodeKind = ExpressionNode::Kind;

/// An outcome of a test that does not lead anywhere yet.
struct OpenExit {
  std::uint32_t test;
  wire::Condition wire::Test::*outcome;
};

struct OpenExits {
  std::vector<OpenExit> if_true;
  std::vector<OpenExit> if_false;
};

class FlagTestWriter {
 public:
  FlagTestWriter(const SourceText& source, Symbols& symbols, ir::Asset& asset)
      : source_(source), symbols_(symbols), tests_(asset.tests) {}

  wire::Condition run(const ExpressionNode& condition) {
    const wire::Condition first = tests_.size();
    const OpenExits exits = add(condition);
    lead(exits.if_true, wire::kAlways);
    lead(exits.if_false, wire::kNotAtAll);
    return first;
  }

 private:
  using ExitList = std::vector<OpenExit> OpenExits::*;

  void lead(const std::vector<OpenExit>& exits, wire::Condition to) {
    for (const OpenExit& exit : exits)
      tests_[wire::Id<wire::Section::Tests>{exit.test}].*exit.outcome = to;
  }

  OpenExits add(const ExpressionNode& node) {
    if (node.kind == NodeKind::All)
      return add_each(node, &OpenExits::if_true, &OpenExits::if_false);
    if (node.kind == NodeKind::Any)
      return add_each(node, &OpenExits::if_false, &OpenExits::if_true);
    if (node.kind != NodeKind::Not) return add_comparison(node);
    OpenExits exits = add(node.operands[0]);
    std::swap(exits.if_true, exits.if_false);
    return exits;
  }

  /// The exits `goes_on` of each operand lead to the next operand, and the others lead out.
  OpenExits add_each(const ExpressionNode& node, ExitList goes_on, ExitList leaves) {
    OpenExits whole;
    for (const ExpressionNode& operand : node.operands) {
      lead(whole.*goes_on, tests_.size());
      OpenExits next = add(operand);
      whole.*goes_on = std::move(next.*goes_on);
      std::ranges::copy(next.*leaves, std::back_inserter(whole.*leaves));
    }
    return whole;
  }

  /// Every comparison is a test for one range of values, or the opposite of one. A flag by itself
  /// is the opposite of a test for 0.
  OpenExits add_comparison(const ExpressionNode& node) {
    const bool is_bare = node.kind == NodeKind::Name;
    const ExpressionNode& name = is_bare ? node : node.operands[0];
    const std::string_view relation = is_bare ? "!=" : node.word;
    const auto value = static_cast<std::int32_t>(is_bare ? 0 : node.operands[1].number);

    wire::Test test{symbols_.for_reading(name.word, source_.place_of(name.span)).flag, value,
                    value};
    if (relation == ">=" || relation == "<") test.high = INT32_MAX;
    if (relation == "<=" || relation == ">") test.low = INT32_MIN;
    const std::uint32_t index = tests_.add(test).index;
    OpenExits exits{{{index, &wire::Test::passed}}, {{index, &wire::Test::failed}}};
    if (relation == "!=" || relation == "<" || relation == ">")
      std::swap(exits.if_true, exits.if_false);
    return exits;
  }

  const SourceText& source_;
  Symbols& symbols_;
  ir::Table<wire::Section::Tests, wire::Test>& tests_;
};

}  // namespace

bool has_only_flag_tests(const ExpressionNode& condition, const Symbols& symbols) {
  const std::vector<ExpressionNode>& operands = condition.operands;
  switch (condition.kind) {
    case NodeKind::Name: return symbols.is_flag(condition.word);
    case NodeKind::Not:
    case NodeKind::All:
    case NodeKind::Any:
      return std::ranges::all_of(operands, [&](const ExpressionNode& operand) {
        return has_only_flag_tests(operand, symbols);
      });
    case NodeKind::Binary:
      return condition.word.find_first_of("<>=") != kNowhere &&
             operands[0].kind == NodeKind::Name && symbols.is_flag(operands[0].word) &&
             (operands[1].kind == NodeKind::Int || operands[1].kind == NodeKind::Bool);
    default: return false;
  }
}

wire::Condition add_flag_tests(const ExpressionNode& condition, const SourceText& source,
                               Symbols& symbols, ir::Asset& asset) {
  return FlagTestWriter(source, symbols, asset).run(condition);
}

}  // namespace cine::read
