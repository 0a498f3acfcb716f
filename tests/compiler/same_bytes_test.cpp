#include <random>

#include "tests/support/content.hpp"

// Neither syntax, field order, encoding nor line ends leave a trace in the baked bytes.

namespace cine::test {
namespace {

/// Writes a JSON tree in any syntax, with its fields shuffled.
class Rewriter {
 public:
  Rewriter(const SourceFile& file, std::string extension, unsigned seed)
      : file_(file), extension_(std::move(extension)), random_(seed) {}

  std::string write(const syntax::Node& node, const std::string& indent = "") {
    if (node.shape == syntax::Shape::Null && extension_ == "ron") return "None";
    if (!node.is_container() || node.child_count == 0)
      return std::string(file_.spelling(node.span));
    const bool is_yaml = extension_ == "yaml";
    Names parts;
    for (const syntax::Node& item : node.items())
      parts.push_back((is_yaml ? "- " : "") + write(item, indent + "  "));
    for (std::size_t entry = 0; entry < node.entries(); ++entry)
      parts.push_back(key(node.key(entry)) + ": " + write(node.value(entry), indent + "  "));
    if (node.entries() > 0) std::ranges::shuffle(parts, random_);
    std::string text;
    for (const std::string& part : parts)
      text += fmt::format("\n{}{}{}", indent, part, is_yaml ? "" : ",");
    if (is_yaml) return text;
    if (node.entries() == 0) return "[" + text + "]";
    return extension_ == "ron" ? "(" + text + ")" : "{" + text + "}";
  }

 private:
  std::string key(const syntax::Node& node) const {
    if (extension_ == "json") return std::string(file_.spelling(node.span));
    return (extension_ == "ron" ? "r#" : "") + std::string(node.text);
  }

  const SourceFile& file_;
  std::string extension_;
  std::mt19937 random_;
};

constexpr std::string_view kSceneJson = R"({"id": "yard", "duration": 60,
  "actors": [{"id": "ada", "initial_position": [0, 0, 0],
    "initial_equipment": {"main_hand": "tongs", "helmet": "cap"}}],
  "tracks": [
    {"type": "camera", "id": "crane", "path-mode": "spline",
     "look-at": {"mode": "actor", "target-actor": "ada"},
     "keyframes": [{"tick": 0, "position": [0, 2, 9]}, {"tick": 60, "position": [4, 2, 9]}]},
    {"type": "actor_motion", "actor_id": "ada", "keyframes": [{"tick": 5, "position": [1, 0, 0]}]},
    {"type": "effect", "keyframes": [
      {"tick": 9, "sound": {"name": "clang", "volume": 0.5}, "particle": {"type": "spark"}}]}]})";

constexpr std::string_view kSheetJson = R"({"end": 9, "reach": 1, "stop": 0, "head": 1.5, "fov": 50,
  "pace": 1, "limit": 8, "go": "inn", "arrive": ["door", 2, true, null],
  "cast": {"ada": {"kind": "smith", "name": "Ada"}, "bo": {"kind": "smith", "name": "Bo"}},
  "marks": {"well": [3, 4], "cart": null, "gate": [1, 2, 3]},
  "cues": [
    {"at": 0, "do": "shot", "name": "wide", "pos": "gate", "look": "cart", "over": 0},
    {"at": 1, "do": "walk", "who": "bo", "to": "well", "gear": null},
    {"at": 1, "do": "wait", "who": "bo"},
    {"at": 2, "do": "say", "who": "ada", "text": "Dry?", "for": 2, "voice": "hm"}]})";

constexpr std::string_view kDialogueJson = R"({"start": "ask", "entries": {"b": "pick", "a": "out"},
  "speakers": [{"name": "Ada", "color": [1, 0.5, 0], "speed": 12}],
  "nodes": [
    {"Line": {"id": "ask", "speaker": "Ada", "text": "Nails?", "next": "pick",
      "events": [{"at_char": 6, "action": {"Flag": {"key": "asked", "value": true}}}],
      "timeline": [{"at": 1, "action": {"Await": {"name": "pay", "limit": 2, "sets": ["paid"]}}}]}},
    {"Choice": {"id": "pick", "options": [
      {"text": "What?", "next": "ask", "once": true, "if": "not paid"},
      {"text": "No", "next": "out"}]}},
    {"End": {"id": "out"}}]})";

std::string utf16_of(std::u16string_view text, bool is_big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + std::u16string(text)) {
    bytes += static_cast<char>(is_big_endian ? unit >> 8U : unit & 0xFFU);
    bytes += static_cast<char>(is_big_endian ? unit & 0xFFU : unit >> 8U);
  }
  return bytes;
}

std::string with_line_ends(std::string_view text, const std::string& ending) {
  std::string changed;
  for (const char character : text) changed += character == '\n' ? ending : std::string{character};
  return changed;
}

}  // namespace

TEST_CASE("any kind bakes to the same bytes in any syntax and any order of fields", "[property]") {
  for (const std::string_view json : {kSceneJson, kSheetJson, kDialogueJson}) {
    const ParsedText parsed("a.json", std::string(json));
    const std::string expected = bake_text("a.json", json);
    for (unsigned seed = 0; seed < rounds(10); ++seed) {
      for (const std::string extension : {"yaml", "json", "ron"}) {
        const std::string text = Rewriter(parsed.file, extension, seed).write(parsed.root());
        CAPTURE(text);
        CHECK((bake_text("a." + extension, text) == expected));
      }
    }
  }
}

TEST_CASE("variants, tuples and options have several spellings") {
  const std::string yaml =
      "speakers: []\nstart: 0\nnodes:\n- choice: {id: 0, options: [[No, 1], {text: 007, next: 1, "
      "once: yes}]}\n- END: {id: 1}\n";
  const std::string ron = R"(Dialogue(speakers: (), style: None, start: Some(0), nodes: (
      Choice(id: 0, options: [(text: "No", next: 1), (text: "007", next: 1, once: true)]),
      End(id: 1))))";
  CHECK((bake_text("a.yaml", yaml) == bake_text("a.ron", ron)));
}

TEST_CASE("every encoding and line end gives the same bytes and the same places") {
  const std::string story =
      "speakers: []\nstart: 0\nnodes:\n- Line:\n    id: 0\n    next: 1\n"
      "    text: |-\n      one\n      two\n- End: {id: 1}\n";
  const std::string ron = dialogue_with({"Line(id: 0, text: \"one\ntwo\", next: 99)"});
  for (const std::string ending : {"\r\n", "\r"}) {
    CHECK((bake_text("a.yaml", with_line_ends(story, ending)) == bake_text("a.yaml", story)));
    CHECK((bake_text("a.ron", with_line_ends(ron, ending)) == bake_text("a.ron", ron)));
    CHECK(
        only_finding(check_text("a.ron", with_line_ends(replaced(ron, "99", "9"), ending))).line ==
        3);
  }
  CHECK((bake_text("a.yaml", "\xEF\xBB\xBF" + story) == bake_text("a.yaml", story)));
  for (const bool is_big_endian : {false, true})
    CHECK(ParsedText("a.json", utf16_of(u"[\"é山𝄞\"]", is_big_endian)).text({"0"}) == "é山𝄞");
}

TEST_CASE("other bytes are an error that names the encoding") {
  const std::vector<std::pair<std::string, std::string>> files{
      {"text: caf\xE9\n", "Windows-1252"},
      {"text: \xC0\x80\n", "UTF-8"},
      {"text: \xED\xA0\x80\n", "UTF-8"},
      {utf16_of(u"text: plain\n", false).substr(2), "UTF-16"},
      {utf16_of(u"text: plain", false) + "x", "UTF-16"},
      {utf16_of(std::u16string{u'a', 0xD800, u'b'}, true), "UTF-16"},
      {std::string("\xFF\xFE\0\0a\0\0\0", 8), "UTF-32"}};
  for (const auto& [bytes, name] : files) {
    const Finding finding = only_finding(check_text("a.yaml", bytes));
    CAPTURE(finding.message);
    CHECK(finding.rule == "encoding");
    CHECK(contains(finding.message, name));
  }
}

}  // namespace cine::test
