#include "compiler/read/scene/tracks.hpp"

#include <map>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/read/scene/fields.hpp"

namespace cine::read::scene {
namespace {

class TrackReader {
 public:
  TrackReader(SceneContext& scene, const WrittenTrack& track)
      : scene_(scene),
        reader_(scene.reader),
        decoder_(scene.reader.decoder),
        track_(track),
        fields_(track.fields),
        name_(reader_.asset.add_name(track.id)) {}

  void run() {
    const Table* kind = fields_.table;
    decoder_.set_subject(Subject::named("track", track_.id));
    if (kind != &kCameraTrack && kind != &kEffectTrack) actor_ = read_actor();
    const bool moves = kind == &kCameraTrack || kind == &kActorTrack || kind == &kMotionTrack;
    if (moves) read_options();

    const Value& keys = fields_["keyframes"];
    const std::uint32_t first_cue = reader_.asset.cues.size();
    // Too few keys are a fault of the list, which does not hide those of the keys.
    const auto written =
        keys.node != nullptr ? keys.node->items() : std::span<const syntax::Node>{};
    for (std::uint32_t index = 0; index < written.size(); ++index) {
      read_key(written[index], *keys.type->item->table, index, moves);
    }
    number_cues(first_cue);
    if (moves) finish_movement();
  }

 private:
  wire::MemberId read_actor() {
    const Value& named = fields_["actor_id"];
    if (named.is_absent() && fields_.table == &kActorTrack) {
      return {scene_.actors.find(track_.id)};
    }
    const Value& data = fields_["data"];
    const bool may_be_in_data = data && data.node->shape != syntax::Shape::Map;
    if (named.is_absent() && !may_be_in_data) decoder_.missing(fields_, "actor_id");
    return {reader_.resolve(scene_.actors, named)};
  }

  void read_options() {
    ir::Channel& channel = movement_.channel;
    channel = {.name = name_, .actor = actor_, .place = decoder_.place(fields_.head)};
    const PathMode mode = read_path_mode(fields_["path-mode"]);
    channel.curved = mode != PathMode::Linear;
    channel.is_smooth = mode == PathMode::Smooth;
    if (fields_.table == &kCameraTrack) return read_look(decoder_.record(fields_["look-at"]));
    FacingRule& rule = movement_.rule;
    rule.facing = follows_path() ? Facing::Path : Facing::Keyed;
    rule.blends_look_at = fields_.table == &kActorTrack;
    if (const Value& point = fields_["look_at"]) rule.look_at = point.point();
  }

  PathMode read_path_mode(const Value& mode) {
    static constexpr auto kModes = wire::spellings("linear", "spline", "catmull-rom", "smooth");
    if (!mode || same_word(mode.text, kModes[0])) return PathMode::Linear;
    if (same_word(mode.text, kModes[1]) || same_word(mode.text, kModes[2])) return PathMode::Spline;
    if (same_word(mode.text, kModes[3])) return PathMode::Smooth;
    decoder_
        .at(rules::kUnknownPathMode, mode.span(),
            "{} is not a known path mode, so the track moves in straight lines", quoted(mode.text))
        .suggest(mode.text, kModes, "modes");
    return PathMode::Linear;
  }

  bool follows_path() {
    static constexpr auto kFollowing = wire::spellings("tangent", "follow_path");
    const Value& heading = fields_["heading"];
    if (!heading)
      return fields_["follow_path"].number_or(fields_.table == &kMotionTrack ? 1 : 0) != 0;
    const std::string_view word = trim(heading.text);
    if (word.empty() || same_word(word, kFollowing[0]) || same_word(word, kFollowing[1]))
      return true;
    if (guess(word, kFollowing)) {
      decoder_
          .at(rules::kUnknownPathMode, heading.span(),
              "{} is not a known heading, so the actor does not face along its path", quoted(word))
          .suggest(heading.text, kFollowing, "headings");
    }
    return false;
  }

  void read_look(const Record& look) {
    if (!look || look["mode"].is_faulty()) return;
    const auto mode = look["mode"].word<LookMode>();
    if (mode == LookMode::Forward) movement_.rule.facing = Facing::Path;
    if (mode == LookMode::Static || mode == LookMode::Actor) movement_.rule.facing = Facing::Target;
    if (const Value& point = companion(look, "target", mode == LookMode::Static, "static")) {
      movement_.channel.target_point = point.point();
    }
    const Value& actor = companion(look, "target-actor", mode == LookMode::Actor, "actor");
    movement_.channel.target_actor = {reader_.resolve(scene_.actors, actor)};
    if (look["height"])
      movement_.channel.look_height =
          companion(look, "height", mode == LookMode::Actor, "actor").number();
  }

  /// A field that one mode needs and the others ignore; absent unless it counts.
  const Value& companion(const Record& look, std::string_view name, bool is_needed,
                         std::string_view mode) {
    static constexpr Value kIgnored;
    const Value& value = look[name];
    if (is_needed && value.is_absent()) decoder_.missing(look, name);
    if (!is_needed && value) {
      decoder_.at(rules::kOverriddenField, value.key->span,
                  "{} has no effect unless the mode is `{}`", quoted(value.key->text), mode);
    }
    return is_needed ? value : kIgnored;
  }

  bool is_past_end(const Value& tick) const {
    return tick && scene_.duration && tick.number() > scene_.duration.number();
  }

  void read_key(const syntax::Node& node, const Table& table, std::uint32_t index, bool moves) {
    decoder_.set_subject({Subject::Form::Key, index, track_.id, {}, as_number(node.find("tick"))});
    Record key = decoder_.record(node, table);
    if (!key) return;
    key.related = kKeyTables;
    const Value& tick = key["tick"];
    if (is_past_end(tick)) {
      decoder_
          .at(rules::kBadValue, tick.span(), "tick {} is past the end of the scene", tick.integer())
          .note(scene_.duration.span(),
                fmt::format("the scene lasts {} ticks", scene_.duration.integer()))
          .help("move the key, or lengthen `duration`; a second is {} ticks",
                decimal(1 / to_seconds(reader_.asset.tick_length)));
    }
    if (moves) read_moving_key(key);
    if (fields_.table == &kActionTrack || key["action"]) add_cue(key, read_act(key));
    if (fields_.table == &kEffectTrack) read_effects(key);
  }

  void read_moving_key(const Record& key) {
    WrittenKey written{
        .frame = {{.tick = static_cast<std::uint32_t>(key["tick"].number()),
                   .position = key["position"].point(),
                   .fov_degrees = key["fov"].number_or(70),
                   .easing = key["interpolation"].word<Easing>(),
                   .tick_length = static_cast<std::int32_t>(reader_.asset.tick_length)},
                  decoder_.place(key["tick"])},
        .has_fov = !key["fov"].is_absent()};
    if (const Value& yaw = key["yaw"]) written.yaw = read_yaw(decoder_, yaw);
    if (const Value& pitch = key["pitch"]) written.pitch = pitch.number();
    if (const Value& roll = key["roll"]) written.roll = wrap_degrees(roll.number());
    if (const Value& point = key["look_at"]) written.look_at = point.point();
    if (key["tick"]) {
      movement_.keys.push_back(written);
    } else {
      has_every_key_ = false;
    }
  }

  wire::Act read_act(const Record& key) {
    return {.who = actor_,
            .pose = reader_.name(key["pose"]),
            .action = reader_.name(key["action"]),
            .item_usage = reader_.name(key["item_usage"]),
            .equipment = read_equipment(reader_, key["equipment"]),
            .turns_head = static_cast<bool>(key["head_yaw"]),
            .head_yaw = read_yaw(decoder_, key["head_yaw"]),
            .tilts_head = static_cast<bool>(key["head_pitch"]),
            .head_pitch = key["head_pitch"].number()};
  }

  void read_effects(const Record& key) {
    if (key["sound"].node == nullptr && key["particle"].node == nullptr && key.is_valid) {
      decoder_.at(rules::kMissingField, key.head,
                  "an effect key needs `sound`, `particle` or both");
    }
    if (const Record sound = decoder_.record(key["sound"])) {
      add_cue(key, wire::Sound{.cue = reader_.name(sound["name"]),
                               .volume = sound["volume"].number(),
                               .pitch = sound["pitch"].number()});
    }
    if (const Record particle = decoder_.record(key["particle"])) {
      add_cue(key, wire::Particle{reader_.name(particle["type"]),
                                  static_cast<std::uint32_t>(particle["count"].number()),
                                  particle["offset"].point(), particle["speed"].number()});
    }
  }

  void add_cue(const Record& key, const ir::Action& action) {
    const Value& tick = key["tick"];
    const Place place = decoder_.place(key.head);
    reader_.asset.cues.add({.at = static_cast<Time>(tick.number()) * reader_.asset.tick_length,
                            .index = place.subject.index,
                            .name = name_,
                            .action = action,
                            .place = place,
                            .when = tick.span(),
                            .faulty = !key.is_valid,
                            .has_time = tick && !is_past_end(tick)});
  }

  /// Events count keys in the order of time, so that the written order leaves no trace in the
  /// bytes.
  void number_cues(std::uint32_t first) {
    std::uint32_t last_written = wire::kNone;
    std::uint32_t count = 0;
    for (ir::Cue& cue : reader_.asset.cues[reader_.builder.sort_cues_since(first)]) {
      if (cue.index != last_written) ++count;
      last_written = cue.index;
      cue.index = count - 1;
    }
  }

  void finish_movement() {
    std::vector<WrittenKey>& keys = movement_.keys;
    const auto tick = [](const WrittenKey& key) { return key.frame.key.tick; };
    if (!std::ranges::is_sorted(keys, {}, tick)) std::ranges::stable_sort(keys, {}, tick);
    for (std::size_t index = 1; index < keys.size() && has_every_key_; ++index) {
      const double before = keys[index - 1].frame.key.fov_degrees;
      if (keys[index].has_fov || before == keys[index].frame.key.fov_degrees) continue;
      decoder_.report()
          .at(rules::kFovReset, keys[index].frame.place,
              "this key has no `fov`, so the lens goes from {} back to 70", decimal(before))
          .help("write `fov: {}` to keep it, or `fov: 70` if the zoom is meant", decimal(before));
    }
    if (!keys.empty()) scene_.movements.push_back(std::move(movement_));
  }

  SceneContext& scene_;
  DocumentReader& reader_;
  Decoder& decoder_;
  const WrittenTrack& track_;
  const Record& fields_;
  wire::Name name_;
  wire::MemberId actor_;
  Movement movement_;
  bool has_every_key_ = true;
};

}  // namespace

void read_track(SceneContext& scene, const WrittenTrack& track) {
  TrackReader(scene, track).run();
}

double read_yaw(Decoder& decoder, const Value& yaw) {
  if (std::abs(yaw.number()) <= 180) return yaw.number();
  const double wrapped = wrap_degrees(yaw.number());
  Reporter::Builder fault =
      decoder.at(rules::kYawOutOfRange, yaw.span(), "a yaw of {} is the same as {}",
                 decimal(yaw.number()), decimal(wrapped));
  fault.help("write {}; a turn always takes the short way", decimal(wrapped));
  // The span takes in an anchor or a tag, which must stay.
  if (decoder.report().file().spelling(yaw.span()) == yaw.node->text)
    fault.fix(yaw.span(), decimal(wrapped));
  return wrapped;
}

wire::Values read_equipment(DocumentReader& reader, const Value& equipment) {
  struct Worn {
    Value slot;
    Value item;
  };
  std::map<double, Worn> by_slot;
  for (std::size_t entry = 0; entry < equipment.entries(); ++entry) {
    const Worn worn{
        reader.decoder.value(equipment.node->key(entry), kSlot, "a slot"),
        reader.decoder.value(equipment.node->value(entry), *equipment.type->item, "an item")};
    if (!worn.slot || !worn.item) continue;
    const auto [first, is_new] = by_slot.try_emplace(worn.slot.number(), worn);
    if (!is_new && first->second.slot.node->text != worn.slot.node->text) {
      reader.decoder.at(rules::kDuplicateKey, worn.slot.span(), "the slot `{}` is given twice",
                        worn.slot.text);
    }
  }
  const std::uint32_t first = reader.asset.values.size();
  for (const auto& [order, worn] : by_slot) reader.value(worn.item, reader.name(worn.slot));
  return reader.asset.values.since(first);
}

}  // namespace cine::read::scene
