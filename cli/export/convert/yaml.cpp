#include <yaml-cpp/emitter.h>

#include "cli/export/convert/writers.hpp"
#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"

namespace cine::cli {
namespace {

/// Whether every YAML reader takes it, unquoted, for this very text, also inside `{…}`.
bool reads_as_text(std::string_view text) {
  for (const char* word :
       {"y", "n", "yes", "no", "on", "off", "true", "false", "null", "inf", "nan"}) {
    if (same_word(text, word)) return false;
  }
  const auto is_plain = [](char letter) {
    return is_ascii_letter(letter) || is_digit(letter) ||
           std::string_view(" _-./!'").find(letter) != kNowhere;
  };
  return !text.empty() && is_ascii_letter(text[0]) && text.back() != ' ' &&
         std::ranges::all_of(text, is_plain);
}

void emit_text(YAML::Emitter& out, const std::string& text) {
  // yaml-cpp would write these raw, which YAML forbids or takes for the end of a line.
  for (const char* character : {"\x7F", "\u2028", "\u2029"}) {
    if (text.find(character) != kNowhere) out << YAML::EscapeNonAscii;
  }
  if (!reads_as_text(text)) out << YAML::DoubleQuoted;
  out << text;
}

/// About how wide it is on one line, counting no further than `most`.
std::size_t flow_width(const read::Outline& node, std::size_t most) {
  std::size_t width = node.key.size() + node.text.size() + 4;
  for (std::size_t index = 0; index < node.children.size() && width <= most; ++index)
    width += flow_width(node.children[index], most - width);
  return width;
}

void emit(YAML::Emitter& out, const read::Outline& node, bool is_top) {
  constexpr std::size_t kWidestFlow = 100;
  if (node.form == read::Outline::Form::Null) out << YAML::Null;
  if (node.form == read::Outline::Form::Literal) out << node.text;
  if (node.form == read::Outline::Form::Text || node.form == read::Outline::Form::Word)
    emit_text(out, node.text);
  if (!node.is_container()) return;
  if (node.form == read::Outline::Form::Variant) out << YAML::BeginMap << node.text;
  if (!is_top && flow_width(node, kWidestFlow) <= kWidestFlow) out << YAML::Flow;
  out << (node.has_keys() ? YAML::BeginMap : YAML::BeginSeq);
  for (const read::Outline& child : node.children) {
    if (node.has_keys()) emit_text(out, child.key);
    emit(out, child, false);
  }
  out << (node.has_keys() ? YAML::EndMap : YAML::EndSeq);
  if (node.form == read::Outline::Form::Variant) out << YAML::EndMap;
}

}  // namespace

std::string write_yaml(const read::Outline& outline) {
  YAML::Emitter out;
  out.SetNullFormat(YAML::LowerNull);
  emit(out, outline, true);
  return std::string(out.c_str()) + '\n';
}

}  // namespace cine::cli
