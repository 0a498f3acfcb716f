// The cards and arrows of a dialogue's graph. The browser lays the words out, in their direction, and clips them.

const CARD_LINE = 15;

/** A text that is wider than this many pixels gets a second line. */
const CARD_TEXT_WIDTH = CARD_WIDTH - 26;
const MEASURE = freshContext(html("canvas"));

const ARROW_STYLES = {
  plain: { color: "#4b566e", width: 1.3 },
  near: { color: "#b4bfd6", width: 1.3 },
  loop: { color: "#c0a4ff", width: 2 },
  longest: { color: "#ffb454", width: 2.2 },
  walked: { color: "#7ddc8c", width: 2.6 },
};

/** @param {Card} card */
function textLinesOf({ text }) {
  if (!text) return 0;
  return text.length > 60 || MEASURE.measureText(text).width > CARD_TEXT_WIDTH ? 2 : 1;
}

/** @param {Card} card */
function cardHeight(card) {
  const lines = textLinesOf(card) + card.rows.length;
  return 27 + lines * CARD_LINE + (lines > 0 ? 3 : 0);
}

/** @param {Card} card @param {Slot} slot @returns {Child[]} */
function cardParts(card, { height }) {
  const rows = card.rows.map((row, index) => {
    const number = card.isNumbered && index < MOST_WAYS_LISTED && textSpan("dim", String(index + 1));
    return html("span", { class: "row" }, [number, html("span", { dir: "auto" }, [row])]);
  });
  return [
    html("span", { class: "face", style: `width: ${CARD_WIDTH}px; height: ${height}px` }, [
      html("span", { class: "head" }, [
        html("b", { dir: "auto" }, [card.id]),
        html("span", { class: "role", dir: "auto" }, [card.role]),
      ]),
      card.text &&
        html("span", { class: "text", dir: "auto", style: `-webkit-line-clamp: ${textLinesOf(card)}` }, [card.text]),
      ...rows,
    ]),
  ];
}

/** Where a way leaves the foot of its card. @param {Card} card @param {Slot} slot @param {number} way */
function portOf(card, slot, way) {
  const spacing = Math.min(30, (CARD_WIDTH - 24) / card.ways.length);
  return [slot.x + (way - (card.ways.length - 1) / 2) * spacing, slot.y + slot.height];
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} leaves
 * @param {number} arrives 1 for downwards, -1 for upwards.
 */
function bend([x, y], [toX, toY], leaves, arrives) {
  const reach = leaves === arrives ? Math.abs(toY - y) * 0.6 : 26;
  return `C${x} ${y + reach * leaves} ${toX} ${toY - reach * arrives} ${toX} ${toY}`;
}

/** With its head. @param {Card} card @param {Arrow} arrow @param {Slot[]} slots */
function arrowPath(card, { from, way, to, isBack, via }, slots) {
  const target = slots[to];
  const beside = { ...target, x: target.x + CARD_WIDTH / 2 + 10 };
  let at = portOf(card, slots[from], way);
  let heading = 1;
  let path = `M${at[0]} ${at[1]}`;
  for (const { x, y, height } of from === to ? [beside] : via) {
    const [enters, leaves] = isBack ? [y + height, y] : [y, y + height];
    path += `${bend(at, [x, enters], heading, isBack ? -1 : 1)}V${leaves}`;
    at = [x, leaves];
    heading = isBack ? -1 : 1;
  }
  const aside = isBack ? Math.sign(at[0] - target.x) * 50 : 0;
  return new Path2D(`${path}${bend(at, [target.x + aside, target.y - 6], heading, 1)}v5m-3.5 -5l3.5 5l3.5 -5`);
}

/**
 * The numbers of a card's ways, where they leave it.
 * @param {CanvasRenderingContext2D} context
 * @param {Card} card
 * @param {Slot} slot
 */
function drawPorts(context, card, slot) {
  if (!card.isNumbered || card.ways.length > MOST_WAYS_LISTED) return;
  card.ways.forEach((_, way) => {
    const [x, y] = portOf(card, slot, way);
    drawLabel(context, String(way + 1), [x, y + 12], "#c5cee0");
  });
}
