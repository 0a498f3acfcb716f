#pragma once

#include "tests/cli/commands.hpp"

namespace cine::test {

/// A line as the game gets it.
struct ShownLine {
  std::string text;
  Names spans;  ///< Each as "name start+length", and then its properties as " name=value".
  Names tags;
};

/// What a play showed. Each choice was answered with its first open option.
struct Transcript {
  std::vector<ShownLine> lines;
  Names options;  ///< Those that were offered.
  double seconds = 0;

  Names texts() const;
};

/// A project with markup, a variable of each type, some flags and some functions.
class StoryProject : public Sandbox {
 public:
  /// `more` is added to the project file.
  explicit StoryProject(const std::string& more = "");

  /// Checks a dialogue of these nodes, in the manner of `dialogue_with`.
  Findings check_nodes(const Names& nodes) const;

  Findings check_condition(const std::string& condition) const;
  Findings check_line(const std::string& text) const;

  /// Plays a dialogue of these nodes. It must have no errors.
  Transcript play_nodes(const Names& nodes) const;

  /// Plays one line, after some actions.
  ShownLine show(const std::string& text, const std::string& actions = "") const;
};

/// A text as a string of RON, JSON or YAML.
std::string string_literal(std::string_view text);

std::string line_node(int id, const std::string& text, int next, const std::string& more = "");
std::string set_action(const std::string& key, const std::string& to);

/// A YAML scene in which nothing moves.
std::string still_scene(const std::string& id, int ticks);

/// Bakes a file with what it plays, and plays it on the runtime. The flag `five` is 5, and every
/// function gives its first argument back.
Transcript play_file(const std::string& path);

/// A source, and what is wrong with it.
struct FaultCase {
  std::string source;
  std::string mark;  ///< The rule, a space, and the text that the finding points at.
  std::string help;  ///< A part of the help.
};

/// Each source must have that one finding.
void check_faults(const std::function<Findings(const std::string&)>& check_source,
                  const std::vector<FaultCase>& cases);

}  // namespace cine::test
