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

template <class State>
struct Identified {
  std::uint64_t identity = 0;
  State state;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("identity", identity);
    visit("state", state);
  }
};

/// Records that lie in a row in the snapshot.
template <class Record>
struct Stored {
  Stored(SnapshotReader& reader, std::uint32_t records)
      : bytes(reader.take(std::uint64_t{records} * kStoredSize<Record>)), count(records) {}

  Record operator[](std::uint32_t index) const {
    return load<Record>(bytes + std::size_t{index} * kStoredSize<Record>);
  }

  const std::byte* bytes;
  std::uint32_t count;
};

/// The members are read in the order in which they stand here.
struct Saved {
  explicit Saved(SnapshotReader& reader)
      : asset(reader.read_text()),
        node(reader.read_text()),
        summary(reader.read<Summary>()),
        setting(reader.read<Setting>()),
        play(reader.read<Play>()),
        tasks(reader, summary.tasks),
        members(reader, summary.members),
        marks(reader, summary.marks),
        flags(reader, summary.flags),
        onces(reader, summary.onces) {}

  const char* asset;
  const char* node;
  Summary summary;
  Setting setting;
  Play play;
  Stored<Task> tasks;
  Stored<MemberState> members;
  Stored<Identified<MarkState>> marks;
  Stored<Identified<FlagState>> flags;
  Stored<Identified<OnceState>> onces;
};

Summary summarise(const Player& player) {
  const auto count = [](auto items) { return static_cast<std::uint32_t>(items.size()); };
  return {player.asset.header().fingerprint,
          count(player.tasks),
          count(player.members),
          count(player.marks),
          count(player.flags),
          count(player.onces)};
}

template <Section S>
std::uint64_t identity(const AssetView& asset, std::uint32_t index) {
  if constexpr (S == Section::Onces) {
    return asset[Id<S>{index}].identity;
  } else {
    const char* name = asset.name(asset[Id<S>{index}].name);
    Fingerprint fingerprint;
    fingerprint.add_text({name, std::strlen(name)});
    return fingerprint.value();
  }
}

template <Section S, class State>
void write_identified(SnapshotWriter& writer, const AssetView& asset, std::span<State> states) {
  for (std::uint32_t index = 0; index < states.size(); ++index) {
    writer.write(Identified<State>{identity<S>(asset, index), states[index]});
  }
}

/// Gives each state the saved one of the same identity, if there is one. The search starts at the
/// same index, where it ends at once unless the content was edited.
template <Section S, class State>
void read_identified(const Stored<Identified<State>>& saved, const AssetView& asset,
                     std::span<State> states) {
  for (std::uint32_t index = 0; index < states.size(); ++index) {
    const std::uint64_t wanted = identity<S>(asset, index);
    for (std::uint32_t tried = 0; tried < saved.count; ++tried) {
      const Identified<State> candidate = saved[(index + tried) % saved.count];
      if (candidate.identity != wanted) continue;
      states[index] = candidate.state;
      break;
    }
  }
}

/// What is taken whether or not the content is the same.
bool common_part_is_sound(const Player& player, const Saved& saved) {
  FieldCheck check(player.asset);
  for (std::uint32_t index = 0; index < saved.marks.count; ++index) {
    if (!check.passes(saved.marks[index])) return false;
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
  for (std::uint32_t slot = 0; slot < saved.tasks.count; ++slot) {
    if (!is_sound(player, saved.play, slot, saved.tasks[slot])) return CINE_ERROR_DAMAGED;
  }
  for (std::uint32_t index = 0; index < saved.members.count; ++index) {
    if (!is_sound(player, saved.members[index])) return CINE_ERROR_DAMAGED;
  }
  player.play = saved.play;
  for (std::uint32_t slot = 0; slot < saved.tasks.count; ++slot) {
    player.tasks[slot] = saved.tasks[slot];
  }
  for (std::uint32_t index = 0; index < saved.members.count; ++index) {
    player.members[index].face = saved.members[index].face;
  }
  take_common_part(player, saved);
  return CINE_OK;
}

/// What of a play does not depend on its content: its clock, fade and bars. A piece that is a
/// single node starts over altogether.
Play portable_part(const Player& player, const Play& play) {
  if (player.asset.all<Section::Nodes>().count == 1) return {};
  Play kept;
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
  NodeId node = player.asset.find(&Node::id, saved.node);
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
  writer.write_text(asset.name(asset.header().id));
  writer.write_text(player.play.node.id ? asset.name(player.node().id) : "");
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
  const Saved saved(reader);
  if (!reader.good()) return reader.status();
  if (!reader.at_end() || !common_part_is_sound(player, saved)) return CINE_ERROR_DAMAGED;
  if (std::strcmp(saved.asset, player.asset.name(player.asset.header().id)) != 0) {
    return CINE_ERROR_OTHER_ASSET;
  }
  restored.node = saved.node;
  restored.exact = saved.summary == summarise(player);
  return restored.exact ? restore_exactly(player, saved) : restore_at_node(player, saved);
}

}  // namespace cine::play
