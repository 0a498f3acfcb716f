#include "validate/flow/live_steps.hpp"

#include "validate/flow/search/guided_play.hpp"
#include "validate/flow/search/random_play.hpp"

namespace cine::flow {
namespace {

std::int64_t count_steps(const Program& program) {
  std::size_t steps = 0;
  for (const Conversation& conversation : program.conversations) steps += conversation.steps.size();
  return static_cast<std::int64_t>(steps);
}

class LiveStepSearch {
 public:
  LiveStepSearch(const Program& program, std::int64_t reserve)
      : program_(program),
        size_(count_steps(program)),
        work_(INT64_MAX / 2),
        player_(program, work_),
        short_steps_left_(200'000 + 100 * size_),
        reserve_left_(reserve) {}

  LiveSteps run() {
    play_at_random();
    // Later conversations go first, as the way to them often passes the conditions of earlier ones.
    LiveSteps live(program_.conversations.size());
    for (auto index = static_cast<std::uint32_t>(live.size()); index-- > 0;)
      live[index] = explore(index);
    return live;
  }

 private:
  /// It stops once it has gone a while without coming to anything new.
  void play_at_random() {
    if (std::ranges::none_of(program_.conversations, &Conversation::has_guards)) return;
    std::size_t coverage = 0;
    std::int64_t moves_without_gain = 0;
    const auto has_stalled = [&](const Play& /*play*/, const State& /*state*/) {
      moves_without_gain = player_.coverage() > coverage ? 0 : moves_without_gain + 1;
      coverage = player_.coverage();
      return static_cast<std::int64_t>(coverage) == size_ || moves_without_gain > 2 * size_ + 100;
    };
    work_.attempt(10 * size_ + 300'000, [&] { player_.search(has_stalled); });
  }

  std::vector<bool> explore(std::uint32_t index) {
    const Conversation& conversation = program_.conversations[index];
    std::vector<bool> live(conversation.steps.size());
    std::vector<bool> is_reached(conversation.locations.size());
    for (std::vector<LocationId> open{Conversation::kBegin}; !open.empty();) {
      const LocationId at = open.back();
      open.pop_back();
      for (const Edge& edge : conversation.graph.edges(at)) {
        const Step& step = conversation.steps[edge.label];
        live[edge.label] = step.guard == kTrue || conversation.locations[step.to].is_stuck ||
                           player_.has_taken(index, edge.label) || may_take(index, step);
        if (!live[edge.label] || is_reached[step.to]) continue;
        is_reached[step.to] = true;
        open.push_back(step.to);
      }
    }
    return live;
  }

  bool may_take(std::uint32_t conversation, const Step& step) {
    constexpr std::int64_t kShortSearch = 30'000;
    constexpr std::int64_t kLongSearch = 2'000'000;
    std::optional<bool> answer = ask(conversation, step, kShortSearch, short_steps_left_);
    if (!answer) answer = ask(conversation, step, kLongSearch, reserve_left_);
    return answer.value_or(true);
  }

  std::optional<bool> ask(std::uint32_t conversation, const Step& step, std::int64_t steps,
                          std::int64_t& left) {
    // Searches share what diagrams they can, and a new solver frees the rest now and then.
    constexpr std::int64_t kStepsOfOneSolver = 300'000;
    if (left <= 0) return {};
    const std::int64_t began = work_.used();
    if (!solver_ || began - solver_began_ > kStepsOfOneSolver) {
      solver_.emplace(program_, work_);
      solver_began_ = began;
    }
    std::optional<bool> answer;
    work_.attempt(std::min(steps, left), [&] {
      BackwardSearch search(*solver_, {.keeps_history = true});
      search.add_target(program_.conversations[conversation], step.from,
                        solver_->where(step.guard));
      answer = search.solve_game(true);
      if (!*answer) return;
      for (const Play& play :
           play_to_target(*solver_, search, Preference::Unchanged).value_or(Trace{}))
        player_.add_taken(play);
    });
    left -= work_.used() - began;
    return answer;
  }

  const Program& program_;
  std::int64_t size_;
  Work work_;
  RandomPlayer player_;
  std::optional<Solver> solver_;
  std::int64_t solver_began_ = 0;
  std::int64_t short_steps_left_;
  std::int64_t reserve_left_;
};

}  // namespace

LiveSteps find_live_steps(const Program& program, std::int64_t reserve) {
  return LiveStepSearch(program, reserve).run();
}

}  // namespace cine::flow
