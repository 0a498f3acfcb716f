#include "cli/preview/media.hpp"

#include "cli/preview/json_values.hpp"
#include "compiler/base/json_writer.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/geometry/scenery.hpp"
#include "validate/driver/voice.hpp"

namespace cine::cli::preview {
namespace {

const validate::Language& language_of(const ir::Asset& asset, const driver::Unit& unit) {
  for (const driver::UnitTranslation& translation : unit.translations) {
    if (translation.asset && &*translation.asset == &asset) return *translation.language;
  }
  return *unit.languages->source;
}

/// The file of a line's recording, as the runtime names that; empty if there is none.
std::string find_recording(std::string_view name, const validate::Language& language,
                           const read::ProjectConfig* config, Files& files) {
  if (language.recordings) {
    std::string path = paths::join(language.recordings->root(), name);
    if (files.type(path) == FileType::Regular) return path;
  }
  return config != nullptr ? driver::find_own_audio(name, *config, files) : "";
}

}  // namespace

PiecePtr MediaLibrary::piece_of_set(const geometry::Scenery& set) {
  PiecePtr& piece = sets_[&set];
  if (piece) return piece;
  static_assert(sizeof(geometry::Triangle) == 40, "page/scenery.js reads them as ten words each");
  const PiecePtr triangles = make_piece_of_bytes(
      {reinterpret_cast<const char*>(set.triangles().data()), set.triangles().size_bytes()});
  JsonWriter json(JsonWriter::Layout::OneLine);
  json.begin_object().key("triangles").text(triangles->key);
  write_texts(set.parts(), json.key("parts"));
  return piece = make_piece(json.end_object().take(), {triangles});
}

PiecePtr MediaLibrary::piece_of_file(const std::string& path) {
  const auto [known, is_new] = by_path_.try_emplace(path);
  if (!is_new) return known->second;
  std::error_code error;
  const std::string bytes = files_.bytes(path, bytes_left_ + 1, error);
  if (error || bytes.size() > bytes_left_) {
    ++left_out_;
    return nullptr;
  }
  bytes_left_ -= bytes.size();
  return known->second = make_piece_of_bytes(bytes);
}

LanguageMedia MediaLibrary::media_in(const validate::Language& language, const ir::Asset& asset,
                                     const read::ProjectConfig* config) {
  LanguageMedia media{&language};
  for (const std::string& path : language.font_paths) {
    if (PiecePtr font = piece_of_file(path)) media.fonts.push_back(std::move(font));
  }
  for (const validate::SpokenText& spoken : validate::spoken_texts(asset)) {
    const wire::Name recorded = asset.texts[spoken.text].recording.path;
    const std::string_view name = asset[recorded ? recorded : spoken.own_audio];
    const std::string path = name.empty() ? "" : find_recording(name, language, config, files_);
    if (path.empty()) continue;
    if (PiecePtr recording = piece_of_file(path)) media.recordings[name] = std::move(recording);
  }
  return media;
}

AssetMedia MediaLibrary::media_of(const driver::Unit& unit) {
  AssetMedia media;
  if (!unit.can_play) return media;
  if (unit.asset->set) media.set = piece_of_set(*unit.asset->set);
  if (unit.languages == nullptr) return media;
  std::vector<const ir::Asset*> assets{&unit.played()};
  std::ranges::copy(unit.played().translations, std::back_inserter(assets));
  for (const ir::Asset* asset : assets)
    media.languages.push_back(
        media_in(language_of(*asset, unit), *asset, unit.input.project->config.get()));
  return media;
}

}  // namespace cine::cli::preview
