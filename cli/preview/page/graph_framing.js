// Which parts of a graph's layout show, and where.

/**
 * The point of the layout in the middle of the panel, and the zoom. In an overview the whole layout shows instead.
 * @typedef {{x: number, y: number, scale: number, isOverview?: boolean}} GraphFraming
 *
 * A part of the layout from `top` to `bottom`. A point of it is drawn at `shift + point * scale`.
 * @typedef {{top: number, bottom: number, scale: number, shift: number[]}} Strip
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
 * A story is much longer than it is wide, so the whole of it is set in columns, as a newspaper is.
 * @param {Layout} layout
 * @param {number[]} size
 * @returns {Strip[]}
 */
function overviewStrips(layout, size) {
  const [width, height] = size.map((length) => length - 2 * OVERVIEW_MARGIN);
  const scaleIn = (/** @type {number} */ columns) =>
    Math.min(width / columns / layout.width, (height * columns) / layout.height, 1);
  let count = 1;
  while (scaleIn(count + 1) > scaleIn(count)) count += 1;
  const scale = scaleIn(count);
  return Array.from({ length: count }, (_, column) => {
    const top = (column * layout.height) / count;
    const left = OVERVIEW_MARGIN + ((column + 0.5) * width) / count - (layout.width * scale) / 2;
    return { top, bottom: top + layout.height / count, scale, shift: [left, OVERVIEW_MARGIN - top * scale] };
  });
}

/** @param {GraphFraming} framing @param {Layout} layout @param {number[]} size @returns {Strip[]} */
function stripsOf({ x, y, scale, isOverview }, layout, size) {
  if (isOverview) return overviewStrips(layout, size);
  const [width, height] = size;
  const reach = height / scale / 2 + 200;
  return [{ top: y - reach, bottom: y + reach, scale, shift: [width / 2 - x * scale, height / 2 - y * scale] }];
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
