#include "cli/preview/json_values.hpp"

namespace cine::cli::preview {
namespace {

double short_number(double value) {
  return std::round(value * 1e4) / 1e4;
}

void write_short_numbers(std::initializer_list<double> values, JsonWriter& json) {
  json.begin_list();
  for (const double value : values) json.number(short_number(value));
  json.end_list();
}

}  // namespace

void write_span(const LineIndex& lines, Span span, JsonWriter& json) {
  json.begin_list();
  for (const Position at : {lines.position(span.begin), lines.position(span.end)})
    json.number(at.line).number(at.column);
  json.end_list();
}

void write_point(const Vec3& point, JsonWriter& json) {
  write_short_numbers({point.x, point.y, point.z}, json);
}

void write_shape(const wire::Shape& shape, JsonWriter& json) {
  const Quat& turn = shape.rotation;
  json.key("sphere").flag(shape.is_sphere);
  write_point(shape.position, json.key("position"));
  write_short_numbers({turn.x, turn.y, turn.z, turn.w}, json.key("rotation"));
  write_point(shape.half_extents, json.key("half"));
}

void write_candidates(const cine_director* director, const cine_who& speaker,
                      const cine_who& listener, JsonWriter& json) {
  std::array<cine_candidate, CINE_CANDIDATES> candidates{};
  json.begin_list();
  if (cine_director_candidates(director, &speaker, &listener, candidates.data()) == CINE_OK) {
    for (const cine_candidate& candidate : candidates) {
      const auto& [at, turn, fov] = candidate.camera;
      json.begin_object().key("shot").text(words(wire::CoverShot{})[candidate.shot]);
      json.key("valid").flag(candidate.valid).key("score").number(candidate.score);
      write_short_numbers({at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, fov},
                          json.key("camera"));
      json.end_object();
    }
  }
  json.end_list();
}

}  // namespace cine::cli::preview
