#include "runtime/player/snapshot.hpp"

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

/// What a snapshot holds. Reading overwrites all that it borrows from the player.
struct Saved {
  Saved(SnapshotReader& reader, const Player& player)
      : asset(reader.read_text()),
        node(reader.read_text()),
        settings(player.settings),
        play(player.play) {
    reader.read(summary);
    reader.read(settings);
    reader.read(play);
    tasks.take(reader, summary.tasks, kPacking<Task>);
    members.take(reader, summary.members, kPacking<MemberState>);
    marks.take_identified(reader, summary.marks, kPacking<MarkState>);
    flags.take_identified(reader, summary.flags, kPacking<FlagState>);
    onces.take_identified(reader, summary.onces, kPacking<OnceState>);
  }

  const char* asset;
  const char* node;
  Summary summary;
  StoredRows tasks;
  StoredRows members;
  StoredRows marks;
  StoredRows flags;
  StoredRows onces;
  SharedSettings settings;
  PlayState play;
};

Summary summarise(const Player& player) {
  const auto count = [](auto items) { return static_cast<std::uint32_t>(items.size()); };
  return {player.asset.fingerprint(), count(player.tasks), count(player.members),
          count(player.marks),        count(player.flags), count(player.onces)};
}

/// What is taken whether or not the content is the same.
bool common_part_is_valid(const Player& player, const Saved& saved) {
  MarkState mark;
  for (std::uint32_t index = 0; index < saved.summary.marks; ++index) {
    saved.marks.read(index, &mark);
    if (!FieldCheck(player.asset).passes(mark)) return false;
  }
  return is_valid(player, saved.settings);
}

void take_common_part(Player& player, const Saved& saved) {
  player.settings = saved.settings;
  player.idle_until = 0;
  saved.marks.read_identified(player.asset, Section::Marks, player.marks);
  saved.flags.read_identified(player.asset, Section::Flags, player.flags);
  saved.onces.read_identified(player.asset, Section::Onces, player.onces);
}

cine_status restore_exactly(Player& player, const Saved& saved) {
  if (!is_valid(player, saved.play)) return CINE_ERROR_DAMAGED;
  Task task;
  for (std::uint32_t slot = 0; slot < saved.summary.tasks; ++slot) {
    saved.tasks.read(slot, &task);
    if (!is_valid(player, saved.play, slot, task)) return CINE_ERROR_DAMAGED;
  }
  MemberState member;
  for (std::uint32_t index = 0; index < saved.summary.members; ++index) {
    saved.members.read(index, &member);
    if (!is_valid(player, member)) return CINE_ERROR_DAMAGED;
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
PlayState portable_part(const Player& player, const PlayState& play) {
  PlayState kept;
  if (player.asset.count(Section::Nodes) == 1) return kept;
  kept.now = play.now;
  kept.advanced_to = play.now;
  kept.presentation.fade = play.presentation.fade;
  kept.presentation.bars = play.presentation.bars;
  return kept;
}

cine_status restore_at_node(Player& player, const Saved& saved) {
  const PlayPhase phase = saved.play.phase;
  const PlayState kept = portable_part(player, saved.play);
  if (phase > PlayPhase::Done || !is_valid(player, kept)) return CINE_ERROR_DAMAGED;
  NodeId node = player.asset.find<Section::Nodes>(saved.node);
  if (phase == PlayPhase::Idle || phase >= PlayPhase::Ended) node = {0};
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
  if (phase < PlayPhase::Entering) player.play.phase = phase;
  if (phase >= PlayPhase::Ended) player.play.phase = PlayPhase::Done;
  return CINE_OK;
}

}  // namespace

cine_status save(const Player& player, std::span<std::byte> buffer, std::size_t& size) {
  const AssetView& asset = player.asset;
  SnapshotWriter writer(buffer);
  writer.write_text(asset.id());
  writer.write_text(player.play.node.id ? asset.name_of(player.play.node.id) : "");
  writer.write(summarise(player));
  writer.write(player.settings);
  writer.write(player.play);
  for (const Task& task : player.tasks) writer.write(task);
  for (const MemberState& member : player.members) writer.write(member);
  writer.write_identified(asset, Section::Marks, player.marks);
  writer.write_identified(asset, Section::Flags, player.flags);
  writer.write_identified(asset, Section::Onces, player.onces);
  return writer.seal(kPlayerMagic, size);
}

cine_status restore(Player& player, std::span<const std::byte> snapshot, cine_restored& restored) {
  SnapshotReader reader(snapshot, kPlayerMagic);
  const Saved saved(reader, player);
  if (!reader.good()) return reader.status();
  if (!reader.at_end() || !common_part_is_valid(player, saved)) return CINE_ERROR_DAMAGED;
  if (std::strcmp(saved.asset, player.asset.id()) != 0) {
    return CINE_ERROR_OTHER_ASSET;
  }
  restored.node = saved.node;
  restored.exact = saved.summary == summarise(player);
  return restored.exact ? restore_exactly(player, saved) : restore_at_node(player, saved);
}

}  // namespace cine::play
