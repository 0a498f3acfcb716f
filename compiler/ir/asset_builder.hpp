#pragma once

#include <unordered_map>

#include "compiler/ir/asset.hpp"
#include "compiler/ir/declarations.hpp"
#include "compiler/ir/scope.hpp"

namespace cine::ir {

/// Fills in what follows from a row's `text`, such as its length.
void measure(Text& text);

/// Builds one asset of the intermediate form. It takes plain texts and places, so a reader needs no
/// document tree to use it.
///
/// A reader adds rows to `asset`'s tables itself, and comes here for all that spans several rows:
/// names, text keys, flags, the order of cues, and links between nodes. Every `string_view` that it
/// passes must last as long as the asset; `keep` makes a copy that does.
class AssetBuilder {
 public:
  /// The asset is of the reporter's file.
  AssetBuilder(Reporter& report, wire::AssetKind kind);

  /// Goes on from a copy of a finished asset, to add texts and expressions to it.
  AssetBuilder(Reporter& report, const Asset& original) : asset(original), report_(report) {}

  Reporter& report() { return report_; }

  std::string_view keep(std::string_view text) { return asset.strings.copy(text); }

  /// Adds a name that is handed to the game, and records the use for the rules that check it.
  wire::Name add_reference(Vocabulary vocabulary, std::string_view name, const Place& place);

  /// Adds a row to the texts, and measures it.
  wire::TextId add_text(const Text& text);

  /// Adds a text whose key is the asset's id, a dot and `key_suffix`.
  wire::TextId add_text(std::string_view text, const Place& place, std::string_view key_suffix);

  /// Adds a text under a key that its author wrote. `finish` reports keys that are not unique.
  wire::TextId add_keyed_text(std::string_view text, const Place& place, std::string_view key,
                              Span key_span);

  TextValues add_text_values(std::span<const TextValue> values);

  /// Returns the flag of this name, adding it when it is first used.
  wire::FlagId flag(std::string_view name);

  /// Adds the mark of a once-only option. Saves know it by a hash of `owner` and `label`, so those
  /// should be what edits elsewhere leave alone.
  wire::OnceId add_once(std::string_view owner, std::string_view label);

  /// Return the row of a variable or a function, adding it when it is first used.
  wire::VariableId variable(const VariableDeclaration& declaration);
  wire::FunctionId function(const FunctionDeclaration& declaration);

  /// Adds a variable for the story's own bookkeeping, which starts at 0. Saves know it by the
  /// asset's id and `label`.
  wire::VariableId add_hidden_variable(std::string_view label, wire::ValueType type,
                                       wire::Owner owner = wire::Owner::Hidden);

  /// Fills in the size and the depth. Returns none if either is past its limit.
  wire::ExpressionId add_expression(wire::Expression expression, Span span);

  /// Sorts the cues added since there were `first` of them, keeping the written order of ties.
  wire::Range<Section::Cues> sort_cues_since(std::uint32_t first);

  /// For an asset that is no dialogue: adds its one node, which holds all the cues, and its entry.
  Node& add_only_node(Time end);

  /// Makes a node, or one of its options, lead to the node of that id, which may come later.
  void link(wire::NodeId from, wire::OptionId option, const Identifier& to);

  /// Resolves the links against `node_ids`. Call it once, when all nodes have been added. A node
  /// with a link that leads nowhere becomes faulty.
  void resolve_links();

  /// The builder may not be used afterwards.
  Asset finish();

  Asset asset;
  Scope node_ids{"node", "nodes"};

 private:
  struct Link {
    wire::NodeId from;
    wire::OptionId option;  ///< None for the node's own `next`.
    std::string_view to;
    Span span;
    bool is_number = false;
  };

  void report_repeated_keys();
  void check_workspace();

  Reporter& report_;
  std::vector<Link> links_;
  std::vector<std::pair<wire::TextId, Span>> written_keys_;
  std::unordered_map<std::string_view, wire::FlagId> flags_;
  std::unordered_map<std::string_view, wire::VariableId> variables_;
  std::unordered_map<std::string_view, wire::FunctionId> functions_;
  /// How many once-only options have each hash.
  std::unordered_map<std::uint64_t, std::uint32_t> onces_by_hash_;
};

}  // namespace cine::ir
