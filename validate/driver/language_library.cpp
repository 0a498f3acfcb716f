#include "validate/driver/language_library.hpp"

#include <utility>

#include "compiler/base/failure.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/diagnostics/reading_rules.hpp"
#include "compiler/read/yarn/localisations.hpp"
#include "compiler/syntax/yarn/parser.hpp"
#include "runtime/format/languages.hpp"
#include "validate/rules/pipeline.hpp"
#include "validate/rules/translations.hpp"

namespace cine::driver {
namespace {

constexpr std::size_t kMaxFontBytes = std::size_t{256} << 20U;

std::string with_language(std::string pattern, std::string_view code) {
  constexpr std::string_view kField = "{language}";
  for (std::size_t at = pattern.find(kField); at != kNowhere; at = pattern.find(kField))
    pattern.replace(at, kField.size(), code);
  return pattern;
}

/// What cine.yaml says of a language, or else of that of its sources.
read::LanguageSetting setting_in(const read::ProjectConfig* config, std::string_view code) {
  if (config == nullptr) return {};
  for (const read::LanguageSetting& language : config->languages.translations) {
    if (wire::is_same_language(language.code.text, code)) return language;
  }
  return config->languages.source;
}

}  // namespace

LanguageLibrary::Entry& LanguageLibrary::add(const read::LanguageSetting& setting,
                                             const read::ProjectConfig* config) {
  Entry& entry = entries_.emplace_back();
  entry.code = setting.code.text.empty() ? "en" : setting.code.text;
  entry.speed = setting.speed;
  entry.config = config;
  entry.voice = with_language(std::string(setting.voice.text), entry.code);
  entry.has_voice = !entry.voice.empty();
  entry.box = setting.text_box;
  if (config == nullptr) return entry;
  entry.root = config->folder;
  if (!setting.strings.text.empty())
    entry.strings_path = paths::join(config->folder, setting.strings.text);
  return entry;
}

LanguageLibrary::Entry& LanguageLibrary::add_for_yarn(const read::LanguageSetting& own,
                                                      const Input& asset) {
  const read::ProjectConfig* config = asset.project->config.get();
  read::LanguageSetting setting = setting_in(config, own.code.text);
  setting.code = own.code;
  Entry& entry = add(setting, config);
  entry.strings_path =
      own.strings.text.empty() ? "" : paths::join(asset.folder(), own.strings.text);
  if (config == nullptr) entry.root = asset.folder();
  if (own.voice_folder.text.empty()) return entry;
  entry.has_voice = true;
  entry.voice_folder =
      paths::relative(files_.identity(paths::join(asset.folder(), own.voice_folder.text)),
                      files_.identity(entry.root));
  return entry;
}

const LanguageSet& LanguageLibrary::of_project(const ProjectState& project) {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = of_projects_.try_emplace(&project);
  LanguageSet& set = known->second;
  if (!is_new) return set;
  const read::ProjectConfig* config = project.config.get();
  set.source = &add(config != nullptr ? config->languages.source : read::LanguageSetting{}, config);
  if (config == nullptr) return set;
  set.declared_code = config->languages.source.code.text;
  for (const read::LanguageSetting& language : config->languages.translations)
    set.translations.push_back(&add(language, config));
  return set;
}

const LanguageSet& LanguageLibrary::of_yarn(const Input& asset, Diagnostics& diagnostics) {
  const std::scoped_lock lock(mutex_);
  const LanguageSet& shared = of_project(*asset.project);
  const SourceFile* file =
      syntax::yarn::is_project_path(asset.path) ? files_.source(asset.path) : nullptr;
  if (file == nullptr) return shared;
  Reporter report(*file, diagnostics);
  read::LanguageSettings own = read::yarn::read_localisations(report, strings_);
  // Yarn Spinner writes a `baseLanguage` into every project, so that alone overrides nothing.
  const bool has_nothing_more = own.translations.empty() && own.source.voice_folder.text.empty();
  if (has_nothing_more && (shared.has_use_for_keys() || !shared.declared_code.empty()))
    return shared;
  if (own.source.code.text.empty()) own.source.code.text = shared.declared_code;
  LanguageSet& set = of_yarn_projects_.emplace_back(
      LanguageSet{&add_for_yarn(own.source, asset), {}, own.source.code.text});
  const auto add_if_new = [&](validate::Language* language) {
    const auto is_same = [&](const validate::Language* other) {
      return wire::is_same_language(other->code, language->code);
    };
    if (!is_same(set.source) && std::ranges::none_of(set.translations, is_same) &&
        set.translations.size() + 1 < wire::kMaxLanguages)
      set.translations.push_back(language);
  };
  for (const read::LanguageSetting& language : own.translations)
    add_if_new(&add_for_yarn(language, asset));
  std::ranges::for_each(shared.translations, add_if_new);
  return set;
}

/// A file that is not there yet has no strings, and `cine strings` will write it.
void LanguageLibrary::load_strings(Entry& language) {
  std::error_code error;
  const SourceFile* file = files_.source(language.strings_path, error);
  if (file == nullptr && error != std::errc::no_such_file_or_directory)
    throw Failure(Status::WrongCall, cannot_read(language.strings_path, error));
  language.strings.emplace(syntax::string_format_of(language.strings_path).value(), file,
                           language.diagnostics);
}

void LanguageLibrary::load_text_box(Entry& language) {
  const std::scoped_lock lock(mutex_);
  Reporter report(*language.config->file, language.diagnostics);
  std::vector<const syntax::Font*> fonts;
  for (const read::Written& name : language.box->fonts) {
    const std::string path = paths::join(language.config->folder, name.text);
    if (files_.type(path) != FileType::Regular) {
      report.at(validate::missing_file_rule(), name.span, "there is no file {}", quoted(name.text))
          .help("the path of a font starts at the project's folder");
      return;
    }
    language.font_paths.push_back(path);
    std::error_code unreadable;
    const auto [font, is_new] = fonts_.try_emplace(path);
    if (is_new) font->second = syntax::Font::open(files_.bytes(path, kMaxFontBytes, unreadable));
    if (fonts.emplace_back(font->second.get()) != nullptr) continue;
    report.at(rules::kBadValue, name.span, "{} is damaged, or is not a font", quoted(name.text))
        .help("cine reads TrueType, OpenType and WOFF; if it is in Git LFS, run `git lfs pull`");
    return;
  }
  language.text_box.emplace(*language.box, std::move(fonts), language.code);
}

void LanguageLibrary::load(validate::Language& language, const ir::Asset& asset) {
  auto& entry = static_cast<Entry&>(language);
  const std::scoped_lock lock(entry.loading);
  if (std::exchange(entry.is_loaded, true)) return;
  if (!entry.strings_path.empty()) {
    load_strings(entry);
    validate::check_declared_language(entry, asset.language);
  }
  if (entry.box) load_text_box(entry);
  if (!entry.voice_folder.empty()) {
    entry.recordings = validate::Recordings::under(files_, entry.root, entry.voice_folder, asset);
  } else if (entry.has_voice) {
    entry.recordings = validate::Recordings::fitting(files_, entry.root, entry.voice);
  }
}

std::vector<const validate::Language*> LanguageLibrary::all() const {
  std::vector<const validate::Language*> languages;
  languages.reserve(entries_.size());
  for (const Entry& entry : entries_) languages.push_back(&entry);
  return languages;
}

}  // namespace cine::driver
