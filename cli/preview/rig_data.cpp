#include "cli/preview/rig_data.hpp"

#include "cli/preview/node_recording.hpp"
#include "compiler/bake/pack.hpp"
#include "compiler/read/camera/readers.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::cli::preview {
namespace {

sim::HeadlessCameras::Locator stand_ins_of(const cine_asset* rig) {
  return [rig](std::string_view name, Time /*time*/) {
    return sim::HeadlessCameras::stand_in(rig, name);
  };
}

/// What the director shows from now until the track that it is playing, if any, has ended.
void write_camera_move(cine_director* director, JsonWriter& json) {
  const Time quiet = cine_director_quiet_for(director);
  const Time length = quiet == kNever ? 0 : quiet;
  SampledCurve curve(kCameraTolerances);
  for (Time time = 0;;) {
    auto output = sized<cine_output>();
    if (cine_director_output(director, &output)) {
      const auto& [position, rotation, fov] = output.camera;
      curve.add_pose(time, {position, rotation}, {fov, output.ortho_size});
    }
    if (time == length) break;
    const Time next = std::min(next_sample(time, 0), length);
    cine_director_advance(director, next - time);
    time = next;
  }
  curve.write(json.key("length").number(page_seconds(length)).key("camera"));
}

void write_view(const ir::Asset& asset, const cine_asset* rig, const ir::View& view,
                const LineIndex& lines, JsonWriter& json) {
  const std::string name(asset[view.name]);
  json.begin_object().key("name").text(name);
  write_span(lines, view.place.span, json.key("span"));
  json.key("fields").begin_object();
  json.key("body").text(wire::word_for(view.body));
  json.key("priority").number(view.priority);
  if (view.target) json.key("target").text(asset[asset.members[view.target].id]);
  if (view.track) json.key("track").text(asset[view.track]);
  if (view.lens.near_plane > 0) json.key("near").number(view.lens.near_plane);
  if (view.lens.far_plane > 0) json.key("far").number(view.lens.far_plane);
  if (view.blend_in.secs > 0) json.key("blend_in").seconds(view.blend_in.secs);
  json.end_object();

  sim::HeadlessCameras cameras(rig, stand_ins_of(rig));
  auto stats = sized<cine_director_stats>();
  cine_director_describe(cameras.director(), &stats);
  json.key("live").flag(stats.view != nullptr && name == stats.view);
  auto request = sized<cine_request>();
  cine_request_init(&request, name.c_str());
  request.priority = INT32_MAX;
  request.blend.curve = CINE_CURVE_CUT;
  request.blend.time = 0;
  cine_director_request(cameras.director(), &request, nullptr);
  write_camera_move(cameras.director(), json);
  json.end_object();
}

/// A track has no camera of its own, so a rig is made up to ride it.
BakedPack rig_of_one_camera() {
  const SourceFile file{
      .path = "rider.json",
      .text = R"({"cameras": [{"name": "rider", "body": {"fixed": {"position": [0, 0, 0]}}}]})"};
  Diagnostics none;
  Reporter report(file, none);
  syntax::Document document = syntax::parse(syntax::Syntax::Json, report).value();
  const ir::Asset rig = read::read_rig(document, "rider", report);
  assert(none.empty());
  return BakedPack::bake(std::array{&rig});
}

void write_track_as_view(const ir::Asset& asset, const cine_asset* track, const LineIndex& lines,
                         JsonWriter& json) {
  const BakedPack baked = rig_of_one_camera();
  sim::HeadlessCameras cameras(baked.assets().front(), stand_ins_of(baked.assets().front()));
  cine_director_play_track(cameras.director(), "rider", track, nullptr);

  const wire::Track& row = asset.tracks.rows().front();
  json.begin_object().key("name").text(asset.id).key("live").flag(true);
  write_span(lines, asset.head, json.key("span"));
  json.key("fields").begin_object().key("body").text("track").key("secs").seconds(row.secs);
  json.key("ease").text(wire::word_for(row.ease)).end_object();
  write_camera_move(cameras.director(), json);
  json.end_object();
}

/// The placeholder transform of a parent, or the identity if there is no parent.
Transform stand_in_for(const ir::Asset& asset, wire::MemberId parent) {
  if (!parent) return {};
  return {asset.members[parent].position, figure_rotation(asset.members[parent].heading)};
}

void write_scenery(const ir::Asset& asset, JsonWriter& json) {
  json.key("obstacles").begin_list();
  for (const wire::Obstacle& obstacle : asset.obstacles.rows()) {
    write_shape(obstacle.shape, json.begin_object());
    json.end_object();
  }
  json.end_list().key("volumes").begin_list();
  for (const ir::Volume& volume : asset.volumes.rows()) {
    const Transform parent = stand_in_for(asset, volume.parent);
    wire::Shape shape = volume.shape;
    shape.position = apply(parent, shape.position);
    shape.rotation = parent.rotation * shape.rotation;
    write_shape(shape, json.begin_object().key("name").text(asset[volume.name]));
    json.end_object();
  }
  json.end_list().key("interests").begin_list();
  for (const wire::Interest& interest : asset.interests.rows()) {
    json.begin_object().key("name").text(asset[interest.name]);
    write_point(apply(stand_in_for(asset, interest.parent), interest.position),
                json.key("position"));
    json.end_object();
  }
  json.end_list().key("points").begin_list();
  for (const wire::Point& point : asset.points.rows()) write_point(point.position, json);
  json.end_list();
}

/// Writes each stand-in's pose, and the cameras that would cover a talk between the first two that
/// are placed.
void write_stand_ins(const ir::Asset& asset, const cine_asset* rig, JsonWriter& json) {
  std::vector<cine_who> placed;
  json.key("standIns").begin_list();
  auto member = sized<cine_member_info>();
  for (std::uint32_t index = 0; cine_asset_member(rig, index, &member) == CINE_OK; ++index) {
    if (member.placed) placed.push_back({.index = CINE_NONE, .id = member.id});
    SampledCurve stance(kPoseTolerances);
    stance.add_pose(0, member.start);
    stance.write(json);
  }
  json.end_list();
  if (asset.kind != wire::AssetKind::Rig || placed.size() < 2) return;
  const sim::HeadlessCameras cameras(rig, stand_ins_of(rig));
  write_candidates(cameras.director(), placed[0], placed[1], json.key("candidates"));
}

}  // namespace

void write_rig(const ir::Asset& asset, const LineIndex& lines, JsonWriter& json) {
  const BakedPack pack = BakedPack::bake(std::array{&asset});
  const cine_asset* baked = pack.assets().front();
  json.key("cameras").begin_list();
  if (asset.kind == wire::AssetKind::Track) write_track_as_view(asset, baked, lines, json);
  for (const ir::View& view : asset.views.rows()) write_view(asset, baked, view, lines, json);
  json.end_list();
  write_scenery(asset, json);
  write_stand_ins(asset, baked, json);
}

}  // namespace cine::cli::preview
