#pragma once

#include "runtime/format/expressions.hpp"

// What a text has beside its characters. A stored text has no markup, and has one character in the
// place of each value, so typing and bounds need to know none of this.

namespace cine::wire {

/// Stands in a stored text for a value. It is U+FFFC, the object replacement character.
inline constexpr std::string_view kPlaceholder = "\xEF\xBF\xBC";

/// Something that is put into a text when it is shown.
struct Insert {
  static constexpr Section kSection = Section::Inserts;
  static constexpr Features kRequires = kExpressionsFeature;

  std::uint32_t at_byte = 0;
  bool is_engine_tag = false;  ///< It has no width. Any other insert replaces a placeholder.
  ExpressionId value;

  /// How many bytes of the stored text it takes the place of.
  constexpr std::uint32_t replaces() const {
    return is_engine_tag ? 0 : static_cast<std::uint32_t>(kPlaceholder.size());
  }

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("at_byte", at_byte);
    visit("is_engine_tag", is_engine_tag);
    visit("value", value);
  }
};

/// A marked stretch of a text, which only the game understands.
struct TextSpan {
  static constexpr Section kSection = Section::Spans;
  static constexpr Features kRequires = 0;

  Name name;
  std::uint32_t first_char = 0;
  std::uint32_t end_char = 0;
  std::uint32_t first_byte = 0;
  std::uint32_t end_byte = 0;
  Values properties;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("name", name);
    visit("first_char", first_char);
    visit("end_char", end_char);
    visit("first_byte", first_byte);
    visit("end_byte", end_byte);
    visit("properties", properties);
  }
};

/// The rows are in the order of their texts, and a text that has none of these has no row.
struct Markup {
  static constexpr Section kSection = Section::Markup;
  static constexpr Features kRequires = 0;

  TextId text;
  Range<Section::Inserts> inserts;  ///< In the order of the text.
  Range<Section::Spans> spans;
  Values tags;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("text", text);
    visit("inserts", inserts);
    visit("spans", spans);
    visit("tags", tags);
  }
};

/// The name to show for a speaker whose name has markup. The rows are in the order of members.
struct SpeakerName {
  static constexpr Section kSection = Section::SpeakerNames;
  static constexpr Features kRequires = 0;

  MemberId speaker;
  TextId text;

  template <class Visit>
  constexpr void fields(Visit& visit) {
    visit("speaker", speaker);
    visit("text", text);
  }
};

}  // namespace cine::wire
