#include "compiler/read/foreign.hpp"

#include "compiler/base/paths.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/read/schema_names.hpp"
#include "compiler/schema/extension_fields.hpp"

namespace cine::read {
namespace {

/// The list that holds the bulk of a kind's content.
std::string_view content_field(Kind kind) {
  switch (kind) {
    case Kind::Scene: return "tracks";
    case Kind::Cues: return "cues";
    case Kind::Dialogue: return "nodes";
    case Kind::Rig: return "cameras";
    case Kind::Track: return "points";
    case Kind::Stage: break;
  }
  return "actors";
}

bool resembles(std::string_view typed, std::string_view name) {
  return guess(typed, {&name, 1}).has_value();
}

bool resembles_variant(std::string_view typed, const Type& type) {
  return std::ranges::any_of(type.variants,
                             [&](const Table* table) { return resembles(typed, table->name); });
}

/// Whether an item has a name such as `Line`, before its fields or as the key above them.
bool names_a_variant(const syntax::Node& item, const Type& type) {
  const auto is_variant = [&](std::string_view name) {
    return std::ranges::count(type.variants, name, &Table::name) > 0;
  };
  for (std::size_t entry = 0; entry < item.entries(); ++entry) {
    const syntax::Node& fields = item.value(entry);
    const std::string_view name = item.key(entry).text;
    // Other tools have nodes called `end`, so a name that is only close needs an `id` under it.
    if (is_variant(name) ||
        ((fields.is_null() || fields.find("id") != nullptr) && resembles_variant(name, type)))
      return true;
  }
  return item.is_container() ? resembles_variant(item.text, type) : is_variant(item.text);
}

bool has_ticks(const syntax::Node& node) {
  return node.find("tick") != nullptr || std::ranges::any_of(node.children(), has_ticks);
}

/// Whether an item of the content is written as cine's are, whatever mistakes it has.
bool is_native(const syntax::Node& item, Kind kind, const Type& type) {
  const auto has = [&](std::string_view field) { return item.find(field) != nullptr; };
  switch (kind) {
    case Kind::Scene:
      return has_ticks(item) ||
             (has("keyframes") && resembles_variant(as_word(item.find("type")), type));
    case Kind::Cues: return has("do") || has("at");
    case Kind::Dialogue: return names_a_variant(item, type);
    case Kind::Rig: return unwrapped(item, *type.table).find("body") != nullptr;
    case Kind::Track: return item.items().size() == 3 && !item.items()[0].is_container();
    case Kind::Stage: break;
  }
  return true;
}

/// Whether the file says that it is cine's: by a struct's name, its own name, its schema, or a
/// suppression.
bool is_declared(const syntax::Document& document, const Table& table) {
  const syntax::Node& root = document.root;
  if (resembles(root.text, table.name) || &unwrapped(root, table) != &root) return true;
  if (paths::extension(paths::without_extension(document.file->path)) == ".rig") return true;
  const auto marks = {"cine: allow", "x-allow", ".schemas/", "cine/schemas/"};
  return std::ranges::any_of(
      marks, [&](const char* mark) { return document.file->text.find(mark) != std::string::npos; });
}

}  // namespace

bool may_be_foreign(const syntax::Document& document, Kind kind, const Table& table) {
  constexpr std::size_t kMostSharedByChance = 4;
  if (is_declared(document, table)) return false;
  const syntax::Node& root = document.root;
  const Field& content = *field_named(table, content_field(kind));
  const syntax::Node* list = root.find(content.name);
  const auto is_own = [&](const syntax::Node& item) {
    return is_native(item, kind, *content.type->item);
  };
  // A list that has lost its dashes is a mapping, which is itself an item or holds them.
  const bool has_items = list != nullptr && list->child_count > 0;
  if (has_items && (is_own(*list) || std::ranges::any_of(list->children(), is_own))) return false;

  std::vector<std::string_view> names;
  bool lacks_a_field = false;
  for (const Field& field : table.fields) {
    names.push_back(field.name);
    lacks_a_field = lacks_a_field || (field.is_required(false) && root.find(field.name) == nullptr);
  }
  std::size_t shared = 0;
  bool has_unknown_field = false;
  for (std::size_t entry = 0; entry < root.entries(); ++entry) {
    const std::string_view name = root.key(entry).text;
    if (guess(name, names)) {
      ++shared;
    } else if (!is_extension_field(name)) {
      has_unknown_field = true;
    }
  }
  const bool has_foreign_items = has_items && (lacks_a_field || list->entries() > 0);
  return shared <= kMostSharedByChance && (has_unknown_field || has_foreign_items);
}

}  // namespace cine::read
