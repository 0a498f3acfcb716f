#include "compiler/read/yarn/inference.hpp"

#include <ranges>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/read/yarn/built_ins.hpp"
#include "compiler/read/yarn/type_slots.hpp"

namespace cine::read::yarn {
namespace {

using Slot = TypeSlots::Slot;

constexpr std::string_view kUnknownType = "nothing says what type";

/// An expression, or the variable of a statement, with the slot of its type.
struct Use {
  Span span;
  Slot slot = 0;
};

/// What a function takes and gives. A parameter of `kAnyType` takes any argument.
struct CallShape {
  std::vector<Slot> takes;
  Slot gives = 0;
  std::size_t least = 0;
  bool repeats_last = false;
  std::optional<Span> first_call;  ///< If nothing declares it.
};

/// An argument, which may be a case of an enumeration where the function takes its raw type.
struct Conversion {
  Use argument;
  Slot parameter = 0;
  std::string_view function;
};

class Inference {
 public:
  Inference(const Source& source, const Types& types, Symbols& symbols)
      : source_(source), types_(types), symbols_(symbols), slots_(types.count()) {
    for (std::size_t count = symbols.variables().size(); count > 0; --count) slots_.add();
  }

  void run() {
    const std::size_t earlier = source_.diagnostics.size();
    // Declarations come first, so that it is a use which is blamed for disagreeing with one.
    for (const bool is_smart : {false, true}) {
      for (const Variable& variable : symbols_.variables()) {
        if (variable.is_smart() == is_smart) declare(variable);
      }
    }
    for (const syntax::yarn::Node& node : source_.script.nodes) {
      for (const Condition& when : node.whens) check(when);
      syntax::yarn::for_each_statement(node.body, [&](const Statement& each) { check(each); });
    }
    convert_arguments();
    for (const auto& [use, type] : defaults_) slots_.join(use.slot, type);
    for (const Use& sum : sums_) check_sum(sum);
    for (const auto& [member, slot] : cases_) resolve_case(*member, slot);
    is_quiet_ = source_.diagnostics.size() > earlier;
    record_types();
  }

 private:
  Slot slot_of(std::string_view variable) const {
    return types_.count() + symbols_.index_of(variable);
  }

  void explain(Reporter::Builder& fault, Span span) const {
    const std::string_view name = source_[span];
    if (symbols_.find(name) == nullptr) return;
    const Variable& variable = symbols_.variable(name);
    if (variable.declaration != nullptr && variable.declaration->name != span) {
      fault.note(variable.declaration->span, fmt::format("{} is declared here", quoted(name)));
    } else if (variable.shared != nullptr) {
      fault.also(fmt::format("cine.yaml declares {}", quoted(variable.shared->name)));
    } else if (variable.first_use != span) {
      fault.note(variable.first_use, "a variable keeps one type, and this is its first use");
    }
  }

  /// `what` begins the message, as in "a condition". `cause` is where the wanted type comes from.
  void require(const Use& use, Slot wanted, std::string_view what, Span cause = {}) {
    if (slots_.join(use.slot, wanted)) return;
    const TypeId type = slots_.type(use.slot);
    Reporter::Builder fault = source_.at(
        rules::kTypeMismatch, use.span, "{} must be {}, but {} is {}", what,
        types_.describe(slots_.type(wanted)), quoted(source_[use.span]), types_.describe(type));
    if (slots_.type(wanted) == kTextType) {
      fault.help("text is written in double quotes, and `string(…)` makes text of any value");
    } else if (slots_.type(wanted) == kBoolType && cause.size() == 0) {
      fault.help("compare it with something, as in `… {}`", type == kNumberType ? "> 0" : "== …");
    } else if (slots_.type(wanted) == kNumberType && type == kTextType) {
      fault.help("write a number without quotes, or convert text with `number(…)`");
    }
    explain(fault, cause);
    explain(fault, use.span);
  }

  Use use_of(const ExpressionNode& expression) { return {expression.span, infer(expression)}; }

  Slot infer_operands(const ExpressionNode& operation, TypeId takes, TypeId gives) {
    for (const ExpressionNode& operand : operation.operands)
      require(use_of(operand), takes, fmt::format("an operand of `{}`", operation.word));
    return gives;
  }

  Slot infer_binary(const ExpressionNode& operation) {
    const std::string_view sign = operation.word;
    if (sign == "^") return infer_operands(operation, kBoolType, kBoolType);
    if (sign[0] == '<' || sign[0] == '>') return infer_operands(operation, kNumberType, kBoolType);
    if (sign != "+" && sign != "==" && sign != "!=")
      return infer_operands(operation, kNumberType, kNumberType);
    const Use left = use_of(operation.operands[0]);
    require(use_of(operation.operands[1]), left.slot,
            sign == "+" ? "what is added here" : "what is compared here", left.span);
    if (sign != "+") return kBoolType;
    if (operation.operands[0].word != "+") sums_.push_back(left);
    return left.slot;
  }

  Slot infer_case(const ExpressionNode& member) {
    const std::span<const TypeId> having = types_.with_case(member.text);
    Slot slot = having.size() == 1 ? having[0] : slots_.add();
    if (!member.word.empty()) {
      const std::optional<TypeId> named = types_.resolve(leading_name(member));
      if (!named) return slots_.add();
      slot = *named;
    }
    cases_.emplace_back(&member, slot);
    return slot;
  }

  CallShape shape_of(const ir::Signature& signature) {
    CallShape shape{.gives = signature.gives ? type_of(*signature.gives) : slots_.add(),
                    .least = signature.least(),
                    .repeats_last = signature.repeats_last};
    for (const ir::Parameter& each : signature.parameters)
      shape.takes.push_back(each.type ? type_of(*each.type) : kAnyType);
    return shape;
  }

  /// Yarn infers the types of a function that nothing declares, so it can still play.
  void warn_of_unknown_function(const ExpressionNode& call) const {
    const Environment& environment = source_.environment;
    std::vector<std::string_view> known{"visited", "visited_count", "has_any_content"};
    const bool is_listed = environment.declarations != nullptr &&
                           environment.declarations->has_functions &&
                           !environment.declarations->functions.contains(call.word);
    if (is_listed)
      std::ranges::copy(std::views::keys(environment.declarations->functions),
                        std::back_inserter(known));
    if (environment.definitions != nullptr)
      std::ranges::copy(std::views::keys(environment.definitions->functions),
                        std::back_inserter(known));
    const std::optional<Guess> meant = guess(call.word, known);
    if (!is_listed && (!meant || meant->name == call.word)) return;
    Reporter::Builder finding = source_.warn(rules::kUnknownTarget, leading_name(call),
                                             "no function is named {}", quoted(call.word));
    if (meant) finding.help("did you mean {}?", quoted(meant->name));
    finding.also("if the game has it, declare it under `functions` in cine.yaml");
  }

  /// The shape of a function at its first call.
  CallShape shape_of(const ExpressionNode& call) {
    if (const BuiltIn* built_in = find_built_in(call.word)) {
      const std::span takes = std::span(built_in->takes).first(built_in->count);
      return {{takes.begin(), takes.end()}, built_in->gives, built_in->count};
    }
    const Environment& environment = source_.environment;
    if (environment.declarations != nullptr) {
      const auto found = environment.declarations->functions.find(call.word);
      if (found != environment.declarations->functions.end() && !found->second.faulty) {
        const ir::FunctionDeclaration& function = symbols_.functions[call.word] = found->second;
        CallShape shape{.gives = type_of(function.gives), .least = function.takes.size()};
        std::ranges::transform(function.takes, std::back_inserter(shape.takes), type_of);
        return shape;
      }
    }
    if (environment.definitions != nullptr &&
        environment.definitions->functions.contains(call.word))
      return shape_of(environment.definitions->functions.at(call.word));
    warn_of_unknown_function(call);
    CallShape shape{.gives = slots_.add(), .least = call.operands.size(), .first_call = call.span};
    while (shape.takes.size() < shape.least) shape.takes.push_back(slots_.add());
    return shape;
  }

  bool has_right_count(const ExpressionNode& call, const CallShape& shape) const {
    const std::size_t count = call.operands.size();
    if (count > wire::kMaxArguments) {
      source_.at(rules::kLimit, call.span, "a function may take at most {} arguments",
                 wire::kMaxArguments);
      return false;
    }
    if (count >= shape.least && (count <= shape.takes.size() || shape.repeats_last)) return true;
    Reporter::Builder fault = source_.at(
        rules::kTypeMismatch, call.span, "{} takes {}, not {}", quoted(call.word),
        counted(count < shape.least ? shape.least : shape.takes.size(), "argument"), count);
    if (shape.first_call) fault.note(*shape.first_call, "this is its first call");
    return false;
  }

  Slot infer_call(const ExpressionNode& call) {
    auto known = shapes_.find(call.word);
    if (known == shapes_.end()) {
      known = shapes_.emplace(call.word, shape_of(call)).first;
      first_calls_.push_back(&call);
    }
    const CallShape& shape = known->second;
    const bool fits = has_right_count(call, shape);
    for (std::size_t index = 0; index < call.operands.size(); ++index) {
      const Slot parameter = fits ? shape.takes[std::min(index, shape.takes.size() - 1)] : kAnyType;
      if (parameter == kAnyType) {
        infer_shown(call.operands[index], kTextType);
      } else {
        conversions_.push_back({use_of(call.operands[index]), parameter, call.word});
      }
    }
    return shape.gives;
  }

  Slot infer(const ExpressionNode& expression) {
    switch (expression.kind) {
      case ExpressionNode::Kind::Bool: return kBoolType;
      case ExpressionNode::Kind::Int:
      case ExpressionNode::Kind::Number: return kNumberType;
      case ExpressionNode::Kind::Text: return kTextType;
      case ExpressionNode::Kind::Name: return slot_of(expression.word);
      case ExpressionNode::Kind::Call: return infer_call(expression);
      case ExpressionNode::Kind::Negate:
        return infer_operands(expression, kNumberType, kNumberType);
      case ExpressionNode::Kind::Binary: return infer_binary(expression);
      case ExpressionNode::Kind::Member: return infer_case(expression);
      default: return infer_operands(expression, kBoolType, kBoolType);
    }
  }

  /// Where any type will do, a function that nothing else gives a type gets `otherwise`.
  void infer_shown(const ExpressionNode& expression, TypeId otherwise) {
    const Use use = use_of(expression);
    if (expression.kind == ExpressionNode::Kind::Call) defaults_.emplace_back(use, otherwise);
  }

  void declare(const Variable& variable) {
    const Slot slot = slot_of(variable.name);
    const Statement* declaration = variable.declaration;
    if (declaration != nullptr && declaration->text.size() > 0) {
      if (const std::optional<TypeId> type = types_.resolve(declaration->text))
        slots_.join(slot, *type);
    }
    if (declaration != nullptr)
      require(use_of(declaration->values[0]), slot, "the value of " + quoted(variable.name),
              declaration->name);
    if (variable.shared != nullptr)
      conversions_.push_back(
          {{declaration != nullptr ? declaration->name : variable.first_use, slot},
           type_of(variable.shared->type)});
  }

  void check(const Condition& condition) {
    if (condition.test) require(use_of(*condition.test), kBoolType, "a condition");
  }

  void check_set(const Statement& set) {
    const Variable& variable = symbols_.variable(source_[set.name]);
    if (variable.is_smart()) {
      source_
          .at(rules::kBadValue, set.name, "{} is a smart variable, which cannot be set",
              quoted(variable.name))
          .note(variable.declaration->span, "it always has the value of this expression")
          .help("to make it an ordinary variable, declare it with a plain value");
      return;
    }
    const Use target{set.name, slot_of(variable.name)};
    const std::string_view sign = source_[set.text];
    if (sign == "+=") sums_.push_back(target);
    if (sign.size() == 2 && sign[1] == '=' && sign != "+=")
      require(target, kNumberType, fmt::format("the variable of `{}`", sign));
    require(use_of(set.values[0]), target.slot, "a value for " + quoted(variable.name), set.name);
  }

  void check(const Statement& statement) {
    using enum Statement::Kind;
    if (statement.condition) check(*statement.condition);
    if (statement.kind == Set) return check_set(statement);
    if (statement.kind == Declare || statement.kind == Case) return;
    for (const ExpressionNode& value : statement.values) {
      if (statement.kind == Jump || statement.kind == Detour) {
        require(use_of(value), kTextType, "the title of a node");
      } else {
        infer_shown(value, statement.kind == Call ? kBoolType : kTextType);
      }
    }
  }

  /// Arguments whose types are known go first, as they may settle the others.
  void convert_arguments() {
    const auto is_known = [&](const Conversion& each) {
      return slots_.type(each.argument.slot) != kAnyType;
    };
    std::ranges::stable_partition(conversions_, is_known);
    for (Conversion& each : conversions_) {
      const TypeId type = slots_.type(each.argument.slot);
      if (type != kAnyType && slots_.join(types_.raw(type), each.parameter)) continue;
      require(each.argument, each.parameter,
              each.function.empty() ? "to agree with cine.yaml, this"
                                    : "this argument of " + quoted(each.function));
    }
  }

  void check_sum(const Use& sum) {
    const TypeId type = slots_.type(sum.slot);
    if (type != kAnyType && type != kNumberType && type != kTextType)
      source_.at(rules::kTypeMismatch, sum.span,
                 "only numbers and strings can be added, but {} is {}", quoted(source_[sum.span]),
                 types_.describe(type));
  }

  void resolve_case(const ExpressionNode& member, Slot slot) {
    const Enumeration* enumeration = types_.enumeration(slots_.type(slot));
    const Span name = Span::of(member.span.end - member.text.size(), member.span.end);
    if (enumeration != nullptr && enumeration->cases.contains(member.text)) {
      symbols_.case_types[member.span.begin] = slots_.type(slot);
    } else if (enumeration != nullptr) {
      source_
          .at(rules::kUnknownTarget, name, "{} has no case {}", quoted(enumeration->name),
              quoted(member.text))
          .suggest(member.text, enumeration->case_names, "cases");
    } else if (const std::span<const TypeId> having = types_.with_case(member.text);
               having.empty()) {
      source_.at(rules::kUnknownTarget, name, "no enumeration has the case {}",
                 quoted(member.text));
    } else {
      source_
          .at(rules::kTypeMismatch, member.span,
              "nothing here says which enumeration this case is of")
          .help("name it, as in `{}.{}`", types_.enumeration(having[0])->name, member.text);
    }
  }

  /// Reports the first thing of each set whose type is still unknown.
  TypeId settle(Slot slot, Span span, std::string_view advice) {
    if (slots_.type(slot) == kAnyType && !is_quiet_)
      source_.at(rules::kTypeMismatch, span, "{} {} has", kUnknownType, quoted(source_[span]))
          .help("{}", advice);
    slots_.join(slot, kBoolType);
    return slots_.type(slot);
  }

  void record_types() {
    for (Variable& variable : symbols_.variables())
      variable.type = settle(slot_of(variable.name), variable.first_use,
                             fmt::format("declare it, as in `<<declare {} = 0>>`", variable.name));
    for (const ExpressionNode* call : first_calls_) {
      if (find_built_in(call->word) != nullptr || symbols_.functions.contains(call->word)) continue;
      const TypeId gives = types_.raw(settle(shapes_.at(call->word).gives, leading_name(*call),
                                             "declare it under `functions` in cine.yaml"));
      static constexpr std::array kStored{wire::ValueType::Bool, wire::ValueType::Number,
                                          wire::ValueType::Text};
      symbols_.functions[call->word] = {.name = call->word, .gives = kStored.at(gives)};
    }
  }

  const Source& source_;
  const Types& types_;
  Symbols& symbols_;
  TypeSlots slots_;
  std::map<std::string_view, CallShape> shapes_;
  std::vector<const ExpressionNode*> first_calls_;
  bool is_quiet_ = false;  ///< After an error, a type may be unknown because of that.

  // These wait until every other use has been seen.
  std::vector<Conversion> conversions_;
  std::vector<std::pair<Use, TypeId>> defaults_;
  std::vector<Use> sums_;
  std::vector<std::pair<const ExpressionNode*, Slot>> cases_;
};

}  // namespace

void infer_types(const Source& source, const Types& types, Symbols& symbols) {
  Inference(source, types, symbols).run();
}

bool is_about_an_unknown_type(const Diagnostic& finding) {
  return finding.message.starts_with(kUnknownType);
}

}  // namespace cine::read::yarn
