#pragma once

#include "compiler/ir/asset_builder.hpp"
#include "compiler/read/schema_names.hpp"

namespace cine::read {

using ir::Scope;

/// Adds a field's text as a name of the asset; none if the field is absent or faulty.
wire::Name add_name(const Value& value, const Decoder& decoder, ir::AssetBuilder& builder);

/// What the readers of YAML, JSON and RON share: it decodes a document's values and passes them to
/// an `AssetBuilder`. Given a value that is absent or faulty, each function returns none and
/// reports nothing.
class DocumentReader {
 public:
  DocumentReader(const syntax::Document& document, Reporter& report, Dialect dialect,
                 wire::AssetKind kind);
  DocumentReader(const DocumentReader&) = delete;
  DocumentReader& operator=(const DocumentReader&) = delete;
  ~DocumentReader() = default;

  /// Decodes the top level, and takes the asset's id from it or else from `default_id`.
  Record top_level(const Table& table, std::string_view default_id);

  wire::Name name(const Value& value) { return add_name(value, decoder, builder); }

  /// Adds a name that the document does not own.
  wire::Name copy_name(std::string_view text) { return asset.add_name(builder.keep(text)); }

  /// Adds a text under its written key, or else under the asset's id and `key_suffix`.
  wire::TextId text(const Value& text, const Value& key, std::string_view key_suffix);

  /// Adds a value that is only passed on to the game. It cannot be a target.
  wire::Id<wire::Section::Values> value(const Value& value, wire::Name name = {});

  /// Like `Scope::declare` and `Scope::resolve`, for a field's value.
  bool declare(Scope& scope, const Value& name, std::uint32_t row);
  std::uint32_t resolve(const Scope& scope, const Value& name);

  /// Like `AssetBuilder::link`, for a field's value.
  void link(wire::NodeId from, wire::OptionId option, const Value& to);

  /// Like `AssetBuilder::add_only_node`. `end` is the field that `end_time` comes from.
  void add_only_node(const Value& end, Time end_time);

  /// Adds the document's suppressions, and returns the asset.
  ir::Asset finish();

  ir::AssetBuilder builder;
  ir::Asset& asset;  ///< The asset that `builder` is building.
  Decoder decoder;

 private:
  ir::Identifier identifier(const Value& name) const;

  const syntax::Document& document_;
};

}  // namespace cine::read
