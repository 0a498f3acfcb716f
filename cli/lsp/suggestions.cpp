#include "cli/lsp/suggestions.hpp"

#include "cli/lsp/callees.hpp"
#include "cli/lsp/declarations.hpp"
#include "cli/lsp/expressions.hpp"
#include "cli/lsp/names.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/scene/fields.hpp"
#include "compiler/read/story/symbols.hpp"
#include "compiler/syntax/expression.hpp"

namespace cine::lsp {
namespace {

using schema::Form;

class Suggester {
 public:
  Suggester(Workspace& workspace, const AnnotatedTree& tree, const AnnotatedNode& element,
            std::string_view typed)
      : workspace_(workspace), tree_(tree), element_(element), typed_(typed) {}

  std::vector<Suggestion> run() {
    switch (element_.role) {
      case AnnotatedNode::Role::FieldName: add_fields(); break;
      case AnnotatedNode::Role::VariantName: add_variants(*element_.type, Kind::Variant); break;
      case AnnotatedNode::Role::MapKey: add_keys(); break;
      case AnnotatedNode::Role::Value: add_values(); break;
      case AnnotatedNode::Role::Record: break;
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

  /// Adds the fields that are not written yet, the required ones first.
  void add_fields() {
    const schema::Table& table = *element_.record->table;
    const syntax::Node& written = *element_.record->node;
    std::set<const schema::Field*> taken;
    for (std::size_t entry = 0; entry < written.entries(); ++entry)
      taken.insert(field_named(table, written.key(entry).text));
    for (const schema::Need need : {schema::kRequired, schema::kObvious, schema::kOptional}) {
      for (const schema::Field& field : table.fields) {
        if (field.need != need || taken.contains(&field)) continue;
        std::string_view note = need == schema::kRequired ? " (required)" : "";
        if (need == schema::kObvious) note = " (required without `cue_defaults`)";
        add(field.name, Kind::Field, schema::describe(*field.type) + std::string(note),
            field.about);
      }
    }
  }

  void add_variants(const schema::Type& type, Kind kind) {
    for (const schema::Table* table : tree_.variants_of(type))
      add(table->name, kind, type.noun, table->about);
  }

  void add_keys() {
    if (!element_.in_field("equipment") && !element_.in_field("initial_equipment")) return;
    for (const std::string_view slot : read::scene::kSlot.words)
      add(slot, Kind::Field, read::scene::kSlot.noun);
  }

  void add_values() {
    if (const std::optional<CaretOperand> operand = operand_at_caret(tree_, element_))
      return add_operands(*operand);
    const schema::Type& type = *element_.type;
    const AnnotatedNode* record = element_.record;
    if (record != nullptr && element_.in_field(record->type->tag))
      return add_variants(*record->type, Kind::Name);
    for (const std::string_view word : type.words) add(word, Kind::Word, type.noun);
    add_free_words();
    add_names();
    if (element_.node->shape == syntax::Shape::Text) return;
    if (type.form == Form::Flag || type.form == Form::FlagOrInteger) {
      add("true", Kind::Keyword);
      add("false", Kind::Keyword);
    }
    if (type.nullable) add(tree_.syntax() == syntax::Syntax::Ron ? "None" : "null", Kind::Keyword);
  }

  /// Adds the meaningful values of fields that the tables allow to be any text.
  void add_free_words() {
    const auto add_all = [&](std::initializer_list<std::string_view> words) {
      for (const std::string_view word : words) add(word, Kind::Name);
    };
    if (element_.type == &read::cues::kWaited) add("line", Kind::Name, "the line that is showing");
    if (tree_.kind() == read::Kind::Scene) {
      if (element_.in_field("path-mode")) add_all({"linear", "spline"});
      if (element_.in_field("heading")) add_all({"tangent", "fixed"});
    }
    if (tree_.kind() == read::Kind::Stage && element_.in_field("is")) add_all({"mark", "cutscene"});
    if (tree_.kind() || !element_.in_field("fields") || element_.type->form != Form::Text) return;
    for (const read::cues::ValueRule& rule : read::cues::value_rules())
      add(rule.name, Kind::Name, schema::describe(*rule.type));
  }

  void add_names() {
    // A set is looked for where a track is.
    if (element_.in_field("set")) return add_paths(ir::Vocabulary::Tracks);
    const auto [kind, defines] = symbol_use_of(tree_, element_);
    // A flag may be set in many places, but any other definition is of a new name.
    if (!kind || (defines && kind != kFlagKind)) return;
    if (kind == kFlagKind && tree_.kind()) return add_variables_and_flags();
    if (kind.category == SymbolKind::Category::Entry) return add_entries();
    if (element_.type->form == Form::Path) return add_paths(kind.vocabulary);
    for (const auto& [name, own] : known_names(workspace_, tree_, kind)) {
      if (own.category != SymbolKind::Category::CueKind || can_be_waited_for(name))
        add(name, Kind::Name, own.noun());
    }
  }

  void add_variables_and_flags() {
    for (const auto& [name, variable] : declarations_of(tree_).variables)
      add(name, Kind::Variable, type_text(variable));
    for (const auto& [name, own] : known_names(workspace_, tree_, kFlagKind))
      add(name, Kind::Name, own.noun());
  }

  void add_operands(const CaretOperand& operand) {
    if (const ir::VariableDeclaration* variable = find_variable(tree_, operand.beside)) {
      for (const std::string_view member : variable->members)
        add(syntax::text_literal(member), Kind::Word, fmt::format("member of {}", variable->name));
    }
    if (operand.is_quoted) return;
    add_variables_and_flags();
    for (const auto& [name, function] : declarations_of(tree_).functions)
      add(name, Kind::Function, signature_of(function));
    for (const std::string_view name : read::built_in_functions()) {
      const BuiltInFunction function = find_built_in(name).value_or(BuiltInFunction{});
      add(name, Kind::Function, function.signature, function.about);
    }
    for (const std::string_view word : {"and", "or", "not"}) add(word, Kind::Name, "operator");
    for (const std::string_view word : {"true", "false"}) add(word, Kind::Name, "bool");
  }

  void add_entries() {
    const std::optional<Callee> callee =
        find_callee(workspace_, tree_.file().path, compose(element_.sibling_text("asset")));
    if (!callee) return;
    for (const Mention& entry : callee->entries) add(entry.name, Kind::Name, entry.kind.noun());
  }

  bool can_be_waited_for(std::string_view kind) const {
    const auto& kinds = tree_.project().config->custom_kinds;
    return kinds.contains(kind) && kinds.at(kind).holds();
  }

  /// Adds the entries of the folder that has been typed so far.
  void add_paths(ir::Vocabulary vocabulary) {
    const std::string inside(typed_.substr(0, typed_.rfind('/') + 1));
    for (const std::string& folder : search_folders(tree_, vocabulary)) {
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
  const AnnotatedTree& tree_;
  const AnnotatedNode& element_;
  std::string_view typed_;
  std::set<std::string> labels_;
  std::vector<Suggestion> found_;
};

}  // namespace

std::vector<Suggestion> suggestions_for(Workspace& workspace, const AnnotatedTree& tree,
                                        const AnnotatedNode& element, std::string_view typed) {
  return Suggester(workspace, tree, element, typed).run();
}

}  // namespace cine::lsp
