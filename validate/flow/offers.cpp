#include "validate/flow/offers.hpp"

#include "validate/flow/search/work.hpp"

namespace cine::flow {
namespace {

/// The variables whose values are known. Any other gets each of its samples when it is first read.
using Facts = std::map<VariableId, double>;

class Unfolder {
 public:
  Unfolder(const Program& program, std::size_t most_ways)
      : program_(program),
        conversation_(program.conversations.front()),
        work_(64 * static_cast<std::int64_t>(most_ways)),
        ways_left_(most_ways),
        values_(program.variables.size()),
        last_read_(program.variables.size(), kNone) {
    for (const Step& step : conversation_.steps) {
      for (const VariableId id : reads_.emplace_back(variables_read_by(step)))
        last_read_[id] = std::min(last_read_[id], conversation_.components.of(step.from));
    }
  }

  std::optional<Offers> run() {
    const bool has_finished = work_.attempt(INT32_MAX, [&] {
      for (const LocationId entry : conversation_.entries)
        offers_.entries.push_back(visit_of(entry, {}));
      for (std::uint32_t visit = 0; visit < positions_.size(); ++visit) add_ways(visit);
    });
    return has_finished ? std::optional(std::move(offers_)) : std::nullopt;
  }

 private:
  using Position = std::pair<LocationId, Facts>;

  std::vector<VariableId> variables_read_by(const Step& step) const {
    std::vector<VariableId> read = program_.terms.variables_of(step.guard);
    if (step.action == Step::Action::Assign && program_.variables[step.variable].is_read)
      std::ranges::copy(program_.terms.variables_of(step.term), std::back_inserter(read));
    return read;
  }

  /// No component leads to a later one, so a variable that only later ones read is forgotten.
  std::uint32_t visit_of(LocationId location, Facts facts) {
    std::erase_if(facts, [&](const auto& fact) {
      return last_read_[fact.first] > conversation_.components.of(location);
    });
    const auto [known, is_new] = visits_.try_emplace({location, std::move(facts)},
                                                     static_cast<std::uint32_t>(positions_.size()));
    if (is_new) {
      positions_.push_back(&known->first);
      offers_.visits.push_back({conversation_.locations[location].node});
    }
    return known->second;
  }

  void add_ways(std::uint32_t visit) {
    std::set<std::pair<Position, std::uint32_t>> seen;
    for (std::vector open{std::pair(*positions_[visit], 0U)}; !open.empty();) {
      const auto [position, number] = std::move(open.back());
      open.pop_back();
      for (const Edge& edge : conversation_.graph.edges(position.first)) {
        const Step& step = conversation_.steps[edge.label];
        const Location& from = conversation_.locations[step.from];
        const std::uint32_t way =
            step.option && !from.is_in_callee
                ? step.option.index - from.asset->nodes[from.node].options.first
                : number;
        for (Facts& facts : facts_after(edge.label, position.second)) {
          const Location& to = conversation_.locations[step.to];
          if (to.begins_node && !to.is_in_callee) {
            const std::uint32_t next = visit_of(step.to, std::move(facts));
            if (offers_.visits[visit].ways.insert({way, next}).second && ways_left_-- == 0)
              throw OutOfSteps();
          } else if (seen.emplace(Position(step.to, facts), way).second) {
            open.emplace_back(Position(step.to, std::move(facts)), way);
          }
        }
      }
    }
  }

  std::vector<Facts> facts_after(std::uint32_t index, const Facts& before) {
    std::vector<Facts> cases{before};
    for (const VariableId id : reads_[index]) {
      if (cases.front().contains(id)) continue;
      const Variable& variable = program_.variables[id];
      std::vector<Facts> divided;
      for (const double value :
           variable.role == Variable::Role::Local ? std::vector{0.0} : variable.samples) {
        work_.spend(cases.size());
        for (const Facts& facts : cases) divided.emplace_back(facts)[id] = value;
      }
      cases = std::move(divided);
    }
    std::erase_if(cases, [&](Facts& facts) { return !take(conversation_.steps[index], facts); });
    return cases;
  }

  bool take(const Step& step, Facts& facts) {
    work_.spend(1 + facts.size() / 4);
    for (const auto& [id, value] : facts) values_[id] = value;
    if (program_.terms.evaluate(step.guard, values_) == 0) return false;
    if (!step.writes()) return true;
    const Variable& variable = program_.variables[step.variable];
    if (step.action != Step::Action::Assign || !variable.is_read) {
      facts.erase(step.variable);
      return true;
    }
    double& value = facts[step.variable] =
        variable.after_writing(program_.terms.evaluate(step.term, values_), values_[step.variable]);
    if (variable.counter.is_simple)
      value = std::clamp(value, static_cast<double>(variable.counter.window_low),
                         static_cast<double>(variable.counter.window_high));
    return true;
  }

  const Program& program_;
  const Conversation& conversation_;
  Work work_;
  std::size_t ways_left_;
  std::vector<double> values_;
  std::vector<std::vector<VariableId>> reads_;  ///< For each step.
  std::vector<std::uint32_t>
      last_read_;  ///< For each variable, the lowest component that reads it.
  std::map<Position, std::uint32_t> visits_;
  std::vector<const Position*> positions_;
  Offers offers_;
};

}  // namespace

std::optional<Offers> unfold_offers(const Program& program, std::size_t most_ways) {
  return Unfolder(program, most_ways).run();
}

}  // namespace cine::flow
