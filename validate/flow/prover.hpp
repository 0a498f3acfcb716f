#pragma once

#include <functional>
#include <set>

#include "validate/flow/effort.hpp"
#include "validate/flow/findings.hpp"
#include "validate/flow/model/lowering.hpp"

namespace cine::flow {

/// Answers questions about all the plays of one asset, or of a whole game. docs/proofs.md says what
/// it proves, and docs/architecture.md how. The assets must outlive it, and it is for one thread.
class Prover {
 public:
  enum class Scope : std::uint8_t {
    FirstPlay,  ///< Only the first conversation of a new game, and with little effort.
    AnyStart,   ///< Likewise, but for one asset whose variables may hold anything at its start.
    OnePlay,    ///< Only the first conversation of a new game, but with full effort.
    AllPlays,
  };

  /// For a game that consists of this asset, started at any entry.
  explicit Prover(const ir::Asset& asset, Scope scope = Scope::AllPlays);

  /// For a game that consists of these dialogues. `game` may be null.
  Prover(std::span<const StartedAsset> assets, const ir::Game* game, Scope scope = Scope::AllPlays);

  /// How plays get stuck in the dialogue with this index, or in those that it plays.
  StuckVerdict stuck_plays(std::uint32_t asset = 0);

  std::vector<StuckPlay> fall_throughs(std::uint32_t asset = 0) const;

  /// The assets that `is_reported` accepts must have been read without errors.
  std::vector<DeadContent> dead_content(const std::function<bool(const ir::Asset&)>& is_reported);

  GoalVerdict goal(std::uint32_t index);

  // The rest are for a prover of one asset.

  PlayTimes times() const;

  /// False only if it is proved that no play enters `node` and then comes to an end without
  /// entering one of `avoided`, whatever the variables hold at its start.
  bool may_end_after(wire::NodeId node, const std::set<wire::NodeId>& avoided) const;

 private:
  const LiveSteps& live_steps();

  Program program_;
  std::int64_t reserve_;
  Effort effort_;
  LiveSteps live_steps_;
};

}  // namespace cine::flow
