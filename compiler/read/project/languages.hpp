#pragma once

#include "compiler/read/project_config.hpp"

// The fields of a project file on languages, recordings and the text box.

namespace cine::read {

extern const Type kTranslations;
extern const Type kTextBox;

/// `project` is the file's top level.
LanguageSettings read_languages(Decoder& decoder, const Record& project);

}  // namespace cine::read
