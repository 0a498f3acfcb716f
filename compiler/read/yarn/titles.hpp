#pragma once

#include <unordered_map>

#include "compiler/base/string_index.hpp"
#include "compiler/read/yarn/source.hpp"

namespace cine::read::yarn {

/// One of the nodes that have a title.
struct TitledNode {
  const syntax::yarn::Node* node = nullptr;
  std::string name;  ///< In a group, the title, a dot and the node's label; otherwise empty.
};

/// What a jump can name: one node, or a group of nodes with `when` headers.
struct Title {
  std::string_view name;
  std::vector<TitledNode> nodes;

  bool is_group() const { return !nodes.front().node->whens.empty(); }
  Span span() const { return nodes.front().node->title; }
};

/// The titles of an asset. The first is its default entry, and the rest are in the written order.
class Titles {
 public:
  /// Reports titles that clash, and calls such as `visited("…")` that name no node.
  explicit Titles(const Source& source);

  std::span<const Title> all() const { return titles_; }
  std::span<const std::string_view> names() const { return index_.strings(); }
  std::optional<std::uint32_t> find(std::string_view name) const { return index_.find(name); }

  /// Whether visits are counted for a title, or for a `Title.Subtitle`. As in Yarn, they are if the
  /// name stands in a call of `visited` or `visited_count`, or if its `tracking` says `always`.
  bool is_tracked(std::string_view name) const;
  std::span<const std::string_view> tracked() const { return tracked_; }

 private:
  enum class Tracking : std::uint8_t { IfAsked, Always, Never };

  void add(const syntax::yarn::Node& node);
  bool may_join(const Title& title, const syntax::yarn::Node& node) const;
  void name_members(Title& title);
  void set_tracking(const std::string& name, const syntax::yarn::Node& node);
  void note_title_arguments();
  void note_title_argument(const ExpressionNode& call);

  const Source& source_;
  StringIndex index_;
  std::vector<Title> titles_;
  std::unordered_map<std::string, Tracking> tracking_;
  std::vector<std::string_view> tracked_;  ///< Sorted.
};

}  // namespace cine::read::yarn
