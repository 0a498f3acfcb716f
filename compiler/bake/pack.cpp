#include "compiler/bake/pack.hpp"

#include <fmt/core.h>
#include <set>

#include "compiler/bake/bake.hpp"
#include "compiler/base/failure.hpp"
#include "compiler/base/paths.hpp"

namespace cine {

BakedPack::BakedPack(std::string bytes, std::string_view origin)
    : bytes_(std::make_unique<std::string>(std::move(bytes))) {
  const cine_status status = cine_pack_open(bytes_->data(), bytes_->size(), &pack_);
  if (status != CINE_OK) {
    const std::string_view reason = bytes_->empty() ? "it is empty" : cine_status_text(status);
    throw Failure(Status::FaultyContent, fmt::format("cannot open {}: {}", origin, reason));
  }
  for (std::uint32_t index = 0; index < cine_pack_count(pack_); ++index)
    assets_.push_back(cine_pack_asset(pack_, index));
}

BakedPack BakedPack::bake(std::span<const ir::Asset* const> assets) {
  BakedPack pack(bake::bake(assets), "what was just baked, which is a fault in cine");
  std::set<std::string_view> ids;
  for (const ir::Asset* asset : assets) ids.insert(asset->id);
  std::erase_if(pack.assets_,
                [&](const cine_asset* asset) { return !ids.contains(play::unwrap(asset).id()); });
  return pack;
}

BakedPack BakedPack::load(Files& files, const std::string& path) {
  std::error_code error;
  std::string bytes = files.bytes(path, UINT32_MAX, error);
  if (error) throw Failure(Status::WrongCall, cannot_read(path, error));
  return {std::move(bytes), path};
}

bool is_baked_path(std::string_view path) {
  return paths::extension(path) == ".cine";
}

}  // namespace cine
