#pragma once

#include <algorithm>
#include <deque>

#include "cli/lua/sandbox.hpp"
#include "validate/driver/script_engine.hpp"

namespace cine::cli {

/// The rules that a project writes in Lua.
class LuaHouseRules final : public driver::HouseRules {
 public:
  /// Runs the scripts to learn their rules. Their own faults go to `faults`, now and later.
  LuaHouseRules(std::vector<const SourceFile*> scripts, Diagnostics& faults);
  LuaHouseRules(const LuaHouseRules&) = delete;
  LuaHouseRules& operator=(const LuaHouseRules&) = delete;
  ~LuaHouseRules() override = default;

  std::span<const Rule* const> rules() const override { return rules_; }

  bool is_complete() const override { return is_complete_; }
  bool has_failed() const override {
    return !is_complete_ || std::ranges::any_of(declared_, &DeclaredRule::is_broken);
  }

  /// Each asset gets a fresh Lua state, so its findings do not depend on what else is checked.
  void check(const ir::Asset& asset, const read::Outline& metadata,
             const validate::ProjectIndex& project, Diagnostics& findings) override;

 private:
  class Interpreter;

  struct DeclaredRule {
    std::string name;
    std::string summary;
    std::string explanation;
    Rule rule;
    bool is_broken = false;
  };

  std::vector<const SourceFile*> scripts_;
  Diagnostics& faults_;
  std::deque<DeclaredRule> declared_;  ///< None may move, as each rule points into its own strings.
  std::vector<const Rule*> rules_;
  bool is_complete_ = true;
  std::size_t bytes_reported_ = 0;  ///< Findings count against the limit on memory, across assets.
};

}  // namespace cine::cli
