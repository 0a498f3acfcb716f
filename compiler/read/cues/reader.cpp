#include "compiler/read/cues/reader.hpp"

#include <set>

#include "compiler/base/quoting.hpp"
#include "compiler/read/cues/cast.hpp"
#include "compiler/read/cues/defaults.hpp"
#include "compiler/read/cues/fields.hpp"
#include "runtime/math/trigonometry.hpp"

namespace cine::read {
namespace {

using namespace cues;

class CueSheetReader {
 public:
  CueSheetReader(DocumentReader& reader, const Record& sheet, const SheetDependencies& dependencies)
      : reader_(reader),
        decoder_(reader.decoder),
        asset_(reader.asset),
        sheet_(sheet),
        dependencies_(dependencies),
        cast_(reader, sheet, dependencies) {}

  void run() {
    const ProjectConfig* project = dependencies_.project;
    if (project != nullptr && !project->has_all_custom_kinds) decoder_.tolerate_unknown_variants();
    const Type cue_type = with_custom_cues(project, kCue);

    const std::span<const syntax::Node> cues = sheet_["cues"].items();
    asset_.cues.reserve(cues.size() + 1);
    for (std::uint32_t index = 0; index < cues.size(); ++index)
      read_cue(cues[index], cue_type, index);
    decoder_.set_subject({});
    const Time end = sheet_["end"].is_absent() ? natural_end(asset_) : sheet_["end"].seconds();
    add_go(end);
    take_settings();
    reader_.add_only_node(sheet_["end"], end);
  }

 private:
  void read_cue(const syntax::Node& node, const Type& type, std::uint32_t index) {
    const std::string_view kind = as_word(node.find("do"));
    const std::string_view name = kind == "shot" ? as_word(node.find("name")) : "";
    decoder_.set_subject({Subject::Form::Cue, index, name, kind, as_number(node.find("at"))});
    Record fields = decoder_.variant(node, type);
    fields.related = kCue.variants;  // A project's own kinds may have replaced some of them.
    const std::size_t failures = cast_.failures();
    const bool is_known = fields && fields.table != &kAnyCue;
    ir::Cue cue{.at = fields["at"].seconds(),
                .index = index,
                .name = name.empty() ? wire::Name{} : reader_.name(fields["name"]),
                .place = decoder_.place(fields.head),
                .when = fields["at"].span(),
                .has_time = static_cast<bool>(fields["at"])};
    // A cue of no known kind is a custom one that nothing declares.
    cue.action.emplace<wire::Custom>();
    if (is_known) cue.action = action(fields, index);
    cue.faulty = !fields.is_valid || cast_.failures() != failures;
    asset_.cues.add(cue);
  }

  ir::Action action(const Record& cue, std::uint32_t index) {
    if (const CustomKind* custom = custom_kind(cue.table->name)) return read_custom(cue, *custom);
    const std::string_view kind = cue.table->name;
    if (kind == "shot") return read_shot(cue, index);
    if (kind == "walk") return read_walk(cue);
    if (kind == "wait") return read_wait(cue);
    if (kind == "say") return read_say(cue, index);
    if (kind == "sound") return read_sound(cue);
    if (kind == "play")
      return wire::PlayClip{who(cue), name(cue, "clip"), cue["holds"].flag(), cue["rate"].number()};
    if (kind == "gesture") return wire::Gesture{who(cue), name(cue, "clip")};
    if (kind == "face") return wire::Face{who(cue), cast_.target(cue["to"])};
    if (kind == "fade") return wire::Fade{cue["to"].number(), cue["over"].seconds()};
    if (kind == "bars") return wire::Bars{cue["on"].flag(), cue["over"].seconds()};
    if (kind == "shake") return wire::Shake{cue["amp"].number(), cue["over"].seconds()};
    if (kind == "music") return wire::Music{name(cue, "name")};
    if (kind == "prepare") return wire::Prepare{cast_.target(cue["where"])};
    throw std::logic_error("a kind of cue has a table but no reader");
  }

  wire::MemberId who(const Record& cue) { return cast_.member(cue["who"]); }
  wire::Name name(const Record& cue, std::string_view field) { return reader_.name(cue[field]); }

  /// The cue's own value for a field, or else the sheet's.
  const Value& own_or_sheets(const Record& cue, std::string_view field) const {
    return cue[field] ? cue[field] : sheet_[field];
  }

  wire::Walk read_walk(const Record& cue) {
    wire::Walk walk{who(cue), cast_.target(cue["to"]), name(cue, "gear"),
                    own_or_sheets(cue, "limit").seconds()};
    walk.radius = sheet_[walk.to.member() ? "reach" : "stop"].number();
    walk.pace = sheet_["pace"].number();
    return walk;
  }

  wire::Say read_say(const Record& cue, std::uint32_t index) {
    const wire::MemberId speaker = who(cue);
    const wire::TextId text = reader_.text(cue["text"], cue["key"], std::to_string(index));
    if (text) asset_.texts[text].is_off_screen = cue["off_screen"].flag();
    return {speaker, text,
            cue["for"].is_absent() ? time_to_read(cue["text"].text) : cue["for"].seconds(),
            name(cue, "voice")};
  }

  double read_fov(const Record& cue) {
    constexpr double kHalfFrameMillimetres = 12;
    const Value& lens = cue["lens"];
    const bool has_lens = lens && decoder_.read_added([&] {
      if (cue["fov"])
        decoder_.at(rules::kBadValue, lens.span(), "a shot cannot have `lens` beside `fov`")
            .help("remove one of them");
      return !cue["fov"];
    });
    return has_lens ? to_degrees(2 * arc_tangent(kHalfFrameMillimetres, lens.number()))
                    : own_or_sheets(cue, "fov").number();
  }

  wire::Values read_via(const Value& via) {
    std::vector<wire::Target> places;
    const bool is_good = decoder_.read_added([&] {
      if (via.items().size() > wire::kMaxVia)
        decoder_.at(rules::kLimit, via.span(), "a dolly may pass at most {} places", wire::kMaxVia)
            .help("divide it into two shots, or use a scene");
      for (const syntax::Node& item : via.items())
        places.push_back(
            cast_.added_target(decoder_.value(item, *via.type->item, "a place of `via`")));
      return places.size() <= wire::kMaxVia &&
             std::ranges::count(places, wire::TargetKind::None, &wire::Target::kind) == 0;
    });
    if (!is_good) return {};
    const std::uint32_t first = asset_.values.size();
    for (const wire::Target& place : places)
      asset_.values.add({.kind = wire::ValueKind::Target, .target = place});
    return asset_.values.since(first);
  }

  void read_style(const Record& cue, std::uint32_t index) {
    wire::CueStyle style{.roll_degrees = wrap_degrees(cue["roll"].number())};
    if (cue["over"].number() > 0) {
      style.is_level = cue["level"].number_or(dependencies_.takes_defaults() ? 1 : 0) != 0;
      style.easing = cue["ease"].word<Easing>();
      style.via = read_via(cue["via"]);
    } else if (cue["via"] && !cue["over"].is_faulty()) {
      decoder_.at(rules::kOverriddenField, cue["via"].key->span, "`via` has no effect on a cut")
          .help("give the dolly its seconds as `over`");
    }
    if (!style.is_plain()) asset_.shot_styles[index] = style;
  }

  wire::Shot read_shot(const Record& cue, std::uint32_t index) {
    read_style(cue, index);
    const Value& pos = cue["pos"];
    const bool follows = !cue["follows"].is_absent();
    if (cue["frame"] && !follows) {
      decoder_.at(rules::kBadValue, cue["frame"].span(), "`frame` means nothing without `follows`")
          .help("name the member to follow, or remove `frame`");
    }
    const bool lacks_offset = follows && pos && pos.count != 3;
    if (lacks_offset) {
      decoder_.at(rules::kBadValue, pos.span(), "with `follows`, `pos` must be three numbers")
          .help("give the camera's offset from the member's feet, as `[x, up, z]`");
    }
    return {lacks_offset ? wire::Target{} : cast_.target(pos),
            cast_.target(cue["look"]),
            read_fov(cue),
            sheet_["head"].number(),
            cue["over"].seconds(),
            cast_.member(cue["follows"]),
            cue["frame"].text == "body"};
  }

  wire::Sound read_sound(const Record& cue) {
    if (cue["where"] && cue["who"]) {
      decoder_
          .at(rules::kBadValue, cue["where"].span(), "a sound cannot have both `where` and `who`")
          .help("keep `where` for a fixed place, or `who` to attach it to a member");
    }
    return {name(cue, "cue"), who(cue), cast_.target(cue["where"])};
  }

  wire::Wait read_wait(const Record& cue) {
    const Value& on = cue["on"];
    if (on.is_absent() && cue["who"].is_absent()) decoder_.missing(cue, "who");
    if (on && cue["who"])
      decoder_.at(rules::kBadValue, on.span(), "a wait cannot have both `who` and `on`");
    if (!on || cue["who"]) return {cast_.waited(cue["who"]), {}};
    const CustomKind* kind = custom_kind(on.text);
    if (kind != nullptr && kind->holds()) return {{}, use_kind(*kind)};
    report_unawaitable(on, kind);
    return {};
  }

  void report_unawaitable(const Value& on, const CustomKind* kind) {
    const ProjectConfig* project = dependencies_.project;
    if (project != nullptr && !project->has_all_custom_kinds) return;
    if (kind != nullptr) {
      decoder_.at(rules::kBadValue, on.span(), "{} cues cannot be waited for", quoted(on.text))
          .help("give that kind `holds` in cine.yaml");
      return;
    }
    // If cues of that kind are reported as unknown too, this would be a second error for one cause.
    const auto is_of_kind = [&](const syntax::Node& cue) {
      return as_word(cue.find("do")) == on.text;
    };
    const auto is_built_in = [&](const Table* table) { return table->name == on.text; };
    const auto [entry, is_new] = undeclared_.try_emplace(on.text);
    if (is_new) entry->second = std::ranges::any_of(sheet_["cues"].items(), is_of_kind);
    if (entry->second && std::ranges::none_of(kCue.variants, is_built_in)) return;
    std::vector<std::string_view> names;
    if (project != nullptr) {
      for (const auto& [name, custom] : project->custom_kinds) names.push_back(name);
    }
    decoder_
        .at(rules::kUnknownTarget, on.span(), "no custom kind of cue is named {}", quoted(on.text))
        .help("declare it under `cues` in cine.yaml; wait for a walk or the line with `who`")
        .suggest(on.text, names, "custom kinds");
  }

  const CustomKind* custom_kind(std::string_view name) const {
    if (dependencies_.project == nullptr) return nullptr;
    const auto found = dependencies_.project->custom_kinds.find(name);
    return found != dependencies_.project->custom_kinds.end() ? &found->second : nullptr;
  }

  wire::CustomKindId use_kind(const CustomKind& kind) {
    const auto [entry, is_new] = used_kinds_.try_emplace(&kind);
    if (is_new) entry->second = asset_.custom_kinds.add({reader_.copy_name(kind.table.name)});
    return entry->second;
  }

  wire::Custom read_custom(const Record& cue, const CustomKind& kind) {
    wire::Custom custom{.kind = use_kind(kind)};
    const std::uint32_t first = asset_.values.size();
    for (std::size_t index = kAnyCue.fields.size(); index < cue.values.size(); ++index) {
      const Value& value = cue.values[index];
      const std::string_view field = cue.table->fields[index].name;
      if (value.is_absent() || value.is_faulty()) continue;
      const wire::MemberId member = add_custom_value(value, reader_.copy_name(field));
      if (field == "who") custom.who = member;
    }
    custom.values = asset_.values.since(first);
    if (kind.holds())
      custom.limit = kind.holds_field.empty() ? kind.holds_time : hold_of(cue[kind.holds_field]);
    return custom;
  }

  Time hold_of(const Value& seconds) {
    return seconds && decoder_.value(*seconds.node, types::kSeconds, "a hold") ? seconds.seconds()
                                                                               : 0;
  }

  /// Returns the member that the value names, if it does. A list becomes one value an item.
  wire::MemberId add_custom_value(const Value& value, wire::Name field) {
    if (value.type->form == Form::List) {
      add_arguments(value, field);
    } else if (value && value.type->form == Form::Target) {
      asset_.values.add(
          {.name = field, .kind = wire::ValueKind::Target, .target = cast_.target(value)});
    } else {
      reader_.value(value, field);
    }
    if (value.type == &kWho) return cast_.member(value);
    return value.type == &kWaited ? cast_.waited(value) : wire::MemberId{};
  }

  wire::Values add_arguments(const Value& list, wire::Name name) {
    const std::uint32_t first = asset_.values.size();
    for (const syntax::Node& item : list.items()) {
      reader_.value(decoder_.value(item, *list.type->item, "an argument"), name);
    }
    return asset_.values.since(first);
  }

  /// Adds the kinds of entity that `go` moves: the first stage's `kinds`, or else the cast's.
  wire::Values add_kinds() {
    std::set<std::string_view> kinds;
    const Stage* stage = dependencies_.first_stage();
    if (stage != nullptr && stage->kinds) {
      kinds.insert(stage->kinds->begin(), stage->kinds->end());
    } else {
      for (const ir::Member& member : asset_.members.rows()) kinds.insert(asset_[member.kind]);
    }
    const std::uint32_t first = asset_.values.size();
    for (const std::string_view kind : kinds)
      asset_.values.add({.kind = wire::ValueKind::Text, .text = reader_.copy_name(kind)});
    return asset_.values.since(first);
  }

  void add_go(Time end) {
    const wire::Values arrive = add_arguments(sheet_["arrive"], {});
    if (!sheet_["go"]) return;
    asset_.cues.add({.at = end,
                     .action = wire::Go{reader_.name(sheet_["go"]), arrive, add_kinds()},
                     .place = decoder_.place(sheet_["go"])});
  }

  void take_settings() {
    const Stage* stage = dependencies_.first_stage();
    asset_.starts_itself = sheet_["auto"].flag() || (stage != nullptr && stage->starts);
    asset_.settle = stage != nullptr && stage->settle ? *stage->settle : kSecond / 2;
    if (stage != nullptr && stage->tremor) asset_.tremor = *stage->tremor;
    for (const Stage* each : dependencies_.stages) {
      check_panel<wire::Bars>(*each, kTopPanel);
      check_panel<wire::Bars>(*each, kBottomPanel);
      check_panel<wire::Fade>(*each, kVeilPanel);
      check_panel<wire::Say>(*each, kLinePanel);
    }
  }

  template <class Action>
  void check_panel(const Stage& stage, std::string_view panel) {
    if (!stage.panels || stage.lacks_a_layer || std::ranges::count(*stage.panels, panel) > 0)
      return;
    const auto user = std::ranges::find_if(asset_.cues.rows(), [](const ir::Cue& cue) {
      return std::holds_alternative<Action>(cue.action);
    });
    if (user == asset_.cues.rows().end()) return;
    decoder_.report()
        .at(rules::kStageSetup, user->place, "the stage {} has no panel `{}` to draw this on",
            quoted(stage.file->path), panel)
        .as(Severity::Warning)
        .note(*stage.panels_location.file, stage.panels_location.span,
              "it needs one in `world.ui.panels`");
  }

  DocumentReader& reader_;
  Decoder& decoder_;
  ir::Asset& asset_;
  const Record& sheet_;
  const SheetDependencies& dependencies_;
  Cast cast_;
  std::unordered_map<const CustomKind*, wire::CustomKindId> used_kinds_;
  /// For each unknown kind that is waited for, whether the sheet has a cue of that kind.
  std::unordered_map<std::string_view, bool> undeclared_;
};

}  // namespace

Type with_custom_cues(const ProjectConfig* project, const Type& type) {
  Type extended = type;
  if (&type == &cues::kCue && project != nullptr) extended.variants = project->cue_kinds;
  return extended;
}

ir::Asset read_cue_sheet(const syntax::Document& document, std::string_view default_id,
                         const SheetDependencies& dependencies, Reporter& report) {
  Dialect dialect = kDialect;
  dialect.takes_defaults = dependencies.takes_defaults();
  DocumentReader reader(document, report, dialect, wire::AssetKind::Cues);
  const Record sheet = reader.top_level(kCueSheet, default_id);
  CueSheetReader(reader, sheet, dependencies).run();
  return reader.finish();
}

}  // namespace cine::read
