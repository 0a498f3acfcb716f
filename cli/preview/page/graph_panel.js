// The panel around a dialogue's graph: its search, its legend and its zoom.

const MOST_HITS_LISTED = 40;

/** The nodes that have some words, each with the text that has them. @param {AssetData} asset @param {string} words */
function findNodes({ nodes, cast }, words) {
  const wanted = searchForm(words.trim());
  return nodes.flatMap(({ id, title = id, text, speaker, ways }, node) => {
    const options = ways.flatMap((way) => [way.text, way.condition]);
    const texts = [text, ...options, speaker !== undefined && cast[speaker].name, id === title && id];
    const hit = texts.find((each) => each && searchForm(each).includes(wanted));
    return hit ? [{ node, title, text: options.includes(hit) ? hit : (text ?? "") }] : [];
  });
}

class GraphPanel {
  #search = html("input", { type: "search", placeholder: "Find (/)", "aria-label": "Find a node" });
  #hits = html("div", { class: "hits" });
  #body = html("div", { class: "body" });
  #loop = textSpan("loop", "loop");
  /** @type {Map<AssetData, Graph>} */
  #graphs = new Map();
  /** How often Enter has gone to the next hit. */
  #hitsTaken = 0;

  /** @param {AssetPage} page @param {(asset: AssetData, node: number) => void} onPick */
  constructor(page, onPick) {
    this.page = page;
    this.onPick = onPick;
    this.graph = this.#graphOf(page.asset);
    this.#search.addEventListener("input", () => this.#find());
    this.#search.addEventListener("keydown", ({ key }) => {
      const hits = this.#hits.querySelectorAll("button");
      if (key === "Enter") hits[this.#hitsTaken++ % hits.length]?.click();
      if (key === "ArrowDown") hits[0]?.focus();
    });
    const legend = html("div", { class: "bar legend" }, [
      textSpan("longest", "longest"),
      this.#loop,
      textSpan("walked", "played"),
      html("i", { class: "gap" }),
      button({ title: "Zoom out" }, ["−"], () => this.graph.zoom(1 / 1.4)),
      button({ title: "Zoom in" }, ["+"], () => this.graph.zoom(1.4)),
      button({ title: "Show the whole graph, or go back" }, ["Fit"], () => this.graph.toggleOverview()),
      button({ title: "Give the graph more room, or take it back" }, ["Wide"], () => {
        page.place.isWide = page.element.classList.toggle("wide");
      }),
    ]);
    this.element = panel("graph", "Graph", [this.#search], [this.#hits, this.#body, legend]);
  }

  /** @param {AssetData} asset */
  #graphOf(asset) {
    const { page } = this;
    const kept = asset === page.asset ? page.place : {};
    const make = () => new Graph(asset, faultsOf(page.store, asset.file), kept, (node) => this.onPick(asset, node));
    return remembered(this.#graphs, asset, make);
  }

  /**
   * Shows the graph of the dialogue that is playing.
   * @param {AssetData} asset
   * @param {number} node
   * @param {number[]} walked
   */
  select(asset, node, walked) {
    this.graph = this.#graphOf(asset);
    if (!this.graph.element.isConnected) {
      this.#body.replaceChildren(this.graph.element);
      this.#find();
    }
    this.#loop.hidden = asset.loop.length === 0;
    this.graph.select(node, walked);
  }

  #find() {
    const { graph } = this;
    const words = this.#search.value.trim();
    this.#hitsTaken = 0;
    const hits = words ? findNodes(graph.asset, words) : [];
    const rows = hits
      .slice(0, MOST_HITS_LISTED)
      .map(({ node, title, text }) =>
        button({}, [html("b", { dir: "auto" }, [title]), html("span", { dir: "auto" }, [text])], () =>
          graph.zoomTo(node),
        ),
      );
    const count =
      hits.length > MOST_HITS_LISTED ? `The first ${MOST_HITS_LISTED} of ${hits.length}` : `${hits.length} found`;
    refill(this.#hits, words ? [html("p", { class: "dim", role: "status" }, [count]), ...rows] : []);
    graph.found = words ? new Set(hits.map(({ node }) => graph.chart.cardOfNode[node])) : null;
    graph.draw();
  }
}
