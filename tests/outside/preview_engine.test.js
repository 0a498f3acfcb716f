"use strict";

// The engine that a page of `cine preview` holds, driven by the page's own scripts, against `cine play`.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const vm = require("node:vm");
const { randomBelow, root, sheet, succeed, traceOf, workspace } = require("./support");

/** Writes a page, and runs its scripts as far as they need no browser. */
function enginePage(box, ...args) {
  box.cine(["preview", "-o", "page.html", ...args]);
  const elements = new Map(
    [...box.read("page.html").matchAll(/ id="([\w-]+)">([^<]*)/g)].map(([, id, text]) => [id, text]),
  );
  const getElementById = (id) => elements.has(id) && { textContent: elements.get(id) };
  const scope = vm.createContext({
    atob,
    structuredClone,
    TextDecoder,
    TextEncoder,
    document: { body: { dataset: {} }, getElementById },
  });
  for (const script of ["collections", "store", "engine", "route", "playthrough"]) {
    vm.runInContext(fs.readFileSync(path.join(root, `cli/preview/page/${script}.js`), "utf8"), scope);
  }
  const playthrough = vm.runInContext("new Playthrough(new Store())", scope);
  return { ...scope, playthrough, store: playthrough.store };
}

const plain = (value) => JSON.parse(JSON.stringify(value));
const eventsOf = ({ steps }) =>
  plain(steps.flatMap(({ cues }) => cues.map(({ name, fields }) => ({ event: name, ...fields }))));
const linesOf = (playthrough) =>
  eventsOf(playthrough)
    .filter(({ event }) => event === "line")
    .map(({ text }) => text);
const distance = (a, b) => Math.hypot(...a.map((part, index) => part - b[index]));

function samples(context) {
  const box = workspace(context);
  box.copySamples();
  return box;
}

function storyPage(context, source, name = "a.ron") {
  const box = workspace(context);
  box.write(name, source);
  return { box, ...enginePage(box) };
}

for (const file of ["cutscenes/boarding.json", "cutscenes/storm.ron", "scenes/harbour.yaml"]) {
  test(`every frame of ${file} is that of cine play, in whatever order they are asked for`, (context) => {
    const box = samples(context);
    const { playthrough, newPlay } = enginePage(box, file);
    playthrough.play([newPlay(file)]);
    const take = playthrough.take(0);
    const frames = traceOf(box, ["play", file, "--frames"]).filter((row) => row.event === "frame" && row.camera);
    assert.ok(frames.length > 300);
    const below = randomBelow(1);
    for (const frame of [...frames, ...Array.from({ length: 50 }, () => frames[below(frames.length)])]) {
      const [{ camera, fade, bars, line, figures }] = take.frames([frame.time]);
      const ours = [...camera.position, ...camera.rotation, camera.fov, fade, bars];
      const theirs = [...frame.camera.position, ...frame.camera.rotation, frame.camera.fov, frame.fade, frame.bars];
      assert.ok(distance(ours, theirs) < 1e-6, `at ${frame.time} s`);
      assert.equal(line?.text, frame.line?.text);
      for (const { member, position } of figures) {
        assert.ok(distance(position, frame.actors[take.asset.cast[member].id].position) < 1e-6, `at ${frame.time} s`);
      }
    }
  });
}

for (const file of [
  "dialogue/ferry.ron",
  "dialogue/chandler.yaml",
  "dialogue/crossing.yaml",
  "story/Tavern.yarnproject",
]) {
  test(`seeded routes through ${file} have the events of the command that the page prints`, (context) => {
    const box = samples(context);
    const { playthrough, newPlay, commandFor } = enginePage(box);
    for (let seed = 1; seed <= 8; seed += 1) {
      const below = randomBelow(seed);
      const play = {
        ...newPlay(file),
        seed: String(seed),
        flags: [`has_lantern=${below(2)}`],
        functions: [`carries=${below(2)}`],
      };
      playthrough.play([play], seed % 2 ? "de" : "");
      while (playthrough.trail.ending === "choice") {
        const last = playthrough.steps.length - 1;
        const { options } = playthrough.steps[last].cues.find(({ name }) => name === "choice").fields;
        playthrough.choose(last, options[below(options.length)].option);
      }
      const [, ...words] = commandFor(playthrough.playsMade(), playthrough.language).split(" ");
      const theirs = traceOf(box, words).filter(({ event }) => !["blip", "track_end"].includes(event));
      for (const row of theirs) delete row.time;
      assert.deepEqual(eventsOf(playthrough), theirs, words.join(" "));
    }
  });
}

const GATE = `Dialogue(start: "ask", speakers: [Speaker(name: "Ada")], nodes: [
  Choice(id: "ask", options: [
    (text: "Unlock", next: "open", if: "has_key"), (text: "Knock", next: "shut", if: "not has_key"), ("Wait", "wait")]),
  Line(id: "open", text: "It opens.", next: "end"),
  Line(id: "shut", text: "Nobody comes.", next: "ask"),
  Do(id: "wait", actions: [Await(name: "bribe", limit: 1, sets: ["paid"])], next: "paid"),
  Branch(id: "paid", if: "paid", then: "thanks", else: "end"),
  Line(id: "thanks", text: "Thank you.", next: "end"),
  End(id: "end")])`;

test("a flag decides the options, from the start or from the step at which it is set", (context) => {
  const { playthrough, newPlay, choicesAt, commandFor } = storyPage(context, GATE);
  const offered = () =>
    plain(
      playthrough
        .take(playthrough.steps.length - 1)
        .frames([9])[0]
        .options.map((option) => option.offered),
    );
  playthrough.play([newPlay("a.ron")]);
  assert.deepEqual(offered(), [false, true, true]);
  playthrough.play([{ ...newPlay("a.ron"), flags: ["has_key=true"] }]);
  assert.deepEqual(offered(), [true, false, true]);

  const edits = [{ choices: 1, nodes: 1, setting: "has_key=1" }];
  playthrough.play([{ ...newPlay("a.ron"), choices: choicesAt([1, 0]), edits }]);
  assert.deepEqual(linesOf(playthrough), ["Nobody comes.", "It opens."]);
  assert.equal(commandFor(playthrough.plays, ""), "");
});

test("a value that does not fit is refused, and the last route still plays", (context) => {
  const { playthrough, newPlay } = storyPage(context, GATE);
  playthrough.play([newPlay("a.ron")]);
  assert.throws(
    () => playthrough.play([{ ...newPlay("a.ron"), flags: ["has_key=maybe"] }]),
    /`has_key=maybe`, the value must be/,
  );
  assert.throws(() => playthrough.play([{ ...newPlay("a.ron"), entry: "nope" }]), /there is no entry `nope`/);
  assert.equal(playthrough.take(0).frames([0])[0].options.length, 3);
});

test("a node is reached by choices and answers; where only a flag would do, the play begins at it", (context) => {
  const { playthrough, newPlay } = storyPage(context, GATE);
  const step = playthrough.reach(newPlay("a.ron"), 5);
  assert.equal(playthrough.nodeOf(playthrough.steps[step]).id, "thanks");
  assert.deepEqual(plain([playthrough.plays[0].choices[0].text, playthrough.plays[0].answers]), ["Wait", ["paid=1"]]);
  playthrough.reach(newPlay("a.ron"), 1);
  assert.deepEqual([playthrough.plays[0].from, linesOf(playthrough)], ["open", ["It opens."]]);
});

test("each of thirty once-only options is used up", (context) => {
  const options = Array.from({ length: 30 }, (_, index) => `(text: "Topic ${index}", next: 0, once: true)`);
  const story = `Dialogue(start: 0, speakers: [], nodes: [Choice(id: 0, options: [${options}, ("Leave", 1)]), End(id: 1)])`;
  const { playthrough, newPlay, choicesAt } = storyPage(context, story);
  playthrough.play([{ ...newPlay("a.ron"), choices: choicesAt([...options.keys()]) }]);
  const [frame] = playthrough.take(30).frames([0]);
  assert.deepEqual(plain(frame.options.filter(({ offered }) => offered).map(({ text }) => text)), ["Leave"]);
});

test("a route follows its options by their words when they are moved, and stops where one is gone", (context) => {
  const { box, playthrough, newPlay, choicesAt } = storyPage(context, GATE);
  playthrough.play([{ ...newPlay("a.ron"), choices: choicesAt([1]) }]);
  const linesAfter = (edited) => {
    box.write("a.ron", edited);
    const saved = enginePage(box).playthrough;
    saved.play(plain(playthrough.plays));
    return linesOf(saved);
  };
  assert.deepEqual(linesAfter(GATE.replace("options: [", 'options: [("Sing", "end"), ("Hum", "end"),')), [
    "Nobody comes.",
  ]);
  assert.deepEqual(linesAfter(GATE.replace("Knock", "Knock twice")), ["Nobody comes."]);
  assert.deepEqual(
    linesAfter(
      GATE.replace('(text: "Knock", next: "shut", if: "not has_key"), ("Wait", "wait")', '("Wait", "thanks")'),
    ),
    [],
  );
});

test("a play that goes round for ever has an ending", (context) => {
  const story = 'Dialogue(start: 0, speakers: [], nodes: [Line(id: 0, text: "Again.", next: 0), End(id: 1)])';
  const { playthrough, newPlay } = storyPage(context, story);
  playthrough.play([newPlay("a.ron")]);
  assert.equal(playthrough.trail.ending, "endless");
});

test("a long tale that is heard twice is no endless play", (context) => {
  const tale = Array.from(
    { length: 600 },
    (_, id) => `Line(id: ${id + 2}, text: "${"word ".repeat(30)}", next: ${(id + 3) % 602})`,
  );
  const story = `Dialogue(start: 0, speakers: [], nodes: [Choice(id: 0, options: [("Again", 2), ("Leave", 1)]), End(id: 1), ${tale}])`;
  const { playthrough, newPlay, choicesAt } = storyPage(context, story);
  playthrough.play([{ ...newPlay("a.ron"), choices: choicesAt([0, 0, 1]) }]);
  assert.deepEqual([playthrough.trail.ending, linesOf(playthrough).length], ["end", 1200]);
});

test("a value that is set in one lap of a loop leaves the earlier laps alone, and a function can end one", (context) => {
  const script = `title: Start\n---\n<<declare $gold = 0>>\nHas {$gold}.\n<<if not done()>>\n<<jump Start>>\n<<endif>>\n===\n`;
  const { playthrough, newPlay } = storyPage(context, script, "a.yarn");
  const play = { ...newPlay("a.yarn"), functions: [...Array(6).fill("done=false"), "done=true"] };
  playthrough.play([play]);
  const lines = [...playthrough.steps.keys()].filter((step) => playthrough.steps[step].length > 0);
  playthrough.play([{ ...play, edits: [{ choices: 0, nodes: lines[5], setting: "gold=9" }] }]);
  assert.deepEqual(linesOf(playthrough), [...Array(5).fill("Has 0."), "Has 9.", "Has 9."]);
  assert.equal(playthrough.trail.ending, "end");
});

test("a witness is replayed through all of its plays, which share their variables", (context) => {
  const box = workspace(context);
  box.write("cine.yaml", "markup: true\nvariables: {coins: {start: 1, min: 0, max: 1}}");
  box.write("bar.yarn", "title: Start\n---\n-> Stay sober\n-> Drink\n    <<set $coins = 0>>\n===\n");
  box.write(
    "toll.ron",
    `Dialogue(start: 0, speakers: [], nodes: [Line(id: 0, text: "You have {coins}.", next: 1),
    Choice(id: 1, options: [(text: "Pay", next: 2, if: "coins > 0"), ("Beg", 0)]), End(id: 2)])`,
  );
  const { playthrough, store, playsOfWitness } = enginePage(box);
  const { witness } = store.index.faults.find(({ rule }) => rule === "no-way-out");
  playthrough.play(playsOfWitness(witness));
  assert.deepEqual(plain(playthrough.plays.map(({ file }) => file)), ["bar.yarn", "toll.ron"]);
  assert.equal(linesOf(playthrough).at(-1), "You have 0.");
});

test("a quiet week adds nothing to the page, and its last shot is there", (context) => {
  const box = workspace(context);
  const shot = (at) => ({ at, do: "shot", name: "wide", pos: [at % 7, 2, 5], look: "ada", over: 0 });
  const sizeWith = (gap) => {
    box.write("a.json", sheet([shot(0), shot(gap)], { end: gap + 5 }));
    succeed(box.cine(["preview", "-o", "page.html"]));
    return box.read("page.html").length;
  };
  const week = 7 * 86400 + 3;
  assert.ok(-sizeWith(10) + sizeWith(week) < 200);
  const { playthrough, newPlay } = enginePage(box);
  playthrough.play([newPlay("a.json")]);
  assert.deepEqual(
    plain(
      playthrough
        .take(0)
        .frames([week - 1, week])
        .map(({ camera }) => camera.position[0]),
    ),
    [0, 3],
  );
});

test("a parent's stand-in carries its volume and its point", (context) => {
  const carried = { parent: "ship", position: [1, 2, 3] };
  const rig = {
    cameras: [{ name: "deck", body: { fixed: carried } }],
    volumes: [{ view: "deck", ...carried }],
    points_of_interest: [{ name: "mast", ...carried }],
    stand_ins: { ship: { position: [100, 0, 0] } },
  };
  const { store } = storyPage(context, JSON.stringify(rig), "a.rig.json");
  const { volumes, interests } = store.asset(store.index.assets[0].piece);
  for (const { position } of [volumes[0], interests[0]]) assert.deepEqual(plain(position), [101, 2, 3]);
});
