#include "compiler/read/cues/stage.hpp"

#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/read/cues/stage_layers.hpp"
#include "compiler/read/kinds.hpp"

namespace cine::read {

/// Gathers the files of one scene.
class StageReader::Composer {
 public:
  Composer(StageReader& reader, StageNode scene) : reader_(reader) {
    stage.file = scene.file;
    stage.layers = {scene.file};
    layers.own = {scene};
    if (const StageNode partial = follow(scene["extends"])) {
      stage.extends = partial.file;
      layers.own.push_back(partial);
      add_actors_of(partial);
    }
    add_actors_of(scene);
  }

  /// The top of the file that `link` names. If there is none, that is noted in the stage.
  StageNode follow(StageNode link) {
    const std::string path = paths::with_forward_slashes(as_word(link.node));
    if (path.empty()) return {};
    const SourceFile* file = locate(paths::parent(link.file->path), path);
    if (file == nullptr) {
      stage.lacks_a_layer = true;
      Reporter(*link.file, stage.diagnostics)
          .at(rules::kMissingStageFile, link.node->span,
              "{} cannot be found, so its marks and cast are unknown", quoted(path));
      return {};
    }
    const ParsedFile& parsed = reader_.parsed(*file);
    stage.layers.push_back(file);
    if (parsed.document) return {file, &parsed.document->root};
    append(stage.diagnostics, parsed.diagnostics);
    stage.marks.complete = false;
    return {};
  }

  /// Takes what this scene lacks from its manager.
  void inherit(const Composer& manager) {
    layers.inherited = manager.layers.own;
    for (const StageNode& layer : layers.inherited) stage.layers.push_back(layer.file);
  }

  Stage finish() {
    read_stage(layers, reader_.strings_, stage);
    return std::move(stage);
  }

  StageLayers layers;
  Stage stage;

 private:
  /// A path that is rooted at the game's site is tried with fewer and fewer of its leading folders.
  const SourceFile* locate(const std::string& folder, std::string_view path) const {
    if (!path.starts_with('/')) return reader_.files_.source(paths::join(folder, path));
    for (; !path.empty(); path.remove_prefix(std::min(path.find('/', 1), path.size()))) {
      if (const SourceFile* file = reader_.files_.source(paths::join(folder, path.substr(1))))
        return file;
    }
    return nullptr;
  }

  void add_actors_of(StageNode scene) {
    for (const StageNode& list : {scene["actors"], follow(scene["actorsFile"])}) {
      if (!list) continue;
      layers.lists_actors = true;
      for (const syntax::Node& actor : list.node->items())
        layers.actors.push_back({list.file, &actor});
    }
  }

  StageReader& reader_;
};

const ParsedFile& StageReader::parsed(const SourceFile& file) {
  return **documents_.insert(parsed_.of(file)).first;
}

std::vector<Stage> StageReader::read(const SourceFile& file) {
  std::vector<Stage> stages;
  if (parsed_.kind_of(file).value_or(Kind::Stage) != Kind::Stage) return stages;
  const ParsedFile& top = parsed(file);
  if (!top.document) {
    if (top.kind == Kind::Stage) {
      stages.push_back({.file = &file,
                        .layers = {&file},
                        .marks = {.complete = false},
                        .diagnostics = top.diagnostics});
    }
    return stages;
  }
  Composer scene(*this, {&file, &top.document->root});
  const StageNode children = scene.layers.find({"prefabs", "scenemanager", "scenes"});
  for (std::size_t entry = 0; children && entry < children.node->entries(); ++entry) {
    const StageNode root =
        scene.follow(StageNode{children.file, &children.node->value(entry)}["file"]);
    if (!root || root.file == &file) continue;
    Composer child(*this, root);
    child.inherit(scene);
    if (child.layers.plays_cutscene() && child.layers.find({"world", "cutscene"})) {
      stages.push_back(child.finish());
    }
  }
  if (scene.layers.find({"world", "cutscene"}) &&
      (stages.empty() || scene.layers.plays_cutscene())) {
    stages.push_back(scene.finish());
  } else if (!stages.empty()) {
    append(stages.front().diagnostics, scene.stage.diagnostics);
  }
  return stages;
}

const std::vector<Stage>& StageReader::stages_in(const SourceFile& file) {
  const auto known = stages_.find(&file);
  return known != stages_.end() ? known->second : stages_.emplace(&file, read(file)).first->second;
}

}  // namespace cine::read
