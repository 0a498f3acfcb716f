#include "compiler/read/translation/source_strings.hpp"

#include "compiler/base/sha256.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/translation/event_marks.hpp"

namespace cine::read {
namespace {

/// Yarn Spinner resolves these escapes when it compiles, and the others when it shows a line.
void append_unescaped(std::string_view written, std::string& text) {
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] == '\\' && written.substr(at + 1, 1).find_first_of("\\<>{}#/") == 0) ++at;
    text += written[at];
  }
}

std::string as_in_yarns_tables(const ir::Asset& asset, const ir::Text& line) {
  const std::string_view file = asset.file->text;
  auto at = static_cast<std::size_t>(line.written.data() - file.data());
  const std::size_t end = at + line.written.size();
  std::string text;
  for (const ir::TextValue& value : asset.values_of(line)) {
    append_unescaped(file.substr(at, file.rfind('{', value.span.begin) - at), text);
    text += fmt::format("{{{}}}", value.name);
    at = file.find('}', value.span.end) + 1;
  }
  append_unescaped(file.substr(at, end - at), text);
  return text;
}

}  // namespace

SourceStrings::SourceStrings(const ir::Asset& asset, bool with_locks) {
  strings_.reserve(asset.texts.size());
  if (asset.kind == wire::AssetKind::Dialogue && !asset.is_yarn) add_speakers(asset);
  for (const wire::NodeId id : asset.nodes.ids()) {
    const ir::Node& node = asset.nodes[id];
    add_text({.kind = node.delivery ? SourceString::Kind::Line : SourceString::Kind::Prompt,
              .id = node.text,
              .node = id,
              .speaker = node.delivery ? node.delivery->speaker : wire::MemberId{}},
             asset);
    for (const ir::Option& option : asset.options[node.options])
      add_text({.kind = SourceString::Kind::Option, .id = option.text, .node = id}, asset);
    for (const ir::Cue& cue : asset.cues[node.timeline]) {
      if (const auto* say = std::get_if<wire::Say>(&cue.action))
        add_text(
            {.kind = SourceString::Kind::Say, .id = say->text, .node = id, .speaker = say->who},
            asset);
    }
  }
  const auto offset = [](const SourceString& string) { return string.place->span.begin; };
  if (!std::ranges::is_sorted(strings_, {}, offset)) std::ranges::stable_sort(strings_, {}, offset);
  if (!with_locks) return;
  for (SourceString& string : strings_) string.lock = short_sha256(string.text);
}

void SourceStrings::add_text(SourceString string, const ir::Asset& asset) {
  if (!string.id) return;
  const ir::Text& text = asset.texts[string.id];
  if (trim(text.written).empty()) return;
  string.key = text.key;
  string.place = &text.place;
  string.text = text.written;
  if (asset.is_yarn && (text.values.count > 0 || text.written.find('\\') != kNowhere)) {
    string.text = texts_.copy(as_in_yarns_tables(asset, text));
  } else if (string.kind == SourceString::Kind::Line &&
             count_events(asset, asset.nodes[string.node]) > 0 &&
             markup_of_string(asset, string).has_event_marks) {
    string.text = texts_.copy(with_event_marks(asset, asset.nodes[string.node]));
  }
  strings_.push_back(string);
}

/// A name is its own key, so all the dialogues of a game share its translation.
void SourceStrings::add_speakers(const ir::Asset& asset) {
  for (const wire::MemberId id : asset.members.ids()) {
    const ir::Member& member = asset.members[id];
    const std::string_view name =
        member.shown_name ? asset.texts[member.shown_name].written : asset[member.name];
    if (trim(name).empty()) continue;
    strings_.push_back({.kind = SourceString::Kind::Speaker,
                        .key = texts_.join({"speaker:", name}),
                        .text = name,
                        .place = &member.place,
                        .id = member.shown_name,
                        .speaker = id});
  }
}

syntax::MarkupOptions markup_of_string(const ir::Asset& asset, const SourceString& string) {
  syntax::MarkupOptions options{asset.has_markup, asset.has_engine_tags};
  // A source may have a span or plain text that looks like a mark. Its events then get none, and
  // are placed in proportion.
  options.has_event_marks = !string.id || asset.texts[string.id].written.find("[cue") == kNowhere;
  if (!asset.is_yarn) return options;
  options.has_numbered_values = true;
  options.has_markers = !asset.texts[string.id].has_plain_brackets;
  options.escapable = "[]:";
  return options;
}

}  // namespace cine::read
