#include <numeric>

#include "compiler/bake/sections.hpp"
#include "compiler/ir/workspace.hpp"

// Variables and expressions, which keep the order that they have in the intermediate form.

namespace cine::bake {
namespace {

void add_variables(const ir::Asset& asset, Sections& sections) {
  std::vector<std::uint32_t> by_name(asset.variables.size());
  std::iota(by_name.begin(), by_name.end(), 0);
  std::ranges::sort(by_name, {},
                    [&](std::uint32_t index) { return asset[asset.variables.rows()[index].name]; });
  for (const wire::VariableId id : asset.variables.ids()) {
    wire::Variable row = asset.variables[id];
    row.by_name = {by_name[id.index]};
    sections.add_variable(row);
  }
}

/// Room for the asset and for each of these translations. Any asset whose needs do not fit these
/// fields has been refused.
wire::Workspace workspace_of(const ir::Asset& asset,
                             std::span<const ir::Asset* const> translations) {
  ir::WorkspaceNeeds needs = ir::measure_workspace(asset);
  for (const ir::Asset* translation : translations) {
    const ir::WorkspaceNeeds own = ir::measure_workspace(*translation);
    needs.options = std::max(needs.options, own.options);
    needs.inserts = std::max(needs.inserts, own.inserts);
    needs.shown_bytes = std::max(needs.shown_bytes, own.shown_bytes);
    needs.answers = std::max(needs.answers, own.answers);
  }
  return {static_cast<std::uint32_t>(needs.options),
          static_cast<std::uint32_t>(needs.inserts),
          static_cast<std::uint32_t>(needs.shown_bytes),
          static_cast<std::uint16_t>(needs.answers),
          static_cast<std::uint8_t>(needs.answer_capacity),
          static_cast<std::uint8_t>(needs.arguments),
          needs.builds_commands};
}

}  // namespace

void add_expressions(const ir::Asset& asset, Sections& sections) {
  add_variables(asset, sections);
  for (const wire::Function& function : asset.functions.rows()) sections.add(function);
  for (const wire::Expression& expression : asset.expressions.rows()) sections.add(expression);
  if (ir::needs_workspace(asset)) sections.add(workspace_of(asset, {}));
  // The fingerprint has taken in the asset's own needs, so no translation can change it.
  const auto needs_one = [](const ir::Asset* each) { return ir::needs_workspace(*each); };
  if (std::ranges::none_of(asset.translations, needs_one)) return;
  sections[wire::Section::Workspace] = {};
  sections.add_unhashed(workspace_of(asset, asset.translations));
}

}  // namespace cine::bake
