#include "validate/driver/games.hpp"

#include "compiler/base/quoting.hpp"
#include "validate/rules/game.hpp"
#include "validate/rules/story.hpp"

namespace cine::driver {
namespace {

/// A file that does not parse may have been a dialogue.
bool is_broken_dialogue(const Unit* unit) {
  if (!unit->unreadable.empty()) return true;
  if (unit->role != Unit::Role::Asset) return false;
  return !unit->asset || (unit->asset->kind == wire::AssetKind::Dialogue && !unit->can_play);
}

/// Does what can be done when part of the game is unknown. `hidden` is the file at fault, if its
/// errors are not being reported.
void validate_first_plays(std::span<Unit* const> units, const SourceFile* hidden) {
  for (Unit* unit : units) {
    if (!unit->can_play ||
        !validate::depends_on_the_game(*unit->asset, *unit->input.project->index))
      continue;
    validate::check_first_play(*unit->asset, *unit->input.project->index, true, unit->diagnostics);
    unit->asset->reports_unused_suppressions = false;
    if (hidden == nullptr || has_errors(unit->diagnostics) ||
        validate::ends_from_any_start(*unit->asset))
      continue;
    Reporter(*unit->file, unit->diagnostics)
        .at(validate::story_rules().unproved, unit->asset->head,
            "this dialogue is only proved for a new game, as {} has errors", quoted(hidden->path))
        .help("what it leaves in the story's variables is not known; check that file");
  }
}

}  // namespace

bool may_need_its_game(const Unit& unit) {
  const ProjectState& project = *unit.input.project;
  if (!unit.asset) return false;
  return validate::depends_on_the_game(*unit.asset, *project.index) ||
         (!unit.asset->calls.empty() && project.config->declarations.has_variables);
}

void validate_game(ProjectState& project, std::span<Unit* const> units,
                   std::span<Unit* const> others) {
  if (any_blocks_bake(project.diagnostics) || std::ranges::any_of(units, is_broken_dialogue))
    return validate_first_plays(units, nullptr);
  if (const auto broken = std::ranges::find_if(
          others,
          [](const Unit* unit) { return unit->file != nullptr && is_broken_dialogue(unit); });
      broken != others.end())
    return validate_first_plays(units, (*broken)->file);

  // They are in order of path, so that a file gets the same findings whichever others are named.
  std::map<std::string_view, validate::GameDialogue> by_path;
  for (const std::span<Unit* const> group : {units, others}) {
    for (Unit* unit : group) {
      if (unit->asset && unit->asset->kind == wire::AssetKind::Dialogue)
        by_path[unit->input.path] = {&*unit->asset,
                                     group.data() == units.data() ? &unit->diagnostics : nullptr};
    }
  }
  std::vector<validate::GameDialogue> dialogues;
  dialogues.reserve(by_path.size());
  for (const auto& [path, dialogue] : by_path) dialogues.push_back(dialogue);
  if (!validate::check_conversations_exist(dialogues, *project.index, project.diagnostics) ||
      !validate::check_starts_agree(dialogues, *project.index, project.diagnostics))
    return validate_first_plays(units, nullptr);
  validate::check_game(dialogues, *project.index,
                       project.is_whole ? &project.diagnostics : nullptr);
}

}  // namespace cine::driver
