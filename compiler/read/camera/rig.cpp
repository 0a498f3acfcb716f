#include <map>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/read/blend.hpp"
#include "compiler/read/camera/fields.hpp"
#include "compiler/read/camera/readers.hpp"
#include "compiler/read/document_reader.hpp"
#include "compiler/read/set.hpp"

namespace cine::read {
namespace {

using wire::Body;
using wire::Effect;

constexpr std::uint8_t bit_of(Body body) {
  return static_cast<std::uint8_t>(1U << static_cast<unsigned>(body));
}

std::uint8_t usual_bodies(Effect effect) {
  if (effect == Effect::Lean) return bit_of(Body::FirstPerson);
  const bool is_personal =
      effect == Effect::LookAt || effect == Effect::Recoil || effect == Effect::Landing;
  return is_personal ? bit_of(Body::FirstPerson) | bit_of(Body::ThirdPerson) : UINT8_MAX;
}

template <class Enum>
Enum variant_of(const Record& record, const Type& type) {
  return static_cast<Enum>(std::ranges::find(type.variants, record.table) - type.variants.begin());
}

class RigReader {
 public:
  RigReader(DocumentReader& reader, const Record& top, bool takes_defaults)
      : reader_(reader),
        decoder_(reader.decoder),
        asset_(reader.asset),
        top_(top),
        takes_defaults_(takes_defaults) {}

  void run() {
    coverage_ = read_coverage(decoder_.record(top_["coverage"]));
    read_stand_ins(top_["stand_ins"], coverage_.head);
    if (!top_["cameras"]) views_.mark_incomplete();
    for_each(top_["cameras"], "camera", "name", [&](const Record& camera) { read_camera(camera); });
    for_each(top_["volumes"], "volume", "name", [&](const Record& volume) { read_volume(volume); });
    for_each(top_["points_of_interest"], "point of interest", "name",
             [&](const Record& point) { read_interest(point); });
    for_each(top_["obstacles"], "obstacle", "",
             [&](const Record& box) { asset_.obstacles.add({read_shape(box)}); });
    decoder_.set_subject({});
    read_director(decoder_.record(top_["director"]));
    asset_.has_all_cameras = views_.is_complete();
  }

 private:
  template <class Read>
  void for_each(const Value& list, std::string_view noun, std::string_view label,
                const Read& read) {
    for (std::size_t index = 0; index < list.items().size(); ++index) {
      const syntax::Node& node = list.items()[index];
      const Table& table = *list.type->item->table;
      decoder_.set_subject(
          Subject::named(noun, as_word(unwrapped(node, table).find(label)), index));
      read(decoder_.record(node, table));
    }
  }

  void read_stand_ins(const Value& stand_ins, double head) {
    std::map<std::string_view, std::pair<Value, Record>> by_name;
    for (std::size_t entry = 0; entry < stand_ins.entries(); ++entry) {
      const Value name = decoder_.key(*stand_ins.node, entry);
      decoder_.set_subject(Subject::named("stand-in", name.text));
      Record fields = decoder_.record(stand_ins.node->value(entry), *stand_ins.type->item->table);
      if (name) by_name[name.text] = {name, std::move(fields)};
    }
    for (const auto& [text, entry] : by_name) {
      ir::Member& member = asset_.members[subject(entry.first)];
      member.placed = member.has_known_start = true;
      member.body = read_body_size(entry.second, head);
      member.position = entry.second["position"].point();
      member.heading.yaw = entry.second["yaw"].number();
    }
  }

  /// Returns the member for a subject, adding it if it is new. Only the game can check the name.
  wire::MemberId subject(const Value& name) {
    if (!name) return {};
    if (subjects_.add(name.text, asset_.members.size())) {
      ir::Member member{{}, decoder_.place(name)};
      member.id = member.name = reader_.name(name);
      asset_.members.add(member);
    }
    return {subjects_.find(name.text)};
  }

  wire::Blend blend_of(const Value& field, bool is_level_by_default = false) {
    const Record blend = decoder_.record(field);
    wire::Blend result = read_blend(decoder_, blend["curve"], blend["secs"]);
    result.is_level = blend["level"].number_or(is_level_by_default ? 1 : 0) != 0;
    return result;
  }

  void read_camera(const Record& camera) {
    const Value& name = camera["name"];
    ir::View view{{}, decoder_.place(camera["priority"] ? camera["priority"].span() : name.span())};
    view.name = reader_.name(name);
    view.priority = camera["priority"].integer();
    view.live = camera["live"].flag();
    view.lens = read_lens(decoder_.record(camera["lens"]));
    view.blend_in = blend_of(camera["blend_in"]);
    view.modifiers = read_modifiers(camera["modifiers"]);
    if (const Value& body = camera["body"])
      read_body(decoder_.variant(*body.node, *body.type), *body.type, view);
    if (!name) views_.mark_incomplete();
    if (name && reader_.declare(views_, name, asset_.views.size())) asset_.views.add(view);
  }

  wire::Lens read_lens(const Record& lens) {
    const Value& near_plane = lens["near"];
    const Value& far_plane = lens["far"];
    if (near_plane && far_plane && near_plane.number() >= far_plane.number()) {
      decoder_.at(rules::kBadValue, far_plane.span(), "`far` must be beyond `near`, which is {}",
                  decimal(near_plane.number()));
    }
    return {lens["fov"].number(), near_plane.number(), far_plane.number(),
            lens["ortho_size"].number(), lens["focus"].number()};
  }

  void read_body(const Record& body, const Type& type, ir::View& view) {
    if (!body) return;
    view.body = variant_of<Body>(body, type);
    view.target = subject(body["target"]);
    view.offset = body["offset"].point() + kUp * body["height"].number();
    if (glm::length(view.offset) > kMaxCoordinate)
      decoder_.at(rules::kLimit, body.head, "its offset goes past the limit of 10^9 metres");
    view.frame_size = body["frame_size"].number();
    view.follow_lag = body["follow_damp"].number();
    view.look_lag = body["look_damp"].number();
    switch (view.body) {
      case Body::Fixed: return read_fixed(body, view);
      case Body::FirstPerson:
        view.highest_pitch = body["pitch_limit"].number();
        view.lowest_pitch = -view.highest_pitch;
        return;
      case Body::ThirdPerson: return read_orbit(body, view);
      case Body::Dolly: break;
    }
    view.track = reader_.name(body["track"]);
    if (body["secs"]) view.track_secs = body["secs"].seconds();
    view.track_speed = body["speed"].number();
    if (body["secs"] && body["speed"])
      decoder_.at(rules::kBadValue, body["speed"].span(),
                  "a dolly cannot have both `secs` and `speed`");
  }

  void read_fixed(const Record& body, ir::View& view) {
    const Value& point = body["look_at"];
    const Value& angle = body["yaw"] ? body["yaw"] : body["pitch"];
    view.parent = subject(body["parent"]);
    view.position = body["position"].point();
    if (angle) view.rotation = camera_rotation({body["yaw"].number(), body["pitch"].number()});
    if (!point) return;
    view.rotation = look_at(view.position, point.point());
    view.looks_at_itself = body["position"] && view.position == point.point();
    if (angle)
      decoder_.at(rules::kOverriddenField, angle.key->span, "{} has no effect beside `look_at`",
                  quoted(angle.key->text));
  }

  /// An orbit's yaw or pitch, from its own field or from its `place` in `yaw_pitch`.
  double orbit_angle(const Record& body, std::string_view name, std::size_t place) {
    const Value& own = body[name];
    const Value& pair = body["yaw_pitch"];
    if (!pair) return own.number();
    if (own) {
      decoder_.at(rules::kOverriddenField, own.key->span, "{} has no effect beside `yaw_pitch`",
                  quoted(name));
    }
    return decoder_.value(pair.items()[place], *field_named(*body.table, name)->type, quoted(name))
        .number();
  }

  /// Files follow scenes, where yaw is to the right and pitch down; look input is the other way.
  void read_orbit(const Record& body, ir::View& view) {
    const Value& limits = body["pitch_limit"];
    view.distance = body["distance"].number();
    view.least_distance = body["min_distance"].number();
    view.spring_arm = body["spring_arm"].number();
    view.yaw = 0 - orbit_angle(body, "yaw", 0);
    view.pitch = 0 - orbit_angle(body, "pitch", 1);
    view.highest_pitch = 0 - (limits ? limits.numbers[0] : -70);
    view.lowest_pitch = 0 - (limits ? limits.numbers[1] : 80);
    if (view.lowest_pitch > view.highest_pitch) {
      decoder_.at(rules::kBadValue, limits.span(), "`pitch_limit` must give the lowest first");
    }
    view.pitch = std::min(std::max(view.pitch, view.lowest_pitch), view.highest_pitch);
  }

  wire::Range<wire::Section::Modifiers> read_modifiers(const Value& list) {
    const std::uint32_t first = asset_.modifiers.size();
    Scope names("modifier in this list", "modifiers");
    for (const syntax::Node& item : list.items()) {
      const Record fields = decoder_.variant(item, *list.type->item);
      if (!fields) continue;
      wire::Modifier modifier{reader_.name(fields["name"]),
                              variant_of<Effect>(fields, *list.type->item),
                              fields["enabled"].flag(), fields["weight"].number()};
      if (fields["name"]) reader_.declare(names, fields["name"], 0);
      const Value& bodies = fields["bodies"];
      if (!bodies) modifier.bodies = usual_bodies(modifier.effect);
      for (const syntax::Node& body : bodies.items()) {
        modifier.bodies |= bit_of(decoder_.value(body, *bodies.type->item, "a body").word<Body>());
      }
      for (std::size_t index = camera::kSharedModifierFields; index < fields.values.size();
           ++index) {
        modifier.numbers.at(index - camera::kSharedModifierFields) = fields.values[index].number();
      }
      asset_.modifiers.add(modifier);
    }
    return asset_.modifiers.since(first);
  }

  wire::Shape read_shape(Record fields) {
    fields.related = camera::kShapeTables;
    wire::Shape shape{fields["shape"].text == "sphere", fields["position"].point(),
                      figure_rotation({fields["yaw"].number(), 0})};
    const Value& unused = fields[shape.is_sphere ? "half_extents" : "radius"];
    if (unused && !fields["shape"].is_faulty()) {
      decoder_.at(rules::kOverriddenField, unused.key->span, "{} has no effect on a {}",
                  quoted(unused.key->text), shape.is_sphere ? "sphere" : "box");
    }
    shape.half_extents = fields["half_extents"] ? fields["half_extents"].point() : Vec3{2};
    if (shape.is_sphere) shape.half_extents = Vec3{fields["radius"].number()};
    if (fields["scale"]) shape.half_extents *= fields["scale"].point();
    if (const Value& rotation = fields["rotation"]) {
      const Quat given{rotation.numbers[3], rotation.numbers[0], rotation.numbers[1],
                       rotation.numbers[2]};
      if (std::abs(glm::length(given) - 1) > 0.05)
        decoder_.at(rules::kBadValue, rotation.span(),
                    "`rotation` must be a quaternion of length 1");
      shape.rotation = glm::normalize(given);
      if (const Value& yaw = fields["yaw"])
        decoder_.at(rules::kOverriddenField, yaw.key->span,
                    "`yaw` has no effect beside `rotation`");
    }
    return shape;
  }

  void read_volume(const Record& fields) {
    ir::Volume volume{{},
                      decoder_.place(fields["priority"] ? fields["priority"].span() : fields.head)};
    volume.name = reader_.name(fields[fields["name"] ? "name" : "view"]);
    if (fields["name"]) reader_.declare(volumes_, fields["name"], 0);
    volume.view = {reader_.resolve(views_, fields["view"])};
    volume.parent = subject(fields["parent"]);
    volume.shape = read_shape(fields);
    volume.priority = fields["priority"].integer();
    volume.blend_in = read_blend(decoder_, fields["blend_curve"], {});
    if (volume.blend_in.curve == wire::Curve::Unset) volume.blend_in.curve = wire::Curve::EaseInOut;
    volume.blend_in.secs = fields["blend_in"].seconds();
    volume.blend_out = fields["blend_out"].seconds();
    if (fields) asset_.volumes.add(volume);
  }

  void read_interest(const Record& point) {
    if (point["name"]) reader_.declare(interests_, point["name"], 0);
    asset_.interests.add(
        {reader_.name(point["name"]), reader_.name(point[point["label"] ? "label" : "name"]),
         point["position"].point(), point["radius"].number(),
         figure_rotation({point["yaw"].number(), 0}) * Vec3{0, 0, 1}, point["cone"].number(),
         point["needs_sight"].flag(), point["priority"].integer(), point["fov"].number(),
         point["hold"].seconds(), point["auto"].flag(), subject(point["parent"])});
  }

  wire::Coverage read_coverage(const Record& fields) {
    if (!fields) return {};
    if (fields.is_valid && fields["nearest"].number() > fields["farthest"].number()) {
      decoder_.at(rules::kBadValue, fields.head, "`nearest` cannot be more than `farthest`");
    }
    return {fields["priority"].integer(), fields["fov"].number(),   fields["head"].number(),
            fields["distance"].number(),  fields["angle"].number(), fields["nearest"].number(),
            fields["farthest"].number()};
  }

  void read_director(const Record& director) {
    wire::Rig rig{.player_view = {reader_.resolve(views_, director["player_view"])},
                  .blend = blend_of(director["blend"], takes_defaults_),
                  .modifiers = read_modifiers(director["modifiers"]),
                  .coverage = coverage_};
    if (rig.blend.secs == kNoTime) rig.blend.secs = kSecond * 6 / 10;
    if (director) {
      rig.fov = director["fov"].number();
      rig.writes_focus = director["write_focus"].flag();
    }
    asset_.rig.add(rig);
  }

  DocumentReader& reader_;
  Decoder& decoder_;
  ir::Asset& asset_;
  const Record& top_;
  bool takes_defaults_;
  wire::Coverage coverage_;
  Scope subjects_{"subject", "subjects"};
  Scope views_{"camera", "cameras"};
  Scope volumes_{"volume", "volumes"};
  Scope interests_{"point of interest", "points of interest"};
};

}  // namespace

ir::Asset read_rig(const syntax::Document& document, std::string_view default_id, Reporter& report,
                   bool takes_defaults) {
  DocumentReader reader(document, report, {}, wire::AssetKind::Rig);
  const Record top = reader.top_level(camera::kRig, default_id);
  RigReader(reader, top, takes_defaults).run();
  reader.add_only_node({.state = Value::State::Good}, 0);
  return reader.finish();
}

}  // namespace cine::read
