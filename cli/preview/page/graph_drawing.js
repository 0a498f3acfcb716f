// The cards and arrows of a dialogue's graph.

const CARD_LINE = 15;
const MOST_WAYS_LISTED = 8;
const MEASURE = freshContext(html("canvas"));

/** As much of a text as fits, and the rest. @param {string} text @param {number} width */
function splitToFit(text, width) {
  const letters = [...text.slice(0, 100)];
  let count = Math.min(letters.length, 44);
  while (count > 1 && MEASURE.measureText(letters.slice(0, count).join("")).width > width) count -= 1;
  const head = letters.slice(0, count).join("");
  return [head, text.slice(head.length)];
}

/** @param {string} text @param {number} width */
function clipped(text, width) {
  return splitToFit(text, width)[1] ? `${splitToFit(text, width - 10)[0].trimEnd()}…` : text;
}

/** @param {string} text @param {number} width */
function inTwoLines(text, width) {
  const [head, rest] = splitToFit(text, width);
  if (!rest) return [head];
  const cut = head.lastIndexOf(" ") > 0 ? head.lastIndexOf(" ") : head.length;
  return [text.slice(0, cut), clipped(text.slice(cut).trimStart(), width)];
}

/** @param {StoryNode} node */
function kindOfNode({ line, exit }) {
  return line ? "line" : exit === "next" ? "do" : exit;
}

/** The lines under a card's heading. @param {StoryNode} node */
function cardLines(node) {
  const width = CARD_WIDTH - 22;
  const words = node.text ? inTwoLines(node.text.replace(/\s+/g, " "), width) : [];
  if (node.exit === "choice" || node.exit === "branch") {
    const ways = node.ways.slice(0, MOST_WAYS_LISTED).map((way, index) => clipped(`${index + 1}  ${transitionLabel(node, way)}`, width));
    const left = node.ways.length - ways.length;
    return [...words, ...ways, ...(left > 0 ? [`and ${left} more`] : [])];
  }
  return node.line ? words : (node.take?.cues ?? []).slice(0, 3).map((cue) => clipped(cueLabel(cue), width));
}

/** @param {string[]} lines */
function cardHeight(lines) {
  return 27 + lines.length * CARD_LINE + (lines.length > 0 ? 3 : 0);
}

/** @param {AssetData} asset @param {StoryNode} node @param {string[]} lines @param {Slot} slot @param {Fault[]} faults */
function drawCard(asset, node, lines, { x, y, height }, faults) {
  const { speaker } = node;
  const severity = faults.some((fault) => fault.severity === "error") ? "error" : faults[0]?.severity ?? "";
  const role = speaker === undefined ? kindOfNode(node) : asset.cast[speaker].name;
  const lasts = node.take?.length ? ` · ${rounded(node.take.length, 1)} s` : "";
  const about = clipped(role, 52) + lasts;
  const id = clipped(node.id, (CARD_WIDTH - 24 - MEASURE.measureText(about).width) * 0.88);
  const attributes = {
    class: `card ${kindOfNode(node)} ${severity}`,
    transform: `translate(${x - CARD_WIDTH / 2} ${y})`,
    style: speaker === undefined ? undefined : `--tone: ${nameColor(asset, speaker)}`,
    role: "button",
    "aria-label": node.id,
  };
  return svg("g", attributes, [
    svg("title", {}, [[node.text ?? node.id, ...faults.map((fault) => fault.message)].join("\n")]),
    svg("rect", { class: "face", width: CARD_WIDTH, height, rx: 6 }),
    svg("rect", { class: "stripe", x: 4, y: 6, width: 3, height: height - 12, rx: 1.5 }),
    svg("text", { class: "id", x: 13, y: 18 }, [id]),
    svg("text", { class: "role", x: CARD_WIDTH - 9, y: 18 }, [about]),
    ...lines.map((line, index) => svg("text", { x: 13, y: 35 + index * CARD_LINE }, [line])),
    severity && svg("circle", { class: "alarm", cx: CARD_WIDTH, r: 8 }),
    severity && svg("text", { class: "alarm-sign", x: CARD_WIDTH, y: 4 }, ["!"]),
  ]);
}

/** Where a way leaves the foot of its card. @param {StoryNode} node @param {Slot} slot @param {number} way */
function portOf(node, slot, way) {
  const spacing = Math.min(30, (CARD_WIDTH - 24) / node.ways.length);
  return [slot.x + (way - (node.ways.length - 1) / 2) * spacing, slot.y + slot.height];
}

/** @param {number[]} from @param {number[]} to @param {number} leaves @param {number} arrives 1 for downwards, -1 for upwards. */
function bend([x, y], [toX, toY], leaves, arrives) {
  const reach = leaves === arrives ? Math.abs(toY - y) * 0.6 : 26;
  return `C${x} ${y + reach * leaves} ${toX} ${toY - reach * arrives} ${toX} ${toY}`;
}

/** @param {StoryNode} node @param {Arrow} arrow @param {Slot[]} slots */
function arrowPath(node, { from, way, to, isBack, via }, slots) {
  const target = slots[to];
  const beside = { ...target, x: target.x + CARD_WIDTH / 2 + 10 };
  let at = portOf(node, slots[from], way);
  let heading = 1;
  let path = `M${at[0]} ${at[1]}`;
  for (const { x, y, height } of from === to ? [beside] : via) {
    const [enters, leaves] = isBack ? [y + height, y] : [y, y + height];
    path += `${bend(at, [x, enters], heading, isBack ? -1 : 1)}V${leaves}`;
    at = [x, leaves];
    heading = isBack ? -1 : 1;
  }
  const aside = isBack ? Math.sign(at[0] - target.x) * 50 : 0;
  return path + bend(at, [target.x + aside, target.y - 6], heading, 1);
}

/** The numbers of a card's ways, where they leave it. @param {StoryNode} node @param {Slot} slot */
function drawPorts(node, slot) {
  if (node.exit === "next" || node.ways.length > MOST_WAYS_LISTED) return [];
  return node.ways.map((_, way) => {
    const [x, y] = portOf(node, slot, way);
    return svg("g", { class: "port" }, [svg("circle", { cx: x, cy: y + 2, r: 6.5 }), svg("text", { x, y: y + 5 }, [String(way + 1)])]);
  });
}

function arrowHead() {
  const size = { viewBox: "0 0 8 8", refX: 1, refY: 4, markerWidth: 7, markerHeight: 7 };
  return svg("marker", { id: "arrow-head", ...size, markerUnits: "userSpaceOnUse", orient: "auto" }, [svg("path", { d: "M0 0 8 4 0 8z" })]);
}
