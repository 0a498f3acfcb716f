#include "compiler/read/translation/string_values.hpp"

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/read/story/replacements.hpp"

namespace cine::read {
namespace {

using syntax::MarkupPiece;
using syntax::TextPart;

/// Two values are the same if they are spelt the same but for spaces.
std::string in_braces(std::string_view expression) {
  std::string spelling = fmt::format("{{{}}}", expression);
  std::erase_if(spelling, is_ascii_space);
  return spelling;
}

void add_values_among(std::span<const TextPart> parts, std::vector<Span>& values) {
  for (const TextPart& part : parts) {
    if (part.kind == TextPart::Kind::Value) values.push_back(part.value.span);
  }
}

/// A translation may show a value by selecting a word of its own language for it.
std::vector<Span> shown_values(std::span<const MarkupPiece> pieces, bool is_translation) {
  std::vector<Span> values;
  for (const MarkupPiece& piece : pieces) {
    if (piece.kind == MarkupPiece::Kind::Value) values.push_back(piece.value.span);
    if (!syntax::is_replacement_marker(piece.name)) continue;
    const bool is_shown = std::ranges::any_of(piece.properties, has_percent) ||
                          (is_translation && piece.name == "select");
    for (const syntax::MarkerProperty& property : piece.properties) {
      if (property.name != "value" || is_shown) add_values_among(property.parts, values);
    }
  }
  return values;
}

}  // namespace

Typed TranslatedValues::value_in_text(const syntax::ExpressionNode& node) {
  const std::string spelling = in_braces(source().spelling(node.span));
  std::vector<std::string> known;
  for (const ir::TextValue& value : of_source_) {
    if (!value.id) continue;
    if (in_braces(value.name) == spelling)
      return {value.id, value.type, node.span, value.enumeration};
    if (std::ranges::count(known, in_braces(value.name)) == 0)
      known.push_back(in_braces(value.name));
  }
  const std::vector<std::string_view> names(known.begin(), known.end());
  builder()
      .report()
      .at(rules::kTranslationMismatch, source().place_of(node.span), "the source has no value {}",
          quoted(spelling))
      .help("{}",
            names.empty() ? "remove it" : "a value is not translated; write " + quoted_list(names));
  return {};
}

bool TranslatedValues::check_none_is_missing(std::string_view source_text,
                                             syntax::MarkupOptions options) {
  if (of_source_.empty()) return true;
  std::vector<std::string> shown;
  for (const Span value : shown_values(syntax::parse_markup(source().text(), options), true))
    shown.push_back(in_braces(source().spelling(value)));
  for (const Span value : shown_values(syntax::parse_markup(source_text, options), false)) {
    const std::string spelling = in_braces(spelling_in(source_text, value));
    if (std::ranges::count(shown, spelling) > 0) continue;
    builder()
        .report()
        .at(rules::kTranslationMismatch, source().place(), "this lacks the value {}",
            quoted(spelling))
        .help("{}", source().text().find(spelling) != kNowhere
                        ? "write `%` for it in the forms"
                        : "copy it from the source, to where it belongs in this language");
    return false;
  }
  return true;
}

}  // namespace cine::read
