#include "compiler/syntax/yarn/blocks.hpp"

#include <ranges>
#include <utility>

#include "compiler/base/quoting.hpp"
#include "compiler/diagnostics/suggestions.hpp"
#include "compiler/syntax/yarn/scanner.hpp"

namespace cine::syntax::yarn {
namespace {

using Kind = Statement::Kind;

std::uint32_t width_of(std::string_view indentation) {
  constexpr std::size_t kTabWidth = 8;
  const auto tabs = static_cast<std::size_t>(std::ranges::count(indentation, '\t'));
  return static_cast<std::uint32_t>(indentation.size() + (kTabWidth - 1) * tabs);
}

/// The keyword that closes a branch or an enumeration.
std::string_view closer_of(const Statement& block) {
  if (block.kind == Kind::Enum) return "endenum";
  return block.body.front().condition->is_once ? "endonce" : "endif";
}

bool belongs_to(const Statement& statement, const Statement* block) {
  if (block == nullptr || block->kind == Kind::Option || block->kind == Kind::Item) return false;
  switch (statement.kind) {
    case Kind::Else: return block->kind == Kind::Branch;
    case Kind::ElseIf:
    case Kind::EndIf: return closer_of(*block) == "endif";
    case Kind::EndOnce: return closer_of(*block) == "endonce";
    default: return block->kind == Kind::Enum;
  }
}

std::string_view opener_for(Kind kind) {
  if (kind == Kind::EndOnce) return "once";
  return kind == Kind::Case || kind == Kind::EndEnum ? "enum" : "if";
}

/// A command for the game whose text is nearly the keyword, or null.
const Statement* find_misspelt(const std::vector<Statement>& statements, std::string_view keyword,
                               std::string_view source) {
  const Statement* found = nullptr;
  for_each_statement(statements, [&](const Statement& each) {
    const std::string_view text = spelling_in(source, each.text);
    if (found == nullptr && each.kind == Kind::Command && guess(text, std::array{keyword}))
      found = &each;
  });
  return found;
}

}  // namespace

std::optional<Reporter::Builder> BlockBuilder::refuse(Span span, std::string message,
                                                      std::string help) {
  if (std::exchange(is_broken_, true)) return {};
  return faults_.error({span, std::move(message), std::move(help)});
}

void BlockBuilder::open(const Block& block) {
  if (open_.size() < kMaxDepth) return open_.push_back(block);
  if (!std::exchange(is_broken_, true))
    faults_.error({block.owner->span, fmt::format("this is nested more than {} deep", kMaxDepth),
                   "move a part of it to another node", true});
}

void BlockBuilder::pop() {
  Statement& owner = *open_.back().owner;
  owner.end = last_end_;
  if (owner.kind == Kind::Branch) owner.body.back().end = last_end_;
  open_.pop_back();
}

void BlockBuilder::leave_options(Span line, bool has_statements) {
  for (;;) {
    const auto option = std::ranges::find_if(std::views::reverse(open_), &Block::indent);
    if (option == open_.rend() || option->indent <= indent_) return;
    if (const Block& inner = open_.back(); inner.indent == 0) {
      if (auto fault = refuse(inner.owner->span, "this block is not closed within its option",
                              fmt::format("add `<<{}>>`, or indent all its lines, empty ones too, "
                                          "as far as the option's first",
                                          closer_of(*inner.owner))))
        fault->note(line, "the option's lines end here");
    } else {
      ended_ = {inner.owner_indent, inner.owner->span, !has_statements};
    }
    pop();
  }
}

void BlockBuilder::apply_indent(Span line, bool is_blank, bool has_statements) {
  const auto is_in_option = [&] { return std::ranges::any_of(open_, &Block::indent); };
  const bool was_in_option = is_in_option();
  Statement* option = std::exchange(last_option_, nullptr);
  if (option != nullptr && indent_ > option_indent_) {
    if (is_blank)
      faults_
          .error({line, "this line is indented under an option, but is empty", "remove its spaces"})
          .fix(line, "");
    open({option, &option->body, option_indent_, indent_});
    return;
  }
  if (option != nullptr && !has_statements) ended_ = {option_indent_, option->span, true};
  leave_options(line, has_statements);
  if (is_blank && (option != nullptr || (was_in_option && !is_in_option())))
    open_.back().has_ended_group = true;
}

void BlockBuilder::warn_if_left_out(const Statement& statement) {
  const std::optional<EndedOption> ended = std::exchange(ended_, std::nullopt);
  if (!ended || indent_ <= ended->indent || is_broken_ || statement.closes_a_block() ||
      statement.kind == Kind::Else || statement.kind == Kind::ElseIf)
    return;
  const bool joins_the_group = statement.kind == Kind::Option || statement.kind == Kind::Item;
  if (joins_the_group && !ended->is_ended_by_gap) return;
  faults_
      .warning(rules::kIndentation, statement.span,
               "this is not among the lines of the option above")
      .note(ended->option, "this option's lines have ended")
      .help("{}", ended->is_ended_by_gap
                      ? "an empty line or a comment that is not indented ends them; remove it"
                      : "indent it as far as the option's first line, with the same mix of tabs "
                        "and spaces");
}

void BlockBuilder::add_line(Cursor& line) {
  const std::size_t begin = line.at;
  line.skip_spaces();
  indent_ = width_of(line.spelling(line.since(begin)));
  apply_indent(Span::of(begin, line.text.size()), line.is_at_end(), !line.is_done());
  scanned_.clear();
  scan_line(line, scanned_, faults_);
  for (Statement& statement : scanned_) {
    warn_if_left_out(statement);
    const std::uint32_t end = statement.end;
    add(std::move(statement));
    last_end_ = end;
  }
}

bool BlockBuilder::is_in_its_block(const Statement& statement) {
  const Statement* inner = open_.back().owner;
  if (belongs_to(statement, inner)) return true;
  const bool has_outer = std::ranges::any_of(
      open_, [&](const Block& each) { return belongs_to(statement, each.owner); });
  if (has_outer && open_.back().indent > 0) {
    refuse(statement.span,
           "this is among an option's lines, but its block began before that option",
           "indent it no further than the option");
  } else if (inner != nullptr && open_.back().indent == 0) {
    if (auto fault = refuse(statement.span, "this does not belong to the block that is open",
                            fmt::format("that one ends with `<<{}>>`", closer_of(*inner))))
      fault->note(inner->span, "that block begins here");
  } else {
    refuse(statement.span, fmt::format("no `<<{}>>` is open here", opener_for(statement.kind)),
           "open one before it, or remove this");
  }
  return false;
}

void BlockBuilder::add_clause(Statement&& clause) {
  if (!is_in_its_block(clause)) return;
  std::vector<Statement>& clauses = open_.back().owner->body;
  if (clauses.back().kind == Kind::Else) {
    if (auto fault = refuse(clause.span, "this block has had its `<<else>>`",
                            "put that last, or close the block with `<<endif>>` before this"))
      fault->note(clauses.back().span, "it is here");
  }
  clauses.back().end = last_end_;
  open_.back().statements = &clauses.emplace_back(std::move(clause)).body;
}

void BlockBuilder::close(const Statement& closer) {
  if (!is_in_its_block(closer)) return;
  const Block& block = open_.back();
  const auto is_in_line = [&](const Block& each) {
    return belongs_to(closer, each.owner) && each.owner_indent == indent_;
  };
  if (!closed_out_of_line_ && !is_in_line(block) && std::ranges::any_of(open_, is_in_line))
    closed_out_of_line_ = block.owner->span;
  last_end_ = closer.end;
  pop();
}

void BlockBuilder::add_to_group(Statement&& statement, Kind group) {
  Block& block = open_.back();
  std::vector<Statement>& statements = *block.statements;
  if (std::exchange(block.has_ended_group, false) || statements.empty() ||
      statements.back().kind != group)
    statements.push_back({.kind = group, .span = statement.span, .end = statement.end});
  last_option_ = &statements.back().body.emplace_back(std::move(statement));
  option_indent_ = indent_;
}

void BlockBuilder::add(Statement&& statement) {
  const Kind kind = statement.kind;
  if (kind == Kind::ElseIf || kind == Kind::Else) return add_clause(std::move(statement));
  if (statement.closes_a_block()) return close(statement);
  if (kind == Kind::Case && !is_in_its_block(statement)) return;
  if (const Statement* owner = open_.back().owner;
      kind != Kind::Case && owner != nullptr && owner->kind == Kind::Enum) {
    refuse(statement.span, "only cases can stand in an enumeration", "close it with `<<endenum>>`");
    pop();
  }
  if (kind == Kind::Option) return add_to_group(std::move(statement), Kind::Choice);
  if (kind == Kind::Item) return add_to_group(std::move(statement), Kind::LineGroup);
  std::vector<Statement>& statements = *open_.back().statements;
  if (kind == Kind::If) {
    statements.push_back({.kind = Kind::Branch, .span = statement.span});
    Statement& branch = statements.back();
    return open({&branch, &branch.body.emplace_back(std::move(statement)).body, indent_});
  }
  Statement& added = statements.emplace_back(std::move(statement));
  if (kind == Kind::Enum) open({&added, &added.body, indent_});
}

void BlockBuilder::report_unclosed(std::string_view source) {
  const Statement& block = *open_.back().owner;
  const std::string_view closer = closer_of(block);
  if (const Statement* misspelt =
          is_broken_ ? nullptr : find_misspelt(block.body, closer, source)) {
    if (auto fault = refuse(misspelt->text, "this does not close the block that is open",
                            fmt::format("did you mean {}?", quoted(closer))))
      fault->fix(misspelt->text, std::string(closer));
    return;
  }
  refuse(closed_out_of_line_.value_or(block.span), "this block is not closed",
         fmt::format("add `<<{}>>` where it should end", closer));
}

void BlockBuilder::finish(std::string_view source) {
  for (; open_.size() > 1; pop()) {
    if (open_.back().indent == 0) report_unclosed(source);
  }
}

}  // namespace cine::syntax::yarn
