#include "compiler/schema/fields.hpp"

#include <algorithm>

#include "compiler/base/strings.hpp"

namespace cine::schema {

std::vector<std::string_view> spellings_of(const Field& field) {
  std::vector<std::string_view> all{field.name};
  for (std::string_view rest = field.aliases; !rest.empty();) {
    all.push_back(take_until(rest, ' '));
  }
  return all;
}

std::size_t find_field(const Table& table, std::string_view spelling) {
  if (const std::size_t own = table.position_of(spelling); own != kNowhere) return own;
  for (std::size_t index = 0; index < table.fields.size(); ++index) {
    const Field& field = table.fields[index];
    if (!field.aliases.empty() && std::ranges::count(spellings_of(field), spelling) > 0)
      return index;
  }
  return kNowhere;
}

const Field* field_named(const Table& table, std::string_view spelling) {
  const std::size_t index = find_field(table, spelling);
  return index != kNowhere ? &table.fields[index] : nullptr;
}

const Table* find_variant(const Type& type, std::string_view name) {
  for (const Table* table : type.variants) {
    if (type.tag == "do" ? table->name == name : same_word(table->name, name)) return table;
  }
  return nullptr;
}

}  // namespace cine::schema
