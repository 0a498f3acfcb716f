#include "validate/sim/story_state.hpp"

#include <algorithm>
#include <functional>

#include "runtime/player/player.hpp"

namespace cine::sim {
namespace {

template <class Scalar>
void append_bytes(std::string& bytes, Scalar value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

bool depends_on_tests_alone(const cine_asset* asset) {
  const wire::AssetView view = play::unwrap(asset);
  return view.count(wire::Section::Variables) == 0 && view.count(wire::Section::Expressions) == 0 &&
         view.count(wire::Section::Callees) == 0;
}

std::string story_values(const Player& player, std::span<const TestedRange> ranges) {
  // The outermost player has the flags and variables of all that it plays.
  const play::Player& outermost = play::unwrap(player.get());
  std::vector<std::int32_t> flags(outermost.flags.size());
  std::ranges::transform(outermost.flags, flags.begin(), &play::FlagState::value);
  for (std::size_t flag = 0; flag < ranges.size(); ++flag)
    flags[flag] = std::clamp(flags[flag], ranges[flag].low, ranges[flag].high);
  std::string bytes;
  if (!flags.empty())
    bytes.assign(reinterpret_cast<const char*>(flags.data()), flags.size() * sizeof flags.front());
  for (const play::VariableState& variable : outermost.variables) {
    append_bytes(bytes, variable.value.number);
    bytes.append(variable.value.text).push_back('\0');
  }
  return bytes;
}

std::string story_position(const Player& player) {
  std::string bytes;
  for (const play::Player* level = &play::unwrap(player.get()); level != nullptr;
       level = level->callee) {
    bytes.append(level->asset.id()).push_back('\0');
    append_bytes(bytes, level->play.node.id.index);
    append_bytes(bytes, level->play.phase);
    append_bytes(bytes, level->play.node.timeline.fired);
    append_bytes(bytes, level->play.node.typing.fired);
    bytes.append(reinterpret_cast<const char*>(level->onces.data()), level->onces.size_bytes());
    for (const wire::VariableId id : level->asset.all<wire::Section::Variables>()) {
      if (level->caller != nullptr && level->asset[id].owner == wire::Owner::Local)
        append_bytes(bytes, level->variables[id.index].value.number);
    }
  }
  return bytes;
}

std::string story_state(const Player& player, std::span<const TestedRange> ranges) {
  std::string bytes = story_values(player, ranges);
  append_bytes(bytes, play::unwrap(player.get()).random.state);
  return bytes += story_position(player);
}

std::uint64_t story_state_hash(const Player& player, std::span<const TestedRange> ranges) {
  return std::hash<std::string>{}(story_state(player, ranges));
}

}  // namespace cine::sim
