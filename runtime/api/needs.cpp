#include <algorithm>

#include "cine/story.h"
#include "runtime/player/player.hpp"

// Listing what an asset will ask the game for.

using namespace cine;

namespace {

/// Counts every need, and stores those that fit.
class NeedCollector {
 public:
  explicit NeedCollector(std::span<cine_need> room) : room_(room) {}

  void add_asset(const wire::AssetView& asset) {
    for (const wire::MemberId id : asset.all<wire::Section::Members>()) {
      add(asset, CINE_NEED_SOUND, asset[id].voice);
      add(asset, CINE_NEED_PORTRAIT, asset[id].portrait);
    }
    for (const auto id : asset.all<wire::Section::Deliveries>())
      add(asset, CINE_NEED_RECORDING, asset[id].audio);
    for (const wire::CueId id : asset.all<wire::Section::Cues>()) add_cue(asset, id);
  }

  std::size_t count() const { return count_; }

 private:
  void add(const wire::AssetView& asset, cine_need_kind kind, wire::Name name) {
    if (!name || *asset.name(name) == '\0') return;
    if (count_ < room_.size()) room_[count_] = {kind, asset.name(name)};
    ++count_;
  }

  template <class Action>
  void add_field(const wire::AssetView& asset, wire::CueId cue, wire::Name Action::*field,
                 cine_need_kind kind) {
    if (asset.is<Action>(cue)) add(asset, kind, asset.action<Action>(cue).*field);
  }

  void add_cue(const wire::AssetView& asset, wire::CueId cue) {
    add_field(asset, cue, &wire::PlayClip::clip, CINE_NEED_CLIP);
    add_field(asset, cue, &wire::Gesture::clip, CINE_NEED_CLIP);
    add_field(asset, cue, &wire::Animate::clip, CINE_NEED_CLIP);
    add_field(asset, cue, &wire::Walk::gear, CINE_NEED_CLIP);
    add_field(asset, cue, &wire::Sound::cue, CINE_NEED_SOUND);
    add_field(asset, cue, &wire::Music::name, CINE_NEED_MUSIC);
    add_field(asset, cue, &wire::Say::voice, CINE_NEED_RECORDING);
    add_field(asset, cue, &wire::Vfx::effect, CINE_NEED_EFFECT);
    add_field(asset, cue, &wire::Particle::type, CINE_NEED_EFFECT);
    add_field(asset, cue, &wire::Go::scene, CINE_NEED_SCENE);
  }

  std::span<cine_need> room_;
  std::size_t count_ = 0;
};

bool comes_before(const cine_need& left, const cine_need& right) {
  return left.kind != right.kind ? left.kind < right.kind : std::strcmp(left.name, right.name) < 0;
}

/// Sorts the needs, moves one of each to the front, and returns how many those are.
std::size_t sort_and_merge(std::span<cine_need> needs) {
  std::make_heap(needs.begin(), needs.end(), comes_before);
  std::sort_heap(needs.begin(), needs.end(), comes_before);
  const auto is_same = [](const cine_need& left, const cine_need& right) {
    return !comes_before(left, right);
  };
  return static_cast<std::size_t>(std::unique(needs.begin(), needs.end(), is_same) - needs.begin());
}

}  // namespace

cine_status cine_asset_needs(const cine_asset* asset, cine_need* needs, uint32_t capacity,
                             uint32_t* count) {
  if (asset == nullptr || count == nullptr) return CINE_ERROR_ARGUMENT;
  const std::span room(needs, needs != nullptr ? capacity : 0);
  NeedCollector collector(room);
  collector.add_asset(play::unwrap(asset));
  for (std::uint32_t index = 0; const cine_asset* callee = cine_asset_callee(asset, index); ++index)
    collector.add_asset(play::unwrap(callee));
  const bool fits = collector.count() <= room.size();
  *count = static_cast<std::uint32_t>(fits ? sort_and_merge(room.first(collector.count()))
                                           : collector.count());
  return fits ? CINE_OK : CINE_ERROR_MEMORY;
}
