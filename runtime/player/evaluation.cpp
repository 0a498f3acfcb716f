#include "runtime/player/evaluation.hpp"

#include <utility>

#include "runtime/player/events.hpp"
#include "runtime/player/variables.hpp"
#include "runtime/story/arithmetic.hpp"

// The verifier limits the depth of an expression, and with it the recursion here.

namespace cine::play {

using wire::ExpressionId;
using wire::Operation;
using wire::ValueType;

template <class Body>
void Evaluation::with_binding(const wire::Expression& let, const Body& body) {
  story::TextRoom room;
  const story::Datum outer = std::exchange(bound_, value(let.left, room));
  body(let.right);
  bound_ = outer;
}

double Evaluation::number(ExpressionId id) {
  if (!id) return 0;
  const wire::Expression expression = player_.asset[id];
  return story::convert(expression.type, compute(expression));
}

double Evaluation::compute(const wire::Expression& expression) {
  switch (expression.operation) {
    case Operation::Constant: return expression.number;
    case Operation::ReadVariable: return player_.variables[expression.row].value.number;
    case Operation::ReadFlag: return player_.flags[expression.row].value;
    case Operation::Bound: return bound_.number;
    case Operation::Dice: return throw_dice(expression);
    case Operation::And: return number(expression.left) != 0 ? number(expression.right) : 0;
    case Operation::Or: return number(expression.left) != 0 ? 1 : number(expression.right);
    case Operation::If: return number(alternative(expression));
    case Operation::Call: return call(expression).number;
    case Operation::ParseNumber: {
      story::TextRoom room;
      return story::parse_number(value(expression.left, room).text);
    }
    case Operation::Let: {
      double result = 0;
      with_binding(expression, [&](ExpressionId body) { result = number(body); });
      return result;
    }
    default: break;
  }
  if (expression.left && player_.asset[expression.left].type == ValueType::Text)
    return compare_texts(expression);
  const double left = number(expression.left);
  return story::calculate(expression.operation, left, number(expression.right));
}

double Evaluation::compare_texts(const wire::Expression& expression) {
  story::TextRoom left_room;
  story::TextRoom right_room;
  const char* left = value(expression.left, left_room).text;
  const char* right = value(expression.right, right_room).text;
  const int order = std::strcmp(left, right);
  return story::calculate(expression.operation, order, 0);
}

double Evaluation::throw_dice(const wire::Expression& expression) {
  const double sides = std::max(story::convert(ValueType::Int, number(expression.left)), 1.0);
  return 1.0 + random_.below(static_cast<std::uint32_t>(sides));
}

ExpressionId Evaluation::alternative(const wire::Expression& choice) {
  const wire::Expression pair = player_.asset[choice.right];
  return number(choice.left) != 0 ? pair.left : pair.right;
}

void Evaluation::write(ExpressionId id, story::TextBuffer& out) {
  if (!id) return;
  const wire::Expression expression = player_.asset[id];
  if (expression.type != ValueType::Text) return out.append(expression.type, number(id));
  switch (expression.operation) {
    case Operation::Constant:
      return out.append(expression.text ? player_.asset.name(expression.text) : "");
    case Operation::ReadVariable: return out.append(player_.variables[expression.row].value.text);
    case Operation::Bound: return out.append(bound_.text);
    case Operation::Call: return out.append(call(expression).text);
    case Operation::If: return write(alternative(expression), out);
    case Operation::Let:
      return with_binding(expression, [&](ExpressionId body) { write(body, out); });
    case Operation::Join: write(expression.left, out); return write(expression.right, out);
    case Operation::Format: {
      const double formatted = number(expression.left);
      const double code = story::convert(ValueType::Int, number(expression.right));
      return out.append(formatted, story::NumberFormat::of_code(static_cast<std::int32_t>(code)));
    }
    default: return;
  }
}

story::Datum Evaluation::value(ExpressionId id, story::TextRoom& room) {
  const ValueType type = id ? player_.asset[id].type : ValueType::Bool;
  if (type != ValueType::Text) return {type, number(id)};
  story::TextBuffer text(room.data(), wire::kMaxTextBytes);
  write(id, text);
  return {type, 0, room.data()};
}

void Evaluation::evaluate_arguments(ExpressionId first, bool keeps_them) {
  story::TextRoom room;
  std::uint8_t count = 0;
  for (ExpressionId pair = first; pair; pair = player_.asset[pair].right) {
    const story::Datum argument = value(player_.asset[pair].left, room);
    if (keeps_them && count < player_.arguments.size()) player_.arguments[count++].set(argument);
  }
  if (keeps_them) player_.question.arguments = count;
}

story::Datum Evaluation::call(const wire::Expression& expression) {
  Question& question = player_.question;
  const story::Random random_before = random_;
  const std::uint32_t answers_before = answers_used_;
  // The arguments are evaluated even for a call that has its answer, since they may throw dice or
  // make calls of their own.
  evaluate_arguments(expression.left, false);
  if (answers_used_ < question.answers) return player_.answers[answers_used_++].get();
  if (has_question_ || question.answers == player_.answers.size()) return {};

  // This is the first call with no answer, so those in its arguments all have theirs.
  has_question_ = true;
  random_ = random_before;
  answers_used_ = answers_before;
  evaluate_arguments(expression.left, true);
  question.function = {expression.row};
  return {};
}

bool Evaluation::commit(cine_event& event) {
  Question& question = player_.question;
  if (!has_question_) {
    question = {};
    set_random(player_, random_);
    return true;
  }
  player_.answers[question.answers++].set({player_.asset[question.function].gives});
  describe_question(player_, event);
  return false;
}

void describe_question(const Player& player, cine_event& event) {
  const wire::Function function = player.asset[player.question.function];
  init_event(player, CINE_EVENT_FUNCTION, event);
  event.as.function = {player.asset.name(function.name), player.question.arguments,
                       story::to_value(nullptr, {function.gives}).kind};
}

bool give_answer(Player& player, const story::Datum& value) {
  story::Declaration result;
  result.start.type = player.asset[player.question.function].gives;
  result.min = -DBL_MAX;
  result.max = DBL_MAX;
  const std::optional<story::Datum> accepted = result.accept(value);
  if (accepted) player.answers[player.question.answers - 1].set(*accepted);
  return accepted.has_value();
}

}  // namespace cine::play
