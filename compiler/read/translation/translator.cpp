#include "compiler/read/translation/translator.hpp"

#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/ir/workspace.hpp"
#include "compiler/read/story/marked_text.hpp"
#include "compiler/read/translation/event_marks.hpp"
#include "compiler/read/translation/string_values.hpp"
#include "compiler/syntax/errors.hpp"
#include "compiler/syntax/yarn/expression.hpp"
#include "compiler/syntax/yarn/speaker.hpp"
#include "runtime/player/languages.hpp"

namespace cine::read {
namespace {

using StringKind = SourceString::Kind;

/// Where a translated line of Yarn has its speaker's name, and where the rest begins.
struct SpeakerSplit {
  std::size_t name_size = 0;
  std::size_t rest = 0;
};

/// Chinese and Japanese have a colon of their own.
SpeakerSplit split_at_speaker(std::string_view line) {
  constexpr std::string_view kWideColon = "：";
  const std::size_t wide = line.find(kWideColon);
  const std::size_t colon =
      std::min(syntax::yarn::find_speaker_colon(line).value_or(kNowhere), wide);
  if (colon == kNowhere) return {};
  const std::size_t after = colon + (colon == wide ? kWideColon.size() : 1);
  // French puts a no-break space before a colon.
  std::string_view name = line.substr(0, colon);
  for (const std::string_view space : {" ", "\u00A0", "\u202F"}) {
    while (name.ends_with(space)) name.remove_suffix(space.size());
  }
  return {name.size(), std::min(line.find_first_not_of(' ', after), line.size())};
}

/// What a spreadsheet leaves of a cell that it took for a formula.
bool is_spreadsheet_error(std::string_view text) {
  static constexpr std::array kErrors{"#NAME?", "#VALUE!", "#ERROR!", "#REF!"};
  return std::ranges::count(kErrors, text) > 0 || (text.size() == 7 && text.starts_with("Err:5"));
}

/// What is left of a text that was saved in an encoding without its letters.
bool has_lost_its_letters(std::string_view text, std::string_view source) {
  return text.find("???") != kNowhere && text.find_first_not_of("?.,!: ") == kNowhere &&
         source.find("??") == kNowhere;
}

class Translator {
 public:
  Translator(const ir::Asset& source, const TargetLanguage& language, Diagnostics& diagnostics)
      : source_(source),
        table_(language.strings),
        diagnostics_(diagnostics),
        report_(table_.file() != nullptr ? *table_.file() : *source.file, found_),
        builder_(report_, source),
        asset_(builder_.asset),
        is_named_(source.members.size()) {
    asset_.source = &source;
    asset_.language = language.code;
    asset_.translation_file = table_.file();
    asset_.translations.clear();
    for (ir::Text& text : asset_.texts.rows()) text.recording = {};
    if (!language.speed) return;
    for (ir::Node& node : asset_.nodes.rows()) {
      if (node.delivery && node.has_default_speed) node.delivery->speed = *language.speed;
    }
  }

  TranslatedAsset run(std::span<const SourceString> strings) {
    std::vector<StringState> states;
    states.reserve(strings.size());
    for (const SourceString& string : strings) states.push_back(translate(string));
    if (const wire::NodeId node = ir::measure_workspace(asset_).too_large)
      Reporter(*source_.file, diagnostics_)
          .at(rules::kLimit, source_.nodes[node].place,
              "in `{}`, this node may show more than 1 MiB of text with values", asset_.language);
    return {std::move(asset_), std::move(states)};
  }

 private:
  /// A translation that has compiled, and is yet to be put in the asset.
  struct Compiled {
    MarkedText name;  ///< Only a line of Yarn has one.
    MarkedText text;
    std::vector<ir::Cue> cues;
  };

  /// A save could not say which of more events have fired, were it restored in another language.
  void check_event_count(const ir::Node& line, const Place& place) {
    if (line.embedded.count <= play::kMaxTranslatedEvents || count_events(source_, line) == 0)
      return;
    Reporter(*source_.file, diagnostics_)
        .at(rules::kLimit, place,
            "in a translated game, a line may have at most {} events and pauses",
            play::kMaxTranslatedEvents)
        .help("divide it into several lines");
  }

  StringState translate(const SourceString& string) {
    if (string.kind == StringKind::Line)
      check_event_count(source_.nodes[string.node], *string.place);
    const syntax::StringEntry* entry = table_.find(string.key);
    if (entry == nullptr || trim(entry->text).empty()) return StringState::Missing;
    if (entry->needs_review || !table_.is_made_from(*entry, string.text, string.lock))
      return StringState::Stale;
    const std::optional<Compiled> compiled = compile(string, *entry);
    pass_on_findings(string, compiled.has_value());
    if (!compiled) return StringState::Faulty;
    apply(string, *compiled, entry->text_span);
    return StringState::Translated;
  }

  std::optional<Compiled> compile(const SourceString& string, const syntax::StringEntry& entry) {
    const Place place{entry.text_span, string.place->subject};
    if (is_spreadsheet_error(entry.text)) {
      report_.at(rules::kTranslationMismatch, place, "a spreadsheet took this text for a formula")
          .help("type it again, with an apostrophe before it");
      return {};
    }
    const bool has_name = source_.is_yarn && string.speaker;
    const SpeakerSplit split = has_name ? split_at_speaker(entry.text) : SpeakerSplit{};
    const syntax::MarkupOptions options = markup_of_string(source_, string);
    const bool has_values = string.id && source_.texts[string.id].values.count > 0;
    std::optional<Compiled> compiled =
        Compiled{{trim(entry.text.substr(0, split.name_size))}, {entry.text.substr(split.rest)}};
    if (has_values || syntax::may_have_markup(entry.text, options))
      compiled = compile_marked(
          string, SourceText::unless_escaped(entry.text, place, report_.file()), split, options);
    if (!compiled || !check_words(string, compiled->text.text, place)) return {};
    const ir::Node no_line;
    const ir::Node& line = string.kind == StringKind::Line ? source_.nodes[string.node] : no_line;
    if (line.embedded.count == 0 && compiled->text.marks.empty() && compiled->text.pauses.empty())
      return compiled;
    auto cues = place_events(source_, line, compiled->text, place, report_);
    if (!cues) return {};
    compiled->cues = std::move(*cues);
    return compiled;
  }

  /// Reports the remains of a broken mark, or of a wrong encoding.
  bool check_words(const SourceString& string, std::string_view words, const Place& place) {
    if (words.find("cue=") != kNowhere && string.text.find("[cue=") != kNowhere) {
      report_.at(rules::kTranslationMismatch, place, "a cue mark here would show as text")
          .help("write it as `[cue=1/]`, with ASCII brackets");
      return false;
    }
    if (!has_lost_its_letters(words, string.text)) return true;
    report_.at(rules::kTranslationMismatch, place, "this text has only question marks")
        .help("it may have been saved in an encoding that lacks its letters; save it as UTF-8");
    return false;
  }

  std::optional<Compiled> compile_marked(const SourceString& string, const SourceText& translation,
                                         SpeakerSplit split, syntax::MarkupOptions options) {
    TranslatedValues values(
        builder_, translation,
        string.id ? source_.values_of(source_.texts[string.id]) : std::span<const ir::TextValue>{});
    try {
      auto name = syntax::parse_markup(translation.text().substr(0, split.name_size), options);
      std::vector<syntax::MarkupPiece> pieces = syntax::yarn::take_open_markers(name);
      std::ranges::move(syntax::parse_markup(translation.text(), options, split.rest),
                        std::back_inserter(pieces));
      Compiled compiled{compile_markup(name, false, values),
                        compile_markup(pieces, string.kind == StringKind::Line, values)};
      if (!compiled.name.faulty && !compiled.text.faulty &&
          values.check_none_is_missing(string.text, options))
        return compiled;
    } catch (const syntax::SyntaxError& error) {
      report_.at(rules::kTranslationMismatch, translation.place_of(error.span), "{}", error.message)
          .help("{}", error.help);
    }
    return {};
  }

  /// A translation that is refused gets one finding, under the one rule for that.
  void pass_on_findings(const SourceString& string, bool is_accepted) {
    std::erase_if(found_, [&](const Diagnostic& each) {
      return is_accepted ? each.rule != &rules::kMissingPlural : each.severity != Severity::Error;
    });
    if (!is_accepted && !found_.empty()) {
      found_.resize(1);
      found_.front().rule = &rules::kTranslationMismatch;
    }
    for (Diagnostic& finding : found_) {
      finding.notes = {{source_.file, string.place->span, "this is the source"}};
      diagnostics_.push_back(std::move(finding));
    }
    found_.clear();
  }

  static void set_words(const MarkedText& marked, ir::Text& text) {
    text.text = marked.text;
    ir::measure(text);
    text.inserts = marked.inserts;
    text.spans = marked.spans;
  }

  void apply(const SourceString& string, const Compiled& compiled, Span span) {
    if (string.id) {
      set_words(compiled.text, asset_.texts[string.id]);
      asset_.texts[string.id].translation = span;
    }
    if (string.kind == StringKind::Speaker &&
        compiled.text.text.find(wire::kPlaceholder) == kNowhere)
      asset_.members[string.speaker].name = asset_.add_name(compiled.text.text);
    if (string.kind != StringKind::Line) return;
    const std::uint32_t first = asset_.cues.size();
    for (const ir::Cue& cue : compiled.cues) asset_.cues.add(cue);
    asset_.nodes[string.node].embedded = asset_.cues.since(first);
    if (!compiled.name.text.empty()) name_speaker(string, compiled.name, span);
  }

  /// The first line of a speaker gives the name. A line that has another keeps that for itself.
  void name_speaker(const SourceString& line, const MarkedText& name, Span span) {
    ir::Member& member = asset_.members[line.speaker];
    if (!member.shown_name && name.inserts.count == 0) {
      if (!is_named_[line.speaker.index]) member.name = asset_.add_name(name.text);
      is_named_[line.speaker.index] = true;
      if (asset_[member.name] == name.text) return;
    }
    ir::Text text{.key = asset_[member.id], .place = *line.place, .translation = span};
    set_words(name, text);
    asset_.nodes[line.node].speaker_name = asset_.texts.add(text);
  }

  const ir::Asset& source_;
  const syntax::StringTable& table_;
  Diagnostics& diagnostics_;
  Diagnostics found_;  ///< In the string that is being compiled.
  Reporter report_;
  ir::AssetBuilder builder_;
  ir::Asset& asset_;
  std::vector<bool> is_named_;  ///< For each member.
};

}  // namespace

TranslatedAsset translate(const ir::Asset& source, const SourceStrings& strings,
                          const TargetLanguage& language, Diagnostics& diagnostics) {
  return Translator(source, language, diagnostics).run(strings.all());
}

}  // namespace cine::read
