#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace cine::test {

TEST_CASE("the sample game has no faults, and leaves out its broken files") {
  CHECK(rules_of(check({source_path("samples")})) == Names{});
  CHECK_FALSE(check({source_path("samples/broken")}).empty());
}

}  // namespace cine::test
