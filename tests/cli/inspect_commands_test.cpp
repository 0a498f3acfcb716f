#include "tests/cli/commands.hpp"
#include "validate/rules/registry.hpp"

// The commands that inspect content: bounds, dump and explain.

namespace cine::test {
namespace {

Outcome cine_explain(std::string_view rule) {
  return run_command({}, [&](const cli::Context& call) { return run_explain(call, rule); });
}

}  // namespace

TEST_CASE("bounds gives the same figures for a source and its output") {
  const Sandbox box;
  box.write("a.yaml", sheet_with({"at: 1, do: walk, who: ada, to: well, gear: null",
                                  "at: 3, do: wait, who: ada"}));
  cine_build({"a.yaml"}, "a.cine");
  const std::map<std::string, std::string> figures{
      {"id", "a"},       {"kind", "cues"}, {"shortest", "10"},    {"longest", "16"},
      {"exact", "true"}, {"coarse", "18"}, {"longest_once", "16"}};
  for (const char* path : {"a.yaml", "a.cine"}) {
    const ParsedText json("b.json", cine_bounds({path}, {.format = "json"}).out);
    for (const auto& [field, value] : figures) CHECK(json.text({"assets", "0", field}) == value);
    CHECK(json.node({"assets", "0", "loop"}).is_null());
    CHECK(json.text({"assets", "0", "route", "0", "seconds"}) == "6");
  }
}

TEST_CASE("a budget is met exactly, and never by a loop") {
  const Sandbox box;
  box.write("a.ron", valid_source());
  box.write("loop.ron", dialogue_with({R"(Choice(id: 0, options: [("Again", 0), ("Go", 99)]))"}));
  CHECK(cine_bounds({"a.ron"}, {.budget = 0.6}).status == Status::Success);
  CHECK(cine_bounds({"a.ron"}, {.budget = 0.599}).status == Status::FaultyContent);
  CHECK(cine_bounds({"a.ron"}, {.budget = -1}).status == Status::WrongCall);
  CHECK(cine_bounds({"loop.ron"}).status == Status::Success);
  CHECK(cine_bounds({"loop.ron"}, {.budget = 1e6}).status == Status::FaultyContent);
  const ParsedText json("b.json", cine_bounds({"loop.ron"}, {.format = "json"}).out);
  CHECK(json.node({"assets", "0", "longest"}).is_null());
  CHECK(json.node({"assets", "0", "loop"}).items().size() == 1);
}

TEST_CASE("the table of bounds has totals, and leaves faults to standard error") {
  const Sandbox box;
  box.write("a.ron", valid_source());
  box.write("b.ron", valid_source());
  box.write("c.ron", faulty_source());
  const Outcome outcome = cine_bounds({"."});
  CHECK(outcome.status == Status::FaultyContent);
  CHECK(contains(outcome.out, "2 assets"));
  CHECK(contains(outcome.out, "1.200 s"));
  CHECK(contains(outcome.err, "c.ron:2:35"));
}

TEST_CASE("dump prints the same JSON for a source and its output") {
  const Sandbox box;
  box.write("a.ron", valid_source());
  cine_build({"a.ron"}, "a.cine");
  const Outcome dumped = cine_dump("a.ron");
  CHECK(ParsedText("a.json", dumped.out).text({"assets", "0", "kind"}) == "dialogue");
  CHECK(contains(dumped.out, "\"Hello.\""));
  CHECK(cine_dump("a.cine").out == dumped.out);
}

TEST_CASE("a damaged or empty output is faulty content to every command") {
  const Sandbox box;
  std::string bytes = bake_text("a.ron", valid_source());
  box.write("short.cine", bytes.substr(0, bytes.size() - 1));
  bytes[bytes.size() / 2] ^= 1;
  box.write("flipped.cine", bytes);
  box.write("empty.cine", "");
  for (const char* path : {"short.cine", "flipped.cine", "empty.cine"}) {
    for (const Outcome& outcome : {cine_dump(path), cine_play(path), cine_bounds({path})}) {
      CHECK(outcome.status == Status::FaultyContent);
      CHECK(contains(outcome.err, path));
      CHECK(outcome.out.empty());
    }
  }
  CHECK(cine_dump("absent.cine").status == Status::WrongCall);
  CHECK(cine_dump(".").status == Status::WrongCall);
}

TEST_CASE("explain lists every rule, explains each, and suggests one for a misspelt name") {
  const std::string list = cine_explain("").out;
  for (const Rule* rule : validate::all_rules()) {
    CHECK(contains(list, rule->name));
    CHECK(contains(cine_explain(rule->name).out, rule->summary));
  }
  CHECK(contains(cine_explain("reading-speed").out, "per_second: 20"));
  const Outcome misspelt = cine_explain("no-way-ot");
  CHECK(misspelt.status == Status::WrongCall);
  CHECK(contains(misspelt.err, "`no-way-out`"));
}

}  // namespace cine::test
