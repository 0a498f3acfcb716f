#include "validate/driver/voice.hpp"

#include <fstream>

#include "compiler/base/quoting.hpp"
#include "compiler/syntax/media/audio.hpp"
#include "validate/rules/voice.hpp"

namespace cine::driver {
namespace {

syntax::AudioLength measure_file(const std::string& path, Files& files) {
  std::ifstream file = files.open(path);
  return file ? syntax::measure_audio(file) : syntax::AudioLength{.fault = "cannot be read"};
}

}  // namespace

std::string find_own_audio(std::string_view audio, const read::ProjectConfig& config,
                           Files& files) {
  for (const read::Written& root : config.assets.value_or(std::vector<read::Written>{{"."}})) {
    std::string path = paths::join(paths::join(config.folder, root.text), audio);
    if (files.type(path) == FileType::Regular) return path;
  }
  return {};
}

void attach_recordings(ir::Asset& asset, const validate::Language& language,
                       const ProjectState& project, Files& files, Diagnostics& diagnostics) {
  if (!language.recordings) return;
  Reporter report(*asset.file, diagnostics);
  for (const validate::SpokenText& spoken : validate::spoken_texts(asset)) {
    ir::Text& text = asset.texts[spoken.text];
    const std::optional<std::string_view> found = language.recordings->find(text.key);
    // A line's own `audio` gives way only to the recording of another language.
    const bool uses_own =
        spoken.own_audio && spoken.say == nullptr && (!found || asset.source == nullptr);
    if (!uses_own && !found) continue;
    const std::string path = uses_own
                                 ? find_own_audio(asset[spoken.own_audio], *project.config, files)
                                 : paths::join(language.recordings->root(), *found);
    if (path.empty()) continue;
    const syntax::AudioLength audio = measure_file(path, files);
    if (audio.fault.empty()) {
      text.recording = {uses_own ? spoken.own_audio : asset.add_name(*found), audio.length};
    } else {
      report
          .at(validate::empty_voice_rule(), text.place, "the recording {} {}", quoted(path),
              audio.fault)
          .help("export it again, or remove it");
    }
  }
}

}  // namespace cine::driver
