#include "cli/preview/engine/rig_views.hpp"

#include "cli/preview/engine/frames.hpp"

namespace cine::cli::preview {
namespace {

/// The cameras that would cover a talk between the first two stand-ins.
void write_coverage(const cine_asset* rig, const cine_director* director, JsonWriter& json) {
  std::vector<cine_who> placed;
  auto member = sized<cine_member_info>();
  for (std::uint32_t index = 0; cine_asset_member(rig, index, &member) == CINE_OK; ++index) {
    if (member.placed) placed.push_back({.index = CINE_NONE, .id = member.id});
  }
  if (placed.size() >= 2) write_candidates(director, placed[0], placed[1], json.key("candidates"));
}

void cut_to(cine_director* director, const char* camera) {
  auto request = sized<cine_request>();
  cine_request_init(&request, camera);
  request.priority = INT32_MAX;
  request.blend.curve = CINE_CURVE_CUT;
  request.blend.time = 0;
  cine_director_request(director, &request, nullptr);
}

void write_cameras_at(const Json& times, cine_director* director, JsonWriter& json) {
  json.begin_list();
  Time now = 0;
  for (const Json& seconds : times.GetArray()) {
    const Time time = cine_from_seconds(seconds.GetDouble());
    cine_director_advance(director, time - std::exchange(now, time));
    auto output = sized<cine_output>();
    if (cine_director_output(director, &output))
      write_camera(output.camera, output.ortho_size, json);
    else
      json.null();
  }
  json.end_list();
}

}  // namespace

void write_rig_view(const Json& request, const Library& library, JsonWriter& json) {
  const cine_asset* rig = library.asset(request["rig"]);
  const char* camera = request["camera"].GetString();
  const auto stand_in = [rig](std::string_view name, Time /*time*/) {
    return sim::HeadlessCameras::stand_in(rig, name);
  };
  sim::HeadlessCameras cameras(rig, stand_in, library.set(request["set"]).get());
  cine_director* director = cameras.director();
  auto stats = sized<cine_director_stats>();
  cine_director_describe(director, &stats);
  json.key("live").flag(stats.view != nullptr && std::string_view(stats.view) == camera);
  write_coverage(rig, director, json);

  if (const cine_asset* track = library.asset(request["track"]))
    cine_director_play_track(director, camera, track, nullptr);
  else
    cut_to(director, camera);
  const Time ride = cine_director_quiet_for(director);
  json.key("length").seconds(ride == kNever ? 0 : ride);
  write_cameras_at(request["times"], director, json.key("cameras"));
}

}  // namespace cine::cli::preview
