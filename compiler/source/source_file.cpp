#include "compiler/source/source_file.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/source/limits.hpp"

namespace cine {
namespace {

using namespace std::string_view_literals;

void refuse(SourceFile& file, Span span, std::string message) {
  if (!file.fault) file.fault = {false, span, std::move(message), "save the file as UTF-8"};
}

void decode_utf16(SourceFile& file, std::string_view bytes) {
  const std::size_t high = file.encoding == Encoding::Utf16Big ? 0 : 1;
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0xDC00 - 1;  // Half a unit is as broken as half a pair.
    return static_cast<unsigned char>(bytes[at + high]) * 256U +
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t point = unit(at);
    if (point >> 10U == 0xD800 >> 10U && unit(at + 2) >> 10U == 0xDC00 >> 10U) {
      at += 2;
      point = 0x10000 + ((point - 0xD800) << 10U) + (unit(at) - 0xDC00);
    } else if (point >= 0xD800 && point <= 0xDFFF) {
      refuse(file, Span::of(file.text.size(), file.text.size() + 3),
             "this UTF-16 file has half of a character here");
      point = 0xFFFD;
    }
    append_utf8(file.text, point);
  }
}

/// Keeps what can be read of text in a wider encoding, so that its kind can still be recognised.
void refuse_wide(SourceFile& file, std::string bytes, std::string_view encoding) {
  std::erase(bytes, '\0');
  file.text = repair_utf8(bytes);
  refuse(file, {}, fmt::format("this file is {}, which cine does not read", encoding));
}

void decode_utf8(SourceFile& file, std::string bytes) {
  const std::size_t invalid = find_invalid_utf8(bytes);
  if (invalid == kNowhere) {
    file.text = std::move(bytes);
    return;
  }
  file.text = repair_utf8(bytes);
  refuse(file, Span::of(invalid, invalid + "\uFFFD"sv.size()),
         fmt::format("the byte 0x{:02X} is not UTF-8; the file seems to be in a legacy encoding "
                     "such as Windows-1252",
                     static_cast<unsigned char>(bytes[invalid])));
}

void decode_text(SourceFile& file, std::string bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    refuse_wide(file, bytes.substr(4), "UTF-32");
  } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    file.encoding = bytes[0] == '\xFF' ? Encoding::Utf16Little : Encoding::Utf16Big;
    decode_utf16(file, std::string_view(bytes).substr(2));
  } else if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
             (bytes[2] == 0) == (bytes[0] == 0) && (bytes[3] == 0) == (bytes[1] == 0)) {
    refuse_wide(file, std::move(bytes), "UTF-16 without a byte order mark");
  } else {
    if (bytes.starts_with("\xEF\xBB\xBF")) {
      file.encoding = Encoding::Utf8WithBom;
      bytes.erase(0, 3);
    }
    decode_utf8(file, std::move(bytes));
  }
}

void replace_lone_carriage_returns(std::string& text) {
  for (std::size_t at = text.find('\r'); at != kNowhere; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
}

}  // namespace

SourceFile SourceFile::decode(std::string path, std::string bytes) {
  SourceFile file{.path = std::move(path)};
  if (bytes.size() > kMaxFileBytes) {
    file.fault = {true, {}, "this file is larger than 64 MiB", "split it into several"};
    bytes.resize(std::size_t{1} << 20U);  // This is enough to recognise its kind.
    bytes.shrink_to_fit();
  }
  decode_text(file, std::move(bytes));
  replace_lone_carriage_returns(file.text);
  if (const std::size_t nul = file.text.find('\0'); nul != kNowhere) {
    refuse(file, Span::of(nul, nul + 1), "a NUL byte: this is not a text file, or it is damaged");
  }
  return file;
}

SourceFile SourceFile::join(std::string path, std::span<const SourceFile* const> files) {
  SourceFile joined{.path = std::move(path)};
  std::size_t size = 0;
  for (const SourceFile* file : files) size += file->text.size() + 1;
  joined.text.reserve(size);
  for (const SourceFile* file : files) {
    joined.parts.push_back({file, static_cast<std::uint32_t>(joined.text.size())});
    joined.text.append(file->text).push_back('\n');
  }
  return joined;
}

SourcePart SourceFile::part_at(std::uint32_t offset) const {
  if (parts.empty()) return {this, 0};
  return *std::prev(std::ranges::upper_bound(parts, offset, {}, &SourcePart::begin));
}

LineIndex::LineIndex(std::string_view text) : text_(text), line_starts_{0}, block_counts_{0} {
  for (std::size_t at = text.find('\n'); at != kNowhere; at = text.find('\n', at + 1)) {
    line_starts_.push_back(static_cast<std::uint32_t>(at + 1));
  }
  for (std::size_t at = 0; at < text.size(); at += kBlock) {
    const auto count = static_cast<std::uint32_t>(count_code_points(text.substr(at, kBlock)));
    block_counts_.push_back(block_counts_.back() + count);
  }
}

std::uint32_t LineIndex::code_points_before(std::uint32_t offset) const {
  const std::string_view partial = text_.substr(offset - offset % kBlock, offset % kBlock);
  return block_counts_[offset / kBlock] + static_cast<std::uint32_t>(count_code_points(partial));
}

Position LineIndex::position(std::uint32_t offset) const {
  offset = std::min(offset, static_cast<std::uint32_t>(text_.size()));
  const auto after = std::ranges::upper_bound(line_starts_, offset);
  return {static_cast<std::uint32_t>(after - line_starts_.begin()),
          code_points_before(offset) - code_points_before(after[-1]) + 1};
}

Span LineIndex::line(std::uint32_t number) const {
  const std::size_t begin = line_starts_[number - 1];
  std::size_t end = number < line_starts_.size() ? line_starts_[number] - 1 : text_.size();
  if (end > begin && text_[end - 1] == '\r') --end;
  return Span::of(begin, end);
}

}  // namespace cine
