// A picture of every shot of an asset, with the lines that are spoken in it.

/** @typedef {{world: World, cue: Cue, from: number, until: number, address: string}} Shot */

const THUMBNAIL_HEIGHT = 200;

/** The storyboard shows so many shots, and then a button for more. */
const SHOTS_AT_ONCE = 120;

/** The cues and the keys at which the camera is given something new to show. @param {World} world */
function shotCues({ take, cameraKeys }) {
  const cues = take.cues.filter(({ name }) => name === "shot" || name === "camera");
  const all = [...cameraKeys.filter(({ isCut }) => isCut), ...cues].sort((a, b) => a.time - b.time);
  return all.filter((cue, index) => all[index + 1]?.time !== cue.time);
}

/**
 * The shots from one step of a route on. An order in a step that takes no time shows in the next that takes some.
 * @param {Playthrough} playthrough
 * @param {number} index
 * @param {string} file
 * @returns {Shot[]}
 */
function shotsOfStep(playthrough, index, file) {
  const { steps, store, plays, language } = playthrough;
  const own = new World(playthrough.take(index), store, 2);
  const shown =
    steps[index].length > 0
      ? index
      : Math.max(
          steps.findIndex(({ length }, at) => at > index && length > 0),
          index,
        );
  const world = shown === index ? own : new World(playthrough.take(shown), store, 2);
  const address = addressOf({ file, plays, language, step: shown, node: playthrough.nodeOf(steps[shown]).id, time: 0 });
  const cues = shotCues(own);
  return cues.map((cue, at) => ({
    world,
    cue,
    from: cue.time,
    until: cues[at + 1]?.time ?? world.take.length,
    address,
  }));
}

/**
 * A dialogue's are found along the shortest way to each node that has any.
 * @param {AssetPage} page
 * @returns {Generator<Shot>}
 */
function* shotsOf({ store, asset, listing, place }) {
  const playthrough = new Playthrough(store);
  const play = place.plays.findLast(({ file }) => file === listing.file) ?? newPlay(listing.file);
  playthrough.play([{ ...structuredClone(play), choices: [] }], place.language);
  if (asset.kind !== "dialogue") return yield* shotsOfStep(playthrough, 0, listing.file);
  const seen = new Set();
  for (const [node, { timeline = [], events = [] }] of asset.nodes.entries()) {
    if (![...timeline, ...events].some(({ action }) => action === "camera" || action === "play_asset")) continue;
    const onRoute = playthrough.steps.findIndex((step) => step.depth === 0 && step.node === node);
    const first = onRoute >= 0 ? onRoute : playthrough.reach(play, node);
    const { steps } = playthrough;
    for (let index = first; index === first || steps[index]?.depth > 0 || steps[index]?.resumes; index += 1) {
      const identity = JSON.stringify([steps[index].asset, steps[index].node, steps[index].resumes && index]);
      if (!seen.has(identity)) yield* shotsOfStep(playthrough, index, listing.file);
      seen.add(identity);
    }
  }
}

/** The end of its dolly or else its middle, unless the screen is black then. @param {Shot} shot */
function tellingTime({ world, cue, from, until }) {
  const last = Math.max(until - 1 / FRAMES_A_SECOND, from);
  const times = [cue.fields.over ? Math.min(cueEnd(cue), last) : (from + until) / 2, last, from];
  return times.find((time) => world.momentAt(time).fade < 0.5) ?? times[0];
}

/** @param {Shot} shot @param {number} number */
function shotCard(shot, number) {
  const { world, cue, from, until, address } = shot;
  const time = tellingTime(shot);
  const moment = world.momentAt(time);
  const ratio = Math.max(...world.screen.aspects.map((aspect) => aspect.ratio));
  const canvas = html("canvas", { role: "img", "aria-label": `Shot ${number}` });
  paintPicture(canvas, world, moment, {
    size: [Math.round(THUMBNAIL_HEIGHT * ratio), THUMBNAIL_HEIGHT],
    detail: 2,
    hasGuides: false,
  });
  const isHeard = (/** @type {Cue} */ line) =>
    line.time < until && (line.name === "line" || (line.name === "say" && cueEnd(line) > from));
  const nameOf = (/** @type {unknown} */ who) => world.asset.cast.find(({ id }) => id === who)?.name;
  const lines = world.take.cues
    .filter(isHeard)
    .map(({ fields }) =>
      html("p", {}, [
        html("b", { dir: "auto" }, [nameOf(fields.who) ?? String(fields.speaker ?? "")]),
        html("span", { dir: "auto" }, [String(fields.text)]),
      ]),
    );
  const when =
    world.asset.kind === "dialogue" ? (cue.subject ?? "") : `${timecode(from)} · ${formatDuration(until - from)}`;
  return html("a", { class: "shot", href: address.replace(/t=0$/, `t=${rounded(time, 6)}`) }, [
    canvas,
    html("h3", {}, [`${number}. ${captionOf(moment)}`]),
    html("p", { class: "dim" }, [when]),
    ...lines,
  ]);
}

class Storyboard {
  #cards = html("div", { class: "shots" });
  #more = button({ hidden: true }, ["More shots"], () => this.#addCards(SHOTS_AT_ONCE));
  #timer = 0;

  /** @param {AssetPage} page */
  constructor(page) {
    this.shots = shotsOf(page);
    const close = button({}, ["Close"], () => page.toggleStoryboard());
    this.element = panel(
      "storyboard",
      "Storyboard",
      [close],
      [html("div", { class: "details" }, [this.#cards, this.#more])],
    );
    this.#addCards(SHOTS_AT_ONCE);
  }

  /** Adds one at a time, so that the page goes on answering. @param {number} count */
  #addCards(count) {
    this.#more.hidden = count > 0;
    this.#cards.setAttribute("aria-busy", String(count > 0));
    if (count === 0) return;
    const { done, value } = this.shots.next();
    if (done) {
      this.#cards.setAttribute("aria-busy", "false");
      if (this.#cards.childElementCount === 0)
        this.#cards.append(textSpan("dim", "It has no shots and gives the camera no orders."));
      return;
    }
    this.#cards.append(shotCard(value, this.#cards.childElementCount + 1));
    this.#timer = setTimeout(() => this.#addCards(count - 1));
  }

  close() {
    clearTimeout(this.#timer);
    this.element.remove();
  }
}
