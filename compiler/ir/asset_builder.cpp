#include "compiler/ir/asset_builder.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/ir/workspace.hpp"
#include "runtime/format/checksum.hpp"

namespace cine::ir {

void measure(Text& text) {
  text.has_simple_clusters = has_simple_clusters(text.text);
  text.length = text.has_simple_clusters ? static_cast<std::uint32_t>(count_code_points(text.text))
                                         : count_graphemes(text.text);
}

AssetBuilder::AssetBuilder(Reporter& report, wire::AssetKind kind)
    : asset{.file = &report.file(), .kind = kind}, report_(report) {}

wire::Name AssetBuilder::add_reference(Vocabulary vocabulary, std::string_view name,
                                       const Place& place) {
  if (!name.empty()) asset.references.push_back({vocabulary, name, place});
  return asset.add_name(name);
}

wire::TextId AssetBuilder::add_text(const Text& text) {
  const wire::TextId id = asset.texts.add(text);
  measure(asset.texts[id]);
  return id;
}

wire::TextId AssetBuilder::add_text(std::string_view text, const Place& place,
                                    std::string_view key_suffix) {
  const std::string_view key = asset.strings.join({asset.id, ".", key_suffix});
  return add_text({.text = text, .key = key, .place = place, .written = text});
}

wire::TextId AssetBuilder::add_keyed_text(std::string_view text, const Place& place,
                                          std::string_view key, Span key_span) {
  const wire::TextId id = add_text(
      {.text = text, .key = key, .place = place, .written = text, .has_written_key = true});
  written_keys_.emplace_back(id, key_span);
  return id;
}

TextValues AssetBuilder::add_text_values(std::span<const TextValue> values) {
  const auto first = static_cast<std::uint32_t>(asset.text_values.size());
  std::ranges::copy(values, std::back_inserter(asset.text_values));
  return {first, static_cast<std::uint32_t>(values.size())};
}

wire::FlagId AssetBuilder::flag(std::string_view name) {
  const auto [entry, is_new] = flags_.try_emplace(name);
  if (is_new) entry->second = asset.flags.add({{asset.add_name(name)}});
  return entry->second;
}

wire::OnceId AssetBuilder::add_once(std::string_view owner, std::string_view label) {
  wire::Fingerprint identity;
  identity.add_text(owner);
  identity.add_text(label);
  // Options that are alike, such as one text under two conditions, are told apart by their order.
  identity.add(onces_by_hash_[identity.value()]++);
  return asset.onces.add({identity.value()});
}

wire::VariableId AssetBuilder::variable(const VariableDeclaration& declaration) {
  const auto [entry, is_new] = variables_.try_emplace(declaration.name);
  if (!is_new) return entry->second;
  wire::Variable row{asset.add_name(declaration.name),
                     declaration.type,
                     declaration.owner,
                     declaration.start,
                     declaration.min,
                     declaration.max};
  if (declaration.type == wire::ValueType::Text) {
    std::string members;
    std::size_t capacity = declaration.members.empty() ? wire::kMaxTextBytes : 0;
    for (const std::string_view member : declaration.members) {
      members.append(member).push_back('\n');
      capacity = std::max(capacity, member.size());
    }
    row.start_text = asset.add_name(declaration.start_text);
    row.members = members.empty() ? wire::Name{} : asset.add_name(keep(members));
    row.capacity = static_cast<std::uint8_t>(capacity);
  }
  return entry->second = asset.variables.add(row);
}

wire::FunctionId AssetBuilder::function(const FunctionDeclaration& declaration) {
  const auto [entry, is_new] = functions_.try_emplace(declaration.name);
  if (is_new)
    entry->second = asset.functions.add({asset.add_name(declaration.name), declaration.gives});
  return entry->second;
}

wire::VariableId AssetBuilder::add_hidden_variable(std::string_view label, wire::ValueType type,
                                                   wire::Owner owner) {
  return variable({.name = asset.strings.join({asset.id, "#", label}),
                   .type = type,
                   .owner = owner,
                   .max = type == wire::ValueType::Bool ? 1.0 : INT32_MAX});
}

wire::ExpressionId AssetBuilder::add_expression(wire::Expression expression, Span span) {
  for (const wire::ExpressionId operand : {expression.left, expression.right}) {
    if (!operand) continue;
    expression.size += asset.expressions[operand].size;
    expression.depth =
        std::max(expression.depth, static_cast<std::uint8_t>(asset.expressions[operand].depth + 1));
  }
  if (expression.size > wire::kMaxExpressionSize || expression.depth > wire::kMaxExpressionDepth)
    return {};
  return asset.expressions.add({expression, span});
}

wire::Range<Section::Cues> AssetBuilder::sort_cues_since(std::uint32_t first) {
  const wire::Range<Section::Cues> range = asset.cues.since(first);
  const auto when = [](const Cue& cue) { return std::pair(cue.at, cue.at_char); };
  if (!std::ranges::is_sorted(asset.cues[range], {}, when)) {
    std::ranges::stable_sort(asset.cues[range], {}, when);
  }
  return range;
}

Node& AssetBuilder::add_only_node(Time end) {
  const wire::NodeId node = asset.nodes.add({.id = asset.add_name("main"),
                                             .timeline = sort_cues_since(0),
                                             .end = end,
                                             .place = {asset.head, {}}});
  asset.entries.add({asset.add_name("start"), node});
  return asset.nodes[node];
}

void AssetBuilder::link(wire::NodeId from, wire::OptionId option, const Identifier& to) {
  links_.push_back({from, option, to.text, to.place.span, to.is_number});
}

void AssetBuilder::resolve_links() {
  for (const Link& link : links_) {
    Node& from = asset.nodes[link.from];
    const wire::NodeId to{
        node_ids.resolve(report_, {link.to, from.place.with(link.span), link.is_number})};
    (link.option ? asset.options[link.option].next : from.next) = to;
    if (!to) from.faulty = true;
  }
}

void AssetBuilder::report_repeated_keys() {
  std::unordered_map<std::string_view, wire::TextId> owners;
  for (const auto& [text, span] : written_keys_) owners.try_emplace(asset.texts[text].key, text);
  auto written = written_keys_.begin();
  for (const wire::TextId id : asset.texts.ids()) {
    Text& text = asset.texts[id];
    // A key that comes from a text's place gives way to one that is written.
    while (!text.has_written_key && owners.contains(text.key))
      text.key = asset.strings.join({text.key, "+"});
    Span span = text.place.span;
    if (written != written_keys_.end() && written->first == id) span = (written++)->second;
    const auto owner = owners.find(text.key);
    if (owner == owners.end() || owner->second == id) continue;
    report_
        .at(rules::kDuplicateId, text.place.with(span), "another text already has the key {}",
            quoted(text.key))
        .note(asset.texts[owner->second].place.span, "this is that text");
  }
}

void AssetBuilder::check_workspace() {
  const wire::NodeId node = measure_workspace(asset).too_large;
  if (!node) return;
  report_
      .at(rules::kLimit, asset.nodes[node].place,
          "this node may show more than 1 MiB of text with values, or call functions more than {} "
          "times",
          UINT16_MAX)
      .help("divide it into several nodes");
}

Asset AssetBuilder::finish() {
  check_workspace();
  if (!written_keys_.empty()) report_repeated_keys();
  // All the assets of a project are held at once, so unused capacity is given back.
  asset.texts.shrink_to_fit();
  asset.options.shrink_to_fit();
  asset.names.shrink_to_fit();
  return std::move(asset);
}

}  // namespace cine::ir
