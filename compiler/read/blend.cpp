#include "compiler/read/blend.hpp"

namespace cine::read {
namespace {

using types::kUnit;

constexpr auto kCustomFields = std::to_array<Field>({
    {"x1", &kUnit, kRequired, "The time of the first control point."},
    {"y1", &kUnit, kRequired, "Its weight."},
    {"x2", &kUnit, kRequired, "The time of the second control point."},
    {"y2", &kUnit, kRequired, "Its weight."},
});

// In the order of `wire::Curve`.
constexpr auto kCurveTables = std::to_array<Table>({
    {"Cut", "`Cut`"},
    {"Linear", "`Linear`"},
    {"EaseIn", "`EaseIn`"},
    {"EaseOut", "`EaseOut`"},
    {"EaseInOut", "`EaseInOut`"},
    {"Custom", "a custom curve", kCustomFields, 4,
     "A cubic Bézier from (0, 0) to (1, 1), as in CSS."},
});
constexpr auto kCurves = addresses(kCurveTables);

}  // namespace

constexpr Type kCurve{.form = Form::Variant, .variants = kCurves, .noun = "blend curve"};

wire::Blend read_blend(Decoder& decoder, const Value& curve, const Value& secs) {
  wire::Blend blend{.secs = secs ? secs.seconds() : kNoTime};
  const Record fields = curve ? decoder.variant(*curve.node, kCurve) : Record{};
  if (!fields) return blend;
  blend.curve = static_cast<wire::Curve>(fields.table - kCurveTables.data() + 1);
  if (blend.curve != wire::Curve::Custom) return blend;
  blend.x1 = static_cast<float>(fields["x1"].number());
  blend.y1 = static_cast<float>(fields["y1"].number());
  blend.x2 = static_cast<float>(fields["x2"].number());
  blend.y2 = static_cast<float>(fields["y2"].number());
  return blend;
}

}  // namespace cine::read
