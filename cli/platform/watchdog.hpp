#pragma once

#include <chrono>
#include <string_view>

// The last resort against a script that is stuck where Lua calls no hook. The collector is one such
// place: a chain of weak keys takes it time in proportion to the chain's square, and any metatable
// can be made weak at any moment. Nothing can be unwound from there, so the program ends.

namespace cine::cli::watchdog {

/// Unless it is armed again or disarmed first, the program names the script on standard error and
/// exits with 1 once it has used so much more processor time.
void arm(std::chrono::milliseconds time, std::string_view script);

void disarm();

}  // namespace cine::cli::watchdog
