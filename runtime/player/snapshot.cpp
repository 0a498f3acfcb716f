#include "runtime/player/snapshot.hpp"

#include "runtime/format/field_check.hpp"
#include "runtime/format/frozen.hpp"
#include "runtime/player/calls.hpp"
#include "runtime/player/identities.hpp"
#include "runtime/player/languages.hpp"
#include "runtime/player/state_check.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/story_snapshot.hpp"
#include "runtime/player/tasks.hpp"
#include "runtime/player/variables.hpp"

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

// The later chunks are as fixed. The story chunk's own records are in story_snapshot.cpp.
static_assert(is_frozen<PlayIdentities, 48, 0x39E1AB9E>());
static_assert(kPlayIdentitiesChunk.tag == 2 && kStoryChunk.tag == 3 && kCalleeChunk.tag == 4 &&
                  kWordingChunk.tag == 5,
              "A released chunk keeps its tag.");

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

AssetSummary summarise(const AssetView& asset) {
  return {asset.header().fingerprint,  task_slots(asset),           asset.count(Section::Members),
          asset.count(Section::Marks), asset.count(Section::Flags), asset.count(Section::Onces)};
}

/// Checks the state that is restored whether or not the content has been edited.
bool common_part_is_valid(const AssetView& asset, const SavedPlayer& saved) {
  for (std::uint32_t index = 0; index < saved.summary.marks; ++index) {
    if (!FieldCheck(asset).passes(saved.marks.read(index))) return false;
  }
  return is_valid(asset, saved.settings);
}

void restore_common_part(Player& player, const SavedPlayer& saved) {
  player.settings = saved.settings;
  player.idle_until = 0;
  saved.marks.restore(player.asset, player.marks);
  saved.flags.restore(player.asset, player.flags);
  saved.onces.restore(player.asset, player.onces);
}

bool exact_part_is_valid(const AssetView& asset, const SavedPlayer& saved) {
  if (!is_valid(asset, saved.play)) return false;
  for (std::uint32_t slot = 0; slot < saved.summary.tasks; ++slot) {
    if (!is_valid(asset, saved.play, slot, saved.tasks.read(slot))) return false;
  }
  for (std::uint32_t index = 0; index < saved.summary.members; ++index) {
    if (!is_valid(asset, saved.members.read(index))) return false;
  }
  return true;
}

void restore_exactly(Player& player, const SavedPlayer& saved) {
  player.play = saved.play;
  for (std::uint32_t slot = 0; slot < saved.summary.tasks; ++slot) {
    player.tasks[slot] = saved.tasks.read(slot);
  }
  index_tasks(player);
  for (std::uint32_t index = 0; index < saved.summary.members; ++index) {
    player.members[index] = saved.members.read(index, player.members[index]);
  }
  restore_common_part(player, saved);
}

/// The part of a play that survives an edit: its clock, its speakers, and the lasting effects of
/// earlier nodes. An asset with a single node starts over altogether, unless it has ended.
PlayState portable_part(const AssetView& asset, const PlayState& play,
                        const PlayIdentities& identities) {
  PlayState kept;
  const bool is_one_node = asset.count(Section::Nodes) == 1;
  if (!is_one_node || play.phase >= PlayPhase::Ended)
    kept.presentation.music = find_music(asset, identities);
  if (is_one_node) return kept;
  kept.now = play.now;
  kept.advanced_to = play.now;
  kept.speaker = find_member(asset, identities.speaker);
  kept.earlier_speaker = find_member(asset, identities.earlier_speaker);
  kept.presentation.fade = play.presentation.fade;
  kept.presentation.bars = play.presentation.bars;
  kept.presentation.shake = play.presentation.shake;
  kept.presentation.camera_released = play.presentation.camera_released;
  return kept;
}

bool is_under_way(const PlayState& play) {
  return play.phase != PlayPhase::Idle && play.phase < PlayPhase::Ended;
}

/// The node at which a play of edited content resumes; none if it is gone. If a line of Yarn is
/// gone, it is the beginning of the node that the line was written in.
NodeId resumed_node(const AssetView& asset, const SavedPlayer& saved) {
  if (!is_under_way(saved.play)) return {0};
  const NodeId node = asset.find<Section::Nodes>(saved.node);
  return node ? node : asset.find<Section::Nodes>(written_node_name(saved.node).data());
}

/// The part of a snapshot that is one player's.
struct SavedLevel {
  /// A line or a choice that `asset` has in other words is taken back to its beginning.
  SavedLevel(const SnapshotReader& snapshot, const AssetView& asset)
      : core(snapshot.chunk(kCoreChunk)),
        player(core),
        names(snapshot.chunk(kPlayIdentitiesChunk)),
        identities(names.at_end() ? PlayIdentities{} : names.read<PlayIdentities>()),
        story(snapshot.chunk(kStoryChunk)),
        callee(snapshot.chunk(kCalleeChunk).rest()),
        is_unedited(player.summary == summarise(asset)) {
    const NodeId node = player.play.node.id;
    if (!is_unedited || node.index >= asset.count(Section::Nodes)) return;
    const bool shows_text = is_within_text(asset, player.play);
    ChunkReader chunk = snapshot.chunk(kWordingChunk);
    if (chunk.at_end()) {
      // It is from before the game was translated, and does not say which events have fired.
      is_unedited =
          !shows_text || asset.language() == nullptr || asset[Id<Section::Language>{0}].is_source;
      return;
    }
    wording = chunk.read<Wording>();
    is_reworded = wording.hash != hash_wording(asset, node);
    if (is_reworded) begin_text_again(asset, player.play);
  }

  ChunkReader core;
  SavedPlayer player;
  ChunkReader names;
  PlayIdentities identities;
  ChunkReader story;
  std::span<const std::byte> callee;  ///< A snapshot of its own, or empty.
  bool is_unedited;
  Wording wording;
  bool is_reworded = false;
};

/// Undoes what the node visit with this number did to the flags. No visit has the number 0.
void undo_visit(Player& player, std::uint32_t visit) {
  for (const FlagId id : player.asset.all<Section::Flags>()) {
    FlagState& flag = player.flags[id.index];
    if (visit != 0 && flag.changed_in == visit) set_flag(player, id, flag.before);
    flag = {.value = flag.value};
  }
}

/// Goes on from the option that was chosen at the saved node, or else starts that node over.
void restore_at_node(Player& player, const SavedLevel& saved) {
  const PlayState& play = saved.player.play;
  const NodeId node = resumed_node(player.asset, saved.player);
  clear(player);
  begin(player, node);  // Flags and variables that are new to the asset come from the game.
  restore_common_part(player, saved.player);
  player.play = portable_part(player.asset, play, saved.identities);
  go_to(player, node);
  const std::uint32_t chosen =
      play.phase == PlayPhase::Chosen ? find_chosen(player, saved.identities) : kNone;
  const std::uint32_t undone = chosen == kNone && is_under_way(play) ? play.visits : 0;
  undo_visit(player, undone);
  restore_story_by_name(player, saved.story, undone);
  if (chosen != kNone) {
    player.play.phase = PlayPhase::Chosen;
    player.play.node.chosen = chosen;
  }
  if (play.phase < PlayPhase::Entering) player.play.phase = play.phase;
  if (play.phase >= PlayPhase::Ended) player.play.phase = PlayPhase::Done;
}

/// How one player of the call stack is to be restored.
struct RestorePlan {
  AssetView asset;
  bool is_exact = false;
};

using RestorePlans = std::array<RestorePlan, kMaxCallDepth + 1>;

cine_status check_resumption(const AssetView& asset, const SavedLevel& saved) {
  const PlayState& play = saved.player.play;
  if (play.phase > PlayPhase::Done ||
      !is_valid(asset, portable_part(asset, play, saved.identities)))
    return CINE_ERROR_DAMAGED;
  return resumed_node(asset, saved.player) ? CINE_OK : CINE_ERROR_NODE_GONE;
}

cine_status plan_level(const SnapshotReader& snapshot, std::span<RestorePlan> plans,
                       const char* language, std::size_t memory);

/// Plans the restoring of a caller's callee, which has `memory` bytes for itself and its own
/// callees.
cine_status plan_callee(const AssetView& caller, const SavedLevel& saved,
                        std::span<RestorePlan> plans, const char* language, std::size_t memory) {
  const SnapshotReader snapshot(saved.callee, kPlayerSnapshot);
  if (snapshot.status() != CINE_OK) return snapshot.status();
  ChunkReader core = snapshot.chunk(kCoreChunk);
  const SavedPlayer callee(core);
  // The caller is at its opening if its line is to begin again in other words.
  const PlayPhase phase = saved.player.play.phase;
  if (plans.empty() || (phase != PlayPhase::Running && phase != PlayPhase::Opening) ||
      callee.play.phase < PlayPhase::Entering || callee.settings.reset_event_pending)
    return CINE_ERROR_DAMAGED;
  const std::optional<AssetView> asset = find_callee(caller, callee.asset, language, memory);
  if (!asset) return CINE_ERROR_NODE_GONE;
  plans[0].asset = *asset;
  return plan_level(snapshot, plans, language,
                    memory - static_cast<std::size_t>(Player::own_size(*asset)));
}

/// Checks all that `plans[0]`'s player would take from a snapshot, and fills in its plan and those
/// of its callees. A caller whose callee cannot be resumed starts its node over, and plays it
/// afresh.
cine_status plan_level(const SnapshotReader& snapshot, std::span<RestorePlan> plans,
                       const char* language, std::size_t memory) {
  const AssetView& asset = plans[0].asset;
  const SavedLevel saved(snapshot, asset);
  if (!saved.core.is_complete() || !saved.names.is_complete() ||
      !common_part_is_valid(asset, saved.player))
    return CINE_ERROR_DAMAGED;
  if (std::strcmp(saved.player.asset, asset.id()) != 0) return CINE_ERROR_OTHER_ASSET;
  if (!story_is_valid(asset, saved.story, saved.is_unedited, !saved.callee.empty()))
    return CINE_ERROR_DAMAGED;
  if (!saved.is_unedited) return check_resumption(asset, saved);
  if (!exact_part_is_valid(asset, saved.player)) return CINE_ERROR_DAMAGED;
  const cine_status status = saved.callee.empty()
                                 ? CINE_OK
                                 : plan_callee(asset, saved, plans.subspan(1), language, memory);
  plans[0].is_exact = status == CINE_OK;
  return status == CINE_ERROR_NODE_GONE ? check_resumption(asset, saved) : status;
}

void restore_level(Player& player, const SnapshotReader& snapshot,
                   std::span<const RestorePlan> plans, cine_restored& restored) {
  const SavedLevel saved(snapshot, plans[0].asset);
  player.asset = plans[0].asset;
  player.changes_language = false;
  restored.node = written_node_name(saved.player.node).data();
  restored.exact = plans[0].is_exact;
  if (!restored.exact) return restore_at_node(player, saved);
  restore_exactly(player, saved.player);
  restore_story_exactly(player, saved.story, saved.is_reworded);
  player.fired_events = saved.wording.fired_events;
  if (saved.is_reworded && player.play.phase == PlayPhase::Chosen) rebuild_chosen_text(player);
  if (saved.callee.empty()) return;
  restore_level(create_callee(player, plans[1].asset),
                SnapshotReader(saved.callee, kPlayerSnapshot), plans.subspan(1), restored);
}

void write_core(const Player& player, SnapshotWriter& writer) {
  const AssetView& asset = player.asset;
  writer.write_text(asset.id());
  writer.write_text(player.play.node.id ? asset.name_of(player.play.node.id) : "");
  writer.write(summarise(asset));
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
  if (has_story_state(player.asset))
    writer.write_chunk(kStoryChunk, [&] { write_story(player, writer); });
  if (player.callee != nullptr)
    writer.write_chunk(kCalleeChunk, [&] {
      writer.write_nested([&](SnapshotWriter& nested) { save(*player.callee, nested); });
    });
  if (player.asset.language() != nullptr)
    writer.write_chunk(kWordingChunk, [&] { writer.write(wording_of(player)); });
}

cine_status restore(Player& player, const SnapshotReader& snapshot, cine_restored& restored) {
  if (snapshot.status() != CINE_OK) return snapshot.status();
  const char* language = player.local.language;
  RestorePlans plans{{{in_language(player.asset, language)}}};
  const cine_status status = plan_level(snapshot, plans, language, player.callee_memory.size());
  if (status == CINE_ERROR_NODE_GONE)
    restored.node = written_node_name(SavedLevel(snapshot, player.asset).player.node).data();
  if (status != CINE_OK) return status;
  restore_level(player, snapshot, plans, restored);
  for (Player* level = &player; level != nullptr; level = level->callee)
    level->last_cut = level->play.now;
  player.last_frame = -1;
  player.has_advanced = false;
  return CINE_OK;
}

}  // namespace cine::play
