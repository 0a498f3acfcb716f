#include "runtime/director/snapshot.hpp"

#include "runtime/director/bodies.hpp"
#include "runtime/director/modifiers.hpp"
#include "runtime/format/field_check.hpp"
#include "runtime/format/frozen.hpp"
#include "runtime/player/player.hpp"

// Saving and restoring a director. The states of views, modifiers, volumes and points of interest
// are saved with their identities, by which an edited rig finds them again.

namespace cine::direct {
namespace {

using wire::Section;

/// Equal for equal rigs, so it tells whether the saved indexes still mean the same.
struct RigSummary {
  std::uint64_t id = 0;  ///< The hash of the rig's id.
  std::uint64_t fingerprint = 0;
  std::uint32_t views = 0;
  std::uint32_t modifiers = 0;
  std::uint32_t volumes = 0;
  std::uint32_t interests = 0;

  bool operator==(const RigSummary&) const = default;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("id", id);
    visit("fingerprint", fingerprint);
    visit("views", views);
    visit("modifiers", modifiers);
    visit("volumes", volumes);
    visit("interests", interests);
  }
};

// The core chunk is released, so these lines never change. New state goes in a new chunk.
static_assert(wire::is_frozen<RigSummary, 32, 0x5E2AFFA1>());
static_assert(wire::is_frozen<DirectorState, 585, 0x28F4029B>());
static_assert(wire::is_frozen<ViewState, 148, 0xE369E5A5>());
static_assert(wire::is_frozen<ModifierState, 138, 0x0C9F966E>());
static_assert(wire::is_frozen<VolumeState, 1, 0x51168B73>());
static_assert(wire::is_frozen<InterestState, 1, 0x51168B73>());
static_assert(wire::is_frozen<ViewRequest, 46, 0xB0016F38>());
static_assert(wire::keep_their_numbers<RequestSource::Player, RequestSource::Volume,
                                       RequestSource::Script, RequestSource::Sequence>());

/// What an edited rig finds a modifier by, and how the rig that was saved had it set.
struct ModifierIdentity {
  std::uint64_t hash = 0;
  bool enabled = true;
  double weight = 1;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("hash", hash);
    visit("enabled", enabled);
    visit("weight", weight);
  }
};

static_assert(wire::is_frozen<ModifierIdentity, 17, 0x1F206136>());
static_assert(kModifierIdentitiesChunk.tag == 2, "A released chunk keeps its tag.");

/// A modifier is known by its camera, its effect and its name, and by its order among those that
/// share all three.
ModifierIdentity identify(const Director& director, std::uint32_t index) {
  const auto hash_of = [&](std::uint32_t at) {
    const wire::Modifier& row = director.modifiers[at].row;
    wire::Fingerprint hash;
    hash.add(static_cast<std::uint64_t>(row.effect));
    if (row.name) hash.add(wire::identity_of(director.asset.name(row.name)));
    return hash.value();
  };
  wire::Fingerprint hash;
  hash.add(hash_of(index));
  Modifiers list = director.rig.modifiers;
  for (const wire::ViewId view : director.asset.all<Section::Views>()) {
    const Modifiers own = modifiers_of(director, view);
    if (index < own.first || index - own.first >= own.count) continue;
    list = own;
    hash.add(wire::identity_of_row(director.asset, view));
  }
  for (std::uint32_t earlier = list.first; earlier < index; ++earlier) {
    if (hash_of(earlier) == hash_of(index)) hash.add(1);
  }
  const wire::Modifier& row = director.modifiers[index].row;
  return {hash.value(), row.enabled, row.weight};
}

/// The contents of a snapshot. The members are read in the order in which they are declared.
struct SavedDirector {
  SavedDirector(wire::ChunkReader& reader, wire::ChunkReader& identities)
      : summary(reader.read<RigSummary>()),
        state(reader, 1),
        views(reader, summary.views),
        modifiers(reader, summary.modifiers),
        volumes(reader, summary.volumes),
        interests(reader, summary.interests),
        volume_requests(reader, summary.volumes),
        requests(reader, static_cast<std::uint32_t>(reader.read_number())),
        modifier_identities(identities, identities.at_end() ? 0 : summary.modifiers) {}

  RigSummary summary;
  wire::SavedArray<DirectorState> state;
  wire::IdentifiedArray<Section::Views, ViewState> views;
  wire::SavedArray<ModifierState> modifiers;
  wire::IdentifiedArray<Section::Volumes, VolumeState> volumes;
  wire::IdentifiedArray<Section::Interests, InterestState> interests;
  wire::SavedArray<ViewRequest> volume_requests;
  wire::SavedArray<ViewRequest> requests;  ///< The request for coverage, and then the host's.
  wire::SavedArray<ModifierIdentity> modifier_identities;  ///< Empty in an older snapshot.
};

RigSummary summarise(const Director& director) {
  const auto count = [](auto items) { return static_cast<std::uint32_t>(items.size()); };
  return {wire::identity_of(director.asset.id()),
          director.asset.header().fingerprint,
          count(director.views),
          count(director.modifiers),
          count(director.volumes),
          count(director.interests)};
}

/// Makes two passes over the saved state: the first only checks it, and the second applies it.
class Restorer {
 public:
  Restorer(Director& director, const SavedDirector& saved,
           std::span<const cine_asset* const> sources)
      : director_(director),
        saved_(saved),
        sources_(sources),
        is_same_rig_(saved.summary == summarise(director)) {}

  cine_status run(wire::ChunkReader level_blends, cine_restored& restored) {
    restored.exact = is_same_rig_;
    run_pass();
    if (status_ != CINE_OK) return status_;
    applies_ = true;
    run_pass();
    saved_.volumes.restore(director_.asset, director_.volumes);
    saved_.interests.restore(director_.asset, director_.interests);
    restore_level_blends(level_blends);
    director_.state.last_cut = director_.state.now;
    restored.exact = is_same_rig_ && !has_lost_ride_;
    if (!restored.exact) adapt_to_edits();
    return CINE_OK;
  }

 private:
  void restore_level_blends(wire::ChunkReader ids) {
    director_.state.blend.is_level = false;
    for (ViewRequest& request : director_.requests) request.blend.is_level = false;
    for (std::size_t left = director_.requests.size() + 1; left > 0 && ids.has_more(); --left) {
      const std::uint64_t id = ids.read_number();
      if (id == 0) director_.state.blend.is_level = true;
      for (ViewRequest& request : director_.requests)
        request.blend.is_level |= id != 0 && request.id == id;
    }
  }

  void adapt_to_edits() {
    const wire::ViewId view = director_.showing();
    if (view && !director_.views[view.index].is_on_track) begin_showing(director_, view);
    reevaluate(director_);
  }

  void run_pass() {
    restore_state();
    for (std::uint32_t index = 0; index < director_.views.size(); ++index) restore_view(index);
    for (std::uint32_t index = 0; index < director_.modifiers.size(); ++index)
      restore_modifier(index);
    restore_requests();
  }

  void require(bool holds, cine_status otherwise = CINE_ERROR_DAMAGED) {
    if (!holds && status_ == CINE_OK) status_ = otherwise;
  }

  template <class Record>
  void check_and_apply(const Record& record, Record& into) {
    require(wire::FieldCheck(director_.asset).passes(record));
    if (applies_) into = record;
  }

  /// Renumbers a row for the rig as it is now. Returns false, leaving none, if it is gone.
  template <Section S, class State>
  bool renumber(wire::Id<S>& row, const wire::IdentifiedArray<S, State>& saved_rows) const {
    if (is_same_rig_ || !row) return true;
    const std::uint32_t saved = row.index;
    for (row.index = 0; row.index < director_.asset.count(S); ++row.index) {
      if (saved_rows.find(director_.asset, row) == saved) return true;
    }
    row = {};
    return false;
  }

  void restore_state() {
    DirectorState state = saved_.state.read(0, director_.state);
    require(state.now >= 0);
    renumber(state.player_view, saved_.views);
    renumber(state.winner.view, saved_.views);
    if (!is_same_rig_ && state.best_interest) {
      state.best_interest = {};
      state.interest_event_pending = true;
    }
    check_and_apply(state, director_.state);
  }

  void restore_view(std::uint32_t index) {
    const std::uint32_t saved = saved_.views.find(director_.asset, {index});
    if (saved == wire::kNone) return;
    ViewState& own = director_.views[index];
    ViewState view = saved_.views.read(saved, own);
    const bool was_riding = view.track_identity != 0;
    view.track = {};
    if (view.body_identity != own.body_identity) {
      reset_body(view, own);
    } else if (was_riding) {
      find_track(director_.asset, view);
      for (const cine_asset* source : sources_) {
        if (source != nullptr) find_track(play::unwrap(source), view);
      }
    }
    if (was_riding && !view.track) end_lost_ride(view);
    if (!is_same_rig_) view.has_history = false;
    check_and_apply(view, own);
  }

  static void reset_body(ViewState& view, const ViewState& own) {
    view.body_identity = own.body_identity;
    view.yaw = view.row.yaw;
    view.pitch = view.row.pitch;
    view.is_on_track = false;
  }

  /// Ends a ride whose track is gone. Its end event is still raised, as a script may be waiting for
  /// it.
  void end_lost_ride(ViewState& view) {
    has_lost_ride_ = view.end_event_pending = true;
    view.is_on_track = view.has_history = false;
    view.track_identity = 0;
    view.ride_began = director_.state.now;
    view.ride_secs = 0;
  }

  static void find_track(const wire::AssetView& source, ViewState& view) {
    for (const wire::TrackId track : source.all<Section::Tracks>()) {
      if (identity_of_track(source, track) != view.track_identity) continue;
      view.track = track;
      view.track_asset = source.row();
    }
  }

  /// Returns the saved state of a modifier of an edited rig, or none if the modifier is new. Where
  /// the game had left its switch or its weight alone, the edited rig's applies.
  std::optional<ModifierState> find_modifier(std::uint32_t index) const {
    const ModifierIdentity own = identify(director_, index);
    for (std::uint32_t saved = 0; saved < saved_.modifier_identities.count(); ++saved) {
      const ModifierIdentity old = saved_.modifier_identities.read(saved);
      if (old.hash != own.hash) continue;
      ModifierState state = saved_.modifiers.read(saved, director_.modifiers[index]);
      if (state.enabled == old.enabled) state.enabled = own.enabled;
      if (state.weight == old.weight) state.weight = own.weight;
      renumber(state.looks_at, saved_.interests);
      return state;
    }
    return {};
  }

  /// Rejects a spring that is further out than any impulses could push it, as it would overflow.
  void restore_modifier(std::uint32_t index) {
    constexpr double kWidestSwing = 1e100;
    const std::optional<ModifierState> found =
        is_same_rig_ ? saved_.modifiers.read(index, director_.modifiers[index])
                     : find_modifier(index);
    if (!found) return;
    const ModifierState& state = *found;
    require(std::abs(state.first.offset) + std::abs(state.first.velocity) +
                std::abs(state.second.offset) + std::abs(state.second.velocity) <=
            kWidestSwing);
    check_and_apply(state, director_.modifiers[index]);
  }

  /// A volume's request keeps its id, which orders equal priorities, but takes its view and
  /// priority from the volume as it is now.
  void read_volume_request(std::uint32_t slot, ViewRequest& request) const {
    const std::uint32_t saved = saved_.volumes.find(director_.asset, {slot});
    if (saved != wire::kNone) request = saved_.volume_requests.read(saved);
    if (request.id == 0) return;
    request.view = director_.volumes[slot].row.view;
    request.priority = director_.volumes[slot].row.priority;
  }

  void restore_requests() {
    const std::size_t volumes = director_.volumes.size();
    require(volumes + saved_.requests.count() <= director_.requests.size(), CINE_ERROR_FULL);
    for (std::uint32_t slot = 0; slot < director_.requests.size(); ++slot) {
      ViewRequest request;
      if (slot < volumes) {
        read_volume_request(slot, request);
      } else if (slot - volumes < saved_.requests.count()) {
        request = saved_.requests.read(slot - volumes);
        if (!renumber(request.view, saved_.views)) close(request);
      }
      check_and_apply(request, director_.requests[slot]);
    }
  }

  Director& director_;
  const SavedDirector& saved_;
  std::span<const cine_asset* const> sources_;
  bool is_same_rig_;
  bool applies_ = false;
  bool has_lost_ride_ = false;
  cine_status status_ = CINE_OK;
};

void write_core(const Director& director, wire::SnapshotWriter& writer) {
  writer.write(summarise(director));
  writer.write(director.state);
  writer.write_identified<Section::Views>(director.asset, director.views);
  for (const ModifierState& modifier : director.modifiers) writer.write(modifier);
  writer.write_identified<Section::Volumes>(director.asset, director.volumes);
  writer.write_identified<Section::Interests>(director.asset, director.interests);
  for (const ViewRequest& request : director.requests.first(director.volumes.size()))
    writer.write(request);
  // Free slots are left out, so that a director with fewer slots can restore the snapshot.
  const auto is_open = [](const ViewRequest& request) { return request.id != 0; };
  writer.write_number(1 + std::ranges::count_if(director.host_requests(), is_open));
  writer.write(director.cover_request());
  for (const ViewRequest& request : director.host_requests()) {
    if (is_open(request)) writer.write(request);
  }
}

}  // namespace

void save(const Director& director, wire::SnapshotWriter& writer) {
  writer.write_chunk(wire::kCoreChunk, [&] { write_core(director, writer); });
  writer.write_chunk(kModifierIdentitiesChunk, [&] {
    for (std::uint32_t index = 0; index < director.modifiers.size(); ++index)
      writer.write(identify(director, index));
  });
  const auto is_level = [](const ViewRequest& request) { return request.blend.is_level; };
  if (!director.state.blend.is_level && std::ranges::none_of(director.requests, is_level)) return;
  writer.write_chunk(kLevelBlendsChunk, [&] {
    if (director.state.blend.is_level) writer.write_number(0);
    for (const ViewRequest& request : director.requests) {
      if (is_level(request)) writer.write_number(request.id);
    }
  });
}

cine_status restore(Director& director, const wire::SnapshotReader& snapshot,
                    std::span<const cine_asset* const> track_sources, cine_restored& restored) {
  if (snapshot.status() != CINE_OK) return snapshot.status();
  wire::ChunkReader core = snapshot.chunk(wire::kCoreChunk);
  wire::ChunkReader identities = snapshot.chunk(kModifierIdentitiesChunk);
  const SavedDirector saved(core, identities);
  if (!core.is_complete() || !identities.is_complete()) return CINE_ERROR_DAMAGED;
  if (saved.summary.id != summarise(director).id) return CINE_ERROR_OTHER_ASSET;
  const wire::ChunkReader level_blends = snapshot.chunk(kLevelBlendsChunk);
  if (level_blends.rest().size() % sizeof(std::uint64_t) != 0) return CINE_ERROR_DAMAGED;
  return Restorer(director, saved, track_sources).run(level_blends, restored);
}

}  // namespace cine::direct
