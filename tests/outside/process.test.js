"use strict";

// What takes a real process: signals, pipes, limits, and other programs' reading of cine's files.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { test } = require("node:test");
const { needs, program, sheet, workspace } = require("./support");

const SOURCES = 200;

/** Sources in `old` and `new`, and each baked in `baked-old` and `baked-new`. */
function twoVersions(context) {
  const box = workspace(context);
  for (const version of ["old", "new"]) {
    const cue = { at: 0, do: "music", name: version.repeat(3000) };
    for (let index = 0; index < SOURCES; index++) box.write(`${version}/${index}.json`, sheet([cue]));
    assert.equal(box.cine(["build", version, "-o", `baked-${version}`]).status, 0);
  }
  box.reset = () => fs.cpSync(box.at("baked-old"), box.at("out"), { recursive: true });
  box.start = (version) => spawn(program, ["build", version, "-o", "out"], { cwd: box.folder, stdio: "ignore" });
  box.countNew = () => {
    let count = 0;
    for (let index = 0; index < SOURCES; index++) {
      const [found, old, fresh] = ["out", "baked-old", "baked-new"].map((folder) => box.read(`${folder}/${index}.cine`));
      assert.ok(found === old || found === fresh, `${index}.cine is neither old nor new`);
      count += found === fresh ? 1 : 0;
    }
    return count;
  };
  box.reset();
  return box;
}

test("a kill among the writes leaves every output old or new", async (context) => {
  const box = twoVersions(context);
  let wasMidway = false;
  for (let round = 0; round < 200 && !(wasMidway && round >= 10); round++) {
    box.reset();
    const child = box.start("new");
    let changes = 0;
    const watcher = fs.watch(box.at("out"), () => ++changes > round % 10 && child.kill("SIGKILL"));
    await once(child, "exit");
    watcher.close();
    wasMidway = box.countNew() % SOURCES !== 0 || wasMidway;
  }
  assert.ok(wasMidway, "no kill came while outputs were being written");
});

/** Signals a command as it writes into `out`, until a signal has come midway, and checks for litter. */
async function interrupt(box, signal, args, isMidway) {
  let wasMidway = false;
  for (let round = 0; round < 200 && !(wasMidway && round >= 5); round++) {
    box.reset();
    const child = spawn(program, args, { cwd: box.folder, stdio: "ignore" });
    const watcher = fs.watch(box.at("out"), (_, name) => name.endsWith(".tmp") && child.kill(signal));
    const [, endedBy] = await once(child, "exit");
    watcher.close();
    assert.deepEqual(fs.readdirSync(box.at("out")).filter((name) => name.endsWith(".tmp")), []);
    if (!isMidway()) continue;
    assert.equal(endedBy, signal);
    wasMidway = true;
  }
  assert.ok(wasMidway, "no signal came while files were being written");
}

const MISSPELT = sheet([]).replace("reach", "raech");

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  test(`${signal} ends a build of many threads, and leaves no temporary file`, async (context) => {
    const box = twoVersions(context);
    await interrupt(box, signal, ["build", "new", "-o", "out", "-j", "16"], () => box.countNew() < SOURCES);
  });

  test(`${signal} ends a fix, and leaves no temporary file`, async (context) => {
    const box = workspace(context);
    const names = Array.from({ length: SOURCES }, (_, index) => `out/${index}.json`);
    box.reset = () => names.forEach((name) => box.write(name, MISSPELT));
    await interrupt(box, signal, ["check", "--fix"], () => {
      const texts = names.map(box.read);
      assert.ok(texts.every((text) => text === MISSPELT || text === sheet([])));
      return texts.includes(MISSPELT);
    });
  });
}

const AS_ROOT = { skip: process.getuid() === 0 ? false : "only root can make files for other users" };

test("a fix keeps the owner, group and permissions, whoever makes it", AS_ROOT, (context) => {
  const box = workspace(context);
  fs.chmodSync(box.folder, 0o777);
  fs.copyFileSync(program, box.at("cine"));
  for (const user of [{}, { uid: 65534, gid: 4321 }]) {
    const file = box.at(box.write("a.json", sheet([]).replace("reach", "reachh")));
    fs.chownSync(file, 1234, 4321);
    fs.chmodSync(file, 0o660);
    assert.equal(box.run(box.at("cine"), ["check", "--fix"], user).status, 0);
    const { uid, gid, mode } = fs.statSync(file);
    assert.deepEqual([box.read("a.json"), uid, gid, mode & 0o777], [sheet([]), 1234, 4321, 0o660]);
    assert.deepEqual(fs.readdirSync(box.folder).sort(), ["a.json", "cine"]);
  }
});

test("two builds at once leave every output whole", async (context) => {
  const box = twoVersions(context);
  for (let round = 0; round < 5; round++) {
    const ends = await Promise.all(["new", "old", "new"].map((version) => once(box.start(version), "exit")));
    assert.deepEqual(ends.map(([status]) => status), [0, 0, 0]);
    box.countNew();
    assert.equal(fs.readdirSync(box.at("out")).length, SOURCES);
  }
});

test("a disk that takes no more leaves the old outputs, and no litter", (context) => {
  const box = twoVersions(context);
  const result = box.run("sh", ["-c", 'ulimit -f 4; exec "$0" build new -o out', program]);
  assert.equal(result.status, 2);
  assert.match(result.stderr, /cannot write out\/0.cine/);
  assert.equal(box.countNew(), 0);
  assert.equal(fs.readdirSync(box.at("out")).length, SOURCES);
});

test("a closed pipe ends the program quietly, even if the signal was ignored", (context) => {
  const box = workspace(context);
  box.write("long.json", sheet([], { end: 1e6 }));
  const result = box.run("sh", ["-c", 'trap "" PIPE; "$0" play long.json --frames | head -n 1', program]);
  assert.deepEqual([result.status, result.stderr], [0, ""]);
});

test("standard input stands for a file of the project, and arguments can come from a file", (context) => {
  const box = workspace(context);
  box.write("cine.yaml", "names: {music: [calm]}\n");
  const input = sheet([{ at: 0, do: "music", name: "clam" }]);
  const result = box.cine(["check", "-", "--stdin-name", "a/new.json", "--format", "short"], { input });
  assert.match(result.stdout, /^a\/new.json:\d+:\d+: error\[unknown-target\].*`calm`/);
  assert.equal(box.cine(["check", "-"], { input }).status, 2);

  box.write("with space.json", sheet([]));
  box.write("list", "\ufeff--format\r\njson\r\n\r\n" + "with space.json\r\n".repeat(20000));
  assert.equal(JSON.parse(box.cine(["check", "@list"]).stdout).checked, 1);
  assert.equal(box.cine(["check", "@absent"]).status, 2);
});

test("the man page formats without warnings", needs("groff"), (context) => {
  const box = workspace(context);
  const result = box.run("groff", ["-man", "-ww", "-Tascii", "-P-cbou"], { input: box.cine(["generate", "man"]).stdout });
  assert.equal(result.stderr, "");
  assert.match(result.stdout, /--depfile FILE/);
});

const COMPLETERS = {
  bash: 'source ./script; COMP_WORDS=(cine check --format sa); COMP_CWORD=3; _cine; echo "${COMPREPLY[@]}"',
  fish: "source ./script; complete -C 'cine check --format sa'",
  zsh: "_arguments() { print -l -- $@; }; words=(cine check x); CURRENT=3; f() { source ./script; }; f",
};

for (const [shell, command] of Object.entries(COMPLETERS)) {
  test(`${shell} completes a flag's value`, needs(shell), (context) => {
    const box = workspace(context);
    box.write("script", box.cine(["generate", shell]).stdout);
    const result = box.run(shell, ["-c", command], { env: { ...process.env, HOME: box.folder } });
    assert.match(result.stdout, /sarif/, result.stderr);
  });
}

test("a watch checks again after a save by renaming", async (context) => {
  const box = workspace(context);
  box.write("a.json", sheet([]));
  const child = spawn(program, ["check", "--watch"], { cwd: box.folder });
  context.after(() => child.kill());
  const sees = async (words) => {
    while (!String(await once(child.stdout, "data")).includes(words));
  };
  await sees("no faults");
  fs.renameSync(box.at(box.write(".saving", sheet([], { end: -1 }))), box.at("a.json"));
  await sees("1 error");
});

test("git applies the diff of the fixes", needs("git"), (context) => {
  const box = workspace(context);
  const good = sheet(Array(5).fill({ at: 0, do: "face", who: "ada", to: null })).replaceAll("\n", "\r\n");
  box.write("a b.json", good.replaceAll('"who"', '"woh"').replace("reach", "raech"));
  const result = box.run("git", ["apply", "--whitespace=nowarn"], { input: box.cine(["check", "--diff"]).stdout });
  assert.equal(result.stderr, "");
  assert.equal(box.read("a b.json"), good);
});

test("Graphviz shows a line's text as it is", needs("dot"), (context) => {
  const box = workspace(context);
  const line = { Line: { id: 0, text: 'a\\N"&lt;<b>', next: 1 } };
  box.write("a.json", JSON.stringify({ speakers: [], start: 0, nodes: [line, { End: { id: 1 } }] }));
  const result = box.run("dot", ["-Tsvg"], { input: box.cine(["graph", "a.json"]).stdout });
  assert.ok(result.stdout.includes(">a\\N&quot;&amp;lt;&lt;b&gt;<"), result.stdout);
});
