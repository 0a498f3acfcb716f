#include "tests/fuzz/targets.hpp"
#include "tests/support/content.hpp"

namespace cine::test {

TEST_CASE("the fuzzers' seeds, and all that they have found, keep every promise") {
  for (const fuzz::FuzzTarget& target : fuzz::targets()) {
    CAPTURE(std::string(target.name));
    for (const std::string& seed : target.seeds()) CHECK_NOTHROW(target.run(seed));
    std::error_code none_found;
    for (const auto& find : std::filesystem::directory_iterator(
             source_path(fmt::format("tests/fuzz/finds/{}", target.name)), none_found)) {
      CAPTURE(find.path().string());
      CHECK_NOTHROW(target.run(read_text(find.path().string())));
    }
  }
}

}  // namespace cine::test
