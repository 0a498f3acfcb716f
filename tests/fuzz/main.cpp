#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fmt/core.h>

#include "cli/platform/write_file.hpp"
#include "tests/fuzz/targets.hpp"

// libFuzzer's way in. CINE_FUZZ_TARGET names the target, whose seeds go to the folder
// CINE_FUZZ_SEEDS if that is set.

namespace {

const cine::fuzz::FuzzTarget& chosen_target() {
  static const cine::fuzz::FuzzTarget& target = []() -> const cine::fuzz::FuzzTarget& {
    const char* name = std::getenv("CINE_FUZZ_TARGET");
    for (const cine::fuzz::FuzzTarget& each : cine::fuzz::targets()) {
      if (name != nullptr && each.name == name) return each;
    }
    throw std::invalid_argument("CINE_FUZZ_TARGET names no target");
  }();
  return target;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer gives these names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* folder = std::getenv("CINE_FUZZ_SEEDS");
  int number = 0;
  for (const std::string& seed : chosen_target().seeds()) {
    if (folder != nullptr) cine::cli::write_file(fmt::format("{}/seed-{}", folder, ++number), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_target().run({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
