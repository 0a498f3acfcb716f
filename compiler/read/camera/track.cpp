#include "compiler/read/camera/fields.hpp"
#include "compiler/read/camera/readers.hpp"
#include "compiler/read/document_reader.hpp"

namespace cine::read {
namespace {

constexpr double kShortestTrack = 0.001;

/// Adds the points with their distances, and gives the length; none if any is faulty.
std::optional<double> read_points(DocumentReader& reader, const Value& list) {
  std::vector<Key> keys;
  bool is_valid = static_cast<bool>(list);
  for (const syntax::Node& item : list.items()) {
    const Value point = reader.decoder.value(item, *list.type->item, "a point");
    is_valid = is_valid && point;
    // A repeated point adds no distance and has no direction, so it is dropped.
    if (keys.empty() || point.point() != keys.back().position)
      keys.push_back({.position = point.point()});
  }
  if (!is_valid) return {};
  double length = 0;
  const auto count = static_cast<std::uint32_t>(keys.size());
  for (std::uint32_t index = 0; index < count; ++index) {
    length += leg_to(index, count, PathMode::Spline, [&](std::uint32_t at) {
                return keys[at];
              }).arc.distance_at(1);
    reader.asset.points.add({keys[index].position, length});
  }
  if (length >= kShortestTrack) return length;
  reader.decoder
      .at(rules::kBadValue, list.span(),
          "this track is too short to ride: its points are all in one place")
      .help("for a camera that stands still, use a `fixed` body");
  return {};
}

Time read_ride_time(Decoder& decoder, const Record& track, std::optional<double> length) {
  const Value& secs = track["secs"];
  const Value& speed = track["speed"];
  if (track && secs.is_absent() && speed.is_absent())
    decoder.at(rules::kMissingField, track.head, "a track needs `secs` or `speed`");
  if (secs && speed)
    decoder.at(rules::kBadValue, speed.span(), "a track cannot have both `secs` and `speed`");
  if (!speed || !length) return secs.seconds();
  return ride_time(*length, speed.number(), decoder.place(speed), decoder.report()).value_or(0);
}

}  // namespace

std::optional<Time> ride_time(double length, double speed, const Place& place, Reporter& report) {
  if (length / speed <= to_seconds(kMaxWritten)) return from_seconds(length / speed);
  report.at(rules::kLimit, place, "at this speed the ride goes past the limit of 10^8 seconds");
  return {};
}

ir::Asset read_camera_track(const syntax::Document& document, std::string_view default_id,
                            Reporter& report) {
  DocumentReader reader(document, report, {}, wire::AssetKind::Track);
  const Record top = reader.top_level(camera::kTrack, default_id);
  const Time secs = read_ride_time(reader.decoder, top, read_points(reader, top["points"]));
  reader.asset.tracks.add({reader.asset.add_name(reader.asset.id), reader.asset.points.ids(), secs,
                           top["ease"].word<Easing>(), static_cast<bool>(top["look_at"]),
                           top["look_at"].point()});
  reader.add_only_node(top["secs"] ? top["secs"] : top["speed"], secs);
  return reader.finish();
}

}  // namespace cine::read
