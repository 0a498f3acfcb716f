#include "compiler/read/project/requirements.hpp"

#include <charconv>

#include "cine/cine.h"
#include "compiler/base/unicode.hpp"

namespace cine::read {
namespace {

constexpr auto kRequirementFields = std::to_array<Field>({
    {"cine", &types::kLabel, kOptional,
     "The oldest version of cine that may read the project. It may also be written by itself."},
    {"unicode", &types::kLabel, kOptional,
     "The version of Unicode that cine must count characters by, as `cine --version` prints it. "
     "Only the parts that are written are compared."},
});
constexpr Table kRequirementTable{"", "`requires`", kRequirementFields, 1};

/// One to three numbers, the most significant first.
using Version = std::vector<int>;

/// Returns an empty version if the text is none.
Version parse_version(std::string_view text) {
  Version version;
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); version.size() < 3; ++at) {
    const std::from_chars_result result = std::from_chars(at, end, version.emplace_back());
    at = result.ptr;
    if (result.ec != std::errc{}) break;
    if (at == end) return version;
    if (*at != '.') break;
  }
  return {};
}

bool check_cine_version(Decoder& decoder, const syntax::Node* required) {
  if (required == nullptr || required->is_container() || required->is_null()) return true;
  const Version wanted = parse_version(required->text);
  if (wanted.empty())
    decoder.at(rules::kBadValue, required->span, "`requires` must be a version such as \"0.1\"");
  if (wanted <= parse_version(cine_version())) return true;
  decoder
      .at(rules::kBadValue, required->span, "this project requires cine {}, but this is {}",
          required->text, cine_version())
      .help("install a newer cine");
  return false;
}

void check_unicode_version(Decoder& decoder, const Value& required) {
  if (!required) return;
  const Version wanted = parse_version(required.text);
  const Version actual = parse_version(unicode_version());
  if (wanted.empty()) {
    decoder.at(rules::kBadValue, required.span(), "`unicode` must be a version such as \"{}\"",
               unicode_version());
  } else if (std::ranges::mismatch(wanted, actual).in1 != wanted.end()) {
    decoder
        .at(rules::kBadValue, required.span(),
            "this project requires Unicode {}, but this cine counts characters by Unicode {}",
            required.text, unicode_version())
        .help("use a build of cine with that version, or change it here and review each `at_char`");
  }
}

}  // namespace

constexpr Type kRequirements = record_of(kRequirementTable);

bool check_requirements(Decoder& decoder, const syntax::Node* written) {
  if (written == nullptr || written->is_null()) return true;
  // A newer cine may know more requirements, so its version is checked before they are decoded.
  const bool has_fields = written->shape == syntax::Shape::Map;
  if (!check_cine_version(decoder, has_fields ? written->find("cine") : written)) return false;
  check_unicode_version(decoder, decoder.record(*written, kRequirementTable)["unicode"]);
  return true;
}

}  // namespace cine::read
