// Making elements, and formatting values. Content only ever becomes text nodes.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(key, String(value));
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function html(tag, attributes = {}, children = []) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function svg(tag, attributes = {}, children = []) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Element} element @param {Child[]} children */
function refill(element, children) {
  element.replaceChildren();
  populate(element, {}, children);
}

/** @param {string} className @param {string} text */
function textSpan(className, text) {
  return html("span", { class: className }, [text]);
}

/** @param {Attributes} attributes @param {Child[]} children @param {() => void} act */
function button(attributes, children, act) {
  const made = html("button", { type: "button", ...attributes }, children);
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string | undefined} value If no item has it, the first is chosen.
 * @param {string[][]} items Each one's words and value.
 */
function fillMenu(menu, value, items) {
  refill(
    menu,
    items.map(([words, each]) => new Option(words, each, false, each === value)),
  );
}

/** Keeps the direction of some words, such as Arabic ones, from reordering those around them. @param {string} words */
function isolated(words) {
  return `\u2068${words}\u2069`;
}

/** For comparing texts, whatever their case and their accents. @param {string} text */
function searchForm(text) {
  return text
    .normalize("NFD")
    .replace(/\p{Diacritic}/gu, "")
    .toLowerCase();
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} area @param {string} title @param {Child[]} tools @param {Child[]} body */
function panel(area, title, tools, body) {
  const bar = html("div", { class: "bar" }, [html("h2", {}, [title]), ...tools]);
  return html("section", { class: `panel ${area}`, "aria-label": title }, [bar, ...body]);
}

/**
 * Calls `move` with each step of a drag. A drag is not also a click.
 * @param {HTMLElement} element
 * @param {(right: number, down: number) => void} move
 */
function onDrag(element, move) {
  /** @type {number[] | null} Where the pointer went down, and once it is a drag, where it last was. */
  let from = null;
  element.addEventListener("pointerdown", (event) => (from = [event.clientX, event.clientY]));
  element.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1) from = null;
    if (!from) return;
    const [right, down] = [event.clientX - from[0], event.clientY - from[1]];
    if (Math.hypot(right, down) < 4 && !element.hasPointerCapture(event.pointerId)) return;
    element.setPointerCapture(event.pointerId);
    from = [event.clientX, event.clientY];
    move(right, down);
  });
}

/**
 * Calls `follow` where the pointer goes down, and wherever it moves until it is let go.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent) => void} follow
 */
function onScrub(element, follow) {
  element.addEventListener("pointerdown", (event) => {
    const isOnButton = event.target instanceof Element && event.target.closest("button");
    if (event.button !== 0 || isOnButton) return;
    event.stopPropagation();
    element.setPointerCapture(event.pointerId);
    follow(event);
  });
  element.addEventListener("pointermove", (event) => {
    event.stopPropagation();
    if (element.hasPointerCapture(event.pointerId)) follow(event);
  });
}

/**
 * Sizes a canvas, by default to its box, and gives a clear context that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} size
 */
function freshContext(canvas, [width, height] = [canvas.clientWidth, canvas.clientHeight]) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineJoin = "round";
  context.font = "11px system-ui, sans-serif";
  context.textAlign = "center";
  return context;
}

/** @param {number} value @param {number} digits */
function rounded(value, digits = 3) {
  return String(Number(value.toFixed(digits)));
}

/** `1:02.500`, with hours and days only where there are any. @param {number} seconds */
function timecode(seconds) {
  const millis = Math.round(seconds * 1000);
  const days = Math.floor(millis / 86_400_000);
  const clock = new Date(millis % 86_400_000).toISOString().slice(11, 23);
  return days > 0 ? `${days}d ${clock}` : clock.replace(/^(00:)?0?/, "");
}

/** @param {number} seconds */
function formatDuration(seconds) {
  if (seconds < 600) return `${rounded(seconds, 2)} s`;
  if (seconds < 7200) return `${rounded(seconds / 60, 1)} min`;
  if (seconds < 172_800) return `${rounded(seconds / 3600, 1)} h`;
  return `${rounded(seconds / 86_400, 1)} days`;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} value @returns {string} */
function formatValue(value) {
  if (typeof value === "number") return rounded(value);
  if (Array.isArray(value)) return `[${value.map(formatValue).join(", ")}]`;
  if (value === null || typeof value !== "object") return String(value);
  const fields = Object.entries(value).map(([key, item]) => `${key}: ${formatValue(item)}`);
  return `{${fields.join(", ")}}`;
}

const CAST_COLORS = [
  [240, 170, 90],
  [110, 190, 250],
  [150, 215, 130],
  [235, 130, 170],
  [185, 155, 250],
  [100, 215, 200],
];

/** A member's own colour, or else one of ours. @param {AssetData} asset @param {number} member */
function castColor(asset, member) {
  return asset.cast[member].color ?? CAST_COLORS[member % CAST_COLORS.length];
}

/** @param {number[]} color @param {number} light @param {number} alpha */
function cssColor(color, light = 1, alpha = 1) {
  return `rgb(${color.map((part) => Math.round(part * light)).join(" ")} / ${alpha})`;
}

/** The colour of a name on a dark ground. @param {AssetData} asset @param {number} member */
function nameColor(asset, member) {
  return cssColor(castColor(asset, member).map((part) => 70 + part * 0.72));
}
