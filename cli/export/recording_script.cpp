#include "cli/export/recording_script.hpp"

#include "cli/report/expression_text.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/strings.hpp"
#include "validate/schedule/timeline.hpp"

namespace cine::cli {
namespace {

/// An apostrophe makes a spreadsheet take what follows as text. Some also obey the full-width
/// signs.
std::string cell(std::string_view text) {
  static constexpr std::array kSigns{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  const bool is_formula =
      std::ranges::any_of(kSigns, [&](const char* sign) { return trim(text).starts_with(sign); });
  std::string quoted_cell = is_formula ? "\"'" : "\"";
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

std::string script_rows(const ir::Asset& asset) {
  std::multimap<std::uint32_t, std::string> rows;
  const auto add = [&](wire::TextId id, wire::MemberId speaker, Time lasts) {
    const ir::Text& text = asset.texts[id];
    const std::string seconds = lasts == kNoTime ? "" : thousandths(to_seconds(lasts));
    rows.emplace(
        text.place.span.begin,
        fmt::format("{},{},{},{},{}\r\n", cell(text.key),
                    cell(speaker ? name_with_values(asset, speaker) : ""),
                    cell(text_with_values(asset, id)), seconds, cell(tags_of(asset, text))));
  };
  for (const ir::Node& node : asset.nodes.rows()) {
    if (node.delivery) add(node.text, node.delivery->speaker, own_time(asset, node));
    if (node.text && !node.delivery) add(node.text, {}, kNoTime);
  }
  for (const ir::Option& option : asset.options.rows()) {
    if (option.text) add(option.text, {}, kNoTime);
  }
  for (const ir::Cue& cue : asset.cues.rows()) {
    if (const auto* say = std::get_if<wire::Say>(&cue.action)) add(say->text, say->who, say->lasts);
  }
  std::string text;
  for (const auto& [place, row] : rows) text += row;
  return text;
}

}  // namespace

std::string recording_script(std::span<const driver::Unit> units) {
  std::string text = "\uFEFFkey,speaker,text,seconds,tags\r\n";
  for (const driver::Unit& unit : units) {
    if (unit.can_play) text += script_rows(*unit.asset);
  }
  return text;
}

}  // namespace cine::cli
