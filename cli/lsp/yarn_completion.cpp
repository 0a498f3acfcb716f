#include "cli/lsp/yarn_completion.hpp"

#include "cli/lsp/callees.hpp"
#include "compiler/base/ascii.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/read/yarn/built_ins.hpp"
#include "compiler/read/yarn/directions.hpp"
#include "compiler/syntax/yarn/scanner.hpp"
#include "validate/driver/yarn_unit.hpp"

namespace cine::lsp::yarn {
namespace {

bool is_in_a_name(char letter) {
  return is_ascii_name_part(letter) || !is_ascii_byte(letter);
}

bool is_in_a_word(char letter) {
  return !is_ascii_space(letter) && letter != '<' && letter != '>';
}

/// What follows the last `opening` that has not been closed; none if there is none.
std::optional<std::string_view> unclosed(std::string_view line, std::string_view opening,
                                         std::string_view closing) {
  const std::size_t at = line.rfind(opening);
  if (at == kNowhere || line.find(closing, at) != kNowhere) return {};
  return line.substr(at + opening.size());
}

std::string_view last_name_in(std::string_view text) {
  std::size_t begin = text.size();
  while (begin > 0 && is_in_a_name(text[begin - 1])) --begin;
  return text.substr(begin);
}

class ScriptCompleter {
 public:
  ScriptCompleter(Workspace& workspace, const driver::Input& asset, const SourceFile& file,
                  std::size_t offset)
      : workspace_(workspace),
        asset_(asset),
        file_(file),
        offset_(offset),
        names_(names_in(workspace, asset)) {
    Diagnostics published_elsewhere;
    definitions_ = driver::read_yarn_definitions(asset, workspace.files(), published_elsewhere);
    line_begin_ = std::string_view(file.text).substr(0, offset).rfind('\n') + 1;
  }

  Completion run() {
    const std::string_view line =
        std::string_view(file_.text).substr(line_begin_, offset_ - line_begin_);
    select(is_in_a_name);
    const std::optional<std::string_view> command = unclosed(line, "<<", ">>");
    if (unclosed(line, "{", "}") || line.starts_with("when:")) {
      add_for_expression();
    } else if (command) {
      add_for_command(*command);
    } else if (trim(before()).empty() || trim(before()) == "=>") {
      add_names(Name::Kind::Speaker, Suggestion::Kind::Name);
    }
    return std::move(result_);
  }

 private:
  /// Sets what a suggestion replaces: the run of such letters around the offset.
  void select(bool (*belongs)(char)) {
    std::size_t begin = offset_;
    std::size_t end = offset_;
    while (begin > line_begin_ && belongs(file_.text[begin - 1])) --begin;
    while (end < file_.text.size() && belongs(file_.text[end])) ++end;
    result_.replaced = Span::of(begin, end);
  }

  /// The line up to what is being replaced.
  std::string_view before() const {
    return file_.spelling(Span::of(line_begin_, result_.replaced.begin));
  }

  void add(const std::string& label, Suggestion::Kind kind, std::string_view detail = {}) {
    if (labels_.insert(label).second)
      result_.suggestions.push_back({label, kind, std::string(detail), {}, label});
  }

  /// The name that is being typed is not suggested.
  void add_names(Name::Kind wanted, Suggestion::Kind kind, std::string_view prefix = {}) {
    const bool must_be_defined = wanted == Name::Kind::Title || wanted == Name::Kind::Enumeration;
    for (const Name& name : names_) {
      const bool is_being_typed =
          name.file == &file_ && name.span.begin <= offset_ && offset_ <= name.span.end;
      if (name.kind == wanted && !is_being_typed && (name.defines || !must_be_defined))
        add(fmt::format("{}{}", prefix, name.text()), kind);
    }
  }

  template <class Map>
  void add_keys(const Map& map, Suggestion::Kind kind, std::string_view prefix = {}) {
    for (const auto& [name, value] : map) add(fmt::format("{}{}", prefix, name), kind);
  }

  void add_variables() {
    add_names(Name::Kind::Variable, Suggestion::Kind::Variable, "$");
    if (asset_.project->config)
      add_keys(asset_.project->config->declarations.variables, Suggestion::Kind::Variable, "$");
  }

  void add_cases(std::string_view enumeration) {
    for (const Name& name : names_) {
      if (name.kind == Name::Kind::Case && name.defines &&
          (enumeration.empty() || name.owner == enumeration))
        add(std::string(name.text()), Suggestion::Kind::Word, name.owner);
    }
  }

  void add_for_expression() {
    std::string_view front = before();
    if (std::ranges::count(front, '"') % 2 == 1) {
      const std::string_view function = last_name_in(front.substr(0, front.rfind('(')));
      if (read::yarn::takes_a_title(function)) add_names(Name::Kind::Title, Suggestion::Kind::Name);
      return;
    }
    if (front.ends_with('.')) return add_cases(last_name_in(front.substr(0, front.size() - 1)));
    if (front.ends_with('$')) --result_.replaced.begin;
    if (!front.ends_with(" as ")) add_variables();
    if (front.ends_with('$')) return;
    add_names(Name::Kind::Enumeration, Suggestion::Kind::Variant);
    if (front.ends_with(" as ")) {
      for (const char* type : {"bool", "number", "string"}) add(type, Suggestion::Kind::Keyword);
      return;
    }
    if (asset_.project->config)
      add_keys(asset_.project->config->declarations.functions, Suggestion::Kind::Function);
    add_keys(definitions_.functions, Suggestion::Kind::Function);
    add_names(Name::Kind::Function, Suggestion::Kind::Function);
    for (const read::yarn::BuiltIn& function : read::yarn::built_ins())
      add(std::string(function.name), Suggestion::Kind::Function);
    for (const char* word : {"true", "false", "and", "or", "not"})
      add(word, Suggestion::Kind::Keyword);
  }

  void add_command_names() {
    for (const std::string_view keyword : syntax::yarn::keywords())
      add(std::string(keyword), Suggestion::Kind::Keyword);
    add("wait", Suggestion::Kind::Keyword, "SECONDS");
    const read::ProjectConfig* config = asset_.project->config.get();
    if (config != nullptr && config->declarations.commands)
      add_keys(*config->declarations.commands, Suggestion::Kind::Function);
    add_keys(definitions_.commands, Suggestion::Kind::Function);
    for (const read::yarn::Direction& direction : read::yarn::directions())
      add(std::string(direction.command), Suggestion::Kind::Function, direction.usage);
    add_names(Name::Kind::Command, Suggestion::Kind::Function);
  }

  /// `words` are those before the argument, beginning with the command's name.
  void add_arguments(std::span<const std::string_view> words) {
    const std::size_t position = words.size() - 1;
    if (words[0] == "cutscene") {
      const std::optional<Callee> callee =
          position == 1 ? find_callee(workspace_, file_.path, words[1]) : std::nullopt;
      if (position > 0 && !callee) return;
      for (const Mention& each : callee ? callee->entries : playable_assets(workspace_, file_.path))
        add(each.name, Suggestion::Kind::Name);
      return;
    }
    const ir::Vocabulary vocabulary = vocabulary_of(*asset_.project, words[0], position);
    const validate::DeclaredNames* declared =
        vocabulary != ir::Vocabulary::None ? asset_.project->index->names(vocabulary) : nullptr;
    if (declared != nullptr) {
      for (const std::string_view name : declared->all())
        add(std::string(name), Suggestion::Kind::Name);
      return;
    }
    for (const Name& name : names_) {
      if (name.kind == Name::Kind::Argument && name.owner == words[0] &&
          name.position == position && (name.file != &file_ || name.span != result_.replaced))
        add(std::string(name.text()), Suggestion::Kind::Value);
    }
  }

  void add_for_command(std::string_view command) {
    std::vector<std::string_view> words;
    for (std::string_view rest = command.substr(0, command.rfind(' ') + 1); !rest.empty();) {
      if (const std::string_view word = take_until(rest, ' '); !word.empty()) words.push_back(word);
    }
    if (!words.empty() && (words[0] == "jump" || words[0] == "detour"))
      return add_names(Name::Kind::Title, Suggestion::Kind::Name);
    if (!words.empty() && std::ranges::count(syntax::yarn::keywords(), words[0]) > 0)
      return add_for_expression();
    select(is_in_a_word);
    words.empty() ? add_command_names() : add_arguments(words);
  }

  Workspace& workspace_;
  const driver::Input& asset_;
  const SourceFile& file_;
  std::size_t offset_;
  std::size_t line_begin_ = 0;
  std::vector<Name> names_;
  read::yarn::Definitions definitions_;
  std::set<std::string> labels_;
  Completion result_;
};

}  // namespace

Completion complete_script(Workspace& workspace, const driver::Input& asset, const SourceFile& file,
                           std::size_t offset) {
  return ScriptCompleter(workspace, asset, file, offset).run();
}

}  // namespace cine::lsp::yarn
