#include "compiler/syntax/yarn/speaker.hpp"

#include <algorithm>
#include <iterator>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"

namespace cine::syntax::yarn {
namespace {

/// A time of day and a web address have colons that follow no speaker.
bool may_follow_a_name(std::string_view line, std::size_t colon) {
  const std::string_view after = line.substr(colon + 1);
  return colon > 0 && !after.empty() && !after.starts_with("//") &&
         !(is_digit(line[colon - 1]) && is_digit(after[0]));
}

}  // namespace

std::optional<std::size_t> find_speaker_colon(std::string_view line) {
  if (line.find(':') == kNowhere) return {};
  int depth = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (letter == '\\') {
      ++at;
    } else if (letter == '[' || letter == '{') {
      if (line.substr(at).starts_with("[nomarkup")) return {};
      ++depth;
    } else if (letter == ']' || letter == '}') {
      depth = std::max(depth - 1, 0);
    } else if (letter == ':' && depth == 0) {
      return may_follow_a_name(line, at) ? std::optional(at) : std::nullopt;
    }
  }
  return {};
}

std::vector<MarkupPiece> take_open_markers(std::vector<MarkupPiece>& name) {
  const auto is_open = [](const MarkupPiece& piece) {
    return piece.kind == MarkupPiece::Kind::Open;
  };
  std::vector<MarkupPiece> open;
  if (std::ranges::count(name, MarkupPiece::Kind::Close, &MarkupPiece::kind) == 0)
    std::ranges::copy_if(name, std::back_inserter(open), is_open);
  std::erase_if(name, [&](const MarkupPiece& piece) {
    return is_open(piece) || piece.kind == MarkupPiece::Kind::Close;
  });
  return open;
}

}  // namespace cine::syntax::yarn
