#pragma once

#include "compiler/read/schema_names.hpp"

namespace cine::read::scene {

enum class ActorType : std::uint8_t { Virtual, SelfClone, Persistent };
enum class LookMode : std::uint8_t { Fixed, Static, Actor, Forward };

extern const Table kScene;

/// The variants of a track. A track's options are also the fields of its `data`.
extern const Table kCameraTrack;
extern const Table kActorTrack;
extern const Table kMotionTrack;
extern const Table kActionTrack;
extern const Table kEffectTrack;

/// The fields of a keyframe, for each variant of a track.
extern const std::array<const Table*, 5> kKeyTables;

/// The keys of an equipment mapping.
extern const Type kSlot;

}  // namespace cine::read::scene
