#pragma once

#include <deque>

#include "compiler/ir/asset.hpp"
#include "runtime/format/views.hpp"

namespace cine::flow {

/// A baked asset and those that it plays, read back into as much of the intermediate form as
/// decides where a play goes. The rows of nodes, flags, variables and onces are those of the baked
/// asset, whose bytes must outlive this.
class BakedStory {
 public:
  explicit BakedStory(const wire::AssetView& view);
  BakedStory(const BakedStory&) = delete;
  BakedStory& operator=(const BakedStory&) = delete;
  ~BakedStory() = default;

  /// Null if the pack's calls are not as the baker makes them.
  const ir::Asset* asset() const { return is_valid_ ? &assets_.front() : nullptr; }

 private:
  const ir::Asset* read(const wire::AssetView& view, std::uint32_t depth);
  void link_calls(const wire::AssetView& view, ir::Asset& asset, std::uint32_t depth);

  std::deque<ir::Asset> assets_;
  std::map<const std::byte*, const ir::Asset*> finished_;
  bool is_valid_ = true;
};

}  // namespace cine::flow
