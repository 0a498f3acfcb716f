#pragma once

#include <set>

#include "cli/preview/pieces.hpp"
#include "validate/driver/unit.hpp"

namespace cine::cli::preview {

struct LanguageMedia {
  const validate::Language* language = nullptr;
  std::vector<PiecePtr> fonts;
  std::map<std::string_view, PiecePtr> recordings;  ///< By the name that the runtime gives.
};

/// What an asset is shown and heard with, none of which is baked.
struct AssetMedia {
  PiecePtr set;                          ///< Null if it has none.
  std::vector<LanguageMedia> languages;  ///< In the order in which they are baked.
};

/// Makes one piece of each set, font and recording of a page.
class MediaLibrary {
 public:
  /// Fonts and recordings beyond this many bytes in all are left out, so that the page can be sent.
  static constexpr std::size_t kMostBytes = std::size_t{48} << 20U;

  explicit MediaLibrary(Files& files) : files_(files) {}

  AssetMedia media_of(const driver::Unit& unit);

  std::size_t files_left_out() const { return left_out_; }

 private:
  PiecePtr piece_of_set(const geometry::Scenery& set);
  PiecePtr piece_of_file(const std::string& path);
  LanguageMedia media_in(const validate::Language& language, const ir::Asset& asset,
                         const read::ProjectConfig* config);

  Files& files_;
  std::map<const geometry::Scenery*, PiecePtr> sets_;
  std::map<std::string, PiecePtr> by_path_;
  std::size_t bytes_left_ = kMostBytes;
  std::size_t left_out_ = 0;
};

}  // namespace cine::cli::preview
