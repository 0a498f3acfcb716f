"use strict";

// What the tests of the packages share. scripts/package builds each package, and then runs its test.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { root, succeed, workspace } = require("../support");

const QUIET_BROWSER = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
];

/** A built package, by a name with `*` for the version. */
const built = (name) => path.join(root, "build-package", name.replace("*", process.env.CINE_VERSION));

const rowsOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Bakes the sample game, and one that has calls, functions and commands, and gives what `cine play` says of each piece. */
function bakedPlays(box) {
  const plays = [];
  for (const [pack, source] of [
    ["ferry.cine", "samples"],
    ["story.cine", "tests/fuzz/story"],
  ]) {
    succeed(box.cine(["build", path.join(root, source), "-o", pack]));
    const { assets } = JSON.parse(succeed(box.cine(["dump", pack])));
    const rig = assets.find(({ kind }) => kind === "rig")?.id ?? "";
    for (const { id, kind } of assets.filter((asset) => ["scene", "cues", "dialogue"].includes(asset.kind))) {
      const call = ["play", pack, "--asset", id, "--walks", "instant", "--format", "jsonl", "--frames", "--fps", "4"];
      const trace = rowsOf(succeed(box.cine(call)));
      const choices = trace.filter((row) => row.event === "chosen").map((row) => row.option);
      if (!plays.some((play) => play.id === id))
        plays.push({ id, kind, trace, args: [pack, id, rig, choices.join(",")] });
    }
  }
  assert.ok(plays.length >= 9);
  return plays;
}

const UNTRACED = ["start", "node", "task_ended", "step", "return", "line_complete", "unprepare", "function", "frame"];
const TRACE_NAMES = { act: "actor", signal: "event", empty_choice: "choice", track_ended: "track_end" };
const place = ({ kind, name, point }) =>
  ({ on_ground: [point.x, point.z], above_ground: [point.x, point.y, point.z] })[kind] ?? name;

/** For each kind of event, members of its row in a trace, from what a binding gives. */
const TRACED = {
  say: ({ who, line }) => ({ who: who.id, text: line.text, for: line.lasts, key: line.key }),
  line: ({ node, line }) => ({ node, speaker: line.name, text: line.text, key: line.key, audio: line.audio }),
  blip: ({ blip }) => ({ shown: blip.shown, voice: blip.voice, pitch: blip.pitch }),
  choice: ({ choice, options }) => ({
    prompt: choice.prompt,
    offered: options.filter((each) => each.offered).map((each) => each.text),
  }),
  chosen: ({ chosen }) => chosen,
  walk: ({ who, walk, limit }) => ({ who: who.id, to: place(walk.to), gear: walk.gear, limit }),
  shot: ({ index, name, shot }) => ({
    index,
    name,
    pos: place(shot.pos),
    look: place(shot.look),
    fov: shot.fov,
    over: shot.over,
  }),
  play: ({ who, clip }) => ({ who: who.id, clip: clip.name, holds: clip.holds, rate: clip.rate }),
  fade: ({ ramp }) => ramp,
  music: ({ named }) => ({ name: named.name }),
  camera: ({ camera }) => ({ op: camera.op, vcam: camera.vcam, track: camera.track }),
  staging: ({ who, staging }) => ({ who: [who.id, staging.partner.id] }),
  flag: ({ flag }) => ({ key: flag.name, value: flag.boolean ? flag.value !== 0 : flag.value }),
  particle: ({ particle }) => ({ type: particle.type, count: particle.count, offset: Object.values(particle.offset) }),
  go: ({ go }) => ({ go: go.scene }),
};

function traceName(event) {
  if (event.kind === "custom") return event.custom.kind;
  return event.kind === "flag" && event.flag.computed ? "set" : (TRACE_NAMES[event.kind] ?? event.kind);
}

/** Holds what a host has printed, a line for each event and frame, to the trace of `cine play`. */
function assertPlays(output, { id, kind, trace }) {
  const printed = rowsOf(output);
  const events = printed.filter((event) => !UNTRACED.includes(event.kind) && event.kind !== "point_of_interest");
  const rows = trace.filter((row) => row.event !== "frame" && row.event !== "point_of_interest");
  assert.deepEqual(
    events.map((event) => [event.time, traceName(event)]),
    rows.map((row) => [row.time, row.event]),
    id,
  );
  events.forEach((event, index) => {
    const row = { ...rows[index], offered: rows[index].options?.map((option) => option.text) };
    for (const [name, value] of Object.entries(TRACED[event.kind]?.(event) ?? {}))
      assert.deepEqual(value, row[name] ?? null, `${id}: ${name} of ${event.kind}`);
  });
  if (kind !== "scene") return;
  const frames = printed.filter((frame) => frame.kind === "frame" && frame.hasCamera);
  assert.ok(frames.length > 3);
  for (const { time, camera } of frames) {
    const wanted = trace.find((row) => row.event === "frame" && row.time === time).camera;
    const numbers = [...Object.values(camera.position), ...Object.values(camera.rotation), camera.fov];
    [...wanted.position, ...wanted.rotation, wanted.fov].forEach((number, at) =>
      assert.ok(Math.abs(number - numbers[at]) < 1e-9),
    );
  }
}

/** Every file under a folder, by its path there. */
function filesIn(folder) {
  const names = fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(names.sort().map((name) => [name, fs.readFileSync(path.join(folder, name), "latin1")]));
}

/**
 * Holds another build of the program, which `run` calls with arguments and a folder, to the native one: the same
 * status, output and files, on the samples and on the content of every golden test.
 */
function assertSameAsNative(context, run) {
  const boxes = [workspace(context, "cine-ö物-"), workspace(context, "cine-ö物-")];
  for (const box of boxes) {
    box.copySamples("samples");
    fs.cpSync(path.join(root, "tests/golden"), box.at("golden"), { recursive: true });
    fs.cpSync(path.join(root, "tests/fuzz/story"), box.at("story"), { recursive: true });
  }
  const calls = [
    ...fs.readdirSync(boxes[0].at("golden")).map((name) => `check golden/${name}`),
    ...["check samples/broken --format json", "bounds samples", "test samples", "init new", "check new"],
    ...["build samples -o out/ferry.cine --header out/ids.h", "build story -o out/loose", "build new -o out/new.cine"],
    ...["play out/ferry.cine --asset dialogue/ferry --language de", "convert samples/dialogue/ferry.ron --to yaml"],
    ...["strings samples", "explain unproved", "check missing.yaml"],
  ];
  for (const call of calls) {
    const [native, other] = [boxes[0].cine(call.split(" ")), run(call.split(" "), boxes[1].folder)];
    assert.deepEqual([other.stdout, other.stderr, other.status], [native.stdout, native.stderr, native.status], call);
  }
  const [native, other] = boxes.map((box) => filesIn(box.folder));
  assert.deepEqual(Object.keys(other), Object.keys(native));
  assert.deepEqual(
    Object.keys(native).filter((name) => native[name] !== other[name]),
    [],
  );
}

/** Waits until `holds` does, for half a minute at most. */
async function until(holds, what) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 600, `gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** Collects what a child writes in `child.said`, and ends it after the test. */
function listen(context, child) {
  child.said = "";
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => (child.said += text));
  context.after(() => child.kill("SIGKILL"));
  return child;
}

/** `start` begins `cine check --watch` in a folder. The edits keep the file's size, and come within a second. */
async function assertWatches(context, start) {
  const box = workspace(context);
  box.copySamples();
  const child = listen(context, start(["check", "--watch"], box.folder));
  await until(() => child.said.includes("no faults"), "the first check");
  for (const name of ["clam", "calf"]) {
    box.write(
      "cutscenes/boarding.json",
      box.read("cutscenes/boarding.json").replace(/"(harbour|\w+___)"/, `"${name}___"`),
    );
    await until(() => child.said.includes(`${name}___`), "the check of an edit");
  }
  return child;
}

/** Has a language server check a sample, by its URI, with an unsaved fault. Its definition must come back as a URI. */
async function assertServes(context, child, folderUri, text) {
  listen(context, child);
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  const uri = `${folderUri}/cutscenes/boarding.json`;
  const edited = text.replace('"osk_hail"', '"osk_hial"');
  send({ id: 1, method: "initialize", params: { capabilities: {} } });
  send({ method: "textDocument/didOpen", params: { textDocument: { uri, version: 1, text: edited } } });
  await until(() => child.said.includes("osk_hial"), "a diagnostic");
  assert.ok(child.said.includes(`"uri":"${uri}"`), child.said);
  const lines = edited.slice(0, edited.indexOf("hull_knock")).split("\n");
  const position = { line: lines.length - 1, character: lines.at(-1).length + 1 };
  send({ id: 2, method: "textDocument/definition", params: { textDocument: { uri }, position } });
  await until(() => child.said.includes('"id":2'), "a definition");
  const found = /"uri":"([^"]*cine\.yaml)"/.exec(child.said)?.[1] ?? child.said;
  assert.equal(decodeURIComponent(found).toLowerCase(), decodeURIComponent(`${folderUri}/cine.yaml`).toLowerCase());
  child.stdin.end();
  await until(() => child.exitCode !== null, "the server's end");
}

module.exports = {
  QUIET_BROWSER,
  assertPlays,
  assertSameAsNative,
  assertServes,
  assertWatches,
  bakedPlays,
  built,
  listen,
  until,
};
