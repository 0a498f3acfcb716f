"use strict";

// A second opinion on bounds that are not exact: the most extreme play that a local search finds.

const CHARACTERS_A_SECOND = 30;

/** Reads the nodes of a `longStory`, which has one on each line. */
function parse(text) {
  const nodes = new Map();
  for (const row of text.split("\n").slice(1, -1)) {
    const field = (name) => row.match(new RegExp(`${name}: "([^"]*)"`))?.[1];
    const all = (pattern) => [...row.matchAll(pattern)];
    nodes.set(field("id"), {
      kind: row.slice(0, row.indexOf("(")),
      seconds: row.startsWith("Line") ? [...field("text")].length / CHARACTERS_A_SECOND : 0,
      ways: all(/(?:next|then|else): "([^"]*)"/g).map((match) => match[1]),
      effects: all(/(Flag|Add)\(key: "(\w+)", \w+: (-?\w+)\)/g).map(([, action, key, value]) => [action, key, Number(JSON.parse(value))]),
      tests: row.startsWith("Branch") ? field("if").split(" and ").map((test) => test.match(/(not )?(\w+)(?: > (\d+))?/)) : [],
    });
  }
  return nodes;
}

function secondsOf(nodes, choices) {
  const values = new Map();
  const holds = ([, not, key, limit]) => (limit ? values.get(key) > Number(limit) : Boolean(values.get(key)) !== Boolean(not));
  let [seconds, chosen] = [0, 0];
  for (let node = nodes.get("start"); node.kind !== "End"; ) {
    seconds += node.seconds;
    for (const [action, key, value] of node.effects) values.set(key, value + (action === "Add" ? values.get(key) : 0));
    const way = node.kind === "Choice" ? choices[chosen++] : Number(!node.tests.every(holds));
    node = nodes.get(node.ways[way]);
  }
  return seconds;
}

/** Simulated annealing over the choices. `sign` is 1 for the longest play and -1 for the shortest. */
function bestPlay(dice, text, sign, tries) {
  const nodes = parse(text);
  const choices = [...nodes.values()].filter((node) => node.kind === "Choice").map(() => 0);
  let current = sign * secondsOf(nodes, choices);
  let best = current;
  for (let turn = 0; turn < tries; turn++) {
    const index = dice.below(choices.length);
    choices[index] ^= 1;
    const other = sign * secondsOf(nodes, choices);
    if (other >= current + 2 * (1 - turn / tries) * Math.log(dice.next())) current = other;
    else choices[index] ^= 1;
    best = Math.max(best, current);
  }
  return sign * best;
}

module.exports = { bestPlay };
