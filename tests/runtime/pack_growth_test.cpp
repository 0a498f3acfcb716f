#include <set>

#include "compiler/bake/pack_writer.hpp"
#include "runtime/format/frozen.hpp"
#include "runtime/format/verify.hpp"
#include "tests/runtime/player_fixture.hpp"
#include "tests/support/content.hpp"

// Plays the part of a later release: it adds two sections and an action to the format, in the way
// that docs/binary-format.md prescribes, and tries each release's packs on the other's verifier.

namespace cine::test::later {

/// A section that an older runtime may ignore.
struct Caption {
  static constexpr wire::Section kSection{62};
  static constexpr wire::Features kRequires = 0;

  wire::Name text;
  wire::NodeId node;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("text", text);
    visit("node", node);
  }
};

/// A section without which an older runtime would misplay.
struct Detour {
  static constexpr wire::Section kSection{63};
  static constexpr wire::Features kRequires = 1U << 30U;

  wire::NodeId to;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("to", to);
  }
};

/// An action.
struct Wink {
  static constexpr wire::Features kRequires = 1U << 31U;

  wire::MemberId who;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("who", who);
  }
};

template <class... Old>
using WithNewRows = wire::RecordList<Old..., Caption, Detour>;
template <class... Old>
using WithNewActions = wire::RecordList<Old..., Wink>;

using Actions = wire::Actions::Into<WithNewActions>;

constexpr auto kRowTypes = wire::record_types(wire::Rows::Into<WithNewRows>{});
constexpr auto kActionTypes = wire::record_types(Actions{});
constexpr wire::PackSchema kSchema{kRowTypes, kActionTypes};

}  // namespace cine::test::later

/// A real release gets this by listing the row in `Rows`.
template <>
struct cine::wire::RowOf<cine::test::later::Caption::kSection> {
  using Type = cine::test::later::Caption;
};

namespace cine::test::later {
namespace {

/// Bakes a cue sheet, with whatever `add_more` adds to its sections.
std::string bake_with(const std::function<void(const ir::Asset&, bake::Sections&)>& add_more) {
  std::string file;
  use_asset(sheet_with({"at: 1, do: sound, cue: bell"}), [&](const ir::Asset& asset) {
    bake::PackWriter writer(std::array{&asset});
    bake::Sections sections(asset, writer.pools());
    bake::add_sections(asset, sections);
    add_more(asset, sections);
    writer.add_asset(asset, sections);
    for (const std::string& piece : writer.finish()) file += piece;
  });
  return file;
}

/// The caption's text is the id of the sheet's second member.
std::string bake_with_caption(wire::NodeId node) {
  return bake_with([&](const ir::Asset& asset, bake::Sections& sections) {
    sections.add(Caption{asset.members[wire::MemberId{1}].id, node});
  });
}

std::string bake_with_wink(wire::MemberId who) {
  return bake_with([&](const ir::Asset& /*asset*/, bake::Sections& sections) {
    std::string& actions = sections[wire::Section::Actions].bytes;
    sections.add(wire::Cue{.action_kind = Actions::index_of<Wink>(),
                           .action_size = wire::kStoredSize<Wink>,
                           .action_offset = static_cast<std::uint32_t>(actions.size())});
    sections.append(actions, Wink{who});
  });
}

cine_status later_status(const std::string& file) {
  return wire::verify(std::as_bytes(std::span(file)), kSchema);
}

cine_status todays_status(const std::string& file) {
  return Pack(file.data(), file.size()).status();
}

wire::PackView view_of(const std::string& file) {
  return wire::PackView(reinterpret_cast<const std::byte*>(file.data()));
}

template <class First, class Second, bool kIsSwapped = false,
          wire::Limit kLimit = wire::Limit::Usual>
struct TwoFields {
  First first{};
  Second second{};

  template <class Visit>
  constexpr void fields(Visit& visit) {
    if (!kIsSwapped) visit("first", first);
    visit("second", second, kLimit);
    if (kIsSwapped) visit("first", first);
  }
};

}  // namespace

TEST_CASE("a runtime with new sections opens the released pack, and finds them empty", "[growth]") {
  const std::string file = read_text(source_path("tests/frozen/format-1/game.cine"));
  REQUIRE(later_status(file) == CINE_OK);
  const wire::PackView pack = view_of(file);
  for (std::uint32_t index = 0; index < pack.asset_count(); ++index) {
    const wire::AssetView asset(pack.asset_row(index));
    CHECK(asset.count(Caption::kSection) == 0);
    CHECK(asset.count(Detour::kSection) == 0);
  }
}

TEST_CASE("a new section is baked, verified and read", "[growth]") {
  const std::string file = bake_with_caption({0});
  REQUIRE(later_status(file) == CINE_OK);
  const wire::AssetView asset(view_of(file).asset_row(0));
  REQUIRE(asset.count(Caption::kSection) == 1);
  CHECK(std::string(asset.name(asset[wire::Id<Caption::kSection>{0}].text)) == "bo");
  CHECK(asset.count(Detour::kSection) == 0);
  CHECK(later_status(bake_with_caption({1})) == CINE_ERROR_DAMAGED);
}

TEST_CASE("today's runtime plays a pack whose new section requires nothing", "[growth]") {
  const std::string file = bake_with_caption({0});
  CHECK(view_of(file).header().required_features == 0);
  CHECK(PlayerFixture(file).start(20) == Log{"0 start", "0 face ada", "1 sound bell", "10 end"});
}

TEST_CASE("a pack requires the features of just the sections and actions in it", "[growth]") {
  const std::string plain = bake_with([](const ir::Asset&, bake::Sections&) {});
  CHECK(view_of(plain).header().required_features == 0);

  const std::string detour =
      bake_with([](const ir::Asset&, bake::Sections& sections) { sections.add(Detour{{0}}); });
  CHECK(view_of(detour).header().required_features == Detour::kRequires);
  CHECK(later_status(detour) == CINE_OK);
  CHECK(todays_status(detour) == CINE_ERROR_VERSION);

  const std::string wink = bake_with_wink({1});
  CHECK(view_of(wink).header().required_features == Wink::kRequires);
  CHECK(later_status(wink) == CINE_OK);
  CHECK(todays_status(wink) == CINE_ERROR_VERSION);
  CHECK(later_status(bake_with_wink({2})) == CINE_ERROR_DAMAGED);
}

TEST_CASE("a layout's hash notices changes that keep the record's size", "[growth]") {
  using wire::layout_hash;
  using wire::MemberId;
  const std::set<std::uint32_t> hashes{
      layout_hash<TwoFields<MemberId, MemberId>>(),
      layout_hash<TwoFields<MemberId, MemberId, true>>(),
      layout_hash<TwoFields<MemberId, MemberId, false, wire::Limit::Optional>>(),
      layout_hash<TwoFields<MemberId, wire::NodeId>>(),
      layout_hash<TwoFields<MemberId, wire::Name>>(),
      layout_hash<TwoFields<MemberId, std::uint32_t>>(),
      layout_hash<TwoFields<MemberId, std::int32_t>>(),
      layout_hash<TwoFields<MemberId, float>>()};
  CHECK(hashes.size() == 8);
}

}  // namespace cine::test::later
