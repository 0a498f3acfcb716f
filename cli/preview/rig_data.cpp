#include "cli/preview/rig_data.hpp"

#include "compiler/bake/bake.hpp"
#include "compiler/read/camera/readers.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::cli::preview {
namespace {

void write_view(const ir::Asset& asset, const ir::View& view, PlaceWriter& places,
                JsonWriter& json) {
  places.write(view.place, json.begin_object().key("name").text(asset[view.name]));
  json.key("fields").begin_object();
  json.key("body").text(wire::word_for(view.body));
  json.key("priority").number(view.priority);
  if (view.target) json.key("target").text(asset[asset.members[view.target].id]);
  if (view.track) json.key("track").text(asset[view.track]);
  if (view.lens.near_plane > 0) json.key("near").number(view.lens.near_plane);
  if (view.lens.far_plane > 0) json.key("far").number(view.lens.far_plane);
  if (view.blend_in.secs > 0) json.key("blend_in").seconds(view.blend_in.secs);
  json.end_object().end_object();
}

void write_track_as_view(const ir::Asset& asset, PlaceWriter& places, JsonWriter& json) {
  const wire::Track& row = asset.tracks.rows().front();
  places.write({asset.head, {}}, json.begin_object().key("name").text(asset.id));
  json.key("fields").begin_object().key("body").text("track").key("secs").seconds(row.secs);
  json.key("ease").text(wire::word_for(row.ease)).end_object().end_object();
}

/// Writes its members into an open object.
void write_shape(const wire::Shape& shape, JsonWriter& json) {
  write_transform({shape.position, shape.rotation}, json.key("sphere").flag(shape.is_sphere));
  write_point(shape.half_extents, json.key("half"));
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

void write_stand_ins(const ir::Asset& asset, JsonWriter& json) {
  json.key("standIns").begin_list();
  for (const wire::MemberId id : asset.members.ids()) {
    write_transform(stand_in_for(asset, id), json.begin_object().key("member").number(id.index));
    json.key("placed").flag(asset.members[id].placed).end_object();
  }
  json.end_list();
}

}  // namespace

void write_rig(const ir::Asset& asset, PlaceWriter& places, JsonWriter& json) {
  json.key("cameras").begin_list();
  if (asset.kind == wire::AssetKind::Track) write_track_as_view(asset, places, json);
  for (const ir::View& view : asset.views.rows()) write_view(asset, view, places, json);
  json.end_list();
  write_scenery(asset, json);
  write_stand_ins(asset, json);
}

std::string bake_with_rider(const ir::Asset& track) {
  const SourceFile file{
      .path = "rider.json",
      .text = R"({"cameras": [{"name": "rider", "body": {"fixed": {"position": [0, 0, 0]}}}]})"};
  Diagnostics none;
  Reporter report(file, none);
  syntax::Document document = syntax::parse(syntax::Syntax::Json, report).value();
  const ir::Asset rig = read::read_rig(document, "(rider)", report);
  assert(none.empty());
  return bake::bake(std::array{&track, &rig});
}

}  // namespace cine::cli::preview
