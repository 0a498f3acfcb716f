#pragma once

#include "compiler/read/translation/translator.hpp"
#include "validate/languages/language.hpp"
#include "validate/rules/judged_asset.hpp"

namespace cine::validate {

/// Reports the missing and the stale strings of an asset, once for each of its files.
void report_untranslated(const ir::Asset& source, std::span<const read::SourceString> strings,
                         std::span<const read::StringState> states, const Language& language,
                         Diagnostics& diagnostics);

/// Makes the findings of `validate_translation` name their language, and moves each that is about a
/// translated text to its translation. Those that the source has too are dropped.
void move_to_translation(const ir::Asset& translation, const Diagnostics& of_source,
                         Diagnostics& findings);

/// Reports each text that has the key of a different one. With `keys_matter`, that is an error.
void check_text_keys(std::span<const JudgedAsset> assets, bool keys_matter);

const Rule& duplicate_text_key_rule();

/// Warns, among the language's own diagnostics, if its file says that it is in another.
void check_declared_language(Language& language, std::string_view source_code);

/// Warns of different keys whose recordings would have the same name.
void check_recording_names(std::span<const JudgedAsset> assets);

}  // namespace cine::validate
