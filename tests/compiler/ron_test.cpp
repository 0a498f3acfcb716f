#include "tests/support/content.hpp"

namespace cine::test {
namespace {

using syntax::Shape;

void check_ron(bool is_legal, const Names& texts) {
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(ParsedText("a.ron", text).document.has_value() == is_legal);
  }
}

}  // namespace

TEST_CASE("RON numbers come to their values however they are spelt") {
  const std::vector<std::pair<std::string, double>> numbers{
      {"007", 7},         {"+1_000_", 1000},
      {"-0x1F", -31},     {"0x1f32", 7986},
      {"0b1_01", 5},      {"0o17", 15},
      {"255u8", 255},     {"-128i8", -128},
      {"b'a'", 97},       {"b'\\xff'", 255},
      {".5", 0.5},        {"5.", 5},
      {"1_0.2_5", 10.25}, {"25E-2f32", 0.25},
      {"3f64", 3},        {"1000000000000000000000000000000000000000000", 1e42}};
  for (const auto& number : numbers) {
    CAPTURE(number.first);
    const ParsedText parsed("a.ron", number.first);
    CHECK(parsed.root().shape == Shape::Number);
    CHECK(std::stod(parsed.text({})) == number.second);
  }
  check_ron(true, {"inf", "-inff32", "NaN", "+NaNf64"});
  check_ron(false, {"256u8", "128i8", "-1u8", "1usize", "0.5f", "1._5", "1e", "0X1F", "0b2", "0x",
                    "0x_1", "- 1", "-", ".", "1.5u8", "b'é'"});
}

TEST_CASE("RON text has its escapes resolved") {
  const std::vector<std::pair<std::string, std::string>> texts{
      {R"("\'\"\\\n\t")", "'\"\\\n\t"},
      {R"("\x41\xc3\xa9\u{1D11E}")", "Aé𝄞"},
      {R"(r"a\n")", "a\\n"},
      {R"(r##"a "# b"##)", "a \"# b"},
      {"\"one\n  two\"", "one\n  two"},
      {"'é'", "é"},
      {"'''", "'"},
      {R"('\n')", "\n"}};
  for (const auto& [written, meant] : texts) CHECK(ParsedText("a.ron", written).text({}) == meant);
  check_ron(true, {R"(b"\xff")", R"(br#"""#)"});
  check_ron(false, {R"("\/")", R"("\b")", R"("\u2026")", R"("\u{}")", R"("\u{D800}")",
                    R"("\u{110000}")", R"("\u{0000041}")", R"("\xff")", R"("\x4")", "\"a\\\nb\"",
                    R"("a" "b")", R"(r#"a")", "''", "'ab'", R"('\x80')"});
}

TEST_CASE("RON containers keep their names, and Some is its payload") {
  const ParsedText parsed(
      "a.ron",
      "Cue(r#path-mode: Some(Linear,), true: None, info: Wrap(1, (2,)), map: {(0, 1): ()})");
  CHECK(parsed.text({}) == "Cue");
  CHECK(parsed.text({"path-mode"}) == "Linear");
  CHECK(parsed.node({"path-mode"}).shape == Shape::Word);
  CHECK(parsed.node({"true"}).shape == Shape::None);
  CHECK(parsed.text({"info"}) == "Wrap");
  CHECK(parsed.text({"info", "1", "0"}) == "2");
  CHECK(parsed.node({"map"}).key(0).items().size() == 2);
  for (const char* word : {"Nonesuch", "info", "null", "_é", "r", "br"})
    CHECK(ParsedText("a.ron", word).root().shape == Shape::Word);
  check_ron(false,
            {"", "1 2", "1,", "[,]", "[1,,2]", "[1 2]", "(1, a: 2)", "(a: 1, 2)", R"(("a": 1))",
             "A::B", "A { b: 1 }", "(a = 1)", "Some()", "Some", "Some(1, 2)", "{1}", "[1)"});
}

TEST_CASE("RON spacing, comments and ranges") {
  check_ron(true, {"/* a /* b */ c */ 1", "1 // end", "\v\f\u0085\u200E\u2028 1",
                   "A /**/ (b /**/ : 1)", "1..5", "1.5..=2", "..", "..=3", "[1.., ..2]"});
  check_ron(false, {"/* a /* b */ 1", "\u00A0 1", "# note\n1", "2 .. 9", "1..=", "1 /"});
}

TEST_CASE("RON attributes stand before the value") {
  check_ron(true, {"// c\n# ! [ enable ( implicit_some, unwrap_newtypes, ) ] 1",
                   R"(#![type = "a"] #![schema = "b"] #![enable(explicit_struct_names)] 1)",
                   "#![enable(unwrap_variant_newtypes)] [Some(1, 2), Some(a: 1)]"});
  check_ron(false, {"#![enable()] 1", "#![enable(magic)] 1", "#![other] 1",
                    "1 #![enable(implicit_some)]", "#![enable(implicit_some)]"});
}

}  // namespace cine::test
