#include "cli/preview/index.hpp"

#include "cli/preview/json_values.hpp"
#include "cli/report/report.hpp"

namespace cine::cli::preview {
namespace {

void write_listing(const Listing& listing, JsonWriter& json) {
  json.begin_object().key("file").text(listing.file).key("stale").flag(listing.is_stale);
  write_texts(listing.scripts, json.key("scripts"));
  if (!listing.rig_file.empty()) json.key("rigFile").text(listing.rig_file);
  if (listing.needs_rig_option) json.key("needsRigOption").flag(true);
  if (listing.rig) {
    json.key("rig").begin_object().key("pack").text(listing.rig->pack->key);
    json.key("id").text(listing.rig->id).end_object();
  }
  if (listing.budget) json.key("budget").number(*listing.budget);
  if (const std::optional<Version>& version = listing.version) {
    json.key("piece").text(version->data->key).key("id").text(version->id);
    json.key("kind").text(wire::word_for(version->kind));
    if (const std::optional<ir::Bounds>& bounds = version->bounds) {
      json.key("pack").text(version->pack->key);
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

void write_sighting(const Sighting& sighting, JsonWriter& json) {
  json.begin_object().key("seconds").number(sighting.seconds);
  write_texts(sighting.members, json.key("members"));
  if (sighting.scenery) json.key("scenery").text(*sighting.scenery);
  if (sighting.node) json.key("node").number(*sighting.node);
  json.key("entry").text(sighting.entry).key("choices").begin_list();
  for (const std::uint32_t choice : sighting.choices) json.number(choice);
  json.end_list().end_object();
}

void write_fault(const Diagnostic& fault, std::span<const validate::Language* const> languages,
                 LineIndexes& lines, JsonWriter& json) {
  json.begin_object().key("rule").text(fault.rule->name).key("file").text(fault.file->path);
  json.key("severity").text(severity_name(fault.severity)).key("subject").text(fault.cue);
  json.key("message").text(fault.message).key("help").text(fault.help);
  write_span(lines.of(*fault.file), fault.span, json.key("span"));
  write_excerpt(*fault.file, lines.of(*fault.file), fault.span, json.key("excerpt"));
  const auto language =
      std::ranges::find(languages, fault.file->path, &validate::Language::strings_path);
  if (language != languages.end()) json.key("language").text((*language)->code);
  if (fault.sighting) write_sighting(*fault.sighting, json.key("sighting"));
  json.key("witness").begin_list();
  for (const std::vector<std::string>& command : fault.witness) write_texts(command, json);
  json.end_list().key("notes").begin_list();
  for (const Note& note : fault.notes) {
    json.begin_object().key("file").text(note.file->path).key("text").text(note.text);
    write_span(lines.of(*note.file), note.span, json.key("span"));
    json.end_object();
  }
  json.end_list().end_object();
}

}  // namespace

std::string index_json(std::span<const Listing> listings, const Diagnostics& diagnostics,
                       std::span<const std::string> failures,
                       std::span<const validate::Language* const> languages) {
  JsonWriter json(JsonWriter::Layout::OneLine);
  json.begin_object().key("assets").begin_list();
  for (const Listing& listing : listings) write_listing(listing, json);
  json.end_list().key("faults").begin_list();
  LineIndexes lines;
  for (const Diagnostic& fault : diagnostics) write_fault(fault, languages, lines, json);
  write_texts(failures, json.end_list().key("failures"));
  return json.end_object().take();
}

}  // namespace cine::cli::preview
