#include "cli/lsp/hover.hpp"

#include <cmath>

#include "cli/lsp/declarations.hpp"
#include "cli/lsp/names.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/schema/scalars.hpp"
#include "validate/rules/wording.hpp"
#include "validate/schedule/firings.hpp"

namespace cine::lsp {
namespace {

using Firings = std::vector<schedule::Firing>;

std::string default_of(const schema::Field& field) {
  const double value = *field.fallback;
  if (field.type->form == schema::Form::Flag) return value != 0 ? "true" : "false";
  if (field.type->form != schema::Form::Word) return decimal(value);
  return std::string(field.type->words[static_cast<std::size_t>(value)]);
}

std::string about_field(const schema::Field& field) {
  std::string text = fmt::format("`{}`: {}", field.name, schema::describe(*field.type));
  if (field.need == schema::kRequired) text += "; required";
  if (field.need == schema::kObvious) text += "; required without `cue_defaults`";
  if (field.fallback) text += fmt::format("; by default `{}`", default_of(field));
  return field.about.empty() ? text : fmt::format("{}\n\n{}", text, field.about);
}

std::string about_variant(const schema::Table& table, const schema::Type& type) {
  const std::string head = fmt::format("`{}`: {}", table.name, type.noun);
  return table.about.empty() ? head : fmt::format("{}\n\n{}", head, table.about);
}

std::string about_node(const AnnotatedNode& element) {
  if (element.role == AnnotatedNode::Role::VariantName ||
      element.role == AnnotatedNode::Role::Record) {
    const bool is_variant = element.table != nullptr && element.type->form == schema::Form::Variant;
    return is_variant && !element.table->name.empty() ? about_variant(*element.table, *element.type)
                                                      : "";
  }
  if (element.field == nullptr) return "";
  const bool is_tag =
      element.role == AnnotatedNode::Role::Value && element.in_field(element.record->type->tag);
  if (is_tag && !element.record->table->name.empty()) return about_node(*element.record);
  // The space between the items of a list or map has no hover.
  const bool is_gap =
      element.type != nullptr && !element.is_scalar() &&
      (element.type->form == schema::Form::List || element.type->form == schema::Form::Map);
  return is_gap ? "" : about_field(*element.field);
}

bool is_within(Span inner, Span outer) {
  return inner.begin >= outer.begin && inner.begin < outer.end;
}

const schedule::Firing* firing_in(const ir::Asset& asset, const Firings& firings, Span span) {
  const auto found = std::ranges::find_if(firings, [&](const schedule::Firing& firing) {
    return is_within(asset.cues[firing.cue].place.span, span);
  });
  return found != firings.end() ? &*found : nullptr;
}

/// Waits hold the cue clock, so a cue can fire later than its `at` says.
std::string time_in_play(const ir::Asset& asset, const ir::Node& node, Span span) {
  const Firings quickest = schedule::all_firings(asset, node);
  const auto* earliest = firing_in(asset, quickest, span);
  if (earliest == nullptr) return "";
  const Firings slowest =
      schedule::of_timeline(asset, node, schedule::TaskTiming::RunToTheirLimits).firings;
  const auto* latest = firing_in(asset, slowest, span);
  const bool is_dialogue = asset.kind == wire::AssetKind::Dialogue;
  std::string text =
      fmt::format("Fires {} into the {}.",
                  validate::time_range(earliest->at, (latest != nullptr ? latest : earliest)->at),
                  is_dialogue ? "node" : "cutscene");
  if (latest != nullptr && latest->holds > 0)
    text += fmt::format(" Holds for up to {}.", validate::seconds(latest->holds));
  return text;
}

std::string time_in_play(const driver::Unit* unit, Span span) {
  if (unit == nullptr || !unit->can_play) return "";
  for (const ir::Node& node : unit->asset->nodes.rows()) {
    std::string text = time_in_play(*unit->asset, node, span);
    if (!text.empty()) return text;
  }
  return "";
}

std::string written_time(const AnnotatedNode& cue) {
  if (const std::optional<double> tick = schema::as_number(cue.node->find("tick"))) {
    const AnnotatedNode* scene = &cue;
    while (scene->record != nullptr) scene = scene->record;
    const double seconds =
        *tick / std::max(schema::as_number(scene->node->find("rate")).value_or(20), 1.0);
    return fmt::format("Tick {} is {} s into the scene.", decimal(*tick), decimal(seconds));
  }
  const std::optional<double> at = schema::as_number(cue.node->find("at"));
  const std::string_view clock = cue.in_field("cues") ? "cue clock" : "node's timeline";
  return at ? fmt::format("At {} s on the {}.", decimal(*at), clock) : "";
}

/// The cue, key or action that a node is in; null if there is none.
const AnnotatedNode* cue_around(const AnnotatedNode& element) {
  constexpr std::array<std::string_view, 5> kLists{"cues", "keyframes", "timeline", "events",
                                                   "actions"};
  for (const AnnotatedNode* at = &element; at != nullptr; at = at->record) {
    const bool is_whole = at->role == AnnotatedNode::Role::Record;
    if (is_whole && at->field != nullptr && std::ranges::count(kLists, at->field->name) > 0)
      return at;
  }
  return nullptr;
}

std::string about_time(Workspace& workspace, const AnnotatedTree& tree,
                       const AnnotatedNode& element) {
  const AnnotatedNode* cue = cue_around(element);
  if (cue == nullptr || !tree.kind()) return "";
  std::string written = written_time(*cue);
  if (tree.kind() == read::Kind::Scene) return written;
  const std::string played = time_in_play(workspace.unit_of(tree.file().path), cue->span);
  return std::string(trim(written + " " + played));
}

std::string about_name(const AnnotatedTree& tree, const Mention& mention) {
  const SymbolKind::Category category = mention.kind.category;
  if (category == SymbolKind::Category::Variable) return about_variable(tree, mention.name);
  return category == SymbolKind::Category::Function ? about_function(tree, mention.name) : "";
}

}  // namespace

std::optional<Hover> hover(Workspace& workspace, const AnnotatedTree& tree, std::size_t offset) {
  const AnnotatedNode* element = tree.node_at(offset);
  if (element == nullptr) return {};
  if (const std::optional<Mention> mention = mention_at(tree, offset)) {
    std::string about = about_name(tree, *mention);
    if (!about.empty()) return Hover{mention->span, std::move(about)};
  }
  const std::string text = about_node(*element) + "\n\n" + about_time(workspace, tree, *element);
  if (trim(text).empty()) return {};
  return Hover{element->span, std::string(trim(text))};
}

}  // namespace cine::lsp
