#pragma once

#include "cli/preview/engine/route.hpp"
#include "validate/sim/simulation.hpp"

namespace cine::cli::preview {

/// Plays a route in the world of `cine play`, for a reader who takes `sim::kReadingPause` over each
/// line and choice. The route must outlive it.
class Playthrough {
 public:
  enum class Ending : std::uint8_t {
    None,
    End,
    Stuck,
    Choice,   ///< The route does not say which option to take.
    Endless,  ///< It repeats itself for ever, unless the game gives another answer.
    TooLong,  ///< It has gone round for a long time, with no choice and no new node.
  };

  /// This and `next` throw a `Failure` for an input that does not fit its asset.
  explicit Playthrough(const Route& route);

  /// Takes the next event that is due now, and has the world follow it.
  std::optional<cine_event> next();

  /// When something next happens; `kNever` after the ending. Take all events first.
  Time due() const;

  /// The time must not be later than `due`.
  void advance_to(Time time);

  Time now() const { return now_; }
  Ending ending() const { return ending_; }
  std::size_t play_index() const { return play_index_; }
  std::size_t events_taken() const { return events_taken_; }

  /// How many choices the current play has made.
  std::size_t choices_made() const { return progress_.choices; }

  /// When the reader last pressed or chose, and how many events had been taken by then.
  Time answered_at() const { return answered_at_; }
  std::size_t events_before_answer() const { return events_before_answer_; }

  /// When the line that is showing began.
  Time line_began() const { return lines_began_.at(depth()); }

  const sim::Simulation& simulation() const { return *simulation_; }
  const sim::Session& session() const { return *session_; }

 private:
  const Play& play() const { return route_[play_index_]; }
  std::uint32_t depth() const { return play::current(session_->player().get()).call_depth(); }

  void begin_play();
  std::optional<cine_event> take_from_player();
  void share_camera();
  void follow(const cine_event& event);
  void enter_node();
  void note_result();
  void apply(const Edit& edit);
  void answer();

  const Route& route_;
  std::optional<sim::Simulation> simulation_;
  sim::Session* session_ = nullptr;
  Ending ending_ = Ending::None;
  Time now_ = 0;
  Time answer_at_ = kNever;
  Time answered_at_ = kNoTime;
  std::array<Time, CINE_MAX_CALL_DEPTH + 1> lines_began_{};
  std::size_t events_taken_ = 0;
  std::size_t events_before_answer_ = 0;
  std::size_t play_index_ = 0;

  // These are of the current play.
  Progress progress_;
  std::vector<Edit> edits_left_;
  std::set<sim::Session::NodeKey> visited_;  ///< Since the last choice.
  sim::CycleDetector cycles_;
  std::size_t results_used_ = 0;  ///< Of those that the route gives for functions.
  std::size_t aimless_work_ = 0;  ///< Calls of `next` since a choice or a new node.
  bool has_camera_ = false;
  bool has_ended_ = false;
};

}  // namespace cine::cli::preview
