#pragma once

#include "cli/report/report.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/ir/asset.hpp"

// Writers for the small JSON values that several parts of a page's data hold.

namespace cine::cli::preview {

/// Writes a span's first line and column, and the line and column just past its end.
void write_span(const LineIndex& lines, Span span, JsonWriter& json);

/// Writes places in one asset, which may have been joined from several files.
class PlaceWriter {
 public:
  explicit PlaceWriter(const SourceFile& file) : file_(file) {}

  /// Writes `span`, and unless they are 0 or empty `source` and `subject`, into an open object.
  void write(const Place& place, JsonWriter& json);

 private:
  const SourceFile& file_;
  LineIndexes lines_;
};

void write_point(const Vec3& point, JsonWriter& json);

/// Writes `position` and `rotation` into an open object.
void write_transform(const Transform& transform, JsonWriter& json);

void write_texts(std::span<const std::string> texts, JsonWriter& json);

}  // namespace cine::cli::preview
