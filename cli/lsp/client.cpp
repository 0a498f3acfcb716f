#include "cli/lsp/client.hpp"

#include "cli/platform/uri.hpp"

namespace cine::lsp {
namespace {

constexpr std::array<std::string_view, 3> kUnitNames{"utf-8", "utf-16", "utf-32"};

/// The client lists its encodings in order of preference.
ColumnUnit first_known_unit(const Param& offered) {
  for (const Param& name : offered.items()) {
    if (!name.is(syntax::Shape::Text)) continue;
    const auto known = std::ranges::find(kUnitNames, name.text());
    if (known != kUnitNames.end()) return static_cast<ColumnUnit>(known - kUnitNames.begin());
  }
  return ColumnUnit::Utf16;
}

/// The client lists its formats in order of preference.
MarkupKind preferred_markup(const Param& formats) {
  for (const Param& format : formats.items()) {
    if (!format.is(syntax::Shape::Text)) continue;
    if (format.text() == "markdown") return MarkupKind::Markdown;
    if (format.text() == "plaintext") return MarkupKind::PlainText;
  }
  return MarkupKind::None;
}

FixForm fix_form_of(const Param& capabilities) {
  if (capabilities["textDocument"]["codeAction"]["codeActionLiteralSupport"])
    return FixForm::CodeAction;
  return capabilities["workspace"]["applyEdit"].is_true() ? FixForm::Command : FixForm::None;
}

void write_ends(JsonWriter& json, ProtocolPosition start, ProtocolPosition end) {
  json.begin_object();
  for (const auto& [key, position] : {std::pair{"start", start}, std::pair{"end", end}}) {
    json.key(key).begin_object();
    write_integer(json, "line", position.line);
    write_integer(json, "character", position.character);
    json.end_object();
  }
  json.end_object();
}

}  // namespace

KindSet::KindSet(const Param& value_set) {
  for (const Param& kind : value_set.items()) {
    if (kind.is_number()) offered_.insert(kind.number());
  }
}

ClientCapabilities ClientCapabilities::from(const Param& capabilities) {
  const Param documents = capabilities["textDocument"];
  return {
      .unit = first_known_unit(capabilities["general"]["positionEncodings"]),
      .hover_markup = preferred_markup(documents["hover"]["contentFormat"]),
      .completion_markup =
          preferred_markup(documents["completion"]["completionItem"]["documentationFormat"]),
      .completion_kinds = KindSet(documents["completion"]["completionItemKind"]["valueSet"]),
      .symbol_kinds = KindSet(documents["documentSymbol"]["symbolKind"]["valueSet"]),
      .fix_form = fix_form_of(capabilities),
      .marks_preferred_fixes = documents["codeAction"]["isPreferredSupport"].is_true(),
      .nests_symbols = documents["documentSymbol"]["hierarchicalDocumentSymbolSupport"].is_true(),
      .prepares_renames = documents["rename"]["prepareSupport"].is_true(),
      .shows_notes = documents["publishDiagnostics"]["relatedInformation"].is_true(),
      .watches_files =
          capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"].is_true(),
  };
}

std::string_view name_of(ColumnUnit unit) {
  return kUnitNames[static_cast<std::size_t>(unit)];
}

ProtocolPosition position_from(const Param& position) {
  const auto count = [&](std::string_view key) {
    return static_cast<std::size_t>(std::clamp<double>(position[key].number(), 0, INT32_MAX));
  };
  return {count("line"), count("character")};
}

std::string LocationMapper::uri(const std::string& path) const {
  const OpenFile* open = workspace_.find_open(path);
  return open != nullptr ? open->uri : cli::file_uri(path);
}

/// A byte order mark counts only if the editor has sent it as part of the text.
const PositionIndex& LocationMapper::positions_in(const SourceFile& file) {
  const OpenFile* open = workspace_.find_open(file.path);
  if (open == nullptr || file.encoding != Encoding::Utf8WithBom)
    return positions_.try_emplace(&file, file.text, unit_).first->second;
  const std::size_t mark = std::string_view("\uFEFF").size();
  return positions_.try_emplace(&file, open->text, unit_, mark).first->second;
}

std::size_t LocationMapper::offset(const SourceFile& file, const Param& position) {
  return positions_in(file).offset(position_from(position));
}

void LocationMapper::write_range(JsonWriter& json, const SourceFile& file, Span span) {
  const PositionIndex& positions = positions_in(file);
  write_ends(json, positions.position(span.begin), positions.position(span.end));
}

void LocationMapper::write_location(JsonWriter& json, const Location& location) {
  json.begin_object().key("uri").text(uri(location.path)).key("range");
  if (location.file != nullptr) {
    write_range(json, *location.file, location.span);
  } else {
    write_ends(json, {}, {});
  }
  json.end_object();
}

void LocationMapper::write_edit(JsonWriter& json, const SourceFile& file, Span span,
                                std::string_view text) {
  write_range(json.begin_object().key("range"), file, span);
  json.key("newText").text(text).end_object();
}

void write_workspace_edit(JsonWriter& json, std::string_view uri,
                          const std::function<void()>& write_edit) {
  json.begin_object().key("changes").begin_object().key(uri).begin_list();
  write_edit();
  json.end_list().end_object().end_object();
}

void copy_text_edit(JsonWriter& json, const Param& edit) {
  write_ends(json.begin_object().key("range"), position_from(edit["range"]["start"]),
             position_from(edit["range"]["end"]));
  json.key("newText").text(edit["newText"].text()).end_object();
}

}  // namespace cine::lsp
