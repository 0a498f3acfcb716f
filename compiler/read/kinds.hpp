#pragma once

#include <optional>

#include "compiler/syntax/tree.hpp"

namespace cine::read {

enum class Kind : std::uint8_t { Scene, Cues, Dialogue, Rig, Track, Stage };

std::optional<Kind> recognise(const syntax::Document& document);

/// The kind whose fields a file's text shows, for a file that does not parse.
std::optional<Kind> recognise_text(const SourceFile& file);

// Quick tests of a file's text, which spare parsing it. If one is false, the file is no rig, or is
// not the top file of a stage.
bool may_be_rig(const SourceFile& file);
bool may_be_stage(const SourceFile& file);

}  // namespace cine::read
