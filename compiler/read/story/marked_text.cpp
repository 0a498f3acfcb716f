#include "compiler/read/story/marked_text.hpp"

#include <utility>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/read/story/replacements.hpp"
#include "compiler/syntax/errors.hpp"

namespace cine::read {
namespace {

using syntax::MarkerProperty;
using syntax::MarkupPiece;

std::optional<bool> flag_of(const MarkerProperty& property) {
  const std::string word = property.is_quoted ? "" : lower_case(letters_of(property).value_or(""));
  if (word != "true" && word != "false") return {};
  return word == "true";
}

/// The size of the white space character at the front of the text, or 0.
std::size_t leading_space_size(std::string_view text) {
  const CodePoint first = code_point_at(text, 0);
  return is_white_space(first.value) ? first.bytes : 0;
}

bool ends_in_space(std::string_view text) {
  std::size_t last = text.size() - 1;
  while (last > 0 && code_point_at(text, last).bytes == 0) --last;
  return leading_space_size(text.substr(last)) > 0;
}

class MarkupCompiler {
 public:
  MarkupCompiler(bool is_typed, ExpressionBuilder& expressions)
      : source_(expressions.source()),
        is_typed_(is_typed),
        builder_(expressions.builder()),
        asset_(builder_.asset),
        expressions_(expressions) {}

  MarkedText run(std::span<const MarkupPiece> pieces) {
    const std::uint32_t first_insert = asset_.inserts.size();
    const std::uint32_t first_span = asset_.spans.size();
    for (const MarkupPiece& piece : pieces) add(piece);
    report_unclosed();
    result_.text = builder_.keep(text_);
    result_.inserts = asset_.inserts.since(first_insert);
    result_.spans = asset_.spans.since(first_span);
    count_characters();
    return std::move(result_);
  }

 private:
  struct OpenSpan {
    wire::Id<wire::Section::Spans> row;
    Span marker;
  };

  std::uint32_t offset() const { return static_cast<std::uint32_t>(text_.size()); }

  template <class... Args>
  Reporter::Builder refuse(Span span, fmt::format_string<const Args&...> format,
                           const Args&... args) {
    result_.faulty = true;
    return builder_.report().at(rules::kBadMarkup, source_.place_of(span), format, args...);
  }

  /// As in Yarn, a marker that closes itself, after white space or at the start, takes one white
  /// space character after it. `trimwhitespace` turns that on or off for any marker.
  bool takes_next_space(const MarkupPiece& piece) {
    bool trims = piece.kind == MarkupPiece::Kind::SelfClosing && piece.name != "nomarkup" &&
                 !syntax::is_replacement_marker(piece.name);
    for (const MarkerProperty& property : piece.properties) {
      if (property.name != "trimwhitespace") continue;
      const std::optional<bool> flag = flag_of(property);
      if (!flag) refuse(property.value_span, "`trimwhitespace` must be `true` or `false`");
      trims = flag.value_or(trims);
    }
    return trims && (text_.empty() || ends_in_space(text_));
  }

  void add(const MarkupPiece& piece) {
    const bool drops_a_space = std::exchange(drops_next_space_, takes_next_space(piece));
    if (piece.is_event_mark) return add_mark(piece);
    switch (piece.kind) {
      case MarkupPiece::Kind::Letters:
        text_.append(piece.letters, drops_a_space ? leading_space_size(piece.letters) : 0);
        return;
      case MarkupPiece::Kind::Value:
        return add_insert(expressions_.noted_value(piece.value), false);
      case MarkupPiece::Kind::EngineTag:
        return add_insert(join_parts(piece.parts, piece.span, expressions_), true);
      case MarkupPiece::Kind::Open: return open(piece);
      case MarkupPiece::Kind::Close: return close(piece);
      case MarkupPiece::Kind::SelfClosing: break;
    }
    if (syntax::is_replacement_marker(piece.name))
      return add_insert(compile_replacement(piece, expressions_), false);
    if (piece.name == "pause" && is_typed_) return add_pause(piece);
    add_span(piece);
  }

  void add_insert(const Typed& value, bool is_engine_tag) {
    if (value) asset_.inserts.add({offset(), is_engine_tag, value.id});
    if (!value) result_.faulty = true;
    if (!is_engine_tag) text_ += wire::kPlaceholder;
  }

  void add_mark(const MarkupPiece& marker) {
    const std::optional<double> number =
        marker.properties.size() == 1 ? number_of(marker.properties[0]) : std::nullopt;
    if (number && marker.kind == MarkupPiece::Kind::SelfClosing)
      return result_.marks.push_back({*number, offset(), source_.place_of(marker.span)});
    refuse(marker.span, "this is not the mark of an event").help("write it as `[cue=1/]`");
  }

  void add_pause(const MarkupPiece& marker) {
    const auto property = std::ranges::find(marker.properties, "pause", &MarkerProperty::name);
    const double unless_given = asset_.is_yarn ? 1000 : -1;
    const double milliseconds =
        property != marker.properties.end() ? number_of(*property).value_or(-1) : unless_given;
    if (milliseconds / 1000 > to_seconds(kMaxWritten)) {
      result_.faulty = true;
      builder_.report().at(rules::kLimit, source_.place_of(marker.span),
                           "a pause may last at most {} s", decimal(to_seconds(kMaxWritten)));
      return;
    }
    if (milliseconds < 0) {
      refuse(marker.span, "a pause needs its length, as a number of milliseconds")
          .help("write it as `[pause=500/]`");
      return;
    }
    result_.pauses.push_back(
        {offset(), from_seconds(milliseconds / 1000), source_.place_of(marker.span)});
  }

  void report_value_in_span(const MarkupPiece& marker, const MarkerProperty& property) {
    is_mismatched_ = true;
    Reporter::Builder fault = refuse(property.value_span, "a span's property cannot hold a value");
    if (const std::optional<Guess> meant = guess(marker.name, syntax::kReplacementMarkers)) {
      fault.help("did you mean {}?", quoted(meant->name));
    } else {
      fault.help("only {} take values; the game can read the variable itself",
                 quoted_list(syntax::kReplacementMarkers, "and"));
    }
  }

  void warn_of_value_in_span(const MarkerProperty& property) {
    builder_.report()
        .at(rules::kBadMarkup, source_.place_of(property.value_span),
            "a span's property cannot hold a value, so the game gets the span without this one")
        .as(Severity::Warning)
        .adjustable()
        .help("have the game read the variable itself");
  }

  /// The property must hold no `{value}`.
  void add_property(const MarkerProperty& property) {
    wire::Value row{.name = asset_.add_name(property.name)};
    if (const std::optional<double> number = number_of(property)) {
      row.kind = wire::ValueKind::Number;
      row.number = *number;
    } else if (const std::optional<bool> flag = flag_of(property)) {
      row.kind = wire::ValueKind::Bool;
      row.number = *flag ? 1 : 0;
    } else {
      row.kind = wire::ValueKind::Text;
      row.text = asset_.add_name(builder_.keep(letters_of(property).value_or("")));
    }
    asset_.values.add(row);
  }

  wire::Id<wire::Section::Spans> add_span(const MarkupPiece& marker) {
    const std::uint32_t first = asset_.values.size();
    for (const MarkerProperty& property : marker.properties) {
      if (!letters_of(property) && asset_.is_yarn) {
        warn_of_value_in_span(property);
        continue;
      }
      if (!letters_of(property)) {
        report_value_in_span(marker, property);
        break;
      }
      add_property(property);
    }
    return asset_.spans.add({.name = asset_.add_name(marker.name),
                             .first_byte = offset(),
                             .end_byte = offset(),
                             .properties = asset_.values.since(first)});
  }

  void open(const MarkupPiece& marker) {
    if (syntax::is_replacement_marker(marker.name) || (marker.name == "pause" && is_typed_)) {
      refuse(marker.span, "`{}` must close itself", marker.name).help("end it with `/]`");
      is_mismatched_ = true;
      return;
    }
    open_[marker.name].push_back({add_span(marker), marker.span});
  }

  void close(const MarkupPiece& marker) {
    if (marker.name.empty()) {
      for (const auto& [name, spans] : std::exchange(open_, {})) {
        for (const OpenSpan& span : spans) asset_.spans[span.row].end_byte = offset();
      }
      return;
    }
    const auto found = open_.find(marker.name);
    if (found == open_.end()) return report_unopened(marker);
    asset_.spans[found->second.back().row].end_byte = offset();
    found->second.pop_back();
    if (found->second.empty()) open_.erase(found);
  }

  /// One misspelt marker leaves another unmatched, so only the first mismatch is reported.
  void report_unopened(const MarkupPiece& marker) {
    if (std::exchange(is_mismatched_, true)) return;
    std::vector<std::string_view> names;
    names.reserve(open_.size());
    for (const auto& [name, spans] : open_) names.push_back(name);
    refuse(marker.span, "no {} is open here", quoted(fmt::format("[{}]", marker.name)))
        .help("open it first, or write `\\[` for the bracket itself")
        .suggest(marker.name, names, "open markers");
  }

  void report_unclosed() {
    if (is_mismatched_) return;
    for (const auto& [name, spans] : open_) {
      refuse(spans.front().marker, "this {} is not closed", quoted(fmt::format("[{}]", name)))
          .help(
              "add `[/{0}]` where it should end, write `[{0}/]` if it marks one spot, or write "
              "`\\[` for the bracket itself",
              shortened(name));
    }
  }

  /// Works out the spans' characters from their bytes, and likewise those of pauses and marks.
  void count_characters() {
    if (result_.spans.count == 0 && result_.pauses.empty() && result_.marks.empty()) return;
    std::vector<std::uint32_t> starts;
    Graphemes graphemes(text_);
    for (std::size_t at = 0; at < text_.size(); at += graphemes.next().size())
      starts.push_back(static_cast<std::uint32_t>(at));
    const auto characters_before = [&](std::uint32_t byte) {
      return static_cast<std::uint32_t>(std::ranges::lower_bound(starts, byte) - starts.begin());
    };
    for (wire::TextSpan& span : asset_.spans[result_.spans]) {
      span.first_char = characters_before(span.first_byte);
      span.end_char = characters_before(span.end_byte);
    }
    for (TextPause& pause : result_.pauses) pause.at_char = characters_before(pause.at_char);
    for (EventMark& mark : result_.marks) mark.at_char = characters_before(mark.at_char);
  }

  const SourceText& source_;
  bool is_typed_;
  ir::AssetBuilder& builder_;
  ir::Asset& asset_;
  ExpressionBuilder& expressions_;
  std::string text_;
  MarkedText result_;
  std::map<std::string_view, std::vector<OpenSpan>> open_;  ///< By name, the innermost last.
  bool drops_next_space_ = false;
  bool is_mismatched_ = false;
};

}  // namespace

MarkedText compile_markup(std::span<const MarkupPiece> pieces, bool is_typed,
                          ExpressionBuilder& expressions) {
  return MarkupCompiler(is_typed, expressions).run(pieces);
}

MarkedText compile_markup(const SourceText& source, syntax::MarkupOptions options, bool is_typed,
                          ir::AssetBuilder& builder, Symbols& symbols) {
  try {
    TypeChecker checker(builder, symbols, source);
    MarkedText marked =
        compile_markup(syntax::parse_markup(source.text(), options), is_typed, checker);
    marked.values = builder.add_text_values(checker.take_noted_values());
    return marked;
  } catch (const syntax::SyntaxError& error) {
    syntax::report_error(builder.report(), rules::kBadMarkup, source.place_of(error.span), error);
    return {.text = source.text(), .faulty = true};
  }
}

}  // namespace cine::read
