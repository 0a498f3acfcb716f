#include <regex>

#include "cli/report/bounds_json.hpp"
#include "compiler/read/yarn/reader.hpp"
#include "runtime/player/player.hpp"
#include "tests/yarn/random_story.hpp"
#include "tests/yarn/scripts.hpp"

namespace cine::test {
namespace {

/// The blocks that are reported as dead. Each has its id on its first line.
std::set<int> dead_blocks(const Findings& findings, const std::string& text) {
  const LineIndex lines(text);
  std::set<int> dead;
  for (const Finding& finding : findings) {
    const Span span = lines.line(finding.line);
    const std::string line = text.substr(span.begin, span.size());
    std::smatch id;
    if (finding.rule.starts_with("unreachable") &&
        std::regex_search(line, id, std::regex("B(\\d+)")))
      dead.insert(std::stoi(id[1]));
  }
  return dead;
}

std::size_t count_of(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

/// The pack has no bounds, as the story is not validated.
BakedPack bake_unproved(const std::string& text, ir::Saliency saliency) {
  const SourceFile file = SourceFile::decode("story.yarn", text);
  Diagnostics diagnostics;
  const ir::Asset asset =
      read::yarn::read_scripts(file, "story", {.saliency = saliency}, diagnostics);
  REQUIRE_FALSE(has_errors(diagnostics));
  return BakedPack::bake(std::array{&asset});
}

}  // namespace

TEST_CASE("random Yarn stories play as an independent interpreter plays them",
          "[property][exhaustive]") {
  std::size_t ended = 0;
  std::size_t dead = 0;
  for (unsigned seed = 0; seed < rounds(120); ++seed) {
    std::mt19937 random(seed);
    const random_yarn::Story story = random_yarn::make_story(random);
    const std::string text = random_yarn::text_of(story);
    const auto saliency = static_cast<ir::Saliency>(seed % 3);
    CAPTURE(seed, text);
    const Sandbox box;
    box.write("cine.yaml", fmt::format("saliency: {}\n", ir::kSaliencyWords.at(seed % 3)));
    // The prover may spend seconds on detours that recurse in several ways.
    const bool is_small = count_of(text, "<<detour") <= 1 && count_of(text, "\n") <= 50;
    const bool has_bounds = is_small || seed % 20 == 0;
    YarnGame game(has_bounds ? bake_yarn(box.write("story.yarn", text))
                             : bake_unproved(text, saliency));
    game.restores_each_row = seed % 2 == 0;
    const std::vector<cine_entry_info> bounds =
        cli::entry_bounds(play::unwrap(game.pack.assets().front()));
    random_yarn::Interpreter expected(story, saliency, random);
    for (int plays = 0; plays < 6; ++plays) {
      const std::size_t title = random() % story.size();
      const bool has_ended = expected.play(static_cast<int>(title));
      game.most_rows = expected.rows.size() + (has_ended ? 1 : 0);
      REQUIRE(game.play(fmt::format("T{}", title).c_str(), expected.choices) == expected.rows);
      if (!has_ended) break;
      ++ended;
      if (!has_bounds) continue;
      CHECK(game.took >= bounds[title].shortest);
      CHECK((bounds[title].longest == CINE_NEVER || game.took <= bounds[title].longest));
    }
    if (!is_small) continue;
    for (const int block : dead_blocks(check(), text)) {
      CHECK_FALSE(expected.entered.contains(block));
      ++dead;
    }
  }
  CHECK(ended > rounds(120));
  CHECK(dead > 0);
}

}  // namespace cine::test
