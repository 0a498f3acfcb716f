#include "compiler/read/yarn/directions.hpp"

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/dialogue/fields.hpp"
#include "compiler/read/dialogue/plain_actions.hpp"
#include "compiler/read/document_reader.hpp"

namespace cine::read::yarn {
namespace {

const Direction* find_direction(const Word& name, const Source& source) {
  std::vector<std::string_view> known;
  for (const Direction& direction : directions()) {
    if (direction.command == name.text) return &direction;
    known.push_back(direction.command);
  }
  source.at(rules::kUnknownTarget, name.span, "cine has no command {}", quoted(source[name.span]))
      .suggest(name.text, known, "commands");
  return nullptr;
}

/// The keys and the values of the map that a YAML dialogue would have for the action. Empty if the
/// arguments do not fit.
std::vector<syntax::Node> fields_from(std::span<const Word> arguments, const Direction& direction) {
  std::vector<syntax::Node> entries;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Word& argument = arguments[index];
    const Field* field = direction.field(index);
    if (field == nullptr || argument.has_values) return {};
    const syntax::Shape shape =
        field->type->form == Form::Text ? syntax::Shape::Text : syntax::Shape::Plain;
    entries.push_back({.text = field->name, .span = argument.span, .shape = syntax::Shape::Word});
    entries.push_back({.text = argument.text, .span = argument.span, .shape = shape});
  }
  const Field* next = direction.field(arguments.size());
  return next != nullptr && next->need == kRequired ? std::vector<syntax::Node>{} : entries;
}

const Type& family_of(const Direction& direction) {
  return find_variant(dialogue::kCameraOp, direction.variant) != nullptr ? dialogue::kCameraOp
                                                                         : dialogue::kAction;
}

}  // namespace

const Table& Direction::table() const {
  return *find_variant(family_of(*this), variant);
}

const Field* Direction::field(std::size_t argument) const {
  std::string_view rest = fields;
  for (; argument > 0; --argument) take_until(rest, ' ');
  return rest.empty() ? nullptr : field_named(table(), take_until(rest, ' '));
}

std::span<const Direction> directions() {
  static constexpr auto kDirections = std::to_array<Direction>({
      {"cutscene", "Play", "asset entry", "ASSET [ENTRY]"},
      {"cine:camera", "Activate", "vcam secs blend", "CAMERA [SECONDS [CURVE]]"},
      {"cine:release", "Release", "vcam secs", "CAMERA [SECONDS]"},
      {"cine:track", "PlayTrack", "vcam track", "CAMERA FILE"},
      {"cine:cover", "Cover", "shot", "speaker|listener|side"},
      {"cine:sound", "Sound", "cue", "SOUND"},
      {"cine:music", "Music", "name", "MUSIC"},
      {"cine:vfx", "Vfx", "effect", "EFFECT"},
      {"cine:fade", "Fade", "to over", "BLACKNESS SECONDS"},
      {"cine:bars", "Bars", "on over", "true|false SECONDS"},
      {"cine:shake", "Shake", "amp over", "METRES SECONDS"},
      {"cine:animate", "Animate", "who clip", "SPEAKER CLIP"},
      {"cine:script", "Script", "fn_name arg", "FUNCTION [TEXT]"},
      {"cine:event", "Event", "name arg", "EVENT [TEXT]"},
  });
  return kDirections;
}

std::optional<ir::Action> read_direction(std::span<const Word> words, const Place& place,
                                         Expressions& expressions, Lines& lines) {
  const Source& source = expressions.scripts;
  const Direction* direction = find_direction(words[0], source);
  if (direction == nullptr) return {};
  const Type& family = family_of(*direction);
  const std::vector<syntax::Node> entries = fields_from(words.subspan(1), *direction);
  if (entries.empty()) {
    source
        .at(rules::kBadValue, place.span, "these arguments do not fit {}",
            quoted(direction->command))
        .help("write it as `<<{} {}>>`, with no `{{values}}`", direction->command,
              direction->usage);
    return {};
  }
  ir::AssetBuilder& builder = expressions.builder();
  Decoder decoder(source.report, builder.asset.strings);
  decoder.set_subject(place.subject);
  const syntax::Node map{{},
                         entries.data(),
                         place.span,
                         static_cast<std::uint32_t>(entries.size()),
                         syntax::Shape::Map};
  Record fields = decoder.record(map, direction->table());
  fields.related = family.variants;
  if (!fields.is_valid) return {};
  if (&family == &dialogue::kCameraOp) return dialogue::read_camera_order(fields, decoder, builder);
  if (direction->variant != "Animate") return dialogue::read_plain_action(fields, decoder, builder);
  return wire::Animate{lines.speaker(words[1].text, words[1].span),
                       add_name(fields["clip"], decoder, builder)};
}

}  // namespace cine::read::yarn
