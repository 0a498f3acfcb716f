#include "cli/lua/definitions.hpp"

#include <algorithm>
#include <map>

#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/source/span.hpp"

namespace cine::cli {
namespace {

/// The length of the long bracket, such as `[==[ … ]==]`, that begins `text`; 0 if none does.
std::size_t long_bracket_length(std::string_view text) {
  const std::size_t opened = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || opened == kNowhere || text[opened] != '[') return 0;
  const std::string closer = ']' + std::string(opened - 1, '=') + ']';
  const std::size_t closed = text.find(closer, opened);
  return closed == kNowhere ? text.size() : closed + closer.size();
}

bool begins_with_quote(std::string_view text) {
  return text.starts_with('"') || text.starts_with('\'');
}

/// The text between the quotes of a string token; none for any other token.
std::optional<std::string_view> string_in(std::string_view token) {
  if (!begins_with_quote(token)) return {};
  return token.substr(1, token.size() - 2);
}

std::size_t token_length(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t bracket = long_bracket_length(text.substr(2));
    return bracket > 0 ? 2 + bracket : std::min(text.find('\n'), text.size());
  }
  if (const std::size_t bracket = long_bracket_length(text)) return bracket;
  if (text.starts_with("...")) return 3;
  std::size_t length = 1;
  if (begins_with_quote(text)) {
    while (length < text.size() && text[length] != text[0]) length += text[length] == '\\' ? 2 : 1;
    return std::min(length + 1, text.size());
  }
  const auto continues = [&](char next) {
    return is_ascii_name_part(next) || (next == '.' && is_digit(text[0]));
  };
  while (is_ascii_name_part(text[0]) && length < text.size() && continues(text[length])) ++length;
  const bool is_pair =
      text.starts_with("::") || text.starts_with("..") ||
      (text.substr(1).starts_with('=') && std::string_view("=~<>").find(text[0]) != kNowhere);
  return is_pair ? 2 : length;
}

std::vector<std::string_view> tokens_of(std::string_view script) {
  std::vector<std::string_view> tokens;
  if (script.starts_with('#')) script.remove_prefix(std::min(script.find('\n'), script.size()));
  while (!script.empty()) {
    const std::string_view token = script.substr(0, token_length(script));
    if (token[0] > ' ' && !token.starts_with("--")) tokens.push_back(token);
    script.remove_prefix(token.size());
  }
  return tokens;
}

/// Follows blocks and brackets just far enough to distinguish a global from a local or a field.
class DefinitionFinder {
 public:
  explicit DefinitionFinder(std::string_view script) : tokens_(tokens_of(script)) {}

  driver::ScriptDefinitions run() {
    for (; at_ < tokens_.size(); ++at_) step(tokens_[at_]);
    return std::move(found_);
  }

 private:
  struct LexicalScope {
    bool is_block = true;  ///< Otherwise it is a pair of brackets, where `x = …` makes a field.
    std::vector<std::string_view> locals;
  };

  std::string_view peek(std::ptrdiff_t offset) const {
    const std::size_t index = at_ + static_cast<std::size_t>(offset);
    return index < tokens_.size() ? tokens_[index] : "";
  }

  static bool is_name(std::string_view token) {
    return !token.empty() && is_ascii_name_part(token[0]) && !is_digit(token[0]);
  }

  void declare_local(std::string_view name) {
    scopes_.back().locals.push_back(name);
    ++locals_[name];
  }

  void define(std::string_view name) {
    (locals_[name] > 0 ? found_.local_functions : found_.globals).push_back(name);
  }

  void leave_scope() {
    if (scopes_.size() == 1) return;
    for (const std::string_view name : scopes_.back().locals) --locals_[name];
    scopes_.pop_back();
  }

  void read_locals() {
    if (peek(1) == "function") return declare_local(peek(2));
    const bool takes_function = peek(2) == "=" && peek(3) == "function";
    if (takes_function) found_.local_functions.push_back(peek(1));
    for (bool has_more = true; has_more; at_ += has_more ? 1 : 0) {
      declare_local(peek(1));
      at_ += peek(2) == "<" ? 4 : 1;  // Past an attribute, such as <const>.
      has_more = peek(1) == ",";
    }
  }

  void read_function() {
    if (peek(2) == "(") define(peek(1));
    if (peek(1) == "_G" && peek(2) == "." && peek(4) == "(") found_.globals.push_back(peek(3));
    while (at_ < tokens_.size() && peek(0) != "(") ++at_;
    scopes_.emplace_back();
    for (; at_ < tokens_.size() && peek(0) != ")"; ++at_) {
      if (is_name(peek(0))) declare_local(peek(0));
    }
  }

  bool may_be_function(std::ptrdiff_t value) const {
    const std::string_view first = peek(value);
    return first == "(" || (is_name(first) && first != "nil" && first != "true" &&
                            first != "false" && first != "not");
  }

  /// Whether this name begins, or goes on with, the left side of an assignment to several.
  bool is_among_targets() const {
    std::ptrdiff_t last = 0;
    while ((peek(last + 1) == "," || peek(last + 1) == ".") && is_name(peek(last + 2))) last += 2;
    return peek(last + 1) == "=" && (peek(1) == "," || (last == 0 && peek(-1) == ","));
  }

  void read_assignment(std::string_view name) {
    const bool is_globals = name == "_G" || name == "_ENV";
    if (is_globals && peek(1) == "." && peek(3) == "=" && may_be_function(4))
      found_.globals.push_back(peek(2));
    const std::optional<std::string_view> key = string_in(peek(2));
    if (is_globals && peek(1) == "[" && key && peek(4) == "=" && may_be_function(5))
      found_.globals.push_back(*key);
    if (is_among_targets() || (peek(1) == "=" && may_be_function(2))) define(name);
  }

  void step(std::string_view token) {
    if (token == "local") {
      read_locals();
    } else if (token == "function") {
      read_function();
    } else if (token == "do" || token == "if" || token == "repeat") {
      scopes_.emplace_back();
    } else if (token == "else" || token == "elseif") {
      leave_scope();
      scopes_.emplace_back();
    } else if (token == "(" || token == "{" || token == "[") {
      scopes_.push_back({.is_block = false});
    } else if (token == "end" || token == "until" || token == ")" || token == "}" || token == "]") {
      leave_scope();
    } else if (is_name(token) && scopes_.back().is_block) {
      if (peek(-1) != "." && peek(-1) != ":" && peek(-1) != "for") read_assignment(token);
    }
  }

  std::vector<std::string_view> tokens_;
  std::size_t at_ = 0;
  std::vector<LexicalScope> scopes_{1};
  std::map<std::string_view, int> locals_;  ///< How many of each name are in scope.
  driver::ScriptDefinitions found_;
};

}  // namespace

driver::ScriptDefinitions find_definitions(std::string_view script) {
  return DefinitionFinder(script).run();
}

bool has_string_literal(std::string_view script, std::string_view text) {
  return std::ranges::any_of(tokens_of(script),
                             [&](std::string_view token) { return string_in(token) == text; });
}

}  // namespace cine::cli
