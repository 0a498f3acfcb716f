#include "validate/flow/search/random_play.hpp"

namespace cine::flow {
namespace {

bool changes_the_story(const Program& program, const Play& play, const State& before,
                       const State& after) {
  return std::ranges::any_of(play.moves, [&](const Move& move) {
    const Step& step = program.conversations[play.conversation].steps[move.step];
    return step.writes() && program.variables[step.variable].role == Variable::Role::Story &&
           before[step.variable] != after[step.variable];
  });
}

}  // namespace

std::optional<Move> RandomPlayer::next_move(const Play& play, LocationId at, const State& state,
                                            bool lingers) {
  const Conversation& conversation = program_.conversations[play.conversation];
  work_.spend(conversation.graph.edges(at).size());
  candidates_.clear();
  for (const Edge& edge : conversation.graph.edges(at)) {
    const Step& step = conversation.steps[edge.label];
    if (step.timing == Step::Timing::Usual && state.allows(step)) candidates_.push_back(edge.label);
  }
  if (candidates_.empty()) return {};
  const auto prefer = [&](const auto& is_better) {
    if (std::ranges::any_of(candidates_, is_better))
      std::erase_if(candidates_, std::not_fn(is_better));
  };
  if (candidates_.size() > 1) {
    prefer([&](std::uint32_t step) { return !taken_[play.conversation][step]; });
    const Components& components = conversation.components;
    if (lingers)
      prefer([&](std::uint32_t step) {
        return components.of(conversation.steps[step].to) == components.of(at);
      });
  }
  Move move{candidates_.size() > 1 ? candidates_[below(candidates_.size())] : candidates_.front()};
  if (const Step& step = conversation.steps[move.step]; step.action == Step::Action::Choose) {
    const Variable& variable = program_.variables[step.variable];
    const bool keeps = variable.role != Variable::Role::Input && below(3) == 0;
    move.value = keeps ? state[step.variable] : variable.samples[below(variable.samples.size())];
  }
  return move;
}

bool RandomPlayer::play_on(Play& play, State& state, std::size_t most_moves, const Stop& stop) {
  const Conversation& conversation = program_.conversations[play.conversation];
  std::vector<bool>& taken = taken_[play.conversation];
  taken.resize(conversation.steps.size());
  // Until then it stays in any loop that it can, as a thorough player would.
  const std::size_t lingers_until = below(2) == 0 ? 0 : below(most_moves / 2 + 1);
  while (play.moves.size() < most_moves) {
    const std::optional<Move> move =
        next_move(play, location_after(program_, play), state, play.moves.size() < lingers_until);
    if (!move) break;
    if (!taken[move->step]) ++coverage_;
    taken[move->step] = true;
    play.moves.push_back(*move);
    state.take(conversation.steps[move->step], move->value);
    if (stop(play, state)) return true;
  }
  return false;
}

void RandomPlayer::add_taken(const Play& play) {
  std::vector<bool>& taken = taken_[play.conversation];
  taken.resize(program_.conversations[play.conversation].steps.size());
  for (const Move& move : play.moves) taken[move.step] = true;
}

void RandomPlayer::give_up_if_stale(const Play& play, const State& state) {
  constexpr std::size_t kFewStates = 2000;
  constexpr std::int64_t kPatience = 30'000;
  if (states_.size() > kFewStates) return;
  const LocationId at = location_after(program_, play);
  if (!program_.conversations[play.conversation].locations[at].begins_node) return;
  const std::uint64_t place = (std::uint64_t{play.conversation} << 32U) | at;
  if (states_.insert(state.hash() ^ place).second) last_new_state_ = work_.used();
  if (work_.used() - last_new_state_ > kPatience + 100 * std::ssize(states_)) throw OutOfSteps();
}

Trace RandomPlayer::search(const Stop& stop, std::uint32_t focus) {
  const Stop stop_or_give_up = [&](const Play& play, const State& state) {
    give_up_if_stale(play, state);
    return stop(play, state);
  };
  const std::size_t conversations = program_.conversations.size();
  if (conversations == 0) throw OutOfSteps();
  const std::size_t longest_game = program_.is_one_play ? 1 : 64 * conversations;
  for (std::size_t length = 1;; length = length >= longest_game ? 1 : 2 * length) {
    Trace trace;
    State state(program_);
    State before = state;
    for (std::size_t count = 0; count < length; ++count) {
      work_.spend(1 + program_.variables.size() / 128);
      Play& play =
          trace.emplace_back(Play{focus != kNone && below(4) == 0 ? focus : below(conversations)});
      if (play_on(play, state, longest_play(program_.conversations[play.conversation]),
                  stop_or_give_up))
        return trace;
      const bool is_kept = location_after(program_, play) == Conversation::kEnd &&
                           changes_the_story(program_, play, before, state);
      if (is_kept) {
        before = state;
      } else {
        state = before;
        trace.pop_back();
      }
    }
  }
}

}  // namespace cine::flow
