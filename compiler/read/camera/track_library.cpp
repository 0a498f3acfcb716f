#include "compiler/read/camera/track_library.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/read/camera/readers.hpp"
#include "compiler/read/kinds.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::read {
namespace {

void copy_track(const ir::Asset& source, std::string_view path, ir::Asset& asset) {
  wire::Track track = source.tracks.rows().front();
  track.name = asset.add_name(path);
  track.points.first = asset.points.size();
  for (const wire::Point& point : source.points.rows()) asset.points.add(point);
  asset.tracks.add(track);
}

/// A dolly's speed becomes a time, now that the track's length is known.
void time_dollies(ir::Asset& asset, Reporter& report) {
  for (ir::View& view : asset.views.rows()) {
    for (const wire::Track& track : asset.tracks.rows()) {
      if (view.track_speed == 0 || asset[track.name] != asset[view.track]) continue;
      const double length = asset.points[track.points].back().distance;
      view.track_secs = ride_time(length, view.track_speed, view.place, report).value_or(kNoTime);
    }
  }
}

/// The file has been named as a track, so one field of a track is enough to take it for one.
bool is_meant_as_track(const ParsedFile& parsed) {
  if (parsed.kind) return parsed.kind == Kind::Track;
  return std::ranges::any_of(std::array{"points", "secs", "speed"}, [&](std::string_view field) {
    return parsed.document->root.find(field) != nullptr;
  });
}

void read_track_file(const ParsedFile& parsed, TrackFile& found) {
  found.diagnostics = parsed.diagnostics;
  if (!parsed.document || !is_meant_as_track(parsed)) return;
  Reporter report(*found.file, found.diagnostics);
  syntax::report_repeated_keys(parsed.document->root, report);
  found.track = read_camera_track(*parsed.document, "track", report);
}

}  // namespace

std::vector<std::string> track_folders(const std::string& naming_file,
                                       const ProjectConfig* project) {
  std::vector<std::string> folders{paths::parent(naming_file)};
  if (project == nullptr) return folders;
  folders.insert(folders.begin(), project->folder);
  for (const Written& root : project->assets.value_or(std::vector<Written>{}))
    folders.push_back(paths::join(project->folder, root.text));
  return folders;
}

const TrackFile* TrackLibrary::find(std::string_view path, const SourceFile& naming_file,
                                    const ProjectConfig* project) {
  for (const std::string& folder : track_folders(naming_file.path, project)) {
    const SourceFile* file = files_.source(paths::join(folder, path));
    if (file == nullptr) continue;
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = read_.try_emplace(file, TrackFile{.file = file});
    if (is_new && syntax::syntax_of(file->path)) read_track_file(*parsed_.of(*file), entry->second);
    return &entry->second;
  }
  return nullptr;
}

std::vector<const TrackFile*> TrackLibrary::attach(ir::Asset& asset, const ProjectConfig* project,
                                                   Reporter& report) {
  std::vector<const TrackFile*> used;
  std::set<std::string_view> tried;
  std::set<std::string_view> found_paths;
  for (const ir::Reference& reference : asset.references) {
    if (reference.vocabulary != Vocabulary::Tracks || !tried.insert(reference.name).second)
      continue;
    const TrackFile* found =
        find(reference.name, *asset.file->part_at(reference.place.span.begin).file, project);
    if (found == nullptr) continue;
    found_paths.insert(reference.name);
    used.push_back(found);
    if (has_errors(found->diagnostics)) continue;
    if (found->track) {
      copy_track(*found->track, reference.name, asset);
    } else {
      report
          .at(rules::kForeignTrack, reference.place,
              "{} is not a track that cine can read, so it is left to the game",
              quoted(reference.name))
          .help("a track has `points`, and `secs` or `speed`");
    }
  }
  // A track that was found need not be checked against the project's `assets`.
  std::erase_if(asset.references, [&](const ir::Reference& reference) {
    return reference.vocabulary == Vocabulary::Tracks && found_paths.contains(reference.name);
  });
  time_dollies(asset, report);
  return used;
}

}  // namespace cine::read
