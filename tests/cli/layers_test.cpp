#include <regex>
#include <set>
#include <sstream>

#include "tests/support/content.hpp"

namespace cine::test {
namespace {

namespace fs = std::filesystem;

/// Every folder of C++ outside the tests. A file may include from its own folder and earlier ones.
Names folders_in_order() {
  return {
      // clang-format off
      "runtime/include/cine", "runtime/math", "runtime/format", "runtime/story",
      "runtime/player", "runtime/api", "runtime/director", "runtime/trace", "runtime/lua",

      "compiler/base", "compiler/locale", "compiler/source", "compiler/diagnostics", "compiler/geometry",
      "compiler/ir", "compiler/bake",
      "compiler/syntax", "compiler/syntax/yarn", "compiler/syntax/strings", "compiler/syntax/media",
      "compiler/syntax/gltf",
      "compiler/schema", "compiler/read",
      "compiler/read/scene",
      "compiler/read/cues", "compiler/read/story", "compiler/read/dialogue", "compiler/read/camera",
      "compiler/read/project", "compiler/read/yarn", "compiler/read/translation",
      "compiler/read/outline",

      "validate/project", "validate/languages", "validate/schedule", "validate/flow/model", "validate/flow/search",
      "validate/flow", "validate/bounds", "validate/sim", "validate/footage",
      "validate/rules", "validate/driver",

      "cli/platform", "cli/platform/posix", "cli/platform/windows", "cli/platform/node",
      "cli/report", "cli/lua", "cli/lua/house_rules", "cli/lua/testing",
      "cli/export", "cli/export/convert", "cli/export/strings", "cli/export/gltf",
      "cli/lsp", "cli/preview/engine", "cli/preview", "cli/commands/build",
      "cli/commands/check", "cli/commands/play", "cli/commands/shell", "cli/commands/tag",
      "cli/commands", "cli",
      // clang-format on
  };
}

struct Include {
  std::string file;    ///< The path from the top of the checkout.
  std::string header;  ///< As written, without its quotes or brackets.
  bool is_quoted = false;
};

std::vector<Include> includes_in(const std::string& file, const std::string& text) {
  std::vector<Include> includes;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#include ")) continue;
    const std::size_t open = line.find_first_of("\"<");
    const std::size_t close = line.find_first_of("\">", open + 1);
    includes.push_back({file, line.substr(open + 1, close - open - 1), line[open] == '"'});
  }
  return includes;
}

std::vector<Include> all_includes() {
  std::vector<Include> all;
  for (const char* layer : {"runtime", "compiler", "validate", "cli"}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source_path(layer))) {
      const fs::path extension = entry.path().extension();
      if (extension != ".cpp" && extension != ".hpp" && extension != ".h") continue;
      const std::string file = fs::relative(entry.path(), source_path("")).generic_string();
      std::ranges::copy(includes_in(file, read_text(entry.path().string())),
                        std::back_inserter(all));
    }
  }
  return all;
}

/// False too if either folder is not listed, so that a new folder must be given its place.
bool follows_the_order(const Include& include) {
  static const Names order = folders_in_order();
  const auto place_of = [](const std::string& path) {
    return std::ranges::find(order, fs::path(path).parent_path().generic_string());
  };
  const auto from = place_of(include.file);
  if (from == order.end()) return false;
  const bool is_public = include.header.starts_with("cine/") || include.header.ends_with(".h");
  if (!include.is_quoted || is_public) return true;
  return place_of(include.header) <= from;
}

bool is_system_specific(const Include& include) {
  static const std::regex headers(
      "sys/"
      ".*|csignal|csetjmp|(dirent|dlfcn|fcntl|io|malloc|poll|pthread|setjmp|signal|spawn|termios|"
      "unistd|windows)\\.h");
  return std::regex_match(include.header, headers);
}

}  // namespace

TEST_CASE("includes run one way, between the layers and between the folders within them") {
  const std::vector<Include> includes = all_includes();
  REQUIRE(includes.size() > 500);
  Names out_of_order;
  for (const Include& include : includes) {
    if (!follows_the_order(include)) out_of_order.push_back(include.file + ": " + include.header);
  }
  CHECK(out_of_order == Names{});
}

TEST_CASE("the order of folders refuses an include that goes up, at any depth") {
  CHECK(follows_the_order({"cli/lua/testing/a.cpp", "cli/lua/b.hpp", true}));
  CHECK_FALSE(follows_the_order({"cli/lua/b.cpp", "cli/lua/testing/a.hpp", true}));
  CHECK_FALSE(follows_the_order({"compiler/ir/a.cpp", "compiler/syntax/tree.hpp", true}));
  CHECK_FALSE(follows_the_order({"validate/driver/a.cpp", "cli/platform/b.hpp", true}));
  CHECK_FALSE(follows_the_order({"cli/lsp/a.cpp", "../commands/b.hpp", true}));
  CHECK_FALSE(follows_the_order({"cli/unlisted/a.cpp", "vector", false}));
}

TEST_CASE("no path goes to the disk as a plain string, which Windows would misread") {
  const std::regex plain(
      R"((filesystem|fs)::(?!path\b)[a-z_]+\((?!disk_path|fs::|std::file)[^;()]+,)");
  CHECK(std::regex_search("fs::remove(name, error);", plain));
  std::set<std::string> users;
  for (const Include& include : all_includes()) {
    if (include.header == "filesystem" && !include.file.starts_with("cli/platform/"))
      users.insert(include.file);
  }
  REQUIRE(users.size() > 5);
  for (const std::string& file : users) {
    INFO(file);
    CHECK_FALSE(std::regex_search(read_text(source_path(file)), plain));
  }
}

TEST_CASE(
    "only cli/platform and the listing of folders include the headers of an operating system") {
  std::size_t in_platform = 0;
  Names elsewhere;
  for (const Include& include : all_includes()) {
    if (!is_system_specific(include)) continue;
    if (include.file.starts_with("cli/platform/") || include.file == "compiler/base/disk.cpp") {
      ++in_platform;
    } else {
      elsewhere.push_back(include.file + ": " + include.header);
    }
  }
  CHECK(in_platform > 0);
  CHECK(elsewhere == Names{});
}

}  // namespace cine::test
