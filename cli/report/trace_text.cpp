#include <fmt/core.h>

#include "cli/report/trace.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/printable.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/schema/scalars.hpp"
#include "compiler/syntax/parse.hpp"

// The trace for people. It is made from the JSON row, so the two cannot drift apart.

namespace cine::cli {
namespace {

using syntax::Node;
using syntax::Shape;

bool is_quiet_field(std::string_view name) {
  return name == "node" || name == "index" || name == "track";
}

std::string format_value(const Node& node, bool hides_keys);

/// An author names a span's properties, so none of them is left out.
std::string format_properties(const Node& node) {
  if (node.shape != Shape::Map) return format_value(node, false);
  std::string text;
  for (std::size_t entry = 0; entry < node.entries(); ++entry) {
    text += fmt::format("{}{}={}", entry == 0 ? "" : " ", node.key(entry).text,
                        format_value(node.value(entry), false));
  }
  return '{' + text + '}';
}

std::string format_fields(const Node& map, bool hides_keys) {
  std::string text;
  for (std::size_t entry = 0; entry < map.entries(); ++entry) {
    const std::string_view name = map.key(entry).text;
    const Node& value = map.value(entry);
    const bool is_empty = value.is_null() || (value.is_container() && value.child_count == 0);
    if (is_empty || (name == "key" && hides_keys) || (entry == 0 && is_quiet_field(name))) continue;
    const std::string shown =
        name == "properties" ? format_properties(value) : format_value(value, hides_keys);
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, shown);
  }
  return text;
}

std::string format_value(const Node& node, bool hides_keys) {
  if (node.shape == Shape::Map) return '{' + format_fields(node, hides_keys) + '}';
  if (node.shape == Shape::Number) return thousandths(schema::as_number(&node).value_or(0));
  if (node.shape == Shape::Text && (node.text.empty() || node.text.find(' ') != kNowhere)) {
    return fmt::format("\"{}\"", node.text);
  }
  if (node.shape != Shape::List) return std::string(node.text);
  std::string items;
  for (const Node& item : node.items())
    items += (items.empty() ? "" : ", ") + format_value(item, hides_keys);
  return '[' + items + ']';
}

template <class WriteFields>
std::string format_row(bool hides_keys, const WriteFields& write_fields) {
  JsonWriter json(JsonWriter::Layout::OneLine);
  write_fields(json.begin_object());
  const SourceFile row{.text = json.end_object().take()};
  Diagnostics none;
  Reporter report(row, none);
  const std::optional<syntax::Document> parsed = syntax::parse(syntax::Syntax::Json, report);
  return parsed ? printable(format_fields(parsed->root, hides_keys)) : "";
}

}  // namespace

bool is_logged(const cine_event& event) {
  return !trace::event_name(event).empty() && event.kind != CINE_EVENT_BLIP;
}

std::string time_column(Time time) {
  return fmt::format("{:9.3f}", to_seconds(time));
}

std::string describe_event(const sim::Session* session, const cine_event& event,
                           trace::Audience reader) {
  const bool is_flag =
      event.kind == CINE_EVENT_FLAG || event.kind == CINE_EVENT_ADD || event.kind == CINE_EVENT_SET;
  const bool hides_keys = !is_flag && event.kind != CINE_EVENT_CUSTOM;
  const std::string fields = format_row(
      hides_keys, [&](JsonWriter& json) { write_event_fields(session, event, json, reader); });
  return std::string(trim(fmt::format("{:8} {}", printable(trace::event_name(event)), fields)));
}

std::string describe_frame(const sim::Simulation& simulation) {
  return fmt::format("{:8} {}", "frame", format_row(false, [&](JsonWriter& json) {
                       write_frame_fields(simulation, json);
                     }));
}

}  // namespace cine::cli
