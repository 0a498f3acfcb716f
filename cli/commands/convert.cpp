#include "cli/commands/arguments.hpp"
#include "cli/commands/compile.hpp"
#include "cli/commands/output_files.hpp"
#include "cli/export/convert/import_camera.hpp"
#include "cli/export/convert/writers.hpp"
#include "cli/report/messages.hpp"
#include "compiler/bake/bake.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "validate/driver/document_kinds.hpp"

namespace cine::cli {
namespace {

void adapt_to_syntax(read::Outline& outline, std::optional<read::Kind> kind,
                     syntax::Syntax target) {
  const auto is_schema = [](const read::Outline& field) { return field.key == "$schema"; };
  if (target == syntax::Syntax::Ron) std::erase_if(outline.children, is_schema);
  // A rig without both `director` and `cameras` is recognised only by its variant name.
  const bool lacks_rig_keys =
      std::ranges::count(outline.children, "director", &read::Outline::key) +
          std::ranges::count(outline.children, "cameras", &read::Outline::key) <
      2;
  if (kind == read::Kind::Rig && lacks_rig_keys) outline.form = read::Outline::Form::Variant;
}

/// Whether the converted text, in its source's folder and on the same stage, bakes to the same
/// bytes as the source.
bool bakes_to_same_bytes(const Context& context, const driver::Unit& source,
                         const std::string& text, const std::string& extension) {
  driver::Request request = context.request;
  request.paths = {fmt::format("{}.{}", paths::without_extension(source.input.path), extension)};
  request.runs_house_rules = false;
  if (request.stage.empty() && !source.stages.empty())
    request.stage = source.stages.front()->file->path;
  Files files;
  files.set_unsaved(request.paths.front(), text);
  const driver::Compilation compilation(files, request);
  const driver::Unit& result = compilation.units().front();
  const auto bytes = [](const driver::Unit& unit) { return bake::bake(std::array{&*unit.asset}); };
  return result.can_play && bytes(result) == bytes(source);
}

void warn_of_losses(const syntax::Document& document, const driver::Unit& unit, Console& console) {
  if (document.comments.empty()) return;
  const auto is_suppression = [&](Span comment) {
    return document.file->spelling(comment).find("cine:") != kNowhere;
  };
  const bool has_suppressions = std::ranges::any_of(document.comments, is_suppression);
  write_warning(
      console,
      fmt::format("comments are not carried over, and {} has {}{}", unit.input.path,
                  document.comments.size(),
                  has_suppressions ? "; an `x-allow` field can stand in for a `cine: allow`" : ""));
}

/// Throws a `Failure` unless the output may be overwritten. An earlier conversion counts as a
/// source, yet may be replaced if it has the source's name, or if there is no project and it is not
/// the source's stage.
void require_may_replace(const Context& context, const driver::Unit& unit,
                         const std::string& output) {
  const auto stem = [&](const std::string& path) {
    return std::string(paths::without_extension(context.files.identity(path)));
  };
  const auto is_output = [&](const read::Stage* stage) {
    return stem(stage->file->path) == stem(output);
  };
  const bool is_guarded = unit.input.project->config || std::ranges::any_of(unit.stages, is_output);
  require_not_an_input(context, output);
  if (is_guarded && stem(output) != stem(unit.input.path)) require_not_a_source(context, output);
}

Status convert_camera(const Context& context, const std::string& path, syntax::Syntax target,
                      const std::string& output) {
  if (context.files.type(path) != FileType::Regular)
    throw Failure(Status::WrongCall, fmt::format("there is no file {}", quoted(path)));
  std::string json;
  try {
    const std::string id =
        repair_utf8(paths::without_extension(paths::file_name(output.empty() ? path : output)));
    json = scene_of_camera(syntax::gltf::read_camera(path, context.files), id);
  } catch (const syntax::gltf::Fault& fault) {
    throw Failure(Status::FaultyContent, fmt::format("{} {}{}{}", quoted(path), fault.message,
                                                     fault.help.empty() ? "" : "; ", fault.help));
  }
  const SourceFile scene = SourceFile::decode(path, std::move(json));
  Diagnostics faults;
  Reporter report(scene, faults);
  const std::optional<syntax::Document> document = syntax::parse(syntax::Syntax::Json, report);
  if (!document)
    throw Failure(Status::FaultyContent,
                  fmt::format("the camera of {} has too many keys for one scene", quoted(path)));
  std::vector<Span> altered;
  require_not_an_input(context, output);
  const schema::Table* table = driver::document_kind(read::Kind::Scene).table;
  const read::Outline outline = read::outline_of(*document, table, nullptr, altered);
  write_result(write_as(target, outline), output, context.console);
  return Status::Success;
}

}  // namespace

Status run_convert(const Context& context, const ConvertOptions& options) {
  const std::string& path = single_path(context);
  if (driver::has_source_extension(path) ? !syntax::syntax_of(path)
                                         : context.files.type(path) == FileType::Folder)
    throw Failure(Status::WrongCall,
                  "Yarn cannot be converted; `cine dump` shows what it is baked to");
  const syntax::Syntax target = *syntax::syntax_of("to." + options.to);
  if (syntax::syntax_of(options.output).value_or(target) != target)
    throw Failure(Status::WrongCall,
                  fmt::format("{} would not be read as {}", quoted(options.output), options.to));
  if (syntax::gltf::is_gltf_path(path))
    return convert_camera(context, path, target, options.output);
  const driver::Compilation compilation(context.files, context.request);
  const Status status = report_on_stderr(compilation, context.console);
  if (status != Status::Success) return status;
  const driver::Unit& unit = compilation.units().front();
  Diagnostics ignored;
  Reporter report(*unit.file, ignored);
  std::optional<syntax::Document> document = syntax::parse(*syntax::syntax_of(path), report);
  const std::optional<read::Kind> kind = document ? read::recognise(*document) : std::nullopt;
  if (!kind) throw Failure(Status::WrongCall, fmt::format("{} is not content", quoted(path)));

  // Most of a stage is the game's, so none of it is put in cine's idiom.
  const schema::Table* table =
      kind != read::Kind::Stage ? driver::document_kind(kind).table : nullptr;
  std::vector<Span> altered;
  read::Outline outline =
      read::outline_of(*document, table, unit.input.project->config.get(), altered);
  adapt_to_syntax(outline, kind, target);
  const std::string text = write_as(target, outline);
  if (unit.asset && !bakes_to_same_bytes(context, unit, text, options.to)) {
    throw Failure(Status::FaultyContent,
                  fmt::format("as {}, {} would not bake to the same bytes, so nothing was written",
                              options.to, path));
  }
  warn_of_losses(*document, unit, context.console);
  if (!altered.empty()) {
    write_warning(context.console,
                  fmt::format("{} of other tools became plain text, lists or maps; the first is {}",
                              counted(altered.size(), "value"),
                              quoted(unit.file->spelling(altered.front()))));
  }
  if (unit.asset && !unit.stages.empty())
    write_warning(context.console, fmt::format("{} names this cue sheet by its present file",
                                               unit.stages.front()->file->path));
  require_may_replace(context, unit, options.output);
  write_result(text, options.output, context.console);
  return Status::Success;
}

}  // namespace cine::cli
