#include "compiler/base/unicode.hpp"
#include "tests/support/content.hpp"

namespace cine::test {

TEST_CASE("a project may require a version of cine, and pin that of Unicode") {
  const std::string own(unicode_version());
  const std::string major = own.substr(0, own.find('.'));
  const std::vector<std::pair<std::string, std::string>> requirements{
      {"0.1", ""},
      {"'0.1.0'", ""},
      {"{cine: '0.1', unicode: " + own + "}", ""},
      {"{unicode: " + major + "}", ""},
      {"{unicode: " + major + ".9}", "requires Unicode " + major + ".9"},
      {"{unicode: '9.0'}", "by Unicode " + own},
      {"{unicode: 99}", "requires Unicode 99"},
      {"{unicode: latest}", "must be a version"},
      {"{unicod: " + own + "}", "no field `unicod`"},
      {"99.1", "requires cine 99.1"},
      {"{cine: 99, fonts: 2}", "requires cine 99"},
      {"0.1.0.0", "must be a version"},
      {"[0.1]", "must be"}};
  for (const auto& [written, fault] : requirements) {
    CAPTURE(written);
    const Sandbox box;
    box.write("cine.yaml", "requires: " + written);
    box.write("a.yaml", sheet_with({}));
    if (fault.empty()) {
      CHECK(listing_of(check()).empty());
    } else {
      CHECK(only_finding(check()).is_error);
      CHECK(contains(listing_of(check()), fault));
    }
  }
}

}  // namespace cine::test
