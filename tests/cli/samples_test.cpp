#include "tests/cli/commands.hpp"

namespace cine::test {

TEST_CASE("the sample game has no faults, and leaves out its broken files") {
  CHECK(rules_of(check({source_path("samples")})) == Names{});
  CHECK_FALSE(check({source_path("samples/broken")}).empty());
}

TEST_CASE("the sample game's own tests pass, and reach all of its dialogue") {
  const Outcome outcome = cine_test({source_path("samples")});
  INFO(outcome.out);
  CHECK(outcome.status == Status::Success);
  CHECK_FALSE(contains(outcome.out, "Not reached"));
}

}  // namespace cine::test
