#include "cli/preview/json_values.hpp"

namespace cine::cli::preview {
namespace {

void write_short_numbers(std::initializer_list<double> values, JsonWriter& json) {
  json.begin_list();
  for (const double value : values) json.number(std::round(value * 1e4) / 1e4);
  json.end_list();
}

}  // namespace

void write_span(const LineIndex& lines, Span span, JsonWriter& json) {
  json.begin_list();
  for (const Position at : {lines.position(span.begin), lines.position(span.end)})
    json.number(at.line).number(at.column);
  json.end_list();
}

void PlaceWriter::write(const Place& place, JsonWriter& json) {
  const SourcePart part = file_.part_at(place.span.begin);
  const auto size = static_cast<std::uint32_t>(part.file->text.size());
  const Span own{std::min(place.span.begin - part.begin, size),
                 std::min(place.span.end - part.begin, size)};
  write_span(lines_.of(*part.file), own, json.key("span"));
  const auto found = std::ranges::lower_bound(file_.parts, part.begin, {}, &SourcePart::begin);
  if (found != file_.parts.begin())
    json.key("source").number(static_cast<double>(found - file_.parts.begin()));
  if (place.subject.form != Subject::Form::None) json.key("subject").text(describe(place.subject));
}

void write_point(const Vec3& point, JsonWriter& json) {
  write_short_numbers({point.x, point.y, point.z}, json);
}

void write_transform(const Transform& transform, JsonWriter& json) {
  const Quat& turn = transform.rotation;
  write_point(transform.position, json.key("position"));
  write_short_numbers({turn.x, turn.y, turn.z, turn.w}, json.key("rotation"));
}

void write_texts(std::span<const std::string> texts, JsonWriter& json) {
  json.begin_list();
  for (const std::string& text : texts) json.text(text);
  json.end_list();
}

}  // namespace cine::cli::preview
