"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const Ajv = require("ajv");
const yaml = require("js-yaml");
const { root, workspace } = require("./support");

function validator(schema) {
  const ajv = new Ajv({ strictTypes: false, strictTuples: false, keywords: ["doNotSuggest"] });
  return ajv.compile(schema);
}

const load = (file) => yaml.load(fs.readFileSync(file, "utf8"));
const shipped = (kind) => validator(load(path.join(root, "schemas", `${kind}.schema.json`)));
const sample = (name) => load(path.join(root, "samples", name));

const SAMPLES = {
  scene: "scenes/harbour.yaml",
  cues: "cutscenes/boarding.json",
  dialogue: "dialogue/crossing.yaml",
  rig: "cameras/harbour.rig.yaml",
  stage: "jetty.scene.json",
  project: "cine.yaml",
};

test("the schemas accept the samples, each its own kind alone", () => {
  for (const kind of Object.keys(SAMPLES)) {
    const validate = shipped(kind);
    for (const [other, name] of Object.entries(SAMPLES)) {
      assert.equal(validate(sample(name)), kind === other, `${name} as ${kind}: ${JSON.stringify(validate.errors)}`);
    }
  }
  assert.ok(shipped("track")({ points: [[0, 0, 0], [1, 0, 0]], secs: 2, ease: "EaseInOut" }));
});

test("the schemas refuse errors of shape", () => {
  const faults = [
    ["scene", (scene) => delete scene.duration],
    ["scene", (scene) => (scene.tracks[0].keyframes[0].tick = 0.5)],
    ["scene", (scene) => scene.tracks[0].keyframes[0].position.pop()],
    ["scene", (scene) => (scene.tracks[0].type = "camra")],
    ["cues", (sheet) => (sheet.fov = 180)],
    ["cues", (sheet) => (sheet.cues[0].on = "maybe")],
    ["cues", (sheet) => (sheet.cues[4].vioce = "x")],
    ["cues", (sheet) => delete sheet.cues[5].at],
    ["dialogue", (talk) => delete talk.nodes[1].Line.next],
    ["dialogue", (talk) => talk.nodes.push({ Lien: { id: 1 } })],
    ["dialogue", (talk) => (talk.speakers[0].color = [2, 0, 0])],
    ["rig", (rig) => (rig.director.blend.curve = "smooth")],
    ["project", (project) => (project.rules["named-nodes"] = "fatal")],
  ];
  for (const [kind, spoil] of faults) {
    const content = sample(SAMPLES[kind]);
    spoil(content);
    assert.equal(shipped(kind)(content), false, spoil.toString());
  }
});

test("check and the schemas agree on unquoted scalars, in YAML and in JSON", (context) => {
  const box = workspace(context);
  const fitsYaml = shipped("dialogue");
  const fitsJson = validator(JSON.parse(box.cine(["schema", "dialogue", "--for-json"]).stdout));
  const usual = { text: "Hello", name: "Ada", audio: "a.ogg", id: "end", once: "true" };
  const verdicts = new Set();
  for (const field of Object.keys(usual)) {
    for (const scalar of ["1984", "-1.5", "007", "true", "No", "off", "2024-05-01", "12:30", "[1]"]) {
      const { text, name, audio, id, once } = { ...usual, [field]: scalar };
      const source = `{speakers: [{id: 0, name: ${name}}], start: 1, nodes: [
        {Line: {id: 1, speaker: 0, text: ${text}, audio: ${audio}, next: 2}},
        {Choice: {id: 2, options: [{text: A, next: ${id}, once: ${once}}, {text: B, next: ${id}}]}},
        {End: {id: ${id}}}]}`;
      // Editors read YAML by its core schema, which has no dates.
      const data = yaml.load(source, { schema: yaml.CORE_SCHEMA });
      const passes = (file, content) => box.cine(["check", box.write(file, content)]).status === 0;
      assert.equal(fitsYaml(data), passes("a.yaml", source), `${field}: ${scalar} in YAML`);
      assert.equal(fitsJson(data), passes("a.json", JSON.stringify(data)), `${field}: ${scalar} in JSON`);
      verdicts.add(`${fitsYaml(data)} ${fitsJson(data)}`);
    }
  }
  assert.deepEqual([...verdicts].sort(), ["false false", "true false", "true true"]);
});

test("check and the schemas agree on the shape of the story language", (context) => {
  const box = workspace(context);
  const verdicts = (kind, file, cases, whole) => {
    const fits = shipped(kind);
    for (const [part, isValid] of cases) {
      const source = whole(part);
      assert.equal(fits(yaml.load(source, { schema: yaml.CORE_SCHEMA })), isValid, `the schema on ${part}`);
      box.write(file, source);
      assert.equal(box.cine(["check"]).status === 0, isValid, `check on ${part}`);
    }
  };
  const valid = (...parts) => parts.map((part) => [part, true]);
  const faulty = (...parts) => parts.map((part) => [part, false]);
  box.write("b.yaml", "{speakers: [], start: 0, entries: {late: 0}, nodes: [End: {id: 0}]}");
  verdicts("project", "cine.yaml", [
    ...faulty("variables: [a]", "variables: {a: [1, 2]}", "variables: {a: {start: 1, mni: 0}}", "variables: {a: {type: float}}",
      "variables: {a: {one_of: []}}", "variables: {a: {start: 1, owner: hidden}}", "variables: {a: {start: 1, min: low}}",
      "variables: {a: 1.0e+39}", "functions: {f: {takes: [text]}}", "functions: {f: bool}", "functions: {f: {takes: text, gives: int}}",
      "functions: {f: {takes: [int, int, int, int, int, int, int, int, int], gives: int}}", "markup: 2", "rich_text: unity"),
    ...valid("variables: {a: false, b: 1.5, c: calm, d: {type: Text}, e: {start: 0.5, min: 0, max: 3.0e+38}}",
      "variables: {a: {type: enum, one_of: [x, 1], owner: game}}", "functions: {f: {gives: int}, g: {takes: [text, bool], gives: number}}",
      "markup: yes", "rich_text: true", "variables: {gold: 1}"),
  ], (part) => part);
  const action = (text) => `Do: {id: 0, actions: [${text}], next: 1}`;
  const option = (text) => `Choice: {id: 0, options: [{text: A, next: 1, ${text}}, [B, 1]]}`;
  const pick = (text) => `Pick: {id: 0, ${text}}`;
  verdicts("dialogue", "a.yaml", [
    ...valid(...["Set: {key: gold, to: gold + 1}", "Set: {key: gold, to: 2}", "Play: {asset: b}", "Play: {asset: b, entry: late}"].map(action),
      ...["once: Game", "once: game", "once: true", "tags: [a, 1]", "if: gold > 1"].map(option),
      ...["how: Cycle, of: [1, {next: 1, if: gold > 1}]", "how: random, of: [1], else: 1"].map(pick),
      "Line: {id: 0, text: Hi, tags: [], next: 1}"),
    ...faulty(...["Set: {key: gold}", "Set: {key: gold, to: [1]}", "Play: {entry: late}", "Play: b"].map(action),
      ...["once: Forever", "once: 2", "tags: a", "tags: [[a]]"].map(option),
      ...["of: [1]", "how: Shuffle, of: [1]", "how: First, of: []", "how: First, of: [{if: gold > 1}]"].map(pick)),
  ], (node) => `{markup: true, speakers: [], start: 0, nodes: [{${node}}, End: {id: 1}]}`);
});

test("a project's schema knows its own cues and rules, and no others", (context) => {
  const box = workspace(context);
  const own = (kind) => validator(JSON.parse(box.cine(["schema", kind, "--project", `${root}/samples`]).stdout));
  const sheet = sample(SAMPLES.cues);
  const project = sample(SAMPLES.project);
  assert.ok(own("cues")(sheet) && own("project")(project));
  sheet.cues[5].do = "raise_ramp";
  project.rules["nmaed-nodes"] = "error";
  assert.ok(!own("cues")(sheet) && !own("project")(project));
});

test("the files of a new project fit the schemas that they point to", (context) => {
  const box = workspace(context);
  assert.equal(box.cine(["init"]).status, 0);
  for (const name of ["cine.yaml", "scenes/flyover.yaml", "cutscenes/arrival.json"]) {
    const [, schema] = box.read(name).match(/\$schema(?:=|": ")([^"\n]+)/);
    assert.ok(validator(load(path.join(path.dirname(box.at(name)), schema)))(load(box.at(name))), name);
  }
});
