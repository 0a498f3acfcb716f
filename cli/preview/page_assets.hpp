#pragma once

#include <map>

#include "compiler/bake/pack.hpp"
#include "validate/driver/compilation.hpp"

namespace cine::cli::preview {

/// One version of an asset, as the page has it.
struct AssetData {
  std::string key;  ///< Differs between versions.
  std::string json;
  std::string id;
  wire::AssetKind kind = wire::AssetKind::Scene;
  std::optional<ir::Bounds> bounds;  ///< None if it cannot play.
};

/// A file that is listed in the page's index.
struct Listing {
  std::string file;
  std::vector<std::string> scripts;       ///< Those of a Yarn asset.
  std::shared_ptr<const AssetData> data;  ///< Null if nothing could be read.
  std::shared_ptr<const AssetData> rig;   ///< Null if it plays without a rig.
  std::optional<double> budget;
  bool is_stale =
      false;  ///< The file no longer plays, and its data is of the last version that did.
};

/// The assets of a page. It lasts from save to save, so that only what has changed is sampled
/// again, and what has broken keeps its last good version.
class PageAssets {
 public:
  /// Unless `rig` is empty, it is the path of every asset's rig. Throws a `Failure` if that file is
  /// not a rig.
  void update(Files& files, const driver::Request& request, driver::Compilation& compilation,
              const std::string& rig);

  std::span<const Listing> listings() const { return listings_; }

  /// The errors and warnings of the last update that are not among the compilation's diagnostics.
  const std::vector<std::string>& failures() const { return failures_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  struct LoadedRig {
    BakedPack baked;
    std::shared_ptr<const AssetData> data;
  };

  const LoadedRig* load_rig(Files& files, driver::Request request, driver::Compilation& compilation,
                            const std::string& path);
  Listing list(driver::Unit& unit, const LoadedRig* rig) const;

  std::vector<Listing> listings_;
  std::vector<std::string> failures_;
  std::vector<std::string> warnings_;
  std::map<std::string, std::shared_ptr<const AssetData>> last_good_;
  std::map<std::string, LoadedRig> rigs_;
};

/// A hash of the texts, as sixteen hexadecimal digits.
std::string key_of(std::initializer_list<std::string_view> texts);

}  // namespace cine::cli::preview
