#include "cli/report/trace.hpp"

#include "runtime/director/state.hpp"

namespace cine::cli {
namespace {

void write_director(const cine_director* director, JsonWriter& json) {
  auto stats = sized<cine_director_stats>();
  cine_director_describe(director, &stats);
  json.key("view").text_or_null(stats.view).key("blend").number(stats.blend);
  json.key("in_sequence").flag(stats.in_sequence);
  json.key("point_of_interest").text_or_null(stats.point_of_interest);
  json.key("requests").begin_list();
  auto request = sized<cine_request>();
  std::uint32_t id = 0;
  for (std::uint32_t index = 0; cine_director_request_at(director, index, &request, &id); ++index) {
    json.begin_object().key("id").number(id).key("view").text(request.view);
    json.key("priority").number(request.priority);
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

void write_placement(JsonWriter& json, const cine_vec3& position, const cine_quat& rotation) {
  json.key("position").point(position);
  json.key("rotation").numbers({rotation.x, rotation.y, rotation.z, rotation.w});
}

}  // namespace

void write_event_fields(const sim::Session* session, const cine_event& event, JsonWriter& json,
                        trace::Audience reader) {
  const cine_player* player = session != nullptr ? session->player().get() : nullptr;
  trace::EventFields(player, event, json, reader).write();
}

void write_story_value(const sim::StoryValue& value, JsonWriter& json) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    json.text(*text);
  } else if (const auto* truth = std::get_if<bool>(&value)) {
    json.flag(*truth);
  } else {
    json.number(std::get<double>(value));
  }
}

void write_frame_fields(const sim::Simulation& simulation, JsonWriter& json) {
  const sim::CombinedFrame frame = simulation.frame();
  json.key("camera");
  if (frame.camera) {
    write_placement(json.begin_object(), frame.camera->position, frame.camera->rotation);
    json.key("fov").number(frame.camera->fov).end_object();
  } else {
    json.null();
  }
  json.key("fade").number(frame.fade).key("bars").number(frame.bars).key("line");
  if (frame.line) {
    json.begin_object().key("speaker").text_or_null(frame.speaker);
    json.key("text").text(frame.line->text).key("shown").number(frame.line->shown).end_object();
  } else {
    json.null();
  }
  json.key("actors").begin_object();
  for (const auto& [id, stance] : frame.actors) {
    write_placement(json.key(id).begin_object(), stance.position, stance.rotation);
    json.end_object();
  }
  json.end_object();
  if (simulation.director() == nullptr) return;
  write_director(simulation.director(), json.key("director").begin_object());
  json.end_object();
}

}  // namespace cine::cli
