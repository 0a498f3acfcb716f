"use strict";

// run.js CINE WORK_FOLDER [--quick]: measures both sides of each row, and prints the tables.

const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { bestPlay } = require("./best_play");
const { timeOpening } = require("./browser");
const content = require("./content");
const { timeEdits } = require("./editor");
const { stagedSheet, terrain } = require("./staging");
const stories = require("./stories");

const [cine, work] = process.argv.slice(2, 4).map((each) => path.resolve(each));
const isQuick = process.argv.includes("--quick");
const peers = path.join(__dirname, "peers.js");
const dice = new content.Dice(1);

const scaled = (count) => (isQuick ? count / 100 : count);
const run = (program, args, input) => execFileSync(program, args, { cwd: work, encoding: "utf8", input });
const milliseconds = (seconds) => `${Number((seconds * 1000).toPrecision(3))} ms`;

function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(work, name)), { recursive: true });
  fs.writeFileSync(path.join(work, name), text);
  return Buffer.byteLength(text);
}

/** Returns the megabytes. */
function writeMany(count, name, make) {
  let bytes = 0;
  for (let index = 0; index < count; index++) bytes += write(name(index), make(index));
  return (bytes / 1e6).toFixed(1);
}

function median(numbers) {
  return [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
}

/** The seconds of one run of a whole process. A command that fails ends the benchmark. */
function time(command, options = []) {
  const line = command.map((word) => `'${word}'`).join(" ");
  execFileSync("hyperfine", ["-N", "--runs", "1", ...options, "--export-json", "times.json", line], { cwd: work, stdio: "pipe" });
  return JSON.parse(fs.readFileSync(path.join(work, "times.json"), "utf8")).results[0].times[0];
}

/**
 * The median that each side gives. They take turns, as a shared machine's speed changes by the second, and their first
 * turn is not counted.
 */
function inTurns(rounds, ...sides) {
  const turns = Array.from({ length: isQuick ? 1 : rounds + 1 }, () => sides.map((side) => side()));
  return sides.map((_, side) => median(turns.slice(-rounds).map((turn) => turn[side])));
}

const timeInTurns = (rounds, ...commands) => inTurns(rounds, ...commands.map((command) => () => time(command)));

function row(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

function compare(title, args, peer, peerArgs, target) {
  const [ours, theirs] = timeInTurns(15, [cine, ...args, "--deny-warnings"], [process.execPath, peers, ...peerArgs]);
  row(title, milliseconds(ours), `${peer}: ${milliseconds(theirs)}`, `${(theirs / ours).toFixed(1)}×`, target);
}

function checking() {
  const count = scaled(1000);
  const yaml = writeMany(count, (index) => `scenes/${index}.yaml`, (index) => content.scene(dice, `scene${index}`));
  compare(`Check ${count} YAML scenes, ${yaml} MB`, ["check", "scenes"], "js-yaml and ajv", ["yaml", "scenes"], "10×");
  compare("Check one of them", ["check", "scenes/0.yaml"], "The same", ["yaml", "scenes/0.yaml"], "100×");
  const json = writeMany(count, (index) => `sheets/${index}.json`, () => content.sheet(dice));
  compare(`Check ${count} JSON cue sheets, ${json} MB`, ["check", "sheets"], "ajv", ["json", "sheets"], "3×");
}

/** This needs the package that `scripts/package npm` makes, and the scenes of `checking`. */
function checkingUnderNode() {
  const archive = path.join(__dirname, `../../build-package/cine-${run(cine, ["--version"]).split(" ")[1]}.tgz`);
  if (!fs.existsSync(archive)) return;
  run("tar", ["-xf", archive]);
  for (const [title, checked] of [["Check those scenes with the npm package", "scenes"], ["Check one of them with it", "scenes/0.yaml"]]) {
    const programs = [[process.execPath, "package/program/cine.js"], [cine]];
    const [underNode, native] = timeInTurns(5, ...programs.map((program) => [...program, "check", checked]));
    row(title, milliseconds(underNode), `Native: ${milliseconds(native)}`, `${(underNode / native).toFixed(1)}× the time`, "");
  }
}

function compiling() {
  const beats = content.story(dice, scaled(10000));
  write("long.ron", content.asRon(beats));
  write("long.ink", content.asInk(beats));
  const title = `Compile a branching dialogue of ${scaled(10000)} lines`;
  compare(title, ["build", "long.ron", "-o", "long.cine"], "inkjs", ["ink", "long.ink"], "45×");
  write("long.yarn", content.asYarn(beats));
  compare("The same in Yarn", ["build", "long.yarn", "-o", "long.cine"], "inkjs", ["ink", "long.ink"], "50×");
}

function wholeGame(folder, files) {
  write(`${folder}/cine.yaml`, 'requires: "0.1"\n');
  const name = (index) => `${folder}/${Math.floor(index / 100)}/${index}.ron`;
  writeMany(files, name, () => content.asRon(content.story(dice, 15)));
  return building(folder);
}

/** One project, whose scripts each have ten of the other game's dialogues. */
function yarnGame(folder, dialogues) {
  write(`${folder}/Game.yarnproject`, '{"projectFileVersion": 3}');
  const script = (file) => stories.range(10).map((index) => content.asYarn(content.story(dice, 15), `s${file}_${index}_`)).join("");
  writeMany(dialogues / 10, (index) => `${folder}/${Math.floor(index / 100)}/${index}.yarn`, script);
  return building(folder);
}

function building(folder) {
  const command = [cine, "build", folder, "-o", `${folder}.cine`, "--deny-warnings"];
  const kilobytes = Number(spawnSync("time", ["-f", "%M", ...command], { cwd: work, encoding: "utf8" }).stderr);
  return { command, megabytes: Math.round(kilobytes / 1024) };
}

function growth(title, one, ten, aim, aimForTen) {
  [one.seconds, ten.seconds] = timeInTurns(5, one.command, ten.command);
  row(title, `${milliseconds(one.seconds)}, ${one.megabytes} MB`, "", "", aim);
  row("Ten times as much", `${milliseconds(ten.seconds)}, ${ten.megabytes} MB`, "", `${(ten.seconds / one.seconds).toFixed(1)}× the time`, aimForTen);
}

function scaling() {
  const files = scaled(10000);
  growth(`Check and bake ${files} files, ${15 * files} lines`, wholeGame("game", files), wholeGame("saga", 10 * files), "1 s, 200 MB", "11×, 1 GB");
  growth(`Check and bake a Yarn project of ${15 * files} lines`, yarnGame("yarn", files), yarnGame("yarns", 10 * files), "2 s, 500 MB", "12×");
}

/** The game of `scaling` with some lines of settings more. It returns the command that checks it. */
function gameWith(name, settings) {
  write(`game/${name}.yaml`, `requires: "0.1"\nrules: {missing-voice: off}\n${settings}\n`);
  return [cine, "check", "game", "--project", `game/${name}.yaml`, "--deny-warnings"];
}

/** Each translation is its source with other letters, so it has as many words. */
function translating() {
  const codes = ["de", "fr", "es", "it", "pt", "pl", "ru", "tr", "nl", "sv", "cs"];
  const one = gameWith("one", "");
  const twelve = gameWith("twelve", `translations: {${codes.map((code) => `${code}: loc/${code}.po`)}}`);
  run(cine, ["strings", "game", "--project", "game/twelve.yaml"]);
  for (const code of codes) {
    const entries = fs.readFileSync(path.join(work, `game/loc/${code}.po`), "utf8");
    write(`game/loc/${code}.po`, entries.replace(/msgid "(.+)"\nmsgstr ""/g, (_, text) => `msgid "${text}"\nmsgstr "${text.replaceAll("o", "ö")}"`));
  }
  const voiced = gameWith("voiced", "voice: vo/{key}.opus");
  const keys = [...fs.readFileSync(path.join(work, "game/loc/de.po"), "utf8").matchAll(/#\. Speaker.*\n.*\nmsgctxt "(.*)"/g)];
  const recording = fs.readFileSync(path.join(__dirname, "../../samples/assets/voice/en/osk_hail.opus"));
  writeMany(scaled(30000), (index) => `game/vo/${keys[index][1].replaceAll("/", "_")}.opus`, () => recording);
  const [alone, translated, recorded] = timeInTurns(3, one, twelve, voiced);
  const source = `In one: ${milliseconds(alone)}`;
  row("Check the first of those games in 12 languages", milliseconds(translated), source, `${(translated / alone).toFixed(1)}× the time`, "6×");
  row(`Check it with ${scaled(30000)} Opus recordings`, milliseconds(recorded), `With none: ${milliseconds(alone)}`, `${milliseconds(recorded - alone)} more`, "1 s more");
}

function staging() {
  write("staged/cine.yaml", 'requires: "0.1"\ncue_defaults: true\nset: level.glb\nscreen: {aspects: ["16:9", "4:3"]}\n');
  write("staged/level.glb", terrain(scaled(1e6)));
  writeMany(scaled(100), (index) => `staged/${index}.json`, () => stagedSheet(dice));
  const { command, megabytes } = building("staged");
  const title = `Check and bake ${scaled(100)} staged cue sheets of a minute, in a set of ${scaled(1e6)} triangles`;
  row(title, `${milliseconds(timeInTurns(5, command)[0])}, ${megabytes} MB`, "", "", "3 s, 400 MB");
}

/** A dialogue with this many choices in a row, each of which sets one of `flags` and tests another. */
function flagStory(choices, flags) {
  const nodes = stories.range(choices).flatMap((index) => [
    `Choice(id: "c${index}", options: [("Yes", "s${index}"), ("No", "c${index + 1}"), (text: "Again", next: "c${index + 1}", if: "f${(index + flags - 1) % flags}")])`,
    `Do(id: "s${index}", actions: [Flag(key: "f${index % flags}", value: true)], next: "c${index + 1}")`,
  ]);
  return `Dialogue(speakers: [], start: "c0", nodes: [\n${nodes.join(",\n")},\nEnd(id: "c${choices}")])`;
}

/** A cue sheet in which each member of the cast walks once. */
function crowd(members) {
  const cast = Object.fromEntries(stories.range(members).map((index) => [`m${index}`, { kind: "extra", name: "Extra" }]));
  const cues = stories.range(members).map((index) => ({ at: index / 10, do: "walk", who: `m${index}`, to: [index, 3], gear: null }));
  return JSON.stringify({ end: members / 10 + 9, reach: 1, stop: 0.2, head: 1.6, fov: 50, pace: 1.4, limit: 12, cast, cues });
}

function previewing() {
  const cases = [
    ["choices", 200, "ron", (count) => flagStory(count, 2)],
    ["flags", 100, "ron", (count) => flagStory(count, count)],
    ["members", 30, "json", crowd],
  ];
  for (const [noun, count, extension, make] of cases) {
    const commands = [count, 10 * count].map((size) => {
      write(`${noun}${size}.${extension}`, make(isQuick ? size / 10 : size));
      return [cine, "preview", `${noun}${size}.${extension}`, "-o", "page.html"];
    });
    const [one, ten] = timeInTurns(5, ...commands);
    row(`Write the preview of ${10 * count} ${noun}`, milliseconds(ten), `Of ${count}: ${milliseconds(one)}`, `${(ten / one).toFixed(1)}× the time`, "10×");
  }
}

async function opening() {
  const files = scaled(2000);
  wholeGame("shown", files);
  time([cine, "preview", "shown", "-o", "shown.html"]);
  const page = path.join(work, "shown.html");
  const size = `${(fs.statSync(page).size / 1e6).toFixed(0)} MB`;
  for (const [what, place, selector] of [["its index", "index", "tbody tr"], ["a dialogue", "file=shown/0/0.ron", ".speech p"]]) {
    const seconds = median(await timeOpening(page, place, selector, isQuick ? 1 : 5));
    row(`Open the preview of ${files} files, ${size}, at ${what}`, milliseconds(seconds), "", "", "2 s");
  }
}

function bakedFlight(keys) {
  write("flight.yaml", content.flight(new content.Dice(2), "flight", keys));
  run(cine, ["build", "flight.yaml", "-o", "flight.cine"]);
  return fs.readFileSync(path.join(work, "flight.cine"));
}

function playing() {
  write("keys.json", JSON.stringify(content.cameraKeys(new content.Dice(2), 52)));
  const flight = bakedFlight(52);
  const [ours, theirs] = inTurns(
    7,
    () => Number(run(path.join(work, "player"), [], flight)),
    () => Number(run(process.execPath, [peers, "mixer", "keys.json"])),
  );
  const peer = `three.js: ${theirs.toFixed(0)} ns`;
  row("Advance a player and sample its spline camera", `${ours.toFixed(0)} ns`, peer, `${(theirs / ours).toFixed(1)}×`, "5×");
  const size = (bakedFlight(1052).length - bakedFlight(52).length) / 1000;
  row("One more camera key in a pack", `${size} bytes`, "", "", "22 bytes");
  const read = (index) => fs.readFileSync(path.join(work, `scenes/${index}.yaml`), "utf8");
  writeMany(scaled(1000), (index) => `silent/${index}.yaml`, (index) => read(index).split("  - type: effect")[0]);
  row("A whole pack of the scenes' camera and actor keys, for each key", bytesForEachKey("silent"), "", "", "");
  row("The same with their sounds, which are a quarter of the keys", bytesForEachKey("scenes"), "", "", "");
}

/** Bakes a folder of scenes that each have as many keys as the first. */
function bytesForEachKey(folder) {
  run(cine, ["build", folder, "-o", "scenes.cine"]);
  const keys = scaled(1000) * fs.readFileSync(path.join(work, folder, "0.yaml"), "utf8").match(/- tick:/g).length;
  return `${(fs.statSync(path.join(work, "scenes.cine")).size / keys).toFixed(1)} bytes`;
}

async function editing() {
  const count = scaled(1500);
  write("studio/cine.yaml", 'requires: "0.1"\n');
  writeMany(count, (index) => `studio/${Math.floor(index / 100)}/${index}.json`, () => content.sheet(dice));
  const edit = (text, name) => text.replace('"who":"osk"', `"who":"${name}"`);
  const seconds = median(await timeEdits(cine, path.join(work, "studio/0/0.json"), edit, isQuick ? 1 : 41));
  row(`From an edit to its diagnostics, among ${count} files`, milliseconds(seconds), "", "", "50 ms");
}

/** Checks some files on one core. A verdict other than `expected`, a list of the rules that fail, ends the benchmark. */
function prove(title, folder, files, expected, aim, describeBounds = () => "safe bounds") {
  for (const [name, text] of Object.entries(files)) write(`${folder}/${name}`, text);
  const args = ["check", folder, "--jobs", "1", "--format", "json"];
  const options = { cwd: work, encoding: "utf8", maxBuffer: 1 << 26 };
  const { stdout, stderr } = spawnSync("time", ["--quiet", "-f", "%M", cine, ...args], options);
  const { diagnostics, unproved } = JSON.parse(stdout);
  const errors = diagnostics.filter((each) => each.severity === "error" || each.rule === "unproved");
  const found = [...new Set(errors.map((each) => each.rule))];
  if (found.join() !== expected.join() || unproved > 0 || errors.some((each) => !each.witness)) throw new Error(`${title}: ${found}`);
  const answers = [found.length > 0 ? `\`${found}\`, with a witness` : "Proved"];
  const dead = diagnostics.filter((each) => each.rule.startsWith("unreachable")).length;
  if (dead > 0) answers.push(`dead content (${dead})`);
  if (found.length === 0) {
    const { assets } = JSON.parse(spawnSync(cine, ["bounds", folder, "--format", "json"], options).stdout);
    answers.push(assets.every((asset) => asset.exact) ? "exact bounds" : describeBounds(assets[0]));
  }
  const [seconds] = inTurns(3, () => time([cine, ...args], ["--ignore-failure"]));
  row(title, answers.join("; "), `${milliseconds(seconds)}, ${Math.round(Number(stderr) / 1024)} MB`, aim);
}

/** How far the bounds are from plays that really exist. Those must lie within them. */
function looseness(text, { shortest, longest }) {
  const [quickest, slowest] = [-1, 1].map((sign) => bestPlay(new content.Dice(1), text, sign, scaled(20000)));
  if (quickest < shortest - 1e-6 || slowest > longest + 1e-6) throw new Error("a play lies outside the bounds");
  return `bounds within ${(100 * Math.max(1 - shortest / quickest, longest / slowest - 1)).toFixed(1)}%`;
}

async function proving() {
  const fresh = () => new content.Dice(1);
  const size = (count) => (isQuick ? count / 10 : count);
  const hubs = (count, topics, hasLock) => {
    const own = fresh();
    return Object.fromEntries(stories.range(count).map((index) => [`${index}.ron`, stories.hub(own, topics, hasLock)]));
  };
  prove(`Hub of ${size(200)} once-only topics with an unlock tree`, "hub", hubs(1, size(200), false), [], "1 s");
  prove("The same, with a topic that locks it", "lock", hubs(1, size(200), true), ["empty-choice"], "1 s");
  prove(`${size(100)} files, each a hub of 20`, "hubs", hubs(size(100), 20, false), [], "0.5 s");
  prove("The same, each with a lock", "locks", hubs(size(100), 20, true), ["empty-choice"], "0.5 s");
  prove("Shop of ten items, gold to 1,000, with a fare to leave", "shop", stories.shop(fresh(), true), [], "0.5 s");
  prove("The same, with no declared ranges", "market", stories.shop(fresh(), false), [], "0.5 s");
  const long = stories.longStory(fresh(), false);
  prove("2,000 nodes with 60 flags and 3 counters", "long", { "a.ron": long }, [], "10 s, 3%", (bounds) => looseness(long, bounds));
  prove("The same, with a lock at the end", "gate", { "a.ron": stories.longStory(fresh(), true) }, ["empty-choice"], "1 s");
  prove("200 conversations in any order, 20 quests, 21 goals", "quests", stories.quests(fresh(), 20), ["goal-lost"], "2 s");
  prove("Hub of 40 topics that move 3 counters, which gate its exits", "moods", { "a.ron": stories.counterHub(fresh(), 40, false) }, [], "5 s");
  prove("The same, where they gate the topics too", "gated", { "a.ron": stories.counterHub(fresh(), 40, true) }, ["empty-choice"], "5 s");
  const files = isQuick ? 400 : 10000;
  prove(`The game of ${files} files, with ${files / 5} variables and ${files / 200} goals`, "epic", stories.wholeGame(fresh(), files), [], "3 s");
  const edit = (text, name) => text.replace(/if: "fact\d+"/, `if: "${name}"`);
  const seconds = median(await timeEdits(cine, path.join(work, "epic/0/1.ron"), edit, isQuick ? 1 : 41));
  row("From an edit in that game to its diagnostics", "", milliseconds(seconds), "50 ms");
}

async function main() {
  row("Work", "cine", "Peer", "Ratio", "Aim");
  console.log("|---|---|---|---|---|");
  checking();
  checkingUnderNode();
  compiling();
  scaling();
  translating();
  staging();
  previewing();
  await opening();
  playing();
  await editing();
  console.log();
  row("Story", "Answer", "On one core", "Aim");
  console.log("|---|---|---|---|");
  await proving();
}

console.log(`${os.cpus().length} cores of ${os.cpus()[0].model}, Node ${process.version}\n`);
main();
