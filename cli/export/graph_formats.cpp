#include "cli/export/graph.hpp"
#include "compiler/base/ascii.hpp"
#include "compiler/base/log_commands.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"

namespace cine::cli {
namespace {

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

constexpr const char* kErrorFill = "#ffc9c9";
constexpr const char* kWarningFill = "#ffec99";
constexpr const char* kRouteColor = "#1971c2";

/// Graphviz also reads HTML's entities in a label.
std::string dot_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(on_one_line(text))) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return escape_log_commands(escaped, kCharacterReference);
}

/// Mermaid reads HTML and Markdown in a label, so all other punctuation goes by its number.
std::string mermaid_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(on_one_line(text))) {
    const bool is_plain = is_ascii_letter(letter) || is_digit(letter) || !is_ascii_byte(letter) ||
                          std::string_view(" .,?!'-").find(letter) != kNowhere;
    escaped += is_plain ? std::string(1, letter) : fmt::format("#{};", static_cast<int>(letter));
  }
  return escaped;
}

std::string box_label(const Diagram::Box& box, std::string (*escape)(std::string_view),
                      std::string_view line_end) {
  std::string label;
  for (const std::string& line : box.lines)
    label += fmt::format("{}{}", &line == box.lines.data() ? "" : line_end, escape(line));
  return label.empty() ? " " : label;
}

}  // namespace

std::string as_dot(const Diagram& diagram) {
  constexpr std::array kShapes{"box", "hexagon", "oval"};
  std::string text = fmt::format(
      "digraph {{\n  label=\"{}\"\n  labelloc=t\n  fontname=Helvetica\n  node "
      "[fontname=Helvetica]\n  edge [fontname=Helvetica]\n",
      dot_text(diagram.title));
  for (std::size_t index = 0; index < diagram.boxes.size(); ++index) {
    const Diagram::Box& box = diagram.boxes[index];
    const std::string fill =
        box.fault == Severity::Off
            ? ""
            : fmt::format(", style=filled, fillcolor=\"{}\"",
                          box.fault == Severity::Error ? kErrorFill : kWarningFill);
    text +=
        fmt::format("  n{} [label=\"{}\", shape={}{}]\n", index, box_label(box, dot_text, "\\n"),
                    kShapes.at(static_cast<std::size_t>(box.shape)), fill);
  }
  for (const Diagram::Edge& edge : diagram.edges) {
    const std::string emphasis =
        edge.is_longest ? fmt::format(", penwidth=3, color=\"{}\"", kRouteColor) : "";
    text += fmt::format("  n{} -> n{} [label=\"{}\"{}]\n", edge.from, edge.to, dot_text(edge.label),
                        emphasis);
  }
  return text + "}\n";
}

std::string as_mermaid(const Diagram& diagram) {
  constexpr auto kBrackets =
      std::to_array<std::pair<const char*, const char*>>({{"[", "]"}, {"{{", "}}"}, {"([", "])"}});
  std::string text =
      fmt::format("flowchart TD\n  title[\"{}\"]:::heading\n", mermaid_text(diagram.title));
  for (std::size_t index = 0; index < diagram.boxes.size(); ++index) {
    const Diagram::Box& box = diagram.boxes[index];
    const auto [opener, closer] = kBrackets.at(static_cast<std::size_t>(box.shape));
    const char* style = box.fault == Severity::Off     ? ""
                        : box.fault == Severity::Error ? ":::faulty"
                                                       : ":::doubtful";
    text += fmt::format("  n{}{}\"{}\"{}{}\n", index, opener, box_label(box, mermaid_text, "<br>"),
                        closer, style);
  }
  for (const Diagram::Edge& edge : diagram.edges) {
    const std::string label =
        edge.label.empty() ? "" : fmt::format("|\"{}\"|", mermaid_text(edge.label));
    text +=
        fmt::format("  n{} {}{} n{}\n", edge.from, edge.is_longest ? "==>" : "-->", label, edge.to);
  }
  return text + fmt::format(
                    "  classDef heading fill:none,stroke:none\n  classDef faulty "
                    "fill:{},color:#000\n  classDef doubtful fill:{},color:#000\n",
                    kErrorFill, kWarningFill);
}

std::vector<std::string> exceeded_mermaid_limits(const Diagram& diagram, std::string_view text) {
  constexpr std::size_t kMostEdges = 500;
  constexpr std::size_t kMostCharacters = 50'000;
  std::vector<std::string> messages;
  const auto check = [&](std::size_t count, std::size_t most, const char* noun,
                         const char* setting) {
    if (count <= most) return;
    messages.push_back(
        fmt::format("Mermaid will not draw this graph: it has {} {}, and the limit is {}; raise "
                    "`{}` where Mermaid is set up, or use `--format dot`",
                    count, noun, most, setting));
  };
  // JavaScript counts a character of four bytes as two.
  const auto doubled = std::ranges::count_if(text, [](unsigned char byte) { return byte >= 0xF0; });
  check(diagram.edges.size(), kMostEdges, "edges", "maxEdges");
  check(count_code_points(text) + static_cast<std::size_t>(doubled), kMostCharacters, "characters",
        "maxTextSize");
  return messages;
}

}  // namespace cine::cli
