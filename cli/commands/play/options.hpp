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
  std::vector<std::string> flags;  ///< Each flag and answer is `NAME=VALUE`.
  std::vector<std::string> answers;
  sim::Walks walks = sim::Walks::Paced;
  std::optional<double> skip_at;
  std::string asset;
  std::string entry;
  std::string rig;
  std::string script;
  bool is_interactive = false;  ///< A person is at a terminal.

  sim::PlayInputs inputs() const { return {choices, flags, answers, walks}; }
};

}  // namespace cine::cli
