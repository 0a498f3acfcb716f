#pragma once

#include "compiler/read/document_reader.hpp"
#include "compiler/read/scene/facing.hpp"

namespace cine::read::scene {

/// A track whose options are merged with those in its `data`.
struct WrittenTrack {
  Record fields;
  std::string_view id;
};

/// A moving track, read except for the headings, which depend on the tracks before it.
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
void read_track(SceneContext& scene, const WrittenTrack& track);

/// Returns the yaw wrapped to ±180 degrees, with a warning if it had to be wrapped.
double read_yaw(Decoder& decoder, const Value& yaw);

/// Adds the items to the asset, in the order of their slots.
wire::Values read_equipment(DocumentReader& reader, const Value& equipment);

}  // namespace cine::read::scene
