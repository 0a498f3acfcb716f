#pragma once

#include "cli/preview/engine/library.hpp"
#include "runtime/format/views.hpp"
#include "validate/sim/world_state.hpp"

namespace cine::cli::preview {

/// An option that has been taken. It is found again after its dialogue has been edited.
struct Choice {
  std::uint32_t option = 0;  ///< `wire::kNone` stands for the first that is offered.
  std::string text;
  std::uint32_t options = 0;  ///< How many the choice had; 0 if that is not known.
};

/// How far a play has come, in terms that outlast an edit to its words.
struct Progress {
  std::size_t choices = 0;
  std::size_t nodes = 0;  ///< How many it has entered since its last choice.

  auto operator<=>(const Progress&) const = default;
};

/// A value that is set by hand as a node is entered.
struct Edit {
  Progress before;      ///< Up to that node.
  std::string setting;  ///< `NAME=VALUE`
};

/// What one run of `cine play` would be given.
struct Play {
  const cine_asset* asset = nullptr;
  const cine_asset* rig = nullptr;
  std::string entry;  ///< Empty for the default one.
  wire::NodeId node;  ///< If there is one, the play begins there instead.
  sim::PlayInputs inputs;
  std::vector<Choice> choices;
  std::vector<Edit> edits;
};

/// Plays that follow each other, and share the story's state.
using Route = std::vector<Play>;

Route read_route(const Json& request, const Library& library);

}  // namespace cine::cli::preview
