#include "compiler/read/dialogue/reader.hpp"

#include <map>

#include "compiler/read/dialogue/fields.hpp"
#include "compiler/read/dialogue/node_cues.hpp"

namespace cine::read {
namespace {

using namespace dialogue;

class DialogueReader {
 public:
  DialogueReader(DocumentReader& reader, const Record& top)
      : reader_(reader),
        decoder_(reader.decoder),
        asset_(reader.asset),
        top_(top),
        context_(reader),
        node_ids_(reader.builder.node_ids) {}

  void run() {
    asset_.style = reader_.name(top_["style"]);
    context_.read_speakers(top_["speakers"]);
    const Value& nodes = top_["nodes"];
    if (!nodes) node_ids_.mark_incomplete();
    asset_.nodes.reserve(nodes.items().size());
    node_ids_.reserve(nodes.items().size());
    for (const syntax::Node& node : nodes.items()) read_node(node, *nodes.type->item);
    reader_.builder.resolve_links();
    decoder_.set_subject({});
    read_entries();
    read_staging();
  }

 private:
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
    node.text = reader_.text(fields[kind == "Line" ? "text" : "prompt"], fields["key"], name);
    if (kind == "Line") node.delivery = read_delivery(fields);
    read_node_cues(context_, fields, node);

    const std::uint32_t first_option = asset_.options.size();
    if (kind == "Choice") {
      node.exit = wire::Exit::Choice;
      read_options(fields, id, node);
    } else if (kind == "Branch") {
      node.exit = wire::Exit::Branch;
      add_option(id, fields["then"],
                 {{.condition = condition(fields, node)},
                  decoder_.place(fields["then"]),
                  fields["if"].text});
      add_option(id, fields["else"], {{}, decoder_.place(fields["else"])});
    } else if (kind != "End") {
      node.exit = wire::Exit::Next;
      reader_.link(id, {}, fields["next"]);
    }
    node.options = asset_.options.since(first_option);
  }

  wire::Delivery read_delivery(const Record& line) {
    const wire::MemberId speaker = context_.speaker(line["speaker"]);
    const double usual_speed = context_.speed_of(speaker).value_or(top_["speed"].number());
    return {speaker, context_.speaker(line["to"]), line["speed"].number_or(usual_speed),
            reader_.name(line["audio"]), line["secs"].seconds()};
  }

  wire::Condition condition(const Record& fields, ir::Node& node) {
    const std::optional<wire::Condition> compiled = read_condition(context_, fields["if"]);
    if (!compiled) node.faulty = true;
    return compiled.value_or(wire::kAlways);
  }

  void read_options(const Record& choice, wire::NodeId id, ir::Node& node) {
    const Value& options = choice["options"];
    const std::string_view name = choice["id"].text;
    for (std::size_t index = 0; index < options.items().size(); ++index) {
      const syntax::Node& written = options.items()[index];
      const Record fields = decoder_.record(written, *options.type->item->table);
      if (!fields.is_valid) node.faulty = true;
      ir::Option option{{}, decoder_.place(fields["text"] ? fields["text"].span() : written.span)};
      option.text = reader_.text(fields["text"], fields["key"], fmt::format("{}.{}", name, index));
      option.condition = condition(fields, node);
      option.written_condition = fields["if"].text;
      if (fields["once"].flag()) option.once = add_once(name, fields);
      add_option(id, fields["next"], option);
    }
  }

  /// An option with a key keeps its mark when it is reworded or moved to another node.
  wire::OnceId add_once(std::string_view node, const Record& option) {
    if (const Value& key = option["key"]) return reader_.builder.add_once("", key.text);
    return reader_.builder.add_once(node, option["text"].text);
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
           .is_staging = true,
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
                        Reporter& report) {
  DocumentReader reader(document, report, {}, wire::AssetKind::Dialogue);
  const Record top = reader.top_level(kDialogue, default_id);
  DialogueReader(reader, top).run();
  return reader.finish();
}

}  // namespace cine::read
