/**
 * What the timeline spans: one step of a play, or one camera of a rig.
 * @typedef {object} Take
 * @property {AssetData} asset
 * @property {AssetData | null} rig The asset itself, if that is a rig or a track.
 * @property {string | undefined} set The key of the scenery around it.
 * @property {number} length
 * @property {Cue[]} cues
 * @property {(times: number[]) => Frame[]} frames The times must rise.
 * @property {(time: number) => number[]} talkers The two members who are talking to each other, or fewer.
 */

/** @type {Frame} */
const EMPTY_FRAME = { view: null, lastCut: null, fade: 0, bars: 0, cueTime: null, figures: [], events: 0 };

/** For an asset that cannot play. @param {AssetData} asset @returns {Take} */
function emptyTake(asset) {
  const frames = (/** @type {number[]} */ times) => times.map(() => EMPTY_FRAME);
  return { asset, rig: null, set: undefined, length: 0, cues: [], frames, talkers: () => [] };
}

/** @param {FiredCue} fired @param {StoryNode} node @returns {Cue} */
function withPlace(fired, node) {
  const { timelineRow, eventIndex } = fired;
  const event = eventIndex === undefined ? undefined : node.events?.find(({ index }) => index === eventIndex);
  const { span, source, subject } = node.timeline?.[timelineRow ?? -1] ?? event ?? node;
  return { ...fired, span, source, subject };
}

/** The fields of the option that was taken in a step, if one was. @param {Step} step */
function chosenIn({ cues }) {
  return cues.find(({ name }) => name === "chosen")?.fields;
}

/** The first two that differ. @param {(number | undefined)[]} speakers */
function firstTwo(speakers) {
  return [...new Set(speakers.filter((speaker) => speaker !== undefined))].slice(0, 2);
}

/** A route as the engine has played it. */
class Playthrough {
  /** @type {Play[]} */
  plays = [];
  language = "";
  /** @type {Trail} */
  trail = { steps: [], ending: "end" };
  /** @type {PlayRequest[]} */
  #requests = [];

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.engine = new Engine(store);
  }

  get steps() {
    return this.trail.steps;
  }

  /** @param {Play} play @returns {PlayRequest} */
  #requestFor(play) {
    const { store } = this;
    const { pack, id, rig = null, kind } = store.listingOf(play.file) ?? {};
    if (!kind) throw new Error(`it needs ${play.file}, which is not in this page; preview the whole project`);
    if (!pack || id === undefined || kind === "rig" || kind === "track") throw new Error(`${play.file} cannot play`);
    const asset = store.assetNamed({ pack, id });
    const node = play.from ? asset.nodes.findIndex((each) => each.id === play.from) : null;
    if (node === -1) throw new Error(`there is no node “${play.from}” to begin at`);
    const set = kind === "dialogue" && rig ? store.assetNamed(rig).set : asset.set;
    return { ...play, asset: { pack, id }, rig, node, set: set ? store.set(set).triangles : null };
  }

  /** If the plays cannot be made, it throws an `Error` and keeps those that it had. @param {Play[]} plays */
  play(plays, language = this.language) {
    const requests = plays.map((each) => this.#requestFor(each));
    this.trail = this.engine.trail({ plays: requests, language });
    this.#requests = requests;
    this.plays = plays;
    this.language = language;
    this.#noteChoices();
  }

  /** Notes the words of each option that was taken, by which it is found after a save. */
  #noteChoices() {
    for (const step of this.steps) {
      const { play, choices, cues } = step;
      const chosen = chosenIn(step);
      const asked = cues.find(({ name }) => name === "choice")?.fields;
      if (!chosen || !asked) continue;
      const options = [asked.options, asked.closed].flat().length;
      this.plays[play].choices[choices] = { option: Number(chosen.option), text: String(chosen.text), options };
    }
  }

  /** A copy of the plays up to that of a step, to be changed and played. @param {number} step */
  playsUpTo(step) {
    return structuredClone(this.plays.slice(0, this.steps[step].play + 1));
  }

  /** The plays as far as a step, without their later choices. */
  playsMade(step = this.steps.length - 1) {
    const plays = this.playsUpTo(step);
    plays[plays.length - 1].choices.length = this.steps[step].choices;
    return plays;
  }

  /**
   * Goes on from where the route ends, by the first options that are offered.
   * @param {number} choices How many more.
   */
  wander(choices) {
    const plays = this.playsMade();
    plays[plays.length - 1].choices.push(...choicesAt(Array(choices).fill(FIRST_OFFERED)));
    this.play(plays);
  }

  /**
   * Takes an option in a step. What the route did afterwards is dropped, unless it took the same.
   * @param {number} step
   * @param {number} option
   */
  choose(step, option) {
    const { play, choices } = this.steps[step];
    if (chosenIn(this.steps[step])?.option === option) return;
    const plays = this.playsUpTo(step);
    plays[play].choices.splice(choices, Infinity, ...choicesAt([option]));
    plays[play].edits = plays[play].edits.filter((edit) => edit.choices <= choices);
    this.play(plays);
  }

  /** @param {Step} step */
  assetOf({ play, asset }) {
    return this.store.assetNamed({ pack: this.#requests[play].asset.pack, id: asset });
  }

  /** @param {Step} step */
  nodeOf(step) {
    return this.assetOf(step).nodes[step.node];
  }

  /** Whether there is nothing to see in a step, and nobody wrote it. @param {number} index */
  isHidden(index) {
    const step = this.steps[index];
    const isEmpty = step.length === 0 && step.cues.every(({ name }) => name === "end");
    return isEmpty && Boolean(step.resumes || this.nodeOf(step).isGenerated || this.nodeOf(step).title);
  }

  /**
   * The nearest step that is not hidden, from an index on; -1 for none.
   * @param {number} from
   * @param {number} way 1 or -1.
   */
  nextShown(from, way) {
    let index = from;
    while (this.steps[index] && this.isHidden(index)) index += way;
    return this.steps[index] ? index : -1;
  }

  /**
   * Of the steps that fit, the one nearest to an index; -1 for none.
   * @param {(step: Step) => boolean} fits
   * @param {number} near
   */
  nearest(fits, near) {
    const distance = (/** @type {number} */ index) => (index < 0 ? Infinity : Math.abs(index - near));
    return this.steps.reduce(
      (best, step, index) => (fits(step) && distance(index) < distance(best) ? index : best),
      -1,
    );
  }

  /**
   * Finds a route to a node, with the seed and the start values of `like`, and gives the step. It tries that play's
   * entry, then some of the others. Failing those, the play begins at the node.
   * @param {Play} like
   * @param {number} node
   */
  reach(like, node) {
    const fresh = { ...like, from: "", choices: [], answers: [], edits: [] };
    const asset = this.store.assetNamed(this.#requestFor(fresh).asset);
    const { id, title } = asset.nodes[node];
    const others = title === undefined ? asset.entries.slice(1, 8).map(({ name }) => name) : [title];
    const stepThere = () => this.steps.findIndex((step) => step.depth === 0 && step.node === node);
    for (const entry of new Set([like.entry, "", ...others])) {
      if (entry && !asset.entries.some(({ name }) => name === entry)) continue;
      const request = { plays: [this.#requestFor({ ...fresh, entry })], language: this.language };
      const { choices, answers } = this.engine.wayTo(request, node);
      this.play([{ ...fresh, entry, answers, choices: choicesAt(choices) }]);
      if (stepThere() >= 0) return stepThere();
    }
    this.play([{ ...fresh, entry: "", choices: [], from: id }]);
    return 0;
  }

  /** @param {number} index @returns {Take} */
  take(index) {
    const step = this.steps[index];
    const asset = this.assetOf(step);
    const { rig: rigName } = this.#requests[step.play];
    const rig = rigName && this.store.assetNamed(rigName);
    const cues = step.cues.filter(({ name }) => !["end", "chosen"].includes(name));
    return {
      asset,
      rig,
      set: asset.kind === "dialogue" ? rig?.set : asset.set,
      length: step.length,
      cues: cues.map((cue) => withPlace(cue, asset.nodes[step.node])),
      frames: (times) => this.engine.frames(index, times),
      talkers: (time) => (asset.kind === "dialogue" ? this.#speakersAround(index) : talkersInSheet(asset, cues, time)),
    };
  }

  /** @param {number} index */
  #speakersAround(index) {
    const earlier = this.steps.slice(Math.max(index - 30, 0), index + 1).reverse();
    const near = [...earlier, ...this.steps.slice(index + 1, index + 30)];
    return firstTwo(near.filter(({ asset }) => asset === earlier[0].asset).map((step) => this.nodeOf(step).speaker));
  }
}

/** @param {AssetData} sheet @param {FiredCue[]} cues @param {number} time */
function talkersInSheet(sheet, cues, time) {
  const says = cues.filter(({ name }) => name === "say");
  const near = [...says.filter((say) => say.time <= time).reverse(), ...says.filter((say) => say.time > time)];
  const ids = [...new Set(near.map(({ fields }) => fields.who))].slice(0, 2);
  return ids.map((who) => sheet.cast.findIndex(({ id }) => id === who));
}
