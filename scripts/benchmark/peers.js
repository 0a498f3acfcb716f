"use strict";

// The other side of each comparison, as a team would write it without cine: peers.js WHAT PATH.
// Each loads only what it needs, as its start-up is measured.

const fs = require("node:fs");
const path = require("node:path");

const number = { type: "number" };
const text = { type: "string" };
const record = (required, properties) => ({ type: "object", required, properties });
const list = (items, more) => ({ type: "array", items, ...more });
const vector = list(number, { minItems: 3, maxItems: 3 });

const SCENE = record(["id", "duration", "tracks"], {
  id: text,
  duration: { type: "integer", minimum: 1 },
  actors: list(record(["id"], { id: text, initial_position: vector })),
  tracks: list(
    record(["type", "keyframes"], {
      type: { enum: ["camera", "actor", "actor_motion", "actor_action", "effect"] },
      keyframes: list(record(["tick"], { tick: { type: "integer" }, position: vector, yaw: number, pitch: number, fov: number })),
    }),
  ),
});

const SHEET = record(["end", "cast", "cues"], {
  end: number,
  cast: { type: "object", additionalProperties: record(["kind", "name"], { kind: text, name: text }) },
  cues: list(record(["at", "do"], { at: number, do: text, who: text, text, for: number, over: number, clip: text })),
});

function validateAll(where, schema, parse) {
  const validate = new (require("ajv"))().compile(schema);
  const files = fs.statSync(where).isFile() ? [where] : fs.readdirSync(where).map((name) => path.join(where, name));
  for (const file of files) {
    if (!validate(parse(fs.readFileSync(file, "utf8")))) throw new Error(`${file} is refused`);
  }
}

function compileInk(file) {
  const { Compiler } = require("inkjs/full");
  fs.writeFileSync(`${file}.json`, new Compiler(fs.readFileSync(file, "utf8")).Compile().ToJson());
}

/** Prints the median time for a frame, in nanoseconds, as player.c does. */
async function sampleCamera(file) {
  const three = await import(path.join(path.dirname(require.resolve("three")), "three.module.js"));
  const keys = JSON.parse(fs.readFileSync(file, "utf8"));
  const times = keys.map((key) => key.tick / 20);
  const radians = three.MathUtils.degToRad;
  const turn = (key) => new three.Quaternion().setFromEuler(new three.Euler(radians(key.pitch), radians(key.yaw), 0, "YXZ"));
  const camera = new three.PerspectiveCamera();
  const mixer = new three.AnimationMixer(camera);
  const clip = new three.AnimationClip("flight", -1, [
    new three.VectorKeyframeTrack(".position", times, keys.flatMap((key) => key.position), three.InterpolateSmooth),
    new three.QuaternionKeyframeTrack(".quaternion", times, keys.flatMap((key) => turn(key).toArray())),
    new three.NumberKeyframeTrack(".fov", times, keys.map((key) => key.fov)),
  ]);
  mixer.clipAction(clip).play();
  const frames = Math.floor(times.at(-1) * 60);
  const taken = [];
  for (let round = 0; round < 201; round++) {
    const began = process.hrtime.bigint();
    for (let frame = 0; frame < frames; frame++) mixer.update(1 / 60);
    taken.push(Number(process.hrtime.bigint() - began) / frames);
  }
  console.log(taken.sort((a, b) => a - b)[taken.length >> 1]);
}

const PEERS = {
  yaml: (where) => validateAll(where, SCENE, require("js-yaml").load),
  json: (where) => validateAll(where, SHEET, JSON.parse),
  ink: compileInk,
  mixer: sampleCamera,
};

PEERS[process.argv[2]](process.argv[3]);
