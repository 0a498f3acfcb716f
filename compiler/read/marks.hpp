#pragma once

#include <map>

#include "compiler/read/schema_names.hpp"

namespace cine::read {

/// Named spots on the ground, from one of the places that may give them.
struct Marks {
  /// No point for a mark that the game places as it runs.
  std::map<std::string_view, std::optional<Vec3>> points;
  bool complete = true;  ///< False if some could not be read.
};

Marks read_marks(Decoder& decoder, const Value& field);

}  // namespace cine::read
