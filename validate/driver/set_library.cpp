#include "validate/driver/set_library.hpp"

#include "compiler/base/log.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/camera/track_library.hpp"

namespace cine::driver {

void SetLibrary::read_into(Entry& entry, const std::string& path) {
  try {
    syntax::gltf::SetContent content = syntax::gltf::read_set(path, files_);
    log("the set {} has {} triangles", path, content.triangles.size());
    entry.set.scenery = std::make_shared<const geometry::Scenery>(std::move(content.triangles),
                                                                  std::move(content.parts));
    // A mark's height is from the ground.
    for (const auto& [name, point] : content.empties)
      entry.set.marks.points.try_emplace(
          entry.names.copy(name_from_bytes(name)),
          raised(point, -geometry::ground_height(entry.set.scenery.get(), point)));
  } catch (const syntax::gltf::Fault& fault) {
    entry.fault = fault;
    entry.set.marks.complete = false;
  }
}

const read::Set* SetLibrary::find(const read::Written& name, const read::ProjectConfig* project,
                                  Reporter& report) {
  static const read::Set missing{.marks = {.complete = false}};
  for (const std::string& folder : read::track_folders(report.file().path, project)) {
    const std::string path = paths::join(folder, name.text);
    if (files_.type(path) != FileType::Regular) continue;
    std::unique_lock lock(mutex_);
    Entry& entry = entries_[files_.identity(path)];
    lock.unlock();
    std::call_once(entry.is_read, [&] { read_into(entry, path); });
    if (entry.fault)
      report
          .at(entry.fault->is_limit ? rules::kLimit : rules::kBadValue, name.span, "{} {}",
              quoted(name.text), entry.fault->message)
          .help("{}", entry.fault->help);
    return &entry.set;
  }
  report.at(rules::kBadValue, name.span, "there is no file {}", quoted(name.text))
      .help("the path of a set starts at the project's folder, or at this file's");
  return &missing;
}

const read::Set* SetLibrary::of(const syntax::Node* own, const SourceFile& file,
                                const read::ProjectConfig* project, Diagnostics& diagnostics) {
  if (own == nullptr) {
    if (project == nullptr || project->set.text.empty()) return nullptr;
    Reporter report(*project->file, diagnostics);
    return find(project->set, project, report);
  }
  if (own->is_null()) return nullptr;
  Reporter report(file, diagnostics);
  const std::string path = paths::with_forward_slashes(own->is_container() ? "" : own->text);
  if (syntax::gltf::is_gltf_path(path)) return find({path, own->span}, project, report);
  // Another tool's field may have this name.
  report
      .at(rules::kUnknownField, own->span,
          "`set` is ignored, as it names no `.gltf` or `.glb` file")
      .as(Severity::Warning);
  return nullptr;
}

}  // namespace cine::driver
