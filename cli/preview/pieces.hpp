#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace cine::cli::preview {

struct Piece;
using PiecePtr = std::shared_ptr<const Piece>;

/// One JSON value of a page's data. The page parses a piece only when it needs it, and a save sends
/// an open page only the pieces that are new.
struct Piece {
  std::string key;  ///< A hash of `json`.
  std::string json;
  std::vector<PiecePtr> parts;  ///< The pieces whose keys it holds.
};

PiecePtr make_piece(std::string json, std::vector<PiecePtr> parts = {});

/// A text with the bytes in Base64.
PiecePtr make_piece_of_bytes(std::string_view bytes);

using PiecesByKey = std::map<std::string, PiecePtr>;

/// Adds a piece, which may be null, and all its parts.
void collect(const PiecePtr& piece, PiecesByKey& all);

/// A hash of the text, as sixteen hexadecimal digits.
std::string key_of(std::string_view text);

}  // namespace cine::cli::preview
