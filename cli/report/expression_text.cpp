#include "cli/report/expression_text.hpp"

#include <fmt/core.h>

#include "compiler/base/strings.hpp"
#include "compiler/syntax/expression.hpp"

namespace cine::cli {
namespace {

using wire::ExpressionId;
using wire::Operation;

/// How tightly an operation binds its operands, from the loosest.
enum class Precedence : std::uint8_t { Keyword, Or, And, Not, Comparison, Sum, Product, Operand };

struct Infix {
  std::string_view word;
  Precedence precedence = Precedence::Operand;
};

/// The word is empty for an operation that is not written between two operands.
Infix infix_of(Operation operation) {
  switch (operation) {
    case Operation::Or: return {"or", Precedence::Or};
    case Operation::And: return {"and", Precedence::And};
    case Operation::Equal: return {"==", Precedence::Comparison};
    case Operation::NotEqual: return {"!=", Precedence::Comparison};
    case Operation::Less: return {"<", Precedence::Comparison};
    case Operation::LessOrEqual: return {"<=", Precedence::Comparison};
    case Operation::Greater: return {">", Precedence::Comparison};
    case Operation::GreaterOrEqual: return {">=", Precedence::Comparison};
    case Operation::Add:
    case Operation::Join: return {"+", Precedence::Sum};
    case Operation::Subtract: return {"-", Precedence::Sum};
    case Operation::Multiply: return {"*", Precedence::Product};
    case Operation::Divide: return {"/", Precedence::Product};
    case Operation::Remainder: return {"%", Precedence::Product};
    case Operation::Not: return {"", Precedence::Not};
    case Operation::Let:
    case Operation::If: return {"", Precedence::Keyword};
    default: return {};
  }
}

Precedence tighter_than(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

std::string number_literal(const wire::Expression& constant) {
  if (constant.type == wire::ValueType::Bool) return constant.number != 0 ? "true" : "false";
  if (constant.type == wire::ValueType::Int) return fmt::format("{:.0f}", constant.number);
  const std::string digits = fmt::format("{}", static_cast<float>(constant.number));
  return digits.find_first_of(".e") == kNowhere ? digits + ".0" : digits;
}

// The two forms of an asset, behind the same members.

struct IrRows {
  const ir::Asset& asset;

  wire::Expression at(ExpressionId id) const {
    return static_cast<const wire::Expression&>(asset.expressions[id]);
  }
  std::string_view name(wire::Name text) const { return asset[text]; }
  std::string_view name(wire::VariableId id) const {
    return variable_text(name(asset.variables[id].name));
  }
  std::string_view name(wire::FlagId id) const { return name(asset.flags[id].name); }
  std::string_view name(wire::FunctionId id) const { return name(asset.functions[id].name); }
};

struct BakedRows {
  const wire::AssetView& asset;

  wire::Expression at(ExpressionId id) const { return asset[id]; }
  std::string_view name(wire::Name text) const { return text ? asset.name(text) : ""; }

  std::string_view name(wire::VariableId id) const { return variable_text(name(asset[id].name)); }

  template <wire::Section S>
  std::string_view name(wire::Id<S> id) const {
    return name(asset[id].name);
  }
};

template <class Rows>
class ExpressionPrinter {
 public:
  explicit ExpressionPrinter(Rows rows) : rows_(rows) {}

  /// Adds brackets if the expression binds less tightly than `least`.
  std::string print(ExpressionId id, Precedence least = Precedence::Keyword) const {
    if (!id) return "?";
    const wire::Expression row = rows_.at(id);
    const Infix infix = infix_of(row.operation);
    const std::string text = infix.word.empty() ? print_other(row) : print_infix(row, infix);
    return infix.precedence < least ? fmt::format("({})", text) : text;
  }

  /// `stored` has a placeholder for each of the `inserts` that is not an engine's tag.
  std::string fill(std::string_view stored, std::span<const wire::Insert> inserts) const {
    std::string text;
    std::size_t copied = 0;
    for (const wire::Insert& insert : inserts) {
      if (insert.is_engine_tag) continue;
      text += stored.substr(copied, insert.at_byte - copied);
      text += in_braces(insert.value);
      copied = insert.at_byte + insert.replaces();
    }
    return text.append(stored.substr(copied));
  }

 private:
  std::string print_infix(const wire::Expression& row, const Infix& infix) const {
    const Precedence tighter = tighter_than(infix.precedence);
    const bool is_associative = row.operation == Operation::And || row.operation == Operation::Or ||
                                row.operation == Operation::Join;
    const Precedence left = infix.precedence == Precedence::Comparison ? tighter : infix.precedence;
    return fmt::format("{} {} {}", print(row.left, left), infix.word,
                       print(row.right, is_associative ? infix.precedence : tighter));
  }

  std::string print_other(const wire::Expression& row) const {
    switch (row.operation) {
      case Operation::Constant:
        return row.type == wire::ValueType::Text ? syntax::text_literal(rows_.name(row.text))
                                                 : number_literal(row);
      case Operation::ReadVariable: return std::string(rows_.name(wire::VariableId{row.row}));
      case Operation::ReadFlag: return std::string(rows_.name(wire::FlagId{row.row}));
      case Operation::Bound: return "$";
      case Operation::Not: return "not " + print(row.left, Precedence::Comparison);
      case Operation::Negate: return "-" + print(row.left, Precedence::Operand);
      case Operation::Let:
        return fmt::format("let $ = {} in {}", print(row.left, Precedence::Or), print(row.right));
      case Operation::If:
        return fmt::format("if {} then {} else {}", print(row.left, Precedence::Or),
                           print(rows_.at(row.right).left, Precedence::Or),
                           print(rows_.at(row.right).right));
      case Operation::Call:
        return fmt::format("{}({})", rows_.name(wire::FunctionId{row.row}),
                           row.left ? print(row.left) : "");
      case Operation::Pair: return print_operands(row);
      default: return fmt::format("{}({})", wire::word_for(row.operation), print_operands(row));
    }
  }

  std::string print_operands(const wire::Expression& row) const {
    return row.right ? fmt::format("{}, {}", print(row.left), print(row.right)) : print(row.left);
  }

  std::string in_braces(ExpressionId id) const {
    const wire::Expression row = rows_.at(id);
    // Yarn shows a bool by choosing between two texts.
    if (row.operation == Operation::If && forms(id) == "True | False") return in_braces(row.left);
    if (row.operation != Operation::Let) return fmt::format("{{{}}}", print(id));
    return fmt::format("{{{}: {}}}", print(row.left), forms(row.right));
  }

  /// The texts that an expression chooses among, with `%` for the value that decides.
  std::string forms(ExpressionId id) const {
    const wire::Expression row = rows_.at(id);
    if (row.operation == Operation::Bound) return "%";
    if (row.operation == Operation::Join) return forms(row.left) + forms(row.right);
    if (row.operation == Operation::Constant && row.type == wire::ValueType::Text)
      return std::string(rows_.name(row.text));
    if (row.operation != Operation::If) return in_braces(id);
    const wire::Expression alternatives = rows_.at(row.right);
    return fmt::format("{} | {}", forms(alternatives.left), forms(alternatives.right));
  }

  Rows rows_;
};

}  // namespace

std::string_view variable_text(std::string_view name) {
  const std::size_t mark = name.rfind(wire::kOwnVariableMark);
  return mark == kNowhere ? name : name.substr(mark);
}

std::string node_text(std::string_view id) {
  const std::string_view title = wire::written_node_name(id);
  if (title.size() == id.size()) return std::string(id);
  return fmt::format("{}/{}", title, id.substr(1, id.size() - title.size() - 2));
}

std::string expression_text(const ir::Asset& asset, ExpressionId id) {
  return ExpressionPrinter(IrRows{asset}).print(id);
}

std::string expression_text(const wire::AssetView& asset, ExpressionId id) {
  return ExpressionPrinter(BakedRows{asset}).print(id);
}

std::string text_with_values(const ir::Asset& asset, wire::TextId id) {
  const ir::Text& text = asset.texts[id];
  return ExpressionPrinter(IrRows{asset}).fill(text.text, asset.inserts[text.inserts]);
}

std::string text_with_values(const wire::AssetView& asset, wire::TextId id) {
  std::vector<wire::Insert> inserts;
  if (const auto markup = asset.find_by_key<wire::Section::Markup>(id)) {
    for (const auto insert : asset[markup].inserts) inserts.push_back(asset[insert]);
  }
  const wire::Text text = asset[id];
  return ExpressionPrinter(BakedRows{asset}).fill({asset.pack().text(text), text.size}, inserts);
}

std::string name_with_values(const ir::Asset& asset, wire::MemberId id) {
  const ir::Member& member = asset.members[id];
  return member.shown_name ? text_with_values(asset, member.shown_name)
                           : std::string(asset[member.name]);
}

}  // namespace cine::cli
