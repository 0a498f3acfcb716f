#pragma once

#include "validate/driver/compilation.hpp"

namespace cine::cli {

/// A graph to draw: the nodes of a dialogue, or the cues of a scene or cue sheet in their order.
struct Diagram {
  enum class Shape : std::uint8_t { Plain, Choice, Terminal };

  struct Box {
    std::vector<std::string> lines;
    Shape shape = Shape::Plain;
    Severity fault = Severity::Off;
  };

  struct Edge {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string label;
    bool is_longest = false;  ///< It is on the route that takes longest.
  };

  std::string title;
  std::vector<Box> boxes;
  std::vector<Edge> edges;
};

/// The unit must have an asset, which may be faulty.
Diagram diagram_of(const driver::Unit& unit);

std::string as_dot(const Diagram& diagram);
std::string as_mermaid(const Diagram& diagram);

/// A message for each of Mermaid's default limits that a diagram, written as `text`, exceeds.
std::vector<std::string> exceeded_mermaid_limits(const Diagram& diagram, std::string_view text);

}  // namespace cine::cli
