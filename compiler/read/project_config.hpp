#pragma once

#include <map>
#include <memory>

#include "compiler/base/paths.hpp"
#include "compiler/ir/declarations.hpp"
#include "compiler/read/language_settings.hpp"
#include "compiler/read/marks.hpp"

namespace cine::read {

inline constexpr std::string_view kProjectFileName = "cine.yaml";

inline bool is_project_file(std::string_view path) {
  return paths::file_name(path) == kProjectFileName;
}

/// The names of one vocabulary: those listed, and patterns for files that give more.
struct NameList {
  std::vector<Written> names;
  std::vector<Written> patterns;
  bool complete = true;
};

struct CustomKind {
  std::vector<Field> fields;
  Table table;
  std::string_view holds_field;  ///< The field that gives the seconds of its hold, if any.
  Time holds_time = kNoTime;     ///< The length of its hold, if no field gives that.

  bool holds() const { return !holds_field.empty() || holds_time != kNoTime; }
};

struct RuleSetting {
  std::string_view rule;
  std::vector<Written> files;  ///< Patterns; none for every file.
  std::optional<Severity> level;
  std::map<std::string_view, double> options;
};

struct Budget {
  Written pattern;
  double seconds = 0;
};

/// An entry of `conversations` or `goals`. Its condition is compiled once the flags are known.
struct WrittenGameRule {
  Written name;
  std::optional<Written> condition;
  bool is_once = false;
};

struct Aspect {
  std::string_view name;
  double ratio = 1;  ///< Its width over its height.
};

/// The shapes that a game's picture may have.
struct Screen {
  std::vector<Aspect> aspects;  ///< At least one.
  double bars = 2.39;           ///< The ratio of the picture between the bars.
};

/// A `cine.yaml`. Its paths and patterns start at its folder.
struct ProjectConfig {
  const SourceFile* file = nullptr;
  std::string folder;
  Diagnostics diagnostics;

  std::vector<Written> sources;
  std::vector<Written> exclude;
  std::optional<std::vector<Written>> assets;
  std::optional<std::vector<Written>> scripts;
  std::vector<Written> lua_rules;
  Marks marks;
  std::map<Vocabulary, NameList> names;
  ir::Declarations declarations;
  std::optional<std::vector<WrittenGameRule>> conversations;
  std::vector<WrittenGameRule> goals;
  ir::Saliency saliency = ir::Saliency::RandomBestLeastRecent;
  bool has_markup = false;
  bool has_rich_text = false;
  LanguageSettings languages;
  Written set;
  std::optional<Screen> screen;
  bool has_cue_defaults = false;

  std::map<std::string_view, CustomKind> custom_kinds;
  bool has_all_custom_kinds = true;
  std::vector<const Table*> cue_kinds;  ///< The custom ones, then the built-in ones that remain.
  std::vector<RuleSetting> rules;       ///< Later ones win.
  std::vector<Budget> budgets;

  Arena strings;
};

}  // namespace cine::read
