#include "cli/lsp/yarn_names.hpp"

#include "compiler/base/strings.hpp"
#include "compiler/read/yarn/built_ins.hpp"
#include "compiler/read/yarn/command_text.hpp"
#include "compiler/syntax/yarn/parser.hpp"
#include "compiler/syntax/yarn/speaker.hpp"

namespace cine::lsp::yarn {
namespace {

using syntax::ExpressionNode;
using syntax::yarn::Statement;

class NameFinder {
 public:
  explicit NameFinder(ParsedScript& parsed) : parsed_(parsed), file_(parsed.file) {}

  void add_node(const syntax::yarn::Node& node) {
    add(Name::Kind::Title, node.title, true);
    for (const syntax::yarn::Condition& when : node.whens) {
      if (when.test) add_expression(*when.test);
    }
    syntax::yarn::for_each_statement(node.body,
                                     [&](const Statement& each) { add_statement(each); });
  }

 private:
  void add(Name::Kind kind, Span span, bool defines = false, std::string_view owner = {},
           std::size_t position = 0) {
    if (span.begin < span.end)
      parsed_.names.push_back({kind, &file_, span, defines, owner, position});
  }

  void add_variable(Span written, bool defines) {
    add(Name::Kind::Variable, {written.begin + 1, written.end}, defines);
  }

  /// The title in quotes may be followed by a dot and a subtitle.
  void add_title(const ExpressionNode& expression) {
    if (expression.kind != ExpressionNode::Kind::Text) {
      parsed_.computes_titles = true;
      return add_expression(expression);
    }
    const std::size_t begin = expression.span.begin + 1;
    add(Name::Kind::Title,
        Span::of(begin, begin + std::min(expression.text.find('.'), expression.text.size())));
  }

  void add_expression(const ExpressionNode& expression) {
    const Span span = expression.span;
    switch (expression.kind) {
      case ExpressionNode::Kind::Name: return add_variable(span, false);
      case ExpressionNode::Kind::Text: return add(Name::Kind::Text, {span.begin + 1, span.end - 1});
      case ExpressionNode::Kind::Call:
        add(Name::Kind::Function, read::yarn::leading_name(expression));
        break;
      case ExpressionNode::Kind::Member:
        add(Name::Kind::Enumeration, read::yarn::leading_name(expression));
        return add(Name::Kind::Case, Span::of(span.end - expression.text.size(), span.end), false,
                   expression.word);
      default: break;
    }
    for (const ExpressionNode& operand : expression.operands)
      read::yarn::takes_a_title(expression.word) ? add_title(operand) : add_expression(operand);
  }

  void add_command(const Statement& command) {
    const std::vector<Span> words = read::yarn::word_spans(command, file_.text);
    for (std::size_t index = 0; index < words.size(); ++index) {
      if (file_.spelling(words[index]).find_first_of("{\"") != kNowhere) continue;
      if (index == 0) add(Name::Kind::Command, words[0]);
      if (index > 0)
        add(Name::Kind::Argument, words[index], false, file_.spelling(words[0]), index - 1);
    }
  }

  void add_speaker(Span line) {
    const std::string_view text = file_.spelling(line);
    const std::string_view name =
        trim(text.substr(0, syntax::yarn::find_speaker_colon(text).value_or(0)));
    if (name.find_first_of("{[\\") == kNowhere)
      add(Name::Kind::Speaker, Span::of(line.begin, line.begin + name.size()));
  }

  void add_statement(const Statement& statement) {
    using enum Statement::Kind;
    const Statement::Kind kind = statement.kind;
    if (kind == Enum) {
      enumeration_ = file_.spelling(statement.name);
      add(Name::Kind::Enumeration, statement.name, true);
    }
    if (kind == Case) add(Name::Kind::Case, statement.name, true, enumeration_);
    if (kind == Set || kind == Declare) add_variable(statement.name, kind == Declare);
    if (kind == Declare) add(Name::Kind::Enumeration, statement.text);
    if (kind == Command) add_command(statement);
    if (kind == Line || kind == Item) add_speaker(statement.text);
    const bool is_link = kind == Jump || kind == Detour;
    if (is_link) add(Name::Kind::Title, statement.name);
    for (const ExpressionNode& value : statement.values)
      is_link ? add_title(value) : add_expression(value);
    if (statement.condition && statement.condition->test)
      add_expression(*statement.condition->test);
  }

  ParsedScript& parsed_;
  const SourceFile& file_;
  std::string_view enumeration_;
};

}  // namespace

bool Name::may_be(const Name& other) const {
  return kind == other.kind && text() == other.text() &&
         (owner == other.owner || owner.empty() || other.owner.empty());
}

ParsedScript::ParsedScript(const SourceFile& source) : file(source) {
  Diagnostics published_elsewhere;
  Reporter report(file, published_elsewhere);
  script = syntax::yarn::parse(report);
  NameFinder finder(*this);
  for (const syntax::yarn::Node& node : script.nodes) finder.add_node(node);
  std::ranges::sort(names, {}, [](const Name& name) { return name.span.begin; });
}

const Name* ParsedScript::name_at(std::size_t offset) const {
  const auto found = std::ranges::find_if(names, [&](const Name& name) {
    const std::size_t sigil = name.kind == Name::Kind::Variable ? 1 : 0;
    return name.span.begin - sigil <= offset && offset <= name.span.end;
  });
  return found != names.end() ? &*found : nullptr;
}

}  // namespace cine::lsp::yarn
