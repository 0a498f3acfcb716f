"use strict";

// A set and a camera move from Blender into cine, and a play from cine back into Blender.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const validator = require("gltf-validator");
const { root, succeed, workspace } = require("../support");

function blender(box, ...args) {
  const script = path.join(__dirname, "blender.py");
  const run = box.run("blender", ["--background", "--factory-startup", "--python-exit-code", "1", "--python", script, "--", ...args]);
  assert.equal(run.status, 0, run.stdout + run.stderr);
  return JSON.parse(run.stdout.match(/^POSES (.*)/m)[1]);
}

function framesOf(box, file) {
  const rows = succeed(box.cine(["play", file, "--frames", "--fps", "24", "--format", "jsonl"]));
  return rows.trim().split("\n").map(JSON.parse).filter((row) => row.event === "frame");
}

const distance = (a, b) => Math.hypot(...a.map((part, index) => part - b[index]));

/** Within 1 mm and 0.05 degrees. */
function assertSamePoses(ours, theirs) {
  assert.equal(ours.length, theirs.length);
  ours.forEach((pose, frame) => {
    const { position, rotation } = theirs[frame];
    const chord = Math.min(distance(pose.rotation, rotation), distance(pose.rotation, rotation.map((part) => -part)));
    assert.ok(distance(pose.position, position) <= 0.001, `frame ${frame}: ${pose.position} is not ${position}`);
    assert.ok((2 * chord * 180) / Math.PI <= 0.05, `frame ${frame}: ${pose.rotation} is not ${rotation}`);
  });
}

async function assertValid(file) {
  const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
  assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages));
}

test("a camera move comes from Blender and goes back with the same poses", async (context) => {
  const box = workspace(context);
  const made = blender(box, "make", box.folder).Camera;
  succeed(box.cine(["convert", "flight.glb", "--to", "yaml", "-o", "flight.yaml"]));
  assertSamePoses(framesOf(box, "flight.yaml").map((frame) => frame.camera), made);
  assert.ok(box.read("flight.yaml").match(/tick:/g).length < made.length / 2);
  succeed(box.cine(["export", "flight.yaml", "--to", "gltf", "--fps", "24", "-o", "back.gltf"]));
  await assertValid(box.at("back.gltf"));
  assertSamePoses(blender(box, "read", box.at("back.gltf")).Camera, made);
});

test("a set from Blender hides, lifts and gives marks, and the play opens there", async (context) => {
  const box = workspace(context);
  blender(box, "make", box.folder);
  box.write("cine.yaml", "{cue_defaults: true, set: set.glb}");
  const cues = [
    { at: 0, do: "shot", pos: [0, 1.6, 6], look: "ann" },
    { at: 1, do: "walk", who: "ann", to: "Door" },
    { at: 2, do: "shot", pos: [9, 2, 0], look: "ann", fov: 30 },
  ];
  box.write("a.json", JSON.stringify({ end: 4, cast: { ann: { at: [0, 0] } }, cues }));
  assert.match(succeed(box.cine(["check"])), /`ann` is hidden behind `Wall`[^]*1 warning/);
  const frames = framesOf(box, "a.json");
  assert.ok(distance(frames[0].camera.position, [0, 2.6, 6]) < 1e-5);
  succeed(box.cine(["export", "a.json", "--to", "gltf", "--fps", "24", "-o", "play.glb"]));
  await assertValid(box.at("play.glb"));
  const opened = blender(box, "read", box.at("play.glb"));
  assertSamePoses(frames.map((frame) => frame.camera), opened.Camera);
  frames.forEach((frame, index) => assert.ok(distance(frame.actors.ann.position, opened.ann[index].position) < 0.001));
});

test("the sample game's set and plays are valid glTF", async (context) => {
  const box = workspace(context);
  box.copySamples();
  await assertValid(path.join(root, "samples/sets/harbour.gltf"));
  for (const file of ["scenes/harbour.yaml", "cutscenes/boarding.json", "dialogue/ferry.ron"]) {
    succeed(box.cine(["export", file, "--to", "gltf", "-o", "play.glb"]));
    await assertValid(box.at("play.glb"));
  }
});
