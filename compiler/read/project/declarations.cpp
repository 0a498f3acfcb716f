#include "compiler/read/project/declarations.hpp"

#include <cfloat>
#include <cmath>

#include "compiler/base/numbers.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/story/symbols.hpp"
#include "compiler/schema/scalars.hpp"
#include "compiler/syntax/expression.hpp"
#include "runtime/story/arithmetic.hpp"

namespace cine::read {
namespace {

using wire::ValueType;

constexpr auto kTypeWords = wire::words(ValueType{});
constexpr Type kValueType = word_of("type", kTypeWords);
// The first four are the value types, in their order.
constexpr auto kVariableTypeWords = wire::spellings("bool", "int", "number", "text", "enum");
constexpr auto kVariableTypeSynonyms = std::to_array<Synonym>({{"enumeration", "enum"}});
constexpr Type kVariableType = word_of("type", kVariableTypeWords, kVariableTypeSynonyms);
constexpr Type kValueTypes{.form = Form::List, .most = wire::kMaxArguments, .item = &kValueType};
constexpr auto kOwnerWords = wire::spellings("story", "game");
constexpr Type kOwner = word_of("owner", kOwnerWords);
constexpr Ceiling kLargestFloat{FLT_MAX, "a 32-bit float"};
constexpr Type kStart{.form = Form::Scalar, .ceiling = kLargestFloat};
constexpr Type kFloat{.form = Form::Number, .ceiling = kLargestFloat};
constexpr Type kMembers = list_of(types::kLabel, 1);

constexpr auto kVariableFields = std::to_array<Field>({
    {"start", &kStart, kOptional,
     "Its value in a new game; it may also be written by itself. By default false, 0, empty or the "
     "first member."},
    {"type", &kVariableType, kOptional,
     "By default that of `start`, where 1 is an int and 1.0 a number."},
    {"min", &kFloat, kOptional, "A write below this stops here."},
    {"max", &kFloat, kOptional, "A write above this stops here."},
    {"one_of", &kMembers, kOptional, "The members of an enumeration, in order."},
    {"owner", &kOwner, kOptional, "The game may set its own between conversations.", 0},
});
constexpr Table kVariable{"", "a variable", kVariableFields, 1};
constexpr Type kVariableRecord = record_of(kVariable);

constexpr auto kFunctionFields = std::to_array<Field>({
    {"takes", &kValueTypes, kOptional, "The types of its arguments."},
    {"gives", &kValueType, kRequired, "The type of its result."},
});
constexpr Table kFunction{"", "a function", kFunctionFields};
constexpr Type kFunctionRecord = record_of(kFunction);

bool is_written_with_fraction(const Value& value) {
  return value && value.held == Value::Held::Number && !value.node->text.starts_with("0x") &&
         value.node->text.find_first_of(".eE") != kNowhere;
}

bool has_fraction(const Value& value) {
  return value && value.number() != std::floor(value.number());
}

/// Reads one variable. Each step returns whether it is valid, and has reported it if not.
class VariableReader {
 public:
  VariableReader(Decoder& decoder, const Record& fields, ir::VariableDeclaration& variable)
      : decoder_(decoder), fields_(fields), start_(fields["start"]), variable_(variable) {}

  bool run() {
    variable_.owner = fields_["owner"].word<wire::Owner>();
    variable_.has_written_start = static_cast<bool>(start_);
    if (!fields_.is_valid || !read_type() || !read_range()) return false;
    if (variable_.type == ValueType::Text) return read_members() && read_start_text();
    return read_start_number();
  }

 private:
  bool refuse_field(const Value& field, std::string_view reason) {
    decoder_.at(rules::kBadValue, field.key->span, "{} is only for {}", quoted(field.key->text),
                reason);
    return false;
  }

  /// Refuses unquoted YAML that was probably meant as another type, such as `no` or `1,5`.
  bool is_clearly_text() {
    const syntax::Node& start = *start_.node;
    if (start.shape != syntax::Shape::Plain) return true;
    if (schema::as_flag(start)) {
      decoder_.at(rules::kBadValue, start.span, "{} could be a bool or text", quoted(start.text))
          .help("write `true` or `false`, or put it in quotes");
      return false;
    }
    const bool looks_numeric = start.text.find_first_not_of("+-0123456789.,: ") == kNowhere;
    const std::optional<schema::NumberError> error =
        looks_numeric ? schema::explain_number(start) : std::nullopt;
    if (!error) return true;
    decoder_.at(rules::kBadValue, start.span, "{} {}", quoted(start.text), error->cause)
        .help("{}, or put it in quotes if it is text", error->help);
    return false;
  }

  bool read_type() {
    ValueType& type = variable_.type;
    const bool has_range = fields_["min"] || fields_["max"];
    if (fields_["type"] && fields_["type"].text != "enum") {
      type = fields_["type"].word<ValueType>();
    } else if (fields_["one_of"]) {
      type = ValueType::Text;
    } else if (fields_["type"]) {
      decoder_.missing(fields_, "one_of");
      return false;
    } else if (start_ && start_.held == Value::Held::Text) {
      type = ValueType::Text;
      if (!is_clearly_text()) return false;
    } else if (start_ && start_.held == Value::Held::Flag) {
      type = ValueType::Bool;
    } else if (start_ || has_range) {
      const bool is_number = is_written_with_fraction(start_) || has_fraction(fields_["min"]) ||
                             has_fraction(fields_["max"]);
      type = is_number ? ValueType::Number : ValueType::Int;
    } else {
      decoder_.missing(fields_, "start");
      return false;
    }
    return !fields_["one_of"] || type == ValueType::Text || refuse_field(fields_["one_of"], "text");
  }

  /// Decodes a number again, now that its type is known.
  std::optional<double> number_of(const Value& field, std::string_view what) {
    if (variable_.type == ValueType::Bool) {
      const Value flag = decoder_.value(*field.node, types::kFlag, what);
      return flag ? std::optional(flag.number()) : std::nullopt;
    }
    const Value number = decoder_.value(
        *field.node, variable_.type == ValueType::Int ? types::kInt32 : kFloat, what);
    return number ? std::optional(story::convert(variable_.type, number.number())) : std::nullopt;
  }

  bool read_bound(const Value& field, double& bound) {
    if (!field) return true;
    if (variable_.type == ValueType::Bool || variable_.type == ValueType::Text)
      return refuse_field(field, "an int or a number");
    const std::optional<double> number = number_of(field, quoted(field.key->text));
    bound = number.value_or(bound);
    return number.has_value();
  }

  bool read_range() {
    variable_.min = story::lowest_of(variable_.type);
    variable_.max = story::highest_of(variable_.type);
    if (!read_bound(fields_["min"], variable_.min) || !read_bound(fields_["max"], variable_.max))
      return false;
    if (variable_.min <= variable_.max) return true;
    decoder_.at(rules::kBadValue, fields_["max"].span(),
                "`max` cannot be less than `min`, which is {}", decimal(variable_.min));
    return false;
  }

  bool read_start_number() {
    const std::optional<double> start =
        start_ ? number_of(start_, "`start`") : std::clamp(0.0, variable_.min, variable_.max);
    if (!start) return false;
    variable_.start = *start;
    if (*start >= variable_.min && *start <= variable_.max) return true;
    const Value& bound = fields_[*start < variable_.min ? "min" : "max"];
    decoder_
        .at(rules::kBadValue, start_.span(), "the start value {} is {} of {}", decimal(*start),
            *start < variable_.min ? "below the `min`" : "above the `max`", decimal(bound.number()))
        .note(bound.span(), "the range ends here");
    return false;
  }

  bool fits_a_variable(const Value& text) {
    if (text.text.size() <= wire::kMaxTextBytes) return true;
    decoder_.at(rules::kLimit, text.span(), "this text has {} bytes, and a variable can hold {}",
                text.text.size(), wire::kMaxTextBytes);
    return false;
  }

  /// Members are names, so they do not differ by how their accents are encoded.
  Value as_name(Value member) {
    if (!is_ascii(member.text)) member.text = decoder_.keep(compose(member.text));
    return member;
  }

  bool read_members() {
    ir::Scope names("member", "members");
    for (const syntax::Node& item : fields_["one_of"].items()) {
      const Value member = as_name(decoder_.value(item, types::kLabel, "a member"));
      if (!member || !fits_a_variable(member)) return false;
      if (member.text.find('\n') != kNowhere) {
        decoder_.at(rules::kBadValue, item.span, "a member cannot have a line break");
        return false;
      }
      if (!names.declare(decoder_.report(), {member.text, decoder_.place(member)}, 0)) return false;
      variable_.members.push_back(member.text);
    }
    return true;
  }

  bool read_start_text() {
    const std::vector<std::string_view>& members = variable_.members;
    if (!start_) {
      variable_.start_text = members.empty() ? "" : members.front();
      return true;
    }
    Value text = start_.held == Value::Held::Text
                     ? start_
                     : decoder_.value(*start_.node, types::kLabel, "`start`");
    if (!members.empty()) text = as_name(text);
    variable_.start_text = text.text;
    if (members.empty() || std::ranges::count(members, text.text) > 0) return fits_a_variable(text);
    decoder_
        .at(rules::kBadValue, text.span(), "the start value {} is not among `one_of`",
            quoted(text.text))
        .suggest(text.text, members, "members");
    return false;
  }

  Decoder& decoder_;
  const Record& fields_;
  const Value& start_;
  ir::VariableDeclaration& variable_;
};

bool is_usable_name(Decoder& decoder, const Value& name) {
  if (syntax::is_expression_name(name.text)) return true;
  decoder.at(rules::kBadValue, name.span(), "an expression cannot refer to {}", quoted(name.text))
      .help("{}", syntax::kExpressionNameRule);
  return false;
}

/// Calls `read` with the name and the fields of each entry of a mapping.
template <class Read>
void for_each_declaration(Decoder& decoder, const Value& map, std::string_view noun,
                          ir::Declarations& declarations, const Read& read) {
  if (map.is_faulty()) declarations.is_complete = false;
  for (std::size_t entry = 0; entry < map.entries(); ++entry) {
    const Value name = decoder.key(*map.node, entry);
    decoder.set_subject(Subject::named(noun, name.text));
    const Record fields = decoder.record(map.node->value(entry), *map.type->item->table);
    if (name && is_usable_name(decoder, name)) {
      read(name, fields);
    } else {
      declarations.is_complete = false;
    }
  }
  decoder.set_subject({});
}

ir::FunctionDeclaration read_function(Decoder& decoder, const Value& name, const Record& fields) {
  ir::FunctionDeclaration function{
      name.text, name.span(), {}, fields["gives"].word<ValueType>(), !fields.is_valid};
  for (const syntax::Node& item : fields["takes"].items()) {
    const Value type = decoder.value(item, kValueType, "a type");
    function.takes.push_back(type.word<ValueType>());
    function.faulty = function.faulty || !type;
  }
  if (function.takes.size() > wire::kMaxArguments) {
    decoder.at(rules::kLimit, fields["takes"].span(), "a function may take at most {} arguments",
               wire::kMaxArguments);
    function.faulty = true;
  }
  if (std::ranges::count(built_in_functions(), name.text) > 0)
    decoder
        .at(rules::kDuplicateId, name.span(), "{} is one of cine's own functions",
            quoted(name.text))
        .help("choose another name");
  return function;
}

void report_flags_that_are_variables(Decoder& decoder, const ProjectConfig& project) {
  const auto flags = project.names.find(Vocabulary::Flags);
  if (flags == project.names.end()) return;
  for (const Written& flag : flags->second.names) {
    const auto variable = project.declarations.variables.find(flag.text);
    if (variable == project.declarations.variables.end()) continue;
    decoder
        .at(rules::kDuplicateId, flag.span, "{} is both a flag and a variable", quoted(flag.text))
        .note(variable->second.span, "the variable is declared here")
        .help("remove it from `names.flags`; if the game sets it, give the variable `owner: game`");
  }
}

}  // namespace

constexpr Type kVariables = map_of(kVariableRecord);
constexpr Type kFunctions = map_of(kFunctionRecord);

void read_declarations(Decoder& decoder, const Value& variables, const Value& functions,
                       ProjectConfig& project) {
  ir::Declarations& declarations = project.declarations;
  declarations.has_variables = !variables.is_absent();
  for_each_declaration(decoder, variables, "variable", declarations,
                       [&](const Value& name, const Record& fields) {
                         ir::VariableDeclaration& variable =
                             declarations.variables[name.text] = {name.text, name.span()};
                         variable.faulty = !VariableReader(decoder, fields, variable).run();
                       });
  for_each_declaration(decoder, functions, "function", declarations,
                       [&](const Value& name, const Record& fields) {
                         declarations.functions[name.text] = read_function(decoder, name, fields);
                       });
  report_flags_that_are_variables(decoder, project);
}

}  // namespace cine::read
