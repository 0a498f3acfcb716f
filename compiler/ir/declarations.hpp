#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/ir/vocabulary.hpp"
#include "compiler/source/span.hpp"
#include "runtime/format/expressions.hpp"

// The variables, functions and commands that a project declares.

namespace cine::ir {

struct VariableDeclaration {
  std::string_view name;
  Span span;  ///< Where its name is written.
  wire::ValueType type = wire::ValueType::Bool;
  wire::Owner owner = wire::Owner::Story;
  double start = 0;
  double min = 0;  ///< Without a declared range, this and `max` are the ends of the type's.
  double max = 1;
  std::string_view start_text;
  bool has_written_start = true;
  std::vector<std::string_view> members;  ///< Those of an enumeration, whose type is text.
  bool faulty = false;                    ///< It has been reported, and its uses are not judged.
};

struct FunctionDeclaration {
  std::string_view name;
  Span span;
  std::vector<wire::ValueType> takes;
  wire::ValueType gives = wire::ValueType::Bool;
  bool faulty = false;
};

struct Parameter {
  std::optional<wire::ValueType> type;  ///< None if any will do.
  Vocabulary vocabulary = Vocabulary::None;
  bool is_optional = false;
  std::string_view flag_word;  ///< Yarn's engines take the name of a bool parameter for `true`.
};

/// What a Yarn command takes; or a function, in a `.ysls.json` file.
struct Signature {
  std::vector<Parameter> parameters;
  bool repeats_last = false;
  std::optional<wire::ValueType> gives;
  Time holds = kNoTime;                ///< The limit of a command that is a task.
  std::vector<std::string_view> sets;  ///< The variables that the game may set while it holds.

  /// A signature that accepts any arguments.
  static Signature unchecked() {
    return {.parameters = {{.is_optional = true}}, .repeats_last = true};
  }

  /// The parameter that takes the argument at this position; null if there is none.
  const Parameter* parameter_at(std::size_t position) const {
    if (position < parameters.size()) return &parameters[position];
    return repeats_last ? &parameters.back() : nullptr;
  }

  /// How many arguments there must be.
  std::size_t least() const {
    std::size_t count = parameters.size();
    while (count > 0 && parameters[count - 1].is_optional) --count;
    return count;
  }
};

using Signatures = std::map<std::string_view, Signature>;

/// How Yarn chooses among the open members of a line group or a node group.
enum class Saliency : std::uint8_t { First, Best, BestLeastRecent, RandomBestLeastRecent };

inline constexpr auto kSaliencyWords =
    wire::spellings("first", "best", "best-least-recent", "random-best-least-recent");

struct Declarations {
  std::map<std::string_view, VariableDeclaration> variables;
  std::map<std::string_view, FunctionDeclaration> functions;
  std::optional<Signatures> commands;  ///< Once given, Yarn may use no others.
  bool has_functions = false;          ///< `functions` is given, so Yarn may call no others.
  /// `variables` is given, so a name that nothing declares is a fault.
  bool has_variables = false;
  bool is_complete = true;  ///< False if some names could not be read.
};

}  // namespace cine::ir
