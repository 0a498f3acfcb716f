// Points and rotations. Space is right-handed with +Y up; a camera looks along its -Z.

/** Of a rectangle, anticlockwise. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {Vec} a @param {Vec} b */
function plus(a, b) {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

/** @param {Vec} a @param {Vec} b */
function minus(a, b) {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/** @param {number[]} values @param {number} factor */
function scaled(values, factor) {
  return values.map((value) => value * factor);
}

/** @param {Vec} a @param {Vec} b */
function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** @param {Vec} a @param {Vec} b */
function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** @param {number[]} values */
function normalized(values) {
  return scaled(values, 1 / (Math.hypot(...values) || 1));
}

/** @param {number[]} from @param {number[]} to @param {number} share */
function mixed(from, to, share) {
  return from.map((value, index) => value + (to[index] - value) * share);
}

/** @param {number[]} rotation @param {Vec} point */
function turned(rotation, point) {
  const twice = scaled(cross(rotation, point), 2);
  return plus(plus(point, scaled(twice, rotation[3])), cross(rotation, twice));
}

/** @param {Pose} pose @param {Vec} point */
function toWorld(pose, point) {
  return plus(pose.position, turned(pose.rotation, point));
}

/** @param {Pose} pose @param {Vec} point */
function toLocal(pose, point) {
  const [x, y, z, w] = pose.rotation;
  return turned([-x, -y, -z, w], minus(point, pose.position));
}

/** Level points around a centre. @param {Vec} centre @param {number} radius */
function ring(centre, radius) {
  return Array.from({ length: 32 }, (_, step) => {
    const angle = (step * Math.PI) / 16;
    return plus(centre, [radius * Math.cos(angle), 0, radius * Math.sin(angle)]);
  });
}

/** The faces of a cube, anticlockwise from outside. */
const CUBE_FACES = [0, 1, 2].flatMap((axis) =>
  [1, -1].map((side) =>
    CORNERS.map(([across, up]) => {
      const corner = [side, across * side, up];
      return [corner[(3 - axis) % 3], corner[(4 - axis) % 3], corner[(5 - axis) % 3]];
    }),
  ),
);

const SPHERE_RINGS = [0, 1, 2].map((axis) =>
  ring([0, 0, 0], 1).map((point) => [point[axis], point[(axis + 1) % 3], point[(axis + 2) % 3]]),
);

/** A box's faces, or three rings of a sphere. @param {Shape} shape */
function loopsOf(shape) {
  /** @param {Vec} point */
  const place = (point) =>
    toWorld(
      shape,
      point.map((part, axis) => part * shape.half[axis]),
    );
  return (shape.sphere ? SPHERE_RINGS : CUBE_FACES).map((loop) => loop.map(place));
}

/** Half the height of the picture at a depth. @param {Camera} camera @param {number} depth */
function halfHeightAt(camera, depth) {
  return camera.ortho || depth * Math.tan((camera.fov * Math.PI) / 360);
}

/** The corners of the picture at a depth. @param {Camera} camera @param {number} depth @param {number} aspect */
function pictureCorners(camera, depth, aspect) {
  const half = halfHeightAt(camera, depth);
  return CORNERS.map(([x, y]) => toWorld(camera, [x * half * aspect, y * half, -depth]));
}

/** The box around some points; around the origin if there are none. @param {Vec[]} points */
function extentOf(points) {
  let least = points[0] ?? [0, 0, 0];
  let most = least;
  for (const point of points) {
    least = least.map((part, axis) => Math.min(part, point[axis]));
    most = most.map((part, axis) => Math.max(part, point[axis]));
  }
  return { centre: mixed(least, most, 0.5), size: minus(most, least) };
}

/** The least of 1, 2, 5, 10, 20 and so on that is not below a value. @param {number} value */
function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}
