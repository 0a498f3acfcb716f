// Which parts of a graph's layout show, and where.

/**
 * The point of the layout in the middle of the panel, and the zoom. In an overview the whole layout shows instead.
 * @typedef {{x: number, y: number, scale: number, isOverview?: boolean}} GraphFraming
 *
 * The part of the layout between two corners. A point of it is drawn at `shift + point * scale`.
 * @typedef {{least: number[], most: number[], scale: number, shift: number[]}} Strip
 */

/** Below this zoom, cards give way to blocks with labels of one size. */
const LEAST_CARD_SCALE = 0.6;

const OVERVIEW_MARGIN = 10;

/**
 * Keeps the layout in view, and in the middle where it fits.
 * @param {GraphFraming} framing
 * @param {Layout} layout
 * @param {number[]} size
 */
function keptInView({ x, y, scale }, layout, [width, height]) {
  /** @type {(at: number, seen: number, whole: number) => number} */
  const within = (at, seen, whole) => (seen >= whole ? whole / 2 : clamp(at, seen / 2, whole - seen / 2));
  return { x: within(x, width / scale, layout.width), y: within(y, height / scale, layout.height), scale };
}

/**
 * A long story is set in columns, as a newspaper is, and a broad one in rows.
 * @param {Layout} layout
 * @param {number[]} size
 * @returns {Strip[]}
 */
function overviewStrips(layout, size) {
  const whole = [layout.width, layout.height];
  const room = size.map((length) => length - 2 * OVERVIEW_MARGIN);
  // The layout is cut along the axis on which it fits worse, and the strips are set side by side along the other.
  const cut = whole[0] / room[0] > whole[1] / room[1] ? 0 : 1;
  const across = 1 - cut;
  const scaleIn = (/** @type {number} */ count) =>
    Math.min((room[cut] * count) / whole[cut], room[across] / count / whole[across], 1);
  let count = 1;
  while (scaleIn(count + 1) > scaleIn(count)) count += 1;
  const scale = scaleIn(count);
  return Array.from({ length: count }, (_, number) => {
    const strip = { least: [0, 0], most: [...whole], scale, shift: [0, 0] };
    strip.least[cut] = (number * whole[cut]) / count;
    strip.most[cut] = ((number + 1) * whole[cut]) / count;
    strip.shift[cut] = OVERVIEW_MARGIN - strip.least[cut] * scale;
    strip.shift[across] = OVERVIEW_MARGIN + ((number + 0.5) * room[across]) / count - (whole[across] * scale) / 2;
    return strip;
  });
}

/** @param {GraphFraming} framing @param {Layout} layout @param {number[]} size @returns {Strip[]} */
function stripsOf({ x, y, scale, isOverview }, layout, size) {
  if (isOverview) return overviewStrips(layout, size);
  const middle = [x, y];
  // Cards whose middle is just outside still show in part.
  const reach = size.map((length) => length / scale / 2 + 200);
  const least = middle.map((at, axis) => at - reach[axis]);
  const most = middle.map((at, axis) => at + reach[axis]);
  return [{ least, most, scale, shift: middle.map((at, axis) => size[axis] / 2 - at * scale) }];
}

/**
 * Keeps each label that covers none before it.
 * @template {{at: number[], width: number}} Label
 * @param {Label[]} labels
 */
function withoutOverlaps(labels) {
  /** @type {Label[]} */
  const kept = [];
  for (const label of labels) {
    const covers = (/** @type {Label} */ { at, width }) =>
      Math.abs(at[1] - label.at[1]) < 14 && Math.abs(at[0] - label.at[0]) < (width + label.width) / 2 + 1;
    if (!kept.some(covers)) kept.push(label);
  }
  return kept;
}
