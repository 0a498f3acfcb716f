#include "cli/lsp/message.hpp"

#include <cmath>

#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "compiler/schema/scalars.hpp"
#include "compiler/syntax/parse.hpp"

namespace cine::lsp {
namespace {

constexpr std::string_view kReplacementEscape = "\\ufffd";

/// `thirds` are the digits that may follow the `\ud`.
bool starts_with_surrogate(std::string_view text, std::string_view thirds) {
  return text.size() >= kReplacementEscape.size() && text[0] == '\\' && text[1] == 'u' &&
         (text[2] == 'd' || text[2] == 'D') && thirds.find(text[3]) != kNowhere;
}

/// An editor's buffer may hold broken characters. To refuse the message would lose track of the
/// document, so each becomes U+FFFD.
std::string with_whole_characters(std::string_view body) {
  constexpr std::size_t kSize = kReplacementEscape.size();
  std::string json = repair_utf8(body);
  for (std::size_t at = json.find('\\'); at != kNowhere; at = json.find('\\', at + 2)) {
    const std::string_view rest = std::string_view(json).substr(at);
    if (!starts_with_surrogate(rest, "89abcdefABCDEF")) continue;
    if (starts_with_surrogate(rest, "89abAB") &&
        starts_with_surrogate(rest.substr(kSize), "cdefCDEF")) {
      at += kSize;
    } else {
      json.replace(at, kSize, kReplacementEscape);
    }
  }
  return json;
}

[[noreturn]] void throw_invalid_param(std::string_view name, std::string_view wanted) {
  throw ResponseError(ErrorCode::InvalidParams, fmt::format("{} must be {}", quoted(name), wanted));
}

}  // namespace

Param Param::operator[](std::string_view key) const {
  return Param(node_ != nullptr ? node_->find(key) : nullptr, key);
}

std::vector<Param> Param::items() const {
  std::vector<Param> all;
  if (node_ == nullptr) return all;
  for (const syntax::Node& item : node_->items()) all.emplace_back(&item, name_);
  return all;
}

bool Param::lists(std::string_view wanted) const {
  return node_ != nullptr && std::ranges::count(node_->items(), wanted, &syntax::Node::text) > 0;
}

std::string_view Param::text() const {
  if (!is(syntax::Shape::Text)) throw_invalid_param(name_, "a string");
  return node_->text;
}

bool Param::is_number() const {
  const std::optional<double> value = schema::as_number(node_);
  return value && std::isfinite(*value);
}

double Param::number() const {
  if (!is_number()) throw_invalid_param(name_, "a number");
  return *schema::as_number(node_);
}

Message::Message(std::string_view body)
    : file_(SourceFile::decode("message.json", with_whole_characters(body))) {
  Diagnostics faults;
  Reporter report(file_, faults);
  document_ = syntax::parse(syntax::Syntax::Json, report);
}

}  // namespace cine::lsp
