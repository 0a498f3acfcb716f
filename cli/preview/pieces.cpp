#include "cli/preview/pieces.hpp"

#include <fmt/core.h>

#include "compiler/syntax/gltf/gltf.hpp"
#include "runtime/format/checksum.hpp"

namespace cine::cli::preview {

PiecePtr make_piece(std::string json, std::vector<PiecePtr> parts) {
  std::string key = key_of(json);
  return std::make_shared<const Piece>(Piece{std::move(key), std::move(json), std::move(parts)});
}

PiecePtr make_piece_of_bytes(std::string_view bytes) {
  const std::string uri = syntax::gltf::data_uri(bytes);
  return make_piece('"' + uri.substr(uri.find(',') + 1) + '"');
}

void collect(const PiecePtr& piece, PiecesByKey& all) {
  if (!piece || !all.emplace(piece->key, piece).second) return;
  for (const PiecePtr& part : piece->parts) collect(part, all);
}

std::string key_of(std::string_view text) {
  wire::Fingerprint hash;
  hash.add_text(text);
  return fmt::format("{:016x}", hash.value());
}

}  // namespace cine::cli::preview
