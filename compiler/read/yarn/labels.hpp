#pragma once

#include <unordered_map>

#include "compiler/read/yarn/source.hpp"

// Saves know a node, a once mark and a count of views by a label. A label is made from what a
// statement says and not from where it stands, so that edits elsewhere leave it alone.

namespace cine::read::yarn {

/// The `#line:` tag of a line, or else a hash of its text. A block has the label of the first thing
/// in it that has text, or else a hash of all its statements.
std::string label_of(const Statement& statement, const Source& source);

/// The label of a node within its group: its subtitle, or else that of its body as a block.
std::string label_of(const syntax::yarn::Node& node, const Source& source);

/// Whether a label is made from a `#line:` tag and has no number, so that it is unique in the
/// asset.
bool is_line_id(std::string_view label);

/// Tells equal labels apart, by numbering the second and later.
class UniqueLabels {
 public:
  std::string add(std::string label);

 private:
  std::unordered_map<std::string, std::uint32_t> uses_;
};

}  // namespace cine::read::yarn
