#pragma once

#include "runtime/player/player.hpp"
#include "runtime/story/text_buffer.hpp"

namespace cine::play {

/// Evaluates the expressions of one step of a play, such as showing a line or leaving a node.
///
/// The game answers its functions through events, not through a callback. A step that comes to a
/// call with no answer is therefore abandoned, the game is asked, and the step is taken again from
/// its beginning with the answers so far. It gives the same results up to that call, because
/// nothing changes until `commit` succeeds. A step must not change the player before then either.
class Evaluation {
 public:
  /// `step` is the cue that is being fired, if any. Answers that another step collected are
  /// dropped.
  explicit Evaluation(Player& player, wire::CueId step = {})
      : player_(player), random_(player.random) {
    if (player.question.step != step) player.question = {.step = step};
  }

  double number(wire::ExpressionId id);

  /// Appends the value of an expression of any type, as text.
  void write(wire::ExpressionId id, story::TextBuffer& out);

  /// The value of an expression of any type. A text is kept in `room`.
  story::Datum value(wire::ExpressionId id, story::TextRoom& room);

  story::Random& random() { return random_; }

  /// Ends the step. Returns false, with `event` asking the game, if the step must be taken again.
  bool commit(cine_event& event);

 private:
  double compute(const wire::Expression& expression);
  double compare_texts(const wire::Expression& expression);
  double throw_dice(const wire::Expression& expression);
  wire::ExpressionId alternative(const wire::Expression& choice);
  story::Datum call(const wire::Expression& expression);
  void evaluate_arguments(wire::ExpressionId first, bool keeps_them);

  template <class Body>
  void with_binding(const wire::Expression& let, const Body& body);

  Player& player_;
  story::Random random_;
  std::uint32_t answers_used_ = 0;
  story::Datum bound_;
  bool has_question_ = false;
};

/// Describes the function that the player is waiting to have answered.
void describe_question(const Player& player, cine_event& event);

/// Replaces the default answer to that function. Returns false for a value of the wrong type.
bool give_answer(Player& player, const story::Datum& value);

}  // namespace cine::play
