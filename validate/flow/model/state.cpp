#include "validate/flow/model/state.hpp"

#include <bit>

#include "runtime/story/random.hpp"

namespace cine::flow {
namespace {

std::uint64_t hash_of_value(VariableId variable, double value) {
  story::Random mixer{std::bit_cast<std::uint64_t>(value + 0.0) + variable};
  const std::uint64_t high = mixer.below(UINT32_MAX);
  return (high << 32U) | mixer.below(UINT32_MAX);
}

}  // namespace

State::State(const Program& program) : program_(&program), point_(program.variables.size()) {
  values_.reserve(program.variables.size());
  for (const Variable& variable : program.variables) {
    values_.push_back(variable.start);
    point_[variable.level] = variable.coordinate_of(variable.start);
  }
}

void State::set(VariableId id, double value) {
  if (values_[id] == value) return;
  const Variable& variable = program_->variables[id];
  if (variable.is_read && variable.role != Variable::Role::Input)
    hash_ ^= hash_of_value(id, values_[id]) ^ hash_of_value(id, value);
  values_[id] = value;
  point_[variable.level] = variable.coordinate_of(value);
}

bool State::allows(const Step& step) const {
  if (step.action == Step::Action::Estimate && step.term == kNone) return false;
  const auto holds = [&](TermId condition) {
    return condition == kTrue || program_->terms.evaluate(condition, values_) != 0;
  };
  return holds(step.guard) && (ignores_turns || holds(step.turn));
}

double State::result_of(const Step& step, double chosen) const {
  const double value =
      step.action == Step::Action::Choose ? chosen : program_->terms.evaluate(step.term, values_);
  return program_->variables[step.variable].after_writing(value, values_[step.variable]);
}

bool State::replay(const Play& play) {
  const Conversation& conversation = program_->conversations[play.conversation];
  return std::ranges::all_of(play.moves, [&](const Move& move) {
    const Step& step = conversation.steps[move.step];
    if (!allows(step)) return false;
    take(step, move.value);
    return true;
  });
}

LocationId location_after(const Program& program, const Play& play) {
  if (play.moves.empty()) return Conversation::kBegin;
  return program.conversations[play.conversation].steps[play.moves.back().step].to;
}

}  // namespace cine::flow
