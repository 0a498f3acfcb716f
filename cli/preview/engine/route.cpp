#include "cli/preview/engine/route.hpp"

#include <charconv>

#include "cine/story.h"

namespace cine::cli::preview {
namespace {

/// A seed has more digits than a number of JavaScript, so it comes as text.
std::optional<std::uint64_t> read_seed(std::string_view digits) {
  std::uint64_t seed = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), seed).ec != std::errc{})
    return {};
  return seed;
}

Choice read_choice(const Json& choice) {
  return {choice["option"].GetUint(), text_of(choice["text"]), choice["options"].GetUint()};
}

Edit read_edit(const Json& edit) {
  return {{edit["choices"].GetUint(), edit["nodes"].GetUint()}, text_of(edit["setting"])};
}

sim::PlayInputs read_inputs(const Json& play, const Library& library) {
  return {.flags = list_of(play["flags"], text_of),
          .answers = list_of(play["answers"], text_of),
          .walks = play["instant"].GetBool() ? sim::Walks::Instant : sim::Walks::Paced,
          .functions = list_of(play["functions"], text_of),
          .seed = read_seed(text_of(play["seed"])),
          .set = library.set(play["set"])};
}

Play read_play(const Json& play, const Library& library, const char* language) {
  const cine_asset* asset = library.asset(play["asset"]);
  const cine_asset* translation = cine_asset_in_language(asset, language);
  return {.asset = translation != nullptr ? translation : asset,
          .rig = library.asset(play["rig"]),
          .entry = text_of(play["entry"]),
          .node = {play["node"].IsNull() ? wire::kNone : play["node"].GetUint()},
          .inputs = read_inputs(play, library),
          .choices = list_of(play["choices"], read_choice),
          .edits = list_of(play["edits"], read_edit)};
}

}  // namespace

Route read_route(const Json& request, const Library& library) {
  return list_of(request["plays"], [&](const Json& play) {
    return read_play(play, library, request["language"].GetString());
  });
}

}  // namespace cine::cli::preview
