#include "cine/cine.h"
#include "runtime/api/sized.hpp"
#include "runtime/player/api_conversions.hpp"
#include "runtime/player/places.hpp"

using namespace cine;

static_assert(CINE_SECOND == kSecond && CINE_NEVER == kNever && CINE_NO_TIME == kNoTime);

namespace {

/// In the order of the statuses' numbers.
constexpr std::array kStatusTexts{
    "no error",
    "an argument is null, unsized or out of range",
    "these bytes were not written by cine",
    "these bytes need a newer version of cine",
    "these bytes are damaged or cut short",
    "there is no such name, index or task",
    "the buffer is too small",
    "that cannot be done just now",
    "a member of the cast is not in the world",
    "the snapshot is of another asset",
    "the snapshot's node is no longer there",
    "the director has no room for another request",
    "two packs give one variable different types",
};
static_assert(kStatusTexts.size() == CINE_ERROR_CONFLICT + 1);

double ground_under(const cine_world* world, const cine_vec3& point, Time time) {
  return play::ground_height(api::copy_in(world), from_public(point), time, 0);
}

}  // namespace

const char* cine_version() {
  return CINE_VERSION_TEXT;
}

const char* cine_status_text(cine_status status) {
  const auto index = static_cast<std::size_t>(status);
  return index < kStatusTexts.size() ? kStatusTexts[index] : "unknown status";
}

cine_time cine_from_seconds(double seconds) {
  return seconds > 0 ? from_seconds(std::min(seconds, to_seconds(kEndOfTime))) : 0;
}

double cine_to_seconds(cine_time time) {
  return to_seconds(time);
}

cine_vec3 cine_placed(const cine_world* world, cine_vec3 point, cine_time time) {
  point.y += ground_under(world, point, time);
  return point;
}

cine_vec3 cine_rooted(const cine_world* world, cine_vec3 position, cine_time time) {
  position.y -= ground_under(world, position, time);
  return position;
}
