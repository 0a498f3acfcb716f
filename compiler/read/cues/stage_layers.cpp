#include "compiler/read/cues/stage_layers.hpp"

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/read/cues/stage_fields.hpp"

namespace cine::read {
namespace {

StageNode find_in(std::span<const StageNode> layers, std::span<const std::string_view> path) {
  for (StageNode found : layers) {
    for (const std::string_view key : path) found = found[key];
    if (found) return found;
  }
  return {};
}

/// The engine never checks most of a scene file, so only the fields that cine reads are
/// type-checked.
class StageDecoder {
 public:
  StageDecoder(const StageLayers& layers, Arena& strings, Stage& stage)
      : layers_(layers), strings_(strings), stage_(stage) {}

  void run() {
    const Value script = decode_setting("script");
    if (script)
      stage_.url = as_word(layers_.find({"world", "loader", "assets", script.text, "url"}).node);
    if (const Value settle = decode_setting("settle")) {
      stage_.settle = settle.seconds();
    }
    if (script && stage_.url.empty()) report_unloaded(script);
    report_misspelt_settings();
    read_kinds();
    read_tremor();
    read_actors();
    read_page();
  }

 private:
  StageNode setting(std::string_view name) const {
    return layers_.find({"world", "cutscene", name});
  }

  Value decode(StageNode at, const Type& type, std::string_view what) {
    if (!at) return {};
    Reporter report(*at.file, stage_.diagnostics);
    return Decoder(report, strings_).value(*at.node, type, what);
  }

  Value decode_setting(std::string_view name) {
    return decode(setting(name), *field_named(stage::kSettings, name)->type, quoted(name));
  }

  void report_unloaded(const Value& script) {
    const StageNode assets = layers_.find({"world", "loader", "assets"});
    if (!assets || stage_.lacks_a_layer) return;
    std::vector<std::string_view> names;
    names.reserve(assets.node->entries());
    for (std::size_t entry = 0; entry < assets.node->entries(); ++entry)
      names.push_back(assets.node->key(entry).text);
    std::erase(names, script.text);
    Reporter(*setting("script").file, stage_.diagnostics)
        .at(rules::kStageSetup, script.span(), "the loader has no asset {} with a `url`",
            quoted(script.text))
        .as(Severity::Warning)
        .suggest(script.text, names, "loader's assets");
  }

  void report_misspelt_settings() {
    std::vector<std::string_view> known;
    for (const Field& each : stage::kSettings.fields) known.push_back(each.name);
    const StageNode settings = layers_.find({"world", "cutscene"});
    for (std::size_t entry = 0; settings && entry < settings.node->entries(); ++entry) {
      const syntax::Node& key = settings.node->key(entry);
      if (std::ranges::count(known, key.text) > 0 || !guess(key.text, known)) continue;
      Reporter(*settings.file, stage_.diagnostics)
          .at(rules::kMisspeltField, key.span, "`world.cutscene` has no field {}", quoted(key.text))
          .suggest(key.text, known, "fields");
    }
  }

  void read_kinds() {
    const StageNode at = setting("kinds");
    const Value kinds = decode_setting("kinds");
    if (!kinds) return;
    std::vector<std::string_view> names;
    for (const syntax::Node& item : kinds.items()) {
      const Value kind = decode({at.file, &item}, *kinds.type->item, "a kind");
      if (!kind) return;
      names.push_back(kind.text);
    }
    stage_.kinds = std::move(names);
    stage_.kinds_location = at.location();
  }

  void read_tremor() {
    const StageNode at = setting("tremor");
    const Value waves = decode_setting("tremor");
    if (!waves) return;
    if (waves.items().size() != 3) {
      Reporter(*at.file, stage_.diagnostics)
          .at(rules::kBadValue, waves.span(), "`tremor` needs three pairs, for x, y and z");
      return;
    }
    Tremor tremor;
    for (int axis = 0; axis < 3; ++axis) {
      const Value wave =
          decode({at.file, &waves.items()[axis]}, *waves.type->item, "a pair of `tremor`");
      tremor.weights[axis] = wave.numbers[0];
      tremor.rates[axis] = wave.numbers[1];
    }
    stage_.tremor = tremor;
  }

  /// An actor is its kind's prefab with its own fields laid over it.
  StageNode field(StageNode actor, std::string_view kind, std::string_view name) const {
    return actor[name] ? actor[name] : layers_.find({"prefabs", kind, name});
  }

  Value decode_field(StageNode actor, std::string_view kind, std::string_view name,
                     std::string_view what) {
    return decode(field(actor, kind, name), *field_named(stage::kActor, name)->type, what);
  }

  void add_mark(StageNode actor) {
    const Value name = decode_field(actor, "mark", "name", "a mark's `name`");
    if (name.is_faulty()) stage_.marks.complete = false;
    if (!name || name.text.empty()) return;
    const Value point = decode_field(actor, "mark", "at", "a mark's `at`");
    if (point.is_absent() && actor) {
      Reporter(*actor.file, stage_.diagnostics)
          .at(rules::kStageSetup, actor.node->span,
              "the mark {} has no `at`, so it stands at the origin", quoted(name.text))
          .as(Severity::Warning)
          .help("a mark's place is `at`, as `[x, z]`; `pos` is for the cast");
    }
    stage_.marks.points.try_emplace(name.text, point ? std::optional(point.point()) : std::nullopt);
  }

  double read_radians(StageNode written, std::string_view kind) {
    constexpr double kWholeTurn = 6.3;  // Two pi, rounded up as authors write it.
    const double yaw = as_number(written.node).value_or(0);
    const bool can_be_cast = !stage_.kinds || std::ranges::count(*stage_.kinds, kind) > 0;
    if (can_be_cast && std::isfinite(yaw) && std::abs(yaw) > kWholeTurn) {
      Reporter(*written.file, stage_.diagnostics)
          .at(rules::kYawInDegrees, written.node->span,
              "a stage's `yaw` is in radians, and {} is more than a whole turn", decimal(yaw))
          .help("for {} degrees, write {}", decimal(yaw),
                thousandths(to_radians(wrap_degrees(yaw))));
    }
    return std::abs(yaw) < 1e6 ? yaw : 0;
  }

  StageActor member(StageNode actor, std::string_view kind) {
    StageActor found{.kind = kind,
                     .name = as_word(field(actor, kind, "name").node),
                     .location = actor.location()};
    found.yaw_radians = read_radians(field(actor, kind, "yaw"), kind);
    // Games keep all sorts of things under `pos`, so one that is no position is no fault.
    if (const StageNode position = field(actor, kind, "pos")) {
      Diagnostics ignored;
      Reporter report(*position.file, ignored);
      const Value point = Decoder(report, strings_).value(*position.node, types::kVec3, "");
      if (point) found.position = point.point();
      found.has_own_position = point && actor["pos"];
    }
    return found;
  }

  void read_actors() {
    // With no list of actors, the only mark is the one that the `mark` prefab names.
    if (!layers_.lists_actors) return add_mark({});
    std::vector<StageActor>& actors = stage_.actors.emplace();
    StageNode cutscene;
    for (const StageNode& actor : layers_.actors) {
      const std::string_view kind = as_word(actor["is"].node);
      if (kind == "mark") {
        add_mark(actor);
      } else if (kind != "cutscene") {
        actors.push_back(member(actor, kind));
      } else if (cutscene) {
        Reporter(*actor.file, stage_.diagnostics)
            .at(rules::kStageSetup, actor.node->span, "a stage may have only one cutscene actor")
            .note(*cutscene.file, cutscene.node->span, "this is the first");
      } else {
        cutscene = actor;
        stage_.starts = decode_field(actor, kind, "starts", "`starts`").flag();
        for (StageActor& earlier : actors) earlier.precedes_cutscene = true;
      }
    }
  }

  /// A scene that lists the `cutscene` plugin is one of the original engine's, with its needs. A
  /// stage that was written for cine alone has none of them.
  void read_page() {
    const StageNode plugins = layers_.own.front()["plugins"];
    if (!plugins) return;
    const std::span<const syntax::Node> names = plugins.node->items();
    const auto own = std::ranges::find(names, "cutscene", &syntax::Node::text);
    if (own == names.end()) return;
    check_plugin_order(plugins, *own);
    if (layers_.lists_actors && stage_.marks.complete && !stage_.lacks_a_layer &&
        !layers_.plays_cutscene()) {
      Reporter(*plugins.file, stage_.diagnostics)
          .at(rules::kStageSetup, own->span, "this stage has no cutscene actor, so nothing plays")
          .as(Severity::Warning)
          .help("put `{{ \"is\": \"cutscene\" }}` first in `actors`");
    }
    read_panels({plugins.file, own->span});
  }

  void check_plugin_order(StageNode plugins, const syntax::Node& own) {
    const std::span<const syntax::Node> names = plugins.node->items();
    for (const std::string_view other : {"render3d", "chasecamera3d", "ui"}) {
      const auto found = std::ranges::find(names, other, &syntax::Node::text);
      const bool must_precede = other == "render3d";
      if (found == names.end() || (&*found < &own) == must_precede) continue;
      Reporter(*plugins.file, stage_.diagnostics)
          .at(rules::kStageSetup, own.span, "`cutscene` must be listed {} `{}`",
              must_precede ? "after" : "before", other)
          .as(Severity::Warning);
    }
  }

  void read_panels(StageLocation plugin) {
    const StageNode panels = layers_.find({"world", "ui", "panels"});
    stage_.panels_location = panels ? panels.location() : plugin;
    std::vector<std::string_view>& present = stage_.panels.emplace();
    for (const std::string_view name : {kTopPanel, kBottomPanel, kVeilPanel, kLinePanel}) {
      if (layers_.find({"world", "ui", "panels", name})) present.push_back(name);
    }
  }

  const StageLayers& layers_;
  Arena& strings_;
  Stage& stage_;
};

}  // namespace

StageNode StageLayers::find(std::initializer_list<std::string_view> path) const {
  const std::span keys(path.begin(), path.size());
  return find_in(find_in(own, keys.first(2)) ? own : inherited, keys);
}

bool StageLayers::plays_cutscene() const {
  return std::ranges::any_of(
      actors, [](const StageNode& actor) { return as_word(actor["is"].node) == "cutscene"; });
}

void read_stage(const StageLayers& layers, Arena& strings, Stage& stage) {
  StageDecoder(layers, strings, stage).run();
}

}  // namespace cine::read
