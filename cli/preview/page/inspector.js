// The fields and the source of what is selected.

const KEY_HELP = [
  ["Space", "play or pause"],
  ["← →", "a frame; with Shift, a second"],
  [", .", "the cue before, or after"],
  ["+ − 0", "zoom the timeline"],
  ["G", "thirds guides"],
];

/** @param {[string, Child][]} rows */
function fieldList(rows) {
  return html("dl", {}, rows.flatMap(([key, value]) => [html("dt", {}, [key]), html("dd", { dir: "auto" }, [value])]));
}

/** One line of a source, with what a span covers marked. @param {string} text @param {number} number @param {Span} span */
function sourceLine(text, number, [firstLine, firstColumn, lastLine, lastColumn]) {
  const letters = [...text.trimEnd()];
  const isInside = number >= firstLine && number <= lastLine;
  const from = number === firstLine ? firstColumn - 1 : 0;
  const to = !isInside ? 0 : number === lastLine ? lastColumn - 1 : letters.length;
  const part = (/** @type {number} */ begin, /** @type {number} */ end) => letters.slice(begin, Math.min(end, begin + 400)).join("");
  const parts = [part(Math.max(from - 80, 0), from), to > from && html("mark", {}, [part(from, to)]), part(to, to + 160)];
  return html("div", { class: isInside ? "here" : "" }, [textSpan("number", String(number)), html("code", {}, parts)]);
}

/** @param {string} file @param {AssetData} asset @param {Span} span */
function sourceExcerpt(file, asset, span) {
  const first = Math.max(span[0] - 1, 1);
  const lines = asset.source ? asset.source.split("\n").slice(first - 1, clamp(span[2], span[0] + 2, span[0] + 6)) : [];
  const indent = Math.min(...lines.map((text) => text.search(/\S/)).filter((column) => column >= 0), span[1] - 1);
  const moved = [span[0], span[1] - indent, span[2], span[3] - indent];
  return [
    html("p", { class: "where" }, [`${file}:${span[0]}:${span[1]}`]),
    html("div", { class: "source" }, lines.map((text, offset) => sourceLine(text.slice(indent), first + offset, moved))),
  ];
}

/** @param {Candidate[]} candidates */
function candidateList(candidates) {
  /** @type {[string, Child][]} */
  const rows = candidates.map(({ shot, valid, score }) => [shot, valid ? `scores ${score} of 6` : "blocked"]);
  return rows.length > 0 ? [html("h4", {}, ["Coverage candidates"]), fieldList(rows)] : [];
}

/** @param {string} file @param {AssetData} asset @param {Cue} cue @param {Fault[]} faults @returns {Child[]} */
function cueDetails(file, asset, cue, faults) {
  const lasts = (cue.until ?? cue.time) - cue.time;
  /** @type {[string, Child][]} */
  const rows = [["time", timecode(cue.time)]];
  if (lasts > 0) rows.push([cue.holds ? "holds for" : "lasts", formatDuration(lasts)]);
  for (const [key, value] of Object.entries(cue.fields)) {
    if (key !== "node" && key !== "index") rows.push([key, formatValue(value)]);
  }
  return [
    html("h3", {}, [cue.name, textSpan("dim", cue.subject)]),
    ...faultCards(faultsAt(faults, cue)),
    fieldList(rows),
    ...sourceExcerpt(file, asset, cue.span),
    ...candidateList(cue.candidates ?? asset.candidates ?? []),
  ];
}

/** @param {StoryNode} node @param {Transition} way */
function transitionLabel(node, { text, condition, once, pick }) {
  const terms = [pick, condition && `if ${condition}`, once && "once"].filter(Boolean).join(", ");
  if (text !== undefined) return terms ? `${text} (${terms})` : text;
  return terms || (node.exit === "branch" ? "else" : "next");
}

/** @param {AssetData} asset @param {NodeRecording} recording */
function routeDetails(asset, { play, entered = 0 }) {
  if (play === undefined) return [html("p", { class: "dim" }, ["No route reaches this node, so it is played alone."])];
  return [
    html("p", { class: "dim" }, [`Sampled ${formatDuration(entered)} into this play:`]),
    html("pre", {}, [asset.plays?.[play]]),
  ];
}

/**
 * @param {string} file
 * @param {AssetData} asset
 * @param {StoryNode} node
 * @param {Fault[]} faults
 * @param {(node: number) => void} visit
 * @returns {Child[]}
 */
function nodeDetails(file, asset, node, faults, visit) {
  /** @type {[string, Child][]} */
  const rows = [];
  if (node.speaker !== undefined) rows.push(["speaker", asset.cast[node.speaker].name]);
  if (node.text !== undefined) rows.push([node.line ? "text" : "prompt", node.text]);
  if (node.take?.length) rows.push(["lasts", formatDuration(node.take.length)]);
  for (const way of node.ways) {
    const { to } = way;
    const target = to === undefined ? "nowhere" : button({ class: "link" }, [asset.nodes?.[to].id], () => visit(to));
    rows.push(["→", html("span", {}, [target, " ", textSpan("dim", transitionLabel(node, way))])]);
  }
  return [
    html("h3", {}, [node.id, textSpan("dim", node.subject)]),
    ...faultCards(faultsAt(faults, node)),
    fieldList(rows),
    ...sourceExcerpt(file, asset, node.span),
    ...(node.take ? routeDetails(asset, node.take) : []),
  ];
}

/** @param {Fault[]} faults @returns {Child[]} */
function assetDetails(faults) {
  return [
    ...faultCards(faults),
    html("p", { class: "dim" }, ["Click a key or a cue for its fields and its source."]),
    html("dl", {}, KEY_HELP.flatMap(([keys, does]) => [html("dt", {}, [html("kbd", {}, [keys])]), html("dd", {}, [does])])),
  ];
}
