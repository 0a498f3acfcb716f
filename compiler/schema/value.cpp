#include "compiler/schema/value.hpp"

#include <fmt/core.h>
#include <stdexcept>

namespace cine::schema {

const Value& Record::absent_field(std::string_view name) const {
  static constexpr Value kAbsent;
  if (table == nullptr) return kAbsent;
  for (const Table* other : related) {
    for (const Field& field : other->fields) {
      if (syntax::same_name(field.name, name)) return kAbsent;
    }
  }
  throw std::logic_error(
      fmt::format("a reader asks for `{}`, which is no field of {}", name, table->noun));
}

}  // namespace cine::schema
