#include "cli/lsp/suggestions.hpp"

#include "cli/lsp/names.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/scene/fields.hpp"

namespace cine::lsp {
namespace {

using schema::Form;

class Suggester {
 public:
  Suggester(Workspace& workspace, const Sketch& sketch, const Part& part, std::string_view typed)
      : workspace_(workspace), sketch_(sketch), part_(part), typed_(typed) {}

  std::vector<Suggestion> run() {
    switch (part_.role) {
      case Part::Role::FieldName: add_fields(); break;
      case Part::Role::VariantName: add_variants(*part_.type, Kind::Variant); break;
      case Part::Role::MapKey: add_keys(); break;
      case Part::Role::Value: add_values(); break;
      case Part::Role::Record: break;
    }
    return std::move(found_);
  }

 private:
  using Kind = Suggestion::Kind;

  void add(std::string_view label, Kind kind, std::string_view detail = {},
           std::string_view about = {}) {
    if (labels_.emplace(label).second)
      found_.push_back({std::string(label), kind, std::string(detail), about});
  }

  /// Those that are not written yet, the required ones first.
  void add_fields() {
    const schema::Table& table = *part_.record->table;
    const syntax::Node& written = *part_.record->node;
    std::set<const schema::Field*> taken;
    for (std::size_t entry = 0; entry < written.entries(); ++entry)
      taken.insert(field_named(table, written.key(entry).text));
    for (const schema::Need need : {schema::kRequired, schema::kOptional}) {
      for (const schema::Field& field : table.fields) {
        if (field.need != need || taken.contains(&field)) continue;
        const std::string_view note = need == schema::kRequired ? " (required)" : "";
        add(field.name, Kind::Field, schema::describe(*field.type) + std::string(note),
            field.about);
      }
    }
  }

  void add_variants(const schema::Type& type, Kind kind) {
    for (const schema::Table* table : sketch_.variants_of(type))
      add(table->name, kind, type.noun, table->about);
  }

  void add_keys() {
    if (!part_.in_field("equipment") && !part_.in_field("initial_equipment")) return;
    for (const std::string_view slot : read::scene::kSlot.words)
      add(slot, Kind::Field, read::scene::kSlot.noun);
  }

  void add_values() {
    const schema::Type& type = *part_.type;
    const Part* record = part_.record;
    if (record != nullptr && part_.in_field(record->type->tag))
      return add_variants(*record->type, Kind::Name);
    for (const std::string_view word : type.words) add(word, Kind::Word, type.noun);
    add_free_words();
    add_names();
    if (part_.node->shape == syntax::Shape::Text) return;
    if (type.form == Form::Flag || type.form == Form::FlagOrInteger) {
      add("true", Kind::Keyword);
      add("false", Kind::Keyword);
    }
    if (type.nullable)
      add(sketch_.syntax() == syntax::Syntax::Ron ? "None" : "null", Kind::Keyword);
  }

  /// For fields that the tables leave as any text, though only some texts mean anything.
  void add_free_words() {
    const auto add_all = [&](std::initializer_list<std::string_view> words) {
      for (const std::string_view word : words) add(word, Kind::Name);
    };
    if (part_.type == &read::cues::kWaited) add("line", Kind::Name, "the line that is showing");
    if (sketch_.kind() == read::Kind::Scene) {
      if (part_.in_field("path-mode")) add_all({"linear", "spline"});
      if (part_.in_field("heading")) add_all({"tangent", "fixed"});
    }
    if (sketch_.kind() == read::Kind::Stage && part_.in_field("is")) add_all({"mark", "cutscene"});
    if (sketch_.kind() || !part_.in_field("fields") || part_.type->form != Form::Text) return;
    for (const read::cues::ValueRule& rule : read::cues::value_rules())
      add(rule.name, Kind::Name, schema::describe(*rule.type));
  }

  void add_names() {
    const auto [sort, defines] = meaning_of(sketch_, part_);
    // A flag may be set in many places, but any other definition is of a new name.
    if (!sort || (defines && sort.vocabulary != ir::Vocabulary::Flags)) return;
    if (part_.type->form == Form::Path) return add_paths(sort.vocabulary);
    for (const auto& [name, own] : known_names(workspace_, sketch_, sort)) {
      if (own.of != Sort::Of::CueKind || can_be_waited_for(name)) add(name, Kind::Name, own.noun());
    }
    if (!is_condition(sketch_, part_)) return;
    for (const std::string_view word : {"and", "or", "not"}) add(word, Kind::Name, "operator");
  }

  bool can_be_waited_for(std::string_view kind) const {
    const auto& kinds = sketch_.project().config->custom_kinds;
    return kinds.contains(kind) && kinds.at(kind).holds();
  }

  /// One folder at a time.
  void add_paths(ir::Vocabulary vocabulary) {
    const std::string inside(typed_.substr(0, typed_.rfind('/') + 1));
    for (const std::string& folder : search_folders(sketch_, vocabulary)) {
      std::error_code absent;
      for (const FolderEntry& entry :
           workspace_.files().list(paths::join(folder, inside), absent)) {
        if (entry.name.starts_with('.')) continue;
        const bool is_file = entry.type == FileType::Regular;
        add(inside + entry.name + (is_file ? "" : "/"), is_file ? Kind::File : Kind::Folder);
      }
    }
  }

  Workspace& workspace_;
  const Sketch& sketch_;
  const Part& part_;
  std::string_view typed_;
  std::set<std::string> labels_;
  std::vector<Suggestion> found_;
};

}  // namespace

std::vector<Suggestion> suggestions_for(Workspace& workspace, const Sketch& sketch,
                                        const Part& part, std::string_view typed) {
  return Suggester(workspace, sketch, part, typed).run();
}

}  // namespace cine::lsp
