#include "compiler/read/yarn/labels.hpp"

#include "runtime/format/checksum.hpp"

namespace cine::read::yarn {
namespace {

std::string hashed(std::string_view text) {
  wire::Fingerprint hash;
  hash.add_text(text);
  return fmt::format("{:08x}", static_cast<std::uint32_t>(hash.value()));
}

bool is_shown(const Statement& statement) {
  using enum Statement::Kind;
  return statement.kind == Line || statement.kind == Option || statement.kind == Item;
}

/// The first line or option in a statement, or else the statement itself.
const Statement& first_shown(const Statement& statement) {
  if (is_shown(statement)) return statement;
  for (const Statement& inner : statement.body) {
    if (const Statement& found = first_shown(inner); is_shown(found)) return found;
  }
  return statement;
}

}  // namespace

std::string label_of(const Statement& statement, const Source& source) {
  const Statement& shown = first_shown(statement);
  if (!is_shown(shown)) return hashed(source[statement.span]);
  const Span id = source.tag(shown, "line:");
  return id.size() > 0 ? fmt::format("line:{}", source[id]) : hashed(source[shown.text]);
}

std::string label_of(const syntax::yarn::Node& node, const Source& source) {
  if (node.subtitle.size() > 0) return std::string(source[node.subtitle]);
  return node.body.empty() ? "empty" : label_of(node.body.front(), source);
}

std::string UniqueLabels::add(std::string label) {
  // No label has a space, so a numbered one cannot equal another.
  const std::uint32_t use = ++uses_[label];
  return use == 1 ? std::move(label) : fmt::format("{} {}", label, use);
}

}  // namespace cine::read::yarn
