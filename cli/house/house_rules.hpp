#pragma once

#include <algorithm>
#include <deque>

#include "cli/script/sandbox.hpp"
#include "validate/game.hpp"

namespace cine::cli {

/// The rules that a project writes in Lua.
class HouseRules {
 public:
  /// Runs the scripts to learn their rules. Their own faults go to `faults`, now and later.
  HouseRules(std::vector<const SourceFile*> scripts, Diagnostics& faults);
  HouseRules(const HouseRules&) = delete;
  HouseRules& operator=(const HouseRules&) = delete;
  ~HouseRules() = default;

  std::span<const Rule* const> rules() const { return rules_; }

  /// Whether every script ran to its end, so that all the rules' names are known.
  bool is_complete() const { return is_complete_; }
  bool has_failed() const {
    return !is_complete_ || std::ranges::any_of(declared_, &Declared::is_broken);
  }

  /// Each asset gets a fresh Lua state, so its findings do not depend on what else is checked. A
  /// rule that raises an error is reported once, and is not run again.
  void check(const ir::Asset& asset, const validate::Game& game, Diagnostics& findings);

 private:
  class Run;

  struct Declared {
    std::string name;
    std::string summary;
    std::string explanation;
    Rule rule;
    bool is_broken = false;
  };

  std::vector<const SourceFile*> scripts_;
  Diagnostics& faults_;
  std::deque<Declared> declared_;  ///< None may move, as each rule points into its own strings.
  std::vector<const Rule*> rules_;
  bool is_complete_ = true;
  std::size_t bytes_reported_ = 0;  ///< Findings count against the limit on memory, across assets.
};

}  // namespace cine::cli
