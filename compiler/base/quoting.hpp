#pragma once

#include <span>
#include <string>
#include <string_view>

// Quoting an author's text in a message.

namespace cine {

/// Cuts text after 80 code points, and marks the cut with an ellipsis.
std::string shortened(std::string_view text);

/// Shortens text and puts it in backticks. It is an object, not a function, so that
/// argument-dependent lookup can never choose `std::quoted` instead.
inline constexpr auto quoted =  // NOLINT(readability-identifier-naming)
    [](std::string_view text) { return '`' + shortened(text) + '`'; };

/// Gives "`a`, `b` or `c`", with `conjunction` before the last name.
std::string quoted_list(std::span<const std::string_view> names,
                        std::string_view conjunction = "or");

}  // namespace cine
