#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "compiler/source/span.hpp"
#include "runtime/format/expressions.hpp"

// The variables and functions that a project declares.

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

struct Declarations {
  std::map<std::string_view, VariableDeclaration> variables;
  std::map<std::string_view, FunctionDeclaration> functions;
  bool has_variables =
      false;                ///< `variables` is given, so a name that nothing declares is a fault.
  bool is_complete = true;  ///< False if some names could not be read.
};

}  // namespace cine::ir
