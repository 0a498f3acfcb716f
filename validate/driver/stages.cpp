#include "validate/driver/stages.hpp"

#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"

namespace cine::driver {

Stages::Stages(Files& files, read::ParsedFiles& parsed, std::span<const std::string> paths,
               const std::string& chosen)
    : finder_(files, parsed, paths) {
  if (chosen.empty()) return;
  const std::string path = paths::normal(chosen);
  const SourceFile& file = require_source(files, path);
  chosen_ = finder_.stages_using(file);
  std::erase_if(chosen_, [&](const read::Stage* stage) { return stage->file != &file; });
  if (chosen_.empty()) chosen_ = finder_.stages_in(file);
  if (chosen_.empty()) {
    throw Failure(Status::WrongCall,
                  fmt::format("{} is not a stage: it has no `world.cutscene`", quoted(path)));
  }
}

std::vector<const read::Stage*> Stages::of_sheet(const SourceFile& sheet,
                                                 const ProjectState& project) {
  if (!chosen_.empty()) return chosen_;
  std::vector<const read::Stage*> stages = finder_.find(sheet);
  // A sheet that is checked although it is excluded still has the stages beside it.
  if (is_excluded(project, sheet.path)) return stages;
  std::erase_if(stages,
                [&](const read::Stage* stage) { return is_excluded(project, stage->file->path); });
  return stages;
}

}  // namespace cine::driver
