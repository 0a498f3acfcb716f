#pragma once

#include "validate/driver/compilation.hpp"

namespace cine::cli {

/// Every line, prompt and option of the assets as CSV, in written order. It has a byte order mark,
/// without which Excel guesses a legacy encoding.
std::string recording_script(std::span<const driver::Unit> units);

}  // namespace cine::cli
