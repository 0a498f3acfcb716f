#include "compiler/read/yarn/built_in_calls.hpp"

#include "compiler/read/yarn/formats.hpp"

namespace cine::read::yarn {
namespace {

using wire::Operation;
using wire::ValueType;

class BuiltInCompiler {
 public:
  BuiltInCompiler(const ExpressionNode& call, Expressions& expressions)
      : call_(call), expressions_(expressions) {}

  Typed run() {
    const std::string_view name = call_.word;
    if (name == "visited_count") return count_visits();
    if (name == "visited") {
      const Typed count = count_visits();
      return expressions_.combine(Operation::Greater, ValueType::Bool, count, whole(0));
    }
    if (name == "has_any_content") return has_any_content();
    if (name == "format") return compile_format(call_, expressions_);
    if (name == "random") return random_fraction();
    const Typed first = expressions_.compile(call_.operands[0]);
    if (call_.operands.size() == 2)
      return of_two(name, first, expressions_.compile(call_.operands[1]));
    if (name == "string" || name == "format_invariant") return as_text(first);
    if (name == "number") return as_number(first);
    return name == "bool" ? as_bool(first) : of_a_number(name, first);
  }

 private:
  Typed whole(double number) { return expressions_.whole(number, call_.span); }
  Typed truth(bool holds) {
    return expressions_.constant(holds ? 1 : 0, ValueType::Bool, call_.span);
  }

  Typed plus(const Typed& value, double number) {
    return expressions_.calculate(Operation::Add, value, whole(number));
  }

  Typed is_text(const Typed& value, std::string_view text) {
    return expressions_.combine(Operation::Equal, ValueType::Bool, value,
                                expressions_.constant(text, call_.span));
  }

  Typed fraction_of(const Typed& number) {
    return expressions_.combine(Operation::Remainder, ValueType::Number, number, whole(1));
  }

  Typed truncated(const Typed& number) {
    if (number.type == ValueType::Int) return number;
    return expressions_.with_value(number, [&](const Typed& value) {
      return expressions_.apply(
          Operation::Round, ValueType::Int,
          expressions_.calculate(Operation::Subtract, value, fraction_of(value)));
    });
  }

  /// From 0 to just under 1. The steps are few enough for the prover to try each.
  Typed random_fraction() {
    constexpr double kSteps = 1000;
    const Typed step = plus(expressions_.apply(Operation::Dice, ValueType::Int, whole(kSteps)), -1);
    return expressions_.combine(Operation::Divide, ValueType::Number, step, whole(kSteps));
  }

  /// Both ends are included.
  Typed random_whole(const Typed& low, const Typed& high) {
    return expressions_.with_value(plus(truncated(low), -1), [&](const Typed& below) {
      const Typed sides = expressions_.calculate(Operation::Subtract, truncated(high), below);
      return expressions_.calculate(Operation::Add, below,
                                    expressions_.apply(Operation::Dice, ValueType::Int, sides));
    });
  }

  Typed random_number(const Typed& low, const Typed& high) {
    return expressions_.with_value(low, [&](const Typed& least) {
      const Typed width = expressions_.calculate(Operation::Subtract, high, least);
      return expressions_.calculate(
          Operation::Add, least,
          expressions_.calculate(Operation::Multiply, width, random_fraction()));
    });
  }

  Typed of_two(std::string_view name, const Typed& first, const Typed& second) {
    if (name == "random_range") return random_whole(first, second);
    if (name == "random_range_float") return random_number(first, second);
    if (name == "round_places")
      return expressions_.combine(Operation::RoundPlaces, ValueType::Number, first, second);
    return expressions_.calculate(name == "min" ? Operation::Min : Operation::Max, first, second);
  }

  Typed of_a_number(std::string_view name, const Typed& number) {
    if (name == "dice")
      return expressions_.apply(Operation::Dice, ValueType::Int, truncated(number));
    if (name == "round") return expressions_.rounded(number);
    if (name == "int") return truncated(number);
    if (name == "decimal") return fraction_of(number);
    const Operation rounding =
        name == "floor" || name == "inc" ? Operation::Floor : Operation::Ceil;
    const Typed nearest = number.type == ValueType::Int
                              ? number
                              : expressions_.apply(rounding, ValueType::Int, number);
    if (name == "floor" || name == "ceil") return nearest;
    return plus(nearest, name == "inc" ? 1 : -1);
  }

  Typed as_text(const Typed& value) {
    const Typed shown = expressions_.shown(value);
    if (shown.type == ValueType::Text) return shown;
    return expressions_.combine(Operation::Join, ValueType::Text, shown,
                                expressions_.constant("", call_.span));
  }

  Typed as_number(const Typed& value) {
    if (value.type == ValueType::Text)
      return expressions_.apply(Operation::ParseNumber, ValueType::Number, value);
    if (value.type != ValueType::Bool) return value;
    const Typed one = whole(1);
    return expressions_.conditional(value, one, whole(0));
  }

  Typed as_bool(const Typed& value) {
    if (value.type == ValueType::Bool) return value;
    if (value.type != ValueType::Text)
      return expressions_.combine(Operation::NotEqual, ValueType::Bool, value, whole(0));
    return expressions_.with_value(value, [&](const Typed& text) {
      const std::array spellings{is_text(text, "true"), is_text(text, "True"),
                                 is_text(text, "TRUE")};
      return expressions_.combine_all(Operation::Or, ValueType::Bool, spellings);
    });
  }

  /// Joins what `of_name` gives for each of `names`, where the call's argument is compared with
  /// each.
  template <class OfName>
  Typed over_names(std::span<const std::string_view> names, Operation join, const Typed& otherwise,
                   const OfName& of_name) {
    return expressions_.with_value(
        expressions_.compile(call_.operands[0]), [&](const Typed& asked) {
          std::vector<Typed> parts{otherwise};
          for (std::size_t index = 0; index < names.size() && parts.back(); ++index)
            parts.push_back(of_name(names[index], is_text(asked, names[index])));
          return expressions_.combine_all(join, otherwise.type, parts);
        });
  }

  Typed count_visits() {
    const auto count_of = [&](std::string_view name) {
      return expressions_.read(expressions_.visits(name), call_.span);
    };
    if (const std::optional<std::string> name = constant_text_of(call_.operands[0]))
      return expressions_.titles.is_tracked(*name) ? count_of(*name) : whole(0);
    const Typed none = whole(0);
    return over_names(expressions_.titles.tracked(), Operation::Add, none,
                      [&](std::string_view name, const Typed& is_asked) {
                        return expressions_.conditional(is_asked, count_of(name), none);
                      });
  }

  Typed is_open(const TitledNode& member) {
    std::vector<Typed> tests;
    if (const wire::VariableId mark = expressions_.mark_of(member))
      tests.push_back(
          expressions_.apply(Operation::Not, ValueType::Bool, expressions_.read(mark, call_.span)));
    if (const std::optional<Typed> written = expressions_.tests_of(member))
      tests.push_back(*written);
    return tests.empty() ? truth(true)
                         : expressions_.combine_all(Operation::And, ValueType::Bool, tests);
  }

  Typed has_open_node(std::string_view name) {
    const std::optional<std::uint32_t> title = expressions_.titles.find(name);
    if (!title) return truth(false);
    std::vector<Typed> members;
    for (const TitledNode& member : expressions_.titles.all()[*title].nodes)
      members.push_back(is_open(member));
    return expressions_.combine_all(Operation::Or, ValueType::Bool, members);
  }

  Typed has_any_content() {
    if (const std::optional<std::string> name = constant_text_of(call_.operands[0]))
      return has_open_node(*name);
    return over_names(expressions_.titles.names(), Operation::Or, truth(false),
                      [&](std::string_view name, const Typed& is_asked) {
                        return expressions_.combine(Operation::And, ValueType::Bool, is_asked,
                                                    has_open_node(name));
                      });
  }

  const ExpressionNode& call_;
  Expressions& expressions_;
};

}  // namespace

Typed compile_built_in(const ExpressionNode& call, Expressions& expressions) {
  return BuiltInCompiler(call, expressions).run();
}

}  // namespace cine::read::yarn
