#pragma once

#include <functional>
#include <map>
#include <optional>

#include "compiler/ir/asset_builder.hpp"
#include "compiler/ir/declarations.hpp"

namespace cine::read {

/// What a story takes from its project.
struct StoryEnvironment {
  const ir::Declarations* declarations = nullptr;  ///< Null without a project.

  /// The flags that the project lists as the game's. `is_listed_flag` is only asked once the
  /// project declares variables.
  std::span<const std::string_view> listed_flags;
  std::function<bool(std::string_view)> is_listed_flag;
};

/// A variable or a flag. With neither, the name was not resolved, and that has been reported.
struct Symbol {
  const ir::VariableDeclaration* declaration = nullptr;
  wire::VariableId variable;
  wire::FlagId flag;

  explicit operator bool() const { return variable || flag; }
};

/// What to say of a name if it turns out to be unknown.
struct NameAdvice {
  std::string text;
  bool is_certain = false;  ///< It is said even if the name looks like a misspelling of another.
};

/// Resolves the names that one asset uses, and adds each to the asset when it is first used.
class Symbols {
 public:
  Symbols(ir::AssetBuilder& builder, const StoryEnvironment& environment)
      : builder_(builder), environment_(environment) {}

  Symbol for_reading(std::string_view name, const Place& place, const NameAdvice& advice = {});
  Symbol for_writing(std::string_view name, const Place& place);

  /// Whether the name would be resolved to a flag. It reports and adds nothing.
  bool is_flag(std::string_view name) const;

  /// Returns null, having reported it, for a function that is not declared.
  const ir::FunctionDeclaration* function(std::string_view name, const Place& place);

  /// The place of a member among those of its enumeration; none if it is not one of them.
  std::optional<std::size_t> find_member(const ir::VariableDeclaration& enumeration,
                                         std::string_view text);

 private:
  Symbol resolve(std::string_view name, const Place& place, const NameAdvice& advice);
  void report_unknown(std::string_view name, const Place& place, const NameAdvice& advice);
  std::string explain_unknown(std::string_view name) const;
  std::string_view composed(std::string_view name);

  ir::AssetBuilder& builder_;
  const StoryEnvironment& environment_;
  std::map<const ir::VariableDeclaration*, std::map<std::string_view, std::size_t>> members_;

  // These are filled when the first suggestion is needed.
  std::vector<std::string_view> known_names_;
  std::vector<std::string_view> known_functions_;
};

/// The functions that every story has, without the game.
std::span<const std::string_view> built_in_functions();

}  // namespace cine::read
