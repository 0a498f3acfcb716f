#include "compiler/base/unicode.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <utf8proc.h>

#include "compiler/base/ascii.hpp"

namespace cine {
namespace {

const utf8proc_uint8_t* as_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_category_t category(char32_t point) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(point));
}

/// Whether a character is no space, and joins no other of which the same is true.
bool stands_alone(const utf8proc_property_t& character) {
  const bool is_syllable = character.boundclass == UTF8PROC_BOUNDCLASS_LV ||
                           character.boundclass == UTF8PROC_BOUNDCLASS_LVT;
  return (character.boundclass == UTF8PROC_BOUNDCLASS_OTHER || is_syllable) &&
         character.category != UTF8PROC_CATEGORY_ZS;
}

}  // namespace

std::string_view unicode_version() {
  return utf8proc_unicode_version();
}

void append_utf8(std::string& text, char32_t point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t count =
      utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
  text.append(bytes.begin(), bytes.begin() + count);
}

std::string compose(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* composed = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const utf8proc_ssize_t size =
      utf8proc_map(as_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &composed, options);
  const std::unique_ptr<void, decltype(&std::free)> owner(composed, &std::free);
  return size < 0 ? std::string(text) : std::string(composed, composed + size);
}

bool is_white_space(char32_t point) {
  if (point < 0x80) return is_ascii_space(static_cast<char>(point));
  const utf8proc_category_t kind = category(point);
  return point == 0x85 || (kind >= UTF8PROC_CATEGORY_ZS && kind <= UTF8PROC_CATEGORY_ZP);
}

bool is_letter(char32_t point) {
  const utf8proc_category_t kind = category(point);
  return (kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_LO) ||
         kind == UTF8PROC_CATEGORY_NL;
}

bool is_word_part(char32_t point) {
  const utf8proc_category_t kind = category(point);
  return is_letter(point) || kind == UTF8PROC_CATEGORY_MN || kind == UTF8PROC_CATEGORY_MC ||
         kind == UTF8PROC_CATEGORY_ND || kind == UTF8PROC_CATEGORY_PC || point == U'\u00B7';
}

bool is_written_without_spaces(char32_t point) {
  const bool is_southeast_asian =
      (point >= 0xE00 && point <= 0x109F) || (point >= 0x1780 && point <= 0x17FF);
  return is_southeast_asian || (point >= 0x2E80 && point < 0xAC00) || point >= 0xF900;
}

int display_width(std::string_view cluster) {
  const char32_t first = code_point_at(cluster, 0).value;
  const bool is_flag = first >= 0x1F1E6 && first <= 0x1F1FF && cluster.size() > 4;
  if (is_flag || cluster.find("\uFE0F") != std::string_view::npos) return 2;
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(first));
}

std::string_view Graphemes::next() {
  if (rest_.empty()) return {};
  std::size_t size = 1;
  const bool is_plain = is_ascii_byte(rest_[0]) && rest_[0] != '\r';
  if (!is_plain || (rest_.size() > 1 && !is_ascii_byte(rest_[1]))) {
    utf8proc_int32_t state = 0;
    CodePoint last = code_point_at(rest_, 0);
    size = std::max<std::size_t>(last.bytes, 1);
    for (CodePoint point = code_point_at(rest_, size); point.bytes > 0;
         point = code_point_at(rest_, size)) {
      if (utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(last.value),
                                           static_cast<utf8proc_int32_t>(point.value), &state)) {
        break;
      }
      size += point.bytes;
      last = point;
    }
  }
  const std::string_view cluster = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return cluster;
}

std::string_view Graphemes::next_singles() {
  std::string_view run = rest_.substr(0, ascii_prefix(rest_.substr(0, kLongestRun)));
  // The last byte may form a cluster with a mark or a line feed that follows it.
  if (!run.empty() && run.size() < rest_.size()) run.remove_suffix(1);
  run = run.substr(0, run.find('\r'));
  rest_.remove_prefix(run.size());
  return run;
}

bool has_simple_clusters(std::string_view text) {
  if (text.find('\r') != std::string_view::npos) return false;
  while (true) {
    text.remove_prefix(ascii_prefix(text));
    if (text.empty()) return true;
    do {
      utf8proc_int32_t point = 0;
      const utf8proc_ssize_t bytes =
          utf8proc_iterate(as_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &point);
      if (bytes <= 0 || !stands_alone(*utf8proc_get_property(point))) return false;
      text.remove_prefix(static_cast<std::size_t>(bytes));
    } while (!text.empty() && !is_ascii_byte(text.front()));
  }
}

std::uint32_t count_graphemes(std::string_view text) {
  Graphemes graphemes(text);
  std::size_t count = graphemes.next_singles().size();
  while (!graphemes.next().empty()) count += 1 + graphemes.next_singles().size();
  return static_cast<std::uint32_t>(count);
}

bool is_blank(std::string_view cluster) {
  return is_white_space(code_point_at(cluster, 0).value);
}

}  // namespace cine
