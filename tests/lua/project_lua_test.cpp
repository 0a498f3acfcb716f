#include "cli/lua/definitions.hpp"
#include "tests/lua/lua_project.hpp"

namespace cine::test {
namespace {

Names globals_of(std::string_view script) {
  const std::vector<std::string_view> found = cli::find_definitions(script).globals;
  return {found.begin(), found.end()};
}

/// A project whose one rule, `house`, has this body.
void write_rule(const Sandbox& box, const std::string& body, const std::string& settings = "") {
  box.write("cine.yaml", "lua_rules: [rules]\n" + settings);
  box.write("rules/house.lua",
            "rule({name = 'house', check = function(asset, report)\n" + body + "\nend})");
}

}  // namespace

TEST_CASE("global functions are found without running the script") {
  CHECK(globals_of(
            "function a() end b = function() end _G.c = a _G['d'] = a function _G.e() end\n"
            "if x then function f() g = a end end h, i = a, a do local j end function j() end") ==
        Names{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"});
  CHECK(globals_of("local x = ... a = print b, M.x = print, 1 M.y, c = 1, print _ENV.d = print") ==
        Names{"a", "b", "c", "d"});
  CHECK(
      globals_of("-- function a() end\n--[==[ ]] function b() end ]==] s = 'function c() \\' end'\n"
                 "t = {d = function() end} local function e() end local f <const>, g = 1 function "
                 "g() end\n"
                 "function t.h() end function t:i(j) j = print end t.k = print n = 1e3 for l = n, "
                 "2 do end\n"
                 "s = [[function m() end]] local _ = s == t") == Names{});
}

TEST_CASE("Script actions are held to the project's scripts once it names some") {
  const LuaProject project;
  CHECK(rules_of(check()) == Names{});
  project.write("cine.yaml", "scripts: ['game/*.lua']\n");
  CHECK(marks_of(check()) == Names{"missing-file 'game/*.lua'"});
  project.write("game/a.lua", "error('this is never run')\nfunction cue() end");
  CHECK(rules_of(check()) == Names{});
  project.write("game/a.lua", "function cues() end");
  CHECK(only_finding(check({"talk.ron"})).help == "did you mean `cues`?");
  project.write("game/a.lua", "x = 1\nfunction cue( end");
  const Finding fault = only_finding(check());
  CHECK(std::tie(fault.rule, fault.file, fault.line) == std::tuple("syntax", "game/a.lua", 2U));
}

TEST_CASE("a house rule sees a file's metadata, which is not baked") {
  const Sandbox box;
  write_rule(box, R"(local data = asset.metadata
      report(asset, data and table.concat({data.by, data.take + 1, tostring(data.final), data.tags[2].is}, " ") or "none"))");
  const std::string story = "speakers: [], start: 0, nodes: [End(id: 0)]";
  const std::string noted =
      "Dialogue(" + story +
      R"(, metadata: (by: "Ada", take: 2, final: false, tags: [1, {"is": "x"}])))";
  box.write("a.ron", noted);
  box.write("b.yaml",
            "{Dialogue: {speakers: [], start: 0, nodes: [{End: {id: 0}}],\n"
            " metadata: {by: No, take: 0.5, final: true, tags: [a, {is: b}]}}}");
  box.write("c.ron", "Dialogue(" + story + ") // no metadata");
  Names messages;
  for (const Finding& finding : check()) messages.push_back(finding.message);
  CHECK(messages == Names{"Ada 3 false x", "No 1.5 true b", "none"});
  CHECK(bake_text("a.ron", noted) == bake_text("a.ron", "Dialogue(" + story + ")"));
}

TEST_CASE("a house rule sees the checked asset, bounds included") {
  const LuaProject project;
  write_rule(project, R"(if asset.id == "walk" then local walk = asset.cues[3]
        report(walk, table.concat({asset.kind, asset.bounds.shortest, asset.bounds.longest, walk.kind, walk.who,
                                   walk.to, walk.at, asset.cues[1].name, table.concat(asset.cues[1].pos, " "), #asset.cast}, ","))
      elseif asset.id == "talk" then assert(asset.bounds.longest == nil and next(asset.nodes))
        report(asset.nodes[2].options[2], asset.nodes[2].options[2].next .. asset.cues[2].effect) end)");
  const Findings findings = check();
  INFO(listing_of(findings));
  REQUIRE(findings.size() == 2);
  CHECK(findings[0].message == "2spark");
  CHECK(contains(findings[0].marked, "Wait"));
  CHECK(findings[1].message == "cues,10,18,walk,ada,well,1,wide,0 2 9,2");
  CHECK(findings[1].cue == "cue 1 (walk at 1)");
}

TEST_CASE("house findings take levels, overrides and suppressions") {
  const Sandbox box;
  const std::string body = "report(asset.nodes[1], 'found')";
  box.write("a.ron", valid_source());
  write_rule(box, body);
  CHECK_FALSE(only_finding(check()).is_error);
  write_rule(box, body, "rules: {house: error}");
  CHECK(only_finding(check()).is_error);
  CHECK(cine_build({"."}, "a.cine").status == Status::FaultyContent);
  write_rule(box, body, "overrides: [{files: a.ron, rules: {house: off}}]");
  CHECK(check().empty());
  write_rule(box, body, "rules: {huose: off}");
  CHECK(only_finding(check()).help == "did you mean `house`?");
  write_rule(box, body);
  box.write("a.ron", "// cine: allow-file house\n" + valid_source());
  CHECK(check().empty());
}

TEST_CASE("a rule that fails is one diagnostic, on its own line") {
  const Sandbox box;
  box.write("a.ron", valid_source());
  box.write("b.ron", "// cine: allow-file house\n" + valid_source());
  for (const char* body :
       {"asset.nodes[1].id = 'x'", "table.insert(asset.cues, 1)", "report({}, 'x')",
        "report(asset)", "report(asset, 'x', {hlep = 'y'})", "io.open('x')", "('x'):rep(1e12)",
        "local = 1", "end}) rule({name = 'syntax', check = print}) print({function()"}) {
    CAPTURE(body);
    write_rule(box, body, "rules: {house: error}");
    const Finding fault = only_finding(check());
    CHECK(std::tie(fault.rule, fault.file, fault.line) ==
          std::tuple("lua-error", "rules/house.lua", 2U));
  }
}

TEST_CASE("a house rule's message is cut at 2,000 characters") {
  const LuaProject project;
  write_rule(project, "report(asset, ('語'):rep(2001))");
  CHECK(only_finding(check({"talk.ron"})).message == repeated("語", 2000));
}

TEST_CASE("a rule keeps nothing from one asset to the next") {
  const Sandbox box;
  box.write("a.ron", valid_source());
  box.write("b.ron", valid_source());
  write_rule(box, "count = (count or 0) + 1 report(asset, count .. ' ' .. math.random(1e9))");
  const Findings findings = check();
  REQUIRE(findings.size() == 2);
  CHECK(findings[0].message == findings[1].message);
}

}  // namespace cine::test
