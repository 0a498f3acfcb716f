#include "cli/report/report.hpp"
#include "compiler/base/unicode.hpp"

// Diagnostics for people, with the source line and a mark under the fault.

namespace cine::cli {
namespace {

// How many of one rule are shown in one file, and in all.
constexpr std::size_t kScreenful = 10;
constexpr std::size_t kMostOfARule = 30;

// How much of a long line is shown before the mark, under it and after it, in code points.
constexpr std::size_t kMostBefore = 100;
constexpr std::size_t kMostMarked = 120;
constexpr std::size_t kMostAfter = 80;

std::string as_shown(std::string_view source) {
  std::string spaced;
  for (const char character : source)
    spaced += character == '\t' ? "    " : std::string(1, character);
  return printable(spaced);
}

std::string_view last_code_points(std::string_view text, std::size_t count) {
  std::size_t begin = text.size();
  while (count > 0 && begin > 0) {
    if (code_point_at(text, --begin).bytes > 0) --count;
  }
  return text.substr(begin);
}

class TextWriter {
 public:
  explicit TextWriter(Output& output) : output_(output) {}

  void write(const Diagnostic& diagnostic) {
    const Style style = diagnostic.severity == Severity::Error ? Style::Error : Style::Warning;
    const std::string label =
        fmt::format("{}[{}]", severity_name(diagnostic.severity), diagnostic.rule->name);
    output_.write(output_.paint(style, label) +
                  output_.paint(Style::Bold, ": " + printable(headline(diagnostic))) + '\n');

    std::uint32_t last_line = line_of(*diagnostic.file, diagnostic.span);
    for (const Note& note : diagnostic.notes)
      last_line = std::max(last_line, line_of(*note.file, note.span));
    gutter_ = std::max<std::size_t>(std::to_string(last_line).size(), 2);

    write_place("-->", *diagnostic.file, diagnostic.span);
    write_excerpt(*diagnostic.file, diagnostic.span, '^', style, "");
    for (const Note& note : diagnostic.notes) {
      // The usual marker for another file is `:::`, which a CI server would take for a command.
      if (note.file != diagnostic.file) write_place("...", *note.file, note.span);
      write_excerpt(*note.file, note.span, '-', Style::Frame, note.text);
    }
    if (!diagnostic.help.empty()) {
      output_.write(fmt::format("{} {}: {}\n", frame("", "="), output_.paint(Style::Bold, "help"),
                                printable(diagnostic.help)));
    }
    output_.write("\n");
  }

 private:
  std::uint32_t line_of(const SourceFile& file, Span span) {
    return lines_.of(file).position(span.begin).line;
  }

  std::string frame(std::string_view number, std::string_view bar) const {
    return output_.paint(Style::Frame, fmt::format("{:>{}} {}", number, gutter_, bar));
  }

  void write_place(std::string_view arrow, const SourceFile& file, Span span) {
    const Position at = lines_.of(file).position(span.begin);
    output_.write(fmt::format("{:{}}{} {}:{}:{}\n", "", gutter_, output_.paint(Style::Frame, arrow),
                              printable(file.path), at.line, at.column));
  }

  void write_excerpt(const SourceFile& file, Span span, char mark, Style style,
                     std::string_view label) {
    if (span == Span{}) return;  // The fault is the whole file's.
    const std::uint32_t number = line_of(file, span);
    const Span line = lines_.of(file).line(number);
    const std::uint32_t begin = std::min(span.begin, line.end);
    const std::string_view whole_before = file.spelling({line.begin, begin});
    const std::string_view before = last_code_points(whole_before, kMostBefore);
    const std::string_view marked = first_code_points(
        file.spelling({begin, std::clamp(span.end, begin, line.end)}), kMostMarked);
    const std::string_view whole_after = file.spelling(Span::of(begin + marked.size(), line.end));
    const std::string_view after = first_code_points(whole_after, kMostAfter);

    const std::string lead = (before.size() < whole_before.size() ? "…" : "") + as_shown(before);
    const std::string tail = as_shown(after) + (after.size() < whole_after.size() ? "…" : "");
    std::string marks(std::max<std::size_t>(width_of(as_shown(marked)), 1), mark);
    if (!label.empty()) marks += ' ' + printable(label);
    output_.write(fmt::format("{}\n{} {}{}{}\n", frame("", "|"), frame(std::to_string(number), "|"),
                              lead, as_shown(marked), tail));
    output_.write(fmt::format("{} {:{}}{}\n", frame("", "|"), "", width_of(lead),
                              output_.paint(style, marks)));
  }

  Output& output_;
  LineIndexes lines_;
  std::size_t gutter_ = 2;
};

}  // namespace

void write_text(const Diagnostics& diagnostics, Output& output) {
  TextWriter writer(output);
  struct Count {
    const SourceFile* file = nullptr;
    std::size_t in_file = 0;
    std::size_t shown = 0;
    std::size_t left_out = 0;
  };
  std::map<std::string_view, Count> counts;
  for (const Diagnostic& diagnostic : diagnostics) {
    Count& count = counts[diagnostic.rule->name];
    count.in_file = count.file == diagnostic.file ? count.in_file + 1 : 1;
    count.file = diagnostic.file;
    const bool is_shown = count.in_file <= kScreenful && count.shown < kMostOfARule;
    ++(is_shown ? count.shown : count.left_out);
    if (is_shown) writer.write(diagnostic);
  }
  for (const auto& [rule, count] : counts) {
    if (count.left_out > 0)
      output.write(fmt::format("… and {} more of `{}`; `--format short` lists them all\n\n",
                               count.left_out, rule));
  }
}

}  // namespace cine::cli
