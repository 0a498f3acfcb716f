#pragma once

#include <optional>
#include <vector>

#include "compiler/source/source_file.hpp"

// What a `cine.yaml` or a `.yarnproject` says of its game's languages. Paths start at its folder.

namespace cine::read {

/// A text of a project file, with its span.
struct Written {
  std::string_view text;
  Span span;
};

struct TextBoxSetting {
  std::vector<Written> fonts;  ///< Each character comes from the first that has it.
  double size = 0;             ///< This and the width are in pixels.
  double width = 0;
  std::uint32_t lines = 0;
};

struct LanguageSetting {
  Written code;     ///< For the source, empty if it is not declared.
  Written strings;  ///< Empty for the source.
  std::optional<double> speed;
  Written voice;         ///< A path with `{key}` in it, and perhaps `{language}`; or empty.
  Written voice_folder;  ///< In its place, a Yarn localisation's `assets`.
  std::optional<TextBoxSetting> text_box;
};

struct LanguageSettings {
  LanguageSetting source;
  std::vector<LanguageSetting> translations;
};

/// Whether a text has the form of a code such as `de`, `pt_BR` or `zh-Hans`.
inline bool is_language_code(std::string_view code) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  constexpr std::size_t kLongest = 35;
  return code.size() <= kLongest && code.find_first_of(kLetters) == 0 &&
         code.find_first_not_of(std::string(kLetters).append("0123456789-_@")) ==
             std::string_view::npos;
}

}  // namespace cine::read
