#pragma once

#include "cli/preview/media.hpp"

namespace cine::cli::preview {

/// An asset as it was at one save.
struct Version {
  std::string id;
  wire::AssetKind kind = wire::AssetKind::Scene;
  PiecePtr data;
  PiecePtr pack;                     ///< Null if it cannot play.
  std::optional<ir::Bounds> bounds;  ///< Likewise none.
};

/// Makes a version of each unit that has an asset, and of all that those play. Assets that play
/// each other share one pack, so that none is baked twice.
std::map<const driver::Unit*, Version> make_versions(std::vector<const driver::Unit*> units,
                                                     MediaLibrary& media, const Workers& workers);

}  // namespace cine::cli::preview
