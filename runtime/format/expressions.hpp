#pragma once

#include "runtime/format/features.hpp"

// Variables and expressions, and the records that attach expressions to the graph of nodes.

namespace cine::wire {

using VariableId = Id<Section::Variables>;
using FunctionId = Id<Section::Functions>;
using ExpressionId = Id<Section::Expressions>;

/// The longest text that a variable or an expression can hold, without its NUL.
inline constexpr std::uint32_t kMaxTextBytes = 255;

// These bound the work and the stack that one expression takes.
inline constexpr std::uint32_t kMaxExpressionSize = 4096;
inline constexpr std::uint32_t kMaxExpressionDepth = 64;

inline constexpr std::uint32_t kMaxArguments = 8;

/// The longest text of a command, without its NUL.
inline constexpr std::uint32_t kMaxCommandBytes = 1023;

/// An enumeration is a text whose variable lists its `members`.
enum class ValueType : std::uint8_t { Bool, Int, Number, Text };

constexpr auto words(ValueType /*type*/) {
  return spellings("bool", "int", "number", "text");
}

enum class Owner : std::uint8_t {
  Story,
  Game,
  Hidden,  ///< The compiler made it, for a once mark, the place of a pick or a count of visits.
  Local,   ///< Likewise, but it lasts for one play, so no store has it.
};

constexpr auto words(Owner /*type*/) {
  return spellings("story", "game", "hidden", "local");
}

/// An asset lists the variables that it uses, and those that the assets which it plays use.
struct Variable {
  static constexpr Section kSection = Section::Variables;
  static constexpr Features kRequires = kExpressionsFeature;

  Name name;
  ValueType type = ValueType::Bool;
  Owner owner = Owner::Story;
  double start = 0;
  double min = 0;
  double max = 0;
  Name start_text;
  Name members;                   ///< The texts that it may hold, each ended by a line feed.
  std::uint8_t capacity = 0;      ///< The most bytes that its text can have.
  VariableId by_name;             ///< In row n, the variable that is nth in the order of names.
  bool is_first_in_pack = false;  ///< No earlier asset of the pack lists this variable.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("type", type);
    visit("owner", owner);
    visit("start", start, Limit::Finite);
    visit("min", min, Limit::Finite);
    visit("max", max, Limit::Finite);
    visit("start_text", start_text, Limit::Optional);
    visit("members", members, Limit::Optional);
    visit("capacity", capacity);
    visit("by_name", by_name);
    visit("is_first_in_pack", is_first_in_pack);
  }
};

/// A question that the game answers.
struct Function {
  static constexpr Section kSection = Section::Functions;
  static constexpr Features kRequires = kExpressionsFeature;

  Name name;
  ValueType gives = ValueType::Bool;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("gives", gives);
  }
};

enum class Operation : std::uint8_t {
  // With no operand
  Constant,      ///< `number`, or `text`.
  ReadVariable,  ///< The variable of row `row`.
  ReadFlag,      ///< The flag of row `row`.
  Bound,         ///< The value of the innermost `Let`.

  // With `left` alone
  Not,
  Negate,
  Abs,
  Floor,
  Ceil,
  Round,
  Dice,
  ParseNumber,  ///< The decimal number that a text spells, or else 0.

  // With `left` and `right`
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Min,
  Max,
  RoundPlaces,  ///< `left` to `right` decimals. A half goes to the even neighbour.
  Format,       ///< `left` as text, in the `story::NumberFormat` whose code is `right`.
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  And,
  Or,
  Join,  ///< The two as text, one after the other.
  Let,   ///< `right`, in which `Bound` is the value of `left`.
  If,    ///< `right` is a `Pair`. Its left if `left` holds, and else its right.

  // With either operand, both or neither
  Pair,  ///< The alternatives of an `If`; or an argument, and the `Pair` of the next.
  Call,  ///< The function of row `row`, with the `Pair` of the first argument in `left`.
};

constexpr auto words(Operation /*type*/) {
  return spellings("constant", "variable", "flag", "bound", "not", "negate", "abs", "floor", "ceil",
                   "round", "dice", "parse_number", "add", "subtract", "multiply", "divide",
                   "remainder", "min", "max", "round_places", "format", "equal", "not_equal",
                   "less", "less_or_equal", "greater", "greater_or_equal", "and", "or", "join",
                   "let", "if", "pair", "call");
}

/// One operation of an expression. Its operands are earlier rows, which several rows may share.
struct Expression {
  static constexpr Section kSection = Section::Expressions;
  static constexpr Features kRequires = kExpressionsFeature;

  Operation operation = Operation::Constant;
  ValueType type = ValueType::Bool;
  ExpressionId left;
  ExpressionId right;
  std::uint32_t row = 0;
  double number = 0;
  Name text;

  /// The operations and the levels of the whole expression, with a shared operand counted at each
  /// use. They are stored so that the verifier can check the limits in one pass.
  std::uint16_t size = 1;
  std::uint8_t depth = 1;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("operation", operation);
    visit("type", type);
    visit("left", left, Limit::Optional);
    visit("right", right, Limit::Optional);
    visit("row", row);
    visit("number", number, Limit::Finite);
    visit("text", text, Limit::Optional);
    visit("size", size);
    visit("depth", depth);
  }
};

/// A further condition on an option. The rows are in the order of their options.
struct Guard {
  static constexpr Section kSection = Section::Guards;
  static constexpr Features kRequires = kExpressionsFeature;

  OptionId option;
  ExpressionId condition;
  VariableId mark;  ///< Taking the option sets it, and the option is closed while it is set.

  // These are for a way of a `PickOrder::LeastSeen`.
  VariableId views;        ///< How many times it has been taken.
  std::uint32_t rank = 0;  ///< Of those that have been taken equally often, the lowest goes first.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("option", option);
    visit("condition", condition, Limit::Optional);
    visit("mark", mark, Limit::Optional);
    visit("views", views, Limit::Optional);
    visit("rank", rank);
  }
};

enum class PickOrder : std::uint8_t {
  First,
  Sequence,
  Cycle,
  Random,
  LeastSeen,  ///< By the `views` and then the `rank` of the guards. Chance breaks a tie.
};

constexpr auto words(PickOrder /*type*/) {
  return spellings("first", "sequence", "cycle", "random", "least_seen");
}

/// Makes a branch choose among its open options by another rule than the first. The rows are in the
/// order of their nodes.
struct Pick {
  static constexpr Section kSection = Section::Picks;
  static constexpr Features kRequires = kExpressionsFeature;

  NodeId node;
  PickOrder order = PickOrder::First;
  bool has_else = false;  ///< The last option is taken only if no other is open.
  VariableId place;       ///< The option that was taken last, counted from 1. `LeastSeen` has none.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("node", node);
    visit("how", order);
    visit("has_else", has_else);
    visit("place", place, Limit::Optional);
  }
};

/// The most room that a player needs at one time for evaluating. An asset has at most one row. The
/// player never goes beyond this room, so the figures need not be trusted.
struct Workspace {
  static constexpr Section kSection = Section::Workspace;
  static constexpr Features kRequires = kExpressionsFeature;

  /// Limits the texts of one node, with their values at their longest.
  static constexpr std::uint32_t kMaxShownBytes = 1U << 20U;

  std::uint32_t options = 0;
  std::uint32_t inserts = 0;
  std::uint32_t shown_bytes = 0;
  std::uint16_t answers = 0;  ///< Calls of functions.
  std::uint8_t answer_capacity = 0;
  std::uint8_t arguments = 0;
  bool builds_commands = false;  ///< The text of some command has values.

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("options", options);
    visit("inserts", inserts);
    visit("shown_bytes", shown_bytes);
    visit("answers", answers);
    visit("answer_capacity", answer_capacity);
    visit("arguments", arguments);
    visit("builds_commands", builds_commands);
  }
};

}  // namespace cine::wire
