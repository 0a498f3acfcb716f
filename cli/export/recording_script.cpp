#include "cli/export/recording_script.hpp"

#include <utility>

#include "cli/report/expression_text.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/syntax/strings/csv.hpp"
#include "validate/schedule/timeline.hpp"

namespace cine::cli {
namespace {

/// An apostrophe makes a spreadsheet take what follows as text.
std::string cell(std::string_view text) {
  std::string quoted_cell = syntax::is_like_a_formula(text) ? "\"'" : "\"";
  for (const char letter : without_controls(text))
    quoted_cell.append(letter == '"' ? 2 : 1, letter);
  return quoted_cell + '"';
}

std::string tags_of(const ir::Asset& asset, const ir::Text& text) {
  std::string tags;
  for (const wire::Value& tag : asset.values[text.tags])
    tags += fmt::format("{}{}", tags.empty() ? "" : ", ", asset[tag.text]);
  return tags;
}

/// The line stands still while an asset that it plays runs, so that time is not the line's.
Time own_time(const ir::Asset& asset, const ir::Node& line) {
  Time time = schedule::duration(asset, line, schedule::TaskTiming::DoneAtOnce);
  for (const ir::Call* call : schedule::calls_of(asset, line)) time -= call->bounds.shortest;
  return time;
}

/// For each node, the line or the option that play can come to it from; none at a way in. Of
/// several, it is the first that is written.
std::vector<wire::TextId> texts_before(const ir::Asset& asset) {
  std::vector<wire::TextId> before(asset.nodes.size());
  const auto lead_to = [&](wire::NodeId first, wire::TextId text) {
    for (std::vector open{first}; !open.empty();) {
      const wire::NodeId id = open.back();
      open.pop_back();
      if (!id || before[id.index]) continue;
      before[id.index] = text;
      const ir::Node& node = asset.nodes[id];
      if (node.text || node.exit == wire::Exit::Choice) continue;
      open.push_back(node.next);
      for (const ir::Option& way : asset.options[node.options]) open.push_back(way.next);
    }
  };
  for (const ir::Node& node : asset.nodes.rows()) {
    if (node.delivery) lead_to(node.next, node.text);
    for (const ir::Option& option : asset.options[node.options]) {
      if (option.text) lead_to(option.next, option.text);
    }
  }
  return before;
}

class ScriptWriter {
 public:
  explicit ScriptWriter(const driver::Unit& unit)
      : asset_(unit.played()),
        recordings_(unit.first_translation != nullptr
                        ? unit.translations.front().language->recordings
                        : unit.languages->source->recordings) {}

  std::string run() {
    const std::vector<wire::TextId> before = texts_before(asset_);
    for (const wire::NodeId id : asset_.nodes.ids()) add_node(asset_.nodes[id], before[id.index]);
    std::string text;
    for (const auto& [place, row] : rows_) text += row;
    return text;
  }

 private:
  void add_node(const ir::Node& node, wire::TextId before) {
    if (node.delivery) add(node.text, before, node.delivery->speaker, own_time(asset_, node));
    if (node.text && !node.delivery) add(node.text, before);
    for (const ir::Option& option : asset_.options[node.options]) {
      if (option.text) add(option.text, node.text ? node.text : before);
    }
    for (const ir::Cue& cue : asset_.cues[node.timeline]) {
      const auto* say = std::get_if<wire::Say>(&cue.action);
      if (say != nullptr) add(say->text, std::exchange(before, say->text), say->who, say->lasts);
    }
  }

  /// A line that is yet to be recorded has the path that it is looked for at, and no length.
  std::string recording_cells(const ir::Text& text, bool is_spoken) const {
    if (text.recording.path)
      return cell(asset_[text.recording.path]) + ',' +
             thousandths(to_seconds(text.recording.length));
    return cell(is_spoken && recordings_ ? recordings_->path_for(text.key) : "") + ',';
  }

  void add(wire::TextId id, wire::TextId before, wire::MemberId speaker = {},
           Time lasts = kNoTime) {
    const ir::Text& text = asset_.texts[id];
    const SourcePart part = asset_.file->part_at(text.place.span.begin);
    const LineIndex& lines = lines_.of(*part.file);
    rows_.emplace(text.place.span.begin,
                  fmt::format("{},{},{},{},{},{},{},{},{},{}\r\n", cell(text.key),
                              cell(speaker ? name_with_values(asset_, speaker) : ""),
                              cell(text_with_values(asset_, id)),
                              lasts == kNoTime ? "" : thousandths(to_seconds(lasts)),
                              cell(tags_of(asset_, text)), cell(asset_.id), cell(part.file->path),
                              lines.position(text.place.span.begin - part.begin).line,
                              cell(before ? text_with_values(asset_, before) : ""),
                              recording_cells(text, lasts != kNoTime)));
  }

  const ir::Asset& asset_;
  const std::optional<validate::Recordings>& recordings_;
  LineIndexes lines_;
  std::multimap<std::uint32_t, std::string> rows_;  ///< By where their texts are written.
};

}  // namespace

std::string recording_script(std::span<const driver::Unit> units) {
  std::string text =
      "\uFEFFkey,speaker,text,seconds,tags,asset,file,line,previous,"
      "recording,recording_seconds\r\n";
  for (const driver::Unit& unit : units) {
    if (unit.has_strings()) text += ScriptWriter(unit).run();
  }
  return text;
}

}  // namespace cine::cli
