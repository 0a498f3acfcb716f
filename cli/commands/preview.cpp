#include "cli/commands/shared.hpp"
#include "cli/preview/index.hpp"
#include "cli/preview/page.hpp"
#include "cli/support/watch.hpp"
#include "cli/support/write_file.hpp"
#include "compiler/source/paths.hpp"
#include "compiler/source/spelling.hpp"

namespace cine::cli {
namespace {

/// Writes the page, once or after every save.
class PreviewWriter {
 public:
  PreviewWriter(const Context& context, const PreviewOptions& options)
      : context_(context),
        output_(options.output),
        sidecar_(options.watches ? options.output + ".live.js" : ""),
        rig_(options.rig.empty() ? "" : paths::normal(options.rig)) {}

  Status write_first() {
    Compilation compilation(context_.files, context_.request);
    const Status status = report_aside(compilation, context_.console);
    if (status == Status::WrongCall) throw Failure(status, "nothing was written");
    collection_.update(context_.files, context_.request, compilation, rig_);
    require_output_is_no_source();
    publish(preview::index_json(collection_.listings(), compilation.diagnostics(), {}));
    return status;
  }

  /// What would have refused the first page now shows in it, as it may be gone by the next save.
  void write_again(Files& files) {
    try {
      Compilation compilation(files, context_.request);
      collection_.update(files, context_.request, compilation, rig_);
      const Diagnostics diagnostics = compilation.diagnostics();
      const std::vector<std::string> failures = failures_of(compilation, diagnostics);
      if (publish(preview::index_json(collection_.listings(), diagnostics, failures)))
        report_aside(compilation, context_.console);
    } catch (const Failure& failure) {
      const std::array failures{std::string(failure.what())};
      if (publish(preview::index_json(collection_.listings(), {}, failures)))
        write_error(context_.console, failure.what());
    }
    context_.console.err.flush();
  }

 private:
  void require_output_is_no_source() const {
    const Files& files = context_.files;
    const std::string output = files.identity(output_);
    for (const std::string& path : files.read_so_far()) {
      if (files.identity(path) != output) continue;
      throw Failure(Status::WrongCall,
                    fmt::format("{} is a source; give `-o` a new .html file", quoted(output_)));
    }
  }

  /// Returns whether there was anything new to write.
  bool publish(const std::string& index) {
    if (index == index_) return false;
    const preview::Pieces pieces = preview::pieces_of(collection_.listings());
    // The page goes first: an open one that has missed a save reloads it on the sidecar's word.
    write_file(output_, preview::page_html(index, pieces, paths::file_name(sidecar_)));
    if (!sidecar_.empty()) {
      preview::Pieces changed = pieces;
      std::erase_if(changed, [&](const auto& piece) {
        return index_.empty() || sent_.contains(piece.first);
      });
      write_file(sidecar_, preview::sidecar_script(index, changed));
    }
    index_ = index;
    sent_ = pieces;
    context_.console.err.write(fmt::format("Wrote {} with {}.\n", printable(output_),
                                           counted(collection_.listings().size(), "asset")));
    return true;
  }

  const Context& context_;
  std::string output_;
  std::string sidecar_;
  std::string rig_;
  preview::Collection collection_;
  std::string index_;
  preview::Pieces sent_;
};

}  // namespace

Status run_preview(const Context& context, const PreviewOptions& options) {
  if (options.output.empty()) throw Failure(Status::WrongCall, "`-o` needs the name of a file");
  PreviewWriter writer(context, options);
  Watch watch;
  const Status status = writer.write_first();
  if (!options.watches) return status;

  context.console.err.write("Open it in a browser. Watching for saves; Ctrl-C stops.\n");
  context.console.err.flush();
  std::vector<std::string> named = context.request.paths;
  for (const std::string& path : {context.request.stage, context.request.project, options.rig}) {
    if (!path.empty()) named.push_back(path);
  }
  watch.remember(context.files, named);
  for (;;) {
    watch.wait();
    watch = Watch();
    Files files;
    writer.write_again(files);
    watch.remember(files, named);
  }
}

}  // namespace cine::cli
