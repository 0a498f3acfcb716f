#include "runtime/player/snapshot.hpp"

#include "runtime/format/checksum.hpp"
#include "runtime/format/field_check.hpp"
#include "runtime/format/snapshot_io.hpp"
#include "runtime/player/state_check.hpp"
#include "runtime/player/story.hpp"

// A snapshot holds the ids of its asset and node, a `Summary`, the setting and the play, and then
// the arrays. Indexes mean something only for the same content, so flags, marks and once-only
// options also carry an identity by which edited content can find them.

namespace cine::play {
namespace {

using namespace wire;

constexpr std::uint32_t kPlayerMagic = 0x504E4943;  // "CINP"

struct Summary {
  std::uint64_t fingerprint = 0;
  std::uint32_t tasks = 0;
  std::uint32_t members = 0;
  std::uint32_t marks = 0;
  std::uint32_t flags = 0;
  std::uint32_t onces = 0;

  bool operator==(const Summary&) const = default;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("fingerprint", fingerprint);
    visit("tasks", tasks);
    visit("members", members);
    visit("marks", marks);
    visit("flags", flags);
    visit("onces", onces);
  }
};

constexpr std::size_t kIdentitySize = sizeof(std::uint64_t);

/// Records that lie in a row in the snapshot, each perhaps behind an identity.
class Stored {
 public:
  void take(SnapshotReader& reader, std::uint32_t count, const Packing& packing,
            std::size_t identity_size = 0) {
    packing_ = &packing;
    stride_ = identity_size + packing.stored_size;
    bytes_ = reader.take(std::uint64_t{count} * stride_);
    count_ = count;
  }

  /// `record` must be of the type that is stored.
  void read(std::size_t index, void* record) const {
    unpack(*packing_, bytes_ + (index + 1) * stride_ - packing_->stored_size, record);
  }

  /// Reads the record with this identity, if there is one. The search starts at `index`, where it
  /// ends at once unless the content was edited.
  void read_identified(std::uint64_t identity, std::uint32_t index, void* record) const {
    for (std::uint32_t tried = 0; tried < count_; ++tried) {
      const std::size_t candidate = (index + tried) % count_;
      if (load_le<std::uint64_t>(bytes_ + candidate * stride_) == identity) {
        return read(candidate, record);
      }
    }
  }

 private:
  const Packing* packing_;
  std::size_t stride_;
  const std::byte* bytes_;
  std::uint32_t count_;
};

/// What a snapshot holds. Reading overwrites all that it borrows from the player.
struct Saved {
  Saved(SnapshotReader& reader, const Player& player)
      : asset(reader.read_text()),
        node(reader.read_text()),
        setting(player.setting),
        play(player.play) {
    reader.read(summary);
    reader.read(setting);
    reader.read(play);
    tasks.take(reader, summary.tasks, kPacking<Task>);
    members.take(reader, summary.members, kPacking<MemberState>);
    marks.take(reader, summary.marks, kPacking<MarkState>, kIdentitySize);
    flags.take(reader, summary.flags, kPacking<FlagState>, kIdentitySize);
    onces.take(reader, summary.onces, kPacking<OnceState>, kIdentitySize);
  }

  const char* asset;
  const char* node;
  Summary summary;
  Stored tasks;
  Stored members;
  Stored marks;
  Stored flags;
  Stored onces;
  Setting setting;
  Play play;
};

Summary summarise(const Player& player) {
  const auto count = [](auto items) { return static_cast<std::uint32_t>(items.size()); };
  return {player.asset.fingerprint(), count(player.tasks), count(player.members),
          count(player.marks),        count(player.flags), count(player.onces)};
}

template <Section S>
std::uint64_t identity(const AssetView& asset, std::uint32_t index) {
  if constexpr (S == Section::Onces) {
    return asset[Id<S>{index}].identity;
  } else {
    return identity_of(asset.name_of(Id<S>{index}));
  }
}

template <Section S, class State>
void write_identified(SnapshotWriter& writer, const AssetView& asset, std::span<State> states) {
  for (std::uint32_t index = 0; index < states.size(); ++index) {
    writer.write_number(identity<S>(asset, index));
    writer.write(states[index]);
  }
}

/// Gives each state the saved one of the same identity, if there is one.
template <Section S, class State>
void read_identified(const Stored& saved, const AssetView& asset, std::span<State> states) {
  for (std::uint32_t index = 0; index < states.size(); ++index) {
    saved.read_identified(identity<S>(asset, index), index, &states[index]);
  }
}

/// What is taken whether or not the content is the same.
bool common_part_is_sound(const Player& player, const Saved& saved) {
  MarkState mark;
  for (std::uint32_t index = 0; index < saved.summary.marks; ++index) {
    saved.marks.read(index, &mark);
    if (!FieldCheck(player.asset).passes(mark)) return false;
  }
  return is_sound(player, saved.setting);
}

void take_common_part(Player& player, const Saved& saved) {
  player.setting = saved.setting;
  player.calm_until = 0;
  read_identified<Section::Marks>(saved.marks, player.asset, player.marks);
  read_identified<Section::Flags>(saved.flags, player.asset, player.flags);
  read_identified<Section::Onces>(saved.onces, player.asset, player.onces);
}

cine_status restore_exactly(Player& player, const Saved& saved) {
  if (!is_sound(player, saved.play)) return CINE_ERROR_DAMAGED;
  Task task;
  for (std::uint32_t slot = 0; slot < saved.summary.tasks; ++slot) {
    saved.tasks.read(slot, &task);
    if (!is_sound(player, saved.play, slot, task)) return CINE_ERROR_DAMAGED;
  }
  MemberState member;
  for (std::uint32_t index = 0; index < saved.summary.members; ++index) {
    saved.members.read(index, &member);
    if (!is_sound(player, member)) return CINE_ERROR_DAMAGED;
  }
  player.play = saved.play;
  for (std::uint32_t slot = 0; slot < saved.summary.tasks; ++slot) {
    saved.tasks.read(slot, &player.tasks[slot]);
  }
  for (std::uint32_t index = 0; index < saved.summary.members; ++index) {
    saved.members.read(index, &player.members[index]);
  }
  take_common_part(player, saved);
  return CINE_OK;
}

/// What of a play does not depend on its content: its clock, fade and bars. A piece that is a
/// single node starts over altogether.
Play portable_part(const Player& player, const Play& play) {
  Play kept;
  if (player.asset.count(Section::Nodes) == 1) return kept;
  kept.now = play.now;
  kept.horizon = play.now;
  kept.picture.fade = play.picture.fade;
  kept.picture.bars = play.picture.bars;
  return kept;
}

cine_status restore_at_node(Player& player, const Saved& saved) {
  const Phase phase = saved.play.phase;
  const Play kept = portable_part(player, saved.play);
  if (phase > Phase::Done || !is_sound(player, kept)) return CINE_ERROR_DAMAGED;
  NodeId node = player.asset.find<Section::Nodes>(saved.node);
  if (phase == Phase::Idle || phase >= Phase::Ended) node = {0};
  if (!node) return CINE_ERROR_NODE_GONE;

  clear(player);
  begin(player, node);  // Flags that are new to the asset come from the game.
  take_common_part(player, saved);
  for (FlagState& flag : player.flags) {
    const bool changed_here = flag.changed_in != 0 && flag.changed_in == saved.play.visits;
    flag = {.value = changed_here ? flag.before : flag.value};
  }
  player.play = kept;
  go_to(player, node);
  if (phase < Phase::Entering) player.play.phase = phase;
  if (phase >= Phase::Ended) player.play.phase = Phase::Done;
  return CINE_OK;
}

}  // namespace

cine_status save(const Player& player, std::span<std::byte> buffer, std::size_t& size) {
  const AssetView& asset = player.asset;
  SnapshotWriter writer(buffer);
  writer.write_text(asset.id());
  writer.write_text(player.play.node.id ? asset.name_of(player.play.node.id) : "");
  writer.write(summarise(player));
  writer.write(player.setting);
  writer.write(player.play);
  for (const Task& task : player.tasks) writer.write(task);
  for (const MemberState& member : player.members) writer.write(member);
  write_identified<Section::Marks>(writer, asset, player.marks);
  write_identified<Section::Flags>(writer, asset, player.flags);
  write_identified<Section::Onces>(writer, asset, player.onces);
  return writer.seal(kPlayerMagic, size);
}

cine_status restore(Player& player, std::span<const std::byte> snapshot, cine_restored& restored) {
  SnapshotReader reader(snapshot, kPlayerMagic);
  const Saved saved(reader, player);
  if (!reader.good()) return reader.status();
  if (!reader.at_end() || !common_part_is_sound(player, saved)) return CINE_ERROR_DAMAGED;
  if (std::strcmp(saved.asset, player.asset.id()) != 0) {
    return CINE_ERROR_OTHER_ASSET;
  }
  restored.node = saved.node;
  restored.exact = saved.summary == summarise(player);
  return restored.exact ? restore_exactly(player, saved) : restore_at_node(player, saved);
}

}  // namespace cine::play
