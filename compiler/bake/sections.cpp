#include "compiler/bake/sections.hpp"

namespace cine::bake {
namespace {

/// Adds a text to a fingerprint, eight bytes at a time.
wire::Fingerprint with_text(wire::Fingerprint fingerprint, std::string_view text) {
  fingerprint.add(text.size());
  for (; text.size() >= 8; text.remove_prefix(8))
    fingerprint.add(wire::load_le<std::uint64_t>(reinterpret_cast<const std::byte*>(text.data())));
  fingerprint.add_text(text);
  return fingerprint;
}

}  // namespace

wire::TextId Sections::add_text(wire::TextId id, wire::Range<wire::Section::Anchors> anchors) {
  const ir::Text& text = asset_.texts[id];
  if (id.index + kTextsAhead < asset_.texts.size()) prefetch(id.index + kTextsAhead);
  fingerprint_ = with_text(with_text(fingerprint_, text.key), text.text);
  fingerprint_.add(anchors.count);
  return add_as_it_is(
      wire::Text{pools_.add_name(text.key), pools_.add_text(text.text, text.has_simple_clusters),
                 static_cast<std::uint32_t>(text.text.size()), text.length, anchors});
}

void Sections::add_language() {
  add_as_it_is(wire::Language{pools_.add_name(asset_.language), asset_.source == nullptr});
}

wire::Name Sections::add_name(wire::Name name) {
  fingerprint_.add(name ? 1 : 0);
  fingerprint_ = with_text(fingerprint_, asset_[name]);
  return name ? pools_.add_name(asset_[name]) : wire::Name{};
}

}  // namespace cine::bake
