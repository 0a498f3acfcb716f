#include "compiler/read/cues/cast.hpp"

#include <ranges>
#include <utility>

#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/suggestions.hpp"

namespace cine::read::cues {
namespace {

constexpr std::string_view kLine = "line";

/// Without a kind, any actor of that name will do.
const StageActor* find_actor(const Stage& stage, const Value& kind, std::string_view name) {
  if (!stage.actors) return nullptr;
  const auto found = std::ranges::find_if(*stage.actors, [&](const StageActor& actor) {
    return (!kind || actor.kind == kind.text) && actor.name == name;
  });
  return found != stage.actors->end() ? &*found : nullptr;
}

}  // namespace

Cast::Cast(DocumentReader& reader, const Record& sheet, const SheetDependencies& dependencies)
    : reader_(reader),
      dependencies_(dependencies),
      own_marks_(read_marks(reader.decoder, sheet["marks"])) {
  const Value& cast = sheet["cast"];
  if (!cast) members_.mark_incomplete();
  std::vector<std::pair<Value, const syntax::Node*>> written;
  for (std::size_t entry = 0; entry < cast.entries(); ++entry) {
    const Value alias = reader.decoder.key(*cast.node, entry);
    if (alias) written.emplace_back(alias, &cast.node->value(entry));
  }
  std::ranges::stable_sort(written, {}, [](const auto& entry) { return entry.first.text; });
  std::vector<Record> records;
  for (const auto& [alias, node] : written) {
    Record fields = read_member(alias, *node, *cast.type->item->table, sheet["head"].number());
    if (records.size() < reader.asset.members.size()) records.push_back(std::move(fields));
  }
  // One may face another, who must then have been placed.
  for (const wire::MemberId id : reader.asset.members.ids()) place(id, records[id.index]["at"]);
  for (const wire::MemberId id : reader.asset.members.ids()) turn(id, records[id.index]["faces"]);
}

std::optional<Vec3> Cast::start_of(const wire::Target& target) const {
  const ir::Asset& asset = reader_.asset;
  if (target.kind == wire::TargetKind::None) return {};
  if (const wire::MemberId member = target.member())
    return asset.members[member].placed ? std::optional(asset.members[member].position)
                                        : std::nullopt;
  const bool is_mark = target.kind == wire::TargetKind::Mark;
  if (is_mark && !asset.marks[wire::MarkId{target.index}].placed) return {};
  const Vec3 point = is_mark ? asset.marks[wire::MarkId{target.index}].point : target.point;
  const Set* set = dependencies_.set;
  return raised(point,
                geometry::ground_height(set != nullptr ? set->scenery.get() : nullptr, point));
}

void Cast::place(wire::MemberId id, const Value& at) {
  if (!at) return;
  ir::Member& member = reader_.asset.members[id];
  reader_.decoder.set_subject(member.place.subject);
  const wire::Target spot = added_target(at);
  const std::optional<Vec3> start = start_of(spot);
  if (start && !spot.member()) {
    member.placed = member.has_known_start = member.has_own_at = true;
    member.position = *start;
  } else if (spot.kind != wire::TargetKind::None) {
    reader_.decoder.read_added([&] {
      reader_.decoder
          .at(rules::kBadValue, at.span(), "{} is not a mark with a place", quoted(at.text))
          .help("give `at` as `[x, z]`, or leave it to the game");
      return false;
    });
  }
}

void Cast::turn(wire::MemberId id, const Value& faces) {
  if (!faces) return;
  ir::Member& member = reader_.asset.members[id];
  reader_.decoder.set_subject(member.place.subject);
  const std::optional<Vec3> point = start_of(added_target(faces));
  if (point && member.placed)
    member.heading = heading_along(flat(*point - member.position), member.heading);
}

Record Cast::read_member(const Value& alias, const syntax::Node& node, const Table& table,
                         double head) {
  Decoder& decoder = reader_.decoder;
  decoder.set_subject(Subject::named("cast member", alias.text));
  if (alias.text == kLine) {
    decoder.at(rules::kBadValue, alias.span(), "a cast member cannot be called `line`")
        .help("`wait` uses that name for the line on screen; choose another");
  }
  Record fields = decoder.record(node, table);
  const Value& name = fields["name"].is_absent() ? alias : fields["name"];
  std::string_view kind = fields["kind"] ? fields["kind"].text : "actor";
  ir::Member member{{}, decoder.place(alias)};
  member.id = reader_.name(alias);
  member.name = reader_.name(name);
  member.body = read_body_size(fields, head);
  member.needed = true;
  if (fields.is_valid && !dependencies_.stages.empty()) {
    for (const Stage* stage : dependencies_.stages) check_against(*stage, fields, name);
    if (const StageActor* actor =
            find_actor(*dependencies_.first_stage(), fields["kind"], name.text)) {
      kind = actor->kind;
      member.placed = actor->position.has_value();
      member.has_known_start = actor->has_own_position;
      member.position = actor->position.value_or(Vec3{0});
      member.heading.yaw = wrap_degrees(0 - to_degrees(actor->yaw_radians));
    }
  }
  member.kind = fields["kind"] ? reader_.name(fields["kind"]) : reader_.copy_name(kind);
  if (members_.add(alias.text, reader_.asset.members.size())) reader_.asset.members.add(member);
  return fields;
}

void Cast::check_against(const Stage& stage, const Record& fields, const Value& name) {
  Decoder& decoder = reader_.decoder;
  const Value& kind = fields["kind"];
  if (kind && stage.kinds && std::ranges::find(*stage.kinds, kind.text) == stage.kinds->end()) {
    decoder
        .at(rules::kStageSetup, kind.span(), "the stage {} does not cast the kind {}",
            quoted(stage.file->path), quoted(kind.text))
        .note(*stage.kinds_location.file, stage.kinds_location.span, "its kinds are listed here")
        .suggest(kind.text, *stage.kinds, "stage's kinds");
  } else if (const StageActor* actor = find_actor(stage, kind, name.text)) {
    if (!actor->precedes_cutscene) return;
    decoder
        .at(rules::kStageSetup, name.span(), "{} is listed before the cutscene actor of {}",
            quoted(name.text), quoted(stage.file->path))
        .note(*actor->location.file, actor->location.span, "it is listed here")
        .help("move it below `{{ \"is\": \"cutscene\" }}`");
  } else if (stage.actors && stage.marks.complete) {
    std::vector<std::string_view> peers;
    for (const StageActor& other : *stage.actors) {
      if ((!kind || other.kind == kind.text) && !other.name.empty()) peers.push_back(other.name);
    }
    decoder
        .at(rules::kCastNotOnStage, name.span(), "the stage {} has no {} named {}",
            quoted(stage.file->path), kind ? quoted(kind.text) : "actor", quoted(name.text))
        .help("add it to the stage's `actors`, unless the game creates it as it runs")
        .suggest(name.text, peers, "names of that kind");
  }
}

wire::MemberId Cast::member(const Value& who) {
  const wire::MemberId found{reader_.resolve(members_, who)};
  if (who && !found) ++failures_;
  return found;
}

wire::MemberId Cast::waited(const Value& who) {
  if (!who || who.text == kLine) return {};
  if (members_.find(who.text) == wire::kNone && guess(who.text, {&kLine, 1})) {
    ++failures_;
    std::vector<std::string_view> names(members_.names().begin(), members_.names().end());
    names.push_back(kLine);
    reader_.decoder
        .at(rules::kUnknownTarget, who.span(), "no cast member is named {}", quoted(who.text))
        .suggest(who.text, names, "things to wait for");
    return {};
  }
  return member(who);
}

std::array<const Marks*, 4> Cast::marks_with(const Stage* stage) const {
  const ProjectConfig* project = dependencies_.project;
  return {&own_marks_, stage != nullptr ? &stage->marks : nullptr,
          dependencies_.set != nullptr ? &dependencies_.set->marks : nullptr,
          project != nullptr ? &project->marks : nullptr};
}

const std::optional<Vec3>* Cast::find_mark(std::string_view name, const Stage* stage) const {
  for (const Marks* marks : marks_with(stage)) {
    if (marks == nullptr) continue;
    if (const auto found = marks->points.find(name); found != marks->points.end())
      return &found->second;
  }
  return nullptr;
}

wire::Target Cast::target(const Value& target) {
  using wire::TargetKind;
  if (!target) return {};
  if (target.held == Value::Held::Numbers) {
    return {target.count == 2 ? TargetKind::OnGround : TargetKind::AboveGround, wire::kNone,
            target.point()};
  }
  if (const std::uint32_t row = members_.find(target.text); row != wire::kNone)
    return {TargetKind::Member, row};
  if (const auto used = used_marks_.find(target.text); used != used_marks_.end()) {
    return {TargetKind::Mark, used->second.index};
  }
  const std::vector<const Stage*>& stages = dependencies_.stages;
  const Stage* first = dependencies_.first_stage();
  const std::optional<Vec3>* point = find_mark(target.text, first);
  const auto lacking = std::ranges::find_if(
      stages, [&](const Stage* stage) { return find_mark(target.text, stage) == nullptr; });
  if (point == nullptr || lacking != stages.end()) {
    ++failures_;
    report_unknown(target, point == nullptr ? first : *lacking);
    return {};
  }
  const wire::MarkId id =
      reader_.asset.marks.add({reader_.name(target), point->has_value(), point->value_or(Vec3{0})});
  used_marks_.emplace(target.text, id);
  return {TargetKind::Mark, id.index};
}

wire::Target Cast::added_target(const Value& written) {
  const std::size_t failures = failures_;
  wire::Target found;
  reader_.decoder.read_added([&] {
    found = target(written);
    return std::exchange(failures_, failures) == failures;
  });
  return found;
}

void Cast::report_unknown(const Value& target, const Stage* stage) {
  const auto [entry, is_new] =
      names_by_stage_.try_emplace(stage, members_.names().begin(), members_.names().end());
  bool complete = members_.is_complete();
  for (const Marks* marks : marks_with(stage)) {
    if (marks == nullptr) continue;
    complete = complete && marks->complete;
    if (is_new)
      std::ranges::copy(marks->points | std::views::keys, std::back_inserter(entry->second));
  }
  if (!complete) return;
  const std::string where =
      dependencies_.stages.size() > 1 ? " on the stage " + quoted(stage->file->path) : "";
  Reporter::Builder fault =
      reader_.decoder.at(rules::kUnknownTarget, target.span(),
                         "no cast member or mark is named {}{}", quoted(target.text), where);
  fault.suggest(target.text, entry->second, "cast members and marks");
  if (stage == nullptr && (!fault.guessed() || entry->second.size() == members_.names().size())) {
    fault.also(
        "no stage was found for this file: give one with `--stage`, or list the mark under `marks` "
        "here or `names.marks` in cine.yaml");
  } else if (stage != nullptr && stage->lacks_a_layer && !fault.guessed()) {
    fault.also("it may be in the part of the stage that is missing");
  }
}

}  // namespace cine::read::cues
