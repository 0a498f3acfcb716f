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
  Graphemes graphemes(text);
  for (std::string_view cluster; !(cluster = graphemes.next()).empty(); at += cluster.size()) {
    const wire::Cluster sort = is_blank(cluster) ? wire::Cluster::Blank : wire::Cluster::Visible;
    const unsigned bits = static_cast<unsigned>(sort) << (2 * (at % 4));
    clusters_[at / 4] = static_cast<char>(static_cast<unsigned char>(clusters_[at / 4]) | bits);
  }
  return entry->second;
}

}  // namespace cine::bake
