/**
 * Where someone is in an asset. It outlasts a save, so it goes by names rather than indexes.
 * @typedef {object} Place
 * @property {string} file
 * @property {string} [node] Or a rig's camera.
 * @property {number} time
 * @property {boolean} [isPlaying]
 * @property {number} [speed]
 * @property {boolean} [hidesGuides]
 * @property {string} [through] The camera that is looked through in place of the shot's.
 * @property {string} [cue]
 * @property {TimeWindow} [window]
 * @property {PlanFraming} [plan]
 * @property {GraphFraming} [graph]
 */

/** @param {Cue} cue */
function cueIdentity(cue) {
  return `${cue.subject} ${cue.name} ${cue.span[0]}`;
}

/** One asset's panels, and what joins them. */
class Desk {
  element = html("div", { class: "desk" });
  playhead = new Playhead(() => this.#onMove(), () => this.#side?.goOn?.());
  #bodies = { view: html("div", { class: "body" }), plan: html("div", { class: "body" }), timeline: html("div", { class: "body" }) };
  #inspector = html("div", { class: "details" });
  #through = html("select", { "aria-label": "Look through" });
  #guides = button({ title: "Thirds guides (G)" }, ["Thirds"], () => this.toggleGuides());
  #resizes = new ResizeObserver(() => this.#onResize());
  /** @type {{stage: Stage, viewport: Monitor, plan: Plan, timeline: Timeline, cues: Cue[]} | null} */
  #showing = null;
  /** @type {Cue | null} */
  #cue = null;
  /** @type {Side | null} */
  #side = null;

  /** @param {Listing} listing @param {Piece} piece @param {Piece | null} rig @param {Fault[]} faults @param {Place} place */
  constructor(listing, piece, rig, faults, place) {
    this.listing = listing;
    this.piece = piece;
    this.rig = piece.cameras ? piece : rig;
    this.faults = faults;
    this.place = place;
    this.playhead.speed = place.speed ?? 1;
    this.transport = new Transport(this);
    this.#through.addEventListener("change", () => {
      place.through = this.#through.value;
      this.#onMove();
    });
    const fit = button({ title: "Show the whole set" }, ["Fit"], () => {
      place.plan = undefined;
      this.#onMove();
    });
    this.element.append(
      panel("view", "Viewport", [this.#through, this.#guides], [this.#bodies.view]),
      panel("plan", "Plan", [fit], [this.#bodies.plan]),
      panel("timeline", "Timeline", this.transport.tools, [this.#bodies.timeline]),
      panel("inspector", "Inspector", [], [this.#inspector]),
    );
  }

  /** Call it once the element is in the page. */
  open() {
    const { place } = this;
    const { time, isPlaying, cue } = place;
    if (this.listing.kind === "dialogue") this.#side = new StorySide(this);
    else if (this.piece.cameras?.length) this.#side = new RigSide(this, this.piece.cameras);
    if (this.#side) {
      this.element.classList.add(`with-${this.listing.kind === "dialogue" ? "graph" : "cameras"}`);
      this.element.prepend(this.#side.element);
      this.#side.open();
    } else {
      this.show(this.piece.nodes?.[0]?.take ?? emptyTake());
    }
    const selected = this.#showing?.cues.find((each) => cueIdentity(each) === cue);
    if (selected) this.#select(selected);
    this.playhead.seek(time);
    // A save that shortens the take must not lose the place for the save that undoes it.
    place.time = time;
    if (isPlaying) this.playhead.play();
    for (const body of Object.values(this.#bodies)) this.#resizes.observe(body);
  }

  close() {
    this.#showing = null;
    this.#resizes.disconnect();
    this.#side?.close?.();
    this.playhead.pause();
  }

  /** Shows a take from its start. @param {Take} take */
  show(take) {
    const stage = { piece: this.piece, rig: this.rig, take };
    const lanes = lanesOf(this.listing, this.piece, take);
    const viewport = new Monitor(stage);
    const plan = new Plan(stage, this.place, () => this.#onMove());
    const timeline = new Timeline(lanes, this.playhead, this.place, (cue) => this.#pick(cue));
    const cues = lanes.flatMap((lane) => lane.items.map((item) => item.cue)).sort((a, b) => a.time - b.time);
    this.#showing = { stage, viewport, plan, timeline, cues };
    this.#bodies.view.replaceChildren(viewport.element);
    this.#bodies.plan.replaceChildren(plan.element);
    this.#bodies.timeline.replaceChildren(timeline.element);
    viewport.choices.append(this.#side?.question ?? "");
    this.playhead.time = 0;
    this.playhead.length = take.length;
    this.#listCameras(take);
    this.#select(null);
    timeline.layOut();
    this.playhead.pause();
  }

  /** @param {Take} take */
  #listCameras(take) {
    const own = this.piece.cameras !== undefined;
    const cameras = own ? [] : (this.rig?.cameras ?? []).map(({ name }) => new Option(name, `camera ${name}`));
    const candidates = take.cues.find((cue) => cue.candidates)?.candidates ?? this.piece.candidates ?? [];
    const covers = candidates.map(({ shot }, index) => new Option(`Candidate: ${shot} ${(index % 2) + 1}`, `candidate ${index}`));
    refill(this.#through, [new Option(own ? "The selected camera" : "The shot's camera", ""), ...cameras, ...covers, new Option("Overview", "overview")]);
    this.#through.value = this.place.through ?? "";
    if (this.#through.selectedIndex < 0) this.#through.value = "";
  }

  /** @param {Moment} moment @returns {Moment} */
  #lookThrough(moment) {
    const { value } = this.#through;
    if (!value) return moment;
    const rigCamera = this.rig?.cameras?.find(({ name }) => value === `camera ${name}`);
    const candidate = moment.candidates.find((_, index) => value === `candidate ${index}`);
    const camera = rigCamera ? poseAt(rigCamera.camera, this.playhead.time) : candidate && cameraFrom(candidate.camera);
    return { ...moment, camera: camera ?? null, cameraName: this.#through.selectedOptions[0].text, fade: 0, bars: 0 };
  }

  #onMove() {
    if (!this.#showing) return;
    const { stage, viewport, plan, timeline } = this.#showing;
    const { time, length, isPlaying, speed } = this.playhead;
    const moment = this.#lookThrough(momentAt(this.piece, stage.take, time));
    Object.assign(this.place, { time, isPlaying, speed });
    viewport.draw(moment, !this.place.hidesGuides);
    viewport.choices.hidden = time < length;
    plan.draw(moment);
    timeline.follow();
    this.transport.show(stage.take);
    this.#guides.setAttribute("aria-pressed", String(!this.place.hidesGuides));
  }

  #onResize() {
    const { time } = this.place;
    this.#showing?.timeline.layOut();
    this.#side?.refresh?.();
    this.#onMove();
    this.place.time = time;
  }

  /** @param {Cue | null} cue */
  #select(cue) {
    this.#cue = cue;
    this.place.cue = cue ? cueIdentity(cue) : undefined;
    this.#showing?.timeline.select(cue);
    const details = cue ? cueDetails(this.listing.file, this.piece, cue, this.faults) : this.#side?.details();
    refill(this.#inspector, details ?? assetDetails(this.faults));
  }

  /** @param {Cue} cue */
  #pick(cue) {
    this.#select(cue);
    this.playhead.pause();
    this.playhead.seek(cue.time);
  }

  /** @param {number} way 1 for the next cue, and -1 for the one before. */
  stepCue(way) {
    const cues = this.#showing?.cues ?? [];
    const { time } = this.playhead;
    const isOnCue = this.#cue !== null && Math.abs(this.#cue.time - time) <= INSTANT;
    const nearest = way > 0 ? cues.find((cue) => cue.time >= time - INSTANT) : cues.findLast((cue) => cue.time <= time + INSTANT);
    const cue = this.#cue && isOnCue ? cues[cues.indexOf(this.#cue) + way] : nearest;
    if (cue) this.#pick(cue);
  }

  deselect() {
    this.#select(null);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#showing?.timeline.zoom(factor);
  }

  toggleGuides() {
    this.place.hidesGuides = !this.place.hidesGuides;
    this.#onMove();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const isTyping = event.target instanceof Element && event.target.closest("input, select, summary");
    if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const option = /^[1-9]$/.test(event.key) && this.element.querySelector(`.choices:not([hidden]) [data-key="${event.key}"]`);
    const action = option instanceof HTMLElement ? () => option.click() : actionOfKey(event, this);
    if (!action) return;
    event.preventDefault();
    action();
  }
}
