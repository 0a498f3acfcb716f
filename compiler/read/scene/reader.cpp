#include "compiler/read/scene/reader.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/read/scene/fields.hpp"
#include "compiler/read/scene/tracks.hpp"
#include "compiler/read/set.hpp"

namespace cine::read {
namespace {

using namespace scene;

void read_actor(SceneContext& scene, const syntax::Node& node, const Table& table,
                std::size_t index) {
  DocumentReader& reader = scene.reader;
  Decoder& decoder = reader.decoder;
  decoder.set_subject(Subject::named("actor", as_word(node.find("id")), index));
  const Record actor = decoder.record(node, table);
  if (!actor["id"]) return scene.actors.mark_incomplete();
  const auto type = actor["type"].word<ActorType>();
  const Value& position = actor["initial_position"];
  if (position.is_absent() && type != ActorType::Persistent && !actor["type"].is_faulty()) {
    decoder.missing(actor, "initial_position");
  }
  ir::Member member{{}, decoder.place(actor["id"])};
  member.id = member.name = reader.name(actor["id"]);
  member.kind = reader.asset.add_name(actor["type"] ? actor["type"].text : "virtual");
  member.placed = true;
  member.has_known_start = static_cast<bool>(position);
  member.body = read_body_size(actor, actor["height"].number_or(1.8) - 0.2);
  member.position = position ? position.point() : Vec3{0, 64, 0};
  member.heading = {read_yaw(decoder, actor["initial_yaw"]), actor["initial_pitch"].number()};
  if (type == ActorType::Virtual)
    member.skin = actor["skin"] ? reader.name(actor["skin"]) : member.id;
  member.equipment = read_equipment(reader, actor["initial_equipment"]);
  if (reader.declare(scene.actors, actor["id"], reader.asset.members.size())) {
    reader.asset.members.add(member);
  }
}

/// Moves the options in a track's `data` onto the track. If both have one, the later counts.
void merge_options(Decoder& decoder, Record& track) {
  const Record data = decoder.record(track["data"]);
  const std::size_t first_option = track.values.size() - data.values.size();
  for (std::size_t index = 0; index < data.values.size(); ++index) {
    Value inner = data.values[index];
    Value& outer = track.values[first_option + index];
    if (inner.is_absent()) continue;
    if (outer.is_absent() || outer.span().begin < inner.span().begin) std::swap(inner, outer);
    if (!inner || !outer) continue;
    decoder
        .at(rules::kOverriddenField, inner.key->span, "{} has no effect, as it is given again",
            quoted(inner.key->text))
        .note(outer.key->span, "this one counts");
  }
}

std::optional<WrittenTrack> decode_track(Decoder& decoder, const syntax::Node& node,
                                         const Type& type, std::size_t index) {
  std::string_view id = as_word(node.find("id"));
  const Table* variant = id.empty() ? find_variant(type, as_word(node.find("type"))) : nullptr;
  if (variant != nullptr) id = decoder.keep(fmt::format("{}_track", variant->name));
  decoder.set_subject(Subject::named("track", id, index));
  Record fields = decoder.variant(node, type);
  if (!fields || fields.table == type.table) return {};
  merge_options(decoder, fields);
  if (fields["id"]) id = fields["id"].text;
  return WrittenTrack{std::move(fields), id};
}

/// An `actor` track declares its actor, unless the scene already has.
void declare_actor(SceneContext& scene, const WrittenTrack& track) {
  const Value& name = track.fields[track.fields["actor_id"].is_absent() ? "id" : "actor_id"];
  if (name.is_faulty()) return scene.actors.mark_incomplete();
  const std::string_view id = name ? name.text : track.id;
  const Span span = name ? name.span() : track.fields.head;
  ir::Asset& asset = scene.reader.asset;
  if (!scene.actors.add(id, asset.members.size(), span)) return;
  ir::Member member{{}, scene.reader.decoder.place(span)};
  member.id = member.name = asset.add_name(id);
  member.kind = asset.add_name("virtual");
  asset.members.add(member);
}

/// All tracks are decoded before any is read, as one may name an actor that a later one declares.
std::vector<WrittenTrack> decode_tracks(SceneContext& scene, const Value& written) {
  std::vector<WrittenTrack> tracks;
  for (std::size_t index = 0; index < written.items().size(); ++index) {
    const syntax::Node& node = written.items()[index];
    std::optional<WrittenTrack> track =
        decode_track(scene.reader.decoder, node, *written.type->item, index);
    if (!track) {
      // It may have been meant to declare an actor.
      const std::string_view type = as_word(node.find("type"));
      if (type.empty() || guess(type, {&kActorTrack.name, 1})) scene.actors.mark_incomplete();
      continue;
    }
    if (track->fields.table == &kActorTrack) declare_actor(scene, *track);
    tracks.push_back(std::move(*track));
  }
  return tracks;
}

/// Orders the channels as the player wants them, each starting from the heading that the one before
/// it left.
void add_channels(ir::Asset& asset, std::vector<Movement>& movements) {
  std::ranges::stable_sort(movements, {}, [](const Movement& movement) {
    return std::pair(movement.channel.actor, movement.keys.front().frame.key.tick);
  });
  for (Movement& movement : movements) {
    const wire::MemberId actor = movement.channel.actor;
    wire::Range<wire::Section::Channels>& own =
        actor ? asset.members[actor].channels : asset.cameras;
    Heading start = actor ? asset.members[actor].heading : Heading{};
    if (actor && own.count > 0) start = asset.channels[own].back().keys.back().key.heading;
    if (own.count++ == 0) own.first = asset.channels.size();
    resolve_facing(movement.keys, movement.rule, start, movement.channel);
    asset.channels.add(std::move(movement.channel));
  }
}

}  // namespace

ir::Asset read_scene(const syntax::Document& document, std::string_view default_id,
                     Reporter& report) {
  DocumentReader reader(document, report,
                        {.unknown_fields = Severity::Warning, .checks_struct_names = false},
                        wire::AssetKind::Scene);
  const Record top = reader.top_level(kScene, default_id);
  SceneContext scene{.reader = reader, .duration = top["duration"]};
  reader.asset.tick_length = std::llround(kSecond / top["rate"].number());
  const Time end = static_cast<Time>(scene.duration.number()) * reader.asset.tick_length;
  if (end > kMaxWritten)
    reader.decoder.at(rules::kLimit, scene.duration.span(),
                      "at this `rate`, the scene lasts more than 10^8 seconds");

  const Value& actors = top["actors"];
  if (actors.is_faulty()) scene.actors.mark_incomplete();
  for (std::size_t index = 0; index < actors.items().size(); ++index) {
    read_actor(scene, actors.items()[index], *actors.type->item->table, index);
  }

  for (const WrittenTrack& track : decode_tracks(scene, top["tracks"])) read_track(scene, track);

  add_channels(reader.asset, scene.movements);
  reader.add_only_node(scene.duration, end);
  return reader.finish();
}

}  // namespace cine::read
