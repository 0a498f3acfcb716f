#include "compiler/read/yarn/command_text.hpp"

#include "runtime/story/command_words.hpp"

namespace cine::read::yarn {
namespace {

struct BracedValue {
  Span span;  ///< With its braces.
  Typed value;
};

std::vector<BracedValue> compile_values(const Statement& command, Expressions& expressions) {
  const std::string_view source = expressions.source().text();
  std::vector<BracedValue> values;
  values.reserve(command.values.size());
  for (const ExpressionNode& value : command.values)
    values.push_back({Span::of(source.rfind('{', value.span.begin), source.find('}', value.span.end) + 1),
                      expressions.compile(value)});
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

std::vector<Word> split_words(Span text, std::span<const BracedValue> values, Expressions& expressions) {
  // Values are masked, so that the spaces and quotes in them end no word.
  std::string masked(expressions.scripts[text]);
  for (const BracedValue& each : values) masked.replace(each.span.begin - text.begin, each.span.size(), each.span.size(), '_');
  const auto offset_of = [&](const char* at) { return text.begin + static_cast<std::size_t>(at - masked.data()); };
  std::vector<Word> words;
  for (const char* begin = story::skip_to_word(masked.c_str()); *begin != '\0';) {
    story::CommandRoom room;
    story::TextBuffer letters(room.data(), wire::kMaxCommandBytes);
    const char* end = story::take_word(begin, letters);
    Word& word = words.emplace_back(Word{.span = Span::of(offset_of(begin), offset_of(end))});
    const std::string_view written = expressions.scripts[word.span];
    word.text = written == room.data() ? written : expressions.builder().keep(room.data());
    for (; !values.empty() && values.front().span.begin < word.span.end; values = values.subspan(1)) {
      word.has_values = true;
      if (values.front().span == word.span && values.front().value) word.value_type = values.front().value.type;
    }
    begin = story::skip_to_word(end);
  }
  return words;
}

}  // namespace

CommandText compile_command_text(const Statement& command, Expressions& expressions) {
  if (command.text.size() > wire::kMaxCommandBytes) {
    expressions.scripts.at(rules::kLimit, command.span, "a command may have at most {} bytes", wire::kMaxCommandBytes);
    return {.faulty = true};
  }
  const std::vector<BracedValue> values = compile_values(command, expressions);
  CommandText text{split_words(command.text, values, expressions)};
  if (values.empty()) return text;
  text.built = join_text(command.text, values, expressions);
  text.faulty = !text.built;
  return text;
}

}  // namespace cine::read::yarn
