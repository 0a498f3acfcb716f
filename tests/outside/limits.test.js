"use strict";

// Each run has a cap on its memory and on its processor time. The caps are far above what work in
// proportion takes, and far below what work that grows as the square would.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { needs, program, sheet, workspace } = require("./support");

function capped(box, args) {
  const result = box.run("sh", ["-c", 'ulimit -v 1500000; ulimit -t 20; exec "$0" "$@" -j 1', program, ...args]);
  assert.equal(result.signal, null);
  return result;
}

/** The rules of the errors in one file. */
function errorsIn(box, name, text) {
  const report = JSON.parse(capped(box, ["check", "--format", "json", box.write(name, text)]).stdout);
  return [...new Set(report.diagnostics.filter((fault) => fault.severity === "error").map((fault) => fault.rule))];
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const story = (nodes) => JSON.stringify({ speakers: [], start: 0, nodes: [...nodes, { End: { id: nodes.length } }] });
const withExtra = (value) => `{"x-extra": ${value},${sheet([]).slice(1)}`;

/** Each is given 0 to be at the limit, and 1 to be just past it. */
const LIMITS = {
  "64 MiB": (over) => ["a.json", sheet([]).padEnd((64 << 20) + over)],
  "128 levels of JSON": (over) => ["a.json", withExtra("[".repeat(127 + over) + "]".repeat(127 + over))],
  "128 levels of YAML": (over) => ["a.yaml", withExtra("[".repeat(127 + over) + "]".repeat(127 + over))],
  "128 levels of RON": (over) => ["a.ron", withExtra("[".repeat(127 + over) + "]".repeat(127 + over))],
  "4 million aliased nodes": (over) => [
    "a.yaml",
    withExtra(`[&a [${times(999, () => 1)}], ${times(4000 + over, () => "*a").join(", ")}]`),
  ],
  "10^8 seconds": (over) => ["a.json", sheet([], { end: 1e8 + over })],
  "10^9 metres": (over) => ["a.json", sheet([{ at: 0, do: "prepare", where: [-1e9 - over, 0] }])],
  "a play of 10^9 seconds": (over) => [
    "a.json",
    story([{ Do: { id: 0, next: 1, actions: [...times(10, () => 1e8), over].map((secs) => ({ Pause: { secs } })) } }]),
  ],
};

for (const [limit, make] of Object.entries(LIMITS)) {
  test(`${limit} is read, and more is refused`, (context) => {
    const box = workspace(context);
    assert.deepEqual(errorsIn(box, ...make(0)), []);
    assert.deepEqual(errorsIn(box, ...make(1)), ["limit"]);
  });
}

test("far past a limit, the refusal is as quick", (context) => {
  const box = workspace(context);
  const laughs = times(30, (level) => `&a${level + 1} [${times(9, () => `*a${level}`).join(", ")}]`);
  assert.deepEqual(errorsIn(box, "a.yaml", withExtra(`[&a0 x, ${laughs.join(", ")}]`)), ["limit"]);
  for (const name of ["a.yaml", "a.json", "a.ron"]) assert.deepEqual(errorsIn(box, name, "[".repeat(1e7)), ["limit"]);
  fs.truncateSync(box.at(box.write("sparse.json", sheet([]))), 2 ** 33);
  assert.match(capped(box, ["check", "sparse.json"]).stdout, /error\[limit\]/);
});

test("below the limits, large content takes work in proportion", (context) => {
  const box = workspace(context);
  const chain = story(times(200000, (id) => ({ Line: { id, text: "é", next: id + 1 } })));
  assert.deepEqual(errorsIn(box, "a.json", chain), []);
  assert.equal(capped(box, ["build", "a.json", "-o", "a.cine"]).status, 0);

  const marks = Object.fromEntries(times(20000, (index) => [`mark${index}`, [index, 0]]));
  const lost = times(20000, (index) => ({ at: 0, do: "prepare", where: `nark${index}x` }));
  assert.deepEqual(errorsIn(box, "b.json", JSON.stringify(JSON.parse(sheet(lost, { marks })))), ["unknown-target"]);
  assert.ok(capped(box, ["check", "b.json"]).stdout.split("\n").length < 100);

  const action = { Vfx: { effect: "a" } };
  const words = times(60000, (index) => `w${index}x`);
  const line = (text, events) => story([{ Line: { id: 0, text, events, next: 1 } }]);
  assert.deepEqual(errorsIn(box, "c.json", line(words.join(" "), words.map((word) => ({ at_text: word, action })))), []);
  assert.deepEqual(errorsIn(box, "d.json", line(words.join(""), times(20000, (at) => ({ at_char: at, action })))), []);

  const days = box.write("e.json", sheet([{ at: 9e5, do: "fade", to: 1, over: 1 }], { end: 1e6 }));
  assert.match(capped(box, ["play", days]).stdout, /1000000.000 +end/);
});

test("a walk survives link loops, pipes, and files that are unreadable or gone", (context) => {
  const box = workspace(context);
  box.write("in/a.json", sheet([]));
  fs.symlinkSync("..", box.at("in/up"));
  fs.symlinkSync("self.json", box.at("in/self.json"));
  fs.symlinkSync("gone.json", box.at("in/dangling.json"));
  box.run("mkfifo", ["in/pipe.json", "in/.gitignore"]);
  for (const folder of [".hidden", "node_modules"]) box.write(`in/${folder}/b.json`, sheet([], { end: -1 }));
  assert.equal(capped(box, ["check", "in"]).stdout, "Checked 1 asset (left out 1 ignored or hidden asset): no faults.\n");

  // Nothing is unreadable to root, so root runs a copy of the program as someone else.
  fs.chmodSync(box.at(box.write("in/locked.json", sheet([]))), 0);
  fs.chmodSync(box.folder, 0o755);
  fs.copyFileSync(program, box.at("cine"));
  const result = box.run(box.at("cine"), ["check", "in", "--format", "json"], process.getuid() === 0 ? { uid: 65534 } : {});
  assert.deepEqual([result.status, JSON.parse(result.stdout).checked], [2, 1]);
  assert.match(result.stderr, /cannot read in\/locked.json/);
});

test("a walk leaves out the same files as git", needs("git"), (context) => {
  const box = workspace(context);
  box.run("git", ["init", "-q"]);
  box.write(".gitignore", "# x\r\nbuild/\r\n/top.json\n*.tmp.json  \n!keep.tmp.json\na/**/deep.json\nb/**\n!b/x.json\n\\#x.json\nx.json/\n");
  box.write("a/.gitignore", "![n-p]*.tmp.json\nc/top.json\n");
  for (const folder of [".", "a", "a/c", "a/build", "b", "b/c", "build"]) {
    for (const name of ["x", "top", "one.tmp", "keep.tmp", "deep", "#x"]) box.write(`${folder}/${name}.json`, sheet([]));
  }
  const seen = (folder) => JSON.parse(box.cine(["bounds", folder, "--format", "json"]).stdout).assets.map((asset) => asset.file);
  for (const folder of [".", "a", "a/c"]) {
    const listed = box.run("git", ["ls-files", "--others", "--exclude-standard", folder]).stdout.split("\n");
    assert.deepEqual(seen(folder).sort(), listed.filter((name) => name.endsWith(".json")).sort());
  }
  assert.equal(seen("build").length, 6);
});

test("a script that holds the collector, where no hook runs, is stopped and named", (context) => {
  const box = workspace(context);
  const script = `local mode, keys, at, length = {}, {}, 0, 1 << 18
    for index = 1, length do keys[index] = {} end
    local chain, first = setmetatable({}, mode), keys[1]
    for _ = 2, length do
      local to = (at * 1103515245 + 12345) % length
      chain[keys[at + 1]], at = keys[to + 1], to
    end
    keys, mode.__mode = nil, "k"
    collectgarbage()`;
  const handler = `function on_event() ${script} end cutscene.start("${box.write("a.json", sheet([]))}")`;
  const result = capped(box, ["play", "--script", box.write("chain.lua", handler)]);
  assert.equal(result.status, 1);
  assert.match(result.stderr, /garbage collection[^]*chain\.lua:9/);
});
