#include "compiler/syntax/yaml_tabs.hpp"

#include <algorithm>
#include <span>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/source/limits.hpp"
#include "compiler/syntax/character_cursor.hpp"
#include "compiler/syntax/errors.hpp"
#include "compiler/syntax/libyaml.hpp"

// Only libyaml knows where the scalars are, and it stops at these tabs. So every doubtful tab is
// masked, libyaml scans a probe of the same length, and the tabs within its scalars are restored.

namespace cine::syntax {
namespace {

std::size_t count_leading(std::string_view line, std::string_view characters) {
  return std::min(line.find_first_not_of(characters), line.size());
}

/// Whether a line ends in `|` or `>`, apart from a chomping indicator and a comment.
bool may_open_block_scalar(std::string_view line) {
  for (std::size_t at = line.find_first_of("|>"); at != kNowhere;
       at = line.find_first_of("|>", at + 1)) {
    const std::size_t next = line.find_first_not_of("+- \t", at + 1);
    const bool begins_word = at == 0 || is_ascii_space(line[at - 1]);
    if (begins_word && (next == kNowhere || line[next] == '#')) return true;
  }
  return false;
}

/// The length of a line's indentation together with the `-`, `?` and `:` indicators after it.
std::size_t indicators_length(std::string_view line) {
  std::size_t length = count_leading(line, " ");
  while (length + 1 < line.size() && std::string_view("-?:").find(line[length]) != kNowhere &&
         is_ascii_space(line[length + 1])) {
    length += 1 + count_leading(line.substr(length + 1), " \t");
  }
  return length;
}

class TabMasker {
 public:
  explicit TabMasker(std::string_view text) : text_(text), masked_(text), probe_(text) {}

  MaskedTabs run() {
    std::string_view previous;
    for (const std::string_view line : lines_in(0, text_.size())) {
      mask_line(line, previous);
      if (!trim(line).empty()) previous = line;
    }
    if (probe_ != text_) scan_probe();
    MaskedTabs result;
    std::size_t copied = 0;
    for (const Indicator& indicator : indicators_) {
      result.text.append(masked_, copied, indicator.offset - copied) += indicator.digit;
      result.insertions.push_back(indicator.index + result.insertions.size());
      copied = indicator.offset;
    }
    result.text.append(masked_, copied);
    return result;
  }

 private:
  /// An indentation indicator to add to a block scalar's header.
  struct Indicator {
    std::size_t offset;
    std::size_t index;  ///< The same place, counted in characters.
    char digit;
  };

  std::size_t offset_of(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - text_.data());
  }

  /// The lines from `begin` to `end`, without their line ends.
  std::vector<std::string_view> lines_in(std::size_t begin, std::size_t end) const {
    std::vector<std::string_view> lines;
    for (std::string_view rest = text_.substr(begin, end - begin); !rest.empty();) {
      std::string_view& line = lines.emplace_back(take_until(rest, '\n'));
      if (line.ends_with('\r')) line.remove_suffix(1);
    }
    return lines;
  }

  void mask_line(std::string_view line, std::string_view previous) {
    const std::size_t tab = line.find('\t');
    if (tab == kNowhere) return;
    const std::span<char> masked(&masked_[offset_of(line)], line.size());
    const std::span<char> probe(&probe_[offset_of(line)], line.size());
    const std::size_t blanks = count_leading(line, " \t");
    if (blanks == line.size()) {
      // Spaces could pass for a block scalar's indentation, where empty lines cannot.
      std::ranges::fill(probe, '\n');
      std::ranges::fill(masked, ' ');
    } else if (tab < blanks) {
      // A `#` is text within a block scalar, and a harmless comment outside it.
      if (line[blanks] == '#' || may_open_block_scalar(previous)) probe[tab] = '#';
      if (line[blanks] == '#') masked[tab] = '#';
    } else {
      std::ranges::replace(probe.first(indicators_length(line)), '\t', ' ');
      std::ranges::replace(masked.first(indicators_length(line)), '\t', ' ');
    }
  }

  void restore(std::string_view part) { masked_.replace(offset_of(part), part.size(), part); }

  void scan_probe() {
    LibyamlParser scanner(probe_);
    CharacterCursor cursor(text_);
    while (block_columns_.size() + flow_depth_ <= kMaxDepth) {
      const yaml_token_t* token = scanner.next_token();
      if (token == nullptr) {
        // Beyond an error the scalars are unknown, so no tab there may be changed.
        const std::size_t error = cursor.offset_of(scanner.state().problem_mark.index);
        if (scanner.state().error == YAML_SCANNER_ERROR)
          restore(text_.substr(line_end(text_, error)));
        return;
      }
      if (token->type == YAML_STREAM_END_TOKEN) return;
      const std::size_t begin = cursor.offset_of(token->start_mark.index);
      take_token(*token, begin, cursor.offset_of(token->end_mark.index));
    }
  }

  void take_token(const yaml_token_t& token, std::size_t begin, std::size_t end) {
    switch (token.type) {
      case YAML_BLOCK_SEQUENCE_START_TOKEN:
      case YAML_BLOCK_MAPPING_START_TOKEN: {
        // A tab before a block would be its indentation, which libyaml is right to refuse.
        block_columns_.push_back(token.start_mark.column);
        const std::size_t line = line_start(text_, begin);
        return restore(text_.substr(line, begin - line));
      }
      case YAML_BLOCK_END_TOKEN: return block_columns_.pop_back();
      case YAML_FLOW_SEQUENCE_START_TOKEN:
      case YAML_FLOW_MAPPING_START_TOKEN: ++flow_depth_; return;
      case YAML_FLOW_SEQUENCE_END_TOKEN:
      case YAML_FLOW_MAPPING_END_TOKEN: flow_depth_ -= flow_depth_ > 0 ? 1 : 0; return;
      case YAML_SCALAR_TOKEN: break;
      default: return;
    }
    if (text_.substr(begin, end - begin).find('\t') == kNowhere) return;
    const std::vector<std::string_view> lines = lines_in(begin, end);
    if (text_[begin] == '|' || text_[begin] == '>')
      return restore_block_scalar(lines.front(), std::span(lines).subspan(1),
                                  token.start_mark.index);
    for (const std::string_view line : lines) restore_flow_line(line);
  }

  /// The white space before a line of quoted or plain text is no part of it, so it may stay masked.
  void restore_flow_line(std::string_view line) {
    const std::size_t blanks = count_leading(line, " \t");
    if (line.substr(blanks).starts_with('#')) masked_.replace(offset_of(line), blanks, blanks, ' ');
    restore(line.substr(blanks));
  }

  void restore_block_scalar(std::string_view header, std::span<const std::string_view> body,
                            std::size_t header_index) {
    const std::size_t parent = block_columns_.empty() ? 0 : block_columns_.back();
    const std::string_view indicators = header.substr(0, header.find_first_of(" \t"));
    const auto digit = std::ranges::find_if(indicators, is_digit);
    const bool is_given = digit != indicators.end();
    const std::size_t indent =
        is_given ? parent + static_cast<std::size_t>(*digit - '0') : detect_indentation(body);
    if (indent <= parent) return;
    for (const std::string_view line : body) restore(line.substr(std::min(indent, line.size())));
    if (!is_given && indent - parent <= 9) {
      indicators_.push_back(
          {offset_of(header) + 1, header_index + 1, static_cast<char>('0' + indent - parent)});
    }
  }

  /// The spaces before the first line of text, or if all are blank, before the first tab.
  static std::size_t detect_indentation(std::span<const std::string_view> body) {
    const auto has_text = [](std::string_view line) { return !trim(line).empty(); };
    const auto has_tab = [](std::string_view line) { return line.find('\t') != kNowhere; };
    auto first = std::ranges::find_if(body, has_text);
    if (first == body.end()) first = std::ranges::find_if(body, has_tab);
    return first == body.end() ? 0 : count_leading(*first, " ");
  }

  std::string_view text_;
  std::string masked_;
  std::string probe_;
  std::vector<Indicator> indicators_;
  std::vector<std::size_t> block_columns_;  ///< Where each open block list or map begins.
  std::size_t flow_depth_ = 0;
};

}  // namespace

MaskedTabs mask_tabs(std::string_view text) {
  return TabMasker(text).run();
}

}  // namespace cine::syntax
