"use strict";

const assert = require("node:assert/strict");
const { test } = require("node:test");
const Ajv = require("ajv-draft-04");
const addFormats = require("ajv-formats");
const sarifSchema = require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const { needs, sheet, workspace } = require("./support");

const HOSTILE = "%0A\n::error::x]]>\u001b[2J\uffff<&\"{0}[a](b)";
const PATH = "games/a, b/é #1.json";

/** A repository whose content, two folders down, has a typo that can be fixed and a hostile name. */
function faultyRepository(context) {
  const box = workspace(context);
  box.write(".git/HEAD", "");
  box.write(PATH, sheet([{ at: 0, do: "face", who: "adda", to: HOSTILE }]));
  box.check = (format, ...more) => box.cine(["check", "--format", format, ...more], { cwd: box.at("games/a, b") });
  return box;
}

function validSarif(text) {
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(sarifSchema);
  const log = JSON.parse(text);
  assert.ok(validate(log), JSON.stringify(validate.errors));
  return log.runs[0];
}

test("SARIF fits its schema, and its fix repairs the file", (context) => {
  const box = faultyRepository(context);
  const run = validSarif(box.check("sarif").stdout);
  const [typo] = run.results;
  assert.match(run.tool.driver.rules[typo.ruleIndex].help.text, /For example/);
  const [change] = typo.fixes[0].artifactChanges;
  assert.equal(decodeURIComponent(change.artifactLocation.uri), PATH);
  const { deletedRegion: region, insertedContent } = change.replacements[0];
  const line = box.read(PATH).split("\n")[region.startLine - 1];
  const fixed = line.slice(0, region.startColumn - 1) + insertedContent.text + line.slice(region.endColumn - 1);
  assert.equal(fixed.trim(), '"who": "ada",');
  assert.equal(validSarif(box.check("sarif", "absent").stdout).invocations[0].executionSuccessful, false);
});

test("fingerprints differ, and outlast a cue that is put in above", (context) => {
  const box = faultyRepository(context);
  const typo = { at: 0, do: "face", who: "adda", to: null };
  const prints = (cues) => {
    box.write(PATH, sheet(cues));
    return JSON.parse(box.check("gitlab").stdout).map((issue) => issue.fingerprint);
  };
  assert.equal(new Set(prints([typo, typo])).size, 2);
  assert.deepEqual(prints([{ at: 0, do: "music", name: "" }, typo, typo]), prints([typo, typo]));
});

test("a GitLab report has the members that GitLab requires", (context) => {
  const box = faultyRepository(context);
  for (const issue of JSON.parse(box.check("gitlab").stdout)) {
    assert.ok(issue.description && issue.check_name && issue.fingerprint && issue.location.lines.begin > 0);
    assert.deepEqual([issue.severity, issue.location.path], ["major", PATH]);
  }
  assert.deepEqual(JSON.parse(box.check("gitlab", "absent").stdout), []);
});

test("each GitHub annotation is one command on one line", (context) => {
  const lines = faultyRepository(context).check("github").stdout.trimEnd().split("\n");
  assert.equal(lines.length, 2);
  for (const line of lines) {
    const [, properties, message] = line.match(/^::error ([^:]*)::(.*)$/);
    const pairs = properties.split(",").map((pair) => pair.split("=").map(decodeURIComponent));
    assert.equal(Object.fromEntries(pairs).file, PATH);
    assert.ok(!message.includes("\u001b"));
  }
  assert.match(lines[1], /%250A%0A::error/);
});

test("JUnit is well-formed whatever the content, and on failure", needs("xmllint"), (context) => {
  const box = faultyRepository(context);
  box.write("games/a, b/sound.json", sheet([]));
  const count = (input, what) => box.run("xmllint", ["--xpath", `count(${what})`, "-"], { input }).stdout.trim();
  const report = box.check("junit").stdout;
  assert.deepEqual([count(report, "/testsuites/testsuite/testcase"), count(report, "//failure")], ["3", "2"]);
  assert.equal(count(box.check("junit", "absent").stdout, "//failure"), "1");
});

test("JUnit cases have names of their own, from checks and from tests", (context) => {
  const box = workspace(context);
  const namesIn = (call) => [...box.cine([...call, "--format", "junit"]).stdout.matchAll(/<testcase name="(.*?)"/gs)].map((match) => match[1]);
  const faults = namesIn(["check", box.write("a.json", '{"cues": [], "end": 1}')]);
  assert.ok(faults.length > 2);
  assert.equal(new Set(faults).size, faults.length);
  box.write("a.test.lua", 'for _, name in ipairs {"a b", "a\\nb", "a\\\\nb", "a\\\\nb (2)"} do test(name, function() end) end');
  assert.deepEqual(namesIn(["test", "a.test.lua"]), ["a b", "a\\nb", "a\\nb (2)", "a\\nb (2) (2)"]);
});

test("SARIF doubles the braces of a message, but not those of a rule's example", (context) => {
  const box = faultyRepository(context);
  const run = validSarif(box.check("sarif").stdout);
  assert.match(run.results[1].message.text, /\{\{0\}\}/);
  const example = box.cine(["explain", run.results[1].ruleId]).stdout.split("For example:")[1].trim().split("\n")[0];
  assert.ok(example.includes("{") && run.tool.driver.rules[0].help.text.includes(`\n${example}`), example);
});
