"use strict";

// A small dialogue for the tests of translations.

const { succeed } = require("./support");

/** A dialogue with a line for each text. The key of line `n` is `k` and that number. */
function dialogue(texts) {
  const lines = texts.map((text, id) => ({ Line: { id, key: `k${id}`, text, next: id + 1 } }));
  return JSON.stringify({ speakers: [], start: 0, nodes: [...lines, { End: { id: texts.length } }] });
}

function linesIn(box, language) {
  const rows = succeed(box.cine(["play", "talk.json", "--language", language, "--format", "jsonl"]));
  return rows.trim().split("\n").map(JSON.parse).filter((row) => row.event === "line").map((row) => row.text);
}

const AWKWARD = ['He said "go".', "Two\nlines", "back\\slash", "=1+1", "- Well?", "+49", "a, b; c", "سلام دنیا", "long ".repeat(40).trim()];

module.exports = { AWKWARD, dialogue, linesIn };
