#include "compiler/bake/pools.hpp"

#include <array>
#include <utility>

#include "compiler/base/ascii.hpp"
#include "compiler/base/unicode.hpp"
#include "runtime/format/story.hpp"

namespace cine::bake {
namespace {

constexpr unsigned cluster_bits(bool is_blank) {
  return static_cast<unsigned>(is_blank ? wire::Cluster::Blank : wire::Cluster::Visible);
}

/// The bits for each byte of a text that `has_simple_clusters`.
constexpr std::array<std::uint8_t, 256> kSimpleBits = [] {
  std::array<std::uint8_t, 256> bits{};
  for (std::size_t byte = 0; byte < bits.size(); ++byte) {
    if (!is_continuation_byte(static_cast<char>(byte)))
      bits[byte] = static_cast<std::uint8_t>(cluster_bits(is_ascii_space(static_cast<char>(byte))));
  }
  return bits;
}();

unsigned simple_bits(char byte) {
  return kSimpleBits[static_cast<unsigned char>(byte)];
}

/// One byte of the clusters section, for four bytes of such a text.
char four_simple_bytes(std::string_view bytes) {
  const auto bits = [&](unsigned at) { return simple_bits(bytes[at]) << (2 * at); };
  return static_cast<char>(bits(0) | bits(1) | bits(2) | bits(3));
}

}  // namespace

wire::Name Pools::add_name(std::string_view name) {
  const auto [number, is_new] = name_index_.add(name);
  if (is_new) {
    name_offsets_.push_back(static_cast<std::uint32_t>(names_.size()));
    names_.append(name).push_back('\0');
  }
  return {name_offsets_[number]};
}

std::uint32_t Pools::add_text(std::string_view text, bool has_simple_clusters) {
  const auto [number, is_new] = text_index_.add(text);
  if (is_new) {
    text_offsets_.push_back(static_cast<std::uint32_t>(texts_.size()));
    texts_.append(text).push_back('\0');
    mark_clusters(text, text_offsets_.back(), has_simple_clusters);
  }
  return text_offsets_[number];
}

void Pools::reserve(std::size_t texts, std::size_t key_bytes, std::size_t text_bytes) {
  // Each text has a key, which is a name. Room that the other names do not take is never touched.
  name_index_.reserve(texts + texts / 4);
  name_offsets_.reserve(2 * texts);
  names_.reserve(2 * (key_bytes + texts));
  text_index_.reserve(texts);
  text_offsets_.reserve(texts);
  texts_.reserve(text_bytes + texts);
  clusters_.reserve((text_bytes + texts) / 4 + 1);
}

Pools::Bytes Pools::finish() {
  Pools done = std::exchange(*this, {});
  return {std::move(done.names_), std::move(done.texts_), std::move(done.clusters_)};
}

void Pools::mark_clusters(std::string_view text, std::size_t at, bool has_simple_clusters) {
  clusters_.resize((texts_.size() + 3) / 4);
  char* const clusters = clusters_.data();
  const auto mark = [&](unsigned bits, std::size_t size) {
    const unsigned others = static_cast<unsigned char>(clusters[at / 4]);
    clusters[at / 4] = static_cast<char>(others | (bits << (2 * (at % 4))));
    at += size;
  };
  const auto mark_simple = [&](std::string_view bytes) {
    for (; !bytes.empty() && at % 4 != 0; bytes.remove_prefix(1)) mark(simple_bits(bytes[0]), 1);
    for (; bytes.size() >= 4; bytes.remove_prefix(4), at += 4)
      clusters[at / 4] = four_simple_bytes(bytes);
    for (const char byte : bytes) mark(simple_bits(byte), 1);
  };
  if (has_simple_clusters) return mark_simple(text);
  for (Graphemes graphemes(text); at + 1 < texts_.size();) {
    mark_simple(graphemes.next_singles());
    const std::string_view cluster = graphemes.next();
    if (!cluster.empty()) mark(cluster_bits(is_blank(cluster)), cluster.size());
  }
}

}  // namespace cine::bake
