#include "validate/languages/recordings.hpp"

#include <unordered_set>

#include "compiler/base/ascii.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/media/audio.hpp"

namespace cine::validate {
namespace {

constexpr std::string_view kKeyField = "{key}";

bool may_fit(std::string_view component, std::string_view name) {
  return !name.starts_with('.') &&
         name.starts_with(component.substr(0, component.find(kKeyField))) &&
         name.ends_with(component.substr(component.rfind(kKeyField) + kKeyField.size()));
}

bool is_word_edge(std::string_view name, std::size_t at) {
  const auto is_in_word = [](char each) { return is_ascii_letter(each) || is_digit(each); };
  return at == 0 || at == name.size() || !is_in_word(name[at - 1]) || !is_in_word(name[at]);
}

/// A key must be whole words of the name, so that `a1` does not take the file of `a10`. The result
/// is empty if there is none.
std::string longest_key_in(std::string_view name, const std::unordered_set<std::string>& keys) {
  std::string longest;
  for (std::size_t begin = 0; begin < name.size(); ++begin) {
    if (!is_word_edge(name, begin)) continue;
    for (std::size_t end = name.size(); end > begin + longest.size(); --end) {
      if (is_word_edge(name, end) && keys.contains(std::string(name.substr(begin, end - begin))))
        longest = name.substr(begin, end - begin);
    }
  }
  return longest;
}

}  // namespace

std::string recording_name(std::string_view key) {
  constexpr std::string_view kYarnPrefix = "line:";
  std::string name =
      name_from_bytes(key.substr(key.starts_with(kYarnPrefix) ? kYarnPrefix.size() : 0));
  const auto is_forbidden = [](char each) {
    return static_cast<unsigned char>(each) < ' ' ||
           std::string_view("/\\:*?\"<>|").find(each) != kNowhere;
  };
  std::ranges::replace_if(name, is_forbidden, '_');
  return name;
}

Recordings Recordings::fitting(Files& files, const std::string& root, const std::string& pattern) {
  Recordings recordings;
  recordings.root_ = root;
  recordings.pattern_ = paths::normal(name_from_bytes(pattern));
  recordings.add_fitting(files, ".", recordings.pattern_);
  recordings.index_by_name();
  return recordings;
}

void Recordings::add_fitting(Files& files, const std::string& folder, std::string_view pattern) {
  const std::size_t fixed = pattern.rfind('/', pattern.find(kKeyField)) + 1;
  const std::string here = paths::join(folder, pattern.substr(0, fixed));
  std::string_view rest = pattern.substr(fixed);
  const std::string_view component = take_until(rest, '/');
  const bool has_key = component.find(kKeyField) != kNowhere;
  std::error_code absent;
  for (const FolderEntry& entry : files.list(paths::join(root_, here), absent)) {
    const std::string name = name_from_bytes(entry.name);
    if (has_key ? !may_fit(component, name) : name != component) continue;
    const std::string path = here == "." ? entry.name : here + '/' + entry.name;
    if (rest.empty() && entry.type == FileType::Regular)
      files_.push_back({path, name_from_bytes(path)});
    if (!rest.empty()) add_fitting(files, path, rest);
  }
  if (!absent) folders_.push_back(paths::join(root_, here));
}

void Recordings::index_by_name() {
  by_name_.reserve(files_.size());
  for (std::uint32_t row = 0; row < files_.size(); ++row) {
    if (by_name_.add(files_[row].name).is_new) rows_.push_back(row);
  }
}

Recordings Recordings::under(Files& files, const std::string& root, const std::string& folder,
                             const ir::Asset& asset) {
  Recordings recordings;
  recordings.root_ = root;
  recordings.pattern_ = paths::join(folder, std::string(kKeyField) + ".wav");
  recordings.is_named_by_key_ = true;
  recordings.add_under(files, folder);
  std::unordered_set<std::string> keys;
  for (const ir::Text& text : asset.texts.rows()) keys.insert(recording_name(text.key));
  // A file that is named just for a key goes before another take of the same line.
  std::ranges::stable_partition(recordings.files_,
                                [&](const File& file) { return keys.contains(file.name); });
  for (File& file : recordings.files_) file.name = longest_key_in(file.name, keys);
  recordings.index_by_name();
  return recordings;
}

void Recordings::add_under(Files& files, const std::string& folder) {
  std::error_code absent;
  for (const FolderEntry& entry : files.list(paths::join(root_, folder), absent)) {
    if (entry.name.starts_with('.')) continue;
    if (entry.type == FileType::Folder) add_under(files, paths::join(folder, entry.name));
    if (entry.type == FileType::Regular && syntax::is_audio_path(entry.name))
      files_.push_back(
          {paths::join(folder, entry.name), name_from_bytes(paths::without_extension(entry.name))});
  }
  if (!absent) folders_.push_back(paths::join(root_, folder));
}

std::string Recordings::path_for(std::string_view key) const {
  const std::string name = recording_name(key);
  std::string path = pattern_;
  for (std::size_t at = path.find(kKeyField); at != kNowhere;
       at = path.find(kKeyField, at + name.size()))
    path.replace(at, kKeyField.size(), name);
  return path;
}

std::optional<std::string_view> Recordings::find(std::string_view key) const {
  if (files_.empty()) return {};
  const std::optional<std::uint32_t> found =
      by_name_.find(is_named_by_key_ ? recording_name(key) : path_for(key));
  if (!found) return {};
  return files_[rows_[*found]].path;
}

std::vector<SpokenText> spoken_texts(const ir::Asset& asset) {
  std::vector<SpokenText> spoken;
  const auto add = [&](const SpokenText& each) {
    if (each.text && !trim(asset.texts[each.text].text).empty()) spoken.push_back(each);
  };
  for (const ir::Node& node : asset.nodes.rows()) {
    if (node.delivery) add({node.text, node.delivery->speaker, node.delivery->audio});
    for (const ir::Cue& cue : asset.cues[node.timeline]) {
      if (const auto* say = std::get_if<wire::Say>(&cue.action))
        add({say->text, say->who, say->voice, &cue});
    }
  }
  return spoken;
}

}  // namespace cine::validate
