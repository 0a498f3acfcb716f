#pragma once

#include "compiler/ir/asset.hpp"
#include "compiler/read/yarn/environment.hpp"

// Yarn is read in passes, each with a header of its own in this folder:
//
//   titles          the nodes and the groups of nodes
//   line_ids        the `#line:` and `#shadow:` tags
//   types           the enumerations
//   symbols         the variables
//   inference       the type of everything
//   links           where jumps and detours lead
//   whole_numbers   which numbers can be stored as ints
//   lowering        from statements to the nodes of the intermediate form

namespace cine::read::yarn {

/// Reads one `.yarn` file, or several that have been joined, as one dialogue. If the scripts have
/// errors that leave their meaning open, the asset has only its entries, and those are faulty.
ir::Asset read_scripts(const SourceFile& file, std::string_view id, const Environment& environment,
                       Diagnostics& diagnostics);

}  // namespace cine::read::yarn
