/** A label in an overview is at most this many pixels wide. */
const WIDEST_LABEL = 96;

/** The cards that some nodes are on, and the arrows between them. @param {Chart} chart @param {number[]} nodes */
function routeOnChart({ cardOfNode: cardOf }, nodes) {
  const cards = nodes.map((node) => cardOf[node]);
  return { cards: new Set(cards), arrows: new Set(cards.slice(1).map((to, index) => `${cards[index]} ${to}`)) };
}

/** A dialogue's graph, to pan, zoom and click. Only the cards that are in view are elements. */
class Graph {
  #canvas = html("canvas");
  element = html("div", { class: "chart", tabindex: 0, "aria-label": "Nodes; the arrow keys move between them" }, [
    this.#canvas,
  ]);
  /** @type {Set<number> | null} The cards that a search has found. */
  found = null;
  #selected = 0;
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();
  /** @type {Map<Arrow, Path2D>} */
  #paths = new Map();

  /**
   * @param {AssetData} asset
   * @param {Fault[]} faults
   * @param {{graph?: GraphFraming}} kept
   * @param {(node: number) => void} onPick
   */
  constructor(asset, faults, kept, onPick) {
    const chart = chartOf(asset);
    this.asset = asset;
    this.chart = chart;
    this.kept = kept;
    this.onPick = onPick;
    this.layout = layOutGraph(
      chart.cards,
      chart.entries.map(({ card }) => card),
      chart.cards.map(cardHeight),
    );
    const nodeOf = placeFinder(asset, asset.nodes);
    this.faults = groupBy(faults, (fault) => chart.cardOfNode[nodeOf(fault)]);
    this.entries = groupBy(chart.entries, ({ card }) => card);
    this.routes = {
      walked: routeOnChart(chart, []),
      longest: routeOnChart(chart, asset.longest),
      loop: routeOnChart(chart, [...asset.loop, ...asset.loop.slice(0, 1)]),
    };
    this.#listen();
  }

  get #size() {
    return [this.element.clientWidth, this.element.clientHeight];
  }

  /** At first, it is zoomed out only as far as its words can be read. @returns {GraphFraming} */
  get #framing() {
    const { x, y } = this.layout.slots[this.#selected];
    return this.kept.graph ?? { x, y, scale: clamp(this.#size[0] / this.layout.width, 0.85, 1) };
  }

  #listen() {
    onDrag(this.element, (right, down) => this.#pan(-right, -down));
    this.element.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (!event.ctrlKey && !event.metaKey) return this.#pan(event.deltaX, event.deltaY);
      const box = this.element.getBoundingClientRect();
      this.zoom(
        Math.exp(-event.deltaY / 300),
        event.clientX - box.left - box.width / 2,
        event.clientY - box.top - box.height / 2,
      );
    });
    this.element.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      const card = this.#neighbour(event.key);
      if (card !== undefined) this.onPick(this.chart.cards[card].node);
    });
  }

  /** Up and down follow arrows; left and right stay in the layer. @param {string} key */
  #neighbour(key) {
    const { slots, arrows } = this.layout;
    const here = slots[this.#selected];
    if (key === "ArrowDown") return arrows.find(({ from }) => from === this.#selected)?.to;
    if (key === "ArrowUp") return arrows.find(({ to, isBack }) => to === this.#selected && !isBack)?.from;
    const layer = [...slots.keys()]
      .filter((card) => slots[card].layer === here.layer)
      .sort((a, b) => slots[a].x - slots[b].x);
    return layer[layer.indexOf(this.#selected) + (key === "ArrowLeft" ? -1 : 1)];
  }

  /** @param {number} right @param {number} down */
  #pan(right, down) {
    const { x, y, scale, isOverview } = this.#framing;
    if (!isOverview) this.#frame({ x: x + right / scale, y: y + down / scale, scale });
  }

  /** @param {GraphFraming} framing */
  #frame(framing) {
    this.element.classList.remove("crowded");
    if (this.#size[0] > 0) this.kept.graph = keptInView(framing, this.layout, this.#size);
    this.draw();
  }

  /** @param {number} factor @param {number} right @param {number} down The point that stays, from the middle. */
  zoom(factor, right = 0, down = 0) {
    const { x, y, scale } = this.#framing;
    const zoomed = clamp(scale * factor, 0.15, 2);
    const shift = 1 / scale - 1 / zoomed;
    this.#frame({ x: x + right * shift, y: y + down * shift, scale: zoomed });
  }

  /** Picks a node, and shows its card at full size. @param {number} node */
  zoomTo(node) {
    this.#frame({ ...this.layout.slots[this.chart.cardOfNode[node]], scale: 1 });
    this.onPick(node);
  }

  /** Shows the whole graph, or goes back. One that is crowded takes the room of other panels meanwhile. */
  toggleOverview() {
    const framing = this.#framing;
    if (framing.isOverview) return this.#frame(framing);
    this.kept.graph = { ...framing, isOverview: true };
    this.element.classList.toggle("crowded", overviewStrips(this.layout, this.#size)[0].scale < 0.35);
    this.draw();
  }

  /** @param {number} node @param {number[]} walked The nodes of the play so far. */
  select(node, walked) {
    this.#selected = this.chart.cardOfNode[node];
    this.routes.walked = routeOnChart(this.chart, walked);
    const { x, y, scale, isOverview } = this.#framing;
    if (isOverview) return this.draw();
    const slot = this.layout.slots[this.#selected];
    const across = Math.max(this.#size[0] / scale / 2 - CARD_WIDTH / 2 - 12, 0);
    const along = Math.max(this.#size[1] / scale / 2 - slot.height - 30, 0);
    this.#frame({ x: clamp(x, slot.x - across, slot.x + across), y: clamp(y, slot.y - along, slot.y + along), scale });
  }

  draw() {
    const { slots } = this.layout;
    const [width] = this.#size;
    if (width === 0) return;
    const context = freshContext(this.#canvas);
    const framing = this.#framing;
    const strips = stripsOf(
      framing.isOverview ? framing : keptInView(framing, this.layout, this.#size),
      this.layout,
      this.#size,
    );
    const { scale } = strips[0];
    const hasCards = scale >= LEAST_CARD_SCALE;
    const placed = strips.flatMap((strip) => {
      const cards = [...slots.keys()].filter((card) => {
        const { x, y, height } = slots[card];
        return [x, y + height / 2].every((at, axis) => at >= strip.least[axis] && at < strip.most[axis]);
      });
      this.#drawStrip(context, strip, cards, hasCards);
      return cards.map((card) => {
        const { x, y, height } = slots[card];
        return { card, at: [strip.shift[0] + x * scale, strip.shift[1] + (y + height / 2) * scale] };
      });
    });
    this.#place(hasCards ? placed : this.#chooseLabels(placed), hasCards ? scale : 0);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Strip} strip
   * @param {number[]} cards
   * @param {boolean} hasCards
   */
  #drawStrip(context, { least, most, scale, shift }, cards, hasCards) {
    const { slots, arrows } = this.layout;
    context.save();
    context.transform(scale, 0, 0, scale, shift[0], shift[1]);
    context.beginPath();
    context.rect(least[0], least[1], most[0] - least[0], most[1] - least[1]);
    context.clip();
    for (const arrow of arrows) {
      const ends = [slots[arrow.from].y, slots[arrow.to].y];
      if (Math.min(...ends) > most[1] || Math.max(...ends) < least[1] - 200) continue;
      const style = this.#styleOf(arrow);
      Object.assign(context, { strokeStyle: style.color, lineWidth: style.width / Math.min(scale * 2, 1) });
      context.setLineDash(arrow.isBack ? [5, 4] : []);
      context.stroke(remembered(this.#paths, arrow, () => arrowPath(this.chart.cards[arrow.from], arrow, slots)));
    }
    context.setLineDash([]);
    for (const card of cards) {
      const { x, y, height } = slots[card];
      context.fillStyle = "#364056";
      if (hasCards) drawPorts(context, this.chart.cards[card], slots[card]);
      else context.fillRect(x - CARD_WIDTH / 2, y, CARD_WIDTH, height);
    }
    context.restore();
  }

  /** @param {Arrow} arrow */
  #styleOf({ from, to }) {
    const route = /** @type {const} */ (["walked", "longest", "loop"]).find((name) =>
      this.routes[name].arrows.has(`${from} ${to}`),
    );
    return ARROW_STYLES[route ?? (from === this.#selected || to === this.#selected ? "near" : "plain")];
  }

  /**
   * Where there is no room for every label, those that tell most come first.
   * @param {{card: number, at: number[]}[]} placed
   */
  #chooseLabels(placed) {
    const { cards } = this.chart;
    const rank = (/** @type {number} */ card) =>
      [
        card === this.#selected,
        this.found?.has(card),
        this.faults.has(card),
        this.entries.has(card),
        cards[card].isNumbered,
        true,
      ].indexOf(true);
    const widthOf = (/** @type {number} */ card) =>
      Math.min(MEASURE.measureText(cards[card].id).width + 8, WIDEST_LABEL);
    const labels = placed.map((each) => ({ ...each, rank: rank(each.card), width: widthOf(each.card) }));
    return withoutOverlaps(labels.sort((a, b) => a.rank - b.rank));
  }

  /** @param {{card: number, at: number[]}[]} placed @param {number} scale 0 for labels in place of cards. */
  #place(placed, scale) {
    const form = scale > 0 ? "card" : "label";
    const wanted = new Set(placed.map(({ card }) => `${form} ${card}`));
    for (const [key, element] of this.#shown) {
      if (!wanted.has(key) && this.#shown.delete(key)) element.remove();
    }
    for (const { card, at } of placed) {
      const element = remembered(this.#shown, `${form} ${card}`, () =>
        this.element.appendChild(this.#makeCard(card, form)),
      );
      element.style.transform = `translate(${at[0]}px, ${at[1]}px) translate(-50%, -50%) scale(${scale || 1})`;
      element.setAttribute("aria-pressed", String(card === this.#selected));
      element.classList.toggle("walked", this.routes.walked.cards.has(card));
      element.classList.toggle("missed", this.found !== null && !this.found.has(card));
    }
  }

  /** @param {number} index @param {string} form */
  #makeCard(index, form) {
    const card = this.chart.cards[index];
    const faults = this.faults.get(index) ?? [];
    const severity = faults.some(isError) ? "error" : (faults[0]?.severity ?? "");
    const entry = this.entries
      .get(index)
      ?.map(({ name }) => name)
      .join(", ");
    const attributes = {
      class: `${form} is-${card.kind} ${severity} ${this.routes.longest.cards.has(index) ? "longest" : ""}`,
      style: card.color && `--tone: ${card.color}`,
      title: [card.id, card.text, ...faults.map(({ message }) => message)].filter(Boolean).join("\n"),
      dir: form === "label" ? "auto" : "ltr",
      tabindex: -1,
      "aria-label": card.id,
    };
    const parts =
      form === "card"
        ? [entry && textSpan("entry", `▸ ${entry}`), ...cardParts(card, this.layout.slots[index])]
        : [card.id];
    return button(attributes, parts, () => {
      this.element.focus();
      if (form === "label") this.zoomTo(card.node);
      else this.onPick(card.node);
    });
  }
}
