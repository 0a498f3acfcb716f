#include "validate/languages/recordings.hpp"

#include "compiler/base/ascii.hpp"
#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/syntax/media/audio.hpp"

namespace cine::validate {
namespace {

constexpr std::string_view kKeyField = "{key}";

/// Some file systems store accents decomposed, whatever was typed.
std::string composed(std::string_view name) {
  return is_ascii(name) ? std::string(name) : compose(repair_utf8(name));
}

/// A key as a file's name has it on every system.
std::string as_file_name(std::string_view key) {
  constexpr std::string_view kYarnPrefix = "line:";
  std::string name = composed(key.substr(key.starts_with(kYarnPrefix) ? kYarnPrefix.size() : 0));
  const auto is_forbidden = [](char each) {
    return static_cast<unsigned char>(each) < ' ' ||
           std::string_view("/\\:*?\"<>|").find(each) != kNowhere;
  };
  std::ranges::replace_if(name, is_forbidden, '_');
  return name;
}

bool may_fit(std::string_view component, std::string_view name) {
  return !name.starts_with('.') &&
         name.starts_with(component.substr(0, component.find(kKeyField))) &&
         name.ends_with(component.substr(component.rfind(kKeyField) + kKeyField.size()));
}

bool is_word_edge(std::string_view name, std::size_t at) {
  const auto is_in_word = [](char each) { return is_ascii_letter(each) || is_digit(each); };
  return at == 0 || at == name.size() || !is_in_word(name[at - 1]) || !is_in_word(name[at]);
}

}  // namespace

Recordings Recordings::fitting(Files& files, const std::string& root, std::string pattern) {
  Recordings recordings;
  recordings.root_ = root;
  recordings.pattern_ = paths::normal(composed(pattern));
  recordings.add_fitting(files, ".", recordings.pattern_);
  recordings.by_name_.reserve(recordings.files_.size());
  for (std::uint32_t row = 0; row < recordings.files_.size(); ++row) {
    if (recordings.by_name_.add(recordings.files_[row].name).is_new)
      recordings.rows_.push_back(row);
  }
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
    const std::string name = composed(entry.name);
    if (has_key ? !may_fit(component, name) : name != component) continue;
    const std::string path = here == "." ? entry.name : here + '/' + entry.name;
    if (rest.empty() && entry.type == FileType::Regular) files_.push_back({path, composed(path)});
    if (!rest.empty()) add_fitting(files, path, rest);
  }
  if (!absent) folders_.push_back(paths::join(root_, here));
}

Recordings Recordings::under(Files& files, const std::string& root, const std::string& folder) {
  Recordings recordings;
  recordings.root_ = root;
  recordings.pattern_ = paths::join(folder, std::string(kKeyField) + ".wav");
  recordings.add_under(files, folder);
  for (std::uint32_t row = 0; row < recordings.files_.size(); ++row) {
    const std::string_view name = recordings.files_[row].name;
    if (recordings.by_name_.add(name).is_new) recordings.rows_.push_back(row);
    for (std::size_t at = 0; at < name.size(); ++at)
      recordings.suffixes_.push_back({name.substr(at), row});
  }
  std::ranges::stable_sort(recordings.suffixes_, {}, &Suffix::text);
  return recordings;
}

void Recordings::add_under(Files& files, const std::string& folder) {
  std::error_code absent;
  for (const FolderEntry& entry : files.list(paths::join(root_, folder), absent)) {
    if (entry.name.starts_with('.')) continue;
    if (entry.type == FileType::Folder) add_under(files, paths::join(folder, entry.name));
    if (entry.type == FileType::Regular && syntax::is_audio_path(entry.name))
      files_.push_back(
          {paths::join(folder, entry.name), composed(paths::without_extension(entry.name))});
  }
  if (!absent) folders_.push_back(paths::join(root_, folder));
}

std::string Recordings::path_for(std::string_view key) const {
  const std::string name = as_file_name(key);
  std::string path = pattern_;
  for (std::size_t at = path.find(kKeyField); at != kNowhere;
       at = path.find(kKeyField, at + name.size()))
    path.replace(at, kKeyField.size(), name);
  return path;
}

std::optional<std::string_view> Recordings::find(std::string_view key) const {
  if (files_.empty()) return {};
  const std::string name = suffixes_.empty() ? path_for(key) : as_file_name(key);
  if (const std::optional<std::uint32_t> found = by_name_.find(name))
    return files_[rows_[*found]].path;
  return find_in_names(name);
}

/// The key must be a whole word of the name, so that `a1` does not take the file of `a10`.
std::optional<std::string_view> Recordings::find_in_names(std::string_view key) const {
  for (auto suffix = std::ranges::lower_bound(suffixes_, key, {}, &Suffix::text);
       suffix != suffixes_.end() && suffix->text.starts_with(key); ++suffix) {
    const File& file = files_[suffix->file];
    const std::size_t begin = file.name.size() - suffix->text.size();
    if (is_word_edge(file.name, begin) && is_word_edge(file.name, begin + key.size()))
      return file.path;
  }
  return {};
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
