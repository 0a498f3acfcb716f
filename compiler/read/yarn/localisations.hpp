#pragma once

#include "compiler/base/arena.hpp"
#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/read/language_settings.hpp"

namespace cine::read::yarn {

/// Reads the `baseLanguage` and the `localisation` of the reporter's `.yarnproject`. Its texts are
/// kept in `strings`. Faults in the rest of the file are left to `read_project_file`.
LanguageSettings read_localisations(Reporter& report, Arena& strings);

}  // namespace cine::read::yarn
