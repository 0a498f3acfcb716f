#include "compiler/read/dialogue/reader.hpp"

#include <map>

#include "compiler/base/strings.hpp"
#include "compiler/read/dialogue/fields.hpp"
#include "compiler/read/dialogue/node_cues.hpp"
#include "compiler/read/story/statements.hpp"

namespace cine::read {
namespace {

using namespace dialogue;

syntax::MarkupOptions markup_options(const Record& top, const ProjectConfig* project) {
  const bool by_default = project != nullptr && project->has_markup;
  return {top["markup"] ? top["markup"].flag() : by_default,
          project != nullptr && project->has_rich_text};
}

class DialogueReader {
 public:
  DialogueReader(DocumentReader& reader, const Record& top,
                 const DialogueDependencies& dependencies)
      : reader_(reader),
        decoder_(reader.decoder),
        asset_(reader.asset),
        top_(top),
        context_(reader, dependencies.story, markup_options(top, dependencies.project)),
        node_ids_(reader.builder.node_ids) {}

  void run() {
    asset_.style = reader_.name(top_["style"]);
    context_.read_speakers(top_["speakers"]);
    const Value& nodes = top_["nodes"];
    if (!nodes) node_ids_.mark_incomplete();
    reserve_rows(nodes.items());
    for (const syntax::Node& node : nodes.items()) read_node(node, *nodes.type->item);
    reader_.builder.resolve_links();
    decoder_.set_subject({});
    read_entries();
    read_staging();
  }

 private:
  /// Counting the rows first takes less time than growing their tables.
  void reserve_rows(std::span<const syntax::Node> nodes) {
    std::size_t texts = asset_.texts.size();
    std::size_t options = 0;
    for (const syntax::Node& node : nodes) {
      const std::optional<VariantParts> parts = split_variant(node);
      if (!parts || parts->fields == nullptr) continue;
      if (same_word(parts->name, "Line")) {
        ++texts;
      } else if (const syntax::Node* list = parts->fields->find("options")) {
        texts += parts->fields->find("prompt") != nullptr ? 1 : 0;
        options += list->items().size();
      }
    }
    asset_.nodes.reserve(nodes.size());
    asset_.options.reserve(options);
    asset_.texts.reserve(texts + options);
    node_ids_.reserve(nodes.size());
  }

  /// Names the node before anything in it is decoded.
  Subject subject_of(const std::optional<VariantParts>& parts, const Type& type) const {
    Subject subject{Subject::Form::Node, asset_.nodes.size()};
    if (!parts) return subject;
    const Table* table = find_variant(type, parts->name);
    subject.kind = table != nullptr ? table->name : parts->name;
    const syntax::Node* id = parts->fields != nullptr ? parts->fields->find("id") : nullptr;
    if (id != nullptr && !id->is_container()) subject.name = id->text;
    return subject;
  }

  void read_node(const syntax::Node& written, const Type& type) {
    const wire::NodeId id{asset_.nodes.size()};
    const Subject subject = subject_of(split_variant(written), type);
    decoder_.set_subject(subject);
    const Record fields = decoder_.variant(written, type);
    const Value& name = fields["id"];
    ir::Node node{.id = reader_.name(name),
                  .place = decoder_.place(fields ? fields.head : written.span)};
    node.faulty = !fields.is_valid;
    if (name) {
      if (!reader_.declare(node_ids_, name, id.index)) node.faulty = true;
    } else if (fields || subject.name.empty()) {
      node_ids_.mark_incomplete();
    } else {
      node_ids_.add(subject.name, id.index);
    }
    if (fields) read_body(fields, id, node);
    asset_.nodes.add(node);
  }

  void read_body(const Record& fields, wire::NodeId id, ir::Node& node) {
    const std::string_view kind = fields.table->name;
    const std::string_view name = fields["id"].text;
    const bool is_line = kind == "Line";
    const DialogueContext::AddedText text =
        context_.add_text(fields[is_line ? "text" : "prompt"], fields["key"], name, is_line);
    node.text = text.id;
    if (is_line) {
      context_.add_tags(text.id, fields["tags"]);
      if (text.id) asset_.texts[text.id].is_off_screen = fields["off_screen"].flag();
      read_delivery(fields, node);
    }
    read_node_cues(context_, fields, text, node);

    const std::uint32_t first_option = asset_.options.size();
    if (kind == "Choice") {
      node.exit = wire::Exit::Choice;
      read_options(fields, id, node);
    } else if (kind == "Branch") {
      node.exit = wire::Exit::Branch;
      add_way(id, fields, fields["then"], node);
      add_option(id, fields["else"], {{}, decoder_.place(fields["else"])});
    } else if (kind == "Pick") {
      node.exit = wire::Exit::Branch;
      read_pick(fields, id, node);
    } else if (kind != "End") {
      node.exit = wire::Exit::Next;
      reader_.link(id, {}, fields["next"]);
    }
    node.options = asset_.options.since(first_option);
  }

  void read_delivery(const Record& line, ir::Node& node) {
    const wire::MemberId speaker = context_.speaker(line["speaker"]);
    const double usual_speed = context_.speed_of(speaker).value_or(top_["speed"].number());
    node.delivery = {speaker, context_.speaker(line["to"]), line["speed"].number_or(usual_speed),
                     reader_.name(line["audio"]), line["secs"].seconds()};
    node.has_default_speed = !line["speed"] && !context_.speed_of(speaker) && !top_["speed"];
  }

  void read_condition(const Value& text, ir::Option& option, ir::Node& node) {
    if (text.is_absent()) return;
    const std::optional<CompiledCondition> compiled =
        text ? compile_condition(context_.source_of(text), reader_.builder, context_.symbols)
             : std::nullopt;
    option.written_condition = text.text;
    if (compiled) {
      option.condition = compiled->tests;
      option.guard = compiled->guard;
    } else {
      node.faulty = true;
    }
  }

  /// Adds an option with no text, under the record's `if`.
  void add_way(wire::NodeId from, const Record& fields, const Value& next, ir::Node& node) {
    ir::Option option{{}, decoder_.place(next)};
    read_condition(fields["if"], option, node);
    add_option(from, next, option);
  }

  void read_pick(const Record& pick, wire::NodeId id, ir::Node& node) {
    const Value& ways = pick["of"];
    for (const syntax::Node& written : ways.items()) {
      const Record way = decoder_.record(written, *ways.type->item->table);
      if (!way.is_valid) node.faulty = true;
      add_way(id, way, way["next"], node);
    }
    const Value& otherwise = pick["else"];
    if (otherwise) add_option(id, otherwise, {{}, decoder_.place(otherwise)});
    // A branch takes its first open option anyway, so `First` needs no state.
    const auto order = pick["how"].word<wire::PickOrder>();
    if (order == wire::PickOrder::First) return;
    node.pick = {id, order, static_cast<bool>(otherwise),
                 reader_.builder.add_hidden_variable(fmt::format("pick:{}", pick["id"].text),
                                                     wire::ValueType::Int)};
  }

  void read_options(const Record& choice, wire::NodeId id, ir::Node& node) {
    const Value& options = choice["options"];
    const std::string_view name = choice["id"].text;
    for (std::size_t index = 0; index < options.items().size(); ++index) {
      const syntax::Node& written = options.items()[index];
      const Record fields = decoder_.record(written, *options.type->item->table);
      if (!fields.is_valid) node.faulty = true;
      ir::Option option{{}, decoder_.place(fields["text"] ? fields["text"].span() : written.span)};
      option.text = context_
                        .add_text(fields["text"], fields["key"],
                                  std::string(name) + '.' + std::to_string(index))
                        .id;
      context_.add_tags(option.text, fields["tags"]);
      read_condition(fields["if"], option, node);
      read_once(name, fields, option);
      add_option(id, fields["next"], option);
    }
  }

  /// An option with a key keeps its mark when it is reworded or moved to another node.
  void read_once(std::string_view node, const Record& fields, ir::Option& option) {
    const Value& once = fields["once"];
    const bool is_for_good = once && once.held == Value::Held::Text;
    if (!is_for_good && !once.flag()) return;
    const Value& key = fields["key"];
    option.once = key ? reader_.builder.add_once("", key.text)
                      : reader_.builder.add_once(node, fields["text"].text);
    if (!is_for_good) return;
    const std::string label =
        key ? fmt::format("once:{}", key.text)
            : fmt::format("once:{}:{:016x}", node, asset_.onces[option.once].identity);
    option.mark = reader_.builder.add_hidden_variable(label, wire::ValueType::Bool);
  }

  void add_option(wire::NodeId from, const Value& next, const ir::Option& option) {
    reader_.link(from, asset_.options.add(option), next);
  }

  void read_entries() {
    asset_.entries.add({asset_.add_name("start"), {reader_.resolve(node_ids_, top_["start"])}});
    const Value& entries = top_["entries"];
    if (entries.is_faulty()) asset_.entries.add({});
    std::map<std::string_view, wire::NodeId> by_name;
    for (std::size_t entry = 0; entry < entries.entries(); ++entry) {
      const Value name = decoder_.key(*entries.node, entry);
      const Value node =
          decoder_.value(entries.node->value(entry), *entries.type->item, "an entry's node");
      if (name.text == "start") {
        decoder_.at(rules::kDuplicateId, name.span(),
                    "`start` is already the name of the usual way in");
      }
      by_name[name.text] = {reader_.resolve(node_ids_, node)};
    }
    for (const auto& [name, node] : by_name) asset_.entries.add({asset_.add_name(name), node});
  }

  /// Staging is an ordinary hold, in a node of its own before each entry.
  void read_staging() {
    const Record staging = decoder_.record(top_["staging"]);
    const Value& who = staging["who"];
    if (!who) return;
    std::vector<wire::MemberId> pair;
    for (const syntax::Node& item : who.items()) {
      pair.push_back(context_.speaker(decoder_.value(item, *who.type->item, "a speaker")));
    }
    if (pair.size() != 2 || (pair[0] && pair[0] == pair[1])) {
      decoder_.at(rules::kBadValue, who.span(), "`staging` needs two different speakers");
      return;
    }
    const Place place = decoder_.place(staging.head);
    for (wire::Entry& entry : asset_.entries.rows()) {
      const std::uint32_t first = asset_.cues.size();
      asset_.cues.add({.action = wire::Staging{pair[0], pair[1], staging["limit"].seconds()},
                       .place = place,
                       .faulty = !pair[0] || !pair[1]});
      entry.node = asset_.nodes.add(
          {.id = reader_.copy_name(fmt::format("(staging {})", asset_[entry.name])),
           .timeline = asset_.cues.since(first),
           .exit = wire::Exit::Next,
           .next = entry.node,
           .place = place,
           .is_generated = true,
           .faulty = !entry.node});
    }
  }

  DocumentReader& reader_;
  Decoder& decoder_;
  ir::Asset& asset_;
  const Record& top_;
  DialogueContext context_;
  Scope& node_ids_;
};

}  // namespace

ir::Asset read_dialogue(const syntax::Document& document, std::string_view default_id,
                        const DialogueDependencies& dependencies, Reporter& report) {
  DocumentReader reader(document, report, {}, wire::AssetKind::Dialogue);
  const Record top = reader.top_level(kDialogue, default_id);
  if (dependencies.project != nullptr)
    reader.asset.language = dependencies.project->languages.source.code.text;
  DialogueReader(reader, top, dependencies).run();
  return reader.finish();
}

}  // namespace cine::read
