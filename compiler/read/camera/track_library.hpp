#pragma once

#include <map>
#include <mutex>

#include "compiler/ir/asset.hpp"
#include "compiler/read/parsed_files.hpp"
#include "compiler/read/project_config.hpp"
#include "compiler/source/files.hpp"

namespace cine::read {

/// A file that some asset names as a track.
struct TrackFile {
  const SourceFile* file = nullptr;
  std::optional<ir::Asset> track;  ///< None if it is no track, or does not parse.
  Diagnostics diagnostics;
};

/// Finds the tracks that assets name, and reads each once. Safe for several threads.
class TrackLibrary {
 public:
  TrackLibrary(Files& files, ParsedFiles& parsed) : files_(files), parsed_(parsed) {}

  /// Copies into the asset each track that it names and that can be found: from the project's
  /// folder, else from the asset's, else under the project's `assets`. Returns the files that it
  /// found.
  std::vector<const TrackFile*> attach(ir::Asset& asset, const ProjectConfig* project,
                                       Reporter& report);

 private:
  const TrackFile* find(std::string_view path, const SourceFile& naming_file,
                        const ProjectConfig* project);

  Files& files_;
  ParsedFiles& parsed_;
  std::mutex mutex_;
  std::map<const SourceFile*, TrackFile> read_;
};

/// Where a track's path may start, in the order in which they are tried.
std::vector<std::string> track_folders(const std::string& naming_file,
                                       const ProjectConfig* project);

}  // namespace cine::read
