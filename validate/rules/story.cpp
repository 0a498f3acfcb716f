#include "validate/rules/story.hpp"

#include "compiler/base/numbers.hpp"
#include "validate/rules/yarn_findings.hpp"

namespace cine::validate {
namespace {

/// Whether it is known where every link leads; a broken link may have been meant for any node.
bool all_links_are_known(const RuleContext& context) {
  const ir::Asset& asset = context.asset;
  const auto is_broken = [&](const ir::Node& node) {
    const auto leads_nowhere = [](const ir::Option& option) { return !option.next; };
    if (node.exit == wire::Exit::Next) return !node.next;
    return node.options.count == 0 ||
           std::ranges::any_of(asset.options[node.options], leads_nowhere);
  };
  for (const wire::NodeId id : asset.nodes.ids()) {
    if (context.links.is_reached[id.index] && asset.nodes[id].faulty && is_broken(asset.nodes[id]))
      return false;
  }
  return context.links.entries.size() == asset.entries.size();
}

/// Reports the first node of each part of a dialogue that no link leads into.
void check_nodes_are_linked(const RuleContext& context, RuleReporter& report) {
  if (!all_links_are_known(context)) return;
  const Components& components = context.links.components;
  std::vector<bool> is_claimed = context.links.is_reached;
  for (std::uint32_t component = components.count(); component-- > 0;) {
    const wire::NodeId first{std::ranges::min(components.members(component))};
    if (is_claimed[first.index]) continue;
    const std::vector<wire::NodeId> part =
        flow::claim_nodes(context.links.graph, first, is_claimed);
    if (context.asset.nodes[first].faulty) continue;
    if (context.asset.is_yarn) {
      report_unlinked_yarn(context.asset, part, report.reporter());
      continue;
    }
    report
        .at(context.asset.nodes[first].place, "nothing leads to this node{}",
            and_nodes_behind(part.size() - 1, "or to"))
        .help("link to it, list it under `entries`, or remove it");
    for (const wire::NodeId behind : std::span(part).subspan(1))
      keep_allowance(context.asset, story_rules().unreachable_node,
                     context.asset.nodes[behind].place, report.reporter());
  }
}

constexpr std::array kStoryChecks{
    Check{.rule = {.name = "no-way-out",
                   .always_error = true,
                   .summary = "A play can get to where no `End` can be reached",
                   .explanation =
                       "The player would be held in the conversation for ever. Conditions count: a "
                       "way out that needs a flag is none for a player who lacks it. A flag may "
                       "hold any value when a conversation starts, and a variable of the story any "
                       "value that earlier conversations can leave in it.",
                   .example = "Line(id: \"hum\", text: \"...\", next: \"hum\")"}},
    Check{
        .rule =
            {.name = "silent-cycle",
             .always_error = true,
             .summary = "A play can go round a cycle that has no line or choice",
             .explanation =
                 "Nothing on such a cycle waits for the player, so the game would hang on it "
                 "or, with an `Await`, ask again and again with nothing on the screen. A loop that "
                 "counts and then ends is no fault, unless it takes more than a million nodes.",
             .example = "Do(id: \"ask\", actions: [Await(name: \"pay\", limit: 5, sets: "
                        "[\"paid\"])], next: \"paid\"),\n"
                        "Branch(id: \"paid\", if: \"paid\", then: \"thanks\", else: \"ask\")"}},
    Check{.rule = {.name = "empty-choice",
                   .always_error = true,
                   .summary = "A choice can come up with no option",
                   .explanation = "Once its once-only options are used and its conditions all "
                                  "fail, the player has nothing to press. In Yarn, play goes on "
                                  "past such a choice, so there it is a warning.",
                   .example = "Choice(id: \"fare\", options: [(text: \"Pay\", next: \"aboard\", "
                              "if: \"has_coin\")])"}},
    Check{
        .rule = {.name = "unreachable-node",
                 .severity = Severity::Warning,
                 .summary = "No play gets to a node",
                 .explanation = "No link leads to it from an entry, or no play of the game takes "
                                "the links that do. It is usually left over from a rewrite, or a "
                                "`next` elsewhere names the wrong node. Only the first node of "
                                "such a part is reported, with a count of those behind it.",
                 .example = "start: 0, nodes: [End(id: 0), Line(id: 1, text: \"Wait!\", next: 0)]"},
        .needs = Check::Needs::Nothing,
        .run = check_nodes_are_linked},
    Check{.rule = {.name = "unreachable-option",
                   .severity = Severity::Warning,
                   .summary = "An option is never offered, or a branch always goes one way",
                   .explanation =
                       "In every play of the game, what has gone before has already settled its "
                       "condition. The finding counts the nodes that only this option leads to, "
                       "and says which values rule it out if there are few.",
                   .example =
                       "(text: \"Haggle\", next: \"haggle\", if: \"coins > 5 and coins < 3\")"}},
    Check{.rule = {.name = "unproved",
                   .severity = Severity::Warning,
                   .summary = "cine could neither prove a story nor show a fault in it",
                   .explanation =
                       "The promise that what passes plays does not cover this. The cause is too "
                       "many combinations, a counter with no range, a text or a fraction that "
                       "decides the way out, or a race between a line's text and its timeline. The "
                       "finding names it and says what would help. Faults that cine can still show "
                       "are reported as usual, and bounds always hold.",
                   .example = "// The only way out of a loop, where `pace` is a fraction that the "
                              "loop multiplies:\n"
                              "(text: \"Run\", next: \"gone\", if: \"pace > 3\")"}},
    Check{.rule = {.name = "goal-unreachable",
                   .summary = "No play of the game meets a goal",
                   .explanation =
                       "Whatever conversations are played, in whatever order, the goal's "
                       "condition never holds between two of them. Usually a variable is "
                       "never set, or two conversations each wait for the other.",
                   .example = "# In cine.yaml, where no dialogue sets `boarded`:\ngoals: "
                              "{leave_the_island: boarded}"}},
    Check{.rule = {.name = "goal-lost",
                   .summary = "A player can put a goal out of reach for good",
                   .explanation =
                       "After this choice or assignment, no conversations in any order can meet "
                       "the goal. The game goes on, but can no longer be finished.",
                   .example = "// The door needs the key, and the key is found once:\n"
                              "Do(id: \"sell\", actions: [Set(key: \"has_key\", to: \"false\")], "
                              "next: \"bye\")"}},
};

}  // namespace

std::span<const Check> story_checks() {
  return kStoryChecks;
}

const StoryRules& story_rules() {
  static constexpr StoryRules kRules{
      listed(kStoryChecks, "no-way-out"),         listed(kStoryChecks, "silent-cycle"),
      listed(kStoryChecks, "empty-choice"),       listed(kStoryChecks, "unreachable-node"),
      listed(kStoryChecks, "unreachable-option"), listed(kStoryChecks, "unproved"),
      listed(kStoryChecks, "goal-unreachable"),   listed(kStoryChecks, "goal-lost")};
  return kRules;
}

void keep_allowance(const ir::Asset& asset, const Rule& rule, const Place& place,
                    Reporter& report) {
  if (std::ranges::count(asset.suppressions, rule.name, &ir::Suppression::rule) > 0)
    report.at(rule, place, "").folded();
}

std::string and_nodes_behind(std::size_t count, std::string_view which) {
  if (count == 0) return "";
  return fmt::format(", {} the {} behind it", which, count == 1 ? "node" : counted(count, "node"));
}

}  // namespace cine::validate
