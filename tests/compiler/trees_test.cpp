#include <yaml-cpp/yaml.h>

#include "compiler/source/limits.hpp"
#include "tests/support/content.hpp"

// YAML and JSON as trees, and what holds for all three syntaxes.

namespace cine::test {
namespace {

std::string outline(const syntax::Node& node) {
  if (node.is_null()) return "~";
  if (!node.is_container()) return "<" + std::string(node.text) + ">";
  std::string text = node.shape == syntax::Shape::Map ? "{" : "[";
  for (const syntax::Node& child : node.children()) text += outline(child);
  return text + "]";
}

std::string outline(const YAML::Node& node) {
  if (node.IsNull()) return "~";
  if (node.IsScalar()) return "<" + node.Scalar() + ">";
  std::string text = node.IsMap() ? "{" : "[";
  for (const auto& child : node)
    text += node.IsMap() ? outline(child.first) + outline(child.second) : outline(child);
  return text + "]";
}

std::string parse_fault(const std::string& name, const std::string& text) {
  const ParsedText parsed(name, text);
  return parsed.document ? "" : std::string(parsed.diagnostics.at(0).rule->name);
}

}  // namespace

TEST_CASE("spans are exact in every syntax, after wide characters too") {
  const std::vector<std::pair<std::string, std::string>> sources{
      {"a.yaml", "# é山\nkeys: [-1.5e3, \"é\\n\", [ ]]  # 𝄞\r\nlast: true\n"},
      {"a.json", "// é山\n{\"keys\": [-1.5e3, \"é\\n\", [ ],], /* 𝄞 */\r\n\"last\" : true}"},
      {"a.ron", "// é山\n(keys: [-1.5e3, \"é\\n\", [ ],], /* 𝄞 */\r\nlast : true)"}};
  for (const auto& [name, text] : sources) {
    const ParsedText parsed(name, text);
    const auto spelt = [&](Span span) { return std::string(parsed.file.spelling(span)); };
    CAPTURE(parsed.file.text);
    CHECK(spelt(parsed.node({"keys", "0"}).span) == "-1.5e3");
    CHECK(spelt(parsed.node({"keys", "1"}).span) == "\"é\\n\"");
    CHECK(parsed.text({"keys", "1"}) == "é\n");
    CHECK(spelt(parsed.node({"keys", "2"}).span) == "[ ]");
    CHECK(spelt(parsed.node({"last"}).span) == "true");
    const std::vector<Span>& comments = parsed.document.value().comments;
    REQUIRE(comments.size() == 2);
    CHECK(spelt(comments[0]).ends_with(" é山"));
    CHECK(Names{spelt(comments[1])} == Names{name == "a.yaml" ? "# 𝄞" : "/* 𝄞 */"});
  }
}

TEST_CASE("a comment marker inside text begins no comment") {
  const std::vector<std::pair<std::string, std::string>> sources{
      {"a.yaml", "a: \"x # y\"\nb: c#d\ne: |\n  # kept\n"},
      {"a.json", R"({"a": "\" // /* */"})"},
      {"a.ron", R"((a: "// x", b: r#"" /* "#))"}};
  for (const auto& [name, text] : sources)
    CHECK(ParsedText(name, text).document.value().comments.empty());
}

TEST_CASE("the YAML tree is the one that yaml-cpp sees") {
  const Names texts{"a: |\n  one\n   two\n\nb: >-\n  three\n  four\n\n  five\nc: |+\n  six\n\n",
                    "- plain text\n  goes on\n- 'it''s'\n- \"\\u00e9\\x41\\t\\\n  b\"\n",
                    "a:\nb: ~\nc: null\nd: 'null'\ne: ''\n",
                    "- &x {a: [1, 2]}\n- *x\n- &x 3\n- *x\n",
                    "%YAML 1.2\n---\n? key\n: - - 1\n    - {}\n...\n",
                    "a: [b: c, {d}, \"e\"]\r\nurl: http://x/y#z\r\n",
                    "a: one\u2028two\nb: \"three\u2029four\"\n",
                    read_text(source_path("samples/scenes/harbour.yaml")),
                    read_text(source_path("samples/dialogue/crossing.yaml")),
                    read_text(source_path("samples/cutscenes/boarding.json"))};
  for (const std::string& text : texts)
    CHECK(outline(ParsedText("a.yaml", text).root()) == outline(YAML::Load(text)));
}

TEST_CASE("a YAML merge gives way to the map's own keys, and to earlier merges") {
  const ParsedText parsed("a.yaml",
                          "one: &one {a: 1, b: 1}\ntwo: &two {b: 2, c: 2, d: 2}\n"
                          "both: {d: 3, <<: [*one, *two], a: 3}\nquoted: {\"<<\": 4}\n");
  CHECK(parsed.node({"both"}).entries() == 4);
  const std::map<std::string, std::string> merged{{"a", "3"}, {"b", "1"}, {"c", "2"}, {"d", "3"}};
  for (const auto& [key, value] : merged) CHECK(parsed.text({"both", key}) == value);
  CHECK(parsed.text({"quoted", "<<"}) == "4");
  for (const char* text : {"a: *absent", "a: &a [*a]", "a: {<<: 1}", "a: 1\n---\nb: 2\n"})
    CHECK(parse_fault("a.yaml", text) == "syntax");
}

TEST_CASE("a fault under an anchor is reported once") {
  const std::string sheet =
      replaced(sheet_with({"at: 0, do: fade, to: 2, over: 1"}), "- {", "- &f {");
  CHECK(marks_of(check_text("a.yaml", sheet + "  - *f\n  - {<<: *f, at: 3}\n")) ==
        Names{"bad-value 2"});
}

TEST_CASE("JSON takes comments and trailing commas, and nothing else beyond the standard") {
  CHECK(ParsedText("a.json", R"(["\ud834\udd1e\/"])").text({"0"}) == "𝄞/");
  for (const char* text : {"", "[1,,]", "[,]", "{a: 1}", "['a']", "[01]", "[.5]", "[+1]", "[1] 2",
                           "[\"a\nb\"]", R"(["\ud834"])", R"(["\udd1e"])", R"(["\q"])", "[1] /*"}) {
    CAPTURE(text);
    CHECK(parse_fault("a.json", text) == "syntax");
  }
}

TEST_CASE("a trailing comma in JSON changes nothing after it") {
  const ParsedText parsed("a.json", R"([[1,], 2, {"a": [3, /* c */ ], }, true,])");
  CHECK(outline(parsed.root()) == "[[<1>]<2>{<a>[<3>]]<true>]");
  CHECK(std::string(parsed.file.spelling(parsed.node({"0"}).span)) == "[1,]");
}

TEST_CASE("nesting is limited to 128 levels in every syntax") {
  const auto nested = [](std::size_t depth) { return repeated("[", depth) + repeated("]", depth); };
  for (const char* name : {"a.yaml", "a.json", "a.ron"}) {
    CHECK(parse_fault(name, nested(kMaxDepth)).empty());
    CHECK(parse_fault(name, nested(kMaxDepth + 1)) == "limit");
    CHECK(parse_fault(name, nested(100'000)) == "limit");
  }
  CHECK(parse_fault("a.ron", repeated("Some(", 100'000)) == "limit");
  CHECK(parse_fault("a.yaml", repeated("- ", 100'000)) == "limit");
  const std::string anchor = "- &a " + nested(100) + "\n- ";
  CHECK(parse_fault("a.yaml", anchor + repeated("[", 27) + "*a" + repeated("]", 27)).empty());
  CHECK(parse_fault("a.yaml", anchor + repeated("[", 28) + "*a" + repeated("]", 28)) == "limit");
}

TEST_CASE("aliases may add four million nodes") {
  const std::string anchor = "- &a [" + repeated("0,", 3999) + "]\n";
  CHECK(parse_fault("a.yaml", anchor + repeated("- *a\n", 1000)).empty());
  CHECK(parse_fault("a.yaml", anchor + repeated("- *a\n", 1001)) == "limit");
}

TEST_CASE("a file may have 64 MiB") {
  CHECK_FALSE(SourceFile::decode("a.json", std::string(kMaxFileBytes, ' ')).fault);
  CHECK(parse_fault("a.json", std::string(kMaxFileBytes + 1, ' ')) == "limit");
}

TEST_CASE("a sample cut short anywhere gives a tree or one fault within the file") {
  for (const char* name :
       {"cutscenes/boarding.json", "cutscenes/storm.ron", "scenes/harbour.yaml"}) {
    const std::string text = read_text(source_path(std::string("samples/") + name));
    std::vector<std::size_t> mishandled;
    for (std::size_t size = 0; size < text.size(); size += 3) {
      const ParsedText parsed(name, text.substr(0, size));
      if (parsed.document) continue;
      const Span span = parsed.diagnostics.at(0).span;
      if (parsed.diagnostics.size() > 1 || span.begin > span.end || span.end > size)
        mishandled.push_back(size);
    }
    CHECK(mishandled == std::vector<std::size_t>{});
  }
}

TEST_CASE("JSON may have NaN and infinity, but no number made from them") {
  CHECK(parse_fault("a.json", R"({"x-a": [NaN, Infinity, -Infinity, -Inf]})").empty());
  for (const std::string word : {"NaN.5", "NaNe1", "-Infinity.0", "Inf.5e3", "NInf", "NaInf"})
    CHECK(parse_fault("a.json", R"({"x-a": )" + word + "}") == "syntax");
}

}  // namespace cine::test
