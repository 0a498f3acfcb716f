#pragma once

#include "cli/commands/commands.hpp"

// What `cine tag`, `cine strings` and `cine status` share.

namespace cine::cli {

/// The same context, but for all of each project that it names a part of.
Context for_whole_projects(Context context);

/// Compiles the request for its strings, without the proofs. Throws a `Failure`, having printed the
/// errors, if one of them may hide a string or a translation.
const driver::Compilation& compile_strings(const Context& context);

}  // namespace cine::cli
