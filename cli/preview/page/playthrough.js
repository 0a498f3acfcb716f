/**
 * A way through a dialogue, along the states that cine's analysis of its flags has found. As the
 * game's own flags are unknown, it keeps every state that fits the choices so far.
 */
class Playthrough {
  /** @param {AssetData} asset @param {number} node @param {number} [state] Else any in which the node can be. */
  constructor(asset, node, state) {
    this.nodes = asset.nodes ?? [];
    this.all = asset.states ?? [];
    this.trail = [node];
    this.states = state === undefined ? [...this.all.keys()].filter((each) => this.all[each][0] === node) : [state];
  }

  get node() {
    return this.trail[this.trail.length - 1];
  }

  /** @param {number} way */
  #statesAfter(way) {
    const found = new Set();
    for (const state of this.states) {
      const row = this.all[state];
      for (let at = 1; at < row.length; at += 2) {
        if (row[at] === way) found.add(row[at + 1]);
      }
    }
    return [...found];
  }

  /** The ways that can be taken from here. At a node that no route reaches, that is all of them. */
  openWays() {
    const { ways } = this.nodes[this.node];
    const isOpen = (/** @type {number} */ way) => this.states.length === 0 || this.#statesAfter(way).length > 0;
    return [...ways.keys()].filter((way) => ways[way].to !== undefined && isOpen(way));
  }

  /** @param {number} way */
  recording(way) {
    const to = Number(this.nodes[this.node].ways[way].to);
    this.states = this.#statesAfter(way);
    this.trail.push(to);
  }
}

/**
 * What is asked at the end of a node: a choice, or a branch that the game's flags would decide.
 * @param {Playthrough} walk
 * @param {(way: number) => void} choose
 * @returns {Child[]}
 */
function choiceButtons(walk, choose) {
  const node = walk.nodes[walk.node];
  const open = walk.openWays();
  if (node.exit === "end") return [node.line ? null : html("p", {}, ["The end"])];
  if (node.exit === "next") return [];
  const prompt = node.exit === "branch" ? "The story's state decides. Which way?" : !node.line && node.text;
  const buttons = node.ways.map((way, index) => {
    const attributes = { disabled: open.includes(index) ? undefined : true, "data-key": index + 1 };
    return button(attributes, [html("kbd", {}, [String(index + 1)]), transitionLabel(node, way)], () => choose(index));
  });
  return [prompt && html("p", { dir: "auto" }, [prompt]), ...buttons];
}
