#pragma once

#include "cli/lsp/message.hpp"
#include "cli/lsp/names.hpp"
#include "cli/lsp/positions.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::lsp {

/// What the editor said in `initialize` that it can do.
struct ClientCapabilities {
  static ClientCapabilities from(const Param& capabilities);

  ColumnUnit unit = ColumnUnit::Utf16;
  bool shows_markdown = false;
  bool nests_symbols = false;
  bool shows_notes = false;
  bool watches_files = false;
};

std::string_view name_of(ColumnUnit unit);

/// Throws a `ResponseError` unless it is a position.
ProtocolPosition position_from(const Param& position);

/// Converts paths and offsets to and from the client's URIs and positions. It caches an index of
/// each file, so it is valid for one message only.
class LocationMapper {
 public:
  LocationMapper(const Workspace& workspace, ColumnUnit unit)
      : workspace_(workspace), unit_(unit) {}

  std::string uri(const std::string& path) const;
  std::size_t offset(const SourceFile& file, const Param& position);

  void write_range(JsonWriter& json, const SourceFile& file, Span span);
  void write_location(JsonWriter& json, const Location& location);

  /// Writes the protocol's `TextEdit`.
  void write_edit(JsonWriter& json, const SourceFile& file, Span span, std::string_view text);

 private:
  const PositionIndex& positions_in(const SourceFile& file);

  const Workspace& workspace_;
  ColumnUnit unit_;
  std::map<const SourceFile*, PositionIndex> positions_;
};

/// Opens the object of a request, a response or a notification.
inline JsonWriter& begin_message(JsonWriter& json) {
  return json.begin_object().key("jsonrpc").text("2.0");
}

/// Writes a count, or a value of one of the protocol's enumerations.
template <class Number>
void write_integer(JsonWriter& json, std::string_view key, Number number) {
  json.key(key).number(static_cast<double>(static_cast<std::int64_t>(number)));
}

}  // namespace cine::lsp
