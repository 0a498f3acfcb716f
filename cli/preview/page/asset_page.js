/** @param {Cue} cue */
function cueIdentity(cue) {
  return `${cue.subject} ${cue.name} ${cue.span[0]}`;
}

/** One asset's panels, and what joins them. */
class AssetPage {
  element = html("div", { class: "desk" });
  playhead = new Playhead(
    () => this.redraw(),
    () => this.source.goOn?.() && this.playhead.play(),
  );
  #planBody = html("div", { class: "body" });
  #timelineBody = html("div", { class: "body" });
  #inspector = html("div", { class: "details" });
  #resizes = new ResizeObserver(() => this.#onResize());
  /** @type {{world: World, plan: Plan, timeline: Timeline, cues: Cue[]} | null} */
  #showing = null;
  /** @type {Cue | null} */
  #cue = null;
  /** @type {Storyboard | null} */
  #storyboard = null;

  /**
   * It throws an `Error` if the engine cannot run.
   * @param {Store} store
   * @param {Listing} listing
   * @param {AssetData} asset
   * @param {ViewState} place
   * @param {(message: string) => void} say
   */
  constructor(store, listing, asset, place, say) {
    const { pack, rig } = listing;
    this.store = store;
    this.listing = listing;
    this.asset = asset;
    this.place = place;
    this.say = say;
    this.faults = faultsOf(store, listing.file);
    this.finding = this.faults.find((fault) => findingName(fault) === place.finding);
    const rigName = pack && asset.cameras ? { pack, id: asset.id } : rig;
    this.rig = pack && rigName ? new Rig(store, rigName) : null;
    /** @type {Source} */
    this.source = this.#makeSource();
    this.playhead.speed = place.speed ?? 1;
    this.transport = new Transport(this);
    this.voice = new Voice(store, place);
    const isVoiced =
      (pack ? store.pack(pack).assets.length > 1 : false) ||
      asset.languages.some(({ recordings }) => Object.keys(recordings).length > 0);
    const board = button({ title: "A picture of every shot (B)" }, ["Storyboard"], () => this.toggleStoryboard());
    this.viewport = new ViewportPanel(this, [isVoiced && this.voice.element, this.source instanceof Story && board]);
    this.element.classList.add(`for-${asset.kind}`, pack ? "playable" : "unplayable");
    this.element.classList.toggle("wide", place.isWide === true);
    this.element.append(
      ...this.source.panels,
      this.viewport.element,
      this.#planPanel(),
      panel("timeline", "Timeline", this.transport.tools, [this.#timelineBody]),
      panel("inspector", "Inspector", [], [this.#inspector]),
    );
  }

  /** @returns {Source} */
  #makeSource() {
    if (!this.listing.pack) return new FaultyStory(this);
    return this.rig && this.asset.cameras ? new CameraList(this, this.rig) : new Story(this);
  }

  /** The plan shares its panel with the variables. */
  #planPanel() {
    const { place } = this;
    const { settings } = this.source;
    const fit = button({ title: "Show the whole of the action" }, ["Fit"], () => {
      place.plan = undefined;
      this.redraw();
    });
    if (!settings) return panel("plan", "Plan", [fit], [this.#planBody]);
    const tabs = ["Plan", "Variables"].map((name) => button({ class: "tab" }, [name], () => showTab(name === "Plan")));
    const showTab = (/** @type {boolean} */ showsPlan) => {
      place.showsPlan = showsPlan;
      this.#planBody.hidden = fit.hidden = !showsPlan;
      settings.hidden = showsPlan;
      tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", String(showsPlan === (index === 0))));
    };
    showTab(place.showsPlan ?? (this.asset.kind !== "dialogue" || Boolean(this.finding?.sighting)));
    const bar = html("div", { class: "bar" }, [...tabs, html("i", { class: "gap" }), fit]);
    return html("section", { class: "panel plan", "aria-label": "Plan and variables" }, [
      bar,
      this.#planBody,
      settings,
    ]);
  }

  /** Call it once the element is in the page. */
  open() {
    const { place, finding } = this;
    const { time, isPlaying, cue, seeksFinding, showsStoryboard } = place;
    place.seeksFinding = false;
    if (seeksFinding && !finding) this.say("The finding that this link names is no longer reported.");
    if (seeksFinding && finding) {
      this.source.goToFault(finding);
    } else {
      this.source.open();
      const selected = this.#showing?.cues.find((each) => cueIdentity(each) === cue);
      if (selected) this.#select(selected);
      this.playhead.seek(time);
      // A save that shortens the take must not lose the place for the save that undoes it.
      place.time = time;
    }
    if (isPlaying) this.playhead.play();
    if (showsStoryboard) this.toggleStoryboard();
    for (const body of this.element.querySelectorAll(".body")) this.#resizes.observe(body);
  }

  close() {
    this.#showing = null;
    this.#resizes.disconnect();
    this.#storyboard?.close();
    this.voice.close();
    this.playhead.pause();
  }

  /** Shows a take from its start. @param {Take} take */
  show(take) {
    const world = new World(take, this.store);
    const lanes = lanesOf(take);
    const plan = new Plan(world, this.rig, this.place, () => this.redraw());
    const timeline = new Timeline(lanes, this.playhead, this.place, (cue) => this.#pick(cue));
    const cues = lanes.flatMap((lane) => lane.items.map((item) => item.cue)).sort((a, b) => a.time - b.time);
    this.#showing = { world, plan, timeline, cues };
    this.viewport.open(world);
    this.viewport.words.useLanguage(this.#languageOf(take.asset));
    this.#planBody.replaceChildren(plan.element);
    this.#timelineBody.replaceChildren(timeline.element);
    this.playhead.time = 0;
    this.playhead.length = take.length;
    this.#select(null);
    timeline.layOut();
    this.playhead.pause();
  }

  /** @param {AssetData} asset */
  #languageOf({ languages }) {
    return languages.find(({ code }) => code === this.place.language) ?? languages.at(0);
  }

  /** Who is at fault in the finding that is marked, if it is about this take. @param {World} world */
  #culpritsIn({ asset }) {
    const sighting = this.finding?.sighting;
    return sighting && asset === this.asset ? sighting : null;
  }

  redraw() {
    if (!this.#showing) return;
    const { world, plan, timeline } = this.#showing;
    const { time, isPlaying, speed } = this.playhead;
    const moment = this.viewport.lookThrough(world.momentAt(time), time);
    Object.assign(this.place, { time, isPlaying, speed });
    world.culprits = this.#culpritsIn(world);
    this.viewport.draw(world, moment, isPlaying);
    this.viewport.words.show(world.asset, moment, this.source.optionTaken?.());
    plan.draw(moment);
    timeline.follow();
    this.transport.show(world.asset.kind === "cues" ? moment.cueTime : null);
    this.source.onFrame?.(moment);
    const { audio, age = 0 } = moment.line ?? {};
    const recordings = this.#languageOf(world.asset)?.recordings ?? {};
    this.voice.follow(
      isPlaying && audio && Object.hasOwn(recordings, audio) ? recordings[audio] : undefined,
      age,
      speed,
    );
  }

  #onResize() {
    const { time } = this.place;
    this.#showing?.timeline.layOut();
    this.source.resize?.();
    this.redraw();
    this.place.time = time;
  }

  /** @param {Cue | null} cue */
  #select(cue) {
    const { finding } = this;
    this.#cue = cue;
    this.place.cue = cue ? cueIdentity(cue) : undefined;
    this.#showing?.timeline.select(cue);
    const others = this.faults.filter((fault) => fault !== finding);
    refill(this.#inspector, [
      finding && markedFinding(this.store, finding, () => this.deselect()),
      ...(cue && this.#showing ? cueDetails(this.#showing.world.asset, cue) : this.source.details()),
      others.length > 0 && html("h4", {}, [counted(others.length, finding ? "other finding" : "finding")]),
      ...faultCards(this.store, others),
    ]);
    const here = this.#inspector.querySelector(".script .here");
    if (here instanceof HTMLElement && here.parentElement) here.parentElement.scrollTop = here.offsetTop - 60;
  }

  /** @param {Cue} cue */
  #pick(cue) {
    this.#select(cue);
    this.playhead.pause();
    this.playhead.seek(cue.time);
  }

  /** Selects the cue or the key that a finding is in, and returns whether the take has one. @param {Fault} fault */
  pickCueAt(fault) {
    const cues = (this.#showing?.cues ?? []).filter(({ name }) => name !== "line" && name !== "choice");
    const cue = cues[placeFinder(this.asset, cues)(fault)];
    if (cue) this.#pick(cue);
    return Boolean(cue);
  }

  /** @param {number} way 1 for the next cue, and -1 for the one before. */
  stepCue(way) {
    const cues = this.#showing?.cues ?? [];
    const { time } = this.playhead;
    const isOnCue = this.#cue !== null && Math.abs(this.#cue.time - time) <= INSTANT;
    const nearest =
      way > 0 ? cues.find((cue) => cue.time >= time - INSTANT) : cues.findLast((cue) => cue.time <= time + INSTANT);
    const cue = this.#cue && isOnCue ? cues[cues.indexOf(this.#cue) + way] : nearest;
    if (cue) this.#pick(cue);
  }

  forgetFinding() {
    this.finding = this.place.finding = undefined;
  }

  deselect() {
    if (this.#storyboard) return this.toggleStoryboard();
    this.forgetFinding();
    this.#select(null);
    this.redraw();
  }

  /** At the end of a take it goes on to the next, and at the end of the last it begins that again. */
  togglePlaying() {
    const { playhead } = this;
    if (playhead.isPlaying) return playhead.pause();
    if (playhead.time >= playhead.length && !this.source.goOn?.()) playhead.seek(0);
    playhead.play();
  }

  toggleStoryboard() {
    if (!(this.source instanceof Story)) return;
    this.playhead.pause();
    this.#storyboard?.close();
    this.#storyboard = this.#storyboard ? null : new Storyboard(this);
    this.place.showsStoryboard = this.element.classList.toggle("boarded", this.#storyboard !== null);
    if (this.#storyboard) this.element.append(this.#storyboard.element);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#showing?.timeline.zoom(factor);
  }
}
