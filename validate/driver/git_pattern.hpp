#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace cine::driver {

/// One pattern of a `.gitignore` file. Like git, it matches bytes, not characters.
struct GitPattern {
  /// A `*`, or else the bytes that one byte of a name may be.
  struct Element {
    bool is_star = false;
    std::bitset<256> bytes;
  };

  /// What lies between two slashes.
  struct Component {
    bool is_any_depth = false;  ///< Whether the component is `**`.
    std::vector<Element> elements;
  };

  /// Returns none for a comment, a blank line, or a malformed pattern, which matches nothing.
  static std::optional<GitPattern> parse(std::string_view line);

  /// `path` holds the names on the way from the folder of the `.gitignore` file.
  bool matches(std::span<const std::string_view> path, bool is_folder) const;

  bool is_negated = false;
  bool is_for_folders = false;
  bool is_anchored = false;  ///< It has a slash, so it matches whole paths rather than names.
  std::vector<Component> components;
};

}  // namespace cine::driver
