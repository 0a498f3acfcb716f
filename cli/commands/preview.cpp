#include <utility>

#include "cli/commands/compile.hpp"
#include "cli/commands/output_files.hpp"
#include "cli/platform/signals.hpp"
#include "cli/platform/watch.hpp"
#include "cli/platform/write_file.hpp"
#include "cli/preview/index.hpp"
#include "cli/preview/page.hpp"
#include "cli/report/messages.hpp"
#include "compiler/base/numbers.hpp"
#include "compiler/base/paths.hpp"

namespace cine::cli {
namespace {

std::string sidecar_of(const PreviewOptions& options) {
  return options.watches ? options.output + ".live.js" : "";
}

/// Writes the page, once or after every save.
class PreviewWriter {
 public:
  PreviewWriter(const Context& context, const PreviewOptions& options)
      : context_(context),
        output_(options.output),
        sidecar_(sidecar_of(options)),
        rig_(options.rig.empty() ? "" : paths::normal(options.rig)) {}

  /// A failure refuses the first page. A later page shows it instead, as the next save may cure it.
  Status write(Files& files) {
    try {
      return compile_and_write({files, context_.console, context_.request});
    } catch (const Failure& failure) {
      if (index_.empty()) throw;
      const std::array failures{std::string(failure.what())};
      if (publish(preview::index_json(assets_.listings(), {}, failures)))
        write_error(context_.console, failure.what());
      return failure.status();
    }
  }

 private:
  Status compile_and_write(const Context& context) {
    const driver::Compilation compilation(context.files, context.request);
    const Diagnostics diagnostics = compilation.diagnostics();
    std::vector<std::string> failures = failures_of(compilation, diagnostics);
    if (index_.empty() && !failures.empty()) {
      report_on_stderr(compilation, context.console);
      throw Failure(Status::WrongCall, "nothing was written");
    }
    assets_.update(context.files, context.request, compilation, rig_);
    if (assets_.listings().empty() && failures.empty() && !has_errors(diagnostics))
      throw Failure(Status::WrongCall,
                    "there is no asset to show; for a stage, name its cue sheet");
    require_not_a_source(context, output_);
    std::ranges::copy(assets_.failures(), std::back_inserter(failures));
    const Status status =
        failures.empty() && !has_errors(diagnostics) ? Status::Success : Status::FaultyContent;
    if (!publish(preview::index_json(assets_.listings(), diagnostics, failures,
                                     compilation.languages())))
      return status;
    report_on_stderr(compilation, context.console);
    for (const std::string& failure : assets_.failures()) write_error(context.console, failure);
    for (const std::string& warning : assets_.warnings()) write_warning(context.console, warning);
    context.console.err.write(fmt::format("Wrote {} with {}.\n", printable(output_),
                                          counted(assets_.listings().size(), "asset")));
    return status;
  }

  /// Returns whether there was anything new to write.
  bool publish(const std::string& index) {
    if (index == index_) return false;
    const preview::PiecesByKey pieces = assets_.pieces();
    // The page goes first: a browser that has missed a save reloads it when the sidecar changes.
    write_file(output_, preview::page_html(index, pieces, paths::file_name(sidecar_)));
    if (!sidecar_.empty())
      write_file(sidecar_, preview::sidecar_script(index, pieces, index_.empty() ? pieces : sent_));
    index_ = index;
    sent_ = pieces;
    return true;
  }

  const Context& context_;
  std::string output_;
  std::string sidecar_;
  std::string rig_;
  preview::PageAssets assets_;
  std::string index_;
  preview::PiecesByKey sent_;
};

}  // namespace

Status run_preview(const Context& context, const PreviewOptions& options) {
  if (options.output.empty() || options.output == "-")
    throw Failure(Status::WrongCall, "`-o` needs the name of a file");
  if (preview::engine_bytes().empty())
    write_warning(
        context.console,
        "this cine was built without a compiler for WebAssembly, so the page cannot play");
  PreviewWriter writer(context, options);
  if (!options.watches) return writer.write(context.files);
  remove_when_stopped(sidecar_of(options));
  bool is_first = true;
  repeat_on_changes([&](Files& files) {
    writer.write(files);
    if (std::exchange(is_first, false))
      context.console.err.write("Open it in a browser. Watching for saves; Ctrl-C stops.\n");
    context.console.err.flush();
  });
}

}  // namespace cine::cli
