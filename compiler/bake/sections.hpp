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
  void append(std::string& bytes, Record record) {
    required_features_ |= wire::required_features<Record>();
    bytes.resize(bytes.size() + wire::kStoredSize<Record>);
    Encoder encoder(*this,
                    reinterpret_cast<std::byte*>(&bytes[bytes.size() - wire::kStoredSize<Record>]));
    record.fields(encoder);
  }

  /// Adds a text, whose row does not go through `add`: its offset depends on the pack.
  wire::TextId add_text(wire::TextId id, wire::Range<wire::Section::Anchors> anchors) {
    const ir::Text& text = asset_.texts[id];
    if (id.index + kTextsAhead < asset_.texts.size()) prefetch(id.index + kTextsAhead);
    hash_text(text.key);
    hash_text(text.text);
    fingerprint_.add(anchors.count);
    Rows& rows = (*this)[wire::Section::Texts];
    rows.stride = wire::kStoredSize<wire::Text>;
    rows.bytes.resize(rows.bytes.size() + rows.stride);
    wire::store(reinterpret_cast<std::byte*>(&rows.bytes[rows.bytes.size() - rows.stride]),
                wire::Text{pools_.add_name(text.key), pools_.add_text(text.text),
                           static_cast<std::uint32_t>(text.text.size()), text.length, anchors});
    return {rows.count() - 1};
  }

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
  void add_language() {
    Rows& rows = (*this)[wire::Section::Language];
    rows = {std::string(wire::kStoredSize<wire::Language>, '\0'),
            wire::kStoredSize<wire::Language>};
    wire::store(reinterpret_cast<std::byte*>(rows.bytes.data()),
                wire::Language{pools_.add_name(asset_.language), asset_.source == nullptr});
  }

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

  /// Adds a text to the fingerprint, eight bytes at a time.
  void hash_text(std::string_view text) {
    fingerprint_.add(text.size());
    for (; text.size() >= 8; text.remove_prefix(8))
      fingerprint_.add(
          wire::load_le<std::uint64_t>(reinterpret_cast<const std::byte*>(text.data())));
    fingerprint_.add_text(text);
  }

  class Encoder : public wire::ScalarVisitor<Encoder> {
   public:
    Encoder(Sections& sections, std::byte* bytes) : sections_(sections), storer_(bytes) {}

    template <wire::Scalar T>
    void scalar(T& field) {
      sections_.fingerprint_.add(std::bit_cast<wire::Bits<T>>(field));
      storer_.scalar(field);
    }

    void name(wire::Name& field) {
      const std::string_view text = sections_.asset_[field];
      sections_.fingerprint_.add(field ? 1 : 0);
      sections_.hash_text(text);
      wire::Name pooled = field ? sections_.pools_.add_name(text) : wire::Name{};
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
