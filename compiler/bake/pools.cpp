#include "compiler/bake/pools.hpp"

#include "compiler/source/unicode.hpp"
#include "runtime/format/story.hpp"

namespace cine::bake {

wire::Name Pools::add_name(std::string_view name) {
  const auto [entry, is_new] =
      name_offsets_.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
  if (is_new) names_.append(name).push_back('\0');
  return {entry->second};
}

std::uint32_t Pools::add_text(std::string_view text) {
  const auto [entry, is_new] =
      text_offsets_.try_emplace(text, static_cast<std::uint32_t>(texts_.size()));
  if (!is_new) return entry->second;
  std::size_t at = texts_.size();
  texts_.append(text).push_back('\0');
  clusters_.resize((texts_.size() + 3) / 4);
  char* const clusters = clusters_.data();
  const auto begin_cluster = [&](bool is_blank, std::size_t size) {
    const auto sort =
        static_cast<unsigned>(is_blank ? wire::Cluster::Blank : wire::Cluster::Visible);
    clusters[at / 4] =
        static_cast<char>(static_cast<unsigned char>(clusters[at / 4]) | (sort << (2 * (at % 4))));
    at += size;
  };
  for (Graphemes graphemes(text); at + 1 < texts_.size();) {
    for (const char single : graphemes.next_singles()) begin_cluster(is_ascii_space(single), 1);
    const std::string_view cluster = graphemes.next();
    if (!cluster.empty()) begin_cluster(is_blank(cluster), cluster.size());
  }
  return entry->second;
}

}  // namespace cine::bake
