#pragma once

#include "tests/cli/commands.hpp"

namespace cine::test {

/// A project with a variable of each type and a few functions, for plays and scripts to use.
class VariablesProject : public Sandbox {
 public:
  VariablesProject() {
    write("cine.yaml", R"(sources: [.]
markup: true
names: {flags: [bell]}
variables:
  met: false
  gold: {start: 20, min: 0, max: 50}
  n: 0
  pace: {start: 1.5, min: 0.1, max: 9}
  mood: {start: calm, one_of: [calm, wary]}
  hero: {start: Stranger, owner: game}
  paid: {start: 0, min: 0, max: 99, owner: game}
functions:
  has_item: {takes: [text], gives: bool}
  luck: {gives: int}
  select: {gives: int}
)");
  }

  std::string dialogue(const std::string& name, const Names& nodes) const {
    return write(name + ".ron", dialogue_with(nodes));
  }

  /// A dialogue of one line.
  std::string saying(const std::string& name, const std::string& text) const {
    return dialogue(name, {fmt::format(R"(Line(id: 0, text: "{}", next: 99))", text)});
  }
};

}  // namespace cine::test
