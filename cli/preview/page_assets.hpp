#pragma once

#include "cli/preview/versions.hpp"
#include "validate/driver/compilation.hpp"

namespace cine::cli::preview {

/// A file that is listed in the page's index.
struct Listing {
  std::string file;
  std::vector<std::string> scripts;  ///< Those of a Yarn asset.
  std::optional<Version> version;    ///< None if nothing could be read.
  bool is_stale = false;  ///< The file no longer plays, and its version is the last that did.
  std::optional<double> budget;
  std::string rig_file;           ///< Empty if it plays without a rig.
  bool needs_rig_option = false;  ///< `cine play` would not find that rig by itself.
  std::optional<Version> rig;     ///< The last version of that which could play.
};

/// The assets of a page. It lasts from save to save, so that what has broken keeps its last good
/// version.
class PageAssets {
 public:
  /// Unless `rig` is empty, it is the path of every asset's rig. Throws a `Failure` if that file is
  /// not a rig.
  void update(Files& files, const driver::Request& request, const driver::Compilation& compilation,
              const std::string& rig);

  std::span<const Listing> listings() const { return listings_; }

  /// All the pieces that the listings need.
  PiecesByKey pieces() const;

  /// The errors and warnings of the last update that are not among the compilation's diagnostics.
  const std::vector<std::string>& failures() const { return failures_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void require_rig(Files& files, const std::string& path) const;
  std::string choose_rig(const std::vector<std::string>& rigs);
  void load_separate_rig(Files& files, driver::Request request, const std::string& path);
  Listing list(const driver::Unit& unit, const Version* version, const std::string& rig) const;

  std::vector<Listing> listings_;
  std::vector<std::string> failures_;
  std::vector<std::string> warnings_;
  std::map<std::string, Version> last_good_;
};

}  // namespace cine::cli::preview
