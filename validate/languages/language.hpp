#pragma once

#include "compiler/syntax/strings/string_table.hpp"
#include "validate/languages/recordings.hpp"
#include "validate/languages/text_box.hpp"

namespace cine::validate {

/// One of a game's languages, with all that has been read for it.
struct Language {
  std::string code;
  std::string strings_path;  ///< Empty for the language of the sources.
  std::optional<double> speed;
  bool has_voice = false;

  // These are only there once it has been loaded.
  std::optional<syntax::StringTable> strings;
  std::optional<Recordings> recordings;
  std::optional<TextBox> text_box;
  std::vector<std::string> font_paths;  ///< Those of the text box.
  Diagnostics diagnostics;              ///< The faults of its strings' file and of its fonts.
};

}  // namespace cine::validate
