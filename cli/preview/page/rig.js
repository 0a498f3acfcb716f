// A rig's cameras: what each sees of the stand-ins, and the list from which one is chosen.

/** The cameras of a rig, or the one that rides a track. */
class Rig {
  /** @type {Map<string, View>} */
  #moves = new Map();

  /** @param {Store} store @param {AssetName} name */
  constructor(store, name) {
    this.name = name;
    this.data = store.assetNamed(name);
    this.cameras = this.data.cameras ?? [];
    this.set = this.data.set ? store.set(this.data.set).triangles : null;
    this.engine = new Engine(store);
  }

  /** @param {string} camera @param {number[]} times */
  view(camera, times) {
    const { name, set } = this;
    if (this.data.kind === "rig") return this.engine.view({ rig: name, camera, track: null, set, times });
    // See `bake_with_rider` of cli/preview/rig_data.hpp.
    return this.engine.view({ rig: { pack: name.pack, id: "(rider)" }, camera: "rider", track: name, set, times });
  }

  /** A camera's whole move, in a few poses. @param {string} camera */
  moveOf(camera) {
    return remembered(this.#moves, camera, () => {
      const still = this.view(camera, [0]);
      return still.length === 0
        ? still
        : this.view(
            camera,
            Array.from({ length: 41 }, (_, step) => (step * still.length) / 40),
          );
    });
  }

  /** @param {RigCamera} camera @returns {Take} */
  takeThrough({ name, fields, ...place }) {
    const { data } = this;
    const { length, candidates } = this.moveOf(name);
    const figures = data.standIns ?? [];
    return {
      asset: data,
      rig: data,
      set: data.set,
      length,
      cues: [{ ...place, time: 0, until: length, name: "camera", fields: { vcam: name, ...fields }, candidates }],
      frames: (times) =>
        this.view(name, times).cameras.map((camera) => ({
          ...EMPTY_FRAME,
          camera: camera ?? undefined,
          view: name,
          figures,
        })),
      talkers: () => firstTwo(figures.filter(({ placed }) => placed).map(({ member }) => member)),
    };
  }
}

/** The source of the page of a rig or a track. */
class CameraList {
  /** @param {AssetPage} page @param {Rig} rig It must have a camera. */
  constructor(page, rig) {
    this.page = page;
    this.rig = rig;
    this.camera = rig.cameras.find(({ name }) => rig.moveOf(name).live) ?? rig.cameras[0];
    this.buttons = rig.cameras.map((camera) => {
      const { body, priority } = camera.fields;
      const about = String(body).replace("_", " ") + (priority === undefined ? "" : ` · priority ${priority}`);
      const heading = html("b", {}, [
        html("bdi", {}, [camera.name]),
        rig.moveOf(camera.name).live && textSpan("badge good", "live"),
      ]);
      return button({}, [heading, textSpan("dim", about)], () => {
        Object.assign(page.place, { through: undefined, window: undefined });
        this.#show(camera);
      });
    });
    this.panels = [panel("cameras", "Cameras", [], [html("div", { class: "list" }, this.buttons)])];
  }

  open() {
    const { node } = this.page.place;
    const named = this.rig.cameras.find(({ name }) => name === node);
    if (node !== undefined && !named) this.page.say(`There is no camera “${node}”.`);
    this.#show(named ?? this.camera);
  }

  /** @param {Fault} fault */
  goToFault(fault) {
    const { data, cameras } = this.rig;
    this.#show(cameras[placeFinder(data, cameras)(fault)] ?? this.camera);
  }

  /** @param {RigCamera} camera */
  #show(camera) {
    this.camera = camera;
    this.page.place.node = camera.name;
    this.buttons.forEach((each, index) =>
      each.setAttribute("aria-pressed", String(this.rig.cameras[index] === camera)),
    );
    this.page.show(this.rig.takeThrough(camera));
  }

  details() {
    return cueDetails(this.rig.data, this.rig.takeThrough(this.camera).cues[0]);
  }
}
