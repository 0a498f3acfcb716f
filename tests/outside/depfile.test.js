"use strict";

// Depfiles, as GNU Make and Ninja read them.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { needs, program, sheet, workspace } = require("./support");

const RECIPE = `'${program}' build @arguments -o out/game.cine --depfile out/game.d`;
const BUILD_FILES = {
  make: ["Makefile", `out/game.cine:\n\t${RECIPE} && touch $@\n-include out/game.d\n`],
  ninja: [
    "build.ninja",
    `rule bake\n command = ${RECIPE} && touch $out\n depfile = out/game.d\nbuild out/game.cine: bake\n`,
  ],
};

/** Names that must work without a warning. */
const TRACKED = ["intro (old)", "a b#$:é", "(a) b", "a)", "a:", "a ", " a", "a[", "a]", "+a,{b}!@", "define", "export", "include"];
const WARNED = ["take[1]", "50%", "a=b", "a;b", "a\\", "a\\#b", "~", "a*", "a\u001bb"];
const PARTS = [..." ()[]#$:,~!@+{}.é-", ..." ()[]#$:\\%=;&'\"*?<>|^`\t\u007f", "a", "a", "a", "1", "$(a)", ": "];

function* randomNames(seed, count) {
  let state = seed;
  const below = (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
  for (let made = 0; made < count; ) {
    const name = Array.from({ length: 1 + below(4) }, () => PARTS[below(PARTS.length)]).join("");
    // Hidden files are not content.
    if (name.startsWith(".")) continue;
    made++;
    yield name;
  }
}

/** Content in a folder of this name, or a file of this name beside one that a wildcard would match. */
function project(context, tool, name, isFolder) {
  const box = workspace(context);
  box.write(...BUILD_FILES[tool]);
  box.top = isFolder ? name : "in";
  box.source = box.write(isFolder ? `${name}/a.json` : `in/${name}.json`, sheet([]));
  box.write(`${box.top}/${isFolder ? "b" : name.replace(/[[\]]/g, "") + (name.includes("[") ? "" : "x")}.json`, sheet([]));
  box.write("arguments", `./${box.top}\n`);
  return box;
}

/** Returns false if cine warned of the name, and otherwise asserts that the tool tracks it. */
function isTracked(context, tool, name, isFolder) {
  const box = project(context, tool, name, isFolder);
  const label = `${tool}, ${isFolder ? "folder" : "file"} ${JSON.stringify(name)}`;
  const build = () => {
    const result = box.run(tool, []);
    return { status: result.status, log: result.stdout + result.stderr };
  };
  const first = build();
  if (/misreads|cannot name/.test(first.log)) {
    const escape = (letter) => `\\u{${letter.codePointAt(0).toString(16).toUpperCase()}}`;
    assert.ok(first.log.includes(box.source.replace(/\p{Cc}/gu, escape)), `${label}: ${first.log}`);
    return false;
  }
  const bakes = () => {
    const { status, log } = build();
    assert.equal(status, 0, `${label}: ${log}`);
    return log.includes("Baked");
  };
  assert.deepEqual([first.status, bakes()], [0, false], `${label}: ${first.log}`);
  for (const change of [
    () => box.write(box.source, sheet([], { end: 11 })),
    () => box.write(`${box.top}/added.json`, sheet([])),
    () => fs.rmSync(box.at(box.source)),
  ]) {
    // File times move in ticks, and the change must be in a later one than the output.
    const builtAt = fs.statSync(box.at("out/game.cine")).mtimeMs;
    while (fs.statSync(box.at(box.write("clock", "x"))).mtimeMs <= builtAt);
    change();
    assert.deepEqual([bakes(), bakes()], [true, false], `${label}: ${change}`);
  }
  return true;
}

for (const tool of Object.keys(BUILD_FILES)) {
  test(`${tool} tracks the awkward names that a depfile can spell, and cine warns of the rest`, needs(tool), (context) => {
    for (const name of TRACKED) assert.ok(isTracked(context, tool, name, true) && isTracked(context, tool, name, false), name);
    for (const name of WARNED) assert.ok(!isTracked(context, tool, name, true), name);
    assert.ok(!isTracked(context, tool, "take[1]", false));
  });

  test(`${tool} tracks any name of which cine does not warn`, needs(tool), (context) => {
    const count = 30 * Number(process.env.CINE_TEST_SCALE ?? 1);
    const verdicts = [...randomNames(20240, count)].map((name, index) => isTracked(context, tool, name, index % 3 > 0));
    assert.ok(verdicts.filter(Boolean).length > count / 4 && verdicts.includes(false));
  });
}

test("an output that a depfile cannot spell gets a warning too", (context) => {
  const box = workspace(context);
  const result = box.cine(["build", box.write("a.json", sheet([])), "-o", "a=b.cine", "--depfile", "a.d"]);
  assert.match(result.stderr, /misreads `a=b.cine`/);
});

test("a depfile on a redirected stream joins what else is written there", (context) => {
  const box = workspace(context);
  box.write("a.json", sheet([]));
  const script = `{ echo before; "$0" build a.json -o a.cine --depfile /dev/stdout --header /dev/fd/3 3>&1; echo after; } > log`;
  assert.equal(box.run("sh", ["-c", script, program]).status, 0);
  assert.match(box.read("log"), /^before\n.*CINE_ID_ASSET_A.*a\.cine: .*\na\.json:\nBaked 1 asset.*\nafter\n$/s);
});
