#pragma once

#include <optional>

#include "compiler/syntax/tree.hpp"

namespace cine::read {

enum class Kind : std::uint8_t { Scene, Cues, Dialogue, Rig, Track, Stage };

std::optional<Kind> recognise(const syntax::Document& document);

/// The kind whose fields a file's text shows, for a file that does not parse.
std::optional<Kind> recognise_text(const SourceFile& file);

/// By its tree, or if it does not parse by its text.
std::optional<Kind> kind_of(const SourceFile& file);

/// As `kind_of`, but most files that are no rig need not be parsed.
bool is_rig(const SourceFile& file);

}  // namespace cine::read
