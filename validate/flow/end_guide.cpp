#include "validate/flow/end_guide.hpp"

#include "validate/flow/model/baked_story.hpp"
#include "validate/flow/model/lowering.hpp"
#include "validate/flow/search/backward_search.hpp"

namespace cine::flow {

struct EndGuide::Analysis {
  static constexpr std::int64_t kSteps = 4'000'000;

  explicit Analysis(const ir::Asset& asset)
      : program(lower(std::array{StartedAsset::at_any_entry(asset)}, nullptr,
                      StoryValues::AnyInRange)) {
    for (VariableId id = 0; id < program.variables.size(); ++id) {
      if (program.variables[id].role != Variable::Role::Input)
        by_name[program.variables[id].name] = id;
    }
    for (const ir::Option& option : asset.options.rows()) {
      if (option.once && !option.mark) onces.push_back(option.once);
    }
    from_node.resize(asset.nodes.size());
  }

  /// Counting the nodes takes far larger diagrams than asking whether there is a way at all.
  bool solve(bool counts_nodes) {
    const Conversation& conversation = program.conversations.front();
    const auto one_for_a_node = [](const Location& location) {
      return Cost{location.begins_node ? 1 : 0};
    };
    solver.emplace(program, work);
    BackwardSearch search(*solver, {.cost_of = counts_nodes ? +one_for_a_node : nullptr,
                                    .most_nodes = 400'000 / conversation.locations.size() + 24});
    search.add_target(conversation, Conversation::kEnd, kAllStates);
    if (!work.attempt(kSteps, [&] { search.solve(conversation); })) return false;
    for (LocationId id = 0; id < conversation.locations.size(); ++id) {
      const Location& location = conversation.locations[id];
      if (location.begins_own_node())
        from_node[location.node.index].push_back(search.at(conversation, id));
    }
    return true;
  }

  /// None if a text or a fraction holds a value that the diagrams do not have.
  std::optional<std::vector<std::int32_t>> point_of(const play::Player& player) const {
    std::vector<std::int32_t> point(program.variables.size());
    const auto set = [&](VariableId id, double value) {
      const Variable& variable = program.variables[id];
      point[variable.level] = variable.coordinate_of(value);
      return !variable.is_tracked || !variable.is_read || variable.table.empty() ||
             variable.value_at(point[variable.level]) == value;
    };
    for (const wire::FlagId flag : player.asset.all<wire::Section::Flags>())
      set(by_name.at(player.asset.name_of(flag)), player.flags[flag.index].value);
    for (std::size_t index = 0; index < onces.size(); ++index)
      set(program.conversations.front().locals[index],
          player.onces[onces[index].index].used ? 1 : 0);
    for (const wire::VariableId variable : player.asset.all<wire::Section::Variables>()) {
      const story::Datum held = player.variables[variable.index].value.get();
      if (!set(by_name.at(player.asset.name_of(variable)),
               held.type == ValueType::Text ? program.terms.intern(held.text) : held.number))
        return {};
    }
    return point;
  }

  Program program;
  Work work{2 * kSteps};
  std::optional<Solver> solver;
  std::unordered_map<std::string_view, VariableId> by_name;
  std::vector<wire::OnceId> onces;              ///< For each of the conversation's locals.
  std::vector<std::vector<Diagram>> from_node;  ///< A node has a copy for each detour into it.
};

EndGuide::EndGuide(const wire::AssetView& asset) {
  const BakedStory story(asset);
  if (story.asset() == nullptr) return;
  analysis_ = std::make_unique<Analysis>(*story.asset());
  if (!analysis_->solve(true) && !analysis_->solve(false)) analysis_.reset();
}

EndGuide::~EndGuide() = default;

std::optional<std::uint32_t> EndGuide::nodes_to_an_end(const play::Player& player) const {
  const std::optional<std::vector<std::int32_t>> point =
      analysis_ ? analysis_->point_of(player) : std::nullopt;
  if (!point) return 0;
  const std::vector<Diagram>& copies = analysis_->from_node[player.play.node.id.index];
  if (copies.empty()) return 0;
  std::optional<Cost> nodes;
  for (const Diagram copy : copies) {
    const std::optional<Cost> own = analysis_->solver->diagrams.cost_at(copy, *point);
    if (own && (!nodes || *own < *nodes)) nodes = own;
  }
  if (!nodes) return {};
  return static_cast<std::uint32_t>(std::clamp<Cost>(*nodes - 1, 0, INT32_MAX));
}

}  // namespace cine::flow
