#pragma once

#include <string>
#include <string_view>

namespace cine::cli {

/// Any bytes as the text of an XML or HTML element, or of an attribute in double quotes. Control
/// characters other than line ends are spelt out, as XML has no way to hold them.
std::string escape_markup(std::string_view text);

/// Any bytes as the text of an XML or HTML element. Quotes are not escaped.
std::string escape_element(std::string_view text);

}  // namespace cine::cli
