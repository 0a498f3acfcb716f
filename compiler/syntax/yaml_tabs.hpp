#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cine::syntax {

struct MaskedTabs {
  std::string text;
  std::vector<std::size_t> insertions;  ///< The character indexes in `text` of what was added.
};

/// Rewrites YAML so that libyaml accepts the tabs that YAML allows, and every scalar keeps its own.
///
/// A tab on a blank line, before a comment or after a list's dash is masked, unless it is
/// part of a scalar. A block scalar that holds a tab gains an indentation indicator, since libyaml
/// cannot detect the indentation of a line that begins with one.
MaskedTabs mask_tabs(std::string_view text);

}  // namespace cine::syntax
