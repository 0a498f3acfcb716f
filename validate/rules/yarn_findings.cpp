#include "validate/rules/yarn_findings.hpp"

#include "compiler/base/numbers.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "validate/rules/story.hpp"

namespace cine::validate {
namespace {

using flow::StuckKind;

/// The first of some nodes that holds a statement of the script, and how many lines they all have.
struct WrittenPart {
  const ir::Node* first = nullptr;
  std::size_t lines = 0;

  void add(const ir::Node& node) {
    if (first == nullptr && !node.is_generated) first = &node;
    if (node.delivery) ++lines;
  }

  std::string and_lines(std::string_view which) const {
    return lines > 0 ? fmt::format(", {} {}", which, counted(lines, "line")) : "";
  }
};

WrittenPart part_behind(const flow::DeadContent& dead) {
  WrittenPart part;
  for (const auto& [asset, node] : dead.nodes_behind) {
    if (asset->is_yarn) part.add(asset->nodes[node]);
  }
  return part;
}

/// A title that comes from the game is the game's to get right, so that is only a warning.
Reporter::Builder report_computed_destination(const flow::StuckPlay& play, Reporter& report) {
  Reporter::Builder fault = report.at(rules::kUnknownTarget, play.asset->nodes[play.node].place,
                                      "this can name a node that does not exist");
  const auto has_input = [](const flow::Route& route) {
    return !route.functions.empty() || !route.flags.empty();
  };
  if (std::ranges::none_of(play.witness.plays, has_input))
    return fault.help("make sure that it is a title by then");
  return fault.as(Severity::Warning)
      .adjustable()
      .help(
          "the game must give a title here; a variable that it sets can list them under `one_of` "
          "in cine.yaml");
}

}  // namespace

Reporter::Builder report_stuck_yarn(const flow::StuckPlay& play, std::string_view cycle,
                                    Reporter& report) {
  const StoryRules& story = story_rules();
  const Place& place = play.asset->nodes[play.node].place;
  switch (play.kind) {
    case StuckKind::NoWayOut:
      return report
          .at(story.no_way_out, place,
              "the conversation cannot end from here{}: play goes round {} for ever",
              play.is_always ? "" : " with some variables and choices", cycle)
          .help("add a way to `<<stop>>`, or to the end of a node, that is open then");
    case StuckKind::SilentCycle:
      return report
          .at(story.silent_cycle, place, "play can go round {} with no line or option on the way",
              cycle)
          .help("put a line on the cycle, or make sure that it is left");
    case StuckKind::FallThrough:
      return report
          .at(story.empty_choice, place,
              "these options can all be closed, and play then goes on past them")
          .as(Severity::Warning)
          .adjustable()
          .help("if that is not meant, add an option with no condition");
    case StuckKind::EmptyChoice: break;
  }
  return report_computed_destination(play, report);
}

bool is_of_no_consequence(const flow::DeadContent& dead) {
  const bool is_written =
      dead.option && dead.asset->options[dead.option].origin == ir::Option::Origin::Written;
  return !is_written && part_behind(dead).first == nullptr;
}

bool asks_of_unknown_title(const flow::DeadContent& dead, const Diagnostics& diagnostics) {
  if (!dead.option) return false;
  // The condition of one clause closes those after it, but options do not close each other.
  const ir::Node& fork = dead.asset->nodes[dead.node];
  const std::span<const ir::Option> ways = fork.exit == wire::Exit::Choice
                                               ? std::span(&dead.asset->options[dead.option], 1)
                                               : dead.asset->options[fork.options];
  return std::ranges::any_of(diagnostics, [&](const Diagnostic& each) {
    const auto is_in = [&](const ir::Option& way) {
      return way.place.span.begin <= each.span.begin && each.span.end <= way.place.span.end;
    };
    return each.rule == &rules::kUnknownTarget && std::ranges::any_of(ways, is_in);
  });
}

Reporter::Builder report_dead_yarn(const flow::DeadContent& dead, Reporter& report) {
  const StoryRules& story = story_rules();
  const ir::Node& node = dead.asset->nodes[dead.node];
  const WrittenPart behind = part_behind(dead);
  const std::string lost = behind.and_lines("which loses");
  if (!dead.option) {
    return report.at(story.unreachable_node, node.place, "no play gets to this node{}", lost)
        .help("{}", dead.is_listed ? "its `if` under `conversations` in cine.yaml never holds"
                                   : "jump to it, or list it under `conversations` in cine.yaml");
  }
  const ir::Option& option = dead.asset->options[dead.option];
  if (node.exit == wire::Exit::Choice) {
    return report.at(story.unreachable_option, option.place, "this option is never offered{}", lost)
        .help("its condition fails on every way here");
  }
  if (option.origin == ir::Option::Origin::Implied) {
    return report.at(story.unreachable_node, behind.first->place, "no play gets here{}", lost)
        .note(option.place.span, "this always leads elsewhere")
        .help("change that, or remove what follows it");
  }
  const bool is_first = dead.option == node.options[0] || node.pick;
  std::string_view why =
      is_first ? "its condition fails" : "its condition fails, or one before it holds,";
  if (option.written_condition.empty()) why = "a condition before it holds";
  return report
      .at(behind.first != nullptr ? story.unreachable_node : story.unreachable_option, option.place,
          "this never plays{}", lost)
      .help("{} on every way here", why);
}

void report_unlinked_yarn(const ir::Asset& asset, std::span<const wire::NodeId> part,
                          Reporter& report) {
  WrittenPart written;
  for (const wire::NodeId node : part) written.add(asset.nodes[node]);
  if (written.first == nullptr) return;
  report
      .at(story_rules().unreachable_node, written.first->place, "no play gets here{}",
          written.and_lines("which loses"))
      .help(
          "what stands before it always ends in `<<jump>>`, `<<stop>>` or `<<return>>`; to come "
          "back from another node, use `<<detour>>`");
}

}  // namespace cine::validate
