#include <numeric>
#include <ranges>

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

using Forms = std::vector<std::string>;

/// The texts that an expression may give, with a placeholder for what is only known in a play.
Forms forms_of(const ir::Asset& asset, wire::ExpressionId id) {
  const wire::Expression& row = asset.expressions[id];
  if (row.operation == wire::Operation::Constant && row.type == wire::ValueType::Text)
    return {std::string(asset[row.text])};
  if (row.operation == wire::Operation::Let) return forms_of(asset, row.right);
  if (row.operation == wire::Operation::If) {
    Forms forms = forms_of(asset, asset.expressions[row.right].left);
    std::ranges::move(forms_of(asset, asset.expressions[row.right].right),
                      std::back_inserter(forms));
    return forms;
  }
  if (row.operation != wire::Operation::Join) return {std::string(wire::kPlaceholder)};
  const auto longest = [&](wire::ExpressionId part) {
    return std::ranges::max(forms_of(asset, part), {}, &std::string::size);
  };
  return {longest(row.left) + longest(row.right)};
}

/// Puts in the place of each value what `show` makes of its forms.
template <class Show>
std::string with_forms(const RuleContext& context, wire::TextId id, const Show& show) {
  std::string text = drawn_text(context, id);
  const ir::Asset& asset = context.asset;
  for (const wire::Insert& insert : std::views::reverse(asset.inserts[asset.texts[id].inserts])) {
    if (!insert.is_engine_tag)
      text.replace(insert.at_byte, insert.replaces(), show(forms_of(asset, insert.value)));
  }
  return text;
}

void check_texts_fit(const RuleContext& context, RuleReporter& report) {
  const TextBox* box = text_box_of(context);
  if (box == nullptr) return;
  const ir::Asset& asset = context.asset;
  FindingLimit limit(asset, report);
  const auto widest = [&](const Forms& forms) {
    return std::ranges::max(forms, {}, [&](const std::string& form) { return box->width(form); });
  };
  const auto check = [&](wire::TextId id) {
    const std::uint32_t needed = box->lines_needed(with_forms(context, id, widest));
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
  const auto all = [](const Forms& forms) {
    return std::accumulate(forms.begin(), forms.end(), std::string());
  };
  for (const wire::TextId id : asset.texts.ids())
    check(with_forms(context, id, all), asset.texts[id].place);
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
                       "says, and measured in the game's font. A `{value}` counts as one digit, "
                       "and a `plural` or a `select` as its widest form.",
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
