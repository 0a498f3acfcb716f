#include "validate/rules/game.hpp"

#include <utility>

#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"

namespace cine::validate {
namespace {

using flow::StartedAsset;

/// Finds dialogues as `Play` does: by id, or else by the id that the path makes.
class DialoguesByName {
 public:
  DialoguesByName(std::span<const GameDialogue> dialogues, const ProjectIndex& project) {
    for (std::uint32_t index = 0; index < dialogues.size(); ++index)
      indexes_.emplace(dialogues[index].asset->id, index);
    for (std::uint32_t index = 0; index < dialogues.size(); ++index)
      indexes_.emplace(
          paths::without_extension(project.project_path(dialogues[index].asset->file->path)),
          index);
    const auto is_yarn = [](const GameDialogue& dialogue) { return dialogue.asset->is_yarn; };
    if (std::ranges::count_if(dialogues, is_yarn) == 1)
      only_yarn_ =
          static_cast<std::uint32_t>(std::ranges::find_if(dialogues, is_yarn) - dialogues.begin());
  }

  std::uint32_t only_yarn() const { return only_yarn_; }

  std::uint32_t find(std::string_view name) const {
    const auto found = indexes_.find(name);
    return found != indexes_.end() ? found->second : wire::kNone;
  }

 private:
  std::map<std::string, std::uint32_t, std::less<>> indexes_;
  std::uint32_t only_yarn_ = wire::kNone;
};

std::uint32_t entry_of(const ir::Asset& asset, std::string_view name) {
  for (const auto entry : asset.entries.ids()) {
    if (name.empty() || asset[asset.entries[entry].name] == name) return entry.index;
  }
  return wire::kNone;
}

/// The dialogue and the entry that a start names, or none for each that does not exist. If just one
/// of the dialogues is Yarn, the title of a node serves by itself.
std::pair<std::uint32_t, std::uint32_t> resolve_start(std::span<const GameDialogue> dialogues,
                                                      const DialoguesByName& names,
                                                      const ir::ConversationStart& start) {
  const std::uint32_t index = names.find(start.asset);
  if (index != wire::kNone) return {index, entry_of(*dialogues[index].asset, start.entry)};
  const std::uint32_t yarn = names.only_yarn();
  const std::uint32_t entry = yarn != wire::kNone && start.entry.empty()
                                  ? entry_of(*dialogues[yarn].asset, start.asset)
                                  : wire::kNone;
  return {entry != wire::kNone ? yarn : wire::kNone, entry};
}

bool has_shared_variables(const ir::Asset& asset) {
  return std::ranges::any_of(asset.variables.rows(), [&](const wire::Variable& variable) {
    return variable.owner == wire::Owner::Story &&
           wire::written_variable_name(asset[variable.name]) == asset[variable.name];
  });
}

bool is_one_default_play(const flow::StuckPlay& play) {
  return play.witness.plays.size() == 1 && play.witness.plays.front().entry.empty();
}

bool are_the_same_fault(const flow::StuckPlay& one, const flow::StuckPlay& other) {
  return one.asset == other.asset &&
         (one.node == other.node || std::ranges::binary_search(one.cycle, other.node));
}

/// Falling through is no error, so it is only looked for where the game is likely to start a play:
/// at the default node, and at those that no other leads to.
std::vector<flow::StuckPlay> likely_fall_throughs(const ir::Asset& asset) {
  const auto can_fall_through = [](const ir::Node& node) {
    return node.exit == wire::Exit::Choice && node.next;
  };
  if (std::ranges::none_of(asset.nodes.rows(), can_fall_through)) return {};
  std::vector<bool> is_led_to(asset.entries.size());
  for (const ir::YarnLink& link : asset.yarn_links) {
    if (link.to != wire::kNone && link.to != link.from) is_led_to[link.to] = true;
  }
  std::array started{StartedAsset{&asset}};
  for (std::uint32_t entry = 0; entry < is_led_to.size(); ++entry) {
    if (entry == 0 || !is_led_to[entry]) started[0].starts.push_back({entry});
  }
  return flow::Prover(started, nullptr).fall_throughs();
}

std::vector<StartedAsset> ways_to_start(std::span<const GameDialogue> dialogues,
                                        const ProjectIndex& project) {
  const std::optional<std::vector<ir::ConversationStart>>& listed = project.game()->starts;
  std::vector<StartedAsset> started;
  started.reserve(dialogues.size());
  for (const GameDialogue& dialogue : dialogues)
    started.push_back(listed ? StartedAsset{dialogue.asset}
                             : StartedAsset::at_any_entry(*dialogue.asset));
  if (!listed) return started;
  const DialoguesByName names(dialogues, project);
  for (const ir::ConversationStart& start : *listed) {
    const auto [index, entry] = resolve_start(dialogues, names, start);
    if (entry != wire::kNone) started[index].starts.push_back({entry, &start});
  }
  return started;
}

}  // namespace

bool depends_on_the_game(const ir::Asset& asset, const ProjectIndex& project) {
  if (asset.kind != wire::AssetKind::Dialogue || project.game() == nullptr) return false;
  return project.game()->starts || has_shared_variables(asset);
}

void report_stuck_plays(flow::Prover& prover, std::uint32_t index, const ProjectIndex& project,
                        bool has_full_effort, StoryFindings& findings) {
  flow::StuckVerdict verdict = prover.stuck_plays(index);
  const ir::Asset& asset = *verdict.asset;
  if (asset.is_yarn && has_full_effort) {
    for (const flow::StuckPlay& play : depends_on_the_game(asset, project)
                                           ? prover.fall_throughs(index)
                                           : likely_fall_throughs(asset))
      findings.add(play, asset);
  }
  const bool is_order_known =
      !asset.is_yarn || (project.game() != nullptr && project.game()->starts);
  if (is_order_known ||
      (!verdict.has_doubts() && std::ranges::all_of(verdict.plays, is_one_default_play)))
    return findings.add(verdict);

  using Scope = flow::Prover::Scope;
  const std::array at_default{StartedAsset{&asset, {{0}}}};
  const flow::StuckVerdict certain =
      flow::Prover(at_default, nullptr, has_full_effort ? Scope::OnePlay : Scope::FirstPlay)
          .stuck_plays();
  findings.add(certain);
  for (const flow::StuckPlay& play : std::exchange(verdict.plays, {})) {
    const auto is_same = [&](const flow::StuckPlay& other) {
      return are_the_same_fault(other, play);
    };
    if (std::ranges::none_of(certain.plays, is_same))
      findings.add(play, asset, !is_one_default_play(play));
  }
  if (certain.plays.empty() && !certain.has_doubts()) findings.add(verdict);
}

void check_first_play(const ir::Asset& asset, const ProjectIndex& project, bool can_play,
                      Diagnostics& diagnostics) {
  flow::Prover prover(ways_to_start(std::array{GameDialogue{&asset}}, project), project.game(),
                      flow::Prover::Scope::FirstPlay);
  StoryFindings findings(
      [&](const ir::Asset& at) { return &at == &asset ? &diagnostics : nullptr; });
  findings.reports_doubts = false;
  findings.can_replay = can_play;
  report_stuck_plays(prover, 0, project, false, findings);
}

bool ends_from_any_start(const ir::Asset& asset) {
  const flow::StuckVerdict verdict =
      flow::Prover(asset, flow::Prover::Scope::AnyStart).stuck_plays();
  return verdict.plays.empty() && !verdict.has_doubts();
}

bool check_conversations_exist(std::span<const GameDialogue> dialogues, const ProjectIndex& project,
                               Diagnostics& diagnostics) {
  if (!project.game()->starts) return true;
  const std::size_t before = diagnostics.size();
  const DialoguesByName names(dialogues, project);
  std::vector<std::string_view> ids;
  ids.reserve(dialogues.size());
  for (const GameDialogue& dialogue : dialogues) ids.push_back(dialogue.asset->id);
  if (const std::uint32_t yarn = names.only_yarn(); yarn != wire::kNone) {
    for (const wire::Entry& entry : dialogues[yarn].asset->entries.rows())
      ids.push_back((*dialogues[yarn].asset)[entry.name]);
  }
  Reporter report(*project.config()->file, diagnostics);
  for (const ir::ConversationStart& start : *project.game()->starts) {
    const auto [index, found] = resolve_start(dialogues, names, start);
    if (index == wire::kNone) {
      report.at(rules::kUnknownTarget, start.span, "no dialogue has the id {}", quoted(start.asset))
          .suggest(start.asset, ids, "dialogues");
    } else if (found == wire::kNone) {
      const ir::Asset& asset = *dialogues[index].asset;
      std::vector<std::string_view> entries;
      for (const wire::Entry& entry : asset.entries.rows()) entries.push_back(asset[entry.name]);
      report
          .at(rules::kUnknownTarget, start.span, "{} has no entry {}", quoted(asset.id),
              quoted(start.entry))
          .suggest(start.entry, entries, "entries");
    }
  }
  return diagnostics.size() == before;
}

bool check_starts_agree(std::span<const GameDialogue> dialogues, const ProjectIndex& project,
                        Diagnostics& diagnostics) {
  const std::size_t before = diagnostics.size();
  const auto& declared = project.config()->declarations.variables;
  std::map<std::string_view, std::pair<double, std::string_view>> starts;
  for (const GameDialogue& dialogue : dialogues) {
    const ir::Asset& asset = *dialogue.asset;
    for (const wire::Variable& variable : asset.variables.rows()) {
      const auto declaration = declared.find(asset[variable.name]);
      if (declaration == declared.end() || declaration->second.has_written_start) continue;
      const std::pair start(variable.start, asset[variable.start_text]);
      if (starts.try_emplace(declaration->first, start).first->second == start) continue;
      Reporter(*project.config()->file, diagnostics)
          .at(rules::kMissingField, declaration->second.span,
              "{} needs `start`, as the dialogues that share it would start it differently",
              quoted(declaration->first))
          .help("give it the value that its `<<declare>>` has");
    }
  }
  return diagnostics.size() == before;
}

void check_game(std::span<const GameDialogue> dialogues, const ProjectIndex& project,
                Diagnostics* of_project) {
  std::vector<GameDialogue> involved;
  std::unordered_map<const ir::Asset*, Diagnostics*> reported;
  for (const GameDialogue& dialogue : dialogues) {
    // A dialogue with no variables can neither help nor hinder another.
    const bool depends = depends_on_the_game(*dialogue.asset, project);
    if (depends || dialogue.asset->variables.size() > 0) involved.push_back(dialogue);
    if (dialogue.diagnostics != nullptr) reported[dialogue.asset] = dialogue.diagnostics;
  }
  flow::Prover prover(ways_to_start(involved, project), project.game());
  StoryFindings findings([&](const ir::Asset& asset) {
    return reported.contains(&asset) ? reported[&asset] : nullptr;
  });
  const auto is_reported = [&](const ir::Asset* asset) { return reported.contains(asset); };
  for (std::uint32_t index = 0; index < involved.size(); ++index) {
    const ir::Asset* asset = involved[index].asset;
    if (!depends_on_the_game(*asset, project)) continue;
    if (is_reported(asset) || std::ranges::any_of(asset->callee_assets, is_reported))
      report_stuck_plays(prover, index, project, true, findings);
  }
  // The cause of a file's dead content may lie in one that is not being reported.
  for (const flow::DeadContent& dead : prover.dead_content(
           [&](const ir::Asset& asset) { return depends_on_the_game(asset, project); }))
    findings.add(dead);
  const std::vector<ir::Goal>& goals = project.game()->goals;
  for (std::uint32_t index = 0; index < goals.size(); ++index)
    findings.add(goals[index], prover.goal(index), *project.config()->file, of_project);
}

}  // namespace cine::validate
