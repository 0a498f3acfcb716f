#include "compiler/read/project/languages.hpp"

#include <utility>

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/strings/string_table.hpp"
#include "runtime/format/languages.hpp"

namespace cine::read {
namespace {

constexpr Type kLineCount{.form = Form::Integer, .range = {1, 1000}};
constexpr Field kFont{
    "font", &types::kAnything, kOptional,
    "A font's file, or a list of them. A character comes from the first that has it."};
constexpr auto kTextBoxFields = std::to_array<Field>({
    kFont,
    {"size", &types::kPositive, kOptional, "The font's em, in pixels."},
    {"width", &types::kPositive, kOptional, "The room for a line, in pixels."},
    {"lines", &kLineCount, kOptional, "How many lines fit."},
});
constexpr Table kTextBoxTable{"", "a text box", kTextBoxFields};

constexpr auto kTranslationFields = std::to_array<Field>({
    {"strings", &types::kPath, kRequired,
     "Its `.po` or `.csv` file; it may also be written by itself."},
    {"speed", &types::kPositive, kOptional,
     "Characters a second, for the lines that have no speed of their own."},
    {"voice", &types::kPath, kOptional, "Where its recordings lie, in place of the project's."},
    kFont,
    {"text_box", &kTextBox, kOptional, "What differs from the project's text box."},
});
constexpr Table kTranslationTable{"", "a translation", kTranslationFields, 1};
constexpr Type kTranslation = record_of(kTranslationTable);

class LanguageReader {
 public:
  explicit LanguageReader(Decoder& decoder) : decoder_(decoder) {}

  LanguageSettings run(const Record& project) {
    settings_.source = {.code = read_code(project["language"]),
                        .voice = read_voice(project["voice"])};
    read_text_box(project["text_box"], {}, settings_.source);
    const Value& translations = project["translations"];
    for (std::size_t entry = 0; entry < translations.entries(); ++entry) {
      const Value code = decoder_.key(*translations.node, entry);
      decoder_.set_subject(Subject::named("translation", code.text));
      add_translation(read_code(code),
                      decoder_.record(translations.node->value(entry), kTranslationTable));
    }
    decoder_.set_subject({});
    return std::move(settings_);
  }

 private:
  Written read_code(const Value& code) {
    if (!code || is_language_code(code.text)) return {code.text, code.span()};
    decoder_
        .at(rules::kBadValue, code.span(), "{} is not the code of a language", quoted(code.text))
        .help("write a code such as `de` or `pt-BR`");
    return {};
  }

  Written read_voice(const Value& pattern) {
    if (!pattern || pattern.text.find("{key}") != kNowhere) return {pattern.text, pattern.span()};
    decoder_.at(rules::kBadValue, pattern.span(), "this needs `{{key}}`, for each line's file")
        .help("write it as `\"voice/{{language}}/{{key}}.ogg\"`");
    return {};
  }

  std::vector<Written> read_fonts(const Value& list) {
    std::vector<Written> fonts;
    const bool is_list = list.node->shape == syntax::Shape::List;
    for (const syntax::Node& item : is_list ? list.items() : std::span(list.node, 1)) {
      if (const Value path = decoder_.value(item, types::kPath, "a font"))
        fonts.push_back({path.text, item.span});
    }
    return fonts;
  }

  /// What the fields leave out stays as `language` has it.
  void read_text_box(const Value& field, const Value& font, LanguageSetting& language) {
    const Record fields = decoder_.record(field);
    if (!fields && !font) return;
    TextBoxSetting box = language.text_box.value_or(TextBoxSetting{});
    if (const Value& fonts = font ? font : fields["font"]) box.fonts = read_fonts(fonts);
    box.size = fields["size"].number_or(box.size);
    box.width = fields["width"].number_or(box.width);
    box.lines = static_cast<std::uint32_t>(fields["lines"].number_or(box.lines));
    if (!box.fonts.empty() && box.size > 0 && box.width > 0 && box.lines > 0) {
      language.text_box = std::move(box);
    } else if (!std::exchange(has_faulty_box_, true) && (!fields || fields.is_valid)) {
      decoder_.at(rules::kMissingField, fields ? fields.head : font.span(),
                  "a text box needs `font`, `size`, `width` and `lines`");
    }
  }

  /// Returns whether a translation can be added to the others.
  bool check_translation(const LanguageSetting& language) {
    const auto is_same = [&](const LanguageSetting& other) {
      return wire::is_same_language(other.code.text, language.code.text) ||
             paths::normal(other.strings.text) == paths::normal(language.strings.text);
    };
    const std::string_view source = settings_.source.code.text;
    if (!syntax::string_format_of(language.strings.text)) {
      decoder_.at(rules::kBadValue, language.strings.span, "this must be a `.po` or a `.csv` file");
    } else if (wire::is_same_language(source.empty() ? "en" : source, language.code.text)) {
      decoder_.at(rules::kDuplicateId, language.code.span, "the sources are in this language")
          .help("give theirs as `language`; without it, that is `en`");
    } else if (std::ranges::any_of(settings_.translations, is_same)) {
      decoder_.at(rules::kDuplicateId, language.code.span,
                  "another translation has this language or this file");
    } else if (settings_.translations.size() + 1 == wire::kMaxLanguages) {
      decoder_.at(rules::kLimit, language.code.span, "a game may have at most {} languages",
                  wire::kMaxLanguages);
    } else {
      return true;
    }
    return false;
  }

  void add_translation(const Written& code, const Record& fields) {
    if (code.text.empty() || !fields.is_valid) return;
    LanguageSetting language = settings_.source;
    language.code = code;
    language.strings = {fields["strings"].text, fields["strings"].span()};
    if (fields["speed"]) language.speed = fields["speed"].number();
    if (fields["voice"]) language.voice = read_voice(fields["voice"]);
    read_text_box(fields["text_box"], fields["font"], language);
    if (check_translation(language)) settings_.translations.push_back(std::move(language));
  }

  Decoder& decoder_;
  LanguageSettings settings_;
  bool has_faulty_box_ = false;  ///< The boxes of translations are then not blamed too.
};

}  // namespace

constexpr Type kTextBox = record_of(kTextBoxTable);
constexpr Type kTranslations = map_of(kTranslation);

LanguageSettings read_languages(Decoder& decoder, const Record& project) {
  return LanguageReader(decoder).run(project);
}

}  // namespace cine::read
