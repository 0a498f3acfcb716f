#include "runtime/player/languages.hpp"

#include "cine/story.h"

using namespace cine;

const char* cine_asset_language(const cine_asset* asset) {
  return asset != nullptr ? play::unwrap(asset).language() : nullptr;
}

const cine_asset* cine_asset_translation(const cine_asset* asset, uint32_t index) {
  if (asset == nullptr) return nullptr;
  return reinterpret_cast<const cine_asset*>(play::unwrap(asset).translation_row(index));
}

const cine_asset* cine_asset_in_language(const cine_asset* asset, const char* language) {
  if (asset == nullptr || language == nullptr) return nullptr;
  return reinterpret_cast<const cine_asset*>(play::unwrap(asset).find_translation(language));
}

cine_status cine_player_set_language(cine_player* player, const char* language) {
  if (player == nullptr || language == nullptr) return CINE_ERROR_ARGUMENT;
  play::Player& self = play::unwrap_for_change(player);
  const std::byte* row = self.asset.find_translation(language);
  if (row == nullptr) return CINE_ERROR_NOT_FOUND;
  for (play::Player* level = &self; level != nullptr; level = level->callee) {
    level->local.language = wire::AssetView(row).language();
    play::change_language(*level);
  }
  return CINE_OK;
}
