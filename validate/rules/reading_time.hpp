#pragma once

#include "cine/cine.h"
#include "validate/project/project_index.hpp"

namespace cine::validate {

/// The characters of a text that a reader sees. Chinese, Japanese and Korean ones are wide.
struct CharacterCounts {
  double narrow = 0;
  double wide = 0;

  /// The rates are in characters a second.
  double seconds_to_read(double narrow_rate, double wide_rate) const {
    return narrow / narrow_rate + wide / wide_rate;
  }
};

CharacterCounts count_visible_characters(std::string_view text);

/// The least time for which a line must show to satisfy the rules `reading-speed` and `brief-line`.
class ReadingTime {
 public:
  /// Takes the rules' options as the project sets them for the file at `path`.
  ReadingTime(const ProjectIndex& project, const std::string& path);

  cine_time of(std::string_view text) const;

 private:
  double narrow_rate_;
  double wide_rate_;
  double least_seconds_;
};

}  // namespace cine::validate
