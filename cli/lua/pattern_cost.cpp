#include "cli/lua/pattern_cost.hpp"

#include <array>
#include <cctype>
#include <optional>

#include "compiler/base/strings.hpp"
#include "compiler/source/span.hpp"

namespace cine::cli {
namespace {

bool is_in_class(unsigned char letter, unsigned char name) {
  int fits = 0;
  switch (std::tolower(name)) {
    case 'a': fits = std::isalpha(letter); break;
    case 'c': fits = std::iscntrl(letter); break;
    case 'd': fits = std::isdigit(letter); break;
    case 'g': fits = std::isgraph(letter); break;
    case 'l': fits = std::islower(letter); break;
    case 'p': fits = std::ispunct(letter); break;
    case 's': fits = std::isspace(letter); break;
    case 'u': fits = std::isupper(letter); break;
    case 'w': fits = std::isalnum(letter); break;
    case 'x': fits = std::isxdigit(letter); break;
    case 'z': fits = letter == 0 ? 1 : 0; break;
    default: return letter == name;
  }
  return (fits != 0) == (std::islower(name) != 0);
}

/// `set` is what stands between the brackets.
bool is_in_set(unsigned char letter, std::string_view set) {
  const auto at = [&](std::size_t index) { return static_cast<unsigned char>(set[index]); };
  const bool is_wanted = !set.starts_with('^');
  for (std::size_t index = is_wanted ? 0 : 1; index < set.size(); ++index) {
    if (set[index] == '%') {
      if (is_in_class(letter, ++index < set.size() ? at(index) : ']')) return is_wanted;
    } else if (index + 2 < set.size() && set[index + 1] == '-') {
      if (at(index) <= letter && letter <= at(index + 2)) return is_wanted;
      index += 2;
    } else if (at(index) == letter) {
      return is_wanted;
    }
  }
  return !is_wanted;
}

/// Tries the ways to match in the order that Lua's manual gives them. Places in the subject are
/// `kNowhere` for a failure.
class Rehearsal {
 public:
  Rehearsal(std::string_view subject, std::string_view pattern, std::uint64_t most)
      : subject_(subject), pattern_(pattern), most_(most) {}

  std::uint64_t steps() const { return steps_; }

  /// The steps are spent, or Lua would have raised an error by now.
  bool is_over() const { return is_faulty_ || steps_ > most_; }

  std::size_t match_from(std::size_t at) {
    captures_used_ = 0;
    return match(at, 0);
  }

 private:
  struct Capture {
    std::size_t begin = 0;
    std::size_t end = kNowhere;  ///< While it is open.
    bool is_position = false;
  };

  /// Lua gives up at 200 levels. Going a little further can only count more.
  static constexpr int kDeepest = 220;

  std::size_t give_up() {
    is_faulty_ = true;
    return kNowhere;
  }

  char pattern_at(std::size_t item) const { return item < pattern_.size() ? pattern_[item] : '\0'; }

  unsigned char letter_at(std::size_t at) const {
    return at < subject_.size() ? static_cast<unsigned char>(subject_[at]) : '\0';
  }

  /// Past a character, a class or a set.
  std::size_t class_end(std::size_t item) {
    std::size_t end = item + (pattern_[item] == '%' ? 2 : 1);
    if (pattern_[item] == '[') {
      if (pattern_at(end) == '^') ++end;
      do {
        end += pattern_at(end) == '%' ? 2 : 1;
      } while (end < pattern_.size() && pattern_[end] != ']');
      ++end;
    }
    steps_ += (end - item) / 4;
    return end <= pattern_.size() ? end : give_up();
  }

  bool fits(std::size_t at, std::size_t item, std::size_t end) {
    steps_ += 1 + (end - item) / 4;
    if (at >= subject_.size() || is_over()) return false;
    switch (pattern_[item]) {
      case '.': return true;
      case '%': return is_in_class(letter_at(at), static_cast<unsigned char>(pattern_[item + 1]));
      case '[': return is_in_set(letter_at(at), pattern_.substr(item + 1, end - item - 2));
      default: return pattern_[item] == subject_[at];
    }
  }

  std::size_t longest_run(std::size_t at, std::size_t item, std::size_t end) {
    std::size_t reach = at;
    while (fits(reach, item, end)) ++reach;
    for (;; --reach) {
      const std::size_t found = match(reach, end + 1);
      if (found != kNowhere || reach == at || is_over()) return found;
    }
  }

  std::size_t shortest_run(std::size_t at, std::size_t item, std::size_t end) {
    for (;; ++at) {
      const std::size_t found = match(at, end + 1);
      if (found != kNowhere || !fits(at, item, end)) return found;
    }
  }

  std::size_t open_capture(std::size_t at, std::size_t item) {
    if (captures_used_ == captures_.size()) return give_up();
    const bool is_position = pattern_at(item + 1) == ')';
    captures_[captures_used_++] = {at, is_position ? at : kNowhere, is_position};
    const std::size_t found = match(at, item + (is_position ? 2 : 1));
    if (found == kNowhere) --captures_used_;
    return found;
  }

  std::size_t close_capture(std::size_t at, std::size_t item) {
    for (std::size_t index = captures_used_; index-- > 0;) {
      if (captures_[index].end != kNowhere) continue;
      captures_[index].end = at;
      const std::size_t found = match(at, item + 1);
      if (found == kNowhere) captures_[index].end = kNowhere;
      return found;
    }
    return give_up();
  }

  std::size_t balanced(std::size_t at, std::size_t& item) {
    item += 4;
    if (item > pattern_.size()) return give_up();
    const char opener = pattern_[item - 2];
    if (static_cast<char>(letter_at(at)) != opener) return kNowhere;
    for (std::size_t open = 1; ++at < subject_.size(); ++steps_) {
      const bool closes = subject_[at] == pattern_[item - 1];
      if (closes && --open == 0) return at + 1;
      if (!closes && subject_[at] == opener) ++open;
    }
    return kNowhere;
  }

  std::size_t frontier(std::size_t at, std::size_t& item) {
    const std::size_t bracket = item + 2;
    item = pattern_at(bracket) == '[' ? class_end(bracket) : give_up();
    if (is_over()) return kNowhere;
    const std::string_view set = pattern_.substr(bracket + 1, item - bracket - 2);
    return !is_in_set(letter_at(at - 1), set) && is_in_set(letter_at(at), set) ? at : kNowhere;
  }

  std::size_t back_reference(std::size_t at, std::size_t& item) {
    const auto index = static_cast<std::size_t>(pattern_[item + 1] - '1');
    item += 2;
    if (index >= captures_used_ || captures_[index].end == kNowhere) return give_up();
    const Capture& capture = captures_[index];
    const std::string_view text = subject_.substr(capture.begin, capture.end - capture.begin);
    steps_ += text.size() / 32;
    const bool repeats = !capture.is_position && subject_.substr(at).starts_with(text);
    return repeats ? at + text.size() : kNowhere;
  }

  /// A class with its repetition. Unless that decides the whole match, it moves on and gives none.
  std::optional<std::size_t> repetition(std::size_t& at, std::size_t& item) {
    const std::size_t end = class_end(item);
    if (is_over()) return kNowhere;
    const char repeat = pattern_at(end);
    const bool may_be_absent = repeat == '*' || repeat == '-' || repeat == '?';
    if (!fits(at, item, end)) {
      if (!may_be_absent) return kNowhere;
    } else if (repeat == '?') {
      if (const std::size_t found = match(at + 1, end + 1); found != kNowhere) return found;
    } else if (repeat == '-') {
      return shortest_run(at, item, end);
    } else if (repeat == '*' || repeat == '+') {
      return longest_run(repeat == '+' ? at + 1 : at, item, end);
    } else {
      ++at;
    }
    item = may_be_absent ? end + 1 : end;
    return {};
  }

  std::size_t match_items(std::size_t at, std::size_t item) {
    for (; at != kNowhere && item < pattern_.size() && !is_over(); ++steps_) {
      const char first = pattern_[item];
      const char escaped = first == '%' ? pattern_at(item + 1) : '\0';
      if (first == '(') return open_capture(at, item);
      if (first == ')') return close_capture(at, item);
      if (first == '$' && item + 1 == pattern_.size()) return at == subject_.size() ? at : kNowhere;
      if (escaped == 'b') {
        at = balanced(at, item);
      } else if (escaped == 'f') {
        at = frontier(at, item);
      } else if (escaped >= '0' && escaped <= '9') {
        at = back_reference(at, item);
      } else if (const std::optional<std::size_t> found = repetition(at, item)) {
        return *found;
      }
    }
    return is_over() ? kNowhere : at;
  }

  std::size_t match(std::size_t at, std::size_t item) {
    ++steps_;
    const std::size_t found = ++depth_ > kDeepest ? give_up() : match_items(at, item);
    --depth_;
    return found;
  }

  std::string_view subject_;
  std::string_view pattern_;
  std::uint64_t most_;
  std::uint64_t steps_ = 0;
  bool is_faulty_ = false;
  int depth_ = 0;
  std::array<Capture, 32> captures_{};
  std::size_t captures_used_ = 0;
};

/// Lua looks for the first byte, and compares the rest wherever it finds that.
std::uint64_t plain_cost(std::string_view subject, std::string_view wanted, std::uint64_t most) {
  if (wanted.empty()) return 0;
  std::uint64_t steps = 0;
  std::size_t at = subject.find(wanted[0]);
  for (; at != kNowhere && steps <= most; at = subject.find(wanted[0], at + 1)) {
    steps += 1 + wanted.size() / 64;
    if (subject.substr(at).starts_with(wanted)) break;
  }
  return steps + std::min(at, subject.size()) / 64;
}

}  // namespace

std::uint64_t search_cost(std::string_view subject, std::size_t start, std::string_view pattern,
                          Search search, std::uint64_t most) {
  if (search == Search::Plain) return plain_cost(subject.substr(start), pattern, most);
  const bool is_anchored = search != Search::Each && pattern.starts_with('^');
  Rehearsal rehearsal(subject, pattern.substr(is_anchored ? 1 : 0), most);
  std::size_t last_end = kNowhere;
  for (std::size_t at = start; at <= subject.size() && !rehearsal.is_over();) {
    const std::size_t end = rehearsal.match_from(at);
    const bool has_matched = end != kNowhere && end != last_end;
    if (is_anchored || (has_matched && search == Search::First)) break;
    if (has_matched) last_end = end;
    at = has_matched ? end : at + 1;
  }
  return rehearsal.steps();
}

}  // namespace cine::cli
