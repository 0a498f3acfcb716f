#pragma once

#include <charconv>

// `std::from_chars` for fractions, which the C++ libraries of macOS and WebAssembly lack.

namespace cine {

std::from_chars_result read_number(const char* begin, const char* end, double& number,
                                   std::chars_format format = std::chars_format::general);
std::from_chars_result read_number(const char* begin, const char* end, float& number,
                                   std::chars_format format = std::chars_format::general);

}  // namespace cine
