#include <cstdlib>
#include <random>
#include <set>

#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "tests/support/content.hpp"

// Which files a walk leaves out, and how the report counts them.

namespace cine::test {
namespace {

/// Runs git with none of the user's settings, and returns its standard output.
std::string run_git(const std::string& arguments) {
  const std::string command =
      "env -i PATH=\"$PATH\" GIT_CONFIG_NOSYSTEM=1 git -c core.ignoreCase=false " + arguments +
      " >git.out";
  REQUIRE(std::system(command.c_str()) == 0);  // NOLINT(cert-env33-c,concurrency-mt-unsafe)
  return read_text("git.out");
}

/// Writes folders of files with `.gitignore` files whose patterns nearly match them.
class IgnoreWriter {
 public:
  explicit IgnoreWriter(unsigned seed) : random_(seed) {}

  /// Returns the paths of the files.
  Names write(const Sandbox& box, const std::string& top) {
    const std::string inner = name();
    Names below;
    Names all;
    for (int count = 0; count < 8; ++count) {
      below.push_back(one_of({"", name() + "/", name() + "/" + name() + "/"}) + name() + ".json");
      all.push_back(one_of({"", inner + "/"}) + below.back());
    }
    box.write(top + ".gitignore", ignore_file(all));
    box.write(top + inner + "/.gitignore", ignore_file(below));
    for (std::string& path : all) box.write(path.insert(0, top), "");
    return all;
  }

 private:
  std::string one_of(const Names& choices) { return choices[random_() % choices.size()]; }
  bool one_in(unsigned count) { return random_() % count == 0; }

  std::string name() {
    return one_of(
        {"a", "a", "old", "B1", "a b", "c ", "]", "[d]", "-", "é", "#a", "!a", "*", "e\\"});
  }

  std::string disguised(const std::string& byte) {
    if (one_in(3)) {
      const std::string name =
          one_of({"alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct",
                  "space", "upper", "xdigit", "word", ""});
      return one_of({"[", "[!", "[a-"}) + "[:" + name + one_of({":]]", ":]]", ":]-z]", "]]"});
    }
    return one_of({"?", "*", "**", "", "\\" + byte, "[" + byte + "]", "[\\" + byte + "]", "[!]]",
                   "[]-b]", "[^a-c]", "[" + byte + "-!]", "[#-\\" + byte + "]", "[a-c-e]", "[x-]",
                   "[!/]", "["});
  }

  std::string pattern_near(const std::string& path) {
    const std::vector<std::string_view> parts = paths::components(path);
    const std::size_t first = one_in(2) ? 0 : random_() % parts.size();
    const std::size_t last = first + random_() % (parts.size() - first);
    std::string pattern = one_of({"", "", "", "", "/", "**/", "/**/", "./", " "});
    for (std::size_t index = first; index <= last; ++index) {
      if (index > first) pattern += one_of({"/", "/", "/", "/**/", "\\/", "/**\\/", "//"});
      if (one_in(5)) {
        pattern += one_of({"*", "**", "***", "*.json", "."});
        continue;
      }
      for (const char byte : parts[index])
        pattern += one_in(6) ? disguised({byte}) : std::string{byte};
    }
    return pattern + one_of({"", "", "", "", "/", "/**", "/**/", "/*", "  ", "\\ ", "\\", "\t"});
  }

  /// Versions of git disagree about a pattern with a slash whose first wildcard is a `**` that
  /// follows part of a name. cine does as git's manual says.
  static bool depends_on_version(const std::string& pattern) {
    const std::size_t wildcard = pattern.find_first_of("*?[\\");
    return wildcard != kNowhere && wildcard > 0 && pattern[wildcard - 1] != '/' &&
           pattern.substr(wildcard).starts_with("**") && contains(pattern, "/");
  }

  std::string ignore_file(const Names& paths) {
    std::string text = one_of({"", "", "\xEF\xBB\xBF", "# caf\xE9\n", "/\n", ".\n", "!\n"});
    for (auto count = 1 + random_() % 5; count > 0; --count) {
      const std::string pattern = pattern_near(one_of(paths));
      if (!depends_on_version(pattern)) text += one_of({"", "", "!"}) + pattern;
      text += count > 1 ? one_of({"\n", "\n", "\r\n", "\n\n", "\r\r\n"}) : one_of({"", "\n", "\r"});
    }
    return text;
  }

  std::mt19937 random_;
};

std::string summary_of(const Names& paths = {"."}) {
  return run_command(paths, [](const cli::Context& call) { return run_check(call, {}); }).out;
}

}  // namespace

TEST_CASE("a walk leaves out just what git ignores", "[property]") {
  const Sandbox box;
  run_git("init -q");
  std::set<std::string> written;
  for (unsigned seed = 0; seed < rounds(400); ++seed) {
    const Names paths = IgnoreWriter(seed).write(box, fmt::format("{}/", seed));
    written.insert(paths.begin(), paths.end());
  }
  std::string question;
  for (const std::string& path : written) question += path + '\0';
  const std::string answer = run_git("check-ignore -z --stdin <" + box.write("git.in", question));
  std::set<std::string> ignored;
  for (std::string_view rest = answer; !rest.empty();) ignored.emplace(take_until(rest, '\0'));
  CHECK(ignored.size() > written.size() / 10);

  Files files;
  driver::Projects projects(files, {.scripts = cli::lua_engine()});
  std::set<std::string> found;
  for (const driver::Input& input : driver::find_inputs(files, projects, Names{"."}).files)
    found.insert(input.path);
  for (const std::string& path : written) {
    if (found.contains(path) != ignored.contains(path)) continue;
    FAIL_CHECK((ignored.contains(path) ? "only git ignores " : "only cine ignores ")
               << path << ", with\n"
               << read_text(path.substr(0, path.find('/')) + "/.gitignore"));
  }
}

TEST_CASE("a .gitignore counts neither through a link nor in a repository below it") {
  const Sandbox box;
  box.write(".gitignore", "*.ron\n");
  box.write("own/.git", "gitdir: elsewhere\n");
  box.write("own/a.ron", "Track(points: [(0, 0, 0), (1, 0, 0)], secs: 9)");
  box.write("patterns", "*.yaml\n");
  box.write("linked/b.yaml", sheet_with({}));
  std::filesystem::create_symlink("../patterns", "linked/.gitignore");
  CHECK(contains(summary_of(), "Checked 2 assets:"));
}

TEST_CASE("the report counts the assets that are ignored or hidden") {
  const Sandbox box;
  box.write(".gitignore", "old/\n*.bak.yaml\n");
  for (const char* path : {"a.yaml", "a.bak.yaml", "old/act/b.yaml", ".drafts/c.yaml",
                           "node_modules/d.yaml", ".git/e.yaml"})
    box.write(path, sheet_with({}));
  box.write("old/settings.json", R"({"sound": {"id": 1, "duration": 2}})");
  CHECK(summary_of() == "Checked 1 asset (left out 3 ignored or hidden assets): no faults.\n");
  CHECK(contains(summary_of({".", "old"}), "Checked 2 assets (skipped 1 other file; left out 2 "));
  const Outcome json = run_command(
      {"."}, [](const cli::Context& call) { return run_check(call, {.format = "json"}); });
  CHECK(contains(json.out, "\"left_out\": 3,\n  \"left_out_exact\": true,"));

  box.write("cine.yaml", "exclude: [old, .drafts, '*.bak.yaml']");
  CHECK(summary_of() == "Checked 1 asset: no faults.\n");
}

TEST_CASE("counting what is left out takes limited work, and adds no dependency") {
  const Sandbox box;
  box.write(".gitignore", "Library/\n");
  box.write("a.yaml", sheet_with({}));
  box.write("Library/copy.yaml", sheet_with({}));
  for (int index = 0; index < 2000; ++index)
    box.write(fmt::format("Library/{}/{}.json", index % 50, index), "{}");
  Files files;
  const driver::Compilation compilation(files, {.scripts = cli::lua_engine(), .paths = {"."}});
  CHECK(compilation.left_out().cost <= 400);
  CHECK(contains(summary_of(), "left out at least 1 ignored or hidden asset)"));
  for (const std::string& path : files.needed_so_far()) CHECK_FALSE(contains(path, "Library"));
  CHECK_FALSE(files.listed_so_far().contains("Library"));
}

}  // namespace cine::test
