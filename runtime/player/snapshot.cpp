#include "runtime/player/snapshot.hpp"

#include "runtime/format/field_check.hpp"
#include "runtime/format/frozen.hpp"
#include "runtime/player/identities.hpp"
#include "runtime/player/state_check.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/tasks.hpp"

// Saving and restoring a player. Indexes are only meaningful for unchanged content, so the states
// of flags, marks and once-only options are saved with their identities, by which edited content
// finds them again.

namespace cine::play {
namespace {

using namespace wire;

/// Equal for equal assets, so it tells whether the saved indexes still mean the same.
struct AssetSummary {
  std::uint64_t fingerprint = 0;
  std::uint32_t tasks = 0;
  std::uint32_t members = 0;
  std::uint32_t marks = 0;
  std::uint32_t flags = 0;
  std::uint32_t onces = 0;

  bool operator==(const AssetSummary&) const = default;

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

// The core chunk is released, so these lines never change. New state goes in a new chunk.
static_assert(is_frozen<AssetSummary, 28, 0x5D9EF2D1>());
static_assert(is_frozen<SharedSettings, 126, 0x44CFFB44>());
static_assert(is_frozen<PlayState, 337, 0xD606D960>());
static_assert(is_frozen<Task, 17, 0xBE8E5FA3>());
static_assert(is_frozen<MemberState, 4, 0x03BCC84A>());
static_assert(is_frozen<MarkState, 25, 0x7C338996>());
static_assert(is_frozen<FlagState, 12, 0xF082A277>());
static_assert(is_frozen<OnceState, 1, 0x7117243A>());
static_assert(keep_their_numbers<TaskOutcome::Done, TaskOutcome::TimedOut, TaskOutcome::Cancelled,
                                 TaskOutcome::Released>());
static_assert(keep_their_numbers<PlayPhase::Idle, PlayPhase::Armed, PlayPhase::Starting,
                                 PlayPhase::Entering, PlayPhase::Opening, PlayPhase::Running,
                                 PlayPhase::Complete, PlayPhase::Choosing, PlayPhase::Chosen,
                                 PlayPhase::Ending, PlayPhase::Ended, PlayPhase::Done>());
static_assert(kLineSlot == 0 && kTimelineSlot == 1 && kTypingSlot == 2 && kFirstWalkSlot == 3,
              "Snapshots store tasks by slot. Save a new kind of slot in a new chunk.");

/// The contents of the core chunk. The members are read in the order in which they are declared.
struct SavedPlayer {
  explicit SavedPlayer(ChunkReader& reader)
      : asset(reader.read_text()),
        node(reader.read_text()),
        summary(reader.read<AssetSummary>()),
        settings(reader.read<SharedSettings>()),
        play(reader.read<PlayState>()),
        tasks(reader, summary.tasks),
        members(reader, summary.members),
        marks(reader, summary.marks),
        flags(reader, summary.flags),
        onces(reader, summary.onces) {}

  const char* asset;
  const char* node;
  AssetSummary summary;
  SharedSettings settings;
  PlayState play;
  SavedArray<Task> tasks;
  SavedArray<MemberState> members;
  IdentifiedArray<Section::Marks, MarkState> marks;
  IdentifiedArray<Section::Flags, FlagState> flags;
  IdentifiedArray<Section::Onces, OnceState> onces;
};

AssetSummary summarise(const Player& player) {
  const auto count = [](auto items) { return static_cast<std::uint32_t>(items.size()); };
  return {player.asset.header().fingerprint,
          count(player.tasks),
          count(player.members),
          count(player.marks),
          count(player.flags),
          count(player.onces)};
}

/// Checks the state that is restored whether or not the content has been edited.
bool common_part_is_valid(const Player& player, const SavedPlayer& saved) {
  for (std::uint32_t index = 0; index < saved.summary.marks; ++index) {
    if (!FieldCheck(player.asset).passes(saved.marks.read(index))) return false;
  }
  return is_valid(player, saved.settings);
}

void restore_common_part(Player& player, const SavedPlayer& saved) {
  player.settings = saved.settings;
  player.idle_until = 0;
  saved.marks.restore(player.asset, player.marks);
  saved.flags.restore(player.asset, player.flags);
  saved.onces.restore(player.asset, player.onces);
}

cine_status restore_exactly(Player& player, const SavedPlayer& saved) {
  if (!is_valid(player, saved.play)) return CINE_ERROR_DAMAGED;
  for (std::uint32_t slot = 0; slot < saved.summary.tasks; ++slot) {
    if (!is_valid(player, saved.play, slot, saved.tasks.read(slot))) return CINE_ERROR_DAMAGED;
  }
  for (std::uint32_t index = 0; index < saved.summary.members; ++index) {
    if (!is_valid(player, saved.members.read(index))) return CINE_ERROR_DAMAGED;
  }
  player.play = saved.play;
  for (std::uint32_t slot = 0; slot < saved.summary.tasks; ++slot) {
    player.tasks[slot] = saved.tasks.read(slot);
  }
  index_tasks(player);
  for (std::uint32_t index = 0; index < saved.summary.members; ++index) {
    player.members[index] = saved.members.read(index, player.members[index]);
  }
  restore_common_part(player, saved);
  return CINE_OK;
}

/// The part of a play that survives an edit: its clock, its speakers, and the lasting effects of
/// earlier nodes. An asset with a single node starts over altogether, unless it has ended.
PlayState portable_part(const Player& player, const PlayState& play,
                        const PlayIdentities& identities) {
  PlayState kept;
  const bool is_one_node = player.asset.count(Section::Nodes) == 1;
  if (!is_one_node || play.phase >= PlayPhase::Ended)
    kept.presentation.music = find_music(player.asset, identities);
  if (is_one_node) return kept;
  kept.now = play.now;
  kept.advanced_to = play.now;
  kept.speaker = find_member(player.asset, identities.speaker);
  kept.earlier_speaker = find_member(player.asset, identities.earlier_speaker);
  kept.presentation.fade = play.presentation.fade;
  kept.presentation.bars = play.presentation.bars;
  kept.presentation.shake = play.presentation.shake;
  kept.presentation.camera_released = play.presentation.camera_released;
  return kept;
}

/// Goes on from the pick that was made at the current node, or else starts that node over.
void resume_node(Player& player, const PlayState& saved, const PlayIdentities& identities) {
  const std::uint32_t chosen =
      saved.phase == PlayPhase::Chosen ? find_chosen(player, identities) : kNone;
  for (FlagState& flag : player.flags) {
    const bool changed_here = flag.changed_in != 0 && flag.changed_in == saved.visits;
    flag = {.value = changed_here && chosen == kNone ? flag.before : flag.value};
  }
  if (chosen == kNone) return;
  player.play.phase = PlayPhase::Chosen;
  player.play.node.chosen = chosen;
}

cine_status restore_at_node(Player& player, const SavedPlayer& saved,
                            const PlayIdentities& identities) {
  const PlayPhase phase = saved.play.phase;
  const PlayState kept = portable_part(player, saved.play, identities);
  if (phase > PlayPhase::Done || !is_valid(player, kept)) return CINE_ERROR_DAMAGED;
  NodeId node = player.asset.find<Section::Nodes>(saved.node);
  if (phase == PlayPhase::Idle || phase >= PlayPhase::Ended) node = {0};
  if (!node) return CINE_ERROR_NODE_GONE;

  clear(player);
  begin(player, node);  // Flags that are new to the asset come from the game.
  restore_common_part(player, saved);
  player.play = kept;
  go_to(player, node);
  resume_node(player, saved.play, identities);
  if (phase < PlayPhase::Entering) player.play.phase = phase;
  if (phase >= PlayPhase::Ended) player.play.phase = PlayPhase::Done;
  return CINE_OK;
}

void write_core(const Player& player, SnapshotWriter& writer) {
  const AssetView& asset = player.asset;
  writer.write_text(asset.id());
  writer.write_text(player.play.node.id ? asset.name_of(player.play.node.id) : "");
  writer.write(summarise(player));
  writer.write(player.settings);
  writer.write(player.play);
  for (const Task& task : player.tasks) writer.write(task);
  for (const MemberState& member : player.members) writer.write(member);
  writer.write_identified<Section::Marks>(asset, player.marks);
  writer.write_identified<Section::Flags>(asset, player.flags);
  writer.write_identified<Section::Onces>(asset, player.onces);
}

}  // namespace

void save(const Player& player, SnapshotWriter& writer) {
  writer.write_chunk(kCoreChunk, [&] { write_core(player, writer); });
  writer.write_chunk(kPlayIdentitiesChunk, [&] { writer.write(identify(player)); });
}

cine_status restore(Player& player, const SnapshotReader& snapshot, cine_restored& restored) {
  if (snapshot.status() != CINE_OK) return snapshot.status();
  ChunkReader core = snapshot.chunk(kCoreChunk);
  const SavedPlayer saved(core);
  if (!core.is_complete() || !common_part_is_valid(player, saved)) return CINE_ERROR_DAMAGED;
  ChunkReader names = snapshot.chunk(kPlayIdentitiesChunk);
  const auto identities = names.at_end() ? PlayIdentities{} : names.read<PlayIdentities>();
  if (!names.is_complete()) return CINE_ERROR_DAMAGED;
  if (std::strcmp(saved.asset, player.asset.id()) != 0) return CINE_ERROR_OTHER_ASSET;
  restored.node = saved.node;
  restored.exact = saved.summary == summarise(player);
  return restored.exact ? restore_exactly(player, saved)
                        : restore_at_node(player, saved, identities);
}

}  // namespace cine::play
