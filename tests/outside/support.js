"use strict";

// What the tests that use other people's programs share. CINE names the program under test.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const root = path.resolve(__dirname, "../..");
const program = path.resolve(process.env.CINE ?? path.join(root, "build/cine"));

/** The path of a program, or undefined. */
function which(name) {
  const folders = process.env.PATH.split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

/** Options for a test that is left out, saying why, where a program is not installed. */
function needs(name) {
  return { skip: which(name) ? false : `${name} is not installed` };
}

/** An empty folder that is removed after the test. */
function workspace(context, prefix = "cine-") {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), prefix)));
  context.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  const at = (name) => path.join(folder, name);
  const run = (command, args, options) =>
    spawnSync(command, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28, ...options });
  return {
    folder,
    at,
    run,
    cine: (args, options) => run(program, args, options),
    read: (name) => fs.readFileSync(at(name), "utf8"),
    write(name, text) {
      fs.mkdirSync(path.dirname(at(name)), { recursive: true });
      fs.writeFileSync(at(name), text);
      return name;
    },
    copySamples(name = ".") {
      fs.cpSync(path.join(root, "samples"), at(name), { recursive: true });
    },
  };
}

/** The output of a run, which must have succeeded. */
function succeed(run) {
  assert.equal(run.status, 0, run.stdout + run.stderr);
  return run.stdout;
}

/** The rows that a `cine play` prints. */
function traceOf(box, args) {
  return box
    .cine([...args, "--format", "jsonl"])
    .stdout.trim()
    .split("\n")
    .map(JSON.parse);
}

/** A seeded generator: each call gives a whole number below the one that it is given. */
function randomBelow(seed) {
  let calls = 0;
  return (bound) => createHash("sha256").update(`${seed} ${calls++}`).digest().readUInt32LE() % bound;
}

/** A cue sheet with the member `ada`, as JSON with a value a line. */
function sheet(cues, more = {}) {
  const settings = { end: 10, reach: 1, stop: 0, head: 1.5, fov: 50, pace: 1, limit: 8 };
  const cast = { ada: { kind: "smith", name: "Ada" } };
  const face = { at: 0, do: "face", who: "ada", to: [0, 1] };
  return JSON.stringify({ ...settings, cast, cues: [...cues, face], ...more }, null, 1);
}

/** The blocks of one language on a page of the manual. */
function examples(page, language) {
  const text = fs.readFileSync(path.join(root, "docs", page), "utf8");
  return [...text.matchAll(new RegExp("```" + language + "\n(.*?)```", "gs"))].map((match) => match[1]);
}

module.exports = { examples, needs, program, randomBelow, root, sheet, succeed, traceOf, which, workspace };
