#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cine::read::dialogue {

/// Finds phrases in one line, however their accents are encoded, in a time that does not grow with
/// the line for each.
class PhraseFinder {
 public:
  explicit PhraseFinder(std::string_view line);

  /// The characters at which the phrase begins; it stops looking after the second.
  std::vector<std::uint32_t> find(std::string_view phrase) const;

 private:
  struct Start {
    std::uint32_t offset;
    std::uint32_t character;
  };

  std::string line_;
  std::vector<Start> starts_;  ///< Of every character, in the order of the text that follows.
};

}  // namespace cine::read::dialogue
