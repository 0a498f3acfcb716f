#include "compiler/syntax/yarn/scanner.hpp"

#include "compiler/base/ascii.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/errors.hpp"
#include "compiler/syntax/yarn/expression.hpp"
#include "compiler/syntax/yarn/slips.hpp"

namespace cine::syntax::yarn {
namespace {

using Kind = Statement::Kind;

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"if", "once", "elseif", "else", "endif", "endonce", "set", "declare", "call", "jump", "detour",
     "return", "stop", "enum", "case", "endenum"});
constexpr auto kKeywordKinds =
    std::to_array<Kind>({Kind::If, Kind::If, Kind::ElseIf, Kind::Else, Kind::EndIf, Kind::EndOnce,
                         Kind::Set, Kind::Declare, Kind::Call, Kind::Jump, Kind::Detour,
                         Kind::Return, Kind::Stop, Kind::Enum, Kind::Case, Kind::EndEnum});

/// The characters that may begin something other than text in a line.
constexpr std::array<bool, 256> kIsSpecial = [] {
  std::array<bool, 256> is_special{};
  for (const unsigned char each : std::string_view("#{\\</")) is_special[each] = true;
  return is_special;
}();

/// A command that lacks its end, with the edit that gives it one.
struct UnclosedCommand {
  Span opening;
  std::optional<Span> end;
};

class LineScanner {
 public:
  LineScanner(Cursor& line, Faults& faults) : line_(line), faults_(faults) {}

  /// Returns false if it has reported an error.
  bool scan(Statement& statement, bool follows_a_command) {
    const std::size_t begin = line_.at;
    statement.end = static_cast<std::uint32_t>(line_.text.size());
    try {
      if (line_.take("<<")) {
        scan_command(statement);
      } else {
        scan_text_statement(statement);
      }
      if (statement.kind == Kind::Line && follows_a_command) {
        warn_of_text_after_command(line_, statement.text, faults_);
      } else if (statement.kind == Kind::Line) {
        warn_if_meant_as_command(line_, statement.text, faults_);
        warn_if_meant_as_option(line_, statement.text, faults_);
      }
      if (statement.is_shown()) warn_of_number_tags(line_, statement.tags, faults_);
      return true;
    } catch (const SyntaxError& error) {
      faults_.error(error);
    } catch (const UnclosedCommand& command) {
      Reporter::Builder fault = faults_.error(
          {command.opening, "this command is not closed", "end it with `>>` on the same line"});
      if (command.end) fault.fix(*command.end, ">>");
    }
    line_.at = line_.text.size();
    statement.span = line_.trimmed(line_.since(begin));
    return false;
  }

 private:
  /// Takes the `>>` of the command that `opening_` began.
  void close_command() {
    if (line_.take(">>")) return;
    if (line_.rest().find(">>") == kNowhere) {
      const bool lacks_only_that = line_.is_at_end() || trim(line_.rest()) == ">";
      throw UnclosedCommand{opening_,
                            lacks_only_that ? std::optional(line_.trimmed_rest()) : std::nullopt};
    }
    throw line_.expected("`>>`", advice_on_operator());
  }

  std::string advice_on_operator() const {
    const std::string_view word = line_.spelling(line_.next_token());
    if (line_.is_at("=>") || line_.is_at("=<")) return fmt::format("write `{}=`", line_.rest()[1]);
    if (word == "=") return "compare with `==`";
    if (word == "&" || same_word(word, "and")) return "join two tests with `and`";
    if (word == "|" || same_word(word, "or")) return "join two tests with `or`";
    if (word == ",") return "write a decimal with a point, as in `0.5`";
    return word == "if" ? "write `<<elseif …>>` as one word, or put `<<if …>>` on a new line" : "";
  }

  /// The keyword at the front of a command, or empty text.
  std::string_view take_keyword() {
    line_.skip_spaces();
    const std::string_view word = line_.rest().substr(0, identifier_size(line_.rest()));
    const std::string_view after = line_.rest().substr(word.size());
    const bool is_set_off = after.empty() || is_ascii_space(after[0]) || after[0] == '>';
    // Yarn takes `<<if($a)>>` for a command of the game's, and then refuses its `<<endif>>`.
    const bool lacks_space = (word == "if" || word == "elseif") && !is_set_off &&
                             std::string_view("($!").find(after[0]) != kNowhere;
    if (std::ranges::count(kKeywords, word) == 0 || !(is_set_off || lacks_space)) return {};
    if (word == "stop" && !trim(after).starts_with('>') && !trim(after).empty()) return {};
    line_.at += word.size();
    if (lacks_space)
      faults_
          .error({line_.next_token(), fmt::format("{} needs a space after it", quoted(word)), ""})
          .fix(line_.since(line_.at), " ");
    return word;
  }

  std::unique_ptr<Condition> scan_condition(bool is_once) {
    auto condition = std::make_unique<Condition>();
    condition->is_once = is_once;
    if (!is_once || line_.take_word("if")) condition->test = parse_expression(line_);
    close_command();
    condition->span = line_.since(opening_.begin);
    return condition;
  }

  Span take_variable() {
    line_.skip_spaces();
    const std::size_t begin = line_.at;
    if (!line_.is_at("$") || identifier_size(line_.rest().substr(1)) == 0)
      throw line_.expected("a variable", "the name of a variable begins with `$`");
    line_.at += 1 + identifier_size(line_.rest().substr(1));
    return line_.since(begin);
  }

  Span take_name(std::string_view what, std::string help = {}) {
    const Span name = line_.take_identifier();
    if (name.size() == 0) throw line_.expected(what, std::move(help));
    return name;
  }

  bool take_assignment() {
    line_.skip_spaces();
    return line_.take_word("to") || (!line_.is_at("==") && line_.take("="));
  }

  void scan_set(Statement& statement) {
    statement.name = take_variable();
    line_.skip_spaces();
    const std::size_t begin = line_.at;
    const auto takes = [&](std::string_view each) { return line_.take(each); };
    if (!take_assignment() && std::ranges::none_of(std::array{"+=", "-=", "*=", "/=", "%="}, takes))
      throw line_.expected("`to` or `=`",
                           "write it as `<<set $gold to 5>>` or `<<set $gold += 1>>`");
    statement.text = line_.since(begin);
    statement.values.push_back(parse_expression(line_));
  }

  void scan_declaration(Statement& statement) {
    statement.name = take_variable();
    if (!take_assignment())
      throw line_.expected("`=`", "a declaration has a start value, as in `<<declare $gold = 0>>`");
    statement.values.push_back(parse_expression(line_));
    if (line_.take_word("as")) statement.text = take_name("a type");
  }

  void scan_destination(Statement& statement) {
    line_.skip_spaces();
    if (line_.is_at("{"))
      return statement.values.push_back(parse_braced_expression(line_.text, line_.at));
    std::string help = line_.is_at("\"") ? "write it without quotes" : "";
    if (line_.is_at("$")) help = "put a variable in braces, as in `{$next}`";
    statement.name = take_name("the title of a node", std::move(help));
  }

  void scan_call(Statement& statement) {
    const ExpressionNode& call = statement.values.emplace_back(parse_expression(line_));
    if (call.kind != ExpressionNode::Kind::Call)
      throw SyntaxError{call.span, "this is no call of a function", "write it as `<<call f(1)>>`"};
  }

  void scan_game_command(Statement& statement) {
    const std::size_t begin = line_.at;
    if (line_.is_at("<"))
      faults_.warning(rules::kMisplacedCommand, line_.next_token(), "this is one `<` too many")
          .help("remove it, or the game gets a command whose name begins with it")
          .fix(line_.next_token(), "");
    while (!line_.is_at_end() && !line_.is_at(">>") &&
           !(line_.is_at(">") && trim(line_.rest()) == ">")) {
      if (line_.is_at("{")) {
        statement.values.push_back(parse_braced_expression(line_.text, line_.at));
      } else {
        ++line_.at;
      }
    }
    statement.text = line_.trimmed(line_.since(begin));
  }

  void scan_command(Statement& statement) {
    opening_ = line_.since(line_.at - 2);
    const std::string_view keyword = take_keyword();
    statement.kind = keyword.empty()
                         ? Kind::Command
                         : kKeywordKinds[std::ranges::find(kKeywords, keyword) - kKeywords.begin()];
    switch (statement.kind) {
      case Kind::If:
      case Kind::ElseIf:
        // A clause must have a condition even if scanning it throws.
        statement.condition = std::make_unique<Condition>(Condition{.is_once = keyword == "once"});
        statement.condition = scan_condition(keyword == "once");
        break;
      case Kind::Command: scan_game_command(statement); break;
      case Kind::Set: scan_set(statement); break;
      case Kind::Declare: scan_declaration(statement); break;
      case Kind::Call: scan_call(statement); break;
      case Kind::Jump:
      case Kind::Detour: scan_destination(statement); break;
      case Kind::Enum: statement.name = take_name("the name of an enumeration"); break;
      case Kind::Case:
        statement.name = take_name("the name of a case");
        if (take_assignment()) statement.values.push_back(parse_expression(line_));
        break;
      default: break;
    }
    if (!statement.condition) close_command();
    statement.span = line_.since(opening_.begin);
    scan_tags(statement);
  }

  void skip_escape() {
    const std::size_t begin = line_.at++;
    if (!line_.is_at_end() && kEscapable.find(line_.rest()[0]) != kNowhere) {
      ++line_.at;
      return;
    }
    throw SyntaxError{Span::of(begin, character_at(line_.text, line_.at).end),
                      "this is not one of Yarn's escapes", "write `\\\\` for the backslash itself"};
  }

  void scan_text(Statement& statement) {
    line_.skip_spaces();
    const std::size_t begin = line_.at;
    const auto is_plain = [](char each) { return !kIsSpecial[static_cast<unsigned char>(each)]; };
    for (;;) {
      line_.at = skip_while(line_.text, line_.at, is_plain);
      if (line_.is_done() || line_.is_at("#") || line_.is_at("<<")) break;
      if (line_.is_at("{")) {
        statement.values.push_back(parse_braced_expression(line_.text, line_.at));
      } else if (line_.is_at("\\")) {
        skip_escape();
      } else {
        ++line_.at;
      }
    }
    statement.text = line_.trimmed(line_.since(begin));
    if (statement.text.size() == 0)
      throw line_.expected("text", line_.is_at("#") ? "write `\\#` for the sign itself" : "");
  }

  void scan_line_condition(Statement& statement) {
    opening_ = line_.since(line_.at - 2);
    const std::string_view keyword = take_keyword();
    if (keyword != "if" && keyword != "once")
      throw SyntaxError{line_.trimmed(Span::of(opening_.begin, line_.text.size())),
                        "only `<<if …>>` or `<<once>>` can follow text on its line",
                        "put the command on a line of its own, or write `\\<\\<` for the signs"};
    statement.condition = scan_condition(keyword == "once");
  }

  void scan_tags(Statement& statement) {
    while (line_.take("#")) {
      line_.skip_spaces();
      const std::size_t begin = line_.at;
      while (!line_.is_at_end() && std::string_view(" \t#$<").find(line_.rest()[0]) == kNowhere)
        ++line_.at;
      if (line_.at == begin)
        throw line_.expected("a tag after `#`", "write `\\#` for the sign itself");
      statement.tags.push_back(line_.since(begin));
    }
  }

  void scan_text_statement(Statement& statement) {
    const std::size_t begin = line_.at;
    if (line_.take("->")) {
      statement.kind = Kind::Option;
    } else if (line_.take("=>")) {
      statement.kind = Kind::Item;
    }
    scan_text(statement);
    if (line_.take("<<")) scan_line_condition(statement);
    statement.span = line_.trimmed(line_.since(begin));
    scan_tags(statement);
    if (line_.is_done()) return;
    if (statement.tags.empty())
      throw line_.expected("the end of the line",
                           "a line has one condition, which follows all its text");
    throw SyntaxError{line_.trimmed_rest(), "only tags can follow a tag",
                      "put tags last, or write `\\#` for a `#` that begins no tag"};
  }

  Cursor& line_;
  Faults& faults_;
  Span opening_;
};

}  // namespace

void scan_line(Cursor& line, std::vector<Statement>& statements, Faults& faults) {
  LineScanner scanner(line, faults);
  for (bool is_first = true; !line.is_done(); is_first = false) {
    if (!scanner.scan(statements.emplace_back(), !is_first)) return;
    line.skip_spaces();
  }
}

Condition scan_when(Cursor& line) {
  line.skip_spaces();
  const std::size_t begin = line.at;
  Condition when;
  if (line.is_done()) throw line.expected("a condition", "write `always`, `once` or an expression");
  when.is_once = line.take_word("once");
  if (when.is_once ? line.take_word("if") : !line.take_word("always"))
    when.test = parse_expression(line);
  when.span = line.trimmed(line.since(begin));
  line.skip_spaces();
  if (!line.is_done()) throw line.expected("the end of the line");
  return when;
}

std::span<const std::string_view> keywords() {
  return kKeywords;
}

}  // namespace cine::syntax::yarn
