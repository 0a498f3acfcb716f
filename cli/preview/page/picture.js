// The picture through a camera: the land, the solids, the names, and the guides.

const MARK_COLOR = "#6fd6c0";
const MARK_POLE = [0, 0.35, 0];
const VOLUME_COLOR = "#e6c34f";
const INTEREST_COLOR = "#e59ad8";
const ACTION_COLOR = "#ffb454";

/** The share of a picture's width and height that is safe for titles on any screen. */
const SAFE_AREA = 0.9;

/** A stand-in's boxes, each with its centre, half its size and how light it is. It faces +Z. */
const FIGURE_PARTS = [
  { centre: [-0.1, 0.42, 0], half: [0.08, 0.42, 0.085], light: 0.6 },
  { centre: [0.1, 0.42, 0], half: [0.08, 0.42, 0.085], light: 0.6 },
  { centre: [0, 1.14, 0], half: [0.195, 0.3, 0.11], light: 0.95 },
  { centre: [-0.26, 1.11, 0], half: [0.055, 0.31, 0.065], light: 0.8 },
  { centre: [0.26, 1.11, 0], half: [0.055, 0.31, 0.065], light: 0.8 },
  { centre: [0, 1.61, 0], half: [0.11, 0.135, 0.11], light: 1.15 },
  { centre: [0, 1.64, 0.125], half: [0.09, 0.028, 0.015], light: 0.2 },
];
const FIGURE_SIZE = { height: 1.745, radius: 0.315 };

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

/** @param {Raster} raster @param {World} world @param {Figure} figure */
function addFigure(raster, world, figure) {
  const { height, radius } = world.bodies[figure.member];
  const stretch = [radius / FIGURE_SIZE.radius, height / FIGURE_SIZE.height, radius / FIGURE_SIZE.radius];
  const sized = (/** @type {Vec} */ lengths) => lengths.map((length, axis) => length * stretch[axis]);
  const color = world.isBlamed(figure.member) ? BLAME_COLOR : castColor(world.asset, figure.member);
  raster.addPolygon(ring(plus(figure.position, [0, 0.01, 0]), radius * 1.4), [24, 28, 38]);
  for (const { centre, half, light } of FIGURE_PARTS) {
    const box = {
      sphere: false,
      position: toWorld(figure, sized(centre)),
      rotation: figure.rotation,
      half: sized(half),
    };
    for (const face of loopsOf(box)) raster.addPolygon(face, scaled(color, light));
  }
}

/**
 * @param {Painter} painter
 * @param {World} world
 * @param {Figure[]} figures
 * @param {number} detail Pixels for each of the canvas's own.
 */
function paintSolids({ context, width, height, camera }, world, figures, detail) {
  const raster = new Raster(Math.ceil(width * detail), Math.ceil(height * detail), camera);
  const blamed = world.culprits?.scenery;
  world.scenery?.draw(raster, blamed);
  for (const face of (world.rig?.obstacles ?? []).flatMap(loopsOf))
    raster.addPolygon(face, blamed === "" ? BLAME_COLOR : SCENERY_COLOR);
  for (const figure of figures) addFigure(raster, world, figure);
  context.drawImage(raster.finish(), 0, 0, width, height);
}

/** Marks and names show through whatever stands before them. @param {Painter} painter @param {World} world */
function paintMarks(painter, { asset, rig }) {
  for (const volume of rig?.volumes ?? []) {
    for (const loop of loopsOf(volume)) painter.polygon(loop, { stroke: `${VOLUME_COLOR}66` });
  }
  for (const { name, position } of asset.marks) {
    const foot = [position[0], 0, position[2]];
    painter.polygon(ring(foot, 0.3), { stroke: MARK_COLOR, fill: `${MARK_COLOR}33` });
    painter.line(foot, plus(position, MARK_POLE), MARK_COLOR);
    painter.label(plus(position, MARK_POLE), name, MARK_COLOR);
  }
  for (const { name, position } of rig?.interests ?? []) painter.label(position, `◆ ${name}`, INTEREST_COLOR);
}

/** @param {Painter} painter @param {World} world @param {Figure[]} figures @param {Moment} moment */
function paintNames(painter, world, figures, { doing }) {
  for (const { member, position } of figures) {
    const { id, name } = world.asset.cast[member];
    const words = doing.get(id) ? `${isolated(name)} · ${isolated(String(doing.get(id)))}` : name;
    const color = world.isBlamed(member) ? cssColor(BLAME_COLOR) : nameColor(world.asset, member);
    painter.label(plus(position, [0, world.bodies[member].height + 0.06, 0]), words, color);
  }
}

/** @param {Painter} painter @param {ScreenShapes} screen @param {Frame} frame */
function paintFadeAndBars({ context, width, height }, screen, { fade, bars }) {
  context.fillStyle = `rgb(0 0 0 / ${fade})`;
  context.fillRect(0, 0, width, height);
  const bar = (bars * Math.max(height - width / screen.bars, 0)) / 2;
  context.fillStyle = "#000";
  context.fillRect(0, 0, width, bar);
  context.fillRect(0, height - bar, width, bar);
}

/**
 * The field of view is vertical, so a narrower aspect is a crop of this one.
 * @param {Painter} painter
 * @param {ScreenShapes} screen
 */
function paintFrames({ context, width, height }, { aspects }) {
  const faint = { stroke: "rgb(255 255 255 / 0.16)", dash: [2, 6] };
  for (const third of [1 / 3, 2 / 3]) {
    drawLine(context, [width * third, 0], [width * third, height], faint);
    drawLine(context, [0, height * third], [width, height * third], faint);
  }
  for (const { name, ratio } of aspects.filter((aspect) => aspect.ratio < width / height + 0.02)) {
    const outline = (/** @type {number} */ share) =>
      CORNERS.map(([x, y]) => [(width + x * share * height * ratio) / 2, (height + y * share * height) / 2]);
    drawPath(context, outline(1), { stroke: "rgb(255 255 255 / 0.55)" });
    drawPath(context, outline(SAFE_AREA), { stroke: "rgb(255 255 255 / 0.3)", dash: [6, 4] });
    drawLabel(context, name, [(width + height * ratio) / 2 - 18, 12], "#c5cee0");
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {World} world
 * @param {Moment} moment
 * @param {{size: number[], detail: number, hasGuides: boolean}} style
 */
function paintPicture(canvas, world, moment, { size, detail, hasGuides }) {
  const painter = new Painter(canvas, size, moment.camera ?? world.overview());
  // A first-person camera is inside its subject's head.
  const figures = moment.figures.filter(
    (figure) => painter.distanceTo(toWorld(figure, [0, world.bodies[figure.member].height - 0.2, 0])) > 0.3,
  );
  paintLand(painter, world.ground);
  paintSolids(painter, world, figures, detail);
  const [from, to] = lineOfAction(moment);
  if (hasGuides && to) painter.line(from, to, ACTION_COLOR);
  if (hasGuides) paintMarks(painter, world);
  paintNames(painter, world, figures, moment);
  paintFadeAndBars(painter, world.screen, moment);
  if (hasGuides) paintFrames(painter, world.screen);
}
