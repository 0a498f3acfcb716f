#pragma once

#include <set>

#include "compiler/bake/pack.hpp"
#include "validate/driver/compilation.hpp"

namespace cine::cli {

/// The assets that scripts name by path, each baked when it is first asked for.
class AssetLibrary {
 public:
  /// Paths start at the folder of the project that `folder` is in, or else at `folder`.
  AssetLibrary(Files& files, driver::Request request, const std::string& folder);

  /// Throws a `Failure` with the reason. Scripts are not trusted, so a path may not leave the
  /// project; without one, it may not leave both the script's folder and the current one.
  const cine_asset* load(std::string_view written);

  /// One of the project's `scripts`. Throws a `Failure` for any other file.
  const SourceFile& script(std::string_view path);

  /// All the content in the project, or in the folder.
  const driver::Compilation& content();

  /// The content's rig; null if there is none or several. Throws a `Failure` if it has errors.
  const cine_asset* only_rig();

  /// The project's variables and functions; null without a project.
  const ir::Declarations* declarations() const {
    return project_.config ? &project_.config->declarations : nullptr;
  }

  using NameSet = std::set<std::string, std::less<>>;

  // These cover the assets that have been loaded, and the `content` if that was asked for.
  const NameSet& flags() const { return flags_; }
  const NameSet& members() const { return members_; }  ///< The cast, and the subjects of rigs.

  /// Whether one of the project's `scripts` has this as a string literal.
  bool is_named_by_script(std::string_view name) const;

  /// The file that an asset came from, also if it is only there for another to play.
  const std::string& path_of(const cine_asset* asset) const { return origins_.at(asset); }

 private:
  bool may_read(const std::string& path) const;
  void collect_names(const ir::Asset& asset);
  const cine_asset* bake(const driver::Compilation& compilation, const driver::Unit& unit);

  Files& files_;
  driver::Request request_;
  driver::Projects projects_;
  driver::ProjectState& project_;
  std::string base_;
  std::optional<driver::Compilation> content_;
  std::map<std::string, const driver::Unit*> content_by_identity_;
  std::map<std::string, BakedPack> baked_;
  std::map<const cine_asset*, std::string> origins_;
  NameSet flags_;
  NameSet members_;
};

}  // namespace cine::cli
