// The panel beside the viewport that chooses the take: a dialogue's graph, or a rig's cameras.

/**
 * @typedef {object} Side
 * @property {HTMLElement} element
 * @property {() => void} open
 * @property {() => Child[]} details For the inspector, while no cue is selected.
 * @property {HTMLElement} [question] Shown in the viewport at the end of the take.
 * @property {() => void} [refresh]
 * @property {() => void} [goOn]
 * @property {() => void} [close]
 */

/** How long a complete line stays in a play-through, in milliseconds. */
const READING_PAUSE = 700;

class StorySide {
  question = html("div");
  /** Whether the end of a node leads on to the next. */
  #isContinuous = false;
  #timer = 0;

  /** @param {Desk} desk */
  constructor(desk) {
    const { piece, faults, place } = desk;
    const nodes = piece.nodes ?? [];
    const kept = nodes.findIndex(({ id }) => id === place.node);
    const entries = html("select", { "aria-label": "Entry" }, piece.entries.map(({ name }) => new Option(name)));
    const title = piece.followsFlags ? "Play from an entry, choosing as you go" : "There are too many states to follow flags, so every option is offered";
    const start = button({ class: "primary", title }, ["Play through"], () => this.#playFrom(entries.selectedIndex));
    this.desk = desk;
    this.walk = new Playthrough(piece, kept >= 0 ? kept : (piece.entries[0]?.node ?? 0));
    this.graph = new Graph(piece, faults, place, (node) => this.#visit(node));
    this.element = graphPanel(this.graph, [piece.entries.length > 1 && entries, piece.starts && start]);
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
    const { desk, walk } = this;
    const node = walk.nodes[walk.node];
    clearTimeout(this.#timer);
    if (desk.place.node !== node.id) desk.place.window = undefined;
    desk.place.node = node.id;
    refill(this.question, this.#onlyWay() === undefined ? choiceButtons(walk, (way) => this.#take(way)) : []);
    this.graph.select(walk.node, this.#isContinuous ? walk.trail : []);
    desk.show(node.take ?? emptyTake());
    if (this.#isContinuous) desk.playhead.play();
  }

  /** @param {number} node */
  #visit(node) {
    this.#isContinuous = false;
    this.walk = new Playthrough(this.desk.piece, node);
    this.#showNode();
  }

  /** @param {number} entry */
  #playFrom(entry) {
    const { piece } = this.desk;
    this.#isContinuous = true;
    this.walk = new Playthrough(piece, piece.entries[entry].node, piece.starts?.[entry]);
    this.#showNode();
  }

  /** @param {number} way */
  #take(way) {
    this.#isContinuous = true;
    this.walk.take(way);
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
    const { playhead } = this.desk;
    const way = this.#onlyWay();
    if (way === undefined) return;
    const pause = this.walk.nodes[this.walk.node].line ? READING_PAUSE / playhead.speed : 0;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => playhead.time >= playhead.length && this.#take(way), pause);
  }

  details() {
    const { listing, piece, faults } = this.desk;
    const { nodes } = this.walk;
    const elsewhere = faults.filter((fault) => !nodes.some(({ subject }) => subject && fault.subject.startsWith(subject)));
    const own = nodeDetails(listing.file, piece, nodes[this.walk.node], faults, (node) => this.#visit(node));
    return [...own, ...faultCards(elsewhere)];
  }
}

class RigSide {
  /** @param {Desk} desk @param {RigCamera[]} cameras */
  constructor(desk, cameras) {
    this.desk = desk;
    this.cameras = cameras;
    this.camera = cameras.find(({ name }) => name === desk.place.node) ?? cameras.find(({ live }) => live) ?? cameras[0];
    this.buttons = cameras.map((camera) => {
      const { body, priority } = camera.fields;
      const about = String(body).replace("_", " ") + (priority === undefined ? "" : ` · priority ${priority}`);
      const heading = html("b", {}, [camera.name, camera.live && textSpan("badge good", "live")]);
      return button({}, [heading, textSpan("dim", about)], () => {
        this.camera = camera;
        Object.assign(desk.place, { through: undefined, window: undefined });
        this.open();
      });
    });
    this.element = panel("cameras", "Cameras", [], [html("div", { class: "list" }, this.buttons)]);
  }

  open() {
    this.desk.place.node = this.camera.name;
    this.buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(this.cameras[index] === this.camera)));
    this.desk.show(takeThrough(this.desk.piece, this.camera));
  }

  details() {
    const { listing, piece, faults } = this.desk;
    return [...cueDetails(listing.file, piece, takeThrough(piece, this.camera).cues[0], []), ...faultCards(faults)];
  }
}
