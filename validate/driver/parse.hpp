#pragma once

#include "compiler/read/parsed_files.hpp"
#include "validate/driver/unit.hpp"

// The second step: from a path to a tree.

namespace cine::driver {

/// Loads a unit's file and parses it. Returns null, having noted why in the unit, if the file
/// cannot be read or is in none of cine's syntaxes.
std::shared_ptr<const read::ParsedFile> parse_unit(Unit& unit, Files& files,
                                                   read::ParsedFiles& parsed);

}  // namespace cine::driver
