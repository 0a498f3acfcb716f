#pragma once

#include <initializer_list>

#include "compiler/read/cues/stage.hpp"

namespace cine::read {

/// A node of one of a stage's files, or none.
struct StageNode {
  const SourceFile* file = nullptr;
  const syntax::Node* node = nullptr;

  explicit operator bool() const { return node != nullptr; }
  StageNode operator[](std::string_view key) const {
    return {file, node != nullptr ? node->find(key) : nullptr};
  }
  StageLocation location() const { return {file, node != nullptr ? node->span : Span{}}; }
};

/// The files that one scene is made of.
struct StageLayers {
  std::vector<StageNode> own;        ///< The scene, and then the partial that it extends.
  std::vector<StageNode> inherited;  ///< Its manager scene, and the partial that that extends.
  std::vector<StageNode> actors;     ///< In the engine's order.
  bool lists_actors = false;

  /// A setting such as `world.cutscene.script`. The scene's own layers merge at every level, but a
  /// manager only supplies whole entries of `world` and `prefabs`.
  StageNode find(std::initializer_list<std::string_view> path) const;

  bool plays_cutscene() const;
};

/// Fills in what a stage says; `strings` keeps the texts that decoding has changed.
void read_stage(const StageLayers& layers, Arena& strings, Stage& stage);

}  // namespace cine::read
