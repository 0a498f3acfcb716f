#pragma once

#include <filesystem>
#include <functional>

#include "cli/commands/commands.hpp"
#include "cli/lua/house_rules/engine.hpp"
#include "compiler/bake/pack.hpp"

namespace cine::test {

/// A diagnostic as a user sees it.
struct Finding {
  std::string rule;
  bool is_error = false;
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string marked;  ///< The source text that it points at.
  std::string cue;
  std::string message;
  std::string help;
};

using Findings = std::vector<Finding>;
using Names = std::vector<std::string>;

Names rules_of(const Findings& findings);

struct Outcome {
  Status status = Status::Success;
  std::string out;
  std::string err;
};

/// Runs a command as `cine` would, catching its `Failure`.
Outcome run_command(const Names& paths, const std::function<Status(const cli::Context&)>& command);

/// An empty folder that is the current one while this object lives. It lies deep enough that a
/// search for stages stays inside.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// Returns the path.
  std::string write(const std::string& path, std::string_view content) const;

 private:
  std::filesystem::path previous_;
  std::filesystem::path root_;
};

std::string read_text(const std::string& path);

/// What `cine check` finds for these paths.
Findings check(const Names& paths = {"."});

/// What the driver finds for any request. Some of the files may be unsaved.
Findings check_request(Files& files, const driver::Request& request);

/// Checks one text that is not on the disk. Its name gives its syntax.
Findings check_text(const std::string& name, std::string_view text);

/// The bytes of a text that is not on the disk. Throws, with the diagnostics, unless it can play.
std::string bake_text(const std::string& name, std::string_view text);

/// Bakes a text that is not on the disk, and has the runtime verify it.
BakedPack open_text(const std::string& name, std::string_view text);

/// A path in the checkout.
std::string source_path(std::string_view relative);

/// Compares with a file of the checkout, or with CINE_UPDATE_GOLDEN set rewrites it.
void expect_golden(const std::string& path, const std::string& actual);

/// `usual` times CINE_TEST_SCALE: how many seeds a property test tries.
unsigned rounds(unsigned usual);

}  // namespace cine::test
