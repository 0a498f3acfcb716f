#include "cli/preview/engine/library.hpp"

#include <cstring>

#include "compiler/base/failure.hpp"

namespace cine::cli::preview {

void Library::add_pack(const std::string& key, std::string_view bytes) {
  OpenPack& pack = packs_[key];
  pack.bytes = bytes;
  const cine_status status = cine_pack_open(pack.bytes.data(), pack.bytes.size(), &pack.handle);
  if (status != CINE_OK) throw Failure(Status::WrongCall, cine_status_text(status));
}

void Library::add_set(const std::string& key, std::string_view bytes) {
  std::vector<geometry::Triangle> triangles(bytes.size() / sizeof(geometry::Triangle));
  std::memcpy(triangles.data(), bytes.data(), bytes.size());
  // No play asks what it has hit, so the parts need no names.
  for (geometry::Triangle& triangle : triangles) triangle.part = 0;
  sets_[key] =
      std::make_shared<const geometry::Scenery>(std::move(triangles), std::vector<std::string>(1));
}

const cine_asset* Library::asset(const Json& name) const {
  if (name.IsNull()) return nullptr;
  return cine_pack_find(packs_.at(text_of(name["pack"])).handle, name["id"].GetString());
}

std::shared_ptr<const geometry::Scenery> Library::set(const Json& key) const {
  return key.IsNull() ? nullptr : sets_.at(text_of(key));
}

}  // namespace cine::cli::preview
