#include "compiler/bake/pools.hpp"

#include <utility>

#include "compiler/source/unicode.hpp"
#include "runtime/format/story.hpp"

namespace cine::bake {

wire::Name Pools::add_name(std::string_view name) {
  const auto [number, is_new] = name_index_.add(name);
  if (is_new) {
    name_offsets_.push_back(static_cast<std::uint32_t>(names_.size()));
    names_.append(name).push_back('\0');
  }
  return {name_offsets_[number]};
}

std::uint32_t Pools::add_text(std::string_view text) {
  const auto [number, is_new] = text_index_.add(text);
  if (is_new) {
    text_offsets_.push_back(static_cast<std::uint32_t>(texts_.size()));
    texts_.append(text).push_back('\0');
    mark_clusters(text, text_offsets_.back());
  }
  return text_offsets_[number];
}

void Pools::reserve(std::size_t texts, std::size_t bytes) {
  // Each text has a key, which is a name.
  name_index_.reserve(texts);
  text_index_.reserve(texts);
  texts_.reserve(bytes + texts);
  clusters_.reserve((bytes + texts) / 4 + 1);
}

Pools::Bytes Pools::finish() {
  Pools done = std::exchange(*this, {});
  return {std::move(done.names_), std::move(done.texts_), std::move(done.clusters_)};
}

void Pools::mark_clusters(std::string_view text, std::size_t at) {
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
}

}  // namespace cine::bake
