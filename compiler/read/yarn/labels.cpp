#include "compiler/read/yarn/labels.hpp"

#include "runtime/format/checksum.hpp"

namespace cine::read::yarn {
namespace {

std::string hashed(std::string_view text) {
  wire::Fingerprint hash;
  hash.add_text(text);
  // Every line has a label, and `fmt::format` would take a twentieth of the time to read one.
  std::string digits(8, '0');
  std::uint64_t bits = hash.value();
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, bits >>= 4U)
    *digit = "0123456789abcdef"[bits & 0xFU];
  return digits;
}

/// The first line or option among the statements and their bodies; null if there is none.
const Statement* first_shown(std::span<const Statement> statements) {
  for (const Statement& statement : statements) {
    if (statement.is_shown()) return &statement;
    if (const Statement* inner = first_shown(statement.body)) return inner;
  }
  return nullptr;
}

void add_spellings(std::span<const Statement> statements, const Source& source, std::string& text) {
  for (const Statement& statement : statements) {
    text += source[statement.span];
    add_spellings(statement.body, source, text);
  }
}

std::string label_of_all(std::span<const Statement> statements, const Source& source) {
  const Statement* shown = first_shown(statements);
  if (shown == nullptr) {
    std::string text;
    add_spellings(statements, source, text);
    return hashed(text);
  }
  if (const Span id = source.tag(*shown, "line:"); id.size() > 0)
    return fmt::format("line:{}", source[id]);
  // A plain line with the same text must not change the number of one that has a mark.
  const bool is_once = shown->condition && shown->condition->is_once;
  return hashed(source[shown->text]) + (is_once ? "-once" : "");
}

}  // namespace

std::string label_of(const Statement& statement, const Source& source) {
  return label_of_all({&statement, 1}, source);
}

std::string label_of(const syntax::yarn::Node& node, const Source& source) {
  if (node.subtitle.size() > 0) return std::string(source[node.subtitle]);
  return label_of_all(node.body, source);
}

bool is_line_id(std::string_view label) {
  return label.find("line:") != std::string_view::npos && label.find(' ') == std::string_view::npos;
}

std::string UniqueLabels::add(std::string label) {
  // No label has a space, so a numbered one cannot equal another.
  const std::uint32_t use = ++uses_[label];
  return use == 1 ? std::move(label) : fmt::format("{} {}", label, use);
}

}  // namespace cine::read::yarn
