#pragma once

#include "compiler/ir/asset.hpp"
#include "compiler/syntax/markup.hpp"

namespace cine::read {

/// Something that a player reads, as a translator is given it.
struct SourceString {
  enum class Kind : std::uint8_t { Line, Say, Prompt, Option, Speaker };

  Kind kind = Kind::Line;
  std::string_view key;
  /// With its markup, and a `[cue=1/]` for each event. In Yarn it is as in Yarn Spinner's tables:
  /// with its speaker, and with `{0}` and `{1}` for its values.
  std::string_view text;
  const Place* place = nullptr;
  wire::TextId id;         ///< None for a speaker's name that has no markup.
  wire::NodeId node;       ///< None for a speaker's name.
  wire::MemberId speaker;  ///< Who says it, or whose name it is.
  std::uint32_t lock = 0;  ///< The `short_sha256` of the text, if that was asked for.

  bool can_be_recorded() const { return kind == Kind::Line || kind == Kind::Say; }
};

/// The strings of an asset that has no errors, in the order in which they are written. Blank ones
/// are left out. The asset must outlive it.
class SourceStrings {
 public:
  SourceStrings(const ir::Asset& asset, bool with_locks);

  std::span<const SourceString> all() const { return strings_; }

 private:
  void add_text(SourceString string, const ir::Asset& asset);
  void add_speakers(const ir::Asset& asset);

  Arena texts_;
  std::vector<SourceString> strings_;
};

/// How a string of this asset, or its translation, is parsed.
syntax::MarkupOptions markup_of_string(const ir::Asset& asset, const SourceString& string);

}  // namespace cine::read
