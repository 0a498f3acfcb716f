#pragma once

#include "compiler/read/yarn/command_text.hpp"
#include "compiler/read/yarn/lines.hpp"
#include "compiler/schema/fields.hpp"

// The commands that stand for cine's own actions: `cutscene`, and those that begin with `cine:`.

namespace cine::read::yarn {

inline constexpr std::string_view kDirectionPrefix = "cine:";

struct Direction {
  std::string_view command;
  std::string_view variant;  ///< Of a dialogue's actions, or of its orders for the camera.
  std::string_view fields;   ///< The variant's fields that the arguments give, with spaces between.
  std::string_view usage;

  const schema::Table& table() const;

  /// The field that an argument gives, counting from 0; null if there are not so many.
  const schema::Field* field(std::size_t argument) const;
};

std::span<const Direction> directions();

/// Reads a command that is one of these. Returns none, having reported why, if it is faulty.
std::optional<ir::Action> read_direction(std::span<const Word> words, const Place& place,
                                         Expressions& expressions, Lines& lines);

}  // namespace cine::read::yarn
