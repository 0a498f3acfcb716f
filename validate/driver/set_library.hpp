#pragma once

#include <mutex>

#include "compiler/read/project_config.hpp"
#include "compiler/read/set.hpp"
#include "compiler/syntax/gltf/gltf.hpp"

namespace cine::driver {

/// Finds the sets that assets name, and reads each once. Safe for several threads.
class SetLibrary {
 public:
  explicit SetLibrary(Files& files) : files_(files) {}

  /// The set that a document's `set` names, or else its project's; null if neither has one. One
  /// that cannot be read is reported, and has no scenery.
  const read::Set* of(const syntax::Node* own, const SourceFile& file,
                      const read::ProjectConfig* project, Diagnostics& diagnostics);

 private:
  struct Entry {
    std::once_flag is_read;
    read::Set set;
    std::optional<syntax::gltf::Fault> fault;
    Arena names;
  };

  const read::Set* find(const read::Written& name, const read::ProjectConfig* project,
                        Reporter& report);
  void read_into(Entry& entry, const std::string& path);

  Files& files_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace cine::driver
