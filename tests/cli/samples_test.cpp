#include "tests/cli/commands.hpp"

namespace cine::test {

TEST_CASE("the sample game has no faults, and leaves out its broken files") {
  CHECK(rules_of(check({source_path("samples")})) == Names{});
  CHECK_FALSE(check({source_path("samples/broken")}).empty());
}

TEST_CASE("the sample game's own tests pass, and reach all of its dialogue") {
  const Outcome outcome = cine_test({source_path("samples")});
  INFO(outcome.out);
  CHECK(outcome.status == Status::Success);
  CHECK_FALSE(contains(outcome.out, "Not reached"));
}

// `convert` is left out, as it rightly says what a conversion would lose, such as comments.
TEST_CASE("no command warns about the sample game") {
  const Sandbox box;
  const std::string game = source_path("samples");
  const auto is_quiet = [](const Outcome& outcome) {
    INFO(outcome.out << outcome.err);
    CHECK(outcome.status == Status::Success);
    CHECK_FALSE(contains(outcome.out + outcome.err, "warning:"));
    CHECK_FALSE(contains(outcome.out + outcome.err, "warning["));
  };
  is_quiet(cine_test({game}));
  is_quiet(cine_check({game}));
  is_quiet(cine_bounds({game}));
  is_quiet(cine_build({game}, "game.cine"));
  is_quiet(
      run_command({game}, [](const cli::Context& call) { return run_preview(call, {"pages"}); }));
  cli::PlayOptions scripted;
  scripted.script = game + "/game/ferry.lua";
  is_quiet(run_command({}, [&](const cli::Context& call) { return run_play(call, scripted); }));
  for (const char* folder : {"/scenes", "/cutscenes", "/dialogue"}) {
    for (const auto& entry : std::filesystem::directory_iterator(game + folder)) {
      const std::string path = entry.path().string();
      CAPTURE(path);
      is_quiet(cine_play(path));
      is_quiet(cine_dump(path));
      is_quiet(run_command({path},
                           [](const cli::Context& call) { return run_export(call, {"srt"}, {}); }));
    }
  }
}

}  // namespace cine::test
