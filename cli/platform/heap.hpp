#pragma once

namespace cine::cli {

/// Suits the C library's heap to a short run that touches much fresh memory. It changes no result,
/// and does nothing but with glibc.
///
/// Without it, the build of the benchmark's long dialogue has nine times the page faults and takes
/// two fifths longer. The other rows change by a few percent at most.
void tune_heap();

}  // namespace cine::cli
