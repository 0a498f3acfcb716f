#pragma once

#include <charconv>
#include <optional>
#include <string_view>

// `std::from_chars` for fractions, which the C++ libraries of macOS and WebAssembly lack.

namespace cine {

std::from_chars_result read_number(const char* begin, const char* end, double& number,
                                   std::chars_format format = std::chars_format::general);
std::from_chars_result read_number(const char* begin, const char* end, float& number,
                                   std::chars_format format = std::chars_format::general);

/// Returns none unless the whole text is one finite number.
std::optional<double> read_finite_number(std::string_view text,
                                         std::chars_format format = std::chars_format::general);

}  // namespace cine
