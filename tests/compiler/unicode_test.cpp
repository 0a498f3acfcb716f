#include "compiler/base/unicode.hpp"

#include "compiler/bake/pools.hpp"
#include "compiler/ir/asset_builder.hpp"
#include "runtime/format/story.hpp"
#include "tests/support/catch.hpp"

namespace cine::test {
namespace {

/// What the clusters section must say of each byte, from the full rules of segmentation.
std::vector<unsigned> bits_by_the_rules(std::string_view text) {
  std::vector<unsigned> bits;
  Graphemes graphemes(text);
  for (std::string_view cluster; !(cluster = graphemes.next()).empty();) {
    bits.push_back(
        static_cast<unsigned>(is_blank(cluster) ? wire::Cluster::Blank : wire::Cluster::Visible));
    bits.resize(bits.size() + cluster.size() - 1);
  }
  return bits;
}

std::vector<unsigned> baked_bits(std::string_view text) {
  bake::Pools pools;
  pools.add_text(text, has_simple_clusters(text));
  const auto [names, texts, clusters] = pools.finish();
  std::vector<unsigned> bits;
  for (std::size_t at = texts.find(text); bits.size() < text.size(); ++at)
    bits.push_back((static_cast<unsigned char>(clusters[at / 4]) >> (2 * (at % 4))) & 3U);
  return bits;
}

}  // namespace

TEST_CASE("characters are counted as a reader counts them") {
  CHECK(count_graphemes("Déjà vu, 港口の灯台, 다리") == 18);
  CHECK(count_graphemes("e\u0301\r\n\U0001F469\u200D\U0001F467\u1100\u1161") == 4);
  CHECK(has_simple_clusters("Déjà vu, 港口の灯台, 다리"));
  CHECK_FALSE(has_simple_clusters("e\u0301"));
  CHECK_FALSE(has_simple_clusters("Oui\u00A0!"));
}

TEST_CASE("the quick way to find clusters agrees with the full rules") {
  std::vector<char32_t> wrong;
  for (char32_t point = 1; point < 0x1FB00; point += point < 0x3200 ? 1 : 37) {
    if (point >= 0xD800 && point < 0xE000) continue;
    std::string one;
    append_utf8(one, point);
    std::string text = "a";
    text.append(one).append(one).append("다").append(one).append("\n");
    const std::vector<unsigned> expected = bits_by_the_rules(text);
    const auto clusters = expected.size() - std::ranges::count(expected, 0U);
    ir::Text row{.text = text};
    ir::measure(row);
    if (row.length != clusters || count_graphemes(text) != clusters || baked_bits(text) != expected)
      wrong.push_back(point);
  }
  CHECK(wrong.empty());
}

TEST_CASE("UTF-8 that is overlong, cut short, a surrogate or too high is refused") {
  for (const char* bytes :
       {"\xC0\x80", "\xE0\x9F\xBF", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\x80"})
    CHECK(find_invalid_utf8(std::string("é") + bytes) == 2);
  CHECK(find_invalid_utf8("\uD7FF\uFFFF\U0010FFFF") == std::string_view::npos);
}

}  // namespace cine::test
