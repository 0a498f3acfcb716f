#pragma once

#include <deque>
#include <mutex>

#include "validate/driver/find.hpp"
#include "validate/languages/language.hpp"

namespace cine::driver {

/// The languages of an asset. They are those of its project, unless its `.yarnproject` has its own.
struct LanguageSet {
  validate::Language* source = nullptr;
  std::vector<validate::Language*> translations;
  std::string_view declared_code;  ///< That of the source; empty if nothing declares it.

  /// Whether the keys of texts name translations or recordings.
  bool has_use_for_keys() const { return !translations.empty() || source->has_voice; }
};

/// Reads the strings, the fonts and the list of recordings of each language once, and only when
/// that language is needed. Safe to use from several threads.
class LanguageLibrary {
 public:
  explicit LanguageLibrary(Files& files) : files_(files) {}

  const LanguageSet& of_project(const ProjectState& project);

  /// For a Yarn asset. It reports the faults in the `localisation` of its project file.
  const LanguageSet& of_yarn(const Input& asset, Diagnostics& diagnostics);

  /// Does nothing the second time. `asset` is any that has the language.
  void load(validate::Language& language, const ir::Asset& asset);

  /// Every language of the sets so far.
  std::vector<const validate::Language*> all() const;

 private:
  /// A language, and where the rest of it is to be loaded from.
  struct Entry : validate::Language {
    const read::ProjectConfig* config = nullptr;
    std::string root;  ///< The folder that the game's paths start at.
    std::string voice;
    std::string voice_folder;
    std::optional<read::TextBoxSetting> box;
    std::mutex loading;
    bool is_loaded = false;
  };

  Entry& add(const read::LanguageSetting& setting, const read::ProjectConfig* config);
  Entry& add_for_yarn(const read::LanguageSetting& own, const Input& asset);
  void load_strings(Entry& language);
  void load_text_box(Entry& language);

  Files& files_;
  std::recursive_mutex mutex_;
  std::deque<Entry> entries_;
  std::map<const ProjectState*, LanguageSet> of_projects_;
  std::deque<LanguageSet> of_yarn_projects_;
  std::map<std::string, std::unique_ptr<syntax::Font>> fonts_;
  Arena strings_;
};

}  // namespace cine::driver
