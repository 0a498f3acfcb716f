// Finds the shots of an asset, by playing it.

/**
 * A moment of a route at which the camera is given something new to show. Shots on other routes may have its
 * `identity`.
 * @typedef {{at: number, identity: string, subject: string, over: number}} ShotStart
 *
 * `from` and `until` are its times in the step in which it begins. `lasts` may go on beyond that.
 * @typedef {object} Shot
 * @property {ShotStart} start
 * @property {World} world
 * @property {number} from
 * @property {number} until
 * @property {number} lasts
 * @property {{name: string, text: string}[]} lines
 * @property {ViewState} place
 */

/** @param {Playthrough} playthrough @param {number} index @returns {ShotStart[]} */
function shotStartsIn(playthrough, index) {
  const { begins, node, resumes } = playthrough.steps[index];
  const { asset, rig, cues } = playthrough.take(index);
  const orders = cues.filter(({ name }) => name === "shot" || name === "camera");
  const starts = [...cameraKeysOf(asset).filter(({ isCut }) => isCut), ...orders].map((cue, number) => ({
    at: begins + cue.time,
    identity: JSON.stringify([asset.id, node, cue.span, number]),
    subject: cue.subject ?? "",
    over: Number(cue.fields.over) || 0,
  }));
  // The rig has the camera as a dialogue begins, and gets it back from each cutscene.
  if (asset.kind === "dialogue" && rig && (index === 0 || resumes)) {
    const subject = resumes ? `after ${playthrough.steps[index - 1].asset}` : "at the start";
    starts.unshift({ at: begins, identity: JSON.stringify([asset.id, node, subject]), subject, over: 0 });
  }
  return starts.sort((a, b) => a.at - b.at);
}

/** @param {Playthrough} playthrough */
function spokenLines(playthrough) {
  return playthrough.steps.flatMap((step) => {
    const { cast } = playthrough.assetOf(step);
    const spoken = step.cues.filter(({ name }) => name === "line" || name === "say");
    return spoken.map(({ time, fields }) => ({
      at: step.begins + time,
      name: cast.find(({ id }) => id === fields.who)?.name ?? String(fields.speaker ?? ""),
      text: String(fields.text),
    }));
  });
}

/**
 * The shots along the route that last any time, and are not among those seen.
 * @param {Playthrough} playthrough
 * @param {string} file
 * @param {Set<string>} seen
 * @returns {Generator<Shot>}
 */
function* shotsAlong(playthrough, file, seen) {
  const { steps, store, language } = playthrough;
  const starts = [...steps.keys()].flatMap((index) => shotStartsIn(playthrough, index));
  const lines = spokenLines(playthrough);
  const end = steps[steps.length - 1].begins + steps[steps.length - 1].length;
  for (const [number, start] of starts.entries()) {
    const next = starts[number + 1]?.at ?? end;
    if (next - start.at < INSTANT || seen.has(start.identity)) continue;
    seen.add(start.identity);
    const step = countWhile(steps, ({ begins }) => begins <= start.at + INSTANT) - 1;
    const { begins, length } = steps[step];
    const node = playthrough.nodeOf(steps[step]).id;
    yield {
      start,
      world: new World(playthrough.take(step), store, 2),
      from: Math.max(start.at - begins, 0),
      until: Math.min(next - begins, length),
      lasts: next - start.at,
      lines: lines.filter(({ at }) => at > start.at - INSTANT && at < next - INSTANT),
      place: { file, plays: playthrough.playsMade(step), language, step, node, time: 0 },
    };
  }
}

/**
 * Routes are added until each node that may change the camera has been on one.
 * @param {AssetPage} page
 * @returns {Generator<Shot>}
 */
function* shotsOf({ store, asset, listing, place }) {
  const playthrough = new Playthrough(store);
  const play = place.plays.findLast(({ file }) => file === listing.file) ?? newPlay(listing.file);
  const seen = new Set();
  const visited = new Set();
  function* followRoute() {
    // This leads through the choices of a callee, and passes many of the nodes that come next.
    if (playthrough.trail.ending === "choice") playthrough.wander(40);
    for (const { depth, node } of playthrough.steps) if (depth === 0) visited.add(node);
    yield* shotsAlong(playthrough, listing.file, seen);
  }
  playthrough.play([{ ...structuredClone(play), from: "", choices: [], edits: [] }], place.language);
  yield* followRoute();
  for (const [node, { timeline = [], events = [] }] of asset.nodes.entries()) {
    const hasShots = [...timeline, ...events].some(({ action }) => action === "camera" || action === "play_asset");
    if (!hasShots || visited.has(node)) continue;
    playthrough.reach(play, node);
    yield* followRoute();
  }
}
