#include "cli/lsp/workspace.hpp"

#include "cli/lua/house_rules/engine.hpp"
#include "compiler/base/disk.hpp"
#include "compiler/read/parsed_files.hpp"
#include "compiler/syntax/yarn/parser.hpp"
#include "validate/driver/document_kinds.hpp"
#include "validate/driver/string_files.hpp"

namespace cine::lsp {
namespace {

std::optional<read::Kind> kind_if_content(const SourceFile& file) {
  return syntax::syntax_of(file.path) ? read::parse_file(file).kind : std::nullopt;
}

/// A stage's partial or its `actorsFile` cannot be recognised by its own text.
bool is_stage_layer(const driver::Compilation& compilation, const SourceFile& file) {
  for (const driver::Unit& unit : compilation.units()) {
    for (const read::Stage* stage : unit.stages) {
      if (std::ranges::count(stage->layers, &file) > 0) return true;
    }
  }
  return false;
}

/// For a file that has only been begun: the one kind that has all of its fields so far. The last
/// may be half typed.
std::optional<read::Kind> only_kind_with(const syntax::Node& root) {
  std::vector<read::Kind> fitting;
  for (const driver::DocumentKind& kind : driver::document_kinds()) {
    std::size_t known = 0;
    std::size_t unknown = 0;
    for (std::size_t entry = 0; entry < root.entries(); ++entry) {
      if (field_named(*kind.table, root.key(entry).text) != nullptr) {
        ++known;
      } else if (root.value(entry).span.size() > 0) {
        ++unknown;
      }
    }
    if (kind.kind && !kind.table->is_partial && known > 0 && unknown == 0)
      fitting.push_back(*kind.kind);
  }
  return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
}

}  // namespace

const OpenFile* Workspace::find_open(const std::string& path) const {
  const auto found = open_.find(path);
  return found != open_.end() ? &found->second : nullptr;
}

void Workspace::put(const std::string& path, OpenFile file) {
  close(path);
  files_.set_unsaved(path, file.text);
  const std::optional<read::Kind> kind = kind_if_content(*files_.source(path));
  if (kind) file.last_kind = kind;
  if (kind || read::is_project_file(path) || syntax::yarn::is_script_path(path) ||
      syntax::yarn::is_project_path(path))
    to_check_.insert(path);
  if (syntax::string_format_of(path)) string_paths_.insert(path);
  open_[path] = std::move(file);
}

void Workspace::close(const std::string& path) {
  invalidate();
  files_.forget(path);
  to_check_.erase(path);
  string_paths_.erase(path);
  open_.erase(path);
}

/// Not every editor reports changes on the disk, and asking for a file's time costs far less than
/// reading it. A time is trusted only if it was taken before the reading, and was old enough then
/// that a further write would change it.
void Workspace::forget_changed_files() {
  using namespace std::chrono_literals;
  const auto settled = std::filesystem::file_time_type::clock::now() - 2s;
  for (const std::string& path : files_.read_so_far()) {
    if (open_.contains(path)) continue;
    std::error_code error;
    const auto written = std::filesystem::last_write_time(disk_path(path), error);
    Stamp& stamp = stamps_[path];
    if (stamp == written) continue;
    files_.forget(path);
    stamp = !error && written < settled ? Stamp(written) : std::nullopt;
  }
}

driver::Compilation& Workspace::compilation() {
  if (compilation_) return *compilation_;
  forget_changed_files();
  driver::Request request{.scripts = cli::lua_engine(),
                          .paths = {to_check_.begin(), to_check_.end()},
                          .workers = {.jobs = 1},
                          .proves_game = std::exchange(proves_game_next_, false),
                          .only_named = true};
  if (!request.proves_game) request.languages.emplace();
  return compilation_.emplace(files_, request);
}

void Workspace::compile_strings() {
  driver::Request request{.scripts = cli::lua_engine(),
                          .runs_house_rules = false,
                          .proves_game = false,
                          .languages = std::vector<std::string>{},
                          .keeps_assets = false};
  driver::Projects projects(files_, request);
  for (const std::string& path : string_paths_) {
    std::optional<driver::StringsOwner> owner = driver::find_strings_owner(files_, projects, path);
    if (!owner) continue;
    request.paths.push_back(std::move(owner->path));
    request.languages->push_back(std::move(owner->language));
  }
  if (!request.paths.empty()) of_strings_.emplace(files_, request);
}

Diagnostics Workspace::diagnostics() {
  const auto is_in_open_strings = [&](const Diagnostic& each) {
    return string_paths_.contains(each.file->path);
  };
  Diagnostics all = compilation().diagnostics();
  if (!of_strings_ && !string_paths_.empty()) compile_strings();
  if (!of_strings_) return all;
  std::erase_if(all, is_in_open_strings);
  std::ranges::copy_if(of_strings_->diagnostics(), std::back_inserter(all), is_in_open_strings);
  return all;
}

const driver::Unit* Workspace::unit_of(const std::string& path) {
  for (const driver::Unit& unit : compilation().units()) {
    if (unit.asset && unit.input.path == path) return &unit;
  }
  return nullptr;
}

std::optional<read::Kind> Workspace::likely_kind(const SourceFile& file) {
  const OpenFile* open = find_open(file.path);
  if (open == nullptr) return kind_if_content(file);
  if (open->last_kind) return open->last_kind;
  const std::optional<syntax::Syntax> syntax = syntax::syntax_of(file.path);
  if (is_stage_layer(compilation(), file)) return read::Kind::Stage;
  if (!syntax || !compilation().project_of(file.path).config) return {};
  return only_kind_with(parse_or_recover(file, *syntax).root);
}

std::unique_ptr<AnnotatedTree> Workspace::annotate(const std::string& path) {
  const driver::ProjectState& project = compilation().project_of(path);
  const SourceFile* file = files_.source(path);
  if (file == nullptr) return nullptr;
  if (read::is_project_file(path))
    return std::make_unique<AnnotatedTree>(*file, std::nullopt, project);
  const std::optional<read::Kind> kind = likely_kind(*file);
  return kind ? std::make_unique<AnnotatedTree>(*file, kind, project) : nullptr;
}

}  // namespace cine::lsp
