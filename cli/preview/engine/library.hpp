#pragma once

#include <map>
#include <memory>

#include "cine/cine.h"
#include "cli/preview/engine/request.hpp"
#include "compiler/geometry/scenery.hpp"

namespace cine::cli::preview {

/// The packs and the sets that the page has handed over, by their keys.
class Library {
 public:
  /// Throws a `Failure` if the runtime refuses the bytes.
  void add_pack(const std::string& key, std::string_view bytes);

  /// The bytes are an array of `geometry::Triangle`.
  void add_set(const std::string& key, std::string_view bytes);

  /// `name` has the key of a `pack` and the `id` of an asset in it. Null gives null.
  const cine_asset* asset(const Json& name) const;

  /// Null gives null.
  std::shared_ptr<const geometry::Scenery> set(const Json& key) const;

 private:
  struct OpenPack {
    std::string bytes;
    const cine_pack* handle = nullptr;
  };

  std::map<std::string, OpenPack> packs_;
  std::map<std::string, std::shared_ptr<const geometry::Scenery>> sets_;
};

}  // namespace cine::cli::preview
