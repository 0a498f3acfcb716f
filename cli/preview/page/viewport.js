/** The solids of a picture are drawn at most this many pixels wide. */
const WIDEST_RASTER = 1800;

/** @param {Moment} moment */
function captionOf({ camera, cameraName }) {
  if (!camera) return "no camera · overview";
  return `${isolated(cameraName || "camera")} · ${camera.ortho ? "orthographic" : `${rounded(camera.fov, 1)}°`}`;
}

/** The panel with the picture through the camera, the line and the options. */
class ViewportPanel {
  #canvas = html("canvas", { role: "img", "aria-label": "The picture through the camera" });
  #caption = html("div", { class: "caption", dir: "ltr" });
  #screen = html("div", { class: "screen" }, [this.#canvas, this.#caption]);
  #aspect = html("select", { "aria-label": "Aspect" });
  #through = html("select", { "aria-label": "Look through" });
  #guides = button({ title: "Frames, safe areas, thirds, marks and the line of action (G)" }, ["Guides"], () =>
    this.toggleGuides(),
  );
  /** What the canvas shows, so that a line can be typed without drawing the picture again. */
  #painted = "";

  /** @param {AssetPage} page @param {Child[]} tools */
  constructor(page, tools) {
    this.page = page;
    this.words = new Words(page.store, (option) => page.source.choose?.(option));
    this.#screen.append(this.words.element);
    for (const menu of [this.#aspect, this.#through]) {
      menu.addEventListener("change", () => {
        Object.assign(page.place, { aspect: this.#aspect.value, through: this.#through.value });
        page.redraw();
      });
    }
    const body = html("div", { class: "body" }, [html("div", { class: "monitor" }, [this.#screen])]);
    this.element = panel("view", "Viewport", [this.#through, this.#aspect, this.#guides, ...tools], [body]);
  }

  toggleGuides() {
    this.page.place.hidesGuides = !this.page.place.hidesGuides;
    this.page.redraw();
  }

  /** Lists the cameras and the aspects of a new take. @param {World} world */
  open({ asset, rig, take, screen }) {
    const { place } = this.page;
    const isRig = asset === rig;
    const candidates = take.cues.find((cue) => cue.candidates)?.candidates ?? [];
    fillMenu(this.#through, place.through, [
      [isRig ? "The selected camera" : "The shot's camera", ""],
      ...(isRig ? [] : (rig?.cameras ?? [])).map(({ name }) => [name, `camera ${name}`]),
      ...candidates.map(({ shot }, index) => [`Candidate: ${shot} ${(index % 2) + 1}`, `candidate ${index}`]),
      ["Overview", "overview"],
    ]);
    const widestFirst = [...screen.aspects].sort((a, b) => b.ratio - a.ratio);
    fillMenu(
      this.#aspect,
      place.aspect,
      widestFirst.map(({ name, ratio }) => [name, String(ratio)]),
    );
    this.#aspect.hidden = screen.aspects.length < 2;
    this.#painted = "";
  }

  /** The moment as the camera in the menu sees it. @param {Moment} moment @param {number} time @returns {Moment} */
  lookThrough(moment, time) {
    const { value } = this.#through;
    if (!value) return moment;
    const candidate = moment.candidates.find((_, index) => value === `candidate ${index}`);
    const ofRig = value.startsWith("camera ")
      ? this.page.rig?.view(value.slice("camera ".length), [time]).cameras[0]
      : null;
    return {
      ...moment,
      camera: ofRig ?? candidate?.camera,
      cameraName: this.#through.selectedOptions[0].text,
      fade: 0,
      bars: 0,
    };
  }

  /** @param {World} world @param {Moment} moment @param {boolean} isPlaying A still picture is drawn more finely. */
  draw(world, moment, isPlaying) {
    const hasGuides = !this.page.place.hidesGuides;
    this.#screen.style.setProperty("--aspect", this.#aspect.value);
    this.#screen.classList.toggle("playing", isPlaying);
    this.#screen.classList.toggle("blamed", world.culprits !== null);
    this.#guides.setAttribute("aria-pressed", String(hasGuides));
    this.#caption.textContent = captionOf(moment);
    const size = [this.#canvas.clientWidth, this.#canvas.clientHeight];
    const style = { size, hasGuides, detail: Math.min(isPlaying ? 1 : 2, WIDEST_RASTER / size[0]) };
    const { camera, figures, fade, bars, talkers, doing } = moment;
    const painted = JSON.stringify([style, camera, figures, fade, bars, talkers, [...doing], world.culprits]);
    if (painted !== this.#painted && size[0] > 0 && size[1] > 0) paintPicture(this.#canvas, world, moment, style);
    this.#painted = painted;
  }
}
