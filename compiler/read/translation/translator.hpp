#pragma once

#include "compiler/read/translation/source_strings.hpp"
#include "compiler/syntax/strings/string_table.hpp"

namespace cine::read {

/// In any state but `Translated`, the source text plays.
enum class StringState : std::uint8_t { Translated, Stale, Faulty, Missing };

struct TranslatedAsset {
  ir::Asset asset;
  std::vector<StringState> states;  ///< One for each of the source's strings.
};

struct TargetLanguage {
  std::string_view code;
  const syntax::StringTable& strings;
  std::optional<double> speed;
};

/// Copies an asset that has no errors, and gives the copy the texts of another language. It has no
/// recordings yet, and its bounds and its calls are still the source's. The source and the table
/// must outlive it.
///
/// Each finding stands in the table's file, and its first note is at the source.
TranslatedAsset translate(const ir::Asset& source, const SourceStrings& strings,
                          const TargetLanguage& language, Diagnostics& diagnostics);

}  // namespace cine::read
