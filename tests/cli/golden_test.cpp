#include <set>
#include <sstream>

#include "tests/support/content.hpp"
#include "validate/rules/registry.hpp"

// Each folder of tests/golden is a case. It holds sources, and `diagnostics.txt` with what
// `cine check .` prints for them; a `command.txt` such as `build .` or `check lamp.ron` replaces
// that call. Unless the case fails, `trace.txt` holds what `cine play` prints for each asset. The
// prefix `fail_`, `warn_` or `pass_` fixes the verdict, which recording anew cannot change.

namespace cine::test {
namespace {

Names golden_cases() {
  Names names;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/golden"))) {
    if (entry.is_directory()) names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

Outcome run_golden_command() {
  std::istringstream words(std::filesystem::exists("command.txt") ? read_text("command.txt")
                                                                  : "check .");
  std::string command;
  std::string path;
  words >> command >> path;
  return run_command({path}, [&](const cli::Context& context) {
    return command == "build" ? cli::run_build(context, {"baked"}) : cli::run_check(context, {});
  });
}

std::string trace_every_asset() {
  Files files;
  const driver::Compilation compilation(files, {.scripts = cli::lua_engine(), .paths = {"."}});
  std::string traces;
  for (const driver::Unit& unit : compilation.units()) {
    if (!unit.can_play || unit.asset->kind == wire::AssetKind::Rig) continue;
    const Outcome played = run_command(
        {unit.input.path}, [](const cli::Context& context) { return cli::run_play(context, {}); });
    CHECK(played.status == Status::Success);
    traces += unit.input.path + "\n" + played.out;
  }
  return traces;
}

}  // namespace

TEST_CASE("golden cases give their recorded diagnostics and traces") {
  for (const std::string& name : golden_cases()) {
    CAPTURE(name);
    const std::string folder = source_path("tests/golden/" + name);
    const Sandbox sandbox;
    std::filesystem::copy(folder, ".", std::filesystem::copy_options::recursive);
    const Outcome outcome = run_golden_command();
    const std::string printed = outcome.out + outcome.err;
    expect_golden(folder + "/diagnostics.txt", printed);
    if (name.starts_with("fail_")) {
      CHECK(outcome.status == Status::FaultyContent);
      continue;
    }
    CHECK(outcome.status == Status::Success);
    CHECK(name.starts_with(contains(printed, "warning[") ? "warn_" : "pass_"));
    expect_golden(folder + "/trace.txt", trace_every_asset());
  }
}

TEST_CASE("every rule has an explanation, an example and a golden case") {
  std::string recorded;
  for (const std::string& name : golden_cases())
    recorded += read_text(source_path("tests/golden/" + name + "/diagnostics.txt"));
  std::set<std::string_view> names;
  for (const Rule* rule : validate::all_rules()) {
    CAPTURE(std::string(rule->name));
    CHECK(names.insert(rule->name).second);
    CHECK_FALSE(rule->summary.empty());
    CHECK_FALSE(rule->explanation.empty());
    CHECK_FALSE(rule->example.empty());
    const bool is_raised = contains(recorded, fmt::format("[{}]: ", rule->name));
    CHECK(is_raised);
  }
}

}  // namespace cine::test
