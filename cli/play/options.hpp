#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cine::cli {

enum class Walks : std::uint8_t { Paced, Instant, Never };

inline constexpr std::array<std::string_view, 3> kWalkWords{"paced", "instant", "never"};

struct PlayOptions {
  std::string format = "text";
  double fps = 60;
  bool frames = false;
  std::vector<std::uint32_t> choices;
  std::vector<std::string> flags;  ///< Each `NAME=VALUE`, as are the answers.
  std::vector<std::string> answers;
  Walks walks = Walks::Paced;
  std::optional<double> skip_at;
  std::string asset;
  std::string entry;
  std::string rig;
  std::string script;
  bool is_interactive = false;  ///< A person is at a terminal.
};

}  // namespace cine::cli
