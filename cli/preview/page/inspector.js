// The fields and the source of what is selected.

/** Of one of a Yarn writer's nodes, so many lines show on each side of the one that is playing. */
const SCRIPT_LINES = 100;

/** @type {WeakMap<object, string[]>} */
const SOURCE_LINES = new WeakMap();

/** @param {AssetData} asset @param {Place} place */
function sourceOf({ sources }, { source = 0 }) {
  const { file, text } = sources[source];
  return { file, lines: remembered(SOURCE_LINES, sources[source], () => (text ? text.split("\n") : [])) };
}

/** @param {[string, Child][]} rows */
function fieldList(rows) {
  return html(
    "dl",
    {},
    rows.flatMap(([key, value]) => [html("dt", {}, [key]), html("dd", { dir: "auto" }, [value])]),
  );
}

/**
 * One line of a source, with what a span covers marked.
 * @param {string} text
 * @param {number} number
 * @param {Span} span
 */
function sourceLine(text, number, [firstLine, firstColumn, lastLine, lastColumn]) {
  const letters = [...text.trimEnd()];
  const isInside = number >= firstLine && number <= lastLine;
  const from = number === firstLine ? firstColumn - 1 : 0;
  const to = !isInside ? 0 : number === lastLine ? lastColumn - 1 : letters.length;
  const part = (/** @type {number} */ begin, /** @type {number} */ end) =>
    letters.slice(begin, Math.min(end, begin + 400)).join("");
  const parts = [
    part(Math.max(from - 80, 0), from),
    to > from && html("mark", {}, [part(from, to)]),
    part(to, to + 160),
  ];
  return html("div", { class: isInside ? "here" : "" }, [textSpan("number", String(number)), html("code", {}, parts)]);
}

/** @param {AssetData} asset @param {Place} place */
function sourceExcerpt(asset, place) {
  const { span } = place;
  const { file, lines: all } = sourceOf(asset, place);
  const first = Math.max(span[0] - 1, 1);
  const lines = all.slice(first - 1, clamp(span[2], span[0] + 2, span[0] + 6));
  const indent = Math.min(...lines.map((text) => text.search(/\S/)).filter((column) => column >= 0), span[1] - 1);
  const moved = [span[0], span[1] - indent, span[2], span[3] - indent];
  return [
    html("p", { class: "where" }, [`${file}:${span[0]}:${span[1]}`]),
    html(
      "div",
      { class: "source" },
      lines.map((text, offset) => sourceLine(text.slice(indent), first + offset, moved)),
    ),
  ];
}

/** @param {Candidate[]} candidates */
function candidateList(candidates) {
  /** @type {[string, Child][]} */
  const rows = candidates.map(({ shot, valid, score }) => [shot, valid ? `scores ${score} of 6` : "blocked"]);
  return rows.length > 0 ? [html("h4", {}, ["Coverage candidates"]), fieldList(rows)] : [];
}

/** @param {AssetData} asset @param {Cue} cue @returns {Child[]} */
function cueDetails(asset, cue) {
  const lasts = (cue.until ?? cue.time) - cue.time;
  /** @type {[string, Child][]} */
  const rows = [["time", timecode(cue.time)]];
  if (lasts > 0) rows.push([cue.holds ? "holds for" : "lasts", formatDuration(lasts)]);
  for (const [key, value] of Object.entries(cue.fields)) {
    const isEmpty = Array.isArray(value) && value.length === 0;
    if (key !== "node" && key !== "index" && !isEmpty) rows.push([key, formatValue(value)]);
  }
  return [
    html("h3", {}, [cue.name, textSpan("dim", cue.subject ?? "")]),
    fieldList(rows),
    ...sourceExcerpt(asset, cue),
    ...candidateList(cue.candidates ?? []),
  ];
}

/**
 * The writer's node that a line is in. A click on another line goes there.
 * @param {AssetData} asset
 * @param {StoryNode} node
 * @param {(node: number) => void} visit
 */
function scriptDetails(asset, node, visit) {
  const { span, source, title } = node;
  const { file, lines } = sourceOf(asset, node);
  const isLast = (/** @type {number} */ number) => lines[number - 1].trim() === "===";
  let [first, last] = [Math.min(span[0], lines.length + 1), Math.min(span[0], lines.length)];
  while (first > Math.max(span[0] - SCRIPT_LINES, 1) && !isLast(first - 1)) first -= 1;
  while (last < Math.min(span[0] + SCRIPT_LINES, lines.length) && !isLast(last)) last += 1;
  const own = [...asset.nodes.entries()].filter(
    ([, each]) => each.title === title && each.source === source && !each.isGenerated,
  );
  const nodesAt = groupBy(own, ([, each]) => each.span[0]);
  const rows = lines.slice(first - 1, last).map((text, offset) => {
    const row = sourceLine(text, first + offset, span);
    const there = nodesAt.get(first + offset);
    return there ? button({ class: row.className }, [...row.childNodes], () => visit(there[0][0])) : row;
  });
  return [
    html("h3", { dir: "auto" }, [title]),
    html("p", { class: "where" }, [`${file}:${span[0]}`]),
    html("div", { class: "source script" }, rows),
  ];
}

/** @param {AssetData} asset @param {number} index @param {(node: number) => void} visit @returns {Child[]} */
function nodeDetails(asset, index, visit) {
  const node = asset.nodes[index];
  if (node.title !== undefined) return scriptDetails(asset, node, visit);
  /** @type {[string, Child][]} */
  const rows = [];
  if (node.speaker !== undefined) rows.push(["speaker", asset.cast[node.speaker].name]);
  if (node.text !== undefined) rows.push([node.line ? "text" : "prompt", node.text]);
  for (const way of node.ways) {
    const { to } = way;
    const target = to === undefined ? "nowhere" : button({ class: "link" }, [asset.nodes[to].id], () => visit(to));
    rows.push([
      "→",
      html("span", { dir: "ltr" }, [target, " ", html("bdi", { class: "dim" }, [transitionLabel(node, way)])]),
    ]);
  }
  return [
    html("h3", {}, [html("bdi", {}, [node.id]), textSpan("dim", node.subject ?? "")]),
    fieldList(rows),
    ...sourceExcerpt(asset, node),
  ];
}
