/** @typedef {{x: number, y: number, scale: number}} GraphFraming The point in the middle, and the zoom. */

/** A dialogue's graph, to pan, zoom, search and click. */
class Graph {
  #drawing = svg("g");
  #lens = svg("rect", { class: "lens" });
  #map = html("div", { class: "map" });
  element = html("div", { class: "chart", tabindex: 0, "aria-label": "Nodes; the arrow keys move between them" });
  #selected = 0;

  /**
   * @param {AssetData} asset
   * @param {Fault[]} faults
   * @param {{graph?: GraphFraming}} kept
   * @param {(node: number) => void} onPick
   */
  constructor(asset, faults, kept, onPick) {
    const nodes = asset.nodes ?? [];
    const lines = nodes.map(cardLines);
    this.asset = asset;
    this.nodes = nodes;
    this.kept = kept;
    this.onPick = onPick;
    this.layout = layOutGraph(nodes, asset.entries.map((entry) => entry.node), lines.map(cardHeight));
    const { slots, arrows } = this.layout;
    this.cards = nodes.map((node, index) => drawCard(asset, node, lines[index], slots[index], faultsAt(faults, node)));
    this.cards.forEach((card, index) => card.addEventListener("click", () => onPick(index)));
    this.paths = arrows.map((arrow) => svg("path", { class: arrow.isBack ? "arrow back" : "arrow", d: arrowPath(nodes[arrow.from], arrow, slots) }));
    const entries = asset.entries.map(({ name, node }) => svg("text", { class: "entry", x: slots[node].x - CARD_WIDTH / 2, y: slots[node].y - 6 }, [`▸ ${name}`]));
    populate(this.#drawing, {}, [...this.paths, ...this.cards, ...nodes.flatMap((node, index) => drawPorts(node, slots[index])), ...entries]);
    this.#markRoute(asset.longest ?? [], "longest");
    this.#markRoute([...(asset.loop ?? []), ...(asset.loop ?? []).slice(0, 1)], "loop");
    this.element.append(svg("svg", {}, [arrowHead(), this.#drawing]), this.#map);
    this.#drawMap();
    this.#listen();
  }

  get #framing() {
    return this.kept.graph ?? { x: 0, y: 0, scale: 1 };
  }

  /** @param {number[]} route @param {string} className */
  #markRoute(route, className) {
    const nodes = new Set(route);
    const steps = new Set(route.slice(1).map((to, index) => `${route[index]} ${to}`));
    this.cards.forEach((card, index) => card.classList.toggle(className, nodes.has(index)));
    this.layout.arrows.forEach(({ from, to }, index) => this.paths[index].classList.toggle(className, steps.has(`${from} ${to}`)));
  }

  #drawMap() {
    const { slots, width, height } = this.layout;
    const blocks = slots.map((slot, index) => {
      const box = { x: slot.x - CARD_WIDTH / 2, y: slot.y, width: CARD_WIDTH, height: slot.height };
      return svg("rect", { ...box, class: this.cards[index].getAttribute("class")?.replace("card", "block") });
    });
    this.#map.append(svg("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" }, [...blocks, this.#lens]));
    this.#map.style.width = `${clamp((170 * width) / height, 36, 130)}px`;
    this.#map.style.height = `${clamp((130 * height) / width, 36, 170)}px`;
    onScrub(this.#map, (event) => {
      const box = this.#map.getBoundingClientRect();
      const x = ((event.clientX - box.left) / box.width) * width;
      this.#frame({ ...this.#framing, x, y: ((event.clientY - box.top) / box.height) * height });
    });
  }

  #listen() {
    onDrag(this.element, (right, down) => this.#pan(-right, -down));
    this.element.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (!event.ctrlKey && !event.metaKey) return this.#pan(event.deltaX, event.deltaY);
      const box = this.element.getBoundingClientRect();
      this.zoom(Math.exp(-event.deltaY / 300), event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2);
    });
    this.element.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      const node = this.#neighbour(event.key);
      if (node !== undefined) this.onPick(node);
    });
  }

  /** Up and down follow arrows; left and right stay in the layer. @param {string} key */
  #neighbour(key) {
    const { slots, arrows } = this.layout;
    const here = slots[this.#selected];
    if (key === "ArrowDown") return arrows.find(({ from }) => from === this.#selected)?.to;
    if (key === "ArrowUp") return arrows.find(({ to, isBack }) => to === this.#selected && !isBack)?.from;
    const layer = [...slots.keys()].filter((node) => slots[node].layer === here.layer).sort((a, b) => slots[a].x - slots[b].x);
    return layer[layer.indexOf(this.#selected) + (key === "ArrowLeft" ? -1 : 1)];
  }

  /** @param {number} right @param {number} down */
  #pan(right, down) {
    const { x, y, scale } = this.#framing;
    this.#frame({ x: x + right / scale, y: y + down / scale, scale });
  }

  /** @param {GraphFraming} framing */
  #frame({ x, y, scale }) {
    const [width, height] = [this.element.clientWidth / scale, this.element.clientHeight / scale];
    /** Keeps the drawing in view, and in the middle where it fits. @type {(at: number, seen: number, whole: number) => number} */
    const within = (at, seen, whole) => (seen >= whole ? whole / 2 : clamp(at, seen / 2, whole - seen / 2));
    const framing = { x: within(x, width, this.layout.width), y: within(y, height, this.layout.height), scale };
    const [left, top] = [framing.x - width / 2, framing.y - height / 2];
    this.kept.graph = framing;
    this.#drawing.setAttribute("transform", `scale(${scale}) translate(${-left} ${-top})`);
    populate(this.#lens, { x: left, y: top, width, height }, []);
    this.#map.hidden = width >= this.layout.width - 1 && height >= this.layout.height - 1;
  }

  /** @param {number} factor @param {number} right @param {number} down The point that stays, from the middle. */
  zoom(factor, right = 0, down = 0) {
    const { x, y, scale } = this.#framing;
    const zoomed = clamp(scale * factor, Math.min(this.#wholeScale(), 1), 2);
    const shift = 1 / scale - 1 / zoomed;
    this.#frame({ x: x + right * shift, y: y + down * shift, scale: zoomed });
  }

  #wholeScale() {
    return Math.min(this.element.clientWidth / this.layout.width, this.element.clientHeight / this.layout.height);
  }

  /** Follows a change of size. At first, it is zoomed out only as far as its words can be read. */
  refresh() {
    if (this.element.clientWidth === 0) return;
    const { x, y } = this.layout.slots[this.#selected];
    this.#frame(this.kept.graph ?? { x, y, scale: clamp(this.element.clientWidth / this.layout.width, 0.85, 1) });
  }

  /** @param {number} node @param {number[]} trail The nodes of a play-through so far. */
  select(node, trail) {
    this.#selected = node;
    this.cards.forEach((card, index) => card.setAttribute("aria-pressed", String(index === node)));
    this.layout.arrows.forEach(({ from, to }, index) => this.paths[index].classList.toggle("near", from === node || to === node));
    this.#markRoute(trail, "walked");
    if (!this.kept.graph || this.element.clientWidth === 0) return;
    const { x, y, scale } = this.#framing;
    const slot = this.layout.slots[node];
    const across = Math.max(this.element.clientWidth / scale / 2 - CARD_WIDTH / 2 - 12, 0);
    const along = Math.max(this.element.clientHeight / scale / 2 - slot.height - 30, 0);
    this.#frame({ x: clamp(x, slot.x - across, slot.x + across), y: clamp(y, slot.y - along, slot.y + along), scale });
  }

  /** Dims the nodes that lack some words, and gives the next that has them. @param {string} words */
  search(words) {
    const wanted = words.trim().toLowerCase();
    const hits = this.nodes.map(({ id, text, speaker, ways }) => {
      const all = [id, text, speaker !== undefined && this.asset.cast[speaker].name, ...ways.flatMap((way) => [way.text, way.condition])];
      return all.some((each) => each && each.toLowerCase().includes(wanted));
    });
    this.cards.forEach((card, index) => card.classList.toggle("missed", !hits[index]));
    const next = hits.indexOf(true, this.#selected + 1);
    return next >= 0 ? next : hits.indexOf(true);
  }
}

/** @param {Graph} graph @param {Child[]} tools */
function graphPanel(graph, tools) {
  const search = html("input", { type: "search", placeholder: "Find", "aria-label": "Find a node" });
  search.addEventListener("input", () => graph.search(search.value));
  search.addEventListener("keydown", (event) => {
    const node = event.key === "Enter" ? graph.search(search.value) : -1;
    if (node >= 0) graph.onPick(node);
  });
  const legend = html("div", { class: "bar legend" }, [
    textSpan("longest", "longest route"),
    Boolean(graph.asset.loop?.length) && textSpan("loop", "endless loop"),
    textSpan("walked", "played"),
    html("i", { class: "gap" }),
    button({ title: "Zoom out" }, ["−"], () => graph.zoom(1 / 1.4)),
    button({ title: "Zoom in" }, ["+"], () => graph.zoom(1.4)),
    button({ title: "Show the whole graph" }, ["Fit"], () => graph.zoom(0)),
    button({ title: "Give the graph more room, or take it back" }, ["Wide"], () => graph.element.closest(".desk")?.classList.toggle("wide")),
  ]);
  return panel("graph", "Graph", [search, ...tools], [graph.element, legend]);
}
