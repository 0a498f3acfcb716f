#pragma once

#include "compiler/read/scope.hpp"

namespace cine::read {

/// What the readers of all kinds of asset share: the decoder, and the asset that is being filled.
class Reading {
 public:
  /// Takes over the document's strings.
  Reading(syntax::Document& document, Reporter& report, Dialect dialect, wire::AssetKind kind);
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;
  ~Reading() = default;

  /// Decodes the top level, and takes the asset's id from it or else from `default_id`.
  Record top_level(const Table& table, std::string_view default_id);

  /// A field's text as a name of the asset, or none. A name for the game is noted for the rules.
  wire::Name name(const Value& value);

  /// The same for a text that the document does not own.
  wire::Name copy_name(std::string_view text) { return asset.add_name(decoder.keep(text)); }

  /// Adds a text under its written key, or else under the asset's id and `default_key`.
  wire::TextId text(const Value& text, const Value& key, std::string_view default_key);

  /// Adds a value that is only passed on; a target is the caller's to fill in.
  wire::Id<wire::Section::Values> value(const Value& value, wire::Name name = {});

  /// Sorts the cues added since there were `first` of them, keeping the written order of ties.
  wire::Range<wire::Section::Cues> sorted_cues(std::uint32_t first);

  /// For a scene or a cue sheet: the one node, which holds all the cues.
  void add_only_node(const Value& end, Time end_time);

  ir::Asset finish();

  ir::Asset asset;
  Decoder decoder;

 private:
  void report_repeated_keys();

  const syntax::Document& document_;
  std::vector<std::pair<wire::TextId, Span>> written_keys_;
};

}  // namespace cine::read
