#pragma once

#include <map>
#include <random>
#include <set>

#include "compiler/ir/declarations.hpp"
#include "tests/support/sandbox.hpp"

// Random Yarn stories, and an interpreter for them that shares no code with cine. It walks the
// tree and has a real call stack, as Yarn Spinner's virtual machine does.

namespace cine::test::random_yarn {

struct Test {
  enum class Kind { Flag, NotFlag, CountBelow, Visited, VisitsBelow };

  Kind kind = Kind::Flag;
  int subject = 0;  ///< A variable or a title.
  int bound = 0;
};

struct Condition {
  bool is_once = false;
  std::vector<Test> tests;  ///< All must hold.
};

struct Step;

/// A clause, an option, an item of a line group, or a node.
struct Block {
  int id = 0;
  Condition condition;
  std::vector<Step> steps;
};

struct Step {
  enum class Kind {
    Line,
    Toggle,
    Count,
    If,
    Once,
    Choice,
    Group,
    Jump,
    Detour,
    ComputedJump,
    Return,
    Stop
  };

  Kind kind = Kind::Line;
  int subject = 0;
  std::vector<Block> blocks;  ///< A line has one, for its id and its condition.
};

/// The nodes of each title. A title with more than one is a group.
using Story = std::vector<std::vector<Block>>;

Story make_story(std::mt19937& random);
std::string text_of(const Story& story);

class Interpreter {
 public:
  static constexpr std::size_t kMostRows = 40;

  Interpreter(const Story& story, ir::Saliency saliency, std::mt19937& random)
      : story_(story), saliency_(saliency), random_(random) {}

  /// Plays from a title with random choices. Returns false if it gave the play up.
  bool play(int title);

  // These are of the last play.
  Names rows;
  std::vector<std::uint32_t> choices;

  std::set<int> entered;  ///< The blocks that any play has entered.

 private:
  enum class Flow { Onward, Return, Jump, Stop, GivenUp };

  bool holds(const Test& test);
  bool is_open(const Block& block);
  const Block* most_salient(const std::vector<Block>& blocks);
  Flow show(std::string row);
  Flow enter(const Block& block, bool has_line);
  Flow run_choice(const Step& choice);
  Flow run_step(const Step& step);
  Flow run_title(int title);

  const Story& story_;
  ir::Saliency saliency_;
  std::mt19937& random_;
  std::map<int, bool> flags_;
  std::map<int, int> counts_;
  std::map<int, int> visits_;
  std::map<int, int> views_;
  int depth_ = 0;
  int destination_ = 0;
};

}  // namespace cine::test::random_yarn
