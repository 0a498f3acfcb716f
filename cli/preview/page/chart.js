// The cards of a dialogue's graph. Each is a node; or for Yarn, one of the writer's nodes with all its lines.

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} kind
 * @property {string} role
 * @property {string} [color]
 * @property {string} text It takes up to two lines.
 * @property {string[]} rows
 * @property {boolean} isNumbered Its ways are listed, and numbered where they leave it.
 * @property {(number | undefined)[]} ways The cards that they lead to.
 * @property {number} node The node that a click on it leads to.
 *
 * @typedef {{cards: Card[], cardOfNode: number[], entries: {name: string, card: number}[]}} Chart
 */

const MOST_WAYS_LISTED = 8;

/** @param {StoryNode} node @param {Transition} way */
function transitionLabel(node, { text, condition, once, pick }) {
  const terms = [pick, condition && `if ${condition}`, once && "once"].filter(Boolean).join(", ");
  if (text !== undefined) return terms ? `${text} (${isolated(terms)})` : text;
  return terms || (node.exit === "branch" ? "else" : "next");
}

/** @param {string[]} labels */
function listedWays(labels) {
  const left = labels.length - MOST_WAYS_LISTED;
  return [...labels.slice(0, MOST_WAYS_LISTED), ...(left > 0 ? [`and ${left} more`] : [])];
}

/**
 * A cue as it is written on its first line, or else the name of its action.
 * @param {AssetData} asset
 * @param {WrittenCue} cue
 */
function writtenForm(asset, cue) {
  const [line, column] = cue.span;
  const written = sourceOf(asset, cue).lines[line - 1] ?? "";
  let text = "";
  let depth = 0;
  // A file that is all on one line would be read through for each cue.
  for (const letter of written.length > 1000 ? [] : [...written].slice(column - 1)) {
    depth += Number("([{".includes(letter)) - Number(")]}".includes(letter));
    if (depth < 0 || (depth === 0 && letter === ",")) break;
    text += letter;
  }
  return text.trim().length > 2 ? text : cue.action.replaceAll("_", " ");
}

/** @param {AssetData} asset @param {StoryNode} node @param {number} index @returns {Card} */
function cardOfNode(asset, node, index) {
  const { id, line, exit, speaker, ways } = node;
  const kind = line ? "line" : exit === "next" ? "do" : exit;
  const isNumbered = exit === "choice" || exit === "branch";
  const actions = line ? [] : (node.timeline ?? []).slice(0, 3).map((cue) => writtenForm(asset, cue));
  return {
    id,
    kind,
    role: speaker === undefined ? kind : asset.cast[speaker].name,
    color: speaker === undefined ? undefined : nameColor(asset, speaker),
    text: node.text ?? "",
    rows: isNumbered ? listedWays(ways.map((way) => transitionLabel(node, way))) : actions,
    isNumbered,
    ways: ways.map(({ to }) => to),
    node: index,
  };
}

/** @param {AssetData} asset @returns {Chart} */
function yarnChart({ nodes, entries, yarnLinks = [] }) {
  /** @type {Map<string | undefined, number>} */
  const byTitle = new Map();
  const cardOf = nodes.map(({ title }) => remembered(byTitle, title, () => byTitle.size));
  const parts = groupBy([...nodes.keys()], (node) => nodes[node].title);
  const links = groupBy(yarnLinks, ({ from }) => from);
  const cards = [...parts].map(([title = "", own]) => {
    const lines = own.filter((node) => nodes[node].line);
    const labelled = new Map(
      (links.get(title) ?? []).map((link) => [`${link.isDetour ? "detour" : "jump"} ${link.written}`, link.to]),
    );
    const ways = [...labelled.values()].map((to) => (to === undefined ? undefined : byTitle.get(to)));
    const role = counted(lines.length, "line");
    const text = nodes[lines[0]]?.text ?? "";
    return {
      id: title,
      kind: "title",
      role,
      text,
      rows: listedWays([...labelled.keys()]),
      isNumbered: true,
      ways,
      node: own[0],
    };
  });
  return {
    cards,
    cardOfNode: cardOf,
    entries: entries.slice(0, 1).map(({ node }) => ({ name: "start", card: cardOf[node] })),
  };
}

/** @param {AssetData} asset @returns {Chart} */
function chartOf(asset) {
  if (asset.yarnLinks) return yarnChart(asset);
  return {
    cards: asset.nodes.map((node, index) => cardOfNode(asset, node, index)),
    cardOfNode: [...asset.nodes.keys()],
    entries: asset.entries.map(({ name, node }) => ({ name, card: node })),
  };
}
