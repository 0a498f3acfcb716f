#include "compiler/read/yarn/storage.hpp"

#include "compiler/base/quoting.hpp"
#include "runtime/story/arithmetic.hpp"

namespace cine::read::yarn {
namespace {

void set_start(ir::VariableDeclaration& stored, const Literal& start, ir::AssetBuilder& builder) {
  stored.start = story::convert(stored.type, start.number);
  stored.start_text = builder.keep(start.text);
}

bool can_hold(const ir::VariableDeclaration& stored, const Literal& value) {
  if (stored.type == wire::ValueType::Text)
    return value.text.size() <= wire::kMaxTextBytes &&
           (stored.members.empty() || std::ranges::count(stored.members, value.text) > 0);
  const double number = story::convert(stored.type, value.number);
  return number >= stored.min && number <= stored.max &&
         (stored.type != wire::ValueType::Int || is_whole(value.number));
}

ir::VariableDeclaration shared_storage(const Variable& variable,
                                       const std::optional<Literal>& start, const Source& source,
                                       ir::AssetBuilder& builder) {
  ir::VariableDeclaration stored = *variable.shared;
  if (!start) return stored;
  const Span written = variable.declaration->values[0].span;
  if (!can_hold(stored, *start)) {
    source
        .at(rules::kBadValue, written, "as cine.yaml declares {}, it cannot hold this",
            quoted(stored.name))
        .help("change this value, or the variable's type, range or members there");
  } else if (!stored.has_written_start) {
    set_start(stored, *start, builder);
  } else if (story::convert(stored.type, start->number) != stored.start ||
             start->text != stored.start_text) {
    source
        .at(rules::kOverriddenField, written,
            "this has no effect, as cine.yaml gives {} another start", quoted(stored.name))
        .help("make the two agree, or leave `start` out there");
  }
  return stored;
}

void restrict_to_cases(ir::VariableDeclaration& stored, const Enumeration& enumeration,
                       ir::AssetBuilder& builder) {
  const Literal& first = enumeration.cases.at(enumeration.case_names.front());
  set_start(stored, first, builder);
  stored.min = stored.max = stored.start;
  for (const std::string_view name : enumeration.case_names) {
    const Literal& value = enumeration.cases.at(name);
    if (value.type == kTextType) stored.members.push_back(builder.keep(value.text));
    stored.min = std::min(stored.min, story::convert(stored.type, value.number));
    stored.max = std::max(stored.max, story::convert(stored.type, value.number));
  }
}

}  // namespace

ir::VariableDeclaration storage_of(const Variable& variable, const Source& source,
                                   const Types& types, const Symbols& symbols,
                                   ir::AssetBuilder& builder) {
  const std::optional<Literal> start =
      variable.declaration != nullptr ? symbols.constant_of(variable.declaration->values[0], types)
                                      : std::nullopt;
  if (variable.shared != nullptr) return shared_storage(variable, start, source, builder);
  ir::VariableDeclaration stored{
      .name = builder.asset.strings.join({builder.asset.id, variable.name}),
      .owner = variable.is_the_games() ? wire::Owner::Game : wire::Owner::Story};
  if (const TypeId raw = types.raw(variable.type); raw == kTextType) {
    stored.type = wire::ValueType::Text;
  } else if (raw == kNumberType) {
    stored.type = variable.is_whole ? wire::ValueType::Int : wire::ValueType::Number;
  }
  stored.min = story::lowest_of(stored.type);
  stored.max = story::highest_of(stored.type);
  if (const Enumeration* enumeration = types.enumeration(variable.type))
    restrict_to_cases(stored, *enumeration, builder);
  if (start) set_start(stored, *start, builder);
  const auto is_too_long = [](std::string_view text) { return text.size() > wire::kMaxTextBytes; };
  if (is_too_long(stored.start_text) || std::ranges::any_of(stored.members, is_too_long))
    source.at(rules::kLimit,
              variable.declaration != nullptr ? variable.declaration->span : variable.first_use,
              "a variable can hold at most {} bytes of text", wire::kMaxTextBytes);
  return stored;
}

}  // namespace cine::read::yarn
