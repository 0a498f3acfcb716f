#pragma once

#include "compiler/read/document_reader.hpp"
#include "compiler/read/scene/facing.hpp"

namespace cine::read::scene {

/// A track whose options are pooled with those in its `data`.
struct Track {
  Record fields;
  std::string_view id;
};

/// A moving track, read but for the headings that depend on the tracks before it.
struct Movement {
  ir::Channel channel;
  std::vector<WrittenKey> keys;
  FacingRule rule;
};

struct SceneContext {
  DocumentReader& reader;
  Scope actors{"actor", "actors"};
  Value duration;
  std::vector<Movement> movements;
};

/// Adds the track's cues to the asset, or its movement to the list.
void read_track(SceneContext& scene, const Track& track);

/// A yaw within ±180 degrees, with a warning if it was not.
double read_yaw(Decoder& decoder, const Value& yaw);

/// Items in the order of their slots.
wire::Values read_equipment(DocumentReader& reader, const Value& equipment);

}  // namespace cine::read::scene
