#include "cli/preview/engine/frames.hpp"

#include "runtime/player/api_conversions.hpp"

namespace cine::cli::preview {
namespace {

void write_pose(const cine_vec3& position, const cine_quat& rotation, JsonWriter& json) {
  json.key("position").point(position);
  json.key("rotation").numbers({rotation.x, rotation.y, rotation.z, rotation.w});
}

void write_span(const cine_asset* asset, const cine_span& span, JsonWriter& json) {
  json.begin_object().key("name").text(span.name).key("start").number(span.start_byte);
  json.key("size").number(span.size_bytes).key("properties").begin_object();
  for (const cine_value& property : values_of(asset, span.properties)) {
    json.key(property.name != nullptr ? property.name : "");
    if (property.kind == CINE_VALUE_TEXT)
      json.text(property.text);
    else
      json.number(property.number);
  }
  json.end_object().end_object();
}

/// Writes one of the current texts with its markup into an open object.
void write_marked_text(const Player& player, cine_text_id id, const char* text, JsonWriter& json) {
  json.key("text").text(text).key("spans").begin_list();
  for (const cine_span& span : player.spans(id)) write_span(player.current_asset(), span, json);
  json.end_list().key("tags").begin_list();
  auto insert = sized<cine_insert>();
  for (std::uint32_t index = 0; cine_player_insert(player.get(), id, index, &insert) == CINE_OK;
       ++index) {
    if (!insert.is_engine_tag) continue;
    json.begin_object().key("start").number(insert.start_byte);
    json.key("size").number(insert.size_bytes).end_object();
  }
  json.end_list();
}

void write_line(const Playthrough& playthrough, const cine_line& line, JsonWriter& json) {
  json.begin_object();
  write_marked_text(playthrough.session().player(), CINE_TEXT_MAIN, line.text, json);
  json.key("speaker").text_or_null(line.speaker.id).key("name").text_or_null(line.name);
  json.key("shown").number(line.shown_bytes).key("audio").text_or_null(line.audio);
  json.key("age").seconds(playthrough.now() - playthrough.line_began()).end_object();
}

void write_choice(const Player& player, bool has_line, JsonWriter& json) {
  auto event = sized<cine_event>();
  if (cine_player_choice(player.get(), &event) != CINE_OK) return;
  if (event.as.choice.prompt != nullptr && !has_line) {
    write_marked_text(player, CINE_TEXT_MAIN, event.as.choice.prompt,
                      json.key("prompt").begin_object());
    json.end_object();
  }
  json.key("options").begin_list();
  cine_text_id id = 0;
  for (const cine_option& option : player.options()) {
    write_marked_text(player, id++, option.text, json.begin_object());
    json.key("offered").flag(option.offered).end_object();
  }
  json.end_list();
}

void write_figures(const sim::Session& session, JsonWriter& json) {
  const std::uint32_t members = play::unwrap(session.asset()).count(wire::Section::Members);
  json.key("figures").begin_list();
  for (std::uint32_t member = 0; member < members; ++member) {
    const std::optional<Transform> stance = session.stance(member, session.player().time());
    if (!stance) continue;
    const cine_transform pose = to_public(*stance);
    write_pose(pose.position, pose.rotation, json.begin_object().key("member").number(member));
    json.end_object();
  }
  json.end_list();
}

}  // namespace

void write_camera(const cine_camera& camera, double ortho_size, JsonWriter& json) {
  write_pose(camera.position, camera.rotation, json.begin_object());
  json.key("fov").number(camera.fov).key("ortho").number(ortho_size).end_object();
}

void write_frame(const Playthrough& playthrough, JsonWriter& json) {
  const sim::CombinedFrame frame = playthrough.simulation().frame();
  const Player& player = playthrough.session().player();
  auto output = sized<cine_output>();
  auto stats = sized<cine_director_stats>();
  if (cine_director_output(playthrough.simulation().director(), &output))
    cine_director_describe(playthrough.simulation().director(), &stats);
  json.begin_object().key("view").text_or_null(stats.view);
  if (frame.camera) write_camera(*frame.camera, output.ortho_size, json.key("camera"));
  json.key("lastCut").seconds(frame.last_cut).key("fade").number(frame.fade);
  json.key("bars").number(frame.bars).key("cueTime").seconds(player.frame().cue_time);
  json.key("events").number(static_cast<double>(playthrough.events_taken()));
  write_figures(playthrough.session(), json);
  if (frame.line) write_line(playthrough, *frame.line, json.key("line"));
  write_choice(player, frame.line.has_value(), json);
  json.end_object();
}

void write_candidates(const cine_director* director, const cine_who& speaker,
                      const cine_who& listener, JsonWriter& json) {
  std::array<cine_candidate, CINE_CANDIDATES> candidates{};
  json.begin_list();
  if (cine_director_candidates(director, &speaker, &listener, candidates.data()) == CINE_OK) {
    for (const cine_candidate& candidate : candidates) {
      json.begin_object().key("shot").text(words(wire::CoverShot{})[candidate.shot]);
      json.key("valid").flag(candidate.valid).key("score").number(candidate.score);
      write_camera(candidate.camera, 0, json.key("camera"));
      json.end_object();
    }
  }
  json.end_list();
}

}  // namespace cine::cli::preview
