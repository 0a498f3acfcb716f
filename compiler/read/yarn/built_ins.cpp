#include "compiler/read/yarn/built_ins.hpp"

namespace cine::read::yarn {

std::span<const BuiltIn> built_ins() {
  using enum BuiltIn::Whole;
  static constexpr auto kBuiltIns = std::to_array<BuiltIn>({
      {"visited", kBoolType, Never, 1, {kTextType}},
      {"visited_count", kNumberType, Always, 1, {kTextType}},
      {"has_any_content", kBoolType, Never, 1, {kTextType}},
      {"random", kNumberType, Never, 0},
      {"random_range", kNumberType, Always, 2},
      {"random_range_float", kNumberType, Never, 2},
      {"dice", kNumberType, Always, 1},
      {"round", kNumberType, Always, 1},
      {"round_places", kNumberType, Never, 2},
      {"floor", kNumberType, Always, 1},
      {"ceil", kNumberType, Always, 1},
      {"inc", kNumberType, Always, 1},
      {"dec", kNumberType, Always, 1},
      {"decimal", kNumberType, Never, 1},
      {"int", kNumberType, Always, 1},
      {"min", kNumberType, IfArgumentsAre, 2},
      {"max", kNumberType, IfArgumentsAre, 2},
      {"string", kTextType, Never, 1, {kAnyType}},
      {"number", kNumberType, Never, 1, {kAnyType}},
      {"bool", kBoolType, Never, 1, {kAnyType}},
      {"format_invariant", kTextType, Never, 1},
      {"format", kTextType, Never, 2, {kTextType, kAnyType}},
  });
  return kBuiltIns;
}

const BuiltIn* find_built_in(std::string_view name) {
  const auto found = std::ranges::find(built_ins(), name, &BuiltIn::name);
  return found != built_ins().end() ? &*found : nullptr;
}

}  // namespace cine::read::yarn
