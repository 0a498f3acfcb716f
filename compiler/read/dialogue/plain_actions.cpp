#include "compiler/read/dialogue/plain_actions.hpp"

#include "compiler/read/blend.hpp"
#include "compiler/read/dialogue/fields.hpp"
#include "compiler/read/document_reader.hpp"

namespace cine::read::dialogue {

std::optional<ir::Action> read_plain_action(const Record& fields, Decoder& decoder,
                                            ir::AssetBuilder& builder) {
  const auto name = [&](std::string_view field) {
    return add_name(fields[field], decoder, builder);
  };
  const std::string_view kind = fields.table->name;
  if (kind == "Script")
    return wire::Script{name("fn_name"), builder.asset.add_name(fields["arg"].text)};
  if (kind == "Vfx") return wire::Vfx{name("effect")};
  if (kind == "Pause") return wire::Pause{fields["secs"].seconds()};
  if (kind == "Sound") return wire::Sound{.cue = name("cue")};
  if (kind == "Music") return wire::Music{name("name")};
  if (kind == "Fade") return wire::Fade{fields["to"].number(), fields["over"].seconds()};
  if (kind == "Bars") return wire::Bars{fields["on"].flag(), fields["over"].seconds()};
  if (kind == "Shake") return wire::Shake{fields["amp"].number(), fields["over"].seconds()};
  if (kind == "Event") return wire::Signal{name("name"), name("arg")};
  if (kind != "Play") return {};
  const wire::PlayAsset play{name("asset"), name("entry")};
  if (play.asset)
    builder.asset.calls[play.asset] = {decoder.place(fields["asset"]),
                                       decoder.place(fields["entry"]), play.entry};
  return play;
}

wire::Camera read_camera_order(const Record& order, Decoder& decoder, ir::AssetBuilder& builder) {
  const auto kind = std::ranges::find(kCameraOp.variants, order.table) - kCameraOp.variants.begin();
  wire::Blend blend = read_blend(decoder, order["blend"], order["secs"]);
  blend.is_level = order["level"].flag();
  return {.op = static_cast<wire::CameraOp>(kind),
          .vcam = add_name(order["vcam"], decoder, builder),
          .blend = blend,
          .track = add_name(order["track"], decoder, builder),
          .shot = order["shot"].word<wire::CoverShot>()};
}

}  // namespace cine::read::dialogue
