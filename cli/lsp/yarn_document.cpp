#include "cli/lsp/yarn_document.hpp"

#include "cli/lsp/callees.hpp"
#include "cli/lsp/declarations.hpp"
#include "cli/lsp/rename.hpp"
#include "cli/lsp/yarn_completion.hpp"
#include "cli/lsp/yarn_outline.hpp"
#include "cli/lsp/yarn_rename.hpp"
#include "compiler/base/strings.hpp"
#include "validate/rules/wording.hpp"

namespace cine::lsp::yarn {
namespace {

using Locations = std::vector<Location>;

class ScriptDocument : public Document {
 public:
  ScriptDocument(Workspace& workspace, const driver::Input& asset, const SourceFile& file)
      : workspace_(workspace), asset_(asset), parsed_(file) {
    if (asset.project->config)
      project_file_ = workspace.annotate(asset.project->config->file->path);
  }

  const SourceFile& file() const override { return parsed_.file; }
  Completion completion_at(std::size_t offset) override {
    return complete_script(workspace_, asset_, file(), offset);
  }
  std::vector<DocumentSymbol> symbols() override { return outline_of(parsed_); }
  Span span_to_rename(std::size_t offset) override { return renamed_at(offset).span; }

  std::optional<Hover> hover_at(std::size_t offset) override {
    const Name* name = parsed_.name_at(offset);
    std::string about = name != nullptr ? describe(*name) : "";
    if (about.empty()) return {};
    return Hover{name->span, std::move(about)};
  }

  Locations definitions_at(std::size_t offset) override {
    const Name* name = parsed_.name_at(offset);
    if (name == nullptr) return {};
    if (name->owner == "cutscene") return definitions_of_callee(*name);
    Locations found;
    for (const Name& other : mentions_of(*name)) {
      if (other.defines) found.push_back(location_of(other));
    }
    if (const std::optional<Mention> shared = shared_as(*name)) {
      std::ranges::copy(find_definitions(workspace_, *project_file_, *shared),
                        std::back_inserter(found));
    } else if (found.empty() && name->kind == Name::Kind::Variable) {
      found.push_back(location_of(mentions_of(*name).front()));
    }
    return found;
  }

  Locations references_at(std::size_t offset, bool with_definitions) override {
    const Name* name = parsed_.name_at(offset);
    if (name == nullptr || name->kind == Name::Kind::Text) return {};
    if (const std::optional<Mention> shared = shared_as(*name))
      return find_references(workspace_, *project_file_, *shared, with_definitions);
    Locations found;
    if (name->kind == Name::Kind::Title) found = outside_mentions(workspace_, asset_, name->text());
    for (const Name& other : mentions_of(*name)) {
      if (with_definitions || !other.defines) found.push_back(location_of(other));
    }
    std::ranges::stable_sort(found, {}, &Location::path);
    return found;
  }

  Renaming rename_at(std::size_t offset, std::string_view new_name) override {
    const Name& name = renamed_at(offset);
    if (name.kind == Name::Kind::Variable && new_name.starts_with('$')) new_name.remove_prefix(1);
    if (new_name == name.text()) return {};
    if (const std::optional<Mention> shared = shared_as(name))
      return {std::string(new_name),
              places_to_rename(workspace_, *project_file_, *shared, new_name)};
    require_own_rename(workspace_, asset_, name, new_name);
    return {std::string(new_name), references_at(offset, true)};
  }

 private:
  std::optional<Mention> shared_as(const Name& name) const {
    return project_file_ ? as_shared(*asset_.project, name) : std::nullopt;
  }

  std::vector<Name> mentions_of(const Name& name) const {
    std::vector<Name> names = names_in(workspace_, asset_, name.text());
    std::erase_if(names, [&](const Name& other) { return !other.may_be(name); });
    return names;
  }

  const Name& renamed_at(std::size_t offset) const {
    const Name* name = parsed_.name_at(offset);
    const bool is_declared_function =
        name != nullptr && name->kind == Name::Kind::Function && shared_as(*name);
    const bool is_own = name != nullptr && name->can_be_defined() &&
                        (name->kind == Name::Kind::Variable ||
                         std::ranges::any_of(mentions_of(*name), &Name::defines));
    if (!is_own && !is_declared_function)
      refuse_rename(
          "only nodes, variables, enumerations, cases and the functions that cine.yaml declares "
          "can be renamed");
    return *name;
  }

  /// `argument` is one of `parsed_.names`, where an entry comes straight after its asset's id.
  Locations definitions_of_callee(const Name& argument) const {
    if (argument.position == 0)
      return definitions_in_callee(workspace_, file().path, argument.text());
    const Name& id = *std::prev(&argument);
    return definitions_in_callee(workspace_, file().path, id.text(), argument.text());
  }

  std::string describe_title(std::string_view title) const {
    const driver::Unit* unit = workspace_.unit_of(asset_.path);
    if (unit == nullptr || !unit->can_play) return "";
    const ir::Asset& asset = *unit->asset;
    for (const auto entry : asset.entries.ids()) {
      if (asset[asset.entries[entry].name] != title) continue;
      const wire::EntryBounds& bounds = asset.bounds.entries[entry.index];
      return fmt::format("A play from here takes {}.",
                         validate::time_range(bounds.shortest, bounds.longest));
    }
    return "";
  }

  /// The line that declares the name.
  std::string describe_declaration(const Name& name) const {
    for (const Name& other : mentions_of(name)) {
      if (!other.defines) continue;
      const LineIndex lines(other.file->text);
      return code_span(
          trim(other.file->spelling(lines.line(lines.position(other.span.begin).line))));
    }
    return "";
  }

  std::string describe(const Name& name) const {
    if (name.kind == Name::Kind::Title) return describe_title(name.text());
    if (name.kind == Name::Kind::Variable && shared_as(name))
      return about_variable(*project_file_, name.text());
    if (name.kind == Name::Kind::Function && shared_as(name))
      return about_function(*project_file_, name.text());
    return name.can_be_defined() ? describe_declaration(name) : "";
  }

  Workspace& workspace_;
  const driver::Input& asset_;
  ParsedScript parsed_;
  std::unique_ptr<AnnotatedTree> project_file_;  ///< Null without a cine.yaml.
};

}  // namespace

std::unique_ptr<Document> open_script(Workspace& workspace, const std::string& path) {
  const driver::Input* asset = asset_of(workspace, path);
  const SourceFile* file = workspace.files().source(path);
  return asset != nullptr && file != nullptr
             ? std::make_unique<ScriptDocument>(workspace, *asset, *file)
             : nullptr;
}

}  // namespace cine::lsp::yarn
