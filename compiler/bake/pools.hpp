#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "runtime/format/fields.hpp"

namespace cine::bake {

/// The strings that all the assets of a file share, each stored once. What is added must outlive
/// it.
class Pools {
 public:
  wire::Name add_name(std::string_view name);

  /// Gives the text's offset, and marks where its characters begin.
  std::uint32_t add_text(std::string_view text);

  const std::string& names() const { return names_; }
  const std::string& texts() const { return texts_; }
  const std::string& clusters() const { return clusters_; }

 private:
  std::string names_ = std::string(1, '\0');  ///< Offset 0 stands for no name.
  std::string texts_;
  std::string clusters_;
  std::unordered_map<std::string_view, std::uint32_t> name_offsets_;
  std::unordered_map<std::string_view, std::uint32_t> text_offsets_;
};

}  // namespace cine::bake
