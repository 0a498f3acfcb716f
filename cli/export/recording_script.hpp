#pragma once

#include "cli/pipeline/compilation.hpp"

namespace cine::cli {

/// Every line, prompt and option of the assets as CSV, in written order. It has a byte order mark,
/// without which Excel guesses a legacy encoding.
std::string recording_script(std::span<const Unit> units);

}  // namespace cine::cli
