#pragma once

#include "compiler/read/camera/track_library.hpp"
#include "compiler/read/cues/stage.hpp"
#include "compiler/read/outline/outline.hpp"
#include "compiler/read/translation/translator.hpp"
#include "validate/driver/language_library.hpp"

namespace cine::driver {

/// An asset in one of its other languages.
struct UnitTranslation {
  validate::Language* language = nullptr;
  std::vector<read::StringState> states;  ///< One for each of the unit's `strings`.
  std::optional<ir::Asset> asset;         ///< None if only the diagnostics were wanted.
};

/// One input, and what the steps have made of it so far.
struct Unit {
  enum class Role : std::uint8_t {
    Skipped,  ///< It was found in a folder, and is not cine content.
    Asset,
    Other,  ///< A stage, or a file that cannot be read or that was named but is not content.
  };

  Input input;
  Diagnostics diagnostics;

  // From parsing.
  const SourceFile* file = nullptr;          ///< Null if it cannot be read.
  std::shared_ptr<const SourceFile> joined;  ///< Owns `file`, if that is made of several.
  std::string unreadable;                    ///< Why it cannot be read.

  // From reading.
  Role role = Role::Skipped;
  std::optional<ir::Asset> asset;  ///< None if the file is no asset, or does not parse.
  std::vector<const read::Stage*> stages;
  read::Outline metadata;  ///< The asset's `metadata` field, kept only for house rules.

  const LanguageSet* languages = nullptr;  ///< Null unless it is a dialogue or a cue sheet.

  // From linking.
  std::vector<const read::TrackFile*> tracks;
  std::map<wire::Name, Unit*> callees;  ///< For each of the asset's calls that is valid.

  // From validation.
  bool can_play = false;               ///< It can be baked, though a play may get stuck.
  bool is_unproved = false;            ///< It has a finding of `unproved`, even if that is allowed.
  bool has_faulty_dependency = false;  ///< Its stage, project, tracks or callees have errors.

  // From translating. They are empty unless a translation was asked for.
  std::optional<read::SourceStrings> strings;
  std::vector<UnitTranslation> translations;
  ir::Asset* first_translation = nullptr;  ///< Only if it is to be baked in place of the source.

  /// The asset in the first of the languages that were asked for. It is baked with the others.
  ir::Asset& played() { return first_translation != nullptr ? *first_translation : asset.value(); }
  const ir::Asset& played() const {
    return first_translation != nullptr ? *first_translation : asset.value();
  }

  /// Whether it is a dialogue or a cue sheet that can play, so that all its strings are known.
  bool has_strings() const { return can_play && languages != nullptr; }

  /// Whether it may be handed to a game.
  bool passes() const { return can_play && !has_faulty_dependency && !has_errors(diagnostics); }
};

/// Whether every call of a unit's asset is valid, and is of an asset that can play.
inline bool can_play_its_callees(const Unit& unit) {
  return unit.callees.size() == unit.asset->calls.size() &&
         std::ranges::all_of(unit.callees, [](const auto& call) { return call.second->can_play; });
}

}  // namespace cine::driver
