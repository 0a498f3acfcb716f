"use strict";

// Believable content from a fixed seed. All of it passes `cine check` with no warnings.

// A quarter of the words have accents or are Chinese, Japanese or Korean, so nearly every line has some.
const WORDS = (
  "the a of and to in we you it was not but what when there never before again tonight harbour lantern " +
  "ferry keeper storm road gate sister letter winter bridge remember carry promise listen follow wait " +
  "café naïve señor über fjörður déjà 港口 灯台 約束 手紙 ありがとう 다리"
).split(" ");
const SPEAKERS = ["Osk", "Wren", "Hest", "Maud"];

class Dice {
  constructor(seed) {
    this.state = seed;
  }

  /** From 0 up to 1, by a linear congruential generator. */
  next() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  below(count) {
    return Math.floor(this.next() * count);
  }

  around(middle, reach) {
    return Number((middle + (2 * this.next() - 1) * reach).toFixed(2));
  }

  sentence(words) {
    const text = Array.from({ length: words }, () => WORDS[this.below(WORDS.length)]).join(" ");
    return `${text[0].toUpperCase()}${text.slice(1)}.`;
  }
}

/** A camera that circles a point, a key every second and a half. */
function cameraKeys(dice, count) {
  return Array.from({ length: count }, (_, index) => ({
    tick: index * 30,
    position: [dice.around(20 * Math.cos(index / 6), 0.3), dice.around(70, 0.3), dice.around(20 * Math.sin(index / 6), 0.3)],
    yaw: dice.around(120 * Math.sin(index / 12), 2),
    pitch: dice.around(15, 3),
    fov: dice.around(60, 2),
  }));
}

function blockKey(key) {
  const value = (each) => (Array.isArray(each) ? `[${each.join(", ")}]` : each);
  return `      - ${Object.entries(key).map(([name, each]) => `${name}: ${value(each)}`).join("\n        ")}\n`;
}

function track(head, keys) {
  return `  - ${head.join("\n    ")}\n    keyframes:\n${keys.map(blockKey).join("")}`;
}

/** A scene that is one camera with this many keys. */
function flight(dice, id, keys) {
  const camera = track(["type: camera", "id: main", "path-mode: spline"], cameraKeys(dice, keys));
  return `id: ${id}\nduration: ${keys * 30}\ntracks:\n${camera}`;
}

/** About 10 KB of YAML. */
function scene(dice, id) {
  const each = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const steps = each(38, (index) => ({ tick: index * 40, position: [dice.around(index * 2, 0.2), 64, dice.around(0, 0.2)] }));
  const sounds = each(30, (index) => ({ tick: index * 50, sound: WORDS[dice.below(20)] }));
  return (
    `# ${dice.sentence(8)}\nactors:\n  - id: hero\n    initial_position: [0, 64, 0]\n${flight(dice, id, 52)}` +
    track(["type: actor_motion", "actor_id: hero"], steps) +
    track(["type: effect"], sounds)
  );
}

/** A cue sheet of about seventy cues. */
function sheet(dice) {
  const cues = [];
  for (let beat = 0; beat < 14; beat++) {
    const [at, who] = [beat * 5, beat % 2 ? "osk" : "wren"];
    const pos = [dice.around(0, 9), dice.around(3, 1), dice.around(14, 2)];
    cues.push(
      { at, do: "shot", name: `shot ${beat}`, pos, look: who, over: beat % 3 === 1 ? 3 : 0 },
      { at, do: "walk", who, to: [dice.around(0, 3), dice.around(0, 3)], gear: null },
      { at, do: "wait", who },
      { at: at + 0.5, do: "say", who, text: dice.sentence(7), for: 4 },
      { at: at + 1, do: "gesture", who, clip: WORDS[dice.below(20)] },
    );
  }
  const cast = { osk: { kind: "sailor", name: "Osk" }, wren: { kind: "traveller", name: "Wren" } };
  const head = JSON.stringify({ end: 71, reach: 1, stop: 0.2, head: 1.6, fov: 50, pace: 1.4, limit: 12, cast }, null, 2);
  return `${head.slice(0, -2)},\n  "cues": [\n${cues.map((cue) => `    ${JSON.stringify(cue)}`).join(",\n")}\n  ]\n}\n`;
}

/** Beats of five lines, each ending in a choice between the next beat and the one after. */
function story(dice, lines) {
  const line = () => ({ speaker: SPEAKERS[dice.below(4)], text: dice.sentence(9 + dice.below(10)) });
  return Array.from({ length: lines / 5 }, () => ({
    lines: Array.from({ length: 5 }, line),
    options: [dice.sentence(3), dice.sentence(3)],
  }));
}

function asRon(beats) {
  const speakers = [...new Set(beats.flatMap((beat) => beat.lines.map((line) => line.speaker)))];
  const first = (beat) => (beat < beats.length ? `"b${beat}_0"` : '"end"');
  const nodes = beats.flatMap((beat, index) => [
    ...beat.lines.map(
      ({ speaker, text }, at) => `Line(id: "b${index}_${at}", speaker: "${speaker}", text: "${text}", next: "b${index}_${at + 1}")`,
    ),
    `Choice(id: "b${index}_5", options: [${beat.options.map((text, at) => `("${text}", ${first(index + 1 + at)})`).join(", ")}])`,
  ]);
  const listed = speakers.map((name) => `Speaker(name: "${name}")`).join(", ");
  return `Dialogue(speakers: [${listed}], start: "b0_0", nodes: [\n    ${nodes.join(",\n    ")},\n    End(id: "end"),\n])\n`;
}

function asInk(beats) {
  const knot = (beat) => (beat < beats.length ? `b${beat}` : "END");
  const knots = beats.map((beat, index) => [
    `=== b${index} ===`,
    ...beat.lines.map(({ speaker, text }) => `${speaker}: ${text}`),
    ...beat.options.map((text, at) => `+ [${text}] -> ${knot(index + 1 + at)}`),
  ]);
  return `-> b0\n${knots.flat().join("\n")}\n`;
}

/** The titles begin with `prefix`, so that several stories can be one project. */
function asYarn(beats, prefix = "b") {
  const onward = (beat) => (beat < beats.length ? `<<jump ${prefix}${beat}>>` : "<<stop>>");
  const nodes = beats.map((beat, index) => [
    `title: ${prefix}${index}`,
    "---",
    ...beat.lines.map(({ speaker, text }) => `${speaker}: ${text}`),
    ...beat.options.flatMap((text, at) => [`-> ${text}`, `    ${onward(index + 1 + at)}`]),
    "===",
  ]);
  return `${nodes.flat().join("\n")}\n`;
}

module.exports = { Dice, asInk, asRon, asYarn, cameraKeys, flight, scene, sheet, story };
