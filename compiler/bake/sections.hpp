#pragma once

#include <array>
#include <cassert>

#include "compiler/bake/pools.hpp"
#include "compiler/ir/asset.hpp"
#include "runtime/format/checksum.hpp"
#include "runtime/format/codec.hpp"
#include "runtime/format/schema.hpp"

namespace cine::bake {

/// The sections of one asset as they are written. Names are moved to the pools on the way, and the
/// fingerprint takes in their text rather than their offset, so that it is the same in any pack.
class Sections {
 public:
  /// Every section's tag is below this. It is no limit of the format, and may be raised.
  static constexpr std::uint16_t kTagLimit = 64;

  struct Rows {
    std::string bytes;
    std::uint16_t stride = 1;

    std::uint32_t count() const { return static_cast<std::uint32_t>(bytes.size() / stride); }
  };

  Sections(const ir::Asset& asset, Pools& pools) : asset_(asset), pools_(pools) {
    for (std::uint32_t text = 0; text < std::min(kTextsAhead, asset.texts.size()); ++text)
      prefetch(text);
  }

  template <class Record>
  wire::Id<Record::kSection> add(const Record& record) {
    static_assert(static_cast<std::uint16_t>(Record::kSection) < kTagLimit);
    Rows& rows = (*this)[Record::kSection];
    rows.stride = wire::kStoredSize<Record>;
    append(rows.bytes, record);
    return {rows.count() - 1};
  }

  /// Encodes a row or an action at the end of `bytes`, and notes the features that it requires.
  template <class Record>
  [[gnu::flatten]] void append(std::string& bytes, Record record) {
    required_features_ |= wire::required_features<Record>();
    std::array<std::byte, wire::kStoredSize<Record>> encoded{};
    Encoder encoder(*this, encoded.data());
    record.fields(encoder);
    bytes.append(reinterpret_cast<const char*>(encoded.data()), encoded.size());
  }

  /// Adds a text, whose row does not go through `add`: its offset depends on the pack.
  wire::TextId add_text(wire::TextId id, wire::Range<wire::Section::Anchors> anchors);

  /// Adds a variable. Its last field depends on the pack, so that is kept out of the fingerprint.
  void add_variable(const wire::Variable& variable) {
    add(variable);
    (*this)[wire::Section::Variables].bytes.back() =
        pools_.note_variable(asset_[variable.name]) ? 1 : 0;
  }

  /// Adds a row that no snapshot depends on, and leaves the fingerprint as it is.
  template <class Record>
  void add_unhashed(const Record& record) {
    const wire::Fingerprint before = fingerprint_;
    add(record);
    fingerprint_ = before;
  }

  /// Likewise for the asset's language.
  void add_language();

  Rows& operator[](wire::Section section) { return rows_[static_cast<std::size_t>(section)]; }

  template <wire::Section S>
  wire::Range<S> rows_since(std::uint32_t first) {
    const std::uint32_t count = (*this)[S].count() - first;
    return {count > 0 ? first : 0, count};
  }

  std::size_t size() const {
    std::size_t bytes = 0;
    for (const Rows& rows : rows_) bytes += rows.bytes.size();
    return bytes;
  }

  std::uint64_t fingerprint() const { return fingerprint_.value(); }
  wire::Features required_features() const { return required_features_; }

 private:
  static constexpr std::uint32_t kTextsAhead = 8;

  void prefetch(std::uint32_t text) const {
    const ir::Text& row = asset_.texts[wire::TextId{text}];
    pools_.prefetch(row.key, row.text);
  }

  /// Adds a row whose names are in the pools already, and leaves the fingerprint as it is.
  template <class Record>
  wire::Id<Record::kSection> add_as_it_is(const Record& record) {
    Rows& rows = (*this)[Record::kSection];
    rows.stride = wire::kStoredSize<Record>;
    std::array<std::byte, wire::kStoredSize<Record>> encoded{};
    wire::store(encoded.data(), record);
    rows.bytes.append(reinterpret_cast<const char*>(encoded.data()), encoded.size());
    return {rows.count() - 1};
  }

  /// Adds a name to the fingerprint and to the pools, and returns it as the pack has it.
  wire::Name add_name(wire::Name name);

  class Encoder : public wire::ScalarVisitor<Encoder> {
   public:
    Encoder(Sections& sections, std::byte* bytes) : sections_(sections), storer_(bytes) {}

    template <wire::Scalar T>
    void scalar(T& field) {
      sections_.fingerprint_.add(std::bit_cast<wire::Bits<T>>(field));
      storer_.scalar(field);
    }

    void name(wire::Name& field) {
      wire::Name pooled = sections_.add_name(field);
      storer_.scalar(pooled.at);
    }

   private:
    Sections& sections_;
    wire::Storer storer_;
  };

  const ir::Asset& asset_;
  Pools& pools_;
  std::array<Rows, kTagLimit> rows_;
  wire::Fingerprint fingerprint_;
  wire::Features required_features_ = 0;
};

/// Adds all of an asset's sections.
void add_sections(const ir::Asset& asset, Sections& sections);

/// Each of these adds one part of what `add_sections` does.
void add_story(const ir::Asset& asset, Sections& sections);
void add_expressions(const ir::Asset& asset, Sections& sections);
void add_channels(const ir::Asset& asset, Sections& sections);

}  // namespace cine::bake
