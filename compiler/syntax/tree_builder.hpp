#pragma once

#include <optional>
#include <string>

#include "compiler/source/limits.hpp"
#include "compiler/syntax/tree.hpp"

namespace cine::syntax {

/// Why parsing stopped.
struct SyntaxError {
  Span span;
  std::string message;
  std::string help;
  bool is_limit = false;
};

/// Builds a document's tree from a parser's events.
class TreeBuilder {
 public:
  explicit TreeBuilder(Document& document) : document_(document) {}

  std::string_view source() const { return document_.file->text; }

  /// Returns a view of `text` that lasts as long as the document: the source's own bytes at `hint`
  /// if they are the same, and otherwise a copy.
  std::string_view keep(std::string_view text, std::size_t hint) {
    const std::string_view there = source().substr(std::min(hint, source().size()), text.size());
    return there == text ? there : document_.strings->copy(text);
  }

  void add(const Node& node) { stack_.push_back(node); }
  void add(Shape shape, Span span, std::string_view text = {}) {
    // Copying a node that has just been made would wait for its parts to be stored.
    Node& node = stack_.emplace_back();
    node.text = text;
    node.span = span;
    node.shape = shape;
  }
  void add_comment(Span span) { document_.comments.push_back(span); }

  /// Begins a list or a map, unless that is one level too many.
  [[nodiscard]] bool open(Shape shape, std::size_t begin, std::string_view name = {}) {
    if (open_.size() >= kMaxDepth) return false;
    open_.push_back(stack_.size());
    add(shape, Span::of(begin, begin + 1), name);
    return true;
  }

  void close(std::size_t end) {
    Node& container = stack_[open_.back()];
    const std::span<const Node> kept = document_.nodes.copy(open_children());
    container.first_child = kept.data();
    container.child_count = static_cast<std::uint32_t>(kept.size());
    container.span.end = static_cast<std::uint32_t>(end);
    stack_.resize(open_.back() + 1);
    open_.pop_back();
  }

  std::size_t depth() const { return open_.size(); }
  const Node* innermost() const { return open_.empty() ? nullptr : &stack_[open_.back()]; }

  /// What the innermost open container holds so far.
  std::span<const Node> open_children() const {
    return std::span(stack_).subspan(open_.back() + 1);
  }

  void replace_open_children(const std::vector<Node>& children) {
    stack_.resize(open_.back() + 1);
    stack_.insert(stack_.end(), children.begin(), children.end());
  }

  /// The node last added or closed.
  Node& last() { return stack_.back(); }

  void drop_last() { stack_.pop_back(); }

  void start_over() {
    document_ = {.file = document_.file};
    stack_.clear();
    open_.clear();
  }

  void finish() {
    if (!stack_.empty()) document_.root = stack_.front();
  }

 private:
  Document& document_;
  std::vector<Node> stack_;
  std::vector<std::size_t> open_;
};

// The parsers. Each fills the builder, or returns the first error.

std::optional<SyntaxError> parse_json(TreeBuilder& builder);
std::optional<SyntaxError> parse_ron(TreeBuilder& builder);
std::optional<SyntaxError> parse_yaml(TreeBuilder& builder);

/// Parses the common subset of YAML, much more quickly than `parse_yaml`. If it returns false, the
/// file is outside that subset and the builder must start over.
bool parse_plain_yaml(TreeBuilder& builder);

}  // namespace cine::syntax
