#include "validate/rules/pipeline.hpp"

#include "validate/rules/check.hpp"

namespace cine::validate {
namespace {

constexpr std::array kPipelineChecks{
    Check{.rule = {.name = "missing-file",
                   .summary = "A source or a script that the project names does not exist",
                   .explanation =
                       "The content or the rules in it would go unchecked without a word. A file "
                       "that content names, such as a recording, is `unknown-target` instead.",
                   .example = "sources: [dialouge]"}},
    Check{.rule = {.name = "duplicate-output",
                   .always_error = true,
                   .summary = "Two sources would be baked to one file",
                   .explanation =
                       "An output is named after its source without the extension, so one would "
                       "overwrite the other. Rename one, or build them to different folders.",
                   .example = "cine build intro.json intro.yaml -o baked"}},
    Check{
        .rule =
            {.name = "lua-error",
             .summary = "A house rule or a script has raised an error, or was stopped",
             .explanation =
                 "The fault is in the Lua file, and the rule did not finish its work. Scripts run "
                 "with limits on their work and memory, and without files, modules or the clock.",
             .example = "report(cue, \"the shot \" .. cue.nmae .. \" is too long\")"}},
    Check{.rule = {.name = "unused-allow",
                   .severity = Severity::Warning,
                   .summary = "An allowance no longer allows anything",
                   .explanation = "A `cine: allow RULE` comment or an `x-allow` field that "
                                  "outlives its fault would hide the next one.",
                   .example = "End(id: \"bye\"),  // cine: allow reading-speed"}},
};

}  // namespace

std::span<const Check> pipeline_checks() {
  return kPipelineChecks;
}

const Rule& duplicate_output_rule() {
  return listed(kPipelineChecks, "duplicate-output");
}

const Rule& missing_file_rule() {
  return listed(kPipelineChecks, "missing-file");
}

const Rule& lua_error_rule() {
  return listed(kPipelineChecks, "lua-error");
}

const Rule& unused_allow_rule() {
  return listed(kPipelineChecks, "unused-allow");
}

}  // namespace cine::validate
