// The world from above, with +X to the right and +Z down the page.

/** @typedef {{centre: Vec, scale: number}} PlanFraming Its scale is in pixels for each metre. */

const CAMERA_COLOR = "#8ab4ff";

/** What the plan shows at first. @param {World} world @param {Rig | null} rig */
function planPoints(world, rig) {
  const { asset, take } = world;
  const ownCameras = (asset.cameras ?? []).flatMap(({ name }) => rig?.moveOf(name).cameras ?? []);
  const candidates = take.cues.flatMap((cue) => cue.candidates ?? []).map(({ camera }) => camera);
  return [
    ...world.castPoints(),
    ...world.cameraPaths.flat(),
    ...[...ownCameras, ...candidates].flatMap((camera) => (camera ? [camera.position] : [])),
    ...(asset.volumes ?? []).flatMap((volume) => loopsOf(volume).flat()),
  ];
}

class Plan {
  element = html("canvas", { role: "img", "aria-label": "The world from above" });
  #context = freshContext(this.element);
  /** @type {PlanFraming} */
  #framing = { centre: [0, 0, 0], scale: 1 };

  /**
   * @param {World} world
   * @param {Rig | null} rig
   * @param {{plan?: PlanFraming}} kept Holds the framing once it has been chosen by hand.
   * @param {() => void} redraw
   */
  constructor(world, rig, kept, redraw) {
    this.rig = rig;
    this.aspect = widestRatio(world.screen);
    this.world = world;
    this.kept = kept;
    this.extent = extentOf(planPoints(world, rig));
    onDrag(this.element, (right, down) => {
      const { centre, scale } = this.#framing;
      kept.plan = this.#framing = { centre: minus(centre, [right / scale, 0, down / scale]), scale };
      redraw();
    });
    this.element.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { centre, scale } = this.#framing;
      const zoomed = clamp(scale * Math.exp(-event.deltaY / 400), 1e-4, 2000);
      const offset = [event.offsetX - this.element.clientWidth / 2, 0, event.offsetY - this.element.clientHeight / 2];
      kept.plan = this.#framing = { centre: plus(centre, scaled(offset, 1 / scale - 1 / zoomed)), scale: zoomed };
      redraw();
    });
  }

  /** @param {Moment} moment */
  draw(moment) {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width < 100 || height < 100) return;
    const { centre, size } = this.extent;
    const scale = Math.min((width - 90) / Math.max(size[0], 5), (height - 80) / Math.max(size[2], 5));
    this.#framing = this.kept.plan ?? { centre, scale };
    this.#context = freshContext(this.element);
    this.#drawGrid(width, height);
    this.#drawSet();
    this.#drawScenery();
    this.#drawPaths();
    this.#path(lineOfAction(moment), { stroke: ACTION_COLOR, dash: [7, 4], open: true });
    if (this.rig) this.#drawRigCameras(this.rig, moment);
    if (moment.camera)
      this.#drawFrustum(moment.camera, Math.min(width, height) / 4, this.world.culprits ? "#ff7b7b" : CAMERA_COLOR);
    moment.candidates.forEach((candidate) => this.#drawCandidate(candidate));
    moment.figures.forEach((figure) => this.#drawFigure(figure));
  }

  /** @param {Vec} point */
  #at(point) {
    const [x, , z] = scaled(minus(point, this.#framing.centre), this.#framing.scale);
    return [this.element.clientWidth / 2 + x, this.element.clientHeight / 2 + z];
  }

  /** @param {Vec[]} points @param {PathStyle} style */
  #path(points, style) {
    drawPath(
      this.#context,
      points.map((point) => this.#at(point)),
      style,
    );
  }

  /** @param {Vec} point @param {number} pixels @param {PathStyle} style */
  #dot(point, pixels, style) {
    this.#path(ring(point, pixels / this.#framing.scale), style);
  }

  /** @param {Vec} point @param {string} text @param {string} color @param {number} below */
  #label(point, text, color, below) {
    const [x, y] = this.#at(point);
    drawLabel(this.#context, text, [x, y + below], color);
  }

  /** @param {number} width @param {number} height */
  #drawGrid(width, height) {
    const cell = roundStep(28 / this.#framing.scale);
    const pixels = cell * this.#framing.scale;
    const [left, top] = this.#at([0, 0, 0]).map((origin) => origin % pixels);
    const style = { stroke: "rgb(160 180 220 / 0.08)" };
    for (let x = left; x < width; x += pixels) drawLine(this.#context, [x, 0], [x, height], style);
    for (let y = top; y < height; y += pixels) drawLine(this.#context, [0, y], [width, y], style);
    drawLine(this.#context, [14, height - 12], [14 + pixels, height - 12], { stroke: "#8d97ab", width: 2 });
    drawLabel(this.#context, `${rounded(cell)} m`, [14 + pixels / 2, height - 18], "#8d97ab");
  }

  #drawScenery() {
    const { asset, rig } = this.world;
    for (const volume of rig?.volumes ?? []) {
      for (const loop of loopsOf(volume)) this.#path(loop, { stroke: `${VOLUME_COLOR}66`, fill: `${VOLUME_COLOR}0c` });
      this.#label(volume.position, volume.name, VOLUME_COLOR, 4);
    }
    const edge = this.world.culprits?.scenery === "" ? cssColor(BLAME_COLOR) : "#69748c";
    for (const loop of (rig?.obstacles ?? []).flatMap(loopsOf)) this.#path(loop, { fill: "#454e61", stroke: edge });
    for (const { name, position } of rig?.interests ?? []) this.#label(position, `◆ ${name}`, INTEREST_COLOR, 4);
    for (const { name, placed, position } of asset.marks) {
      this.#dot(position, 4, { stroke: MARK_COLOR, width: 1.5, dash: placed ? [] : [2, 2] });
      this.#label(position, placed ? name : `${name} (the game places it)`, MARK_COLOR, 17);
    }
  }

  /** @param {Path2D} section @param {string} color @param {number} pixels */
  #drawSection(section, color, pixels) {
    const context = this.#context;
    const { scale } = this.#framing;
    const [x, y] = this.#at([0, 0, 0]);
    context.save();
    context.transform(scale, 0, 0, scale, x, y);
    Object.assign(context, { strokeStyle: color, lineWidth: pixels / scale, lineCap: "round" });
    context.stroke(section);
    context.restore();
  }

  #drawSet() {
    const { scenery, culprits } = this.world;
    if (scenery) this.#drawSection(scenery.section(), "#69748c", 1.5);
    if (scenery && culprits?.scenery) this.#drawSection(scenery.section(culprits.scenery), cssColor(BLAME_COLOR), 3);
  }

  #drawPaths() {
    const { asset, walks, cameraPaths, shotCameras } = this.world;
    walks.forEach((walk, member) => {
      this.#path(walk, { stroke: cssColor(castColor(asset, member), 1, 0.6), width: 1.5, dash: [4, 4], open: true });
    });
    for (const path of cameraPaths) {
      this.#path(path, { stroke: `${CAMERA_COLOR}aa`, width: 1.5, open: true });
      this.#dot(path[0], 2, { fill: CAMERA_COLOR });
    }
    for (const camera of shotCameras) this.#drawFrustum(camera, 16, "#66799e");
    for (const point of asset.points ?? []) this.#dot(point, 3, { stroke: CAMERA_COLOR });
  }

  /** @param {Rig} rig @param {Moment} moment */
  #drawRigCameras(rig, { cameraName }) {
    for (const { name } of rig.cameras) {
      const poses = rig.moveOf(name).cameras.filter((pose) => pose !== null);
      if (poses.length === 0) continue;
      this.#path(
        poses.map(({ position }) => position),
        { stroke: "#66799e", open: true },
      );
      this.#drawFrustum(poses[0], 22, "#66799e");
      this.#label(poses[0].position, name, name === cameraName ? CAMERA_COLOR : "#8d97ab", 18);
    }
  }

  /** @param {Camera} camera @param {number} pixels @param {string} color As `#rrggbb`. */
  #drawFrustum(camera, pixels, color) {
    const near = pictureCorners(camera, 0, this.aspect);
    const far = pictureCorners(
      camera,
      (pixels / this.#framing.scale) * Math.cos((camera.fov * Math.PI) / 360),
      this.aspect,
    );
    far.forEach((corner, index) => {
      const next = (index + 1) % 4;
      this.#path([near[index], corner, far[next], near[next]], { fill: `${color}10`, stroke: `${color}44` });
    });
    this.#dot(camera.position, pixels > 50 ? 5 : 2.5, { fill: color });
  }

  /** @param {Candidate} candidate */
  #drawCandidate({ camera, valid, score }) {
    const color = valid ? "#7ddc8c" : "#ff7b7b";
    this.#drawFrustum(camera, 26, color);
    this.#dot(camera.position, 8, { fill: "#12161e", stroke: color, width: 1.5 });
    this.#label(camera.position, valid ? String(score) : "×", color, 4);
  }

  /** @param {Figure} figure */
  #drawFigure({ member, ...pose }) {
    const { asset, bodies } = this.world;
    const radius = Math.max(bodies[member].radius * this.#framing.scale, 5);
    const fill = cssColor(this.world.isBlamed(member) ? BLAME_COLOR : castColor(asset, member));
    const nose = [
      [-0.75, 0, 0.6],
      [0, 0, 1.9],
      [0.75, 0, 0.6],
    ];
    this.#path(
      nose.map((point) => toWorld(pose, scaled(point, radius / this.#framing.scale))),
      { fill },
    );
    this.#dot(pose.position, radius, { fill, stroke: "#12161e" });
    this.#label(pose.position, asset.cast[member].name, nameColor(asset, member), -radius - 6);
  }
}
