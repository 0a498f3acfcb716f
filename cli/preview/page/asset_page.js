/**
 * What is showing of an asset. It survives a save, so it goes by names rather than indexes.
 * @typedef {object} ViewState
 * @property {string} file
 * @property {string} [node] The id of a node, or the name of a rig's camera.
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
class AssetPage {
  element = html("div", { class: "desk" });
  playhead = new Playhead(() => this.#onMove(), () => this.#sidePanel?.goOn?.());
  #bodies = { view: html("div", { class: "body" }), plan: html("div", { class: "body" }), timeline: html("div", { class: "body" }) };
  #inspector = html("div", { class: "details" });
  #through = html("select", { "aria-label": "Look through" });
  #guides = button({ title: "Thirds guides (G)" }, ["Thirds"], () => this.toggleGuides());
  #resizes = new ResizeObserver(() => this.#onResize());
  /** @type {{world: World, viewport: CameraView, plan: Plan, timeline: Timeline, cues: Cue[]} | null} */
  #showing = null;
  /** @type {Cue | null} */
  #cue = null;
  /** @type {SidePanel | null} */
  #sidePanel = null;

  /** @param {Listing} listing @param {AssetData} asset @param {AssetData | null} rig @param {Fault[]} faults @param {ViewState} place */
  constructor(listing, asset, rig, faults, place) {
    this.listing = listing;
    this.asset = asset;
    this.rig = asset.cameras ? asset : rig;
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
    if (this.listing.kind === "dialogue") this.#sidePanel = new DialoguePanel(this);
    else if (this.asset.cameras?.length) this.#sidePanel = new RigPanel(this, this.asset.cameras);
    if (this.#sidePanel) {
      this.element.classList.add(`with-${this.listing.kind === "dialogue" ? "graph" : "cameras"}`);
      this.element.prepend(this.#sidePanel.element);
      this.#sidePanel.open();
    } else {
      this.show(this.asset.nodes?.[0]?.take ?? emptyRecording());
    }
    const selected = this.#showing?.cues.find((each) => cueIdentity(each) === cue);
    if (selected) this.#select(selected);
    this.playhead.seek(time);
    // A save that shortens the recording must not lose the place for the save that undoes it.
    place.time = time;
    if (isPlaying) this.playhead.play();
    for (const body of Object.values(this.#bodies)) this.#resizes.observe(body);
  }

  close() {
    this.#showing = null;
    this.#resizes.disconnect();
    this.#sidePanel?.close?.();
    this.playhead.pause();
  }

  /** Shows a recording from its start. @param {NodeRecording} recording */
  show(recording) {
    const world = { asset: this.asset, rig: this.rig, recording };
    const lanes = lanesOf(this.listing, this.asset, recording);
    const viewport = new CameraView(world);
    const plan = new Plan(world, this.place, () => this.#onMove());
    const timeline = new Timeline(lanes, this.playhead, this.place, (cue) => this.#pick(cue));
    const cues = lanes.flatMap((lane) => lane.items.map((item) => item.cue)).sort((a, b) => a.time - b.time);
    this.#showing = { world, viewport, plan, timeline, cues };
    this.#bodies.view.replaceChildren(viewport.element);
    this.#bodies.plan.replaceChildren(plan.element);
    this.#bodies.timeline.replaceChildren(timeline.element);
    viewport.choices.append(this.#sidePanel?.question ?? "");
    this.playhead.time = 0;
    this.playhead.length = recording.length;
    this.#listCameras(recording);
    this.#select(null);
    timeline.layOut();
    this.playhead.pause();
  }

  /** @param {NodeRecording} recording */
  #listCameras(recording) {
    const own = this.asset.cameras !== undefined;
    const cameras = own ? [] : (this.rig?.cameras ?? []).map(({ name }) => new Option(name, `camera ${name}`));
    const candidates = recording.cues.find((cue) => cue.candidates)?.candidates ?? this.asset.candidates ?? [];
    const covers = candidates.map(({ shot }, index) => new Option(`Candidate: ${shot} ${(index % 2) + 1}`, `candidate ${index}`));
    refill(this.#through, [new Option(own ? "The selected camera" : "The shot's camera", ""), ...cameras, ...covers, new Option("Overview", "overview")]);
    this.#through.value = this.place.through ?? "";
    if (this.#through.selectedIndex < 0) this.#through.value = "";
  }

  /** @param {FrameState} moment @returns {FrameState} */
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
    const { world, viewport, plan, timeline } = this.#showing;
    const { time, length, isPlaying, speed } = this.playhead;
    const moment = this.#lookThrough(frameStateAt(this.asset, world.recording, time));
    Object.assign(this.place, { time, isPlaying, speed });
    viewport.draw(moment, !this.place.hidesGuides);
    viewport.choices.hidden = time < length;
    plan.draw(moment);
    timeline.follow();
    this.transport.show(world.recording);
    this.#guides.setAttribute("aria-pressed", String(!this.place.hidesGuides));
  }

  #onResize() {
    const { time } = this.place;
    this.#showing?.timeline.layOut();
    this.#sidePanel?.refresh?.();
    this.#onMove();
    this.place.time = time;
  }

  /** @param {Cue | null} cue */
  #select(cue) {
    this.#cue = cue;
    this.place.cue = cue ? cueIdentity(cue) : undefined;
    this.#showing?.timeline.select(cue);
    const details = cue ? cueDetails(this.listing.file, this.asset, cue, this.faults) : this.#sidePanel?.details();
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
