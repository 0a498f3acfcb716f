#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compiler/base/arena.hpp"
#include "compiler/source/source_file.hpp"

// The one tree that YAML, JSON and RON are all parsed into.

namespace cine::syntax {

enum class Shape : std::uint8_t {
  Null,    ///< JSON's `null`, or nothing at all in YAML.
  None,    ///< RON's `None`, which also means that a field is left out.
  Bool,    ///< The text is `true` or `false`.
  Number,  ///< The text is decimal, `inf` or `nan`, however it was spelt.
  Text,    ///< Quoted, with its escapes resolved.
  Plain,   ///< An unquoted YAML scalar: the field decides what it is.
  Word,    ///< A RON identifier.
  List,    ///< A list or a tuple. The text is the RON name before it, if any.
  Map,     ///< A map or a struct, named like a list. Its children are keys and values in turn.
  Other,   ///< A RON range or byte string, which no field takes.
};

/// A quicker `==` for names, most of which differ in their length or their first letter.
inline bool same_name(std::string_view left, std::string_view right) {
  return left.size() == right.size() && (left.empty() || (left[0] == right[0] && left == right));
}

struct Node {
  std::string_view text;
  const Node* first_child = nullptr;
  Span span;
  std::uint32_t child_count = 0;
  Shape shape = Shape::Null;

  std::span<const Node> children() const { return {first_child, child_count}; }
  bool is_container() const { return shape == Shape::List || shape == Shape::Map; }

  /// Whether it can serve as a name: quoted, plain or an identifier.
  bool is_textual() const {
    return shape == Shape::Text || shape == Shape::Plain || shape == Shape::Word;
  }

  /// Whether it is null, in any syntax's spelling.
  bool is_null() const {
    if (shape != Shape::Plain) return shape == Shape::Null || shape == Shape::None;
    if (text.size() == 1) return text[0] == '~';
    return text.size() == 4 && (text == "null" || text == "Null" || text == "NULL");
  }

  /// How many entries a map has; 0 for anything else.
  std::size_t entries() const { return shape == Shape::Map ? child_count / 2 : 0; }
  const Node& key(std::size_t entry) const { return first_child[2 * entry]; }
  const Node& value(std::size_t entry) const { return first_child[2 * entry + 1]; }

  /// The value of the last entry with this key, if this is a map that has one.
  const Node* find(std::string_view wanted) const;

  /// A list's items; none for anything else.
  std::span<const Node> items() const {
    return shape == Shape::List ? children() : std::span<const Node>{};
  }
};

/// A parsed file. Its nodes' texts point into the file's text or into `strings`, which whoever
/// keeps such a text must share.
struct Document {
  const SourceFile* file = nullptr;
  Node root;
  std::vector<Span> comments;
  Arena nodes;
  std::shared_ptr<Arena> strings = std::make_shared<Arena>();
};

}  // namespace cine::syntax
