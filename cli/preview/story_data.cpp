#include "cli/preview/story_data.hpp"

#include "cli/preview/shapes.hpp"

namespace cine::cli::preview {
namespace {

/// Beyond this many ways more than the arrows, a play-through follows the arrows alone.
constexpr std::size_t kMostExtraWays = 20'000;

std::string comparison_words(const ir::Asset& asset, const wire::Test& test, bool passes) {
  const std::string_view flag = asset[asset.flags[test.flag].name];
  if (test.low == 0 && test.high == 0) return fmt::format("{}{}", passes ? "not " : "", flag);
  if (test.low == test.high) return fmt::format("{} {} {}", flag, passes ? "==" : "!=", test.low);
  if (test.high == INT32_MAX) return fmt::format("{} {} {}", flag, passes ? ">=" : "<", test.low);
  if (test.low == INT32_MIN) return fmt::format("{} {} {}", flag, passes ? "<=" : ">", test.high);
  return fmt::format("{} {}in {}..{}", flag, passes ? "" : "not ", test.low, test.high);
}

/// Tests share their tails, so spelling one out in full could take very long; `room` counts down.
std::string condition_words(const ir::Asset& asset, wire::Condition condition, int& room,
                            bool is_factor = false) {
  if (condition == wire::kAlways) return "true";
  if (condition == wire::kNotAtAll) return "false";
  if (--room < 0) return "…";
  const wire::Test& test = asset.tests.rows()[condition];
  const bool is_sure = test.passed == wire::kAlways || test.failed == wire::kAlways;
  std::vector<std::string> terms;
  for (const bool passes : {true, false}) {
    const wire::Condition rest = passes ? test.passed : test.failed;
    if (rest == wire::kNotAtAll) continue;
    const std::string comparison = comparison_words(asset, test, passes);
    if (rest == wire::kAlways) {
      terms.insert(terms.begin(), comparison);
    } else {
      const std::string tail = condition_words(asset, rest, room, !is_sure);
      terms.push_back(is_sure ? tail : fmt::format("{} and {}", comparison, tail));
    }
  }
  if (terms.size() < 2) return terms.empty() ? "false" : terms.front();
  const std::string either = fmt::format("{} or {}", terms[0], terms[1]);
  return is_factor ? fmt::format("({})", either) : either;
}

void write_ways(const ir::Asset& asset, const ir::Node& node, Json& json) {
  json.begin_list();
  if (node.exit == wire::Exit::Next && node.next)
    json.begin_object().key("to").number(node.next.index).end_object();
  for (const ir::Option& option : asset.options[node.options]) {
    json.begin_object();
    if (option.next) json.key("to").number(option.next.index);
    if (option.text) json.key("text").text(asset.texts[option.text].text);
    if (option.once) json.key("once").flag(true);
    int room = 12;
    if (option.condition != wire::kAlways && !node.faulty)
      json.key("condition").text(condition_words(asset, option.condition, room));
    json.end_object();
  }
  json.end_list();
}

}  // namespace

void write_nodes(const ir::Asset& asset, const Footage* footage, const LineIndex& lines,
                 Json& json) {
  json.begin_list();
  for (const wire::NodeId id : asset.nodes.ids()) {
    const ir::Node& node = asset.nodes[id];
    json.begin_object().key("id").text(asset[node.id]);
    json.key("exit").text(wire::word_for(node.exit));
    json.key("subject").text(describe(node.place.subject));
    write_span(lines, node.place.span, json.key("span"));
    if (node.text) json.key("text").text(asset.texts[node.text].text);
    if (node.delivery) json.key("line").flag(true);
    if (node.delivery && node.delivery->speaker)
      json.key("speaker").number(node.delivery->speaker.index);
    write_ways(asset, node, json.key("ways"));
    if (footage != nullptr && !footage->takes[id.index].empty())
      json.key("take").raw(footage->takes[id.index]);
    json.end_object();
  }
  json.end_list();
}

void write_states(const ir::Asset& asset, const flow::Flow& flow, Json& json) {
  const bool follows_flags =
      flow.states().is_complete &&
      flow.states().graph.edge_count() <= flow.arrows().graph.edge_count() + kMostExtraWays;
  const flow::Story& story = follows_flags ? flow.states() : flow.arrows();
  json.key("followsFlags").flag(follows_flags).key("starts").begin_list();
  for (const std::uint32_t state : story.entries) json.number(state);
  json.end_list().key("states").begin_list();
  for (std::uint32_t state = 0; state < story.graph.size(); ++state) {
    const wire::NodeId node = story.states[state].node;
    json.begin_list().number(node.index);
    for (const flow::Edge& edge : story.graph.edges(state)) {
      const bool is_option = edge.option != wire::kNone;
      json.number(is_option ? edge.option - asset.nodes[node].options.first : 0).number(edge.to);
    }
    json.end_list();
  }
  json.end_list();
}

void write_longest_route(const ir::Asset& asset, Json& json) {
  json.key("longest").begin_list();
  for (const wire::RouteStep& step : asset.bounds.route) {
    if (!step.wait) json.number(step.node.index);
  }
  json.end_list().key("loop").begin_list();
  for (const wire::NodeId node : asset.bounds.loop) json.number(node.index);
  json.end_list();
}

}  // namespace cine::cli::preview
