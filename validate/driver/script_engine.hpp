#pragma once

#include <memory>

#include "compiler/read/outline/outline.hpp"
#include "validate/project/project_index.hpp"

namespace cine::driver {

/// The rules that a project writes in a scripting language.
class HouseRules {
 public:
  virtual ~HouseRules() = default;

  virtual std::span<const Rule* const> rules() const = 0;

  /// Whether every script ran to its end, so that all the rules' names are known.
  virtual bool is_complete() const = 0;

  /// Whether a script or a rule has failed so far.
  virtual bool has_failed() const = 0;

  /// Runs the rules on an asset that can play. A rule that fails is reported once, and is not run
  /// again. Not for several threads.
  virtual void check(const ir::Asset& asset, const read::Outline& metadata,
                     const validate::ProjectIndex& project, Diagnostics& findings) = 0;
};

/// The functions that a script defines.
struct ScriptDefinitions {
  /// Globals that are defined as functions, or assigned something that may be one.
  std::vector<std::string_view> globals;
  std::vector<std::string_view> local_functions;
};

/// What the driver needs of the scripting language, which it does not depend on itself.
class ScriptEngine {
 public:
  virtual ~ScriptEngine() = default;

  /// Runs the scripts to learn their rules. The scripts' own faults go to `faults`, now and later.
  virtual std::unique_ptr<HouseRules> load_house_rules(std::vector<const SourceFile*> scripts,
                                                       Diagnostics& faults) const = 0;

  /// Reads a script without running it. Returns none, having added a fault, if it does not compile.
  virtual std::optional<ScriptDefinitions> definitions_of(const SourceFile& script,
                                                          Diagnostics& faults) const = 0;
};

}  // namespace cine::driver
