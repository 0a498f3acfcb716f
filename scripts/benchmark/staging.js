"use strict";

// A large set, and cue sheets that are staged in it.

const { range } = require("./stories");

/** A GLB file of rolling ground, 350 m across, with about this many triangles. */
function terrain(triangles) {
  const side = Math.ceil(Math.sqrt(triangles / 2)) + 1;
  const positions = new Float32Array(3 * side * side);
  const corners = new Uint32Array(6 * (side - 1) * (side - 1));
  for (let index = 0, quad = 0; index < side * side; index++) {
    const [column, row] = [index % side, Math.floor(index / side)];
    const [x, z] = [column, row].map((step) => 350 * (step / (side - 1) - 0.5));
    positions.set([x, Math.sin(x / 15) * Math.cos(z / 12), z], 3 * index);
    if (column + 1 < side && row + 1 < side) corners.set([index, index + side, index + 1, index + 1, index + side, index + side + 1], 6 * quad++);
  }
  const data = Buffer.concat([positions, corners].map((numbers) => Buffer.from(numbers.buffer)));
  const text = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "ground", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: side * side, type: "VEC3" },
      { bufferView: 0, byteOffset: positions.byteLength, componentType: 5125, count: corners.length, type: "SCALAR" },
    ],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [{ byteLength: data.length }],
  });
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  const header = [Buffer.from("glTF"), words(2, 28 + json.length + data.length, json.length), Buffer.from("JSON")];
  return Buffer.concat([...header, json, words(data.length), Buffer.from("BIN\0"), data]);
}

/** A minute in which six members walk to and fro in lanes, and are shot in turn as they speak. */
function stagedSheet(dice) {
  const [x, z] = [dice.around(0, 150), dice.around(0, 150)];
  const lane = (member) => x + 2 * member;
  const cast = Object.fromEntries(range(6).map((member) => [`m${member}`, { at: [lane(member), z] }]));
  const cues = range(12).flatMap((beat) => {
    const [at, member] = [5 * beat, beat % 6];
    return [
      ...range(6).map((walker) => ({ at, do: "walk", who: `m${walker}`, to: [lane(walker), z + (beat % 2 ? 0 : 6)] })),
      { at, do: "shot", pos: [dice.around(lane(member), 0.5), 3, z + 14], look: `m${member}`, over: beat % 3 === 1 ? 3 : 0 },
      { at: at + 0.5, do: "say", who: `m${member}`, text: dice.sentence(6), for: 4 },
    ];
  });
  return JSON.stringify({ end: 60, cast, cues }, null, 1);
}

module.exports = { stagedSheet, terrain };
