#include "cine/cine.h"
#include "runtime/api/sized.hpp"
#include "runtime/player/places.hpp"
#include "runtime/player/public_form.hpp"

using namespace cine;

static_assert(CINE_SECOND == kSecond && CINE_NEVER == kNever && CINE_NO_TIME == kNoTime);

const char* cine_version() {
  return CINE_VERSION_TEXT;
}

const char* cine_status_text(cine_status status) {
  switch (status) {
    case CINE_OK: return "no error";
    case CINE_ERROR_ARGUMENT: return "an argument is null, unsized or out of range";
    case CINE_ERROR_FORMAT: return "these bytes were not written by cine";
    case CINE_ERROR_VERSION: return "these bytes need a newer version of cine";
    case CINE_ERROR_DAMAGED: return "these bytes are damaged or cut short";
    case CINE_ERROR_NOT_FOUND: return "there is no such name, index or task";
    case CINE_ERROR_MEMORY: return "the buffer is too small";
    case CINE_ERROR_STATE: return "that cannot be done just now";
    case CINE_ERROR_CAST_MISSING: return "a member of the cast is not in the world";
    case CINE_ERROR_OTHER_ASSET: return "the snapshot is of another asset";
    case CINE_ERROR_NODE_GONE: return "the snapshot's node is no longer there";
    case CINE_ERROR_FULL: return "the director has no room for another request";
    default: return "unknown status";
  }
}

cine_time cine_from_seconds(double seconds) {
  return seconds > 0 ? from_seconds(std::min(seconds, to_seconds(kEndOfTime))) : 0;
}

double cine_to_seconds(cine_time time) {
  return to_seconds(time);
}

cine_vec3 cine_placed(const cine_world* world, cine_vec3 point, cine_time time) {
  point.y += play::ground_height(api::copy_in(world), from_public(point), time, 0);
  return point;
}

cine_vec3 cine_rooted(const cine_world* world, cine_vec3 position, cine_time time) {
  position.y -= play::ground_height(api::copy_in(world), from_public(position), time, 0);
  return position;
}
