#include "compiler/read/yarn/destinations.hpp"

#include <set>

namespace cine::read::yarn {
namespace {

/// Every text that a variable can hold; none if that is not plain to see.
std::optional<std::set<std::string>> texts_of(const Variable& variable, const Source& source) {
  if (variable.shared != nullptr) {
    const std::vector<std::string_view>& members = variable.shared->members;
    return members.empty() ? std::nullopt
                           : std::optional(std::set<std::string>(members.begin(), members.end()));
  }
  // One that no script sets is most likely set by the game.
  if (variable.sets.empty()) return {};
  std::vector<const Statement*> writes = variable.sets;
  if (variable.declaration != nullptr) writes.push_back(variable.declaration);
  std::set<std::string> texts;
  for (const Statement* write : writes) {
    const std::optional<std::string> text = constant_text_of(write->values[0]);
    if (!text || source[write->text] == "+=") return {};
    texts.insert(*text);
  }
  return texts;
}

/// The text that a sum is sure to begin with, for side 0, or to end with, for side 1.
std::string fixed_end(const ExpressionNode& sum, std::size_t side) {
  if (const std::optional<std::string> text = constant_text_of(sum)) return *text;
  return sum.kind == ExpressionNode::Kind::Binary && sum.word == "+"
             ? fixed_end(sum.operands[side], side)
             : "";
}

}  // namespace

std::vector<std::uint32_t> possible_titles(const ExpressionNode& destination, const Source& source,
                                           const Titles& titles, const Symbols& symbols) {
  std::vector<std::uint32_t> found;
  const std::optional<std::set<std::string>> texts =
      destination.kind == ExpressionNode::Kind::Name
          ? texts_of(symbols.variable(destination.word), source)
          : std::nullopt;
  if (texts) {
    for (const std::string& text : *texts) {
      if (const std::optional<std::uint32_t> title = titles.find(text)) found.push_back(*title);
    }
    return found;
  }
  const std::string prefix = fixed_end(destination, 0);
  const std::string suffix = fixed_end(destination, 1);
  for (std::uint32_t title = 0; title < titles.names().size(); ++title) {
    if (titles.names()[title].starts_with(prefix) && titles.names()[title].ends_with(suffix))
      found.push_back(title);
  }
  return found;
}

}  // namespace cine::read::yarn
