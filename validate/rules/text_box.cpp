#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/markup.hpp"
#include "validate/rules/check.hpp"

// Whether each text can be drawn in the game's font, and fits its box.

namespace cine::validate {
namespace {

const TextBox* text_box_of(const RuleContext& context) {
  const bool has_one = context.language != nullptr && context.language->text_box;
  return has_one ? &*context.language->text_box : nullptr;
}

/// A dialogue's stored text has no tags, but that of a `say` still has the engine's.
std::string drawn_text(const RuleContext& context, wire::TextId id) {
  const std::string_view text = context.asset.texts[id].text;
  const bool has_tags =
      context.asset.kind == wire::AssetKind::Cues && context.project.config()->has_rich_text;
  return has_tags ? syntax::strip_engine_tags(text) : std::string(text);
}

void check_texts_fit(const RuleContext& context, RuleReporter& report) {
  const TextBox* box = text_box_of(context);
  if (box == nullptr) return;
  const ir::Asset& asset = context.asset;
  FindingLimit limit(asset, report);
  const auto check = [&](wire::TextId id) {
    const std::uint32_t needed = box->lines_needed(drawn_text(context, id));
    if (needed <= box->lines() || !limit.admits(asset.texts[id].place)) return;
    report
        .at(asset.texts[id].place, "this needs {}, and the text box has {}",
            counted(needed, "line"), box->lines())
        .help("shorten it, or divide its source into two lines");
  };
  for (const SpokenText& spoken : spoken_texts(asset)) check(spoken.text);
  for (const ir::Node& node : asset.nodes.rows()) {
    if (node.text && !node.delivery) check(node.text);
  }
  limit.report_rest("too much text for the box");
}

void check_fonts_have_glyphs(const RuleContext& context, RuleReporter& report) {
  const TextBox* box = text_box_of(context);
  if (box == nullptr) return;
  const ir::Asset& asset = context.asset;
  FindingLimit limit(asset, report);
  const auto check = [&](std::string_view text, const Place& place) {
    const std::optional<char32_t> missing = box->missing_glyph(text);
    if (!missing || !limit.admits(place)) return;
    std::string character;
    append_utf8(character, *missing);
    report
        .at(place, "no font of the text box has {} (U+{:04X})", quoted(character),
            static_cast<std::uint32_t>(*missing))
        .help("add a font that has it to `font`, or write another character");
  };
  for (const wire::TextId id : asset.texts.ids())
    check(drawn_text(context, id), asset.texts[id].place);
  for (const ir::Member& member : asset.members.rows()) {
    if (asset.kind == wire::AssetKind::Dialogue && !member.shown_name)
      check(asset[member.name], member.place);
  }
  limit.report_rest("characters that no font has");
}

constexpr std::array kTextBoxChecks{
    Check{.rule = {.name = "text-overflow",
                   .severity = Severity::Warning,
                   .summary = "A line, a prompt or a `say` needs more lines than the text box has",
                   .explanation =
                       "With `text_box` in cine.yaml, each text is broken into lines as Unicode "
                       "says, and measured in the game's font. A `{value}` counts as one digit.",
                   .example = "text_box: {font: Body.ttf, size: 28, width: 900, lines: 3}"},
          .is_for_each_language = true,
          .run = check_texts_fit},
    Check{.rule = {.name = "missing-glyph",
                   .severity = Severity::Warning,
                   .summary = "No font of the text box has one of a text's characters",
                   .explanation = "The player would see an empty box, or nothing. Options and "
                                  "speakers' names are checked too.",
                   .example = "text: \"Mind the ⚓\""},
          .is_for_each_language = true,
          .run = check_fonts_have_glyphs},
};

}  // namespace

std::span<const Check> text_box_checks() {
  return kTextBoxChecks;
}

}  // namespace cine::validate
