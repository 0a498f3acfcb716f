#pragma once

#include "cli/commands/play/options.hpp"
#include "cli/lua/sandbox.hpp"
#include "cli/platform/terminal.hpp"
#include "compiler/base/failure.hpp"
#include "validate/driver/compilation.hpp"

// The commands, free of how their arguments are parsed. Each returns its exit status, or throws a
// `Failure`.

namespace cine::cli {

/// What a command works with.
struct Context {
  Files& files;
  Console& console;
  driver::Request request;
};

struct CheckOptions {
  std::string format = "text";
  bool deny_warnings = false;
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::string root;
  bool fixes = false;
  bool shows_diff = false;
  bool watches = false;
};

struct BoundsOptions {
  std::string format = "text";
  std::optional<double> budget;
};

struct BuildOptions {
  std::string output;
  std::string depfile;  ///< Empty for no depfile.
  std::string depfile_target;
  std::string header;
  bool prunes = false;
  bool deny_warnings = false;
};

struct ConvertOptions {
  std::string to;
  std::string output;              ///< Empty for standard output.
  bool adds_reading_time = false;  ///< Only for subtitles.
  double fps = 60;                 ///< Only for glTF.
};

struct PreviewOptions {
  std::string output;
  std::string rig;  ///< Empty for the project's only one.
  bool watches = false;
};

struct TestOptions {
  std::string format = "text";
  std::string filter;  ///< Only the cases with this in their name.
  ScriptLimits limits;
  bool allows_no_tests = false;
};

Status run_check(const Context& context, const CheckOptions& options);
Status run_bounds(const Context& context, const BoundsOptions& options);
Status run_build(const Context& context, const BuildOptions& options);
Status run_play(const Context& context, const PlayOptions& options);
Status run_preview(const Context& context, const PreviewOptions& options);
Status run_dump(const Context& context);
Status run_test(const Context& context, const TestOptions& options);

Status run_tag(const Context& context);
Status run_strings(const Context& context);
Status run_status(const Context& context, std::string_view format);

Status run_graph(const Context& context, const ConvertOptions& options);
Status run_export(const Context& context, const ConvertOptions& options, const PlayOptions& route);
Status run_convert(const Context& context, const ConvertOptions& options);
/// Serves an editor on standard input and output. It ends with `client_process`, unless that is 0.
Status run_lsp(const Context& context, std::int32_t client_process);

Status run_init(const Context& context, const std::string& folder);
Status run_schema(const Context& context, std::string_view name, bool for_json);

/// Lists the rules if `name` is empty.
Status run_explain(const Context& context, std::string_view name);

}  // namespace cine::cli
