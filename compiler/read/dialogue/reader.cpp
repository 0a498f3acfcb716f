#include "compiler/read/dialogue/reader.hpp"

#include <map>
#include <unordered_map>

#include "compiler/read/dialogue/fields.hpp"
#include "compiler/read/dialogue/node_cues.hpp"
#include "compiler/read/scalars.hpp"
#include "compiler/source/spelling.hpp"
#include "runtime/format/checksum.hpp"

namespace cine::read {
namespace {

using namespace dialogue;

class DialogueReader {
 public:
  DialogueReader(Reading& reading, const Record& top)
      : reading_(reading),
        decoder_(reading.decoder),
        asset_(reading.asset),
        top_(top),
        context_(reading) {}

  void run() {
    asset_.style = reading_.name(top_["style"]);
    context_.read_speakers(top_["speakers"]);
    const Value& nodes = top_["nodes"];
    if (!nodes) node_ids_.mark_incomplete();
    asset_.nodes.reserve(nodes.items().size());
    node_ids_.reserve(nodes.items().size());
    for (const syntax::Node& node : nodes.items()) read_node(node, *nodes.type->item);
    resolve_links();
    read_entries();
    read_staging();
  }

 private:
  /// A `next`, kept until every id is known.
  struct Link {
    wire::NodeId from;
    wire::OptionId option;  ///< None for the node's own `next`.
    const syntax::Node* written;
    std::string_view name;
    Value::Held held;
  };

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
    ir::Node node{.id = reading_.name(name),
                  .place = decoder_.place(fields ? fields.head : written.span)};
    node.faulty = !fields.sound;
    if (name) {
      if (!node_ids_.declare(decoder_, name, id.index)) node.faulty = true;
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
    node.text = reading_.text(fields[kind == "Line" ? "text" : "prompt"], fields["key"], name);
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
      link(id, {}, fields["next"]);
    }
    node.options = asset_.options.since(first_option);
  }

  wire::Delivery read_delivery(const Record& line) {
    const wire::MemberId speaker = context_.speaker(line["speaker"]);
    const double usual_speed = context_.speed_of(speaker).value_or(top_["speed"].number());
    return {speaker, context_.speaker(line["to"]), line["speed"].number_or(usual_speed),
            reading_.name(line["audio"]), line["secs"].seconds()};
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
      if (!fields.sound) node.faulty = true;
      ir::Option option{{}, decoder_.place(fields["text"] ? fields["text"].span() : written.span)};
      option.text = reading_.text(fields["text"], fields["key"], fmt::format("{}.{}", name, index));
      option.condition = condition(fields, node);
      option.written_condition = fields["if"].text;
      if (fields["once"].flag()) option.once = add_once(name, fields);
      add_option(id, fields["next"], option);
    }
  }

  wire::OnceId add_once(std::string_view node, const Record& option) {
    wire::Fingerprint identity;
    identity.add_text(option["key"] ? std::string_view{} : node);
    identity.add_text(option[option["key"] ? "key" : "text"].text);
    // Twins, such as one text under two conditions, are told apart by their order.
    identity.add(twins_[identity.value()]++);
    return asset_.onces.add({identity.value()});
  }

  void add_option(wire::NodeId from, const Value& next, const ir::Option& option) {
    link(from, asset_.options.add(option), next);
  }

  void link(wire::NodeId from, wire::OptionId option, const Value& next) {
    if (next) links_.push_back({from, option, next.node, next.text, next.held});
  }

  void resolve_links() {
    for (const Link& link : links_) {
      ir::Node& from = asset_.nodes[link.from];
      decoder_.set_subject(from.place.subject);
      const Value name{
          .state = Value::State::Good, .held = link.held, .node = link.written, .text = link.name};
      const wire::NodeId to{node_ids_.resolve(decoder_, name)};
      (link.option ? asset_.options[link.option].next : from.next) = to;
      if (!to) from.faulty = true;
    }
    decoder_.set_subject({});
  }

  void read_entries() {
    asset_.entries.add({asset_.add_name("start"), {node_ids_.resolve(decoder_, top_["start"])}});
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
      by_name[name.text] = {node_ids_.resolve(decoder_, node)};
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
          {.id = reading_.copy_name(fmt::format("(staging {})", asset_[entry.name])),
           .timeline = asset_.cues.since(first),
           .exit = wire::Exit::Next,
           .next = entry.node,
           .place = place,
           .is_staging = true,
           .faulty = !entry.node});
    }
  }

  Reading& reading_;
  Decoder& decoder_;
  ir::Asset& asset_;
  const Record& top_;
  Context context_;
  Scope node_ids_{"node", "nodes"};
  std::vector<Link> links_;
  std::unordered_map<std::uint64_t, std::uint32_t> twins_;
};

}  // namespace

ir::Asset read_dialogue(syntax::Document& document, std::string_view default_id, Reporter& report) {
  Reading reading(document, report, {}, wire::AssetKind::Dialogue);
  const Record top = reading.top_level(kDialogue, default_id);
  DialogueReader(reading, top).run();
  return reading.finish();
}

}  // namespace cine::read
