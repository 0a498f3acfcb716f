#pragma once

#include <memory>
#include <optional>

#include "runtime/player/player.hpp"

namespace cine::flow {

/// Tells a running play how far it is from an end. It reads the baked asset, so it needs no source.
class EndGuide {
 public:
  explicit EndGuide(const wire::AssetView& asset);
  EndGuide(const EndGuide&) = delete;
  EndGuide& operator=(const EndGuide&) = delete;
  ~EndGuide();

  /// For a player of that asset which has just entered one of its nodes: the fewest nodes that it
  /// has yet to enter if the game and the dice are willing, or a lower number if that is not known.
  /// None if no end can be reached.
  std::optional<std::uint32_t> nodes_to_an_end(const play::Player& player) const;

 private:
  struct Analysis;

  std::unique_ptr<Analysis> analysis_;  ///< Null if the search ran out of steps.
};

}  // namespace cine::flow
