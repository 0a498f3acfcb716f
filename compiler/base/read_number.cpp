#include "compiler/base/read_number.hpp"

#include <cmath>
#include <fast_float/fast_float.h>
#include <string_view>

namespace cine {
namespace {

template <class Number>
std::from_chars_result read_in_range(const char* begin, const char* end, Number& number,
                                     std::chars_format format) {
  Number found = 0;
  const auto [stop, error] = fast_float::from_chars(begin, end, found,
                                                    format == std::chars_format::fixed
                                                        ? fast_float::chars_format::fixed
                                                        : fast_float::chars_format::general);
  if (error != std::errc{}) return {stop, error};
  // Before version 4, fast_float gives infinity or 0 for such a number, and no error.
  if (std::isinf(found) || found == 0) {
    const std::string_view text(begin, stop);
    if (text.find_first_of("123456789") < text.find_first_of("eE"))
      return {stop, std::errc::result_out_of_range};
  }
  number = found;
  return {stop, error};
}

}  // namespace

std::from_chars_result read_number(const char* begin, const char* end, double& number,
                                   std::chars_format format) {
  return read_in_range(begin, end, number, format);
}

std::from_chars_result read_number(const char* begin, const char* end, float& number,
                                   std::chars_format format) {
  return read_in_range(begin, end, number, format);
}

std::optional<double> read_finite_number(std::string_view text, std::chars_format format) {
  double number = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result result = read_number(text.data(), end, number, format);
  if (result.ec != std::errc{} || result.ptr != end || !std::isfinite(number)) return {};
  return number;
}

}  // namespace cine
