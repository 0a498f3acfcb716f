#pragma once

#include "tests/picture/gltf_files.hpp"

namespace cine::test {

/// A project with `cue_defaults` and a screen of 16:9.
class StagedGame : public Sandbox {
 public:
  explicit StagedGame(const std::string& more = "screen: {}") {
    write("cine.yaml",
          "cue_defaults: true\nrules: {unused-cast: off, camera-left-active: off}\n" + more);
  }

  /// Writes `a.yaml`, a sheet of 10 s in which `ann` stands at x = -1 and `bob` at x = 1, with
  /// their heads at 1.5 m. Nothing places `cy`. Cue `n` is on line `n + 6`.
  void sheet(const Names& cues, const std::string& more = "") const {
    write(
        "a.yaml",
        "end: 10\nhead: 1.5\ncast: {ann: {at: [-1, 0], faces: bob}, bob: {at: [1, 0]}, cy: {}}\n" +
            more + "\ncues:\n" + flow_items(cues));
  }

  Findings findings_in(const Names& cues, const std::string& more = "") const {
    sheet(cues, more);
    return check();
  }

  Names rules_in(const Names& cues, const std::string& more = "") const {
    return rules_of(findings_in(cues, more));
  }
};

inline std::string shot(double at, const std::string& pos, const std::string& look,
                        const std::string& more = "over: 0") {
  return fmt::format("at: {}, do: shot, pos: {}, look: {}, {}", at, pos, look, more);
}

inline std::string line_of(double at, const std::string& who, const std::string& more = "for: 2") {
  return fmt::format("at: {}, do: say, who: {}, text: Hello., {}", at, who, more);
}

}  // namespace cine::test
