#pragma once

#include "cli/lsp/completion.hpp"
#include "cli/lsp/hover.hpp"
#include "cli/lsp/names.hpp"
#include "cli/lsp/outline.hpp"

namespace cine::lsp {

/// A new name, and every place where it is to be written, in order of file and place.
struct Renaming {
  std::string name;
  std::vector<Location> places;
};

/// What an editor can ask about one file, whatever its syntax. It is valid for one request.
class Document {
 public:
  Document() = default;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  virtual ~Document() = default;

  virtual const SourceFile& file() const = 0;
  virtual Completion completion_at(std::size_t offset) = 0;
  virtual std::optional<Hover> hover_at(std::size_t offset) = 0;
  virtual std::vector<Location> definitions_at(std::size_t offset) = 0;
  virtual std::vector<Location> references_at(std::size_t offset, bool with_definitions) = 0;
  virtual std::vector<DocumentSymbol> symbols() = 0;

  /// These two throw a `ResponseError`, with the reason, to refuse.
  virtual Span span_to_rename(std::size_t offset) = 0;
  virtual Renaming rename_at(std::size_t offset, std::string_view new_name) = 0;
};

/// Returns null for a file that cannot be read or is no content.
std::unique_ptr<Document> open_document(Workspace& workspace, const std::string& path);

}  // namespace cine::lsp
