#include "validate/rules/story_findings.hpp"

#include <fmt/ranges.h>

#include "compiler/base/quoting.hpp"
#include "validate/rules/replay.hpp"
#include "validate/rules/yarn_findings.hpp"

namespace cine::validate {
namespace {

using flow::Doubt;
using flow::StuckKind;

std::string names_of_cycle(const flow::StuckPlay& play) {
  constexpr std::size_t kNamed = 6;
  std::vector<std::string_view> names;
  std::set<std::string_view> all;
  for (const wire::NodeId node : play.cycle) {
    const std::string_view name = play.asset->written_name(node);
    if (!name.empty() && all.insert(name).second && names.size() < kNamed) names.push_back(name);
  }
  const std::size_t more = all.size() - names.size();
  return fmt::format("{} {}{}", all.size() == 1 ? "node" : "nodes", quoted_list(names, "and"),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

const Rule& rule_for(StuckKind kind) {
  if (kind == StuckKind::EmptyChoice || kind == StuckKind::FallThrough)
    return story_rules().empty_choice;
  return kind == StuckKind::NoWayOut ? story_rules().no_way_out : story_rules().silent_cycle;
}

Reporter::Builder report_stuck_play(const flow::StuckPlay& play, Reporter& report) {
  if (play.asset->is_yarn) return report_stuck_yarn(play, names_of_cycle(play), report);
  const Rule& rule = rule_for(play.kind);
  const ir::Node& node = play.asset->nodes[play.node];
  if (play.kind == StuckKind::NoWayOut) {
    return report
        .at(rule, node.place, "no `End` can be reached from here{}: play goes round {} for ever",
            play.is_always ? "" : " with some flags and choices", names_of_cycle(play))
        .help("lead one of them to an `End`");
  }
  if (play.kind == StuckKind::SilentCycle) {
    return report
        .at(rule, node.place, "play can go round {} with no line or choice on the way",
            names_of_cycle(play))
        .help("put a line or a choice on the cycle, or make sure that it is left");
  }
  if (node.exit != wire::Exit::Choice)
    return report.at(rule, node.place, "this pick can come up with no way to take")
        .help("add an `else`");
  return report.at(rule, node.place, "this choice can come up with no option to take")
      .help("add an option with no `if` and no `once`");
}

Reporter::Builder report_stuck_callee(const flow::StuckPlay& play, const Place& call,
                                      Reporter& report) {
  return report
      .at(rule_for(play.kind), call, "{} can get stuck when it is played from here",
          quoted(play.asset->id))
      .help("give it a way on for the values that it has then");
}

Reporter::Builder report_unshown_play(const flow::StuckPlay& play, const Place& place,
                                      Reporter& report) {
  const Rule& rule = story_rules().unproved;
  if (const std::string_view function = play.witness.changing_function; !function.empty()) {
    return report
        .at(rule, place, "a play gets stuck here if {} changes its result during the conversation",
            quoted(function))
        .help(
            "ask once and keep the result in a variable, or add a way on that needs no condition");
  }
  return report.at(rule, place, "a play may get stuck here, but cine could not make one do so")
      .help("add a way on that needs no condition");
}

/// The first `plays_to_finish` of the plays are replayed, if they may meet another fault.
void add_witness(const flow::Witness& witness, std::size_t plays_to_finish,
                 Reporter::Builder& fault) {
  constexpr std::size_t kLongestCommand = 1000;
  if (witness.obstacle == flow::Witness::Obstacle::LateAnswer) {
    fault.also("it happens when the game answers an `Await` after the cues beside it have fired");
  } else if (witness.obstacle == flow::Witness::Obstacle::RareChance) {
    fault.also("it takes a run of chance so rare that no small `--seed` shows it");
  } else if (stop_at_silent_cycle(std::span(witness.plays).first(plays_to_finish))) {
    fault.also("the way to it goes round a cycle with no line or choice, where `cine play` stops");
  } else {
    std::vector<std::vector<std::string>> commands;
    commands.reserve(witness.plays.size());
    for (const flow::Route& route : witness.plays) commands.push_back(route.arguments());
    const std::string command = flow::shell_command(witness.plays);
    fault.witness(std::move(commands))
        .also(command.size() <= kLongestCommand
                  ? fmt::format("to see it, run `{}`", command)
                  : "the way to it is long; `--format json` has the commands under `witness`");
  }
}

std::string remedy_for(const Doubt& doubt) {
  const std::string names = quoted_list(doubt.variables, "and");
  switch (doubt.cause) {
    case Doubt::Cause::Counter:
      return fmt::format(
          "{} can take too many values; {} a small range with `min` and `max`", names,
          doubt.has_flag ? "declare it under `variables` in cine.yaml, and give it" : "give it");
    case Doubt::Cause::Untracked:
      return fmt::format(
          "cine cannot follow this use of {}; use whole numbers with a small `min` and `max`, an "
          "enumeration or a bool, or add a way that does not depend on it",
          names.empty() ? "numbers" : names);
    case Doubt::Cause::Race:
      return "it holds at normal text speed, but this node's `events` and `timeline` change the "
             "same variables, in an order that depends on the speed; use only one of them";
    case Doubt::Cause::Size: break;
  }
  if (names.empty())
    return "there are too many combinations to try; add a way that needs no condition, or split "
           "the loop";
  return fmt::format(
      "there are too many combinations of {} and the options around them; add a way that needs no "
      "condition, or give them smaller ranges",
      names);
}

std::string joined_reasons(const std::vector<std::string>& reasons) {
  return fmt::format("{}", fmt::join(reasons, ", and "));
}

Reporter::Builder report_dead_content(const flow::DeadContent& dead, Reporter& report) {
  const ir::Asset& asset = *dead.asset;
  if (asset.is_yarn) return report_dead_yarn(dead, report);
  const ir::Node& node = asset.nodes[dead.node];
  const std::size_t behind = dead.nodes_behind.size();
  if (!dead.option) {
    return report
        .at(story_rules().unreachable_node, node.place,
            "the game never starts a conversation at this node{}",
            and_nodes_behind(behind - 1, "so no play gets to"))
        .help("{}", dead.is_listed ? "its `if` under `conversations` in cine.yaml never holds"
                                   : "list it under `conversations` in cine.yaml");
  }
  const ir::Option& option = asset.options[dead.option];
  if (node.exit == wire::Exit::Choice) {
    return report
        .at(story_rules().unreachable_option, option.place, "this option is never offered{}",
            and_nodes_behind(behind, "so no play gets to"))
        .help("its condition fails on every way here");
  }
  std::string_view why =
      option.written_condition.empty() ? "an earlier condition holds" : "its condition fails";
  if (node.pick && node.pick->order != wire::PickOrder::Random)
    why = "its turn has not come, or its condition fails,";
  if (!dead.leads_to_dead_node) {
    return report
        .at(story_rules().unreachable_option, option.place, "the branch never goes this way{}",
            and_nodes_behind(behind, "so no play gets to"))
        .help("{} on every way here", why);
  }
  return report
      .at(story_rules().unreachable_node, asset.nodes[option.next].place,
          "no play gets to this node{}", and_nodes_behind(behind - 1, "or to"))
      .note(option.place.span, "the branch never goes this way")
      .help("{} on every way to the branch", why);
}

}  // namespace

bool StoryFindings::is_shown(const flow::Witness& witness, bool gets_stuck) const {
  if (!witness.rests_on_estimates) return true;
  if (!witness.changing_function.empty()) return false;
  return can_replay && witness.obstacle == flow::Witness::Obstacle::None &&
         replays(witness, gets_stuck);
}

void StoryFindings::add(const flow::StuckPlay& play, const ir::Asset& conversation, bool is_guess) {
  // A callee that gets stuck by itself has its own error, which its callers' users are shown.
  if (play.asset != &conversation && play.asset->gets_stuck) return;
  const bool is_in_own_place = diagnostics_of_(*play.asset) != nullptr;
  const ir::Asset& asset = is_in_own_place ? *play.asset : conversation;
  const Place& place = asset.nodes[is_in_own_place ? play.node : play.outer_node].place;
  Diagnostics* diagnostics = diagnostics_of_(asset);
  if (diagnostics == nullptr ||
      !reported_.emplace(&asset, &rule_for(play.kind), place.span.begin).second)
    return;
  Reporter report(*asset.file, *diagnostics);
  const bool gets_stuck = play.kind != StuckKind::FallThrough;
  const auto point_into_callee = [&](Reporter::Builder fault) {
    if (!is_in_own_place)
      fault.note(*play.asset->file, play.asset->nodes[play.node].place.span, "it gets stuck here");
  };
  if (!is_shown(play.witness, gets_stuck)) {
    if (reports_doubts && gets_stuck) point_into_callee(report_unshown_play(play, place, report));
    return;
  }
  Reporter::Builder fault =
      is_in_own_place ? report_stuck_play(play, report) : report_stuck_callee(play, place, report);
  point_into_callee(fault);
  add_witness(play.witness, can_replay ? play.witness.plays.size() - 1 : 0, fault);
  if (!is_guess) return;
  fault.as(Severity::Warning)
      .adjustable()
      .also(
          "it is a warning because cine has guessed which nodes the game starts; list them under "
          "`conversations` in cine.yaml");
}

void StoryFindings::add_doubt(const Doubt& doubt, const ir::Asset& conversation,
                              std::string_view claim) {
  Diagnostics* diagnostics = diagnostics_of_(conversation);
  const bool has_own_cause = doubt.asset == &conversation;
  const Place& place = has_own_cause ? doubt.place : conversation.nodes[doubt.node].place;
  if (!reports_doubts || diagnostics == nullptr ||
      !reported_.emplace(&conversation, &story_rules().unproved, place.span.begin).second)
    return;
  Reporter report(*conversation.file, *diagnostics);
  Reporter::Builder fault =
      report.at(story_rules().unproved, place, "it is not proved that {}", claim);
  fault.help("{}", remedy_for(doubt));
  if (doubt.asset != nullptr && !has_own_cause)
    fault.note(*doubt.asset->file, doubt.place.span, "the cause is here");
}

void StoryFindings::add(const flow::StuckVerdict& verdict) {
  const ir::Asset& conversation = *verdict.asset;
  for (const flow::StuckPlay& play : verdict.plays) add(play, conversation);
  if (verdict.doubt_of_ways_out)
    add_doubt(*verdict.doubt_of_ways_out, conversation,
              conversation.is_yarn ? "the conversation can always end from here"
                                   : "an `End` can always be reached from here");
  if (verdict.doubt_of_silence)
    add_doubt(*verdict.doubt_of_silence, conversation,
              "play leaves this cycle, which has no line or choice");
}

void StoryFindings::keep_allowances(const flow::DeadContent& dead) {
  const auto keep = [&](const ir::Asset& asset, const Rule& rule, const Place& place) {
    Diagnostics* diagnostics = diagnostics_of_(asset);
    if (diagnostics == nullptr) return;
    Reporter report(*asset.file, *diagnostics);
    keep_allowance(asset, rule, place, report);
  };
  for (const auto& [asset, node] : dead.nodes_behind) {
    const bool is_reported =
        asset == dead.asset && (dead.option ? asset->nodes[dead.node].exit != wire::Exit::Choice &&
                                                  node == asset->options[dead.option].next
                                            : node == dead.node);
    if (!is_reported) keep(*asset, story_rules().unreachable_node, asset->nodes[node].place);
  }
  for (const auto& [asset, place] : dead.consequences)
    keep(*asset, story_rules().unreachable_option, place);
}

void StoryFindings::add(const flow::DeadContent& dead) {
  constexpr std::size_t kMostNotes = 5;
  Diagnostics* diagnostics = diagnostics_of_(*dead.asset);
  if (diagnostics == nullptr) return keep_allowances(dead);
  if (dead.asset->is_yarn && is_of_no_consequence(dead)) return;
  const bool is_explained = dead.asset->is_yarn && asks_of_unknown_title(dead, *diagnostics);
  Reporter report(*dead.asset->file, *diagnostics);
  Reporter::Builder fault = report_dead_content(dead, report);
  if (is_explained) fault.folded();
  if (!dead.reasons.empty()) {
    fault.also(joined_reasons(dead.reasons));
    if (dead.asset->is_yarn && dead.is_for_good)
      fault.also("if the game sets it, declare it in cine.yaml with `owner: game`");
  } else if (dead.option && !dead.asset->options[dead.option].written_condition.empty()) {
    fault.also(fmt::format("no play gets there with {}",
                           quoted(dead.asset->options[dead.option].written_condition)));
  }
  for (const auto& [asset, place] :
       std::span(dead.consequences).first(std::min(dead.consequences.size(), kMostNotes)))
    fault.note(*asset->file, place.span, "because of that, no play gets past here either");
  keep_allowances(dead);
}

void StoryFindings::add(const ir::Goal& goal, const flow::GoalVerdict& verdict,
                        const SourceFile& project_file, Diagnostics* project) {
  using Outcome = flow::GoalVerdict::Outcome;
  if (verdict.outcome == Outcome::Holds) return;
  if (verdict.outcome == Outcome::Lost && is_shown(verdict.witness, false)) {
    Diagnostics* diagnostics = diagnostics_of_(*verdict.asset);
    if (diagnostics == nullptr) return;
    Reporter report(*verdict.asset->file, *diagnostics);
    Reporter::Builder fault =
        report.at(story_rules().goal_lost, verdict.place,
                  "after this, the goal {} can be out of reach for good", quoted(goal.name));
    fault.note(project_file, goal.place.span, "this is the goal")
        .help("put a condition on the way here, or give the player another way to the goal");
    return add_witness(verdict.witness, can_replay ? verdict.witness.plays.size() : 0, fault);
  }
  if (project == nullptr) return;
  Reporter report(project_file, *project);
  if (verdict.outcome == Outcome::Unreachable) {
    report.at(story_rules().goal_unreachable, goal.place, "no play of the game meets this goal")
        .help("{}", verdict.reasons.empty()
                        ? "no conversations, in any order, make its condition hold"
                        : joined_reasons(verdict.reasons));
    return;
  }
  Reporter::Builder fault = report.at(story_rules().unproved, goal.place,
                                      "it is not proved that this goal stays within reach");
  fault.help("{}", remedy_for(verdict.doubt));
  if (verdict.doubt.asset != nullptr)
    fault.note(*verdict.doubt.asset->file, verdict.doubt.place.span, "the cause is here");
}

}  // namespace cine::validate
