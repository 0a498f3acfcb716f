#include "cli/preview/asset_data.hpp"

#include "cli/preview/graph_data.hpp"
#include "cli/preview/rig_data.hpp"
#include "validate/footage/footage.hpp"

namespace cine::cli::preview {
namespace {

/// A larger source is left out of the page, which then gives line numbers without excerpts.
constexpr std::size_t kLargestSource = 2'000'000;

void write_sources(const SourceFile& file, JsonWriter& json) {
  json.key("sources").begin_list();
  for (const SourcePart& part : file.parts.empty() ? std::vector{SourcePart{&file}} : file.parts) {
    const std::string_view text = part.file->text;
    json.begin_object().key("file").text(part.file->path);
    json.key("text").text(text.size() <= kLargestSource ? text : "").end_object();
  }
  json.end_list();
}

void write_cast(const ir::Asset& asset, JsonWriter& json) {
  json.key("cast").begin_list();
  for (const ir::Member& member : asset.members.rows()) {
    const auto [red, green, blue, alpha] = member.color;
    json.begin_object().key("id").text(asset[member.id]);
    json.key("name").text(asset[member.name ? member.name : member.id]);
    json.key("height").number(member.body.height).key("radius").number(member.body.radius);
    if (red != 1 || green != 1 || blue != 1)
      write_point(glm::round(Vec3{red, green, blue} * 255.0), json.key("color"));
    json.end_object();
  }
  json.end_list().key("marks").begin_list();
  for (const wire::Mark& mark : asset.marks.rows()) {
    json.begin_object().key("name").text(asset[mark.name]).key("placed").flag(mark.placed);
    write_point(mark.point, json.key("position"));
    json.end_object();
  }
  json.end_list();
}

/// Writes its members into an open object.
void write_keyframe(const ir::Keyframe& frame, bool is_camera, PlaceWriter& places,
                    JsonWriter& json) {
  const Key& key = frame.key;
  json.key("time").seconds(key.time()).key("name").text("key");
  places.write(frame.place, json);
  json.key("fields").begin_object().key("tick").number(key.tick);
  write_point(key.position, json.key("position"));
  if (key.facing == Facing::Keyed) {
    json.key("yaw").number(key.heading.yaw).key("pitch").number(key.heading.pitch);
  } else {
    json.key("facing").text(wire::word_for(key.facing));
  }
  if (is_camera) json.key("fov").number(key.fov_degrees);
  json.key("interpolation").text(wire::word_for(key.easing)).end_object();
}

void write_channels(const ir::Asset& asset, PlaceWriter& places, JsonWriter& json) {
  json.key("channels").begin_list();
  for (const ir::Channel& channel : asset.channels.rows()) {
    json.begin_object().key("name").text(asset[channel.name]);
    if (channel.actor) json.key("actor").number(channel.actor.index);
    json.key("keys").begin_list();
    const Key* before = nullptr;
    for (const ir::Keyframe& frame : channel.keys) {
      write_keyframe(frame, !channel.actor, places, json.begin_object());
      if (!channel.actor && (before == nullptr || footage::is_cut(*before, frame.key)))
        json.key("isCut").flag(true);
      json.end_object();
      before = &frame.key;
    }
    json.end_list().end_object();
  }
  json.end_list();
}

void write_screen(const read::ProjectConfig* config, JsonWriter& json) {
  if (config == nullptr || !config->screen) return;
  json.key("screen").begin_object().key("bars").number(config->screen->bars);
  json.key("aspects").begin_list();
  for (const read::Aspect& aspect : config->screen->aspects) {
    json.begin_object().key("name").text(aspect.name);
    json.key("ratio").number(aspect.ratio).end_object();
  }
  json.end_list().end_object();
}

/// Writes a piece's key, and notes it as a part.
void write_part(const PiecePtr& piece, std::vector<PiecePtr>& parts, JsonWriter& json) {
  json.text(parts.emplace_back(piece)->key);
}

void write_language(const LanguageMedia& media, std::vector<PiecePtr>& parts, JsonWriter& json) {
  json.begin_object().key("code").text(media.language->code);
  if (const std::optional<validate::TextBox>& box = media.language->text_box) {
    json.key("box").begin_object().key("ems").number(box->width_in_ems());
    json.key("lines").number(box->lines()).key("fonts").begin_list();
    for (const PiecePtr& font : media.fonts) write_part(font, parts, json);
    json.end_list().end_object();
  }
  json.key("recordings").begin_object();
  for (const auto& [name, recording] : media.recordings)
    write_part(recording, parts, json.key(name));
  json.end_object().end_object();
}

}  // namespace

PiecePtr make_asset_piece(const driver::Unit& unit, const AssetMedia& media) {
  const ir::Asset& asset = unit.played();
  PlaceWriter places(*asset.file);
  JsonWriter json(JsonWriter::Layout::OneLine);
  json.begin_object().key("file").text(unit.input.path).key("id").text(asset.id);
  json.key("kind").text(wire::word_for(asset.kind));
  write_sources(*asset.file, json);
  write_cast(asset, json);
  write_graph(asset, places, json);
  write_screen(unit.input.project->config.get(), json);
  if (unit.can_play) write_channels(asset, places, json);
  if (unit.can_play && (asset.kind == wire::AssetKind::Rig || asset.kind == wire::AssetKind::Track))
    write_rig(asset, places, json);

  std::vector<PiecePtr> parts;
  if (media.set) write_part(media.set, parts, json.key("set"));
  json.key("languages").begin_list();
  for (const LanguageMedia& language : media.languages) write_language(language, parts, json);
  return make_piece(json.end_list().end_object().take(), std::move(parts));
}

}  // namespace cine::cli::preview
