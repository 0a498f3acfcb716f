#include "cli/export/graph.hpp"

#include <utility>

#include "cli/report/expression_text.hpp"
#include "cli/report/report.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "validate/rules/wording.hpp"
#include "validate/schedule/timeline.hpp"

namespace cine::cli {
namespace {

using schedule::TaskTiming;
using validate::seconds;
using validate::time_range;

/// An assignment or a `Play` in full, as these decide where a story goes. Empty for other actions.
std::string statement_text(const ir::Asset& asset, const ir::Cue& cue) {
  if (const auto* play = std::get_if<wire::PlayAsset>(&cue.action))
    return fmt::format("play {}{}{}", asset[play->asset], play->entry ? "#" : "",
                       asset[play->entry]);
  const auto* assign = std::get_if<wire::Assign>(&cue.action);
  if (assign == nullptr) return "";
  std::string_view target = "?";
  if (assign->variable) target = asset[asset.variables[assign->variable].name];
  if (assign->flag) target = asset[asset.flags[assign->flag].name];
  return fmt::format("set {} = {}", target, expression_text(asset, assign->value));
}

class DiagramBuilder {
 public:
  explicit DiagramBuilder(const driver::Unit& unit) : unit_(unit), asset_(*unit.asset) {
    for (const Diagnostic& diagnostic : unit.diagnostics)
      faults_[diagnostic.cue].push_back(&diagnostic);
  }

  Diagram run() {
    diagram_.title = asset_.id;
    if (unit_.can_play)
      diagram_.title += ": " + time_range(asset_.bounds.shortest, asset_.bounds.longest);
    if (asset_.is_yarn) {
      add_titles();
      add_yarn_links();
    } else {
      asset_.kind == wire::AssetKind::Dialogue ? add_nodes() : add_cues();
    }
    Diagram::Box others{{"elsewhere"}};
    while (!faults_.empty()) add_faults(faults_.begin()->first, others);
    if (others.fault != Severity::Off) diagram_.boxes.push_back(std::move(others));
    return std::move(diagram_);
  }

 private:
  void add_faults(const std::string& subject, Diagram::Box& box) {
    constexpr std::size_t kMostLines = 12;
    const auto found = faults_.find(subject);
    if (found == faults_.end()) return;
    for (const Diagnostic* fault : found->second) {
      box.fault = std::max(box.fault, fault->severity);
      if (box.lines.size() < kMostLines)
        box.lines.push_back(
            fmt::format("{}: {}", severity_name(fault->severity), fault->rule->name));
    }
    faults_.erase(found);
  }

  std::size_t add_box(Diagram::Box box) {
    diagram_.boxes.push_back(std::move(box));
    return diagram_.boxes.size() - 1;
  }

  /// Other actions than statements are only named, and only in a node without text.
  void add_actions(const ir::Node& node, Diagram::Box& box) const {
    constexpr std::size_t kMostStatements = 6;
    std::size_t statements = 0;
    std::string names;
    for (const auto cues : {node.embedded, node.timeline}) {
      for (const ir::Cue& cue : asset_.cues[cues]) {
        const std::string statement = statement_text(asset_, cue);
        if (statement.empty()) {
          names += fmt::format("{}{}", names.empty() ? "" : ", ", cue.action_name());
        } else if (++statements <= kMostStatements) {
          box.lines.push_back(shortened(statement));
        }
      }
    }
    if (statements > kMostStatements)
      box.lines.push_back(fmt::format("and {} more", statements - kMostStatements));
    if (!node.text && !names.empty()) box.lines.push_back(shortened(names));
  }

  Diagram::Box box_of(const ir::Node& node) {
    Diagram::Box box{{std::string(asset_[node.id])}};
    if (node.exit != wire::Exit::Next)
      box.shape = node.exit == wire::Exit::End ? Diagram::Shape::Terminal : Diagram::Shape::Choice;
    const bool has_speaker = node.delivery && node.delivery->speaker;
    const std::string speaker =
        has_speaker ? fmt::format("{}: ", name_with_values(asset_, node.delivery->speaker)) : "";
    if (node.text) box.lines.push_back(speaker + shortened(text_with_values(asset_, node.text)));
    if (node.pick) box.lines.push_back(fmt::format("pick: {}", wire::word_for(node.pick->order)));
    add_actions(node, box);
    const Time most =
        unit_.can_play ? schedule::duration(asset_, node, TaskTiming::RunToTheirLimits) : 0;
    if (most > 0)
      box.lines.push_back(
          time_range(schedule::duration(asset_, node, TaskTiming::DoneAtOnce), most));
    if (node.place.subject.form != Subject::Form::None)
      add_faults(describe(node.place.subject), box);
    return box;
  }

  void add_edge(std::size_t from, wire::NodeId to, std::string label, bool is_longest) {
    const std::size_t target =
        to ? to.index : add_box({{"?"}, Diagram::Shape::Terminal, Severity::Error});
    diagram_.edges.push_back({from, target, std::move(label), is_longest});
  }

  std::string label_of(const ir::Node& node, std::uint32_t index) const {
    const ir::Option& option = asset_.options[node.options[index]];
    std::string label = option.text ? shortened(text_with_values(asset_, option.text)) : "";
    if (node.pick && !(node.pick->has_else && index + 1 == node.options.count))
      label = std::to_string(index + 1);
    if (!option.written_condition.empty())
      label +=
          fmt::format("{}[if {}]", label.empty() ? "" : " ", shortened(option.written_condition));
    if (option.once) label += option.mark ? " [once in a game]" : " [once]";
    return label.empty() && node.exit == wire::Exit::Branch ? "[else]" : label;
  }

  void add_nodes() {
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> steps;
    const std::vector<wire::RouteStep>& route = asset_.bounds.route;
    for (std::size_t step = 1; step < route.size(); ++step)
      steps.emplace(route[step - 1].node.index, route[step - 1].option, route[step].node.index);
    for (const ir::Node& node : asset_.nodes.rows()) add_box(box_of(node));
    for (const wire::NodeId id : asset_.nodes.ids()) {
      const ir::Node& node = asset_.nodes[id];
      if (node.exit == wire::Exit::Next)
        add_edge(id.index, node.next, "", steps.contains({id.index, wire::kNone, node.next.index}));
      for (std::uint32_t index = 0; index < node.options.count; ++index) {
        const ir::Option& option = asset_.options[node.options[index]];
        const std::uint32_t chosen = node.exit == wire::Exit::Choice ? index : wire::kNone;
        add_edge(id.index, option.next, label_of(node, index),
                 steps.contains({id.index, chosen, option.next.index}));
      }
    }
    for (const wire::Entry& entry : asset_.entries.rows())
      add_edge(add_box({{std::string(asset_[entry.name])}, Diagram::Shape::Terminal}), entry.node,
               "", false);
  }

  /// A Yarn asset is drawn as its writer sees it, with a box for each title.
  void add_titles() {
    std::map<std::string_view, std::size_t> lines;
    for (const wire::NodeId id : asset_.nodes.ids())
      lines[asset_.written_name(id)] += asset_.nodes[id].delivery ? 1 : 0;
    for (const auto id : asset_.entries.ids()) {
      const wire::Entry& entry = asset_.entries[id];
      Diagram::Box box{{std::string(asset_[entry.name])},
                       id.index == 0 ? Diagram::Shape::Terminal : Diagram::Shape::Plain};
      if (const std::size_t count = lines[asset_[entry.name]]; count > 0)
        box.lines.push_back(counted(count, "line"));
      add_faults(describe(asset_.nodes[entry.node].place.subject), box);
      add_box(std::move(box));
    }
  }

  void add_yarn_links() {
    std::set<std::pair<std::string_view, std::string_view>> steps;
    const std::vector<wire::RouteStep>& route = asset_.bounds.route;
    for (std::size_t step = 1, written = 0; step < route.size(); ++step) {
      if (route[step].node.index < asset_.entries.size())
        steps.emplace(asset_.written_name(route[written].node),
                      asset_.written_name(route[step].node));
      if (!asset_.nodes[route[step].node].is_generated) written = step;
    }
    std::set<std::tuple<std::uint32_t, std::string_view, bool>> drawn;
    for (const ir::YarnLink& link : asset_.yarn_links) {
      if (!drawn.emplace(link.from, link.written, link.is_detour).second) continue;
      const std::size_t to = link.to != wire::kNone
                                 ? link.to
                                 : add_box({{shortened(link.written)}, Diagram::Shape::Choice});
      diagram_.edges.push_back({link.from, to, link.is_detour ? "detour" : "",
                                steps.contains({asset_.written_name({link.from}), link.written})});
    }
  }

  void add_cues() {
    const ir::Node& node = asset_.nodes.rows().front();
    const schedule::Schedule soonest =
        unit_.can_play ? schedule::of_timeline(asset_, node, TaskTiming::DoneAtOnce)
                       : schedule::Schedule{};
    const schedule::Schedule latest =
        unit_.can_play ? schedule::of_timeline(asset_, node, TaskTiming::RunToTheirLimits)
                       : schedule::Schedule{};
    std::size_t last = add_box({{"start"}, Diagram::Shape::Terminal});
    std::string held;
    const auto follow = [&](Diagram::Box box) {
      diagram_.edges.push_back({last, add_box(std::move(box)), std::exchange(held, {})});
      last = diagram_.edges.back().to;
    };
    for (std::uint32_t index = 0; index < node.timeline.count; ++index) {
      const ir::Cue& cue = asset_.cues[node.timeline[index]];
      const std::string subject = describe(cue.place.subject);
      Diagram::Box box{{subject.empty() ? std::string(cue.action_name()) : subject}};
      const bool fires = index < latest.firings.size();
      if (fires)
        box.lines.push_back("at " +
                            time_range(soonest.firings[index].at, latest.firings[index].at));
      if (!subject.empty()) add_faults(subject, box);
      follow(std::move(box));
      if (fires && latest.firings[index].holds > 0)
        held = "holds for up to " + seconds(latest.firings[index].holds);
    }
    follow({{"end"}, Diagram::Shape::Terminal});
  }

  const driver::Unit& unit_;
  const ir::Asset& asset_;
  /// The faults that are in no box yet, by subject.
  std::map<std::string, std::vector<const Diagnostic*>> faults_;
  Diagram diagram_;
};

}  // namespace

Diagram diagram_of(const driver::Unit& unit) {
  return DiagramBuilder(unit).run();
}

}  // namespace cine::cli
