#include "runtime/api/sized.hpp"
#include "runtime/director/bodies.hpp"
#include "runtime/format/checksum.hpp"
#include "runtime/format/field_check.hpp"
#include "runtime/format/snapshot_io.hpp"
#include "runtime/player/carve.hpp"
#include "runtime/player/player.hpp"

// A director's snapshot: a `RigSummary`, the state, the arrays, and the requests. Views, volumes
// and points of interest carry an identity, by which an edited rig finds them.

using namespace cine;
using namespace cine::direct;
using wire::Section;

namespace {

constexpr std::uint32_t kDirectorMagic = 0x444E4943;  // "CIND"

struct RigSummary {
  std::uint64_t id = 0;  ///< Hashed.
  std::uint64_t fingerprint = 0;
  std::uint32_t views = 0;
  std::uint32_t modifiers = 0;
  std::uint32_t volumes = 0;
  std::uint32_t interests = 0;

  bool operator==(const RigSummary& other) const {
    return std::memcmp(this, &other, sizeof other) == 0;
  }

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

static_assert(std::has_unique_object_representations_v<RigSummary>);

RigSummary summarise(const Director& director) {
  const auto count = [](auto items) { return static_cast<std::uint32_t>(items.size()); };
  return {wire::identity_of(director.asset.id()),
          director.asset.fingerprint(),
          count(director.views),
          count(director.modifiers),
          count(director.volumes),
          count(director.interests)};
}

/// Goes through a snapshot twice: once to check it, and once to take it.
class Restorer {
 public:
  Restorer(Director& director, std::span<const std::byte> bytes,
           std::span<const cine_asset* const> sources)
      : director_(director), sources_(sources), reader_(bytes, kDirectorMagic) {}

  cine_status run() {
    reader_.read(summary_);
    state_.take(reader_, 1, wire::kPacking<DirectorState>);
    views_.take_identified(reader_, summary_.views, wire::kPacking<ViewState>);
    modifiers_.take(reader_, summary_.modifiers, wire::kPacking<ModifierState>);
    volumes_.take_identified(reader_, summary_.volumes, wire::kPacking<VolumeState>);
    interests_.take_identified(reader_, summary_.interests, wire::kPacking<InterestState>);
    volume_requests_.take(reader_, summary_.volumes, wire::kPacking<ViewRequest>);
    requests_.take(reader_, static_cast<std::uint32_t>(reader_.read_number()),
                   wire::kPacking<ViewRequest>);
    if (!reader_.good()) return reader_.status();
    if (!reader_.at_end()) return CINE_ERROR_DAMAGED;
    const RigSummary own = summarise(director_);
    if (summary_.id != own.id) return CINE_ERROR_OTHER_ASSET;
    is_exact = summary_ == own;
    go_through();
    if (status_ != CINE_OK) return status_;
    takes_ = true;
    go_through();
    volumes_.read_identified(director_.asset, Section::Volumes, director_.volumes);
    interests_.read_identified(director_.asset, Section::Interests, director_.interests);
    if (has_lost_ride_) is_exact = false;
    if (!is_exact) take_in_edits();
    return CINE_OK;
  }

  bool is_exact = false;

 private:
  void take_in_edits() {
    const wire::ViewId view = director_.showing();
    if (view && !director_.views[view.index].is_on_track) begin_showing(director_, view);
    reevaluate(director_);
  }

  void go_through() {
    take_state();
    for (std::uint32_t index = 0; index < director_.views.size(); ++index) take_view(index);
    for (std::uint32_t index = 0; is_exact && index < summary_.modifiers; ++index)
      take_modifier(index);
    take_requests();
  }

  void require(bool holds, cine_status otherwise = CINE_ERROR_DAMAGED) {
    if (!holds && status_ == CINE_OK) status_ = otherwise;
  }

  void keep(const wire::Schema& schema, const void* record, void* into, std::size_t size) {
    require(wire::FieldCheck(director_.asset).passes(schema, record));
    if (takes_) std::memcpy(into, record, size);
  }

  template <class Record>
  void keep(const Record& record, Record& into) {
    keep(wire::kSchema<Record>, &record, &into, sizeof record);
  }

  /// Renumbers a view for the rig as it is now. Returns false, leaving none, if it is gone.
  bool renumber(wire::ViewId& view) const {
    if (is_exact || !view) return true;
    const std::uint32_t saved = view.index;
    for (view.index = 0; view.index < director_.views.size(); ++view.index) {
      if (views_.find(director_.asset, Section::Views, view.index) == saved) return true;
    }
    view = {};
    return false;
  }

  void take_state() {
    DirectorState state = director_.state;
    state_.read(0, &state);
    require(state.now >= 0);
    renumber(state.player_view);
    renumber(state.winner.view);
    if (!is_exact && state.best_interest) {
      state.best_interest = {};
      state.interest_event_pending = true;
    }
    keep(state, director_.state);
  }

  void take_view(std::uint32_t index) {
    const std::uint32_t saved = views_.find(director_.asset, Section::Views, index);
    if (saved == wire::kNone) return;
    ViewState& own = director_.views[index];
    ViewState view = own;
    views_.read(saved, &view);
    const bool was_riding = view.track_identity != 0;
    view.track = {};
    if (view.body_identity != own.body_identity) {
      start_over(view, own);
    } else if (was_riding) {
      find_track(director_.asset, view);
      for (const cine_asset* source : sources_) {
        if (source != nullptr) find_track(play::unwrap(source), view);
      }
    }
    if (was_riding && !view.track) end_lost_ride(view);
    if (!is_exact) view.has_history = false;
    keep(view, own);
  }

  static void start_over(ViewState& view, const ViewState& own) {
    view.body_identity = own.body_identity;
    view.yaw = view.row.yaw;
    view.pitch = view.row.pitch;
    view.is_on_track = false;
  }

  /// Its end is still told, as a script may be waiting for that.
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

  /// No run of kicks swings a spring so far, and one that was further would overflow.
  void take_modifier(std::uint32_t index) {
    constexpr double kWidestSwing = 1e100;
    ModifierState state = director_.modifiers[index];
    modifiers_.read(index, &state);
    require(std::abs(state.first.offset) + std::abs(state.first.velocity) +
                std::abs(state.second.offset) + std::abs(state.second.velocity) <=
            kWidestSwing);
    keep(state, director_.modifiers[index]);
  }

  /// A volume's request keeps its place among its equals, but is for what the volume now says.
  void read_volume_request(std::uint32_t slot, ViewRequest& request) const {
    const std::uint32_t saved = volumes_.find(director_.asset, Section::Volumes, slot);
    if (saved != wire::kNone) volume_requests_.read(saved, &request);
    if (request.id == 0) return;
    request.view = director_.volumes[slot].row.view;
    request.priority = director_.volumes[slot].row.priority;
  }

  void take_requests() {
    const std::size_t volumes = director_.volumes.size();
    require(volumes + requests_.count() <= director_.requests.size(), CINE_ERROR_FULL);
    for (std::uint32_t slot = 0; slot < director_.requests.size(); ++slot) {
      ViewRequest request = kFresh<ViewRequest>;
      if (slot < volumes) {
        read_volume_request(slot, request);
      } else if (slot - volumes < requests_.count()) {
        requests_.read(slot - volumes, &request);
        if (!renumber(request.view)) close(request);
      }
      keep(request, director_.requests[slot]);
    }
  }

  Director& director_;
  std::span<const cine_asset* const> sources_;
  bool takes_ = false;
  bool has_lost_ride_ = false;
  cine_status status_ = CINE_OK;
  wire::SnapshotReader reader_;
  RigSummary summary_;
  wire::StoredRows state_;
  wire::StoredRows views_;
  wire::StoredRows modifiers_;
  wire::StoredRows volumes_;
  wire::StoredRows interests_;
  wire::StoredRows volume_requests_;
  wire::StoredRows requests_;  ///< That of coverage, and then the host's.
};

}  // namespace

cine_status cine_director_save(const cine_director* director, void* buffer, size_t capacity,
                               size_t* written) {
  if (director == nullptr || written == nullptr) return CINE_ERROR_ARGUMENT;
  const Director& self = unwrap(director);
  wire::SnapshotWriter writer({static_cast<std::byte*>(buffer), buffer != nullptr ? capacity : 0});
  writer.write(summarise(self));
  writer.write(self.state);
  writer.write_identified(self.asset, Section::Views, self.views);
  for (const ModifierState& modifier : self.modifiers) writer.write(modifier);
  writer.write_identified(self.asset, Section::Volumes, self.volumes);
  writer.write_identified(self.asset, Section::Interests, self.interests);
  for (const ViewRequest& request : self.requests.first(self.volumes.size())) writer.write(request);
  // The host's requests are packed together, so that a director with less room can take them.
  const auto is_open = [](const ViewRequest& request) { return request.id != 0; };
  writer.write_number(1 + std::ranges::count_if(self.host_requests(), is_open));
  writer.write(self.cover_request());
  for (const ViewRequest& request : self.host_requests()) {
    if (is_open(request)) writer.write(request);
  }
  return writer.seal(kDirectorMagic, *written);
}

cine_status cine_director_restore(cine_director* director, const void* snapshot, size_t size,
                                  const cine_asset* const* sources, uint32_t count,
                                  cine_restored* restored) {
  if (director == nullptr || snapshot == nullptr || (sources == nullptr && count > 0))
    return CINE_ERROR_ARGUMENT;
  if (restored != nullptr && !api::is_sized(restored)) return CINE_ERROR_ARGUMENT;
  Restorer restorer(unwrap(director), {static_cast<const std::byte*>(snapshot), size},
                    {sources, count});
  const cine_status status = restorer.run();
  api::copy_out({0, restorer.is_exact, ""}, restored);
  return status;
}
