#pragma once

#include "compiler/read/outline/outline.hpp"

namespace cine::cli {

/// The text of a document in one syntax, laid out as is usual for that syntax.
std::string write_as(syntax::Syntax syntax, const read::Outline& outline);

std::string write_yaml(const read::Outline& outline);

}  // namespace cine::cli
