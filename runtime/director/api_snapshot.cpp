#include "runtime/director/director.hpp"
#include "runtime/format/field_check.hpp"
#include "runtime/format/snapshot_io.hpp"
#include "runtime/player/carve.hpp"
#include "runtime/player/player.hpp"

// A director's snapshot: the rig's fingerprint, the state, the arrays, and the open requests.

using namespace cine;
using namespace cine::direct;

namespace {

constexpr std::uint32_t kDirectorMagic = 0x444E4943;  // "CIND"

/// Reads a snapshot twice: once to check it, and once to take it.
class Restorer {
 public:
  Restorer(Director& director, std::span<const std::byte> bytes,
           std::span<const cine_asset* const> sources, bool takes)
      : director_(director),
        reader_(bytes, kDirectorMagic),
        check_(director.asset),
        sources_(sources),
        takes_(takes) {}

  cine_status run() {
    const std::uint64_t rig = reader_.read_number();
    if (reader_.good() && rig != director_.asset.fingerprint()) return CINE_ERROR_OTHER_ASSET;
    const Direction state = next(director_.state);
    if (state.now < 0) fail(CINE_ERROR_DAMAGED);
    for (ViewState& view : director_.views) read_view(view);
    for (ModifierState& modifier : director_.modifiers) read_modifier(modifier);
    for (Switch& volume : director_.volumes) next(volume);
    for (Switch& interest : director_.interests) next(interest);
    read_requests();
    if (!reader_.good()) return reader_.status();
    return reader_.at_end() ? status_ : CINE_ERROR_DAMAGED;
  }

 private:
  void fail(cine_status status) {
    if (status_ == CINE_OK) status_ = status;
  }

  void read_checked(const wire::Schema& schema, void* record) {
    const std::byte* bytes = reader_.read(schema.packing, record);
    if (bytes != nullptr && !check_.passes(schema.rules, bytes)) fail(CINE_ERROR_DAMAGED);
  }

  template <class Record>
  Record next(Record& into) {
    Record record = into;
    read_checked(wire::kSchema<Record>, &record);
    if (takes_) into = record;
    return record;
  }

  void read_view(ViewState& into) {
    const wire::TrackId track = next(into).track;
    if (takes_) into.track_asset = nullptr;
    if (!track) return;
    const std::uint64_t wanted = reader_.read_number();
    const std::byte* row = director_.asset.row();
    for (const cine_asset* asset : sources_) {
      if (asset != nullptr && play::unwrap(asset).fingerprint() == wanted)
        row = reinterpret_cast<const std::byte*>(asset);
    }
    const wire::AssetView source(row);
    if (source.fingerprint() != wanted) return fail(CINE_ERROR_NOT_FOUND);
    if (track.index >= source.count(wire::Section::Tracks)) return fail(CINE_ERROR_DAMAGED);
    if (takes_) into.track_asset = row;
  }

  /// No run of kicks swings a spring so far, and one that was further would overflow.
  void read_modifier(ModifierState& into) {
    constexpr double kWidestSwing = 1e100;
    const ModifierState state = next(into);
    const double swing = std::abs(state.first.offset) + std::abs(state.first.velocity) +
                         std::abs(state.second.offset) + std::abs(state.second.velocity);
    if (swing > kWidestSwing) fail(CINE_ERROR_DAMAGED);
  }

  void read_requests() {
    const std::uint64_t count = reader_.read_number();
    if (count > director_.requests.size()) fail(CINE_ERROR_FULL);
    if (takes_) refresh_all(director_.requests);
    Request unwanted;
    for (std::uint64_t slot = 0; slot < count && reader_.good(); ++slot) {
      next(slot < director_.requests.size() ? director_.requests[static_cast<std::size_t>(slot)]
                                            : unwanted);
    }
  }

  Director& director_;
  wire::SnapshotReader reader_;
  wire::FieldCheck check_;
  std::span<const cine_asset* const> sources_;
  bool takes_;
  cine_status status_ = CINE_OK;
};

}  // namespace

cine_status cine_director_save(const cine_director* director, void* buffer, size_t capacity,
                               size_t* written) {
  if (director == nullptr || written == nullptr) return CINE_ERROR_ARGUMENT;
  const Director& self = unwrap(director);
  wire::SnapshotWriter writer({static_cast<std::byte*>(buffer), buffer != nullptr ? capacity : 0});
  writer.write_number(self.asset.fingerprint());
  writer.write(self.state);
  for (const ViewState& view : self.views) {
    writer.write(view);
    if (view.track) writer.write_number(wire::AssetView(view.track_asset).fingerprint());
  }
  for (const ModifierState& modifier : self.modifiers) writer.write(modifier);
  for (const Switch& volume : self.volumes) writer.write(volume);
  for (const Switch& interest : self.interests) writer.write(interest);
  // The host's requests are packed together, so that a director with less room can take them.
  const std::span<Request> reserved = self.requests.first(self.volumes.size() + 1);
  const auto is_open = [](const Request& request) { return request.id != 0; };
  writer.write_number(reserved.size() + static_cast<std::size_t>(
                                            std::ranges::count_if(self.host_requests(), is_open)));
  for (std::size_t slot = 0; slot < self.requests.size(); ++slot) {
    if (slot < reserved.size() || is_open(self.requests[slot])) writer.write(self.requests[slot]);
  }
  return writer.seal(kDirectorMagic, *written);
}

cine_status cine_director_restore(cine_director* director, const void* snapshot, size_t size,
                                  const cine_asset* const* sources, uint32_t count) {
  if (director == nullptr || snapshot == nullptr || (sources == nullptr && count > 0))
    return CINE_ERROR_ARGUMENT;
  const std::span bytes{static_cast<const std::byte*>(snapshot), size};
  for (const bool takes : {false, true}) {
    const cine_status status = Restorer(unwrap(director), bytes, {sources, count}, takes).run();
    if (status != CINE_OK) return status;
  }
  return CINE_OK;
}
