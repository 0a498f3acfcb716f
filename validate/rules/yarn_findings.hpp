#pragma once

#include "validate/flow/findings.hpp"

// The prover's findings in the words of Yarn, whose writer knows lines, options and titled nodes,
// and none of the nodes that those have become.

namespace cine::validate {

/// `cycle` names the nodes that the play goes round.
Reporter::Builder report_stuck_yarn(const flow::StuckPlay& play, std::string_view cycle,
                                    Reporter& report);

/// Whether the writer would lose nothing by it, as with a node that only holds declarations.
bool is_of_no_consequence(const flow::DeadContent& dead);

/// Whether a condition there has been reported for a misspelt title, as in `visited("Strat")`.
bool asks_of_unknown_title(const flow::DeadContent& dead, const Diagnostics& diagnostics);

Reporter::Builder report_dead_yarn(const flow::DeadContent& dead, Reporter& report);

/// Reports statements that follow one which always leaves. `part` are the nodes that they became.
void report_unlinked_yarn(const ir::Asset& asset, std::span<const wire::NodeId> part,
                          Reporter& report);

}  // namespace cine::validate
