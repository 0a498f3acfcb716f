#pragma once

#include <array>
#include <cassert>
#include <span>

#include "runtime/format/codec.hpp"
#include "runtime/format/schema.hpp"

// Reading baked bytes in place. The views trust what they are given, so nothing but the verifier
// may make one over bytes that it has not passed. The bytes must outlive them.

namespace cine::wire {

template <class Record>
constexpr bool begins_with_name() {
  int fields = 0;
  bool is_name = false;
  auto visit = [&]<class Field>(const char* /*label*/, Field& /*field*/, Limit /*limit*/ = {}) {
    if (fields++ == 0) is_name = std::is_same_v<Field, Name>;
  };
  Record{}.fields(visit);
  return is_name;
}

template <class Action, class Use>
auto use_stored(const Use& use, const std::byte* bytes) {
  return use(load<Action>(bytes));
}

template <class Use, class... Action>
auto use_action(RecordList<Action...> /*types*/, std::uint8_t kind, const std::byte* bytes,
                const Use& use) {
  static constexpr std::array kUses{&use_stored<Action, Use>...};
  return kUses[kind](use, bytes);
}

class PackView {
 public:
  constexpr explicit PackView(const std::byte* file) : file_(file) {}

  const std::byte* file() const { return file_; }
  Header header() const { return load<Header>(file_); }

  DirectoryEntry entry(std::uint32_t index) const {
    return load<DirectoryEntry>(file_ + kStoredSize<Header> + index * kStoredSize<DirectoryEntry>);
  }

  /// One of the sections that all assets share.
  DirectoryEntry shared(Section section) const {
    return entry(static_cast<std::uint32_t>(section));
  }

  std::uint32_t count(Section section) const { return shared(section).count; }
  std::uint32_t asset_count() const { return count(Section::Assets); }

  /// Assets are in the order of their ids' bytes.
  const std::byte* asset_row(std::uint32_t index) const {
    const DirectoryEntry assets = shared(Section::Assets);
    return file_ + assets.offset + std::size_t{index} * assets.stride;
  }

  /// The row of the asset with this id, or null.
  const std::byte* find_asset(const char* id) const;

  /// Returns null for the empty `Name`.
  const char* name(Name name) const {
    return name ? characters(Section::Names) + name.at : nullptr;
  }

  const char* text(const Text& text) const { return characters(Section::TextBytes) + text.offset; }

  /// Whether a character begins at byte `at` of the text, and of which sort.
  Cluster cluster(const Text& text, std::uint32_t at) const;

 private:
  const char* characters(Section section) const {
    return reinterpret_cast<const char*>(file_ + shared(section).offset);
  }

  const std::byte* file_;
};

class AssetView {
 public:
  /// A view of nothing, which may only be assigned to.
  AssetView() = default;

  /// The row is an asset's, or one of its translations'.
  explicit AssetView(const std::byte* row);

  const std::byte* row() const { return row_; }
  const PackView& pack() const { return pack_; }
  Asset header() const { return load<Asset>(row_); }
  const char* name(Name name) const { return pack_.name(name); }
  const char* id() const { return name(header().id); }

  /// Null unless the asset is of a translated game.
  const char* language() const;

  /// The row of the asset in each of its languages, the first being its own; null past the last.
  const std::byte* translation_row(std::uint32_t index) const;

  /// The row of the asset in this language; null if it has no such.
  const std::byte* find_translation(const char* code) const;

  /// A section that the asset lacks, as an older pack lacks every newer one, has no rows.
  DirectoryEntry section(Section section) const {
    const std::uint32_t index = entry_of(section);
    return index != kNone ? pack_.entry(index) : DirectoryEntry{};
  }

  std::uint32_t count(Section section) const { return this->section(section).count; }

  template <Section S>
  Range<S> all() const {
    return {0, count(S)};
  }

  template <Section S>
  Row<S> operator[](Id<S> id) const {
    return load<Row<S>>(locate(S, id.index));
  }

  /// The name or id that a row begins with; null for none.
  template <Section S>
  const char* name_of(Id<S> id) const {
    static_assert(begins_with_name<Row<S>>());
    return name({load_le<std::uint32_t>(locate(S, id.index))});
  }

  /// Finds the first row with this name. It is only for sections in which every row has a name.
  template <Section S>
  Id<S> find(const char* wanted) const {
    for (const Id<S> id : all<S>()) {
      if (std::strcmp(name_of(id), wanted) == 0) return id;
    }
    return {};
  }

  /// Finds a row in a section that is in the order of its first field, which is an id.
  template <Section S, Section Key>
  Id<S> find_by_key(Id<Key> key) const {
    return {find_row(S, key.index)};
  }

  VariableId find_variable(const char* wanted) const;

  /// All zero for an asset that evaluates nothing.
  Workspace workspace() const {
    return count(Section::Workspace) > 0 ? (*this)[Id<Section::Workspace>{0}] : Workspace{};
  }

  template <class Action>
  bool is(CueId cue) const {
    return (*this)[cue].action_kind == Actions::index_of<Action>();
  }

  /// The cue's action, which must be of this type.
  template <class Action>
  Action action(CueId cue) const {
    assert(is<Action>(cue));
    return load<Action>(locate(Section::Actions, (*this)[cue].action_offset));
  }

  /// Calls `use` with the cue's action, whatever its type, and gives its result.
  template <class Use>
  auto visit_action(const Cue& cue, const Use& use) const {
    return use_action(Actions{}, cue.action_kind, locate(Section::Actions, cue.action_offset), use);
  }

  /// These give the defaults where the asset has no row.
  CueStyle style_of(CueId cue) const;
  ChannelStyle style_of(ChannelId channel) const;
  Time tick_length() const;

  /// It lacks its roll, and the length of its tick.
  Key key(const Channel& channel, std::uint32_t index) const;
  std::uint32_t key_tick(const Channel& channel, std::uint32_t index) const;

 private:
  /// The directory entries of an asset, or of a translation.
  struct Entries {
    std::uint32_t first = 0;
    std::uint32_t first_later = 0;  ///< Of the sections that came after the original ones.
    std::uint32_t end = 0;
  };

  /// Set in a position that counts the translation's entries.
  static constexpr std::uint8_t kInTranslation = 0x80;

  Entries note_positions(const Asset& owner, std::uint8_t flag);
  const std::byte* asset_row() const;
  const std::byte* locate(Section section, std::uint32_t index) const;

  /// These give an index into the pack's directory, or `kNone`.
  std::uint32_t entry_of(Section section) const;
  std::uint32_t entry_of_later_section(std::uint16_t tag) const;

  std::uint32_t find_row(Section section, std::uint32_t key) const;

  const std::byte* row_ = nullptr;
  PackView pack_{nullptr};
  Entries own_;
  Entries translated_;
  /// For each of the original sections, its position among the asset's directory entries, counted
  /// from 1; 0 if it is absent. Later sections are searched for, so that adding one makes no player
  /// larger.
  std::array<std::uint8_t, kOriginalSections> positions_{};
};

}  // namespace cine::wire
