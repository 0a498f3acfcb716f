#pragma once

#include "tests/cli/commands.hpp"

// Small glTF files, written without cine's own writer.

namespace cine::test {

class GltfFile {
 public:
  /// Adds an accessor of floats, and returns its index.
  int add(const std::vector<float>& numbers, std::string_view type);

  /// The file, with these members beside its buffer and accessors. Its scene has the node 0.
  std::string text(std::string_view members) const;

 private:
  std::string bytes_;
  std::string accessors_;
  int count_ = 0;
};

/// A set whose nodes are these, with mesh 0 a square of 1 m that stands on the X axis and faces +Z,
/// and mesh 1 one that lies flat and faces up. Both have their middle over the origin.
std::string set_of(const Names& nodes);

/// A node for a wall, 20 m wide and 4 m high, across this z.
std::string wall_at(double z);

}  // namespace cine::test
