#include "cli/commands/arguments.hpp"
#include "cli/commands/compile.hpp"
#include "cli/commands/output_files.hpp"
#include "cli/commands/playable.hpp"
#include "cli/export/gltf/export_play.hpp"
#include "cli/export/graph.hpp"
#include "cli/export/recording_script.hpp"
#include "cli/export/subtitles.hpp"
#include "cli/report/messages.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"

namespace cine::cli {

namespace {

validate::ReadingTime reading_time_for(const Context& context, const std::string& path) {
  driver::Projects projects(context.files, context.request);
  return {*projects.of_folder(paths::parent(path)).index, path};
}

bool has_voiced_line_without_key(const driver::Unit& unit) {
  if (!unit.has_strings() || !unit.languages->source->has_voice) return false;
  return std::ranges::any_of(validate::spoken_texts(*unit.asset), [&](const auto& spoken) {
    return !unit.asset->texts[spoken.text].has_written_key;
  });
}

Status export_recording_script(const Context& context, const std::string& output) {
  const driver::Compilation compilation(context.files, context.request);
  const Status status = report_on_stderr(compilation, context.console);
  require_not_a_source(context, output);
  if (status != Status::Success) return status;
  write_result(recording_script(compilation.units()), output, context.console);
  if (std::ranges::any_of(compilation.units(), has_voiced_line_without_key))
    write_warning(context.console,
                  "some lines have no key of their own, so an edit could give their recordings "
                  "to other lines; run `cine tag` before recording");
  return status;
}

}  // namespace

Status run_export(const Context& context, const ConvertOptions& options, const PlayOptions& route) {
  if (options.adds_reading_time && (options.to == "csv" || options.to == "gltf"))
    throw Failure(Status::WrongCall, "`--reading-time` is for `srt` and `vtt`");
  if (!(options.fps > 0 && options.fps <= 1000))
    throw Failure(Status::WrongCall, "`--fps` must be above 0, and at most 1000");
  if (options.to == "csv") return export_recording_script(context, options.output);
  const std::optional<LoadedPack> loaded = load_pack(context);
  if (!loaded || loaded->status != Status::Success) return Status::FaultyContent;
  std::optional<LoadedPack> rig_holder;
  const cine_asset* rig = find_rig(context, route, &loaded->pack, rig_holder);
  const cine_asset* asset = choose_played_asset(context, loaded->pack, route.asset);
  warn_of_unused_flags(asset, route, context.console);
  HeadlessGame game(inputs_for(route, loaded, rig_holder), rig);
  if (options.to == "gltf") {
    const std::optional<std::string> file = play_as_gltf(
        game, asset, {route.entry, options.fps, paths::extension(options.output) == ".glb"});
    check_play_ended(file.has_value(), game.simulation().world_state(), context.console);
    require_not_a_source(context, options.output);
    write_result(file.value(), options.output, context.console);
    return Status::Success;
  }
  std::optional<std::vector<Subtitle>> subtitles = subtitles_of(game, asset, route.entry);
  check_play_ended(subtitles.has_value(), game.simulation().world_state(), context.console);
  require_not_a_source(context, options.output);
  if (options.adds_reading_time)
    add_reading_time(subtitles.value(),
                     reading_time_for(context, paths::normal(single_path(context))));
  write_result(options.to == "srt" ? as_srt(subtitles.value()) : as_vtt(subtitles.value()),
               options.output, context.console);
  return Status::Success;
}

Status run_graph(const Context& context, const ConvertOptions& options) {
  const std::string& path = single_path(context);
  const driver::Compilation compilation(context.files, context.request);
  const Status status = report_on_stderr(compilation, context.console);
  const driver::Unit& unit = single_unit(compilation);
  if (!unit.asset || unit.asset->kind >= wire::AssetKind::Rig) {
    if (status != Status::Success) return status;
    throw Failure(Status::WrongCall,
                  fmt::format("{} is not a dialogue, a cue sheet or a scene", quoted(path)));
  }
  require_not_a_source(context, options.output);
  const Diagram diagram = diagram_of(unit);
  const bool is_mermaid = options.to == "mermaid";
  const std::string text = is_mermaid ? as_mermaid(diagram) : as_dot(diagram);
  write_result(text, options.output, context.console);
  if (!is_mermaid) return status;
  for (const std::string& message : exceeded_mermaid_limits(diagram, text))
    write_warning(context.console, message);
  return status;
}

}  // namespace cine::cli
