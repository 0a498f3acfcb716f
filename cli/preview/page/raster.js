// Draws solid triangles with a depth buffer. It is plain JavaScript, as WebGL is missing on many machines without a
// GPU.

const NEAR_PLANE = 0.05;
const LIGHT = normalized([0.45, 0.8, 0.4]);
const BLAME_COLOR = [255, 84, 84];

/** A triangle's colour in the light, as the four bytes of a pixel. @param {Vec[]} corners @param {number[]} color */
function shadeOf([a, b, c], color) {
  const normal = normalized(cross(minus(b, a), minus(c, a)));
  const light = 0.5 + 0.5 * Math.abs(dot(normal, LIGHT)) - 0.12 * Math.abs(normal[2]);
  const [red, green, blue] = color.map((part) => Math.min(Math.round(part * light), 255));
  return (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0;
}

class Raster {
  /** A triangle as the camera sees it: right, up and ahead for each corner. */
  #seen = new Float64Array(9);
  /** What is left of it after clipping: x, y and nearness for up to four corners. */
  #corners = new Float64Array(12);
  #count = 0;

  /** @param {number} width @param {number} height @param {Camera} camera */
  constructor(width, height, camera) {
    this.width = width;
    this.height = height;
    this.camera = camera;
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    /** It grows towards the camera, and changes evenly across a triangle on the screen. */
    this.nearness = new Float32Array(width * height).fill(-Infinity);
    this.axes = [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, -1],
    ].flatMap((axis) => turned(camera.rotation, axis));
    this.scale = height / 2 / halfHeightAt(camera, 1);
  }

  /** @param {Vec[]} loop A flat, convex polygon. @param {number[]} color */
  addPolygon(loop, color) {
    const shade = shadeOf(loop, color);
    for (let last = 2; last < loop.length; last += 1)
      this.addTriangle([...loop[0], ...loop[last - 1], ...loop[last]], 0, shade);
  }

  /** @param {ArrayLike<number>} coordinates @param {number} first Where its nine begin. @param {number} color */
  addTriangle(coordinates, first, color) {
    const { axes, camera } = this;
    const seen = this.#seen;
    for (let at = 0; at < 9; at += 3) {
      const x = coordinates[first + at] - camera.position[0];
      const y = coordinates[first + at + 1] - camera.position[1];
      const z = coordinates[first + at + 2] - camera.position[2];
      for (let axis = 0; axis < 3; axis += 1)
        seen[at + axis] = x * axes[axis * 3] + y * axes[axis * 3 + 1] + z * axes[axis * 3 + 2];
    }
    this.#count = 0;
    for (let from = 0; from < 9; from += 3) {
      const to = (from + 3) % 9;
      const isAhead = seen[from + 2] >= NEAR_PLANE;
      if (isAhead) this.#addCorner(from, to, 0);
      if (isAhead !== seen[to + 2] >= NEAR_PLANE)
        this.#addCorner(from, to, (NEAR_PLANE - seen[from + 2]) / (seen[to + 2] - seen[from + 2]));
    }
    if (this.#count >= 9) this.#fill(color);
  }

  /** Projects a point on one of the triangle's edges. @param {number} from @param {number} to @param {number} share */
  #addCorner(from, to, share) {
    const seen = this.#seen;
    const ahead = seen[from + 2] + (seen[to + 2] - seen[from + 2]) * share;
    const scale = this.camera.ortho ? this.scale : this.scale / ahead;
    this.#corners[this.#count++] = this.width / 2 + (seen[from] + (seen[to] - seen[from]) * share) * scale;
    this.#corners[this.#count++] = this.height / 2 - (seen[from + 1] + (seen[to + 1] - seen[from + 1]) * share) * scale;
    this.#corners[this.#count++] = this.camera.ortho ? -ahead : 1 / ahead;
  }

  /** Fills the clipped polygon, one row of pixels at a time. @param {number} color */
  #fill(color) {
    const corners = this.#corners;
    const last = this.#count - 2;
    const top = Math.min(corners[1], corners[4], corners[7], corners[last]);
    const bottom = Math.min(Math.max(corners[1], corners[4], corners[7], corners[last]), this.height);
    for (let y = Math.max(Math.ceil(top - 0.5), 0) + 0.5; y < bottom; y += 1) {
      let left = Infinity;
      let right = -Infinity;
      let atLeft = 0;
      let atRight = 0;
      for (let from = 0; from < this.#count; from += 3) {
        const to = (from + 3) % this.#count;
        if (corners[from + 1] <= y === corners[to + 1] <= y) continue;
        const share = (y - corners[from + 1]) / (corners[to + 1] - corners[from + 1]);
        const x = corners[from] + (corners[to] - corners[from]) * share;
        const nearness = corners[from + 2] + (corners[to + 2] - corners[from + 2]) * share;
        if (x < left) [left, atLeft] = [x, nearness];
        if (x > right) [right, atRight] = [x, nearness];
      }
      this.#fillRow((y - 0.5) * this.width, left, right, atLeft, (atRight - atLeft) / (right - left), color);
    }
  }

  /**
   * @param {number} row Its first pixel.
   * @param {number} left
   * @param {number} right
   * @param {number} atLeft
   * @param {number} slope
   * @param {number} color
   */
  #fillRow(row, left, right, atLeft, slope, color) {
    const { pixels, nearness } = this;
    const end = Math.min(Math.ceil(right - 0.5), this.width);
    for (let x = Math.max(Math.ceil(left - 0.5), 0); x < end; x += 1) {
      const here = atLeft + (x + 0.5 - left) * slope;
      if (here <= nearness[row + x]) continue;
      nearness[row + x] = here;
      pixels[row + x] = color;
    }
  }

  /** Darkens the pixels beside a jump in depth, so that a wall shows against another of its colour. */
  #outline() {
    const { pixels, nearness, width } = this;
    for (let at = width; at < pixels.length - width; at += 1) {
      const around = nearness[at - 1] + nearness[at + 1] + nearness[at - width] + nearness[at + width];
      if (4 * nearness[at] - around > 0.06 * Math.abs(nearness[at]))
        pixels[at] = ((pixels[at] >>> 1) & 0x7f7f7f) | 0xff000000;
    }
  }

  /** The picture. It is clear where nothing was drawn. */
  finish() {
    this.#outline();
    const canvas = html("canvas", { width: this.width, height: this.height });
    canvas.getContext("2d")?.putImageData(this.image, 0, 0);
    return canvas;
  }
}
