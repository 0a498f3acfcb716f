/** The source for a dialogue that cannot play, which has only its graph. */
class FaultyStory {
  #node = 0;

  /** @param {AssetPage} page */
  constructor(page) {
    this.page = page;
    this.graphPanel = new GraphPanel(page, (_, node) => this.#visit(node));
    this.panels = [this.graphPanel.element];
  }

  open() {
    const { asset, place, listing } = this.page;
    const named = asset.nodes.findIndex(({ id }) => id === place.node);
    if (place.node !== undefined && named < 0) this.page.say(`There is no node “${place.node}” in ${listing.file}.`);
    this.#visit(named >= 0 ? named : (asset.entries[0]?.node ?? 0));
  }

  /** @param {number} node */
  #visit(node) {
    const { asset, place } = this.page;
    this.#node = node;
    Object.assign(place, { node: asset.nodes[node].id, step: undefined });
    this.graphPanel.select(asset, node, []);
    this.page.show(emptyTake(asset));
  }

  /** @param {Fault} fault */
  goToFault(fault) {
    const { asset } = this.page;
    this.#visit(Math.max(placeFinder(asset, asset.nodes)(fault), 0));
  }

  resize() {
    this.graphPanel.graph.draw();
  }

  details() {
    return nodeDetails(this.page.asset, this.#node, (node) => this.#visit(node));
  }
}
