#include "tests/support/sandbox.hpp"

#include <cstdlib>
#include <fstream>
#include <random>

#include "cli/report/messages.hpp"
#include "cli/report/report.hpp"
#include "compiler/bake/bake.hpp"
#include "tests/support/catch.hpp"

namespace cine::test {
namespace {

namespace fs = std::filesystem;

/// No project or stage lies in or above this folder.
constexpr std::string_view kNoFolder = "/cine-tests/no/such/folder/";

Findings findings_of(const driver::Compilation& compilation) {
  Findings findings;
  cli::LineIndexes lines;
  for (const Diagnostic& diagnostic : compilation.diagnostics()) {
    const Position at = lines.of(*diagnostic.file).position(diagnostic.span.begin);
    findings.push_back({std::string(diagnostic.rule->name), diagnostic.severity == Severity::Error,
                        diagnostic.file->path, at.line, at.column,
                        std::string(diagnostic.file->spelling(diagnostic.span)), diagnostic.cue,
                        diagnostic.message, diagnostic.help});
  }
  return findings;
}

driver::Request unsaved(Files& files, const std::string& name, std::string_view text) {
  const std::string path = std::string(kNoFolder) + name;
  files.set_unsaved(path, std::string(text));
  return {.scripts = cli::lua_engine(), .paths = {path}, .workers = {.jobs = 1}};
}

driver::Unit& playable(driver::Compilation& compilation) {
  driver::Unit& unit = compilation.units().front();
  if (unit.can_play) return unit;
  cli::Output faults;
  cli::write_short(compilation.diagnostics(), faults);
  throw std::runtime_error("this content cannot play:\n" + faults.text());
}

}  // namespace

Names rules_of(const Findings& findings) {
  Names rules;
  for (const Finding& finding : findings) rules.push_back(finding.rule);
  return rules;
}

Outcome run_command(const Names& paths, const std::function<Status(const cli::Context&)>& command) {
  Files files;
  cli::Console console;
  Status status = Status::Success;
  try {
    status = command({files, console, {.scripts = cli::lua_engine(), .paths = paths}});
  } catch (const Failure& failure) {
    status = failure.status();
    cli::write_error(console, failure.what());
  }
  return {status, console.out.text(), console.err.text()};
}

Sandbox::Sandbox()
    : previous_(fs::current_path()),
      root_(fs::temp_directory_path() / ("cine-test-" + std::to_string(std::random_device{}()))) {
  fs::create_directories(root_ / "a/b/game");
  fs::current_path(root_ / "a/b/game");
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(root_, ignored);
}

std::string Sandbox::write(const std::string& path, std::string_view content) const {
  const fs::path whole = root_ / "a/b/game" / path;
  fs::create_directories(whole.parent_path());
  std::ofstream(whole, std::ios::binary) << content;
  return path;
}

std::string read_text(const std::string& path) {
  std::error_code error;
  std::string text = read_file(path, SIZE_MAX, error);
  if (error) throw std::system_error(error, path);
  return text;
}

Findings check(const Names& paths) {
  Files files;
  return findings_of(driver::Compilation(files, {.scripts = cli::lua_engine(), .paths = paths}));
}

Findings check_request(Files& files, const driver::Request& request) {
  return findings_of(driver::Compilation(files, request));
}

Findings check_text(const std::string& name, std::string_view text) {
  Files files;
  return findings_of(driver::Compilation(files, unsaved(files, name, text)));
}

std::string bake_text(const std::string& name, std::string_view text) {
  Files files;
  driver::Compilation compilation(files, unsaved(files, name, text));
  return bake::bake(std::array<const ir::Asset*, 1>{&*playable(compilation).asset});
}

BakedPack open_text(const std::string& name, std::string_view text) {
  Files files;
  files.set_unsaved("baked.cine", bake_text(name, text));
  return BakedPack::load(files, "baked.cine");
}

std::string source_path(std::string_view relative) {
  return std::string(CINE_SOURCE_DIR "/") + std::string(relative);
}

void expect_golden(const std::string& path, const std::string& actual) {
  if (std::getenv("CINE_UPDATE_GOLDEN") != nullptr) std::ofstream(path, std::ios::binary) << actual;
  INFO("If the change is meant, run the tests with CINE_UPDATE_GOLDEN=1 and review " << path);
  CHECK(read_text(path) == actual);
}

unsigned rounds(unsigned usual) {
  const char* scale = std::getenv("CINE_TEST_SCALE");
  return scale != nullptr ? usual * static_cast<unsigned>(std::stoul(scale)) : usual;
}

}  // namespace cine::test
