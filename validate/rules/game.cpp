#include "validate/rules/game.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "validate/rules/story_findings.hpp"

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
  }

  std::uint32_t find(std::string_view name) const {
    const auto found = indexes_.find(name);
    return found != indexes_.end() ? found->second : wire::kNone;
  }

 private:
  std::map<std::string, std::uint32_t, std::less<>> indexes_;
};

std::uint32_t entry_of(const ir::Asset& asset, const ir::ConversationStart& start) {
  for (const auto entry : asset.entries.ids()) {
    if (start.entry.empty() || asset[asset.entries[entry].name] == start.entry) return entry.index;
  }
  return wire::kNone;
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
    const std::uint32_t index = names.find(start.asset);
    const std::uint32_t entry =
        index != wire::kNone ? entry_of(*dialogues[index].asset, start) : wire::kNone;
    if (entry != wire::kNone) started[index].starts.push_back({entry, &start});
  }
  return started;
}

}  // namespace

bool depends_on_the_game(const ir::Asset& asset, const ProjectIndex& project) {
  if (asset.kind != wire::AssetKind::Dialogue || project.game() == nullptr) return false;
  return project.game()->starts ||
         std::ranges::count(asset.variables.rows(), wire::Owner::Story, &wire::Variable::owner) > 0;
}

void check_first_play(const ir::Asset& asset, const ProjectIndex& project, bool can_play,
                      Diagnostics& diagnostics) {
  flow::Prover prover(ways_to_start(std::array{GameDialogue{&asset}}, project), project.game(),
                      flow::Prover::Scope::FirstPlay);
  StoryFindings findings(
      [&](const ir::Asset& at) { return &at == &asset ? &diagnostics : nullptr; });
  findings.reports_doubts = false;
  findings.can_replay = can_play;
  findings.add(prover.stuck_plays());
}

bool ends_from_any_start(const ir::Asset& asset) {
  const flow::StuckVerdict verdict =
      flow::Prover(asset, flow::Prover::Scope::AnyStart).stuck_plays();
  return verdict.plays.empty() && !verdict.doubt_of_ways_out && !verdict.doubt_of_silence;
}

bool check_conversations_exist(std::span<const GameDialogue> dialogues, const ProjectIndex& project,
                               Diagnostics& diagnostics) {
  if (!project.game()->starts) return true;
  const std::size_t before = diagnostics.size();
  const DialoguesByName names(dialogues, project);
  std::vector<std::string_view> ids;
  ids.reserve(dialogues.size());
  for (const GameDialogue& dialogue : dialogues) ids.push_back(dialogue.asset->id);
  Reporter report(*project.config()->file, diagnostics);
  for (const ir::ConversationStart& start : *project.game()->starts) {
    const std::uint32_t index = names.find(start.asset);
    if (index == wire::kNone) {
      report.at(rules::kUnknownTarget, start.span, "no dialogue has the id {}", quoted(start.asset))
          .suggest(start.asset, ids, "dialogues");
    } else if (const ir::Asset& asset = *dialogues[index].asset;
               entry_of(asset, start) == wire::kNone) {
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
      findings.add(prover.stuck_plays(index));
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
