#pragma once

#include <functional>
#include <set>

#include "compiler/ir/declarations.hpp"
#include "validate/sim/story_value.hpp"

namespace cine::sim {

/// The story's state between two runs.
struct SavedStory {
  StoryValues variables;  ///< The flags are among them.
  StoryValues marks;      ///< The once marks that are set, and the places of picks.
  std::optional<std::uint64_t> random;

  /// For each of `variables` that goes by its written name, the Yarn asset that owns it. If two
  /// own a variable of one name, the second goes by its whole name.
  std::map<std::string, std::string, std::less<>> owners;
};

/// The story's state in a simulation: a runtime store that grows as assets are met, and the flags.
///
/// A saved value whose name nothing has declared is kept, and goes to the variable of that name
/// whenever it is declared.
class Variables {
 public:
  Variables() = default;
  Variables(const Variables&) = delete;
  Variables& operator=(const Variables&) = delete;
  ~Variables() = default;

  /// Gets each value that could not be taken as it was given.
  std::function<void(std::string_view message)> on_warning;

  /// Gets the new store when the old one has become too small, just before that is freed.
  std::function<void(cine_store* store)> on_new_store;

  /// Call it before anything is declared.
  void restore(SavedStory saved);
  SavedStory save() const;

  // These throw a `Failure` for a variable that is known with another type.
  void declare(const cine_asset* asset);
  void declare(const ir::Declarations& declarations);

  /// The player uses the store until it is detached.
  void attach(Player& player);
  void detach(Player& player);

  cine_store* store() { return store_.get(); }
  void set_seed(std::uint64_t seed);

  /// Returns null unless a variable of this name has been declared.
  const story::Declaration* find(const std::string& name) const;

  /// Whether it is a variable, or a flag that has been set.
  bool has(const std::string& name) const { return find(name) != nullptr || flags_.contains(name); }

  /// The value of a flag, or of a variable that a flag could stand for; otherwise 0.
  std::int32_t flag(const char* name) const;

  /// Sets the variable of this name, or else the flag. A value of the wrong type changes nothing.
  void set(const std::string& name, const StoryValue& value);

 private:
  void add(const story::Declaration& declared);
  void grow();
  void take_saved_value(const story::Declaration& declared);
  StoryValues::iterator find_saved(const story::Declaration& declared, StoryValues& waiting) const;
  void warn_of_misfit(std::string_view name, const StoryValue& saved) const;

  Store store_{4096};
  std::set<Player*> players_;
  StoryValues flags_;  ///< Also the saved values of variables that are not declared.
  StoryValues undeclared_marks_;
  std::map<std::string, std::string, std::less<>> saved_owners_;
};

}  // namespace cine::sim
