#include "runtime/format/verify.hpp"

// How the rows of the story language relate. Types need no check, as the evaluator converts every
// value to the type of the row that it is for. Neither does the order of rows that are searched by
// key, as a search of rows that are out of order only fails to find one.

namespace cine::wire {
namespace {

bool variables_are_valid(const AssetView& asset) {
  for (const VariableId id : asset.all<Section::Variables>()) {
    const Variable variable = asset[id];
    if (variable.min > variable.start || variable.start > variable.max) return false;
  }
  return true;
}

bool has_its_operands(const AssetView& asset, const Expression& expression) {
  const Operation operation = expression.operation;
  if (operation == Operation::ReadVariable) return expression.row < asset.count(Section::Variables);
  if (operation == Operation::ReadFlag) return expression.row < asset.count(Section::Flags);
  if (operation == Operation::Call) return expression.row < asset.count(Section::Functions);
  if (operation < Operation::Not || operation == Operation::Pair) return true;
  if (!expression.left || (operation >= Operation::Add && !expression.right)) return false;
  return operation != Operation::If || asset[expression.right].operation == Operation::Pair;
}

bool is_within_limits(const AssetView& asset, ExpressionId id) {
  const Expression expression = asset[id];
  std::uint32_t size = 1;
  std::uint32_t depth = 1;
  for (const ExpressionId operand : {expression.left, expression.right}) {
    if (!operand) continue;
    if (operand >= id) return false;
    size += asset[operand].size;
    depth = std::max(depth, asset[operand].depth + 1U);
  }
  return expression.size == size && size <= kMaxExpressionSize && expression.depth == depth &&
         depth <= kMaxExpressionDepth;
}

bool expressions_are_valid(const AssetView& asset) {
  for (const ExpressionId id : asset.all<Section::Expressions>()) {
    if (!is_within_limits(asset, id) || !has_its_operands(asset, asset[id])) return false;
  }
  return true;
}

bool begins_a_code_point(const char* text, std::uint32_t at) {
  return (static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80;
}

bool inserts_fit_their_text(const AssetView& asset, const Markup& markup) {
  const Text text = asset[markup.text];
  const char* bytes = asset.pack().text(text);
  std::uint64_t reached = 0;
  for (const auto id : markup.inserts) {
    const Insert insert = asset[id];
    if (insert.at_byte < reached) return false;
    reached = std::uint64_t{insert.at_byte} + insert.replaces();
    if (reached > text.size || !begins_a_code_point(bytes, insert.at_byte)) return false;
    if (std::memcmp(bytes + insert.at_byte, kPlaceholder.data(), insert.replaces()) != 0)
      return false;
  }
  return true;
}

bool spans_fit_their_text(const AssetView& asset, const Markup& markup) {
  const Text text = asset[markup.text];
  for (const auto id : markup.spans) {
    const TextSpan span = asset[id];
    if (span.first_char > span.end_char || span.end_char > text.length) return false;
    if (span.first_byte > span.end_byte || span.end_byte > text.size) return false;
  }
  return true;
}

bool markup_is_valid(const AssetView& asset) {
  RowClaims inserts;
  RowClaims spans;
  for (const auto id : asset.all<Section::Markup>()) {
    const Markup markup = asset[id];
    if (!inserts.claim(markup.inserts) || !inserts_fit_their_text(asset, markup)) return false;
    if (!spans.claim(markup.spans) || !spans_fit_their_text(asset, markup)) return false;
  }
  return true;
}

bool picks_have_places(const AssetView& asset) {
  for (const auto id : asset.all<Section::Picks>()) {
    if (!asset[id].place && asset[id].order != PickOrder::LeastSeen) return false;
  }
  return true;
}

/// These limits keep a small forged file from asking the host for a huge player.
bool workspace_is_valid(const AssetView& asset) {
  const Workspace workspace = asset.workspace();
  return workspace.options <= asset.count(Section::Options) &&
         workspace.inserts <= asset.pack().header().size &&
         workspace.shown_bytes <= Workspace::kMaxShownBytes && workspace.arguments <= kMaxArguments;
}

}  // namespace

bool verify_story(const AssetView& asset) {
  return variables_are_valid(asset) && expressions_are_valid(asset) && markup_is_valid(asset) &&
         picks_have_places(asset) && workspace_is_valid(asset);
}

bool verify_callees(const AssetView& asset) {
  for (const auto id : asset.all<Section::Callees>()) {
    if (asset[id].depth > kMaxCallDepth || asset.pack().find_asset(asset.name_of(id)) == nullptr)
      return false;
  }
  return true;
}

}  // namespace cine::wire
