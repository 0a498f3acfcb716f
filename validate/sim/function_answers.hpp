#pragma once

#include <memory>
#include <span>
#include <vector>

#include "validate/sim/story_value.hpp"

namespace cine::sim {

/// The results that a simulation gives for the game's functions. A copy is cheap, and goes on by
/// itself from the same place, so it serves for playing ahead.
class FunctionAnswers {
 public:
  /// Each setting is `NAME=VALUE`. Those of one name answer its calls in turn, and the last stays.
  explicit FunctionAnswers(std::span<const std::string> settings = {});

  /// Throws a `Failure` if a value is not of the type that its function gives in this asset.
  void check(const cine_asset* asset) const;

  /// Answers the function that the player has just asked, or leaves it the zero of its type.
  /// Returns whether it used up a value, so that the same call may later get another result.
  bool answer(Player& player);

  /// Takes note of the result that the player holds after a script has had its turn, and expects
  /// the same for those arguments. Returns whether that is news.
  bool remember_result(const Player& player);

  /// Like `answer`, but a result that was remembered comes first.
  bool answer_as_expected(Player& player);

  /// How many values have been used up, for each function that has any.
  std::span<const std::uint32_t> progress() const { return used_; }

 private:
  struct Given {
    std::uint32_t number = 0;  ///< Its index in `used_`.
    std::vector<std::string> words;
  };

  std::shared_ptr<const std::map<std::string, Given, std::less<>>> given_;
  std::shared_ptr<StoryValues> remembered_ = std::make_shared<StoryValues>();
  std::vector<std::uint32_t> used_;
};

}  // namespace cine::sim
