"use strict";

// What `cine preview` samples, read by the page's own look-up, against what `cine play` shows.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const vm = require("node:vm");
const { root, sheet, workspace } = require("./support");

const page = vm.createContext({});
for (const script of ["dom.js", "space.js", "recording.js"]) {
  vm.runInContext(fs.readFileSync(path.join(root, "cli/preview/page", script), "utf8"), page);
}

function assetDataOf(box, file) {
  const run = box.cine(["preview", file, "-o", "page.html"]);
  assert.equal(run.status, 0, run.stderr);
  const data = (id) => JSON.parse(box.read("page.html").match(new RegExp(`id="${id}">([^<]*)`))[1]);
  return data(`piece-${data("index").assets[0].piece}`);
}

const distance = (a, b) => Math.hypot(...a.map((part, index) => part - b[index]));

for (const file of ["cutscenes/boarding.json", "cutscenes/storm.ron", "scenes/harbour.yaml"]) {
  test(`every frame of ${file} in the page is the runtime's`, (context) => {
    const box = workspace(context);
    box.copySamples();
    const piece = assetDataOf(box, file);
    const rows = box.cine(["play", file, "--format", "jsonl", "--frames"]).stdout.trim().split("\n").map(JSON.parse);
    const frames = rows.filter((row) => row.event === "frame" && row.camera);
    assert.ok(frames.length > 300);
    for (const frame of frames) {
      const { camera, fade, bars, speech, figures } = page.frameStateAt(piece, piece.nodes[0].take, frame.time);
      const when = `at ${frame.time} s`;
      const opposite = frame.camera.rotation.map((part) => -part);
      assert.ok(distance(camera.position, frame.camera.position) < 0.01, when);
      assert.ok(Math.min(distance(camera.rotation, frame.camera.rotation), distance(camera.rotation, opposite)) < 0.001, when);
      assert.ok(distance([camera.fov / 10, fade, bars], [frame.camera.fov / 10, frame.fade, frame.bars]) < 0.01, when);
      assert.equal(speech?.line.text, frame.line?.text, when);
      for (const { member, pose } of figures) {
        assert.ok(distance(pose.position, frame.actors[piece.cast[member].id].position) < 0.01, when);
      }
    }
  });
}

test("a quiet week adds nothing to the page", (context) => {
  const box = workspace(context);
  const shot = (at) => ({ at, do: "shot", name: "wide", pos: [at % 7, 2, 5], look: "ada", over: at ? 2 : 0 });
  const sizeWith = (gap) => {
    box.write("a.json", sheet([shot(0), shot(gap)], { end: gap + 5 }));
    return JSON.stringify(assetDataOf(box, "a.json")).length;
  };
  assert.ok(sizeWith(7 * 86400 + 3) < 1.5 * sizeWith(10));
});

test("each node of a dialogue is sampled along a route that reaches it", (context) => {
  const box = workspace(context);
  box.copySamples();
  const piece = assetDataOf(box, "dialogue/ferry.ron");
  const lines = piece.nodes.filter((node) => node.line);
  assert.ok(lines.length > 5);
  for (const { id, text, take } of lines) {
    assert.equal(take.lines[0].text, text);
    const [, ...words] = piece.plays[take.play].split(" ");
    const rows = box.cine([...words, "--format", "jsonl"]).stdout.trim().split("\n").map(JSON.parse);
    assert.ok(rows.some((row) => row.event === "line" && row.node === id && Math.abs(row.time - take.entered) < 1e-5), id);
  }
});

test("a parent's stand-in carries its volume and its point", (context) => {
  const box = workspace(context);
  const carried = { parent: "ship", position: [1, 2, 3] };
  const rig = {
    cameras: [{ name: "deck", body: { fixed: carried } }],
    volumes: [{ view: "deck", ...carried }],
    points_of_interest: [{ name: "mast", ...carried }],
    stand_ins: { ship: { position: [100, 0, 0] } },
  };
  const { volumes, interests } = assetDataOf(box, box.write("a.rig.json", JSON.stringify(rig)));
  for (const { position } of [volumes[0], interests[0]]) assert.deepEqual(position, [101, 2, 3]);
});
