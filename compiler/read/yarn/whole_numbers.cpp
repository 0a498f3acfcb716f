#include "compiler/read/yarn/whole_numbers.hpp"

#include "compiler/base/graph.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/yarn/built_ins.hpp"

namespace cine::read::yarn {
namespace {

/// Builds a graph with an edge from each number variable to those that its values are made from.
class FractionFinder {
 public:
  FractionFinder(const Source& source, const Types& types, Symbols& symbols)
      : source_(source), types_(types), symbols_(symbols) {}

  void run() {
    const std::span<Variable> variables = symbols_.variables();
    std::vector<std::uint32_t> fractional;
    for (std::uint32_t index = 0; index < variables.size(); ++index) {
      if (!gets_whole_values(variables[index])) fractional.push_back(index);
      sources_.close_vertex();
    }
    const Graph users = sources_.reversed();
    const std::vector<bool> may_have_fraction = users.reached_from(std::move(fractional));
    for (std::uint32_t index = 0; index < variables.size(); ++index) {
      Variable& variable = variables[index];
      // One that the scripts never count with is left free to take a fraction from the game.
      const bool is_counted_with = !variable.sets.empty() || !users.edges(index).empty();
      variable.is_whole =
          !may_have_fraction[index] && (is_counted_with || variable.type != kNumberType);
    }
  }

 private:
  bool gets_whole_values(const Variable& variable) {
    if (variable.shared != nullptr) return variable.shared->type == wire::ValueType::Int;
    if (variable.type != kNumberType) {
      const Enumeration* enumeration = types_.enumeration(variable.type);
      return enumeration != nullptr && enumeration->has_whole_cases;
    }
    if (variable.is_the_games()) return false;
    if (variable.declaration != nullptr) {
      const ExpressionNode& start = variable.declaration->values[0];
      const bool is_written_with_a_point = source_[start.span].find('.') != kNowhere;
      if (!may_be_whole(start) || (is_written_with_a_point && !variable.is_smart())) return false;
    }
    return std::ranges::all_of(variable.sets, [&](const Statement* set) {
      const std::string_view sign = source_[set->text];
      return sign == "%=" || (sign != "/=" && may_be_whole(set->values[0]));
    });
  }

  /// Whether an expression is whole if the variables that it adds edges to are.
  bool may_be_whole(const ExpressionNode& expression) {
    const auto operands_may_be_whole = [&] {
      return std::ranges::all_of(expression.operands,
                                 [&](const ExpressionNode& each) { return may_be_whole(each); });
    };
    if (const std::optional<Literal> literal = symbols_.constant_of(expression, types_))
      return is_whole(literal->number);
    if (expression.kind == ExpressionNode::Kind::Name) {
      sources_.add_edge({symbols_.index_of(expression.word)});
      return true;
    }
    if (expression.kind != ExpressionNode::Kind::Call)
      return expression.word == "%" || (expression.word != "/" && operands_may_be_whole());
    const BuiltIn* built_in = find_built_in(expression.word);
    if (built_in == nullptr)
      return symbols_.functions.at(expression.word).gives == wire::ValueType::Int;
    return built_in->whole == BuiltIn::Whole::Always ||
           (built_in->whole == BuiltIn::Whole::IfArgumentsAre && operands_may_be_whole());
  }

  const Source& source_;
  const Types& types_;
  Symbols& symbols_;
  Graph sources_;
};

}  // namespace

void find_whole_numbers(const Source& source, const Types& types, Symbols& symbols) {
  FractionFinder(source, types, symbols).run();
}

}  // namespace cine::read::yarn
