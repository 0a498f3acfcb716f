#include "compiler/syntax/yarn/parser.hpp"

#include <utility>

#include "compiler/base/paths.hpp"
#include "compiler/base/quoting.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/syntax/errors.hpp"
#include "compiler/syntax/yarn/blocks.hpp"
#include "compiler/syntax/yarn/scanner.hpp"

namespace cine::syntax::yarn {
namespace {

/// Takes `key:` from the front of a line. The span is empty, and the cursor undefined, if the line
/// is no header.
Span take_header_key(Cursor& line) {
  const Span key = line.take_identifier();
  return key.size() > 0 && line.take(":") ? key : Span{};
}

bool is_title_line(Cursor line) {
  return line.spelling(take_header_key(line)) == "title";
}

/// Parses the nodes of one file.
class FileParser {
 public:
  /// The file is the part of `source` from `begin`.
  FileParser(std::string_view source, std::size_t begin, Script& script, Faults& faults)
      : source_(source), next_(begin), script_(script), faults_(faults) {}

  void run() {
    while (has_line()) {
      Cursor line = peek();
      line.skip_spaces();
      if (!line.is_done() && !line.is_at("#")) {
        parse_node();
        continue;
      }
      if (line.is_done()) note_comment(line);
      advance();
    }
  }

 private:
  bool has_line() const { return next_ < source_.size(); }

  Cursor line_at(std::size_t begin) const {
    std::size_t end = std::min(source_.find('\n', begin), source_.size());
    if (end > begin && source_[end - 1] == '\r') --end;
    return {source_.substr(0, end), begin};
  }

  std::size_t after(const Cursor& line) const {
    return std::min(source_.find('\n', line.text.size()), source_.size() - 1) + 1;
  }

  Cursor peek() const { return line_at(next_); }
  void advance() { next_ = after(peek()); }

  void note_comment(const Cursor& line) {
    if (!line.is_at_end()) script_.comments.push_back(line.trimmed_rest());
  }

  /// Takes the text of a header, up to any comment.
  static Span take_header_text(Cursor& line) {
    const std::size_t begin = line.at;
    line.at = std::min(line.text.find("//", begin), line.text.size());
    return line.trimmed(line.since(begin));
  }

  void read_name(Cursor& line, Span key, Span& name) {
    if (name.size() > 0)
      throw SyntaxError{key, fmt::format("this node already has a {}", quoted(line.spelling(key))),
                        "if a new node begins here, the last one lacks its `---` and `===`"};
    const Span text = take_header_text(line);
    name = text.size() > 0 ? text : key;
    Cursor inside{line.text.substr(0, text.end), text.begin};
    if (inside.take_identifier().size() == 0 || !inside.is_at_end())
      throw inside.expected(inside.at == text.begin ? "a name" : "the end of the name",
                            "it has only letters, digits and `_`, and begins with no digit");
  }

  void read_header(Cursor& line, Span key, Node& node) {
    const std::string_view word = line.spelling(key);
    try {
      if (word == "title") {
        read_name(line, key, node.title);
        faults_.subject = Subject::named("node", line.spelling(node.title));
      } else if (word == "subtitle") {
        read_name(line, key, node.subtitle);
      } else if (word == "when") {
        node.whens.push_back(scan_when(line));
      } else if (const Span text = take_header_text(line); word == "tracking") {
        node.tracking = text;
      } else if (same_word(word, "when")) {
        faults_.warning(rules::kMisplacedCommand, key, "this header is no condition")
            .help("write `when` in small letters");
      }
      note_comment(line);
    } catch (const SyntaxError& error) {
      faults_.error(error);
    }
  }

  void skip_stray_text(const Cursor& first) {
    faults_.error({first.trimmed_rest(), "this is outside any node",
                   "a node begins with `title: Name` and `---`, and ends with `===`"});
    for (advance(); has_line() && !is_title_line(peek());) advance();
  }

  /// Returns whether a body follows.
  bool parse_headers(Node& node) {
    for (; has_line(); advance()) {
      Cursor line = peek();
      line.skip_spaces();
      const Cursor start = line;
      if (line.is_done()) {
        note_comment(line);
      } else if (line.take("---")) {
        require_nothing_more(line, "---");
        if (node.title.size() == 0)
          faults_.error({start.trimmed_rest(), "this node has no title",
                         "put `title: Name` above this line"});
        advance();
        return true;
      } else if (const Span key = take_header_key(line); key.size() > 0) {
        read_header(line, key, node);
      } else if (node.title.size() == 0 && !headers_go_on(after(start))) {
        skip_stray_text(start);
        return false;
      } else {
        faults_.error({start.trimmed_rest(), "this is no header, and the node's body has not begun",
                       "write a header as `key: text`, and put `---` before the body"});
        if (!headers_go_on(after(start))) return true;
        if (node.title.size() == 0) node.title = start.trimmed_rest();
      }
    }
    faults_.error({node.title.size() > 0 ? node.title : node.span, "this node has no body",
                   "put its lines between `---` and `===`"});
    return false;
  }

  /// Whether `---` comes after at most a few more headers.
  bool headers_go_on(std::size_t from) const {
    constexpr int kMostHeaders = 16;
    for (int count = 0; count < kMostHeaders && from < source_.size(); ++count) {
      Cursor line = line_at(from);
      from = after(line);
      if (line.take("---")) return true;
      if (!line.is_done() && take_header_key(line).size() == 0) return false;
    }
    return false;
  }

  void require_nothing_more(Cursor& line, std::string_view marker) {
    line.skip_spaces();
    if (line.is_done()) return note_comment(line);
    faults_.error({line.trimmed_rest(),
                   fmt::format("nothing can follow {} on its line", quoted(marker)),
                   "remove this, or move it to the next line"});
  }

  void report_missing_end(Span where) {
    faults_.error({where, "this node does not end", "put `===` after its last line"});
  }

  void parse_body(Node& node) {
    BlockBuilder blocks(node.body, faults_);
    for (;;) {
      Cursor line = peek();
      if (!has_line() || (is_title_line(line) && headers_go_on(after(line)))) {
        report_missing_end(node.title.size() > 0 ? node.title : node.span);
        break;
      }
      next_ = after(line);
      node.span.end = static_cast<std::uint32_t>(line.text.size());
      if (Cursor end = line; end.take("===")) {
        require_nothing_more(end, "===");
        break;
      }
      blocks.add_line(line);
      note_comment(line);
    }
    blocks.finish(source_);
  }

  void parse_node() {
    Node node{.span = peek().trimmed_rest()};
    if (parse_headers(node)) parse_body(node);
    faults_.subject = {};
    if (node.title.size() == 0) return;
    node.span.end = std::max(node.span.end, node.title.end);
    script_.nodes.push_back(std::move(node));
  }

  std::string_view source_;
  std::size_t next_;
  Script& script_;
  Faults& faults_;
};

void parse_part(const SourcePart& part, Script& script, Faults& faults) {
  if (const std::optional<TextFault>& fault = part.file->fault) {
    faults.has_errors = true;
    report_text_fault(faults.report, *fault, part.begin);
  } else if (std::optional<SyntaxError> artifact = find_tool_artifact(part.file->text)) {
    artifact->span = {part.begin + artifact->span.begin, part.begin + artifact->span.end};
    faults.error(*artifact);
  } else {
    const std::string_view source = faults.report.file().text;
    FileParser(source.substr(0, part.begin + part.file->text.size()), part.begin, script, faults)
        .run();
  }
}

}  // namespace

bool is_script_path(std::string_view path) {
  return paths::extension(path) == kScriptExtension;
}

bool is_project_path(std::string_view path) {
  return paths::extension(path) == kProjectExtension;
}

Script parse(Reporter& report) {
  Script script;
  Faults faults{report};
  if (report.file().parts.empty()) parse_part({&report.file()}, script, faults);
  for (const SourcePart& part : report.file().parts) {
    if (!is_project_path(part.file->path)) parse_part(part, script, faults);
  }
  script.has_errors = faults.has_errors;
  return script;
}

}  // namespace cine::syntax::yarn
