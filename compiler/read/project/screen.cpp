#include "compiler/read/project/screen.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/base/read_number.hpp"
#include "compiler/base/strings.hpp"

namespace cine::read {
namespace {

constexpr Type kAspects = list_of(types::kLabel, 1);
constexpr auto kScreenFields = std::to_array<Field>({
    {"aspects", &kAspects, kOptional,
     "Every shape that the game ships in, as `\"4:3\"` or as a number; by default `\"16:9\"`."},
    {"bars", &types::kLabel, kOptional,
     "The shape of the picture between the bars; by default 2.39."},
});
constexpr Table kScreenTable{"", "`screen`", kScreenFields};

/// Returns 0 for what is not a number.
double side_of_aspect(std::string_view text) {
  return read_finite_number(trim(text)).value_or(0);
}

std::optional<double> read_aspect(Decoder& decoder, const Value& aspect) {
  if (!aspect) return {};
  std::string_view height = aspect.text;
  const double width = side_of_aspect(take_until(height, ':'));
  const double ratio = height.empty() ? width : width / side_of_aspect(height);
  if (width > 0 && ratio >= 0.1 && ratio <= 10) return ratio;
  decoder
      .at(rules::kBadValue, aspect.span(), "{} is not the shape of a screen", quoted(aspect.text))
      .help("write it as `\"16:9\"` or as `1.78`");
  return {};
}

}  // namespace

constexpr Type kScreen = record_of(kScreenTable);

std::optional<Screen> read_screen(Decoder& decoder, const Value& field) {
  const Record fields = decoder.record(field);
  if (!fields) return {};
  Screen screen;
  screen.bars = read_aspect(decoder, fields["bars"]).value_or(screen.bars);
  for (const syntax::Node& item : fields["aspects"].items()) {
    const Value aspect = decoder.value(item, types::kLabel, "an aspect");
    if (const std::optional<double> ratio = read_aspect(decoder, aspect))
      screen.aspects.push_back({aspect.text, *ratio});
  }
  if (screen.aspects.empty()) screen.aspects.push_back({"16:9", 16.0 / 9});
  return screen;
}

}  // namespace cine::read
