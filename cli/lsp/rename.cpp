#include "cli/lsp/rename.hpp"

#include <ranges>

#include "cli/lsp/declarations.hpp"
#include "cli/lsp/message.hpp"
#include "cli/lsp/yarn_rename.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/parsed_files.hpp"
#include "compiler/syntax/expression.hpp"

namespace cine::lsp {
namespace {

void require_free_name(const AnnotatedTree& tree, const std::string& name) {
  if (!syntax::is_expression_name(name))
    refuse_rename(fmt::format("an expression cannot refer to {}: {}", quoted(name),
                              syntax::kExpressionNameRule));
  if (find_variable(tree, name) != nullptr)
    refuse_rename(fmt::format("a variable is named {} already", quoted(name)));
  if (declarations_of(tree).functions.contains(name) || find_built_in(name))
    refuse_rename(fmt::format("a function is named {} already", quoted(name)));
  const validate::DeclaredNames* flags = tree.project().index->names(ir::Vocabulary::Flags);
  if (flags != nullptr && flags->contains(name))
    refuse_rename(fmt::format("a flag is named {} already", quoted(name)));
}

/// In a file that does not parse, a mention may not be found.
void require_parsed_files(Workspace& workspace, const AnnotatedTree& tree, std::string_view name) {
  for (const SourceFile* file : project_files(workspace, tree.project())) {
    if (!may_mention(*file, name) || !syntax::syntax_of(file->path)) continue;
    const read::ParsedFile parsed = read::parse_file(*file);
    if (!parsed.document && parsed.kind.value_or(read::Kind::Dialogue) == read::Kind::Dialogue)
      refuse_unparsed(tree.project().index->project_path(file->path), name);
  }
}

/// Whether a file reads as it should after the edits. A name such as `null` or `a:` means something
/// else where it stands without quotes.
bool reads_as_renamed(const AnnotatedTree& before, std::span<const Location> places,
                      std::string_view new_name) {
  SourceFile edited = before.file();
  for (const Location& place : std::views::reverse(places))
    edited.text.replace(place.span.begin, place.span.size(), new_name);
  const Mentions old_mentions = mentions_in(before);
  const Mentions new_mentions = mentions_in(AnnotatedTree(edited, before.kind(), before.project()));
  const auto is_kept_or_renamed = [&](const Mention& old_mention, const Mention& new_mention) {
    // A speaker without an id goes by a name that may hold the variable.
    return new_mention.name == old_mention.name || new_mention.name == compose(new_name) ||
           new_mention.kind.category == SymbolKind::Category::Speaker;
  };
  return read::parse_file(edited).document &&
         std::ranges::equal(old_mentions, new_mentions, is_kept_or_renamed);
}

}  // namespace

void refuse_rename(const std::string& reason) {
  throw ResponseError(ErrorCode::RequestFailed, reason);
}

void refuse_unparsed(std::string_view path, std::string_view name) {
  refuse_rename(fmt::format("{} may mention {}, but does not parse; mend it first", quoted(path),
                            quoted(name)));
}

Mention name_to_rename(const AnnotatedTree& tree, std::size_t offset) {
  std::optional<Mention> mention = mention_at(tree, offset);
  const SymbolKind::Category category = mention ? mention->kind.category : SymbolKind::Category{};
  const bool is_declared = (category == SymbolKind::Category::Variable &&
                            find_variable(tree, mention->name) != nullptr) ||
                           (category == SymbolKind::Category::Function &&
                            declarations_of(tree).functions.contains(mention->name));
  if (!is_declared)
    refuse_rename("only the variables and functions that cine.yaml declares can be renamed");
  return std::move(*mention);
}

std::vector<Location> places_to_rename(Workspace& workspace, const AnnotatedTree& tree,
                                       const Mention& mention, std::string_view new_name) {
  if (compose(new_name) == mention.name) return {};
  require_free_name(tree, compose(new_name));
  require_parsed_files(workspace, tree, mention.name);
  yarn::require_shared_rename(workspace, tree.project(), mention, new_name);
  std::vector<Location> places = find_references(workspace, tree, mention, true);
  for (auto first = places.begin(); first != places.end();) {
    const auto end = std::find_if(first, places.end(),
                                  [&](const Location& place) { return place.path != first->path; });
    if (syntax::syntax_of(first->path) &&
        !reads_as_renamed(*workspace.annotate(first->path), {first, end}, new_name))
      refuse_rename(fmt::format("{} would not be read as a name in {}", quoted(new_name),
                                quoted(tree.project().index->project_path(first->path))));
    first = end;
  }
  return places;
}

}  // namespace cine::lsp
