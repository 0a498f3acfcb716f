#pragma once

#include <functional>

#include "runtime/math/time.hpp"
#include "validate/sim/story_value.hpp"

// The states that brute force has come to, and plain searches over them.

namespace cine::test {

/// A node, by the id of its asset and its index.
using NodeName = std::pair<std::string, std::uint32_t>;

struct Transition {
  std::size_t to = 0;
  Time takes = 0;
  bool is_at_normal_speed = true;
  std::uint32_t option = UINT32_MAX;  ///< The index of the option that the player chose, if any.

  auto operator<=>(const Transition&) const = default;
};

struct PlayedState {
  enum class Kind : std::uint8_t {
    Spoken,    ///< A line or a choice begins.
    Silent,    ///< Any other node begins.
    Finished,  ///< No conversation is playing.
    Stuck,
  };

  Kind kind = Kind::Finished;
  NodeName node;
  std::string conversation;  ///< The id of the asset that the game started.
  sim::StoryValues values;   ///< Only once it has finished.
  std::vector<Transition> transitions;
};

using StateGraph = std::vector<PlayedState>;
using StateSet = std::vector<bool>;

enum class Speeds : std::uint8_t { Normal, Any };

StateSet states_where(const StateGraph& graph, const std::function<bool(std::size_t)>& holds);

/// The states that can be reached without leaving any of `stops`, which may be empty.
StateSet reached_from(const StateGraph& graph, std::vector<std::size_t> starts, Speeds speeds,
                      const StateSet& stops = {});

StateSet leading_to(const StateGraph& graph, StateSet targets, Speeds speeds);

/// The states from which a play can stay among `allowed` for ever.
StateSet endless_among(const StateGraph& graph, StateSet allowed, Speeds speeds);

/// The least time to finish at normal speed; none if no play does.
std::optional<Time> least_time(const StateGraph& graph, const std::vector<std::size_t>& starts);

/// The greatest time to finish or get stuck at normal speed; none if a play can go on for ever.
std::optional<Time> greatest_time(const StateGraph& graph, const std::vector<std::size_t>& starts);

}  // namespace cine::test
