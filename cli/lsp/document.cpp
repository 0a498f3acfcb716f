#include "cli/lsp/document.hpp"

#include "cli/lsp/rename.hpp"
#include "cli/lsp/yarn_document.hpp"
#include "compiler/syntax/yarn/parser.hpp"

namespace cine::lsp {
namespace {

/// A file of YAML, JSON or RON.
class TreeDocument : public Document {
 public:
  TreeDocument(Workspace& workspace, std::unique_ptr<AnnotatedTree> tree)
      : workspace_(workspace), tree_(std::move(tree)) {}

  const SourceFile& file() const override { return tree_->file(); }
  Completion completion_at(std::size_t offset) override {
    return complete(workspace_, *tree_, offset);
  }
  std::optional<Hover> hover_at(std::size_t offset) override {
    return hover(workspace_, *tree_, offset);
  }
  std::vector<DocumentSymbol> symbols() override { return outline(*tree_); }
  Span span_to_rename(std::size_t offset) override { return name_to_rename(*tree_, offset).span; }

  std::vector<Location> definitions_at(std::size_t offset) override {
    const std::optional<Mention> mention = mention_at(*tree_, offset);
    return mention ? find_definitions(workspace_, *tree_, *mention) : std::vector<Location>{};
  }

  std::vector<Location> references_at(std::size_t offset, bool with_definitions) override {
    const std::optional<Mention> mention = mention_at(*tree_, offset);
    return mention ? find_references(workspace_, *tree_, *mention, with_definitions)
                   : std::vector<Location>{};
  }

  Renaming rename_at(std::size_t offset, std::string_view new_name) override {
    return {std::string(new_name),
            places_to_rename(workspace_, *tree_, name_to_rename(*tree_, offset), new_name)};
  }

 private:
  Workspace& workspace_;
  std::unique_ptr<AnnotatedTree> tree_;
};

}  // namespace

std::unique_ptr<Document> open_document(Workspace& workspace, const std::string& path) {
  if (syntax::yarn::is_script_path(path)) return yarn::open_script(workspace, path);
  std::unique_ptr<AnnotatedTree> tree = workspace.annotate(path);
  return tree ? std::make_unique<TreeDocument>(workspace, std::move(tree)) : nullptr;
}

}  // namespace cine::lsp
