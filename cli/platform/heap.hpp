#pragma once

namespace cine::cli {

/// Suits the C library's heap to a short run that touches much fresh memory. It changes no result,
/// and does nothing but with glibc.
void tune_heap();

}  // namespace cine::cli
