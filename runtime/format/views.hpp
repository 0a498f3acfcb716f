#pragma once

#include <array>
#include <cassert>
#include <span>
#include <tuple>

#include "runtime/format/actions.hpp"
#include "runtime/format/channels.hpp"
#include "runtime/format/codec.hpp"
#include "runtime/format/container.hpp"
#include "runtime/format/rig.hpp"
#include "runtime/format/story.hpp"

// Reading baked bytes in place. The views trust what they are given, so nothing but the verifier
// may make one over bytes that it has not passed. The bytes must outlive them.

namespace cine::wire {

/// The record of every per-asset section that has rows of one type.
using Rows = std::tuple<Member, Mark, Flag, CustomKind, Entry, Node, Delivery, Option, Once, Test,
                        Cue, Value, Channel, CompactKey, WideKey, Aim, Text, Anchor, RouteStep,
                        LoopStep, Track, Point, Rig, View, Modifier, Volume, Interest, Obstacle>;

template <Section S, std::size_t I = 0>
constexpr auto find_row() {
  using Candidate = std::tuple_element_t<I, Rows>;
  if constexpr (Candidate::kSection == S) {
    return Candidate{};
  } else {
    return find_row<S, I + 1>();
  }
}

template <Section S>
using Row = decltype(find_row<S>());

class PackView {
 public:
  explicit PackView(const std::byte* file) : file_(file) {}

  const std::byte* file() const { return file_; }
  Header header() const { return load<Header>(file_); }

  DirectoryEntry entry(std::uint32_t index) const {
    return load<DirectoryEntry>(file_ + kStoredSize<Header> + index * kStoredSize<DirectoryEntry>);
  }

  /// One of the sections that all assets share.
  DirectoryEntry shared(Section section) const {
    return entry(static_cast<std::uint32_t>(section));
  }

  std::uint32_t asset_count() const { return shared(Section::Assets).count; }

  /// Assets are in the order of their ids' bytes.
  const std::byte* asset_row(std::uint32_t index) const {
    const DirectoryEntry assets = shared(Section::Assets);
    return file_ + assets.offset + std::size_t{index} * assets.stride;
  }

  /// The row of the asset with this id, or null.
  const std::byte* find_asset(const char* id) const;

  /// Null for none.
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
  explicit AssetView(const std::byte* row);

  const std::byte* row() const { return row_; }
  const PackView& pack() const { return pack_; }
  Asset header() const { return load<Asset>(row_); }
  const char* name(Name name) const { return pack_.name(name); }

  /// All zero for a section that the asset lacks.
  DirectoryEntry section(Section section) const;

  template <Section S>
  Range<S> all() const {
    return {0, section(S).count};
  }

  template <Section S>
  Row<S> operator[](Id<S> id) const {
    return load<Row<S>>(locate(S, id.index));
  }

  /// The first row of a section whose `label` field is `wanted`.
  template <class Record>
  Id<Record::kSection> find(Name Record::*label, const char* wanted) const {
    for (const auto id : all<Record::kSection>()) {
      if (std::strcmp(name((*this)[id].*label), wanted) == 0) return id;
    }
    return {};
  }

  template <class Action>
  bool is(CueId cue) const {
    return (*this)[cue].action_kind == Actions::kind_of<Action>();
  }

  /// The cue's action, which must be of this type.
  template <class Action>
  Action action(CueId cue) const {
    assert(is<Action>(cue));
    return load<Action>(locate(Section::Actions, (*this)[cue].action_offset));
  }

  /// Calls `use` with the cue's action, whatever its type.
  template <class Use>
  void visit_action(const Cue& cue, const Use& use) const {
    const std::byte* bytes = locate(Section::Actions, cue.action_offset);
    Actions::select(cue.action_kind, [&]<class Action>(Action*) { use(load<Action>(bytes)); });
  }

  Key key(const Channel& channel, std::uint32_t index) const;
  Time key_time(const Channel& channel, std::uint32_t index) const;

 private:
  const std::byte* locate(Section section, std::uint32_t index) const;

  const std::byte* row_;
  PackView pack_;
  std::uint32_t first_section_;
  /// For each known section, its place among the asset's directory entries, counted from 1.
  std::array<std::uint8_t, kKnownSections> places_{};
};

}  // namespace cine::wire
