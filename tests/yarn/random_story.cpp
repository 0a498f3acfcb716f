#include "tests/yarn/random_story.hpp"

#include <fmt/ranges.h>

namespace cine::test::random_yarn {
namespace {

constexpr int kVariables = 2;

/// cine remembers three returns of up to this many recursive detours.
constexpr int kMostDetours = 15;
constexpr int kMostDepth = 3;

class StoryMaker {
 public:
  explicit StoryMaker(std::mt19937& random) : random_(random), titles_(2 + below(4)) {}

  Story run() {
    Story story(titles_);
    for (std::vector<Block>& nodes : story) {
      const int count = below(4) == 0 ? 2 + below(2) : 1;
      for (int index = 0; index < count; ++index)
        nodes.push_back(block(count > 1 ? condition() : Condition{}, 0));
    }
    return story;
  }

 private:
  int below(int bound) { return static_cast<int>(random_() % bound); }

  Test test() {
    const auto kind = static_cast<Test::Kind>(below(5));
    return {kind, below(kind >= Test::Kind::Visited ? titles_ : kVariables), 1 + below(3)};
  }

  Condition condition() {
    Condition made{.is_once = below(4) == 0};
    while (made.tests.size() < 2 && below(5) < 2) made.tests.push_back(test());
    return made;
  }

  Block block(Condition condition, int depth) {
    Block made{++blocks_, std::move(condition)};
    for (int count = below(depth == 0 ? 5 : 3); count > 0; --count)
      made.steps.push_back(step(depth + 1));
    return made;
  }

  void add_clauses(Step& made, int depth) {
    const bool is_once = made.kind == Step::Kind::Once;
    made.blocks.push_back(
        block(is_once ? Condition{true, condition().tests} : Condition{false, {test()}}, depth));
    if (!is_once && below(3) == 0) made.blocks.push_back(block({false, {test()}}, depth));
    if (below(2) == 0) made.blocks.push_back(block({}, depth));
  }

  Step step(int depth) {
    using enum Step::Kind;
    static constexpr std::array kKinds{Line,         Toggle, Count,  Detour, Detour, Jump,
                                       ComputedJump, Return, Stop,   Line,   If,     If,
                                       Once,         Choice, Choice, Group};
    Step made{kKinds.at(below(depth < 3 ? 16 : 10))};
    if (made.kind == Detour && ++detours_ > kMostDetours) made.kind = Line;
    if (made.kind >= Jump && made.kind != Detour && depth == 1 && below(2) == 0) made.kind = Line;
    made.subject = below(made.kind >= Jump ? titles_ : kVariables);
    if (made.kind == Line) made.blocks.push_back({++blocks_, condition()});
    if (made.kind == If || made.kind == Once) add_clauses(made, depth);
    for (int count = 1 + below(3); count > 0 && (made.kind == Choice || made.kind == Group);
         --count)
      made.blocks.push_back(block(condition(), depth));
    return made;
  }

  std::mt19937& random_;
  int titles_;
  int blocks_ = 0;
  int detours_ = 0;
};

std::string text_of(const std::vector<Test>& tests) {
  static constexpr std::array kForms{"$flag{}", "not $flag{}", "$count{} < {}", "visited(\"T{}\")",
                                     "visited_count(\"T{}\") < {}"};
  Names parts;
  for (const Test& test : tests)
    parts.push_back(fmt::format(fmt::runtime(kForms.at(static_cast<int>(test.kind))), test.subject,
                                test.bound));
  return fmt::format("{}", fmt::join(parts, " and "));
}

/// What stands between `<<` and `>>`; empty if there is no condition.
std::string text_of(const Condition& condition) {
  const std::string tests = condition.tests.empty() ? "" : "if " + text_of(condition.tests);
  return condition.is_once ? "once " + tests : tests;
}

void write_steps(const std::vector<Step>& steps, const std::string& indent, std::string& out);

void write_line(const Block& block, const std::string& indent, std::string_view arrow,
                std::string& out) {
  const std::string condition = text_of(block.condition);
  out += fmt::format("{}{}B{}{}\n", indent, arrow, block.id,
                     condition.empty() ? "" : " <<" + condition + ">>");
  write_steps(block.steps, indent + "  ", out);
}

void write_clauses(const Step& step, const std::string& indent, std::string& out) {
  for (const Block& clause : step.blocks) {
    out +=
        fmt::format("{0}<<{1}{2}>> // B{3}\n", indent, &clause == step.blocks.data() ? "" : "else",
                    text_of(clause.condition), clause.id);
    write_steps(clause.steps, indent + "  ", out);
  }
  out += indent + (step.kind == Step::Kind::Once ? "<<endonce>>\n" : "<<endif>>\n");
}

void write_steps(const std::vector<Step>& steps, const std::string& indent, std::string& out) {
  using enum Step::Kind;
  static const std::map<Step::Kind, std::string> commands{
      {Toggle, "set $flag{0} to not $flag{0}"},
      {Count, "set $count{0} to min($count{0} + 1, 3)"},
      {Jump, "jump T{}"},
      {Detour, "detour T{}"},
      {ComputedJump, "jump {{\"T\" + string({})}}"},
      {Return, "return"},
      {Stop, "stop"}};
  for (const Step& step : steps) {
    if (commands.contains(step.kind)) {
      out +=
          indent + "<<" + fmt::format(fmt::runtime(commands.at(step.kind)), step.subject) + ">>\n";
    } else if (step.kind == If || step.kind == Once) {
      write_clauses(step, indent, out);
    } else {
      const std::string_view arrow = step.kind == Choice ? "-> " : "=> ";
      for (const Block& block : step.blocks)
        write_line(block, indent, step.kind == Line ? "" : arrow, out);
      // Options that follow each other would make one choice.
      if (step.kind != Line) out += indent + "<<set $count0 to $count0>>\n";
    }
  }
}

int complexity_of(const Block& block) {
  return (block.condition.is_once ? 1 : 0) + static_cast<int>(block.condition.tests.size());
}

}  // namespace

Story make_story(std::mt19937& random) {
  return StoryMaker(random).run();
}

std::string text_of(const Story& story) {
  std::string out;
  for (std::size_t title = 0; title < story.size(); ++title) {
    for (const Block& node : story[title]) {
      out += fmt::format("title: T{}\n", title);
      std::string when =
          node.condition.is_once ? text_of(node.condition) : text_of(node.condition.tests);
      if (story[title].size() > 1)
        out += fmt::format("when: {} // B{}\n", when.empty() ? "always" : when, node.id);
      out += fmt::format("---\nB{}\n", node.id);
      write_steps(node.steps, "", out);
      out += "===\n";
    }
  }
  out += "title: Variables\n---\n";
  for (int index = 0; index < kVariables; ++index)
    out += fmt::format("<<declare $flag{0} = false>>\n<<declare $count{0} = 0>>\n", index);
  return out + "===\n";
}

bool Interpreter::holds(const Test& test) {
  switch (test.kind) {
    case Test::Kind::Flag: return flags_[test.subject];
    case Test::Kind::NotFlag: return !flags_[test.subject];
    case Test::Kind::CountBelow: return counts_[test.subject] < test.bound;
    case Test::Kind::Visited: return visits_[test.subject] > 0;
    default: return visits_[test.subject] < test.bound;
  }
}

bool Interpreter::is_open(const Block& block) {
  return !(block.condition.is_once && entered.contains(block.id)) &&
         std::ranges::all_of(block.condition.tests, [&](const Test& test) { return holds(test); });
}

const Block* Interpreter::most_salient(const std::vector<Block>& blocks) {
  const auto order = [&](const Block& block) {
    return std::pair(saliency_ == ir::Saliency::BestLeastRecent ? views_[block.id] : 0,
                     saliency_ == ir::Saliency::First ? 0 : -complexity_of(block));
  };
  const Block* best = nullptr;
  for (const Block& block : blocks) {
    if (is_open(block) && (best == nullptr || order(block) < order(*best))) best = &block;
  }
  if (best != nullptr) ++views_[best->id];
  return best;
}

Interpreter::Flow Interpreter::show(std::string row) {
  rows.push_back(std::move(row));
  return rows.size() < kMostRows ? Flow::Onward : Flow::GivenUp;
}

Interpreter::Flow Interpreter::enter(const Block& block, bool has_line) {
  entered.insert(block.id);
  Flow flow = has_line ? show(fmt::format("B{}", block.id)) : Flow::Onward;
  for (auto step = block.steps.begin(); step != block.steps.end() && flow == Flow::Onward; ++step)
    flow = run_step(*step);
  return flow;
}

Interpreter::Flow Interpreter::run_choice(const Step& choice) {
  Names texts;
  std::vector<std::uint32_t> open;
  for (const Block& option : choice.blocks) {
    if (is_open(option)) open.push_back(static_cast<std::uint32_t>(texts.size()));
    texts.push_back(fmt::format(fmt::runtime(is_open(option) ? "B{}" : "(B{})"), option.id));
  }
  const Flow flow = show(fmt::format("-> {}", fmt::join(texts, " | ")));
  if (flow != Flow::Onward || open.empty()) return flow;
  choices.push_back(open[random_() % open.size()]);
  return enter(choice.blocks[choices.back()], false);
}

Interpreter::Flow Interpreter::run_step(const Step& step) {
  using enum Step::Kind;
  switch (step.kind) {
    case Toggle: flags_[step.subject] = !flags_[step.subject]; return Flow::Onward;
    case Count: counts_[step.subject] = std::min(counts_[step.subject] + 1, 3); return Flow::Onward;
    case Choice: return run_choice(step);
    case Jump:
    case ComputedJump: destination_ = step.subject; return Flow::Jump;
    case Return: return Flow::Return;
    case Stop: return Flow::Stop;
    case Detour: return depth_ > kMostDepth ? Flow::GivenUp : run_title(step.subject);
    default: break;
  }
  const auto first =
      std::ranges::find_if(step.blocks, [&](const Block& block) { return is_open(block); });
  if (first == step.blocks.end()) return Flow::Onward;
  return enter(step.kind == Group ? *most_salient(step.blocks) : *first,
               step.kind == Line || step.kind == Group);
}

Interpreter::Flow Interpreter::run_title(int title) {
  ++depth_;
  const Block* node = most_salient(story_[title]);
  const Flow flow = node != nullptr ? enter(*node, true) : Flow::Onward;
  --depth_;
  ++visits_[title];
  return flow == Flow::Return ? Flow::Onward : flow;
}

bool Interpreter::play(int title) {
  rows.clear();
  choices.clear();
  Flow flow = run_title(title);
  while (flow == Flow::Jump) flow = run_title(destination_);
  return flow != Flow::GivenUp;
}

}  // namespace cine::test::random_yarn
