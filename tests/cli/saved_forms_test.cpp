#include <locale>

#include "compiler/base/paths.hpp"
#include "compiler/base/strings.hpp"
#include "compiler/base/unicode.hpp"
#include "tests/cli/commands.hpp"

// The whole sample game, saved in each of the ways that editors and systems save files.

namespace cine::test {
namespace {

using Resave = std::function<std::string(const std::string& text, const std::string& extension)>;

std::string with_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != kNowhere; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

/// The samples have nothing outside the first 65,536 characters.
std::string as_utf16(const std::string& text, std::size_t high_byte) {
  std::string bytes;
  const std::string marked = "\uFEFF" + text;
  for (std::size_t at = 0; at < marked.size(); at += code_point_at(marked, at).bytes) {
    std::string unit(2, static_cast<char>(code_point_at(marked, at).value & 0xFFU));
    unit[high_byte] = static_cast<char>(code_point_at(marked, at).value >> 8U);
    bytes += unit;
  }
  return bytes;
}

Resave replacing(const std::string& from, const std::string& to) {
  return [=](const std::string& text, const std::string& /*extension*/) {
    return with_all(text, from, to);
  };
}

Resave around_yaml(const std::string& before, const std::string& after) {
  return [=](const std::string& text, const std::string& extension) {
    return extension == ".yaml" ? before + text + after : text;
  };
}

/// The pack of the sample game in `folder`, after each of its files has been saved again.
std::string bake_resaved(const Resave& resave, const std::string& folder = "game") {
  const Sandbox box;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("samples"))) {
    if (!entry.is_regular_file()) continue;
    const std::string path = paths::relative(entry.path().string(), source_path("samples"));
    const bool is_renamed = folder != "game" && path.starts_with("scenes/");
    const std::string bytes = read_text(entry.path().string());
    box.write(paths::join(folder, is_renamed ? replaced(path, ".yaml", ".YML") : path),
              path.ends_with(".opus") || path.ends_with(".gltf")
                  ? bytes
                  : resave(bytes, paths::extension(path)));
  }
  const Outcome outcome = run_command({folder}, [](cli::Context call) {
    call.request.workers.jobs = 4;
    return run_build(call, {.output = "game.cine", .deny_warnings = true});
  });
  INFO(outcome.err);
  REQUIRE(outcome.status == Status::Success);
  return read_text("game.cine");
}

struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
};

}  // namespace

TEST_CASE("the samples bake to the same bytes however they are saved", "[threads]") {
  const Resave as_it_is = around_yaml("", "");
  const std::string expected = bake_resaved(as_it_is);
  const std::map<std::string, Resave> forms{
      {"CRLF", replacing("\n", "\r\n")},
      {"CR", replacing("\n", "\r")},
      {"spaces at line ends", replacing("\n", " \t\n")},
      {"tab-only lines",
       [](const std::string& text, const std::string& extension) {
         // In Yarn, the indent of an empty line has a meaning.
         return extension == ".yarn" ? text : with_all(text, "\n", "\n\t\n");
       }},
      {"no last line end",
       [](const std::string& text, auto&) { return text.substr(0, text.size() - 1); }},
      {"BOM", [](const std::string& text, auto&) { return "\uFEFF" + text; }},
      {"UTF-16LE",
       [](const std::string& text, auto&) { return as_utf16(with_all(text, "\n", "\r\n"), 1); }},
      {"UTF-16BE", [](const std::string& text, auto&) { return as_utf16(text, 0); }},
      {"leading ---", around_yaml("%YAML 1.2\n---\n", "")},
      {"trailing ---", around_yaml("", "---\n")},
      {"trailing ...", around_yaml("", "...\n")},
      {"backslashes",
       [](const std::string& text, const std::string& extension) {
         const std::string slash = extension == ".ron" ? "\\\\" : "\\";
         return with_all(with_all(text, "voices/", "voices" + slash), "cameras/",
                         "cameras" + slash);
       }},
  };
  for (const auto& [name, resave] : forms) {
    CAPTURE(name);
    CHECK((bake_resaved(resave) == expected));
  }
  CHECK((bake_resaved(as_it_is, "my gäme [1]") == expected));
  const std::locale usual = std::locale::global(std::locale(std::locale(), new DecimalComma));
  CHECK((bake_resaved(as_it_is) == expected));
  std::locale::global(usual);
}

TEST_CASE("a name is the same however its accents are encoded, and an escape is its character") {
  const auto with_names = [](const std::string& declared, const std::string& used) {
    return bake_text("a.yaml",
                     replaced(sheet_with({"at: 0, do: face, who: " + used + ", to: well"}), "bo: {",
                              declared + ": {kind: k, name: n}, bo: {"));
  };
  CHECK((with_names("zo\u00EB", "zoe\u0308") == with_names("zoe\u0308", "zo\u00EB")));
  const auto line = [](const std::string& text) {
    return fmt::format(
        R"({{"speakers": [], "start": 0, "nodes": [{{"Line": {{"id": 0, "text": "{}", "next": 1}}}}, {{"End": {{"id": 1}}}}]}})",
        text);
  };
  for (const char* name : {"a.yaml", "a.json"})
    CHECK((bake_text(name, line(R"(\uD83D\uDE31 \u2028 b)")) ==
           bake_text(name, line("😱 \u2028 b"))));
}

TEST_CASE("what cannot be seen in a name, and a lost dash, are blamed where they are") {
  const std::string story =
      "speakers: []\nstart: a\nnodes:\n- Line: {id: a, text: x, next: b}\n- End: {id: b}\n";
  for (const auto& [slip, cause] :
       std::map<std::string, std::string>{{"- End: {id: ‘b’}", "curly quote"},
                                          {"- End: {id: b\u200B}", "zero-width"},
                                          {"- End: {i\u200Bd: b}", "zero-width"},
                                          {"- End: {id: b\u00A0}", "no-break"},
                                          {"  End: {id: b}", "`- `"}}) {
    const Finding finding =
        only_finding(check_text("a.yaml", replaced(story, "- End: {id: b}", slip)));
    CAPTURE(slip, finding.message, finding.help);
    CHECK(finding.line == 5);
    CHECK(contains(finding.message + finding.help, cause));
  }
}

TEST_CASE("fields that are level with their node's name are told to indent") {
  const Finding finding =
      only_finding(check_text("a.yaml", "speakers: []\nstart: a\nnodes:\n- End:\n  id: a\n"));
  CHECK(contains(finding.help, "indent"));
}

TEST_CASE("one fault in many files fills no more than a few screens") {
  const Sandbox box;
  for (int index = 0; index < 45; ++index) box.write(fmt::format("{}.ron", index), faulty_source());
  const std::string printed = cine_check({"."}).out;
  CHECK(contains(printed, "and 15 more of `unknown-target`"));
  CHECK(contains(printed, "45 errors"));
}

}  // namespace cine::test
