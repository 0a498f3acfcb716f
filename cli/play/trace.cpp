#include "cli/play/trace.hpp"

#include "runtime/director/state.hpp"

namespace cine::cli {
namespace {

void write_director(const cine_director* director, Json& json) {
  auto stats = sized<cine_director_stats>();
  cine_director_describe(director, &stats);
  json.key("view").text_or_null(stats.view).key("blend").number(stats.blend);
  json.key("in_sequence")
      .flag(stats.in_sequence)
      .key("point_of_interest")
      .text_or_null(stats.point_of_interest);
  json.key("requests").begin_list();
  auto request = sized<cine_request>();
  std::uint32_t id = 0;
  for (std::uint32_t index = 0; cine_director_request_at(director, index, &request, &id); ++index) {
    json.begin_object()
        .key("id")
        .number(id)
        .key("view")
        .text(request.view)
        .key("priority")
        .number(request.priority);
    json.key("source").text(
        words(direct::RequestSource{})[static_cast<std::size_t>(request.source)]);
    json.key("wins").flag(stats.view != nullptr && id == stats.request).end_object();
  }
  json.end_list().key("modifiers").begin_list();
  auto modifier = sized<cine_modifier_info>();
  for (std::uint32_t index = 0; cine_director_modifier_at(director, index, &modifier); ++index) {
    json.begin_object().key("type").text(modifier.type).key("name").text_or_null(modifier.name);
    json.key("view").text_or_null(modifier.view).key("enabled").flag(modifier.enabled);
    json.key("weight").number(modifier.weight).key("share").number(modifier.share).end_object();
  }
  json.end_list();
}

void write_placement(Json& json, const cine_vec3& position, const cine_quat& rotation) {
  json.key("position")
      .point(position)
      .key("rotation")
      .numbers({rotation.x, rotation.y, rotation.z, rotation.w});
}

}  // namespace

void write_event_fields(const Session* session, const cine_event& event, Json& json,
                        trace::Audience reader) {
  const cine_player* player = session != nullptr ? session->player().get() : nullptr;
  trace::EventFields(player, event, json, reader).write();
}

void write_frame_fields(const HeadlessGame& game, Json& json) {
  const Picture picture = game.picture();
  json.key("camera");
  if (picture.camera) {
    write_placement(json.begin_object(), picture.camera->position, picture.camera->rotation);
    json.key("fov").number(picture.camera->fov).end_object();
  } else {
    json.null();
  }
  json.key("fade").number(picture.fade).key("bars").number(picture.bars).key("line");
  if (picture.line) {
    json.begin_object().key("speaker").text_or_null(picture.speaker);
    json.key("text").text(picture.line->text).key("shown").number(picture.line->shown).end_object();
  } else {
    json.null();
  }
  json.key("actors").begin_object();
  for (const auto& [id, stance] : picture.actors) {
    write_placement(json.key(id).begin_object(), stance.position, stance.rotation);
    json.end_object();
  }
  json.end_object();
  if (game.director() == nullptr) return;
  write_director(game.director(), json.key("director").begin_object());
  json.end_object();
}

}  // namespace cine::cli
