#pragma once

#include <memory>

#include "cine/cine.h"
#include "compiler/ir/asset.hpp"
#include "compiler/source/files.hpp"
#include "runtime/player/player.hpp"

namespace cine {

/// Baked bytes that the runtime has verified.
class BakedPack {
 public:
  /// The pack also holds the assets that these play.
  static BakedPack bake(std::span<const ir::Asset* const> assets);

  /// Throws a `Failure` if the file cannot be read, or is damaged.
  static BakedPack load(Files& files, const std::string& path);

  const cine_pack* handle() const { return pack_; }

  /// All the assets of a file that was loaded, or those that were given to `bake`.
  std::span<const cine_asset* const> assets() const { return assets_; }

 private:
  BakedPack(std::string bytes, std::string_view origin);

  std::unique_ptr<const std::string> bytes_;  ///< On the heap, so that a move leaves them in place.
  const cine_pack* pack_ = nullptr;
  std::vector<const cine_asset*> assets_;
};

/// Whether a path ends in `.cine`, in any letter case.
bool is_baked_path(std::string_view path);

}  // namespace cine
