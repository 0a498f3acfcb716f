#pragma once

#include "tests/support/content.hpp"

// The commands, a call each, and a few sources to call them on.

namespace cine::test {

inline Outcome cine_check(const Names& paths, const cli::CheckOptions& options = {}) {
  return run_command(paths, [&](const cli::Context& call) { return run_check(call, options); });
}

inline Outcome cine_build(const Names& paths, const std::string& output) {
  return run_command(paths, [&](const cli::Context& call) { return run_build(call, {output}); });
}

inline Outcome cine_bounds(const Names& paths, const cli::BoundsOptions& options = {}) {
  return run_command(paths, [&](const cli::Context& call) { return run_bounds(call, options); });
}

inline Outcome cine_play(const std::string& path, const cli::PlayOptions& options = {}) {
  return run_command({path}, [&](const cli::Context& call) { return run_play(call, options); });
}

inline Outcome cine_test(const Names& paths = {}, const cli::TestOptions& options = {}) {
  return run_command(paths, [&](const cli::Context& call) { return run_test(call, options); });
}

inline Outcome cine_dump(const std::string& path) {
  return run_command({path}, cli::run_dump);
}

/// A dialogue without faults, which plays for 0.6 s.
inline std::string valid_source() {
  return dialogue_with({R"(Line(id: 0, text: "Hello.", next: 99))"});
}

inline std::string faulty_source() {
  return dialogue_with({R"(Line(id: 0, text: "Héllo.", next: 98))"});
}

inline std::string source_with_warning() {
  return dialogue_with({"End(id: 0)"});
}

}  // namespace cine::test
