// The picture through the camera.

/**
 * What stays the same throughout a recording.
 * @typedef {object} World
 * @property {AssetData} asset
 * @property {AssetData | null} rig The asset itself, if that is a rig or a track.
 * @property {NodeRecording} recording
 */

const MARK_COLOR = "#6fd6c0";
const MARK_POLE = [0, 0.35, 0];
const VOLUME_COLOR = "#e6c34f";
const INTEREST_COLOR = "#e59ad8";

/** A stand-in's boxes, each with its centre, half its size and how light it is. It faces +Z. */
const FIGURE_PARTS = [
  { centre: [-0.1, 0.42, 0], half: [0.08, 0.42, 0.085], light: 0.6 },
  { centre: [0.1, 0.42, 0], half: [0.08, 0.42, 0.085], light: 0.6 },
  { centre: [0, 1.14, 0], half: [0.195, 0.3, 0.11], light: 0.95 },
  { centre: [-0.26, 1.11, 0], half: [0.055, 0.31, 0.065], light: 0.8 },
  { centre: [0.26, 1.11, 0], half: [0.055, 0.31, 0.065], light: 0.8 },
  { centre: [0, 1.61, 0], half: [0.11, 0.135, 0.11], light: 1.08 },
  { centre: [0, 1.64, 0.125], half: [0.09, 0.028, 0.015], light: 0.2 },
];

/** Where the cast goes, and the marks. @param {World} world */
function castPoints({ asset, recording }) {
  const marks = asset.marks.map((mark) => mark.position);
  return [...recording.cast.flatMap((curve) => pathsOf(curve).flat()), ...marks];
}

/** A view of the whole cast, for when nothing has the camera. @param {World} world @returns {Camera} */
function overviewOf(world) {
  const { centre, size } = extentOf(castPoints(world));
  const tilt = -0.11;
  const rotation = [Math.sin(tilt), 0, 0, Math.cos(tilt)];
  const back = turned(rotation, [0, 0, 4.5 + Math.hypot(...size)]);
  return { position: plus(plus(centre, [0, 0.8, 0]), back), rotation, fov: 40, ortho: 0 };
}

/** A scene may play at any height, so its ground is taken to be under its lowest actor. @param {World} world */
function groundOf({ asset, recording }) {
  if (!asset.channels?.length) return 0;
  const { centre, size } = extentOf(recording.cast.flatMap((curve) => pathsOf(curve).flat()));
  return centre[1] - size[1] / 2;
}

/** @param {Painter} painter @param {number} ground */
function paintLand(painter, ground) {
  const { context, width, height, camera } = painter;
  const sky = context.createLinearGradient(0, 0, 0, height * 0.7);
  sky.addColorStop(0, "#1b2740");
  sky.addColorStop(1, "#56627f");
  context.fillStyle = sky;
  context.fillRect(0, 0, width, height);

  const above = Math.abs(camera.position[1] - ground);
  const cell = roundStep(Math.max(above / 8, 1));
  const [x, , z] = camera.position.map((part) => Math.round(part / cell) * cell);
  painter.polygon(ring([x, ground, z], 2000 * cell), { fill: "#252c3a" });
  // Each square of lines is drawn over the larger ones, so the grid fades with distance.
  for (const reach of [48, 32, 20, 10]) {
    const far = reach * cell;
    for (let along = -far; along <= far; along += cell) {
      const color = (/** @type {number} */ at) => `rgb(160 180 220 / ${at % (5 * cell) === 0 ? 0.1 : 0.04})`;
      painter.line([x + along, ground, z - far], [x + along, ground, z + far], color(x + along));
      painter.line([x - far, ground, z + along], [x + far, ground, z + along], color(z + along));
    }
  }
}

/** @param {Painter} painter @param {World} world @param {Figure[]} figures */
function paintSolids(painter, { asset, rig }, figures) {
  const boxes = (rig?.obstacles ?? []).map((shape) => ({ shape, color: [125, 135, 155] }));
  for (const { member, pose } of figures) {
    painter.polygon(ring(pose.position, 0.42), { fill: "rgb(0 0 0 / 0.3)" });
    for (const { centre, half, light } of FIGURE_PARTS) {
      const shape = { sphere: false, position: toWorld(pose, centre), rotation: pose.rotation, half };
      boxes.push({ shape, color: scaled(castColor(asset, member), light) });
    }
  }
  boxes.sort((a, b) => painter.distanceTo(b.shape.position) - painter.distanceTo(a.shape.position));
  for (const { shape, color } of boxes) painter.box(shape, color);
}

/** @param {Painter} painter @param {World} world */
function paintMarks(painter, { asset, rig }) {
  for (const volume of rig?.volumes ?? []) {
    for (const loop of loopsOf(volume)) painter.polygon(loop, { stroke: `${VOLUME_COLOR}66` });
  }
  for (const { position } of asset.marks) {
    const foot = [position[0], 0, position[2]];
    painter.polygon(ring(foot, 0.3), { stroke: MARK_COLOR, fill: `${MARK_COLOR}33` });
    painter.line(foot, plus(position, MARK_POLE), MARK_COLOR);
  }
}

/** Names show through whatever stands before them. @param {Painter} painter @param {World} world @param {Figure[]} figures */
function paintNames(painter, { asset, rig }, figures) {
  for (const { name, position } of asset.marks) painter.label(plus(position, MARK_POLE), name, MARK_COLOR);
  for (const { name, position } of rig?.interests ?? []) painter.label(position, `◆ ${name}`, INTEREST_COLOR);
  for (const { member, pose, doing } of figures) {
    const words = asset.cast[member].name + (doing ? ` · ${doing}` : "");
    painter.label(plus(pose.position, [0, 1.82, 0]), words, nameColor(asset, member));
  }
}

/** @param {Painter} painter @param {FrameState} moment @param {boolean} hasGuides */
function paintScreen({ context, width, height }, { fade, bars }, hasGuides) {
  context.fillStyle = `rgb(0 0 0 / ${fade})`;
  context.fillRect(0, 0, width, height);
  const bar = (bars * (height - width / 2.39)) / 2;
  context.fillStyle = "#000";
  context.fillRect(0, 0, width, bar);
  context.fillRect(0, height - bar, width, bar);
  if (!hasGuides) return;
  const style = { stroke: "rgb(255 255 255 / 0.22)", dash: [4, 5], open: true };
  for (const third of [1 / 3, 2 / 3]) {
    drawPath(context, [[width * third, 0], [width * third, height]], style);
    drawPath(context, [[0, height * third], [width, height * third]], style);
  }
}

/** @param {AssetData} asset @param {Line} line @param {number} shown */
function speechParts(asset, { speaker, name, text, length }, shown) {
  const letters = shown < length ? [...new Intl.Segmenter().segment(text)] : [];
  const cut = letters[shown]?.index ?? text.length;
  const label = name ?? (speaker !== undefined && asset.cast[speaker].name);
  const who = label && html("b", { style: speaker === undefined ? undefined : `color: ${nameColor(asset, speaker)}` }, [label]);
  // What is yet to be typed takes its room already, so that words do not jump between lines.
  return [who, html("p", { dir: "auto" }, [textSpan("typed", text.slice(0, cut)), textSpan("untyped", text.slice(cut))])];
}

class CameraView {
  #canvas = html("canvas", { role: "img", "aria-label": "The picture through the camera" });
  #caption = html("div", { class: "caption" });
  #speech = html("div", { class: "speech" });
  choices = html("div", { class: "choices" });
  element = html("div", { class: "monitor" }, [
    html("div", { class: "screen" }, [this.#canvas, this.#caption, html("div", { class: "words" }, [this.#speech, this.choices])]),
  ]);

  /** @param {World} world */
  constructor(world) {
    this.world = world;
    this.overview = overviewOf(world);
    this.ground = groundOf(world);
  }

  /** @param {FrameState} moment @param {boolean} hasGuides */
  draw(moment, hasGuides) {
    const { asset } = this.world;
    const { camera, cameraName, speech } = moment;
    const painter = new Painter(this.#canvas, camera ?? this.overview);
    // A first-person camera is inside its subject's head.
    const figures = moment.figures.filter(({ pose }) => painter.distanceTo(toWorld(pose, [0, 1.6, 0])) > 0.3);
    paintLand(painter, this.ground);
    paintMarks(painter, this.world);
    paintSolids(painter, this.world, figures);
    paintNames(painter, this.world, figures);
    paintScreen(painter, moment, hasGuides);

    const lens = camera?.ortho ? "orthographic" : `${rounded(camera?.fov ?? 0, 1)}°`;
    this.#caption.textContent = camera ? `${cameraName || "camera"} · ${lens}` : "no camera · overview";
    refill(this.#speech, speech ? speechParts(asset, speech.line, speech.shown) : []);
  }
}
