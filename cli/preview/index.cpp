#include "cli/preview/index.hpp"

#include "cli/preview/json_values.hpp"
#include "cli/report/report.hpp"

namespace cine::cli::preview {
namespace {

void write_listing(const Listing& listing, JsonWriter& json) {
  json.begin_object().key("file").text(listing.file).key("stale").flag(listing.is_stale);
  json.key("scripts").begin_list();
  for (const std::string& script : listing.scripts) json.text(script);
  json.end_list();
  if (listing.rig) json.key("rig").text(listing.rig->key);
  if (listing.budget) json.key("budget").number(*listing.budget);
  if (const AssetData* data = listing.data.get()) {
    json.key("piece").text(data->key).key("id").text(data->id);
    json.key("kind").text(wire::word_for(data->kind));
    if (const std::optional<ir::Bounds>& bounds = data->bounds) {
      json.key("bounds").begin_object().key("exact").flag(bounds->exact);
      json.key("shortest").seconds(bounds->shortest).key("longest").seconds(bounds->longest);
      json.key("once").seconds(bounds->longest_once).end_object();
    }
  }
  json.end_object();
}

/// The first line of a span in three parts: before it, within it and after it, each kept short.
void write_excerpt(const SourceFile& file, const LineIndex& lines, Span span, JsonWriter& json) {
  constexpr std::uint32_t kMostBytes = 100;
  const Span line = lines.line(lines.position(span.begin).line);
  const auto whole = [&](std::uint32_t at) {
    while (at > line.begin && at < line.end && (file.text[at] & 0xC0) == 0x80) --at;
    return at;
  };
  const std::uint32_t begin = std::clamp(span.begin, line.begin, line.end);
  const std::uint32_t end =
      whole(std::clamp(span.end, begin, std::min(line.end, begin + kMostBytes)));
  const std::uint32_t first = whole(begin - std::min(begin - line.begin, kMostBytes));
  const std::uint32_t last = whole(std::min(line.end, end + kMostBytes));
  json.begin_list();
  for (const Span part : {Span{first, begin}, Span{begin, end}, Span{end, last}})
    json.text(file.spelling(part));
  json.end_list();
}

void write_fault(const Diagnostic& fault, const LineIndex& lines, JsonWriter& json) {
  json.begin_object().key("rule").text(fault.rule->name).key("file").text(fault.file->path);
  json.key("severity").text(severity_name(fault.severity)).key("subject").text(fault.cue);
  json.key("message").text(fault.message).key("help").text(fault.help);
  write_span(lines, fault.span, json.key("span"));
  write_excerpt(*fault.file, lines, fault.span, json.key("excerpt"));
  json.end_object();
}

}  // namespace

std::string index_json(std::span<const Listing> listings, const Diagnostics& diagnostics,
                       std::span<const std::string> failures) {
  JsonWriter json(JsonWriter::Layout::OneLine);
  json.begin_object().key("assets").begin_list();
  for (const Listing& listing : listings) write_listing(listing, json);
  json.end_list().key("faults").begin_list();
  LineIndexes lines;
  for (const Diagnostic& fault : diagnostics) write_fault(fault, lines.of(*fault.file), json);
  json.end_list().key("failures").begin_list();
  for (const std::string& failure : failures) json.text(failure);
  return json.end_list().end_object().take();
}

}  // namespace cine::cli::preview
