#include "compiler/read/yarn/lines.hpp"

#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/yarn/expression.hpp"
#include "compiler/syntax/yarn/speaker.hpp"

namespace cine::read::yarn {
namespace {

Span without_spaces(const Source& source, Span span) {
  return span_within(source.report.file().text, trim(source[span]));
}

}  // namespace

Lines::Lines(Expressions& expressions)
    : expressions_(expressions),
      source_(expressions.scripts),
      builder_(expressions.builder()),
      options_{.has_markup = true,
               .has_engine_tags = source_.environment.has_rich_text,
               .escapable = syntax::yarn::kEscapable,
               .parse_value = syntax::yarn::parse_braced_expression} {}

bool Lines::is_plain(Span text) const {
  return !syntax::may_have_markup(source_[text], options_);
}

Lines::Pieces Lines::parse(Span text, bool has_markers) const {
  syntax::MarkupOptions options = options_;
  options.has_markers = has_markers;
  return syntax::parse_markup(source_[{0, text.end}], options, text.begin);
}

/// Yarn Spinner compiles a line whose markup is wrong, so that is only a warning here.
MarkedText Lines::compile(Span text, bool is_typed, const Pieces& before) {
  has_plain_brackets_ = false;
  if (before.empty() && is_plain(text)) return {source_[text]};
  const std::size_t earlier = source_.diagnostics.size();
  try {
    Pieces pieces = parse(text, true);
    pieces.insert(pieces.begin(), before.begin(), before.end());
    MarkedText marked = compile_markup(pieces, is_typed, expressions_);
    const std::span found = std::span(source_.diagnostics).subspan(earlier);
    const auto is_of_markup = [](const Diagnostic& each) {
      return each.rule == &rules::kBadMarkup;
    };
    if (!marked.faulty || found.empty() || !std::ranges::all_of(found, is_of_markup)) return marked;
  } catch (const syntax::SyntaxError& error) {
    if (source_[text].starts_with("[[") && source_[text].ends_with("]]")) {
      source_.at(rules::kBadMarkup, text, "since Yarn 2, this is no option and no jump")
          .help("write an option as `-> text`, and a jump as `<<jump Title>>`");
    } else {
      source_.at(rules::kBadMarkup, error.span, "{}", error.message).help("{}", error.help);
    }
  }
  has_plain_brackets_ = true;
  for (Diagnostic& finding : std::span(source_.diagnostics).subspan(earlier)) {
    finding.severity = Severity::Warning;
    finding.adjustable = true;
    finding.message += ", so the player sees the brackets of this line";
  }
  try {
    return compile_markup(parse(text, false), is_typed, expressions_);
  } catch (const syntax::SyntaxError& error) {
    source_.at(error.is_limit ? rules::kLimit : rules::kBadMarkup, error.span, "{}", error.message);
    return {.text = source_[text], .faulty = true};
  }
}

wire::MemberId Lines::speaker(std::string_view name, Span written) {
  if (!is_ascii(name)) {
    const std::string composed = compose(name);
    const std::optional<std::uint32_t> known = speakers_.find(composed);
    name = known ? speakers_.strings()[*known] : builder_.keep(composed);
  }
  const StringIndex::Added added = speakers_.add(name);
  if (!added.is_new) return {added.number};
  ir::Member member{{}, source_.place(written)};
  member.id = member.name = builder_.asset.add_name(name);
  member.lowest_pitch = 0.95;
  member.highest_pitch = 1.05;
  return builder_.asset.members.add(member);
}

/// Markers that begin in the name and end after it are left for the rest of the line.
wire::MemberId Lines::add_speaker(Span name, Pieces& left_open) {
  if (is_plain(name)) return speaker(source_[name], name);
  Pieces pieces;
  try {
    pieces = parse(name, true);
  } catch (const syntax::SyntaxError&) {
    return {};  // The line is read whole, which reports this.
  }
  left_open = syntax::yarn::take_open_markers(pieces);
  const MarkedText marked = compile_markup(pieces, false, expressions_);
  if (trim(marked.text).empty()) {
    left_open.clear();
    return {};
  }
  if (marked.inserts.count == 0) return speaker(trim(marked.text), name);
  const wire::MemberId id = speaker(source_[name], name);
  if (!builder_.asset.members[id].shown_name) {
    const wire::TextId shown = builder_.add_text(marked.text, source_.place(name),
                                                 fmt::format("speaker.{}", source_[name]));
    builder_.asset.texts[shown].inserts = marked.inserts;
    builder_.asset.members[id].shown_name = shown;
  }
  return id;
}

/// Yarn numbers all the values of a statement, also those that have not been compiled.
ir::TextValues Lines::add_values(const Statement& statement) {
  std::map<std::uint32_t, ir::TextValue> compiled;
  for (const ir::TextValue& value : expressions_.take_noted_values())
    compiled[value.span.begin] = value;
  std::vector<ir::TextValue> values;
  for (const ExpressionNode& written : statement.values) {
    const ir::TextValue& value = compiled[written.span.begin];
    values.push_back(
        {builder_.keep(std::to_string(values.size())), written.span, value.id, value.type});
  }
  return builder_.add_text_values(values);
}

wire::TextId Lines::add_text(const Statement& statement, const MarkedText& marked,
                             std::string_view name, const Place& place) {
  ir::Asset& asset = builder_.asset;
  std::string_view key;
  bool has_written_key = true;
  if (const Span id = source_.tag(statement, "line:"); id.size() > 0) {
    key = source_[Span::of(id.begin - std::string_view("line:").size(), id.end)];
  } else if (const Span shadowed = source_.tag(statement, "shadow:"); shadowed.size() > 0) {
    key = asset.strings.join({"line:", source_[shadowed]});
  } else {
    key = asset.strings.join({asset.id, ".", name});
    has_written_key = false;
  }
  const std::uint32_t first_tag = asset.values.size();
  for (const Span tag : statement.tags)
    asset.values.add({.kind = wire::ValueKind::Text, .text = asset.add_name(source_[tag])});
  return builder_.add_text({.text = marked.text,
                            .key = key,
                            .place = place,
                            .inserts = marked.inserts,
                            .spans = marked.spans,
                            .tags = asset.values.since(first_tag),
                            .written = source_[statement.text],
                            .values = add_values(statement),
                            .has_written_key = has_written_key,
                            .has_plain_brackets = has_plain_brackets_});
}

void Lines::add_line(const Statement& line, std::string_view name, ir::Node& node) {
  Span text = line.text;
  Pieces left_open;
  wire::Delivery& delivery = node.delivery.emplace();
  if (const std::optional<std::size_t> colon = syntax::yarn::find_speaker_colon(source_[text])) {
    delivery.speaker =
        add_speaker(without_spaces(source_, Span::of(text.begin, text.begin + *colon)), left_open);
    if (delivery.speaker)
      text = without_spaces(source_, Span::of(text.begin + *colon + 1, text.end));
  }
  const MarkedText marked = compile(text, true, left_open);
  node.text = add_text(line, marked, name, node.place.with(text));
  node.faulty = node.faulty || marked.faulty;
  const std::uint32_t first_cue = builder_.asset.cues.size();
  for (const TextPause& pause : marked.pauses) builder_.asset.cues.add(cue_of(pause));
  node.embedded = builder_.asset.cues.since(first_cue);
}

wire::TextId Lines::add_option(const Statement& option, std::string_view name, ir::Node& node) {
  const MarkedText marked = compile(option.text, false);
  node.faulty = node.faulty || marked.faulty;
  return add_text(option, marked, name, node.place.with(option.text));
}

}  // namespace cine::read::yarn
