#include <sstream>

#include "tests/support/content.hpp"

namespace cine::test {

TEST_CASE("includes run one way, from cli through validate and compiler to runtime") {
  const Names layers{"runtime", "compiler", "validate", "cli", "tests"};
  for (std::size_t layer = 0; layer + 1 < layers.size(); ++layer) {
    Names upward;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(source_path(layers[layer]))) {
      if (!entry.is_regular_file()) continue;
      std::istringstream lines(read_text(entry.path().string()));
      for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("#include ")) continue;
        const std::string header = line.substr(line.find_first_of("\"<") + 1);
        const std::string folder = header.substr(0, header.find('/'));
        const auto own = layers.begin() + static_cast<std::ptrdiff_t>(layer);
        if (folder == ".." || std::find(own + 1, layers.end(), folder) != layers.end())
          upward.push_back(entry.path().string() + ": " + line);
      }
    }
    CHECK(upward == Names{});
  }
}

}  // namespace cine::test
