#pragma once

#include "cli/lsp/message.hpp"
#include "cli/lsp/names.hpp"
#include "cli/lsp/positions.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::lsp {

/// What the editor said in `initialize` that it can do.
struct Abilities {
  static Abilities from(const Param& capabilities);

  ColumnUnit unit = ColumnUnit::Utf16;
  bool shows_markdown = false;
  bool nests_symbols = false;
  bool shows_notes = false;
  bool watches_files = false;
};

std::string_view name_of(ColumnUnit unit);

/// Throws a `Refusal` unless it is a position.
Position position_from(const Param& position);

/// Speaks of places as the editor does: by its URIs, and in its units. It keeps an index of each
/// file, so it serves for one message.
class Places {
 public:
  Places(const Workspace& workspace, ColumnUnit unit) : workspace_(workspace), unit_(unit) {}

  std::string uri(const std::string& path) const;
  std::size_t offset(const SourceFile& file, const Param& position);

  void write_range(JsonWriter& json, const SourceFile& file, Span span);
  void write_location(JsonWriter& json, const Location& location);

  /// A `TextEdit`.
  void write_edit(JsonWriter& json, const SourceFile& file, Span span, std::string_view text);

 private:
  const Positions& positions_in(const SourceFile& file);

  const Workspace& workspace_;
  ColumnUnit unit_;
  std::map<const SourceFile*, Positions> positions_;
};

/// Opens the object of a request, a response or a notification.
inline JsonWriter& begin_message(JsonWriter& json) {
  return json.begin_object().key("jsonrpc").text("2.0");
}

/// Counts and the protocol's enumerations.
template <class Number>
void write_integer(JsonWriter& json, std::string_view key, Number number) {
  json.key(key).number(static_cast<double>(static_cast<std::int64_t>(number)));
}

}  // namespace cine::lsp
