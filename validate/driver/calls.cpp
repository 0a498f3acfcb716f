#include "validate/driver/calls.hpp"

#include <set>
#include <unordered_map>

#include "compiler/base/graph.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"

namespace cine::driver {
namespace {

/// The row of the entry that a call names, or `wire::kNone`.
std::uint32_t find_entry(const ir::Asset& caller, const ir::Call& call, const ir::Asset& callee) {
  if (!call.entry) return 0;
  for (const auto id : callee.entries.ids()) {
    if (callee[callee.entries[id].name] == caller[call.entry]) return id.index;
  }
  return wire::kNone;
}

/// Reports a callee that cannot be played as the call asks.
bool check_callee(const ir::Asset& caller, const ir::Call& call, const ir::Asset& callee,
                  Reporter& report) {
  if (callee.kind == wire::AssetKind::Rig || callee.kind == wire::AssetKind::Track) {
    report
        .at(rules::kUnknownTarget, call.asset_place, "{} is a {}, which cannot be played",
            quoted(callee.id), wire::word_for(callee.kind))
        .help("`Play` takes a scene, a cue sheet or a dialogue; use a `Camera` action for cameras");
    return false;
  }
  if (find_entry(caller, call, callee) != wire::kNone) return true;
  std::vector<std::string_view> entries;
  for (const wire::Entry& entry : callee.entries.rows()) entries.push_back(callee[entry.name]);
  report
      .at(rules::kUnknownTarget, call.entry_place, "{} has no entry {}", quoted(callee.id),
          quoted(caller[call.entry]))
      .suggest(caller[call.entry], entries, "entries");
  return false;
}

std::string_view last_part_of(std::string_view id) {
  return id.substr(id.rfind('/') + 1);
}

void report_unknown_asset(std::string_view id, const Place& place,
                          std::span<const std::string_view> ids, Reporter& report) {
  Reporter::Builder fault =
      report.at(rules::kUnknownTarget, place, "no asset has the id {}", quoted(id));
  // A file's name, or its path from the caller, is often written in place of the id.
  std::string_view stem = last_part_of(id);
  if (has_source_extension(stem)) stem = stem.substr(0, stem.rfind('.'));
  const auto meant = std::ranges::find(ids, stem, last_part_of);
  if (meant == ids.end()) {
    fault.suggest(id, ids, "assets");
  } else {
    fault.help("did you mean {}?", quoted(*meant));
  }
}

/// Fills in `caller.callees`, and gives each action the id of its asset in place of a path.
void find_callees(Unit& caller, AssetDirectory& directory) {
  ir::Asset& asset = *caller.asset;
  Reporter report(*caller.file, caller.diagnostics);
  std::optional<std::vector<std::string_view>> ids;
  for (const auto& [name, call] : asset.calls) {
    Unit* callee = directory.find(caller, asset[name]);
    if (callee == nullptr) {
      if (!ids) ids = directory.ids(caller);
      report_unknown_asset(asset[name], call.asset_place, *ids, report);
    } else if (!callee->asset || check_callee(asset, call, *callee->asset, report)) {
      caller.callees[name] = callee;
      if (callee->asset) asset.names[name.at] = asset.strings.copy(callee->asset->id);
    }
  }
}

/// The vertices are `callers`, to which it adds the callees that play others in turn.
Graph build_call_graph(std::vector<Unit*>& callers, AssetDirectory& directory) {
  std::unordered_map<const Unit*, std::uint32_t> vertices;
  for (const Unit* caller : callers) vertices.emplace(caller, vertices.size());
  Graph graph;
  for (std::size_t index = 0; index < callers.size(); ++index) {
    Unit& caller = *callers[index];
    find_callees(caller, directory);
    for (const auto& [name, callee] : caller.callees) {
      if (!plays_others(*callee)) continue;
      const auto [vertex, is_new] = vertices.emplace(callee, vertices.size());
      if (is_new) callers.push_back(callee);
      graph.add_edge({vertex->second});
    }
    graph.close_vertex();
  }
  return graph;
}

/// Reports a circle once, in the first of its files.
void report_circle(const std::set<Unit*>& circle) {
  Unit& first =
      **std::ranges::min_element(circle, {}, [](const Unit* unit) { return unit->input.path; });
  const auto& [name, callee] = *std::ranges::find_if(
      first.callees, [&](const auto& call) { return circle.contains(call.second); });
  Reporter report(*first.file, first.diagnostics);
  Reporter::Builder fault = report.at(
      rules::kPlayCycle, first.asset->calls.at(name).asset_place, "{} plays itself{}",
      quoted(first.asset->id), callee == &first ? "" : " by way of " + quoted(callee->asset->id));
  fault.help("a `Play` returns when its asset ends; to go round again, link nodes in one dialogue");
}

void report_depth(Unit& caller, const Unit* deepest) {
  const auto call = std::ranges::find_if(caller.callees,
                                         [&](const auto& each) { return each.second == deepest; });
  Reporter(*caller.file, caller.diagnostics)
      .at(rules::kLimit, caller.asset->calls.at(call->first).asset_place,
          "more than {} assets can be playing inside this one", wire::kMaxCallDepth)
      .help("merge some of the dialogues that play each other");
}

/// Copies the flags and variables of callees into a caller, whose player holds them for the whole
/// call stack.
class StateImporter {
 public:
  explicit StateImporter(ir::Asset& caller) : caller_(caller) {
    for (const wire::FlagId id : caller.flags.ids()) flags_[caller[caller.flags[id].name]] = id;
    for (const wire::Variable& variable : caller.variables.rows())
      variables_.insert(caller[variable.name]);
  }

  void import_flags(const ir::Asset& callee) {
    for (const ir::Flag& flag : callee.flags.rows()) {
      const auto [own, is_new] = flags_.try_emplace(callee[flag.name]);
      if (is_new) {
        ir::Flag copy{static_cast<const wire::Flag&>(flag)};
        copy.name = copy_name(callee, flag.name);
        own->second = caller_.flags.add(copy);
      }
      if (flag.is_set) caller_.flags[own->second].is_set = true;
    }
  }

  void import_variables(const ir::Asset& callee) {
    for (wire::Variable variable : callee.variables.rows()) {
      if (variable.owner == wire::Owner::Local || !variables_.insert(callee[variable.name]).second)
        continue;
      for (wire::Name* name : {&variable.name, &variable.start_text, &variable.members})
        *name = copy_name(callee, *name);
      caller_.variables.add(variable);
    }
  }

 private:
  wire::Name copy_name(const ir::Asset& from, wire::Name name) {
    return name ? caller_.add_name(from[name]) : name;
  }

  ir::Asset& caller_;
  std::unordered_map<std::string_view, wire::FlagId> flags_;
  std::set<std::string_view> variables_;
};

void list_callees(Unit& caller) {
  std::map<std::string_view, std::pair<const ir::Asset*, std::uint8_t>> deepest;
  const auto add = [&](const ir::Asset& callee, int depth) {
    auto& [asset, known] = deepest[callee.id];
    asset = &callee;
    known = std::max(known, static_cast<std::uint8_t>(depth));
  };
  for (const auto& [name, unit] : caller.callees) {
    const ir::Asset& callee = *unit->asset;
    add(callee, 1);
    for (const auto id : callee.callees.ids())
      add(*callee.callee_assets[id.index], callee.callees[id].depth + 1);
  }
  for (const auto& [id, callee] : deepest) {
    caller.asset->callees.add({caller.asset->add_name(id), callee.second});
    caller.asset->callee_assets.push_back(callee.first);
  }
}

}  // namespace

bool plays_others(const Unit& unit) {
  return unit.asset && !unit.asset->calls.empty();
}

std::vector<std::vector<Unit*>> resolve_calls(std::vector<Unit*> callers,
                                              AssetDirectory& directory) {
  const Graph graph = build_call_graph(callers, directory);
  const Components components(graph);
  std::vector<std::vector<Unit*>> groups;
  std::vector<std::size_t> depths(callers.size());
  for (std::uint32_t component = 0; component < components.count(); ++component) {
    std::set<Unit*> circle;
    for (const std::uint32_t vertex : components.members(component)) {
      std::size_t& depth = depths[vertex] = 1;
      const Unit* deepest = nullptr;
      for (const Edge& edge : graph.edges(vertex)) {
        if (components.of(edge.to) == component || depths[edge.to] < depth) continue;
        depth = depths[edge.to] + 1;
        deepest = callers[edge.to];
      }
      if (depth == wire::kMaxCallDepth + 1) report_depth(*callers[vertex], deepest);
      groups.resize(std::max(groups.size(), depth));
      groups[depth - 1].push_back(callers[vertex]);
      if (components.is_cyclic(component)) circle.insert(callers[vertex]);
    }
    if (!circle.empty()) report_circle(circle);
    for (Unit* member : circle)
      std::erase_if(member->callees,
                    [&](const auto& call) { return circle.contains(call.second); });
  }
  return groups;
}

void link_call(const ir::Asset& callee, std::uint32_t entry, ir::Call& call) {
  call.callee = &callee;
  call.entry_row = entry;
  call.bounds = callee.bounds.entries[entry];
  call.longest_once = callee.bounds.longest_once;
}

void link_callees(Unit& caller) {
  if (!can_play_its_callees(caller)) return;
  ir::Asset& asset = *caller.asset;
  StateImporter importer(asset);
  std::set<const ir::Asset*> imported;
  for (auto& [name, call] : asset.calls) {
    const ir::Asset& callee = *caller.callees.at(name)->asset;
    link_call(callee, find_entry(asset, call, callee), call);
    if (!imported.insert(&callee).second) continue;
    importer.import_flags(callee);
    importer.import_variables(callee);
  }
  list_callees(caller);
}

}  // namespace cine::driver
