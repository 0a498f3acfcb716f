#include "tests/cli/commands.hpp"

namespace cine::test {
namespace {

Outcome build_with(const Names& paths, const cli::BuildOptions& options) {
  return run_command(paths, [&](const cli::Context& call) { return run_build(call, options); });
}

Outcome cine_init(const std::string& folder) {
  return run_command({}, [&](const cli::Context& call) { return run_init(call, folder); });
}

}  // namespace

using std::filesystem::exists;

TEST_CASE("pruning is on request, and takes only cine's own outputs whose source is gone") {
  const Sandbox box;
  for (const char* name : {"in/kept.ron", "in/other.ron", "in/deep/gone.ron"})
    box.write(name, valid_source());
  cine_build({"in"}, "out");
  cine_build({"in"}, "out/pack.cine");
  box.write("out/notes.cine", "not baked");
  box.write("out/.cine-0123456789abcdef.tmp", "a build is writing this");
  std::filesystem::remove("in/deep/gone.ron");
  cine_build({"in"}, "out");
  CHECK(exists("out/deep/gone.cine"));

  box.write("in/other.ron", faulty_source());
  CHECK(build_with({"in"}, {.output = "out", .prunes = true}).status == Status::FaultyContent);
  CHECK(exists("out/deep/gone.cine"));
  box.write("in/other.ron", valid_source());
  CHECK(build_with({"in/kept.ron"}, {.output = "out", .prunes = true}).status == Status::WrongCall);
  CHECK(contains(build_with({"in"}, {.output = "out", .prunes = true}).out,
                 "Removed out/deep/gone.cine"));
  CHECK_FALSE(exists("out/deep"));
  for (const char* name :
       {"kept.cine", "other.cine", "pack.cine", "notes.cine", ".cine-0123456789abcdef.tmp"})
    CHECK(exists(std::string("out/") + name));
}

TEST_CASE("the depfile has the project, its scripts, stages and tracks") {
  const Sandbox box;
  REQUIRE(build_with({source_path("samples/dialogue/ferry.ron"),
                      source_path("samples/cutscenes/boarding.json")},
                     {.output = "my game.cine", .depfile = "game.d"})
              .status == Status::Success);
  const std::string rule = read_text("game.d");
  CHECK(rule.starts_with("my\\ game.cine: \\\n"));
  for (const char* name : {"cine.yaml", "game/ferry.lua", "rules/house.lua", "jetty.scene.json",
                           "to_the_cloud.ron", "harbour.rig.yaml", "voices/low.blip"})
    CHECK(contains(rule, name));
}

TEST_CASE("the header has a macro for each id, whatever its spelling") {
  const Sandbox box;
  box.write("cine.yaml", "names: {flags: [a-b, a_b, 'é\"?'], cameras: [Cut_Ridge]}\n");
  box.write("talks/first one.ron", valid_source());
  build_with({}, {.output = "game.cine", .header = "ids.h"});
  const std::string header = read_text("ids.h");
  CHECK(contains(header, "#define CINE_ID_ASSET_TALKS_FIRST_ONE \"talks/first one\"\n"));
  CHECK(contains(header, "#define CINE_ID_CAMERA_CUT_RIDGE \"Cut_Ridge\"\n"));
  CHECK(contains(header, R"(#define CINE_ID_FLAG_U00E9_ "\303\251\042\077")"));
  CHECK(contains(header, "CINE_ID_FLAG_A_B_"));
  CHECK_FALSE(contains(header, "CINE_ID_FLAG_A_B "));
}

TEST_CASE("a pack holds a string once, however many assets have it") {
  const Sandbox box;
  for (const char* name : {"a.ron", "b.ron"}) box.write(name, valid_source());
  cine_build({"."}, "game.cine");
  const std::string pack = read_text("game.cine");
  CHECK(contains(pack, "Hello."));
  CHECK(pack.find("Hello.") == pack.rfind("Hello."));
}

TEST_CASE("an output keeps its permissions, and a link to it") {
  const Sandbox box;
  box.write("a.ron", valid_source());
  std::filesystem::permissions(box.write("real.cine", ""), std::filesystem::perms::owner_all);
  std::filesystem::create_symlink("real.cine", "link.cine");
  cine_build({"a.ron"}, "link.cine");
  CHECK(read_text("real.cine").starts_with("CINE"));
  CHECK(std::filesystem::status("real.cine").permissions() == std::filesystem::perms::owner_all);
}

TEST_CASE("select and ignore narrow a report, but never hide what stops a play") {
  const Sandbox box;
  box.write("a.ron", source_with_warning());
  const auto status = [](const Names& select, const Names& ignore) {
    return cine_check({"."}, {.deny_warnings = true, .select = select, .ignore = ignore}).status;
  };
  CHECK(status({}, {}) == Status::FaultyContent);
  CHECK(build_with({"."}, {.output = "out", .deny_warnings = true}).status ==
        Status::FaultyContent);
  CHECK_FALSE(exists("out"));
  CHECK(status({"unreachable-node"}, {}) == Status::FaultyContent);
  CHECK(status({"reading-speed"}, {}) == Status::Success);
  CHECK(status({}, {"unreachable-node"}) == Status::Success);
  CHECK(status({}, {"unreachable-nod"}) == Status::WrongCall);
  box.write("a.ron", faulty_source());
  CHECK(status({"reading-speed"}, {"unknown-target"}) == Status::FaultyContent);
}

TEST_CASE("a new project has no faults and passes its test, and nothing is overwritten") {
  const Sandbox box;
  REQUIRE(cine_init("new").status == Status::Success);
  CHECK(cine_check({"new"}).out == "Checked 5 assets: no faults.\n");
  CHECK(cine_test({"new"}).status == Status::Success);
  box.write("old/dialogue/gate.ron", "mine");
  CHECK(cine_init("old").status == Status::WrongCall);
  CHECK(read_text("old/dialogue/gate.ron") == "mine");
  CHECK_FALSE(exists("old/cine.yaml"));
}

TEST_CASE(
    "the depfile has the folders that patterns search, and warns of names that it cannot hold") {
  const Sandbox box;
  box.write("cine.yaml", "sources: [in]\nnames: {sounds: [{files: sfx/*.ogg}]}");
  box.write("sfx/bell.ogg", "");
  box.write("in/50%.ron", valid_source());
  CHECK(contains(build_with({}, {.output = "game.cine", .depfile = "game.d"}).err,
                 "misreads `in/50%.ron`"));
  CHECK(contains(read_text("game.d"), "\nsfx:\n"));
}

TEST_CASE("no output replaces a source, or another output") {
  const Sandbox box;
  box.write("cine.yaml", "");
  box.write("a.ron", valid_source());
  box.write("b.ron", valid_source());
  std::filesystem::create_symlink("b.ron", "link.txt");
  const std::string path = GENERATE("cine.yaml", "a.ron", "b.ron", "link.txt");
  const std::string before = read_text(path);
  const std::vector<std::function<Status(const cli::Context&)>> commands{
      [&](auto& call) { return run_build(call, {.output = "a.cine", .depfile = path}); },
      [&](auto& call) { return run_build(call, {.output = "a.cine", .header = path}); },
      [&](auto& call) { return run_build(call, {.output = "a.cine", .header = "./a.cine"}); },
      [&](auto& call) {
        return run_graph(call, {"dot", path});
      },
      [&](auto& call) {
        return run_export(call, {"csv", path}, {});
      },
      [&](auto& call) {
        return run_export(call, {"srt", path}, {});
      },
      [&](auto& call) {
        return run_convert(call, {"ron", path});
      },
      [&](auto& call) { return run_preview(call, {path}); }};
  for (const auto& command : commands)
    CHECK(run_command({"a.ron"}, command).status == Status::WrongCall);
  CHECK(read_text(path) == before);
}

TEST_CASE("an output goes through a link, even to a file that is yet to be") {
  const Sandbox box;
  std::filesystem::create_symlink("real.cine", "link.cine");
  cine_build({box.write("a.ron", valid_source())}, "link.cine");
  CHECK(exists("real.cine"));
}

}  // namespace cine::test
