#include "compiler/syntax/yarn/slips.hpp"

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"

namespace cine::syntax::yarn {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Whether the words are one of Yarn's own commands, and could hardly be a sentence.
bool reads_as_own_command(std::string_view inside, bool has_chevrons) {
  const std::string_view word = inside.substr(0, identifier_size(inside));
  const std::string_view rest = trim(inside.substr(word.size()));
  if (rest.empty())
    return is_among(word, {"endif", "endonce"}) ||
           (has_chevrons && is_among(word, {"else", "once", "return", "stop"}));
  if (inside[word.size()] != ' ') return false;
  if (is_among(word, {"set", "declare", "if", "elseif"})) return rest.starts_with('$');
  if (is_among(word, {"jump", "detour"}))
    return is_identifier(rest) && (has_chevrons || to_ascii_lower(rest[0]) != rest[0]);
  return word == "wait" && rest.find_first_not_of("0123456789.") == kNowhere;
}

/// An engine's tag, such as `<b>` or `<size=2>`, has neither a space nor `_`, or else it has `=`.
bool reads_as_game_command(std::string_view inside) {
  return identifier_size(inside) > 1 && to_ascii_lower(inside[0]) == inside[0] &&
         inside.find_first_of(" _") != kNowhere && inside.find_first_of("<>=") == kNowhere;
}

}  // namespace

void warn_if_meant_as_command(const Cursor& line, Span text, Faults& faults) {
  std::string_view inside = line.spelling(text);
  const bool opens = inside.starts_with('<');
  const bool closes_twice = inside.ends_with(">>") && !inside.ends_with("\\>>");
  const std::size_t closers = closes_twice ? 2 : inside.ends_with('>') ? 1 : 0;
  inside.remove_suffix(closers);
  if (opens && !inside.empty()) inside.remove_prefix(1);
  inside = trim(inside);
  const bool is_certain = reads_as_own_command(inside, opens || closers > 0);
  const bool is_likely = (closes_twice && identifier_size(inside) > 0) ||
                         (opens && closers > 0 && reads_as_game_command(inside));
  if (!is_certain && !is_likely) return;
  Reporter::Builder fault =
      faults.warning(rules::kMisplacedCommand, text, "this is shown as a line, and does not run");
  fault.help("a command begins with `<<` and ends with `>>`");
  if (is_certain) fault.fix(text, fmt::format("<<{}>>", inside));
}

void warn_if_meant_as_option(const Cursor& line, Span text, Faults& faults) {
  const std::string_view written = line.spelling(text);
  if (is_ascii_letter(written[0])) return;
  // Word processors make most of these from `->`.
  for (const std::string_view arrow : {"- > ", "–> ", "—> ", "→ "}) {
    if (!written.starts_with(arrow)) continue;
    faults
        .warning(rules::kMisplacedCommand, Span::of(text.begin, text.begin + arrow.size() - 1),
                 "this is shown as a line, and is no option")
        .help("an option begins with `->`");
  }
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  if (written.starts_with(kNoBreakSpace))
    faults
        .warning(rules::kIndentation, Span::of(text.begin, text.begin + kNoBreakSpace.size()),
                 "this is a no-break space, which does not indent a line")
        .help("indent with spaces or tabs");
}

void warn_of_number_tags(const Cursor& line, std::span<const Span> tags, Faults& faults) {
  for (const Span tag : tags) {
    const std::string_view written = line.spelling(tag);
    if (!is_digit(written[0]) || written.find_first_not_of("0123456789.,!?") != kNowhere) continue;
    faults.warning(rules::kBadMarkup, tag, "this is a tag, so the player does not see it")
        .help("write `\\#` for the sign itself");
  }
}

void warn_of_text_after_command(const Cursor& line, Span text, Faults& faults) {
  if (line.spelling(text).find_first_not_of('>') == kNowhere) {
    faults.warning(rules::kMisplacedCommand, text, "this is one `>` too many, and shows as a line")
        .help("remove it")
        .fix(text, "");
    return;
  }
  faults.warning(rules::kMisplacedCommand, text, "this text follows a command, and shows as a line")
      .help("put it on a line of its own, or begin it with `//` if it is a comment");
}

}  // namespace cine::syntax::yarn
