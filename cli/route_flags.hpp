#pragma once

#include <charconv>

#include "cli/command_builder.hpp"
#include "cli/commands/play/state_file.hpp"

namespace cine::cli {

/// An empty list is no choice at all, where CLI11 would read it as 0.
inline std::vector<std::uint32_t> parse_choices(const StringList& words) {
  std::vector<std::uint32_t> choices;
  for (const std::string& word : words) {
    if (word.empty()) continue;
    const char* end = word.data() + word.size();
    const std::from_chars_result result = std::from_chars(word.data(), end, choices.emplace_back());
    if (result.ec != std::errc{} || result.ptr != end) {
      throw Failure(Status::WrongCall,
                    "`--choose` takes the indexes of options, not `" + word + "`");
    }
  }
  return choices;
}

/// CLI11 would take a negative seed, and wrap it round.
inline std::uint64_t parse_seed(const std::string& word) {
  if (const std::optional<std::uint64_t> seed = read_seed(word)) return *seed;
  throw Failure(
      Status::WrongCall,
      fmt::format("`--seed` takes a whole number from 0 to {}, not `{}`", UINT64_MAX, word));
}

/// The flags that steer a play without a game.
struct RouteFlags {
  PlayOptions play;
  StringList choices;
  std::optional<std::string> seed;
  std::string saliency;

  void declare(CommandBuilder& command) {
    command
        .list("--choose", choices, "N,N",
              "The options to take, counted from 0; then the nearest way out")
        ->delimiter(',');
    command.list("--flag", play.flags, "NAME=VALUE", "A variable or a flag at the start");
    command.list("--answer", play.answers, "NAME=VALUE",
                 "A variable or a flag as the next await that lists it sets it");
    command.list("--function", play.functions, "NAME=VALUE",
                 "The result of a game's function; repeat it for later calls");
    command.option("--seed", seed, "N", "For dice and random picks (0)");
    command.choice("--walks", play.walks,
                   StringList(sim::kWalkWords.begin(), sim::kWalkWords.end()), "When walks arrive");
    command.choice("--saliency", saliency,
                   StringList(ir::kSaliencyWords.begin(), ir::kSaliencyWords.end()),
                   "How Yarn chooses in a group; by default as the project says");
    command.option("--asset", play.asset, "ID", "Which asset of a .cine file");
    command.option("--entry", play.entry, "NAME", "Which way into a dialogue");
    command.language();
  }

  PlayOptions options() const {
    PlayOptions all = play;
    all.choices = parse_choices(choices);
    if (seed) all.seed = parse_seed(*seed);
    return all;
  }

  /// The saliency is built into a story, so it is asked of the compiler.
  Context applied_to(Context context) const {
    const auto found = std::ranges::find(ir::kSaliencyWords, saliency);
    if (found != ir::kSaliencyWords.end())
      context.request.saliency = static_cast<ir::Saliency>(found - ir::kSaliencyWords.begin());
    return context;
  }
};

}  // namespace cine::cli
