// Lays a dialogue out in layers from the top down. An arrow that passes a layer has a slot in it, so
// that it crosses no node; arrows to one node share their slots.

/**
 * @typedef {object} Slot
 * @property {number} layer
 * @property {number} width
 * @property {number} height
 * @property {number} x The position of its middle.
 * @property {number} y The position of its top.
 * @property {Set<Slot>} above
 * @property {Set<Slot>} below
 *
 * @typedef {{from: number, way: number, to: number, isBack: boolean, via: Slot[]}} Arrow
 * @typedef {{slots: Slot[], arrows: Arrow[], width: number, height: number}} Layout
 */

const CARD_WIDTH = 184;
const LAYER_GAP = 40;

/** An arrow that passes more layers than this is drawn straight. */
const MOST_LAYERS_PASSED = 150;

/**
 * Finds the arrows that close loops, depth first and without recursion.
 * @param {Card[]} nodes
 * @param {number[]} roots
 * @returns {{arrows: Arrow[], order: number[], found: number[]}} In `order`, other arrows lead onwards.
 */
function traceArrows(nodes, roots) {
  /** @type {Arrow[]} */
  const arrows = [];
  const finished = new Set();
  const found = new Set();
  for (const root of [...roots, ...nodes.keys()]) {
    const path = found.has(root) ? [] : [{ from: root, way: 0 }];
    found.add(root);
    while (path.length > 0) {
      const { from, way } = path[path.length - 1];
      path[path.length - 1].way += 1;
      if (way === nodes[from].ways.length) {
        finished.add(from);
        path.pop();
        continue;
      }
      const to = nodes[from].ways[way];
      if (to === undefined) continue;
      arrows.push({ from, way, to, isBack: found.has(to) && !finished.has(to), via: [] });
      if (!found.has(to)) path.push({ from: to, way: 0 });
      found.add(to);
    }
  }
  return { arrows, order: [...finished].reverse(), found: [...found] };
}

/** @param {number} layer @param {number} width @param {number} height @returns {Slot} */
function newSlot(layer, width, height) {
  return { layer, width, height, x: 0, y: 0, above: new Set(), below: new Set() };
}

/**
 * Gives each arrow its slots, adding them to their layers.
 * @param {Arrow[]} arrows
 * @param {Slot[]} slots
 * @param {Slot[][]} layers
 */
function threadArrows(arrows, slots, layers) {
  /** @type {Map<string, Slot>} */
  const shared = new Map();
  for (const arrow of arrows) {
    const [from, to] = [slots[arrow.from], slots[arrow.to]];
    if (from === to || Math.abs(to.layer - from.layer) > MOST_LAYERS_PASSED) continue;
    // An arrow that goes back leaves from the foot of its node, and comes in at the head of the other.
    const step = arrow.isBack ? -1 : 1;
    const [first, stop] = arrow.isBack ? [from.layer, to.layer - 1] : [from.layer + 1, to.layer];
    for (let layer = first; layer !== stop; layer += step) {
      const key = `${arrow.to} ${step} ${layer}`;
      const slot = shared.get(key) ?? newSlot(layer, 0, 0);
      if (!shared.has(key)) layers[layer].push(slot);
      shared.set(key, slot);
      arrow.via.push(slot);
    }
    const chain = arrow.isBack ? [to, ...arrow.via.slice(1, -1).reverse(), from] : [from, ...arrow.via, to];
    linkChain(chain);
    if (arrow.isBack) linkChain([...arrow.via].reverse());
  }
}

/** @param {Slot[]} chain From the top down. */
function linkChain(chain) {
  chain.slice(1).forEach((slot, index) => {
    slot.above.add(chain[index]);
    chain[index].below.add(slot);
  });
}

/**
 * Puts a layer's slots, in order, as near to where they want to be as their widths allow.
 * @param {Slot[]} layer
 * @param {(slot: Slot) => number} wanted
 */
function packLayer(layer, wanted) {
  /** @type {{sum: number, weight: number, count: number}[]} Slots that press on each other move as one. */
  const blocks = [];
  let edge = 0;
  const offsets = layer.map((slot) => {
    edge += slot.width + 18;
    return edge - slot.width / 2;
  });
  layer.forEach((slot, index) => {
    // An arrow gives way to a node, or a long one would push the whole story aside.
    const weight = slot.width > 0 ? 1 : 0.001;
    const block = { sum: (wanted(slot) - offsets[index]) * weight, weight, count: 1 };
    for (let last = blocks.at(-1); last && last.sum / last.weight > block.sum / block.weight; last = blocks.at(-1)) {
      block.sum += last.sum;
      block.weight += last.weight;
      block.count += last.count;
      blocks.pop();
    }
    blocks.push(block);
  });
  const shifts = blocks.flatMap(({ sum, weight, count }) => Array(count).fill(sum / weight));
  layer.forEach((slot, index) => (slot.x = shifts[index] + offsets[index]));
}

/** Sweeps down and up, drawing each slot towards its neighbours. @param {Slot[][]} layers */
function arrangeLayers(layers) {
  for (const layer of layers) packLayer(layer, () => 0);
  for (let sweep = 0; sweep < 9; sweep += 1) {
    const isDown = sweep % 2 === 0;
    for (const layer of isDown ? layers : [...layers].reverse()) {
      const wishes = new Map(
        layer.map((slot) => {
          const all = [...(isDown ? slot.above : slot.below)];
          const cards = slot.width > 0 ? all.filter((each) => each.width > 0) : [];
          const pulls = cards.length > 0 ? cards : all;
          return [slot, pulls.length > 0 ? pulls.reduce((sum, each) => sum + each.x, 0) / pulls.length : slot.x];
        }),
      );
      const wanted = (/** @type {Slot} */ slot) => wishes.get(slot) ?? 0;
      if (sweep < 7) layer.sort((a, b) => wanted(a) - wanted(b));
      packLayer(layer, wanted);
    }
  }
}

/** @param {Card[]} nodes @param {number[]} roots @param {number[]} heights @returns {Layout} */
function layOutGraph(nodes, roots, heights) {
  const { arrows, order, found } = traceArrows(nodes, roots);
  const slots = heights.map((height) => newSlot(0, CARD_WIDTH, height));
  const rank = new Map(order.map((node, index) => [node, index]));
  const onwards = arrows.filter((arrow) => !arrow.isBack);
  onwards.sort((a, b) => Number(rank.get(a.from)) - Number(rank.get(b.from)));
  for (const { from, to } of onwards) slots[to].layer = Math.max(slots[to].layer, slots[from].layer + 1);

  /** @type {Slot[][]} */
  const layers = [];
  for (const node of found) (layers[slots[node].layer] ??= []).push(slots[node]);
  threadArrows(arrows, slots, layers);
  arrangeLayers(layers);

  const all = layers.flat();
  const left = all.reduce((least, slot) => Math.min(least, slot.x - slot.width / 2), Infinity) - 24;
  let top = LAYER_GAP;
  for (const layer of layers) {
    const height = layer.reduce((most, slot) => Math.max(most, slot.height), 0);
    for (const slot of layer) Object.assign(slot, { x: slot.x - left, y: top, height: slot.height || height });
    top += height + LAYER_GAP;
  }
  const width = all.reduce((most, slot) => Math.max(most, slot.x + slot.width / 2), 0) + 24;
  return { slots, arrows, width, height: top };
}
