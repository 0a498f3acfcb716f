// The panel beside the viewport that chooses the recording: a dialogue's graph, or a rig's cameras.

/**
 * @typedef {object} SidePanel
 * @property {HTMLElement} element
 * @property {() => void} open
 * @property {() => Child[]} details For the inspector, while no cue is selected.
 * @property {HTMLElement} [question] Shown in the viewport at the end of the recording.
 * @property {() => void} [refresh]
 * @property {() => void} [goOn]
 * @property {() => void} [close]
 */

/** How long a complete line stays in a play-through, in milliseconds. */
const READING_PAUSE = 700;

class DialoguePanel {
  question = html("div");
  /** Whether the end of a node leads on to the next. */
  #isContinuous = false;
  #timer = 0;

  /** @param {AssetPage} page */
  constructor(page) {
    const { asset, faults, place } = page;
    const nodes = asset.nodes ?? [];
    const kept = nodes.findIndex(({ id }) => id === place.node);
    const entries = html("select", { "aria-label": "Entry" }, asset.entries.map(({ name }) => new Option(name)));
    const title = asset.followsFlags ? "Play from an entry, choosing as you go" : "There are too many states to follow flags, so every option is offered";
    const start = button({ class: "primary", title }, ["Play through"], () => this.#playFrom(entries.selectedIndex));
    this.page = page;
    this.walk = new Playthrough(asset, kept >= 0 ? kept : (asset.entries[0]?.node ?? 0));
    this.graph = new Graph(asset, faults, place, (node) => this.#visit(node));
    this.element = graphPanel(this.graph, [asset.entries.length > 1 && entries, asset.starts && start]);
  }

  open() {
    this.#showNode();
    this.graph.refresh();
  }

  close() {
    clearTimeout(this.#timer);
  }

  refresh() {
    this.graph.refresh();
  }

  #showNode() {
    const { page, walk } = this;
    const node = walk.nodes[walk.node];
    clearTimeout(this.#timer);
    if (page.place.node !== node.id) page.place.window = undefined;
    page.place.node = node.id;
    refill(this.question, this.#onlyWay() === undefined ? choiceButtons(walk, (way) => this.#recording(way)) : []);
    this.graph.select(walk.node, this.#isContinuous ? walk.trail : []);
    page.show(node.take ?? emptyRecording());
    if (this.#isContinuous) page.playhead.play();
  }

  /** @param {number} node */
  #visit(node) {
    this.#isContinuous = false;
    this.walk = new Playthrough(this.page.asset, node);
    this.#showNode();
  }

  /** @param {number} entry */
  #playFrom(entry) {
    const { asset } = this.page;
    this.#isContinuous = true;
    this.walk = new Playthrough(asset, asset.entries[entry].node, asset.starts?.[entry]);
    this.#showNode();
  }

  /** @param {number} way */
  #recording(way) {
    this.#isContinuous = true;
    this.walk.recording(way);
    this.#showNode();
  }

  /** The way that a play-through takes by itself, if there is nothing to ask. */
  #onlyWay() {
    const ways = this.walk.openWays();
    const isAsked = this.walk.nodes[this.walk.node].exit === "choice" || ways.length !== 1;
    return this.#isContinuous && !isAsked ? ways[0] : undefined;
  }

  /** Call it at the end of a node. */
  goOn() {
    const { playhead } = this.page;
    const way = this.#onlyWay();
    if (way === undefined) return;
    const pause = this.walk.nodes[this.walk.node].line ? READING_PAUSE / playhead.speed : 0;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => playhead.time >= playhead.length && this.#recording(way), pause);
  }

  details() {
    const { listing, asset, faults } = this.page;
    const { nodes } = this.walk;
    const elsewhere = faults.filter((fault) => !nodes.some(({ subject }) => subject && fault.subject.startsWith(subject)));
    const own = nodeDetails(listing.file, asset, nodes[this.walk.node], faults, (node) => this.#visit(node));
    return [...own, ...faultCards(elsewhere)];
  }
}

class RigPanel {
  /** @param {AssetPage} page @param {RigCamera[]} cameras */
  constructor(page, cameras) {
    this.page = page;
    this.cameras = cameras;
    this.camera = cameras.find(({ name }) => name === page.place.node) ?? cameras.find(({ live }) => live) ?? cameras[0];
    this.buttons = cameras.map((camera) => {
      const { body, priority } = camera.fields;
      const about = String(body).replace("_", " ") + (priority === undefined ? "" : ` · priority ${priority}`);
      const heading = html("b", {}, [camera.name, camera.live && textSpan("badge good", "live")]);
      return button({}, [heading, textSpan("dim", about)], () => {
        this.camera = camera;
        Object.assign(page.place, { through: undefined, window: undefined });
        this.open();
      });
    });
    this.element = panel("cameras", "Cameras", [], [html("div", { class: "list" }, this.buttons)]);
  }

  open() {
    this.page.place.node = this.camera.name;
    this.buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(this.cameras[index] === this.camera)));
    this.page.show(recordingThrough(this.page.asset, this.camera));
  }

  details() {
    const { listing, asset, faults } = this.page;
    return [...cueDetails(listing.file, asset, recordingThrough(asset, this.camera).cues[0], []), ...faultCards(faults)];
  }
}
