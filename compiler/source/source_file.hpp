#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/span.hpp"

namespace cine {

enum class Encoding : std::uint8_t { Utf8, Utf8WithBom, Utf16Little, Utf16Big };

/// Why a file's bytes are not text that can be parsed.
struct TextFault {
  bool is_too_large = false;
  Span span;
  std::string message;
  std::string help;
};

struct SourceFile;

/// A file whose text is a part of another's, from the offset `begin`.
struct SourcePart {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
};

struct SourceFile {
  /// Decodes a file's bytes. With a fault, `text` is still UTF-8, with U+FFFD for what could not be
  /// decoded.
  static SourceFile decode(std::string path, std::string bytes);

  /// Makes one text of several files, so that an asset which is written in all of them has one set
  /// of offsets. They must outlive it.
  static SourceFile join(std::string path, std::span<const SourceFile* const> files);

  /// The path as the user would write it: relative if they gave it so, and with forward slashes.
  std::string path;
  /// UTF-8 with no byte order mark. Lines end in LF or CRLF; a lone CR has become LF.
  std::string text;
  Encoding encoding = Encoding::Utf8;
  std::optional<TextFault> fault;
  std::vector<SourcePart> parts;  ///< Empty unless it has been joined.

  /// The real file that an offset is in, which is this one unless it has been joined.
  SourcePart part_at(std::uint32_t offset) const;

  std::string_view spelling(Span span) const { return spelling_in(text, span); }
};

/// A line and a column, counted from 1, with the column in code points.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

/// Finds lines and columns. Only a file with diagnostics needs one.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  Position position(std::uint32_t offset) const;

  /// A line without its ending.
  Span line(std::uint32_t number) const;

 private:
  /// Code points are counted ahead for blocks of this size, so that many faults on one huge line
  /// do not each count it from its start.
  static constexpr std::uint32_t kBlock = 1024;

  std::uint32_t code_points_before(std::uint32_t offset) const;

  std::string_view text_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<std::uint32_t> block_counts_;
};

}  // namespace cine
