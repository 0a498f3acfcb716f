#pragma once

#include "runtime/player/player.hpp"
#include "runtime/story/text_buffer.hpp"

// The texts of the current line or choice, with their values put in. Each has a slot: the speaker's
// name, then the line or the prompt, and then each option.

namespace cine::play {

inline constexpr std::uint32_t kSpeakerText = 0;
inline constexpr std::uint32_t kMainText = 1;
inline constexpr std::uint32_t kFirstOptionText = 2;

/// Supplies the values of a node's inserts, in order: by evaluating them, or from a snapshot.
struct InsertSource {
  void* self;
  void (*write)(void* self, wire::ExpressionId value, story::TextBuffer& out);
};

/// Builds each text of the current node that has inserts. They stay as they are until the next
/// call.
void build_texts(Player& player, InsertSource source);

/// Whether a line or a choice is showing, and has a text in this slot.
bool has_text(const Player& player, std::uint32_t slot);

/// A view of the text in one slot of the current node, which must have one.
class ShownText {
 public:
  ShownText(const Player& player, std::uint32_t slot);

  const char* text() const { return text_; }
  const wire::Markup& markup() const { return markup_; }

  /// Where the inserts are in `text`. Empty if the text has not been built.
  std::span<const ShownInsert> inserts() const { return inserts_; }

  /// The offset in `text` of an offset in the stored text. It is after any engine tags there.
  std::uint32_t offset_of(std::uint32_t stored_offset) const;

 private:
  const wire::AssetView& asset_;
  const char* text_;
  wire::Markup markup_;
  std::span<const ShownInsert> inserts_;
};

}  // namespace cine::play
