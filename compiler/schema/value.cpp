#include "compiler/schema/value.hpp"

#include <fmt/core.h>
#include <stdexcept>

namespace cine::schema {

const Value& Record::absent_field(std::string_view name) const {
  static constexpr Value kAbsent;
  if (table == nullptr) return kAbsent;
  for (const Table* other : related) {
    if (other->position_of(name) != std::string_view::npos) return kAbsent;
  }
  throw std::logic_error(
      fmt::format("a reader asks for `{}`, which is no field of {}", name, table->noun));
}

}  // namespace cine::schema
