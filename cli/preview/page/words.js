// A line or an option with its markup, and the game's text box.

/** Markup that most games show in this way. Any other is underlined with dots, and named when it is pointed at. */
const PLAIN_MARKUP = new Set(["b", "i", "u", "s"]);

/** @param {HTMLElement} element @param {MarkedText["spans"]} spans Those that cover it. */
function applyMarkup(element, spans) {
  for (const { name, properties } of spans) {
    const color = name === "color" ? String(Object.values(properties)[0]) : "";
    if (CSS.supports("color", color)) element.style.color = color;
    else element.classList.add(PLAIN_MARKUP.has(name) ? `markup-${name}` : "markup-other");
    const values = Object.entries(properties).map(([key, value]) => ` ${key}=${value}`);
    element.title += `[${name}${values.join("")}]`;
  }
}

/**
 * What is yet to be typed takes its room already, so that words do not jump between lines.
 * @param {MarkedText} marked
 * @param {number} shown In bytes.
 */
function markedParts({ text, spans, tags }, shown = Infinity) {
  const bytes = new TextEncoder().encode(text);
  const edges = [...spans, ...tags].flatMap(({ start, size }) => [start, start + size]);
  const cuts = [...new Set([0, Math.min(shown, bytes.length), bytes.length, ...edges])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const begin = cuts[index];
    const covers = (/** @type {{start: number, size: number}} */ { start, size }) =>
      start <= begin && end <= start + size;
    const part = textSpan(begin < shown ? "typed" : "untyped", new TextDecoder().decode(bytes.subarray(begin, end)));
    // The game's labels would obey such a tag, and not show it.
    part.hidden = tags.some(covers);
    applyMarkup(part, spans.filter(covers));
    return part;
  });
}

/** @type {Map<string, string>} The family of each font that has been loaded, by the key of its bytes. */
const FONT_FAMILIES = new Map();

/** @param {Store} store @param {string} key */
function fontFamilyOf(store, key) {
  return remembered(FONT_FAMILIES, key, () => {
    document.fonts.add(new FontFace(`game-${key}`, store.bytes(key)));
    return `game-${key}`;
  });
}

/** The line and the options, over the picture. */
class Words {
  #speech = html("div", { class: "speech" });
  #choices = html("div", { class: "choices" });
  element = html("div", { class: "words" }, [this.#speech, this.#choices]);
  #shownLine = "";
  #shownOptions = "";

  /** @param {Store} store @param {(option: number) => void} onChoose */
  constructor(store, onChoose) {
    this.store = store;
    this.onChoose = onChoose;
  }

  /**
   * Gives the words a language, and the width, the lines and the fonts of its text box.
   * @param {Language | undefined} language
   */
  useLanguage(language) {
    const { style, classList } = this.element;
    const box = language?.box;
    this.element.lang = language?.code.replaceAll("_", "-") ?? "";
    classList.toggle("boxed", Boolean(box));
    style.setProperty("--ems", String(box?.ems ?? 1));
    style.setProperty("--lines", String(box?.lines ?? 1));
    style.setProperty(
      "--fonts",
      [...(box?.fonts ?? []).map((key) => fontFamilyOf(this.store, key)), "system-ui"].join(),
    );
  }

  /**
   * @param {AssetData} asset
   * @param {Frame} frame
   * @param {number | undefined} taken The option that the route takes here.
   */
  show(asset, { line, prompt, options }, taken) {
    // Elements are only replaced when they change, or a press on a button would never become a click.
    const shownLine = JSON.stringify(line ? { ...line, age: 0 } : null);
    const shownOptions = JSON.stringify([prompt, options, taken]);
    if (shownLine !== this.#shownLine) refill(this.#speech, line ? this.#lineParts(asset, line) : []);
    if (shownOptions !== this.#shownOptions) {
      const question = prompt && html("p", { dir: "auto" }, markedParts(prompt));
      refill(this.#choices, [
        question,
        ...(options ?? []).map((option, index) => this.#buttonOf(option, index, taken)),
      ]);
    }
    this.#shownLine = shownLine;
    this.#shownOptions = shownOptions;
  }

  /** @param {AssetData} asset @param {ShownLine} line */
  #lineParts(asset, line) {
    const member = asset.cast.findIndex(({ id }) => id === line.speaker);
    const name = line.name ?? line.speaker;
    const who =
      name && html("b", { dir: "auto", style: member < 0 ? undefined : `color: ${nameColor(asset, member)}` }, [name]);
    return [who, html("p", { dir: "auto" }, markedParts(line, line.shown))];
  }

  /** @param {MarkedText & {offered: boolean}} option @param {number} index @param {number | undefined} taken */
  #buttonOf(option, index, taken) {
    const attributes = {
      disabled: option.offered ? undefined : true,
      "data-key": index + 1,
      "aria-pressed": index === taken,
    };
    const words = html("span", { dir: "auto" }, markedParts(option));
    return button(attributes, [html("kbd", {}, [String(index + 1)]), words], () => this.onChoose(index));
  }
}
