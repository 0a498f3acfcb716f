#include <iterator>

#include "tests/cli/commands.hpp"

namespace cine::test {
namespace {

Names files_under(const std::string& folder) {
  Names paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) paths.push_back(entry.path().generic_string());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

TEST_CASE("building to a folder mirrors the inputs, and leaves nothing else") {
  const Sandbox box;
  box.write("src/act1/intro.ron", valid_source());
  box.write("src/outro.yaml", sheet_with({}));
  CHECK(cine_build({"src"}, "out").status == Status::Success);
  CHECK(files_under("out") == Names{"out/act1/intro.cine", "out/outro.cine"});
  CHECK(contains(cine_build({"src"}, "out").out, "2 files unchanged"));
}

TEST_CASE("a pack holds every asset under its id") {
  const Sandbox box;
  box.write("cine.yaml", "");
  box.write("act1/intro.ron", valid_source());
  box.write("named.yaml", scene_with("type: effect", {"tick: 0, sound: bell"}));
  REQUIRE(cine_build({"."}, "game.cine").status == Status::Success);
  const ParsedText bounds("b.json", cine_bounds({"game.cine"}, {.format = "json"}).out);
  CHECK(bounds.text({"assets", "0", "id"}) == "act1/intro");
  CHECK(bounds.text({"assets", "1", "id"}) == "yard");
}

TEST_CASE("a faulty source leaves its old output untouched") {
  const Sandbox box;
  box.write("src/a.ron", valid_source());
  REQUIRE(cine_build({"src"}, "out").status == Status::Success);
  REQUIRE(cine_build({"src"}, "game.cine").status == Status::Success);
  const std::string old = read_text("out/a.cine");
  box.write("src/a.ron", faulty_source());
  box.write("src/b.ron", valid_source());

  const Outcome folder = cine_build({"src"}, "out");
  CHECK(folder.status == Status::FaultyContent);
  CHECK(contains(folder.err, "error[unknown-target]"));
  CHECK(read_text("out/a.cine") == old);
  CHECK(files_under("out") == Names{"out/a.cine", "out/b.cine"});
  CHECK(cine_build({"src"}, "game.cine").status == Status::FaultyContent);
  CHECK(read_text("game.cine") == old);
}

TEST_CASE("two sources may share neither an output nor an id in one output") {
  const Sandbox box;
  box.write("one/intro.ron", valid_source());
  box.write("two/intro.ron", valid_source());
  for (const auto& [output, rule] :
       {std::pair{"out", "[duplicate-output]"}, {"game.cine", "[duplicate-id]"}}) {
    const Outcome outcome = cine_build({"one", "two"}, output);
    CAPTURE(outcome.err);
    CHECK(outcome.status == Status::FaultyContent);
    CHECK(contains(outcome.err, rule));
    CHECK((contains(outcome.err, "one/intro.ron") && contains(outcome.err, "two/intro.ron")));
    CHECK_FALSE(std::filesystem::exists(output));
  }
  CHECK(cine_build({"."}, "out").status == Status::Success);
}

TEST_CASE("an output that cannot be written is a wrong call, and leaves nothing behind") {
  const Sandbox box;
  box.write("a.ron", valid_source());
  box.write("taken", "a file");
  box.write("folder.cine/kept", "");
  CHECK(cine_build({"a.ron"}, "taken").status == Status::WrongCall);
  CHECK(cine_build({"a.ron"}, "folder.cine").status == Status::WrongCall);
  CHECK(cine_build({"a.ron"}, "").status == Status::WrongCall);
  CHECK(files_under(".") == Names{"./a.ron", "./folder.cine/kept", "./taken"});
}

TEST_CASE("a pack does not depend on the order of its inputs, or on where they lie") {
  const Sandbox box;
  for (const std::string folder : {"here", "far/away"}) {
    box.write(folder + "/a.ron", valid_source());
    box.write(folder + "/b.yaml", sheet_with({}));
  }
  box.write("z/a.ron", valid_source());
  cine_build({"here"}, "1.cine");
  cine_build({"far/away/b.yaml", std::filesystem::absolute("far/away/a.ron").string()}, "2.cine");
  cine_build({"here/b.yaml", "z/a.ron"}, "3.cine");
  CHECK(read_text("1.cine") == read_text("2.cine"));
  CHECK(read_text("1.cine") == read_text("3.cine"));
}

}  // namespace cine::test
