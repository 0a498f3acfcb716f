#pragma once

#include "compiler/diagnostics/diagnostic.hpp"
#include "compiler/ir/asset.hpp"
#include "compiler/syntax/tree.hpp"

// Rigs and tracks are assets like any other, with one node that has no cues.

namespace cine::read {

/// `takes_defaults` is the project's `cue_defaults`.
ir::Asset read_rig(const syntax::Document& document, std::string_view default_id, Reporter& report,
                   bool takes_defaults = false);
ir::Asset read_camera_track(const syntax::Document& document, std::string_view default_id,
                            Reporter& report);

/// How long `length` metres take at `speed`; none, with a report, past the limit on times.
std::optional<Time> ride_time(double length, double speed, const Place& place, Reporter& report);

}  // namespace cine::read
