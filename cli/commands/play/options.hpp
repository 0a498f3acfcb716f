#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "validate/sim/world_state.hpp"

namespace cine::cli {

struct PlayOptions {
  std::string format = "text";
  double fps = 60;
  bool frames = false;
  std::vector<std::uint32_t> choices;
  std::vector<std::string> flags;  ///< Each flag, answer and function is `NAME=VALUE`.
  std::vector<std::string> answers;
  sim::Walks walks = sim::Walks::Paced;
  std::vector<std::string> functions;
  std::optional<std::uint64_t> seed;
  std::string state;  ///< The path of the state file; empty for none.
  std::optional<double> skip_at;
  std::string asset;
  std::string entry;
  std::string rig;
  std::string script;
  bool is_interactive = false;  ///< A person is at a terminal.

  sim::PlayInputs inputs() const {
    return {choices, flags, answers, walks, functions, seed, !state.empty()};
  }
};

}  // namespace cine::cli
