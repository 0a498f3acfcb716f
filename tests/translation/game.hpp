#pragma once

#include <map>

#include "tests/cli/commands.hpp"

// A project with a German translation, and the commands that work on translations.

namespace cine::test {

using Translations = std::map<std::string, std::string>;

/// A sandbox with a `cine.yaml`, whose German is in `strings`.
class TranslatedGame : public Sandbox {
 public:
  explicit TranslatedGame(const std::string& strings = "de.csv", const std::string& more = "");

  /// Writes `talk.ron`, whose one line is on line 2 and has the key `hi`.
  void say(const std::string& text, const std::string& more_fields = "") const;

  /// Writes a table with only the columns `id` and `text`, so that no row is stale.
  void translate(const Translations& texts, const std::string& path = "de.csv") const;
};

Outcome cine_strings();
Outcome cine_tag();

/// The bytes of the project in these languages, or in all. Ends the test if it does not bake.
std::string bake_game(std::optional<Names> languages = {});

/// The bounds of the project's first asset in a language, in seconds.
double longest_in(const std::string& language);

/// What the first asset's play raises in a language, in brief, with each line advanced at once.
Names play_in(const std::string& language);

/// The texts of the lines among those.
Names lines_in(const std::string& language);

/// A silent recording, of 100 samples a second.
std::string wav_of(double seconds);

/// A number in so many bytes.
std::string big_endian_bytes(std::uint32_t number, std::size_t size);
std::string little_endian_bytes(std::uint32_t number, std::size_t size);

}  // namespace cine::test
