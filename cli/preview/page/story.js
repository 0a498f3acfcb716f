/**
 * What decides the take that a page shows.
 * @typedef {object} Source
 * @property {HTMLElement[]} panels
 * @property {() => void} open Shows the page's place.
 * @property {() => Child[]} details For the inspector, while no cue is selected.
 * @property {(fault: Fault) => void} goToFault
 * @property {HTMLElement} [settings] Shares a panel with the plan.
 * @property {() => void} [resize]
 * @property {(frame: Frame) => void} [onFrame]
 * @property {() => number | undefined} [optionTaken]
 * @property {(option: number) => void} [choose]
 * @property {(way: number) => void} [move] Goes a step back or on.
 * @property {() => boolean} [goOn] Begins the next take that lasts any time, if there is one.
 */

/** The source of the page of a scene, a cue sheet or a dialogue: a route, and one of its steps. */
class Story {
  step = 0;
  /** What the variables were last shown for. */
  #shownValues = "";

  /** It throws an `Error` if the engine cannot run. @param {AssetPage} page */
  constructor(page) {
    this.page = page;
    this.playthrough = new Playthrough(page.store);
    this.#playPlace();
    this.variables = new VariablesPanel(this);
    this.settings = this.variables.element;
    const isDialogue = page.asset.kind === "dialogue";
    this.graphPanel = isDialogue ? new GraphPanel(page, (asset, node) => this.visit(asset, node)) : null;
    this.transcript = isDialogue ? new Transcript(this) : null;
    this.panels = [this.graphPanel?.element ?? [], this.transcript?.element ?? []].flat();
  }

  #playPlace() {
    const { place, asset } = this.page;
    const isKnown = asset.languages.some(({ code }) => code === place.language);
    const language = isKnown ? place.language : "";
    if (place.language && !isKnown && asset.languages.length > 0)
      this.page.say(`This page does not have it in “${place.language}”.`);
    this.#playWhatFits(place.plays, language);
  }

  /**
   * A save may have left the route with values that no longer fit, or with no start.
   * @param {Play[]} plays
   * @param {string} language
   */
  #playWhatFits(plays, language) {
    try {
      this.playthrough.play(plays, language);
    } catch (error) {
      const fitting = withoutRefused(plays, messageOf(error));
      this.page.say(`${fitting ? "A value has been dropped" : "The route cannot be played"}: ${messageOf(error)}.`);
      if (fitting) this.#playWhatFits(fitting, language);
      else this.playthrough.play([newPlay(this.page.listing.file)], language);
    }
  }

  open() {
    const { playthrough, page } = this;
    const { node, step } = page.place;
    const firstLasting = playthrough.steps.findIndex(({ length }) => length > 0);
    const fallback = step === undefined ? Math.max(firstLasting, 0) : Math.min(step, playthrough.steps.length - 1);
    if (node === undefined) return this.goTo(fallback);
    // Without a step, the link is to a node of the page's own asset.
    const isThere = (/** @type {Step} */ each) =>
      playthrough.nodeOf(each).id === node && (step !== undefined || each.asset === page.asset.id);
    const onRoute = playthrough.nearest(isThere, step ?? 0);
    if (onRoute >= 0) return step === undefined ? this.#goToShown(onRoute) : this.goTo(onRoute);
    const written = page.asset.nodes.findIndex(({ id }) => id === node);
    if (step === undefined && written >= 0) return this.visit(page.asset, written);
    // A line of Yarn has no name that anybody wrote, and an edit to it changes its id.
    const isNamed = !node.startsWith("\x1f");
    if (isNamed && written < 0) page.say(`There is no node “${node}” in ${page.listing.file}.`);
    else if (isNamed) page.say(`The route no longer leads to “${node}”.`);
    this.goTo(fallback);
  }

  /** @param {number} index */
  goTo(index) {
    const { playthrough, page } = this;
    const step = playthrough.steps[index];
    const node = playthrough.nodeOf(step).id;
    if (page.place.node !== undefined && page.place.node !== node) page.place.window = undefined;
    Object.assign(page.place, { plays: playthrough.plays, language: playthrough.language });
    if (this.transcript) Object.assign(page.place, { node, step: index });
    this.step = index;
    this.#shownValues = "";
    this.#showInGraph();
    this.transcript?.show(index);
    page.show(playthrough.take(index));
  }

  /** While a cutscene plays, the graph shows the node that plays it. */
  #showInGraph() {
    const { playthrough } = this;
    const sofar = playthrough.steps.slice(0, this.step + 1);
    const talk = sofar.findLast((step) => playthrough.assetOf(step).kind === "dialogue");
    if (!talk) return;
    const walked = sofar
      .filter(({ play, asset }) => play === talk.play && asset === talk.asset)
      .map(({ node }) => node);
    this.graphPanel?.select(playthrough.assetOf(talk), talk.node, walked);
  }

  /** Goes to a step, or to the first after it that has something to show. @param {number} index */
  #goToShown(index) {
    const shown = this.playthrough.nextShown(index, 1);
    this.goTo(shown >= 0 ? shown : index);
  }

  /**
   * Goes to a node: along the route if that leads there, and otherwise by a new one.
   * @param {AssetData} asset
   * @param {number} node
   */
  visit(asset, node) {
    const { playthrough, page } = this;
    const onRoute = playthrough.nearest((step) => step.asset === asset.id && step.node === node, this.step);
    if (onRoute >= 0) return this.#goToShown(onRoute);
    if (asset.file === page.listing.file) this.#goToShown(playthrough.reach(this.#ownPlay(), node));
    else location.hash = linkTo(asset.file, { node: asset.nodes[node].id });
  }

  /** The play whose seed and start values a new one keeps. */
  #ownPlay() {
    const { file } = this.page.listing;
    return structuredClone(this.playthrough.plays.findLast((play) => play.file === file) ?? newPlay(file));
  }

  /** While a witness is showing, it plays that. @param {string} entry */
  playThrough(entry) {
    if (this.page.finding?.witness.length) this.#goToShown(0);
    else this.restart(entry);
    this.page.playhead.play();
  }

  /** @param {string} entry */
  restart(entry) {
    this.page.forgetFinding();
    this.playthrough.play([{ ...this.#ownPlay(), entry, from: "", choices: [], edits: [] }]);
    this.#goToShown(0);
  }

  /**
   * Plays a changed route, and stays as near to the same moment as it can.
   * @param {Play[]} plays
   * @param {string} [language]
   */
  replay(plays, language) {
    const { playthrough, page } = this;
    const { time, length, isPlaying } = page.playhead;
    const { asset, node } = playthrough.steps[this.step];
    page.say("");
    try {
      playthrough.play(plays, language);
    } catch (error) {
      page.say(`That cannot be played: ${messageOf(error)}.`);
    }
    const same = playthrough.nearest((step) => step.asset === asset && step.node === node, this.step);
    this.goTo(same >= 0 ? same : Math.min(this.step, playthrough.steps.length - 1));
    page.playhead.seek(time > 0 && time >= length ? Infinity : time);
    if (isPlaying) page.playhead.play();
  }

  /** @param {number} option */
  choose(option) {
    this.playthrough.choose(this.step, option);
    if (this.goOn()) this.page.playhead.play();
  }

  optionTaken() {
    const chosen = chosenIn(this.playthrough.steps[this.step]);
    return chosen && Number(chosen.option);
  }

  /** @param {number} way */
  move(way) {
    const index = this.playthrough.nextShown(this.step + way, way);
    if (index < 0) return;
    this.goTo(index);
    // Whoever steps through a story wants to read each line, and not to wait for it.
    if (this.playthrough.assetOf(this.playthrough.steps[index]).kind === "dialogue") this.page.playhead.seek(Infinity);
  }

  goOn() {
    const { steps } = this.playthrough;
    if (this.step + 1 >= steps.length) return false;
    const next = steps.findIndex(({ length }, index) => index > this.step && length > 0);
    this.goTo(next >= 0 ? next : steps.length - 1);
    return next >= 0;
  }

  /** @param {Frame} frame */
  onFrame({ events }) {
    const { step, playthrough, page } = this;
    if (this.#shownValues !== `${step} ${events}`)
      this.variables.show(playthrough.engine.values(step, page.playhead.time));
    this.#shownValues = `${step} ${events}`;
  }

  resize() {
    this.graphPanel?.graph.draw();
  }

  /** @param {Fault} fault */
  goToFault(fault) {
    const { asset, playhead } = this.page;
    const { witness, sighting } = fault;
    const language = asset.languages.find(({ code }) => fault.language === code)?.code;
    if (language) this.playthrough.play(this.playthrough.plays, language);
    if (witness.length > 0 && this.#replayWitness(witness)) return;
    if (sighting?.node !== undefined) return this.#goToSighting(sighting, sighting.node);
    const node = asset.kind === "dialogue" ? placeFinder(asset, asset.nodes)(fault) : -1;
    if (node >= 0) this.visit(asset, node);
    else this.#goToShown(0);
    if (!this.page.pickCueAt(fault) && asset.kind === "dialogue") playhead.seek(Infinity);
    if (sighting) playhead.seek(sighting.seconds);
  }

  /** Returns false, having said why, if it cannot. @param {string[][]} witness */
  #replayWitness(witness) {
    try {
      this.playthrough.play(playsOfWitness(witness));
    } catch (error) {
      this.page.say(`The way to this finding cannot be played: ${messageOf(error)}.`);
      return false;
    }
    const { steps } = this.playthrough;
    // It opens where the last choice has led, as the play may go round for ever after that.
    const last = steps[steps.length - 1];
    const afterChoices = steps.findIndex(({ play, choices }) => play === last.play && choices === last.choices);
    this.#goToShown(afterChoices);
    this.page.playhead.seek(Infinity);
    return true;
  }

  /** @param {Sighting} sighting @param {number} node */
  #goToSighting({ entry, choices, seconds }, node) {
    const { playthrough, page } = this;
    const play = { ...newPlay(page.listing.file), entry };
    playthrough.play([{ ...play, choices: choicesAt(choices) }]);
    let index = playthrough.steps.findIndex(
      (step) => step.depth === 0 && step.node === node && step.choices === choices.length,
    );
    // The check's plays share their variables, so its choices may lead elsewhere in a new game.
    if (index < 0) index = playthrough.reach(play, node);
    const time = playthrough.steps[index].begins + seconds;
    index = playthrough.steps.findLastIndex(({ begins }) => begins <= time + INSTANT);
    this.goTo(index);
    page.playhead.seek(time - playthrough.steps[index].begins);
  }

  details() {
    const step = this.playthrough.steps[this.step];
    const asset = this.playthrough.assetOf(step);
    return asset.kind === "dialogue" ? nodeDetails(asset, step.node, (node) => this.visit(asset, node)) : keyHelp();
  }
}
