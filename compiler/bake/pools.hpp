#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/string_index.hpp"
#include "runtime/format/fields.hpp"

namespace cine::bake {

/// The strings that all the assets of a file share, each stored once. What is added must outlive
/// it.
class Pools {
 public:
  wire::Name add_name(std::string_view name);

  /// Gives the text's offset, and marks where its characters begin.
  std::uint32_t add_text(std::string_view text, bool has_simple_clusters);

  /// Returns whether this is the first time that a variable of this name is noted.
  bool note_variable(std::string_view name) { return variables_.add(name).is_new; }

  /// Starts loading the index entries of a name and a text that will soon be added.
  void prefetch(std::string_view name, std::string_view text) const {
    name_index_.prefetch(name);
    text_index_.prefetch(text);
  }

  /// Makes room for so many texts, with so many bytes in all.
  void reserve(std::size_t texts, std::size_t key_bytes, std::size_t text_bytes);

  struct Bytes {
    std::string names;
    std::string texts;
    std::string clusters;
  };

  /// Hands over the bytes of the three sections, and frees the indexes.
  Bytes finish();

 private:
  void mark_clusters(std::string_view text, std::size_t at, bool has_simple_clusters);

  std::string names_ = std::string(1, '\0');  ///< Offset 0 stands for no name.
  std::string texts_;
  std::string clusters_;
  StringIndex name_index_;
  StringIndex text_index_;
  StringIndex variables_;
  std::vector<std::uint32_t> name_offsets_;  ///< Indexed by a name's number in `name_index_`.
  std::vector<std::uint32_t> text_offsets_;
};

}  // namespace cine::bake
