#pragma once

#include <functional>

#include "cli/lsp/message.hpp"
#include "cli/lsp/names.hpp"
#include "cli/lsp/positions.hpp"
#include "compiler/base/json_writer.hpp"

namespace cine::lsp {

/// The form of a hover or of a completion's documentation. `None` is for a client that does not
/// know the protocol's `MarkupContent`.
enum class MarkupKind : std::uint8_t { None, PlainText, Markdown };

/// The values of one of the protocol's enumerations of kinds that a client supports.
class KindSet {
 public:
  KindSet() = default;
  explicit KindSet(const Param& value_set);

  /// `fallback` must be one of the protocol's first 18 kinds, which need not be offered.
  template <class Kind>
  Kind supported(Kind wanted, Kind fallback) const {
    return offered_.contains(static_cast<int>(wanted)) ? wanted : fallback;
  }

 private:
  std::set<double> offered_;
};

/// How a client can take a quick fix.
enum class FixForm : std::uint8_t {
  None,
  Command,     ///< The client runs `kApplyFixCommand`, and the server then asks for the edit.
  CodeAction,  ///< The edit comes with the offer.
};

inline constexpr std::string_view kApplyFixCommand = "cine.applyFix";

/// What the editor said in `initialize` that it can do.
struct ClientCapabilities {
  static ClientCapabilities from(const Param& capabilities);

  ColumnUnit unit = ColumnUnit::Utf16;
  MarkupKind hover_markup = MarkupKind::None;
  MarkupKind completion_markup = MarkupKind::None;
  KindSet completion_kinds;
  KindSet symbol_kinds;
  FixForm fix_form = FixForm::None;
  bool marks_preferred_fixes = false;
  bool nests_symbols = false;
  bool prepares_renames = false;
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

/// Writes a `WorkspaceEdit` of one file. `write_edit` must write one `TextEdit`.
void write_workspace_edit(JsonWriter& json, std::string_view uri,
                          const std::function<void()>& write_edit);

/// Copies a `TextEdit` from a message. Throws a `ResponseError` unless it is one.
void copy_text_edit(JsonWriter& json, const Param& edit);

/// Writes a count, or a value of one of the protocol's enumerations.
template <class Number>
void write_integer(JsonWriter& json, std::string_view key, Number number) {
  json.key(key).number(static_cast<double>(static_cast<std::int64_t>(number)));
}

}  // namespace cine::lsp
