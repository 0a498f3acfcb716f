/** How often the page looks for a save, in milliseconds. */
const POLL_INTERVAL = 150;

/** @param {string} base64 */
function decodeBytes(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index += 1) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** The page's data. A piece is parsed only when it is needed. */
class Store {
  revision = document.body.dataset.revision;
  /** @type {Index} */
  index = JSON.parse(document.getElementById("index")?.textContent ?? "");
  /** @type {Map<string, string>} The pieces that saves have brought, by key. */
  #saved = new Map();
  /** @type {Map<string, any>} */
  #parsed = new Map();

  /** @param {string} key */
  #textOf(key) {
    return this.#saved.get(key) ?? document.getElementById(`piece-${key}`)?.textContent ?? "";
  }

  /** @param {string} key */
  #parse(key) {
    return remembered(this.#parsed, key, () => JSON.parse(this.#textOf(key)));
  }

  /** @param {string} key @returns {AssetData} */
  asset(key) {
    return this.#parse(key);
  }

  /** @param {string} key @returns {PackData} */
  pack(key) {
    return this.#parse(key);
  }

  /** @param {string} key @returns {SetData} */
  set(key) {
    return this.#parse(key);
  }

  /** @param {string} key */
  bytes(key) {
    return decodeBytes(JSON.parse(this.#textOf(key)));
  }

  /** @param {AssetName} name */
  assetNamed({ pack, id }) {
    return this.asset(this.pack(pack).assets.find(([each]) => each === id)?.[1] ?? "");
  }

  /** The asset that a file is, or is one of the scripts of. @param {string} file */
  listingOf(file) {
    const { assets } = this.index;
    return assets.find((each) => each.file === file) ?? assets.find(({ scripts }) => scripts.includes(file));
  }

  /** Returns false, unchanged, if the save needs a piece from one that was missed. @param {Save} save */
  accept(save) {
    const pieces = Object.entries(save.pieces);
    const isKnown = (/** @type {string} */ key) => this.#saved.has(key) || document.getElementById(`piece-${key}`);
    if (!pieces.every(([key, text]) => text !== null || isKnown(key))) return false;
    for (const cache of [this.#saved, this.#parsed]) {
      for (const key of cache.keys()) if (!(key in save.pieces)) cache.delete(key);
    }
    for (const [key, text] of pieces) if (text !== null) this.#saved.set(key, text);
    this.index = JSON.parse(save.index);
    this.revision = save.revision;
    return true;
  }
}

/**
 * Keeps loading the script that `--watch` rewrites, and removes when it ends. A page that is opened as a file may not
 * fetch.
 * @param {string} sidecar
 * @param {(save: Save) => void} onSave
 */
function watchForSaves(sidecar, onSave) {
  document.addEventListener("cine-save", (event) => onSave(/** @type {CustomEvent<Save>} */ (event).detail));
  const look = () => {
    const script = html("script", { src: `./${encodeURIComponent(sidecar)}?${Date.now()}` });
    /** @param {Event} answer */
    const onAnswer = (answer) => {
      document.body.classList.toggle("unwatched", answer.type === "error");
      script.remove();
      setTimeout(look, POLL_INTERVAL);
    };
    for (const type of ["load", "error"]) script.addEventListener(type, onAnswer);
    document.head.append(script);
  };
  look();
}
