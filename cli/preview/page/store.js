/** How often the page looks for a save, in milliseconds. */
const POLL_INTERVAL = 150;

/** The page's data. An asset is parsed only when it is opened. */
class Store {
  revision = document.body.dataset.revision;
  /** @type {Index} */
  index = JSON.parse(document.getElementById("index")?.textContent ?? "");
  /** @type {Map<string, string>} The asset data that saves have brought, by key. */
  #saved = new Map();

  /** @param {string} key */
  #textOf(key) {
    return this.#saved.get(key) ?? document.getElementById(`piece-${key}`)?.textContent;
  }

  /** @param {string | undefined} key @returns {AssetData | null} */
  asset(key) {
    return JSON.parse((key && this.#textOf(key)) || "null");
  }

  /** Returns false, unchanged, if the save needs an asset from one that was missed. @param {Save} save */
  recording(save) {
    /** @type {Index} */
    const index = JSON.parse(save.index);
    const keys = new Set(index.assets.flatMap(({ piece, rig }) => [piece ?? [], rig ?? []].flat()));
    if (![...keys].every((key) => key in save.pieces || this.#textOf(key))) return false;
    const known = [...this.#saved, ...Object.entries(save.pieces)];
    this.#saved = new Map(known.filter(([key]) => keys.has(key)));
    this.index = index;
    this.revision = save.revision;
    return true;
  }
}

/**
 * Keeps loading the script that `--watch` rewrites, and removes when it ends. A page that is opened as a file may not fetch.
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
