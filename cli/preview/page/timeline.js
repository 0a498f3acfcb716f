// The lanes under a ruler. Only what is in the window is made, so a take may be of any length.

/** @typedef {{from: number, span: number}} TimeWindow */

const ROW_HEIGHT = 22;
const MOST_ROWS = 3;
const TRACK_MARGIN = 12;

/** A cue that is narrower than this many pixels is drawn as a point. */
const LEAST_STRETCH = 8;

const RULER_STEPS = [
  0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 43_200,
];

/** @param {number} time @param {number} step */
function rulerLabel(time, step) {
  if (time < 60) return `${rounded(time)} s`;
  return step < 1 ? timecode(time) : timecode(time).slice(0, -4);
}

class Timeline {
  #ruler = html("div", { class: "ruler", role: "slider", tabindex: 0, "aria-label": "Playhead", "aria-valuemin": 0 });
  #names = html("div", { class: "lane-names" });
  #tracks = html("div", { class: "tracks" });
  #needle = html("div", { class: "needle" });
  #sheet = html("div", { class: "sheet" }, [this.#ruler, this.#tracks, this.#needle]);
  element = html("div", { class: "lanes" }, [this.#names, this.#sheet]);
  /** @type {Cue | null} */
  #selected = null;
  /** @type {Map<Cue, HTMLElement>} */
  #buttons = new Map();
  #width = 1;

  /**
   * @param {Lane[]} lanes
   * @param {Playhead} playhead
   * @param {{window?: TimeWindow}} kept Holds the window while it is not the whole take.
   * @param {(cue: Cue) => void} onPick
   */
  constructor(lanes, playhead, kept, onPick) {
    this.lanes = lanes;
    this.playhead = playhead;
    this.kept = kept;
    this.onPick = onPick;
    onScrub(this.#sheet, (event) => {
      playhead.pause();
      playhead.seek(this.#timeAt(event.clientX));
    });
    this.#sheet.addEventListener("wheel", (event) => this.#onWheel(event));
  }

  get #whole() {
    return Math.max(this.playhead.length, 0.5);
  }

  get #window() {
    return this.kept.window ?? { from: 0, span: this.#whole };
  }

  /** @param {number} time */
  #pixelOf(time) {
    return TRACK_MARGIN + ((time - this.#window.from) / this.#window.span) * this.#width;
  }

  /** @param {number} clientX */
  #timeAt(clientX) {
    const pixel = clientX - this.#sheet.getBoundingClientRect().left - TRACK_MARGIN;
    return this.#window.from + (pixel / this.#width) * this.#window.span;
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    const sideways = event.deltaX || (event.shiftKey ? event.deltaY : 0);
    const zooms =
      event.ctrlKey || event.metaKey || (event.target instanceof Node && this.#ruler.contains(event.target));
    if (!zooms && !sideways) return;
    event.preventDefault();
    const { from, span } = this.#window;
    if (sideways) this.#setWindow(from + (sideways / this.#width) * span, span);
    else this.zoom(Math.exp(-event.deltaY / 200), this.#timeAt(event.clientX));
  }

  /** @param {number} from @param {number} span */
  #setWindow(from, span) {
    this.kept.window = span < this.#whole ? { from: clamp(from, 0, this.#whole - span), span } : undefined;
    this.layOut();
  }

  /** @param {number} factor 0 shows the whole take. @param {number} around */
  zoom(factor, around = this.playhead.time) {
    const { from, span } = this.#window;
    const zoomed = clamp(span / factor, 0.2, this.#whole);
    this.#setWindow(around - ((around - from) / span) * zoomed, zoomed);
  }

  /** @param {Cue | null} cue */
  select(cue) {
    this.#selected = cue;
    for (const [each, made] of this.#buttons) made.setAttribute("aria-pressed", String(each === cue));
  }

  /** Moves the needle, and the window after it. */
  follow() {
    const { time, length } = this.playhead;
    const { from, span } = this.#window;
    if (time < from - INSTANT || time > from + span + INSTANT) this.#setWindow(time - span / 10, span);
    this.#needle.style.left = `${this.#pixelOf(time)}px`;
    populate(this.#ruler, { "aria-valuenow": rounded(time), "aria-valuemax": length }, []);
  }

  layOut() {
    this.#width = Math.max(this.#sheet.clientWidth - TRACK_MARGIN - 24, 1);
    this.#buttons.clear();
    const tracks = this.lanes.map((lane) => this.#trackOf(lane));
    refill(
      this.#names,
      this.lanes.map(({ label, tone }, index) =>
        html(
          "div",
          { class: `tone-${tone}`, title: label, dir: "auto", style: `height: ${tracks[index].style.height}` },
          [label],
        ),
      ),
    );
    const nothing = tracks.length === 0 && html("p", { class: "empty" }, ["No cue fires here."]);
    refill(this.#tracks, [...this.#holdBands(), ...tracks, nothing]);
    this.#layOutRuler();
    this.select(this.#selected);
    this.#needle.style.left = `${this.#pixelOf(this.playhead.time)}px`;
  }

  #layOutRuler() {
    const { from, span } = this.#window;
    const least = (span / this.#width) * (from + span > 3600 ? 100 : 64);
    const step = RULER_STEPS.find((each) => each >= least) ?? roundStep(least / 86_400) * 86_400;
    const ticks = [];
    for (let tick = Math.ceil(from / step); tick * step <= from + span + INSTANT; tick += 1) {
      ticks.push(html("span", { style: `left: ${this.#pixelOf(tick * step)}px` }, [rulerLabel(tick * step, step)]));
    }
    refill(this.#ruler, ticks);
  }

  /** The pixels of an item's ends, cut to the window; null if it is outside. @param {LaneItem} item */
  #extentOf({ cue, until }) {
    const [left, right] = [this.#pixelOf(cue.time), this.#pixelOf(until)];
    const edge = this.#width + TRACK_MARGIN + 24;
    return right < 0 || left > edge ? null : [Math.max(left, -10), Math.min(right, edge)];
  }

  #holdBands() {
    return this.lanes
      .flatMap((lane) => lane.items)
      .flatMap((item) => {
        const [left, right] = (item.cue.holds && this.#extentOf(item)) || [0, 0];
        return right - left < 1
          ? []
          : [html("div", { class: "hold", style: `left: ${left}px; width: ${right - left}px` })];
      });
  }

  /** Items that would overlap go on further rows; when those are full, they lose their labels. @param {Lane} lane */
  #trackOf({ tone, items }) {
    /** @type {{end: number, left: number, made: HTMLElement}[]} */
    const rows = [];
    const track = html("div", { class: `track tone-${tone}` });
    for (const item of items) {
      const [left, right] = this.#extentOf(item) ?? [];
      if (left === undefined) continue;
      const reach = right - left < LEAST_STRETCH ? 18 + item.label.length * 6.3 : 0;
      const isLate = reach > 0 && left + reach > this.#width + 36 && left > reach;
      let row = rows.findIndex(({ end }) => end <= (isLate ? left - reach : left) + 0.5);
      if (row < 0 && rows.length < (item.label ? MOST_ROWS : 1)) row = rows.length;
      if (row < 0) {
        row = rows.findIndex((each) => each.left + 5 <= left);
        if (row < 0) continue;
        rows[row].made.style.maxWidth = `${left - rows[row].left}px`;
      }
      const made = this.#buttonOf(item, left, right - left);
      made.style.top = `${3 + row * ROW_HEIGHT}px`;
      made.classList.toggle("late", isLate && item.label !== "");
      rows[row] = { left, made, end: item.label ? Math.max(left + reach, right) : left + 5 };
      track.append(made);
    }
    track.style.height = `${Math.max(rows.length, 1) * ROW_HEIGHT + 5}px`;
    return track;
  }

  /** @param {LaneItem} item @param {number} left @param {number} width */
  #buttonOf({ cue, label }, left, width) {
    const shape = cue.name === "key" ? "key" : width < LEAST_STRETCH ? "point" : "stretch";
    const title = `${cue.subject || cue.name}${label ? `: ${label}` : ""}`;
    const attributes = { class: `cue ${shape}${cue.holds ? " holds" : ""}`, title, "aria-label": title };
    const made = button(attributes, [html("span", { dir: "auto" }, [label])], () => this.onPick(cue));
    made.style.left = `${left}px`;
    if (shape === "stretch") made.style.width = `${width}px`;
    if (shape === "key") made.style.setProperty("--leg", `${width}px`);
    this.#buttons.set(cue, made);
    return made;
  }
}
