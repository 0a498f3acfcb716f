#include "compiler/read/yarn/command_text.hpp"

#include "runtime/story/command_words.hpp"

namespace cine::read::yarn {
namespace {

struct BracedValue {
  Span span;  ///< With its braces.
  Typed value;
};

Span with_braces(const ExpressionNode& value, std::string_view file) {
  return Span::of(file.rfind('{', value.span.begin), file.find('}', value.span.end) + 1);
}

std::vector<BracedValue> compile_values(const Statement& command, Expressions& expressions) {
  const std::string_view source = expressions.source().text();
  std::vector<BracedValue> values;
  values.reserve(command.values.size());
  for (const ExpressionNode& value : command.values)
    values.push_back({with_braces(value, source), expressions.compile(value)});
  return values;
}

Typed join_text(Span text, std::span<const BracedValue> values, Expressions& expressions) {
  std::vector<Typed> parts;
  const auto add_letters = [&](Span letters) {
    parts.push_back(expressions.constant(expressions.scripts[letters], letters));
  };
  for (const BracedValue& each : values) {
    add_letters({text.begin, each.span.begin});
    parts.push_back(expressions.shown(each.value));
    text.begin = each.span.end;
  }
  if (text.size() > 0) add_letters(text);
  return expressions.combine_all(wire::Operation::Join, wire::ValueType::Text, parts);
}

Word word_at(Span span, std::span<const BracedValue> values, Expressions& expressions) {
  const std::string_view written = expressions.scripts[span];
  Word word{written, span};
  for (const BracedValue& each : values) {
    if (each.span.begin < span.begin || each.span.begin >= span.end) continue;
    word.has_values = true;
    if (each.span == span && each.value) word.value_type = each.value.type;
  }
  if (word.has_values || written.find('"') == std::string_view::npos) return word;
  story::CommandRoom room;
  story::TextBuffer letters(room.data(), wire::kMaxCommandBytes);
  story::take_word(std::string(written).c_str(), letters);
  word.text = expressions.builder().keep(room.data());
  return word;
}

}  // namespace

std::vector<Span> word_spans(const Statement& command, std::string_view file) {
  // Values are masked, so that the spaces and quotes in them end no word.
  std::string masked(spelling_in(file, command.text));
  for (const ExpressionNode& value : command.values) {
    const Span braced = with_braces(value, file);
    if (braced.end <= command.text.end)
      masked.replace(braced.begin - command.text.begin, braced.size(), braced.size(), '_');
  }
  const auto offset_of = [&](const char* at) {
    return command.text.begin + static_cast<std::size_t>(at - masked.data());
  };
  std::vector<Span> words;
  for (const char* begin = story::skip_to_word(masked.c_str()); *begin != '\0';) {
    story::CommandRoom room;
    story::TextBuffer letters(room.data(), wire::kMaxCommandBytes);
    const char* end = story::take_word(begin, letters);
    words.push_back(Span::of(offset_of(begin), offset_of(end)));
    begin = story::skip_to_word(end);
  }
  return words;
}

CommandText compile_command_text(const Statement& command, Expressions& expressions) {
  if (command.text.size() > wire::kMaxCommandBytes) {
    expressions.scripts.at(rules::kLimit, command.span, "a command may have at most {} bytes",
                           wire::kMaxCommandBytes);
    return {.faulty = true};
  }
  const std::vector<BracedValue> values = compile_values(command, expressions);
  CommandText text;
  for (const Span span : word_spans(command, expressions.source().text()))
    text.words.push_back(word_at(span, values, expressions));
  if (values.empty()) return text;
  text.built = join_text(command.text, values, expressions);
  text.faulty = !text.built;
  return text;
}

}  // namespace cine::read::yarn
