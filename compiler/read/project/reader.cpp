#include "compiler/read/project/reader.hpp"

#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/read/cues/fields.hpp"
#include "compiler/read/project/commands.hpp"
#include "compiler/read/project/declarations.hpp"
#include "compiler/read/project/languages.hpp"
#include "compiler/read/project/requirements.hpp"
#include "compiler/read/project/screen.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::read {
namespace {

class ProjectReader {
 public:
  ProjectReader(ProjectConfig& project, Reporter& report)
      : project_(project), decoder_(report, project.strings) {}

  void run(const syntax::Node& root, const Table& table) {
    // A project for a newer cine may have fields that this one does not know, so it is not read.
    if (!check_requirements(decoder_, root.find("requires"))) return give_up();
    const Record top = decoder_.record(root, table);
    if (!top) return give_up();
    project_.sources = texts(top["sources"]);
    project_.exclude = texts(top["exclude"]);
    if (top["assets"]) project_.assets = texts(top["assets"]);
    if (top["scripts"]) project_.scripts = texts(top["scripts"]);
    project_.lua_rules = texts(top["lua_rules"]);
    read_names(top["names"]);
    read_declarations(decoder_, top["variables"], top["functions"], project_);
    project_.declarations.has_functions = static_cast<bool>(top["functions"]);
    read_commands(decoder_, top["commands"], project_.declarations);
    project_.saliency = top["saliency"].word<ir::Saliency>();
    read_conversations(top["conversations"]);
    read_goals(top["goals"]);
    project_.has_markup = top["markup"].flag();
    project_.has_rich_text = top["rich_text"].flag();
    project_.languages = read_languages(decoder_, top);
    if (top["set"]) project_.set = {top["set"].text, top["set"].span()};
    project_.screen = read_screen(decoder_, top["screen"]);
    project_.has_cue_defaults = top["cue_defaults"].flag() || top["cue_defaults"].is_faulty();
    read_kinds(top["cues"]);
    read_rules(top["rules"], {});
    for (const syntax::Node& item : top["overrides"].items()) {
      const Record override = decoder_.record(item, *top["overrides"].type->item->table);
      const std::vector<Written> files = texts(override["files"]);
      if (!files.empty()) read_rules(override["rules"], files);
    }
    read_budgets(top["budgets"]);
  }

  void give_up() {
    project_.declarations.is_complete = false;
    project_.marks.complete = false;
    project_.has_all_custom_kinds = false;
    project_.has_cue_defaults = true;
  }

 private:
  /// Reads a list of paths, or a single path.
  std::vector<Written> texts(const Value& list) {
    std::vector<Written> all;
    if (!list) return all;
    const bool is_list = list.node->shape == syntax::Shape::List;
    for (const syntax::Node& item : is_list ? list.items() : std::span(list.node, 1)) {
      const Value path = decoder_.value(item, types::kPath, "a path");
      if (path && path.text.empty())
        decoder_.at(rules::kBadValue, item.span, "a path cannot be empty");
      if (!path.text.empty()) all.push_back({path.text, item.span});
    }
    return all;
  }

  void read_names(const Value& field) {
    const Record names = decoder_.record(field);
    project_.marks = read_marks(decoder_, names["marks"]);
    if (!field.is_absent() && !names) project_.marks.complete = false;
    for (std::size_t index = 0; index < ir::kListedVocabularies.size(); ++index) {
      const Value& list = names[ir::kListedVocabularies[index].plural];
      if (!list.is_absent()) project_.names[static_cast<Vocabulary>(index)] = read_name_list(list);
    }
  }

  NameList read_name_list(const Value& list) {
    NameList names{.complete = !list.is_faulty()};
    for (const syntax::Node& item : list.items()) {
      const Record entry = decoder_.record(item, *list.type->item->table);
      if (const Value& name = entry["name"]) names.names.push_back({name.text, name.span()});
      if (const Value& files = entry["files"]) names.patterns.push_back({files.text, files.span()});
      if (!entry["name"] && !entry["files"]) names.complete = false;
    }
    return names;
  }

  void read_conversations(const Value& map) {
    if (map) project_.conversations.emplace();
    for (std::size_t entry = 0; entry < map.entries(); ++entry) {
      const Value name = decoder_.key(*map.node, entry);
      decoder_.set_subject(Subject::named("conversation", name.text));
      const syntax::Node& written = map.node->value(entry);
      const Record fields =
          written.is_null() ? Record{} : decoder_.record(written, *map.type->item->table);
      if (!name) continue;
      WrittenGameRule& rule =
          project_.conversations->emplace_back(WrittenGameRule{{name.text, name.span()}});
      if (const Value& condition = fields["if"])
        rule.condition = {condition.text, condition.span()};
      rule.is_once = fields["once"].flag();
    }
    decoder_.set_subject({});
  }

  void read_goals(const Value& map) {
    for (std::size_t entry = 0; entry < map.entries(); ++entry) {
      const Value name = decoder_.key(*map.node, entry);
      decoder_.set_subject(Subject::named("goal", name.text));
      const Value condition =
          decoder_.value(map.node->value(entry), *map.type->item, "a goal's condition");
      if (name && condition)
        project_.goals.push_back(
            {{name.text, name.span()}, Written{condition.text, condition.span()}});
    }
    decoder_.set_subject({});
  }

  void read_kinds(const Value& kinds) {
    if (kinds.is_faulty()) project_.has_all_custom_kinds = false;
    for (std::size_t entry = 0; entry < kinds.entries(); ++entry) {
      const Value name = decoder_.key(*kinds.node, entry);
      decoder_.set_subject(Subject::named("cue kind", name.text));
      const Record declared = decoder_.record(kinds.node->value(entry), *kinds.type->item->table);
      if (name.text == "end" || name.text == "frame" || name.text == "go") {
        decoder_.at(rules::kBadValue, name.span(), "{} cannot name a kind of cue, as traces use it",
                    quoted(name.text));
      }
      CustomKind kind{.fields{cues::kAnyCue.fields.begin(), cues::kAnyCue.fields.end()}};
      if (!name || !declared.is_valid || !read_fields(declared["fields"], kind) ||
          !read_hold(declared["holds"], kind)) {
        project_.has_all_custom_kinds = false;
        continue;
      }
      // The table points into the vector's storage, which a move leaves in place.
      kind.table = {name.text, decoder_.keep(fmt::format("this {} cue", quoted(name.text))),
                    kind.fields};
      project_.custom_kinds[name.text] = std::move(kind);
    }
    decoder_.set_subject({});
  }

  /// The fields are put in order of name, so that the written order leaves no trace in the bytes.
  bool read_fields(const Value& fields, CustomKind& kind) {
    bool is_valid = true;
    for (std::size_t entry = 0; entry < fields.entries(); ++entry) {
      const Value name = decoder_.key(*fields.node, entry);
      const std::optional<Field> field =
          read_field(name, decoder_.value(fields.node->value(entry), types::kText, "a value rule"));
      if (field) kind.fields.push_back(*field);
      is_valid = is_valid && field;
    }
    std::ranges::sort(std::span(kind.fields).subspan(cues::kAnyCue.fields.size()), {},
                      &Field::name);
    return is_valid;
  }

  std::optional<Field> read_field(const Value& name, const Value& rule) {
    if (!name || !rule) return {};
    if (name.text == "at" || name.text == "do") {
      decoder_.at(rules::kBadValue, name.span(), "every cue has {} already", quoted(name.text));
      return {};
    }
    const bool is_optional = rule.text.ends_with('?');
    const std::string_view wanted = rule.text.substr(0, rule.text.size() - (is_optional ? 1 : 0));
    std::vector<std::string_view> known;
    for (const cues::ValueRule& each : cues::value_rules()) {
      if (each.name == wanted)
        return Field{name.text, each.type, is_optional ? kOptional : kRequired};
      known.push_back(each.name);
    }
    decoder_.at(rules::kBadValue, rule.span(), "{} is not a known value rule", quoted(wanted))
        .suggest(wanted, known, "rules");
    return {};
  }

  bool read_hold(const Value& holds, CustomKind& kind) {
    if (!holds) return true;
    if (holds.held == Value::Held::Number) {
      kind.holds_time = holds.seconds();
      return true;
    }
    std::vector<std::string_view> numeric;
    for (const Field& field : std::span(kind.fields).subspan(cues::kAnyCue.fields.size())) {
      if (field.type->form == Form::Number) numeric.push_back(field.name);
    }
    if (std::ranges::find(numeric, holds.text) != numeric.end()) {
      kind.holds_field = holds.text;
      return true;
    }
    decoder_
        .at(rules::kBadValue, holds.span(),
            "`holds` must be seconds, or the name of one of this kind's number fields")
        .suggest(holds.text, numeric, "number fields");
    return false;
  }

  void read_rules(const Value& field, const std::vector<Written>& files) {
    const Record rules = decoder_.record(field);
    for (std::size_t index = 0; index < rules.values.size(); ++index) {
      const Record written = decoder_.record(rules.values[index]);
      if (!written) continue;
      RuleSetting setting{.rule = rules.table->fields[index].name, .files = files};
      if (const Value& level = written.values[0]) setting.level = level.word<Severity>();
      for (std::size_t option = 1; option < written.values.size(); ++option) {
        if (const Value& value = written.values[option]) {
          setting.options[written.table->fields[option].name] = value.number();
        }
      }
      project_.rules.push_back(std::move(setting));
    }
  }

  void read_budgets(const Value& budgets) {
    for (std::size_t entry = 0; entry < budgets.entries(); ++entry) {
      const Value pattern = decoder_.key(*budgets.node, entry);
      const Value seconds =
          decoder_.value(budgets.node->value(entry), *budgets.type->item, "a budget");
      if (pattern && seconds)
        project_.budgets.push_back({{pattern.text, pattern.span()}, seconds.number()});
    }
  }

  ProjectConfig& project_;
  Decoder decoder_;
};

}  // namespace

std::unique_ptr<ProjectConfig> read_project(const SourceFile& file, const ProjectFields& fields) {
  auto project = std::make_unique<ProjectConfig>();
  project->file = &file;
  project->folder = paths::parent(file.path);
  Reporter report(file, project->diagnostics);
  ProjectReader reader(*project, report);
  if (std::optional<syntax::Document> document = syntax::parse(syntax::Syntax::Yaml, report)) {
    project->strings = std::move(*document->strings);
    syntax::report_repeated_keys(document->root, report);
    if (!document->root.is_null()) reader.run(document->root, fields.table());
  } else {
    reader.give_up();
  }
  for (const auto& [name, kind] : project->custom_kinds) project->cue_kinds.push_back(&kind.table);
  for (const Table* kind : cues::kCue.variants) {
    if (!project->custom_kinds.contains(kind->name)) project->cue_kinds.push_back(kind);
  }
  return project;
}

}  // namespace cine::read
