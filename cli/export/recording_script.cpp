#include "cli/export/recording_script.hpp"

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

std::string script_rows(const ir::Asset& asset) {
  std::multimap<std::uint32_t, std::string> rows;
  const auto add = [&](wire::TextId id, wire::MemberId speaker, Time lasts) {
    const ir::Text& text = asset.texts[id];
    const std::string seconds = lasts == kNoTime ? "" : thousandths(to_seconds(lasts));
    rows.emplace(text.place.span.begin,
                 fmt::format("{},{},{},{}\r\n", cell(text.key),
                             cell(speaker ? asset[asset.members[speaker].name] : ""),
                             cell(text.text), seconds));
  };
  for (const ir::Node& node : asset.nodes.rows()) {
    if (node.delivery)
      add(node.text, node.delivery->speaker,
          schedule::duration(asset, node, schedule::TaskTiming::DoneAtOnce));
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
  std::string text = "\uFEFFkey,speaker,text,seconds\r\n";
  for (const driver::Unit& unit : units) {
    if (unit.can_play) text += script_rows(*unit.asset);
  }
  return text;
}

}  // namespace cine::cli
