#pragma once

#include "compiler/read/story/marked_text.hpp"
#include "compiler/read/yarn/expressions.hpp"

namespace cine::read::yarn {

/// Adds the texts of lines and options to the asset, and their speakers.
class Lines {
 public:
  explicit Lines(Expressions& expressions);

  /// Gives a node the text, the speaker and the pauses of a line. `name` is unique in the asset,
  /// and makes the key of a text that has no `#line:` tag.
  void add_line(const Statement& line, std::string_view name, ir::Node& node);

  /// Likewise for the text of an option, which is kept whole. `node` is its choice.
  wire::TextId add_option(const Statement& option, std::string_view name, ir::Node& node);

  /// The speaker of this name, who is added when first used.
  wire::MemberId speaker(std::string_view name, Span written);

 private:
  using Pieces = std::vector<syntax::MarkupPiece>;

  Pieces parse(Span text, bool has_markers) const;
  bool is_plain(Span text) const;
  MarkedText compile(Span text, bool is_typed, const Pieces& before = {});
  ir::TextValues add_values(const Statement& statement);
  wire::MemberId add_speaker(Span name, Pieces& left_open);
  wire::TextId add_text(const Statement& statement, const MarkedText& marked, std::string_view name,
                        const Place& place);

  Expressions& expressions_;
  const Source& source_;
  ir::AssetBuilder& builder_;
  syntax::MarkupOptions options_;
  bool has_plain_brackets_ = false;  ///< The last text that was compiled has wrong markup.
  StringIndex speakers_;             ///< In the order of the asset's members.
};

}  // namespace cine::read::yarn
