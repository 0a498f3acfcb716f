/** The numbers of one triangle of a set: nine coordinates, and the index of its part. */
const TRIANGLE_WORDS = 10;

const SCENERY_COLOR = [128, 138, 158];

/** The plan shows where the set crosses these heights above the ground. */
const SECTION_HEIGHTS = [0.3, 1.3];

/** The triangles of a set. */
class Scenery {
  /** @type {Map<string | undefined, Path2D>} */
  #sections = new Map();

  /** @param {Uint8Array} bytes @param {string[]} parts */
  constructor(bytes, parts) {
    this.parts = parts;
    this.coordinates = new Float32Array(bytes.buffer);
    this.words = new Uint32Array(bytes.buffer);
    this.colors = new Uint32Array(this.words.length / TRIANGLE_WORDS);
    this.colors.forEach((_, index) => (this.colors[index] = shadeOf(this.#corners(index), SCENERY_COLOR)));
  }

  /** @param {number} index */
  #corners(index) {
    const first = index * TRIANGLE_WORDS;
    return [0, 3, 6].map((offset) => [...this.coordinates.subarray(first + offset, first + offset + 3)]);
  }

  /** @param {number} index */
  #partOf(index) {
    return this.parts[this.words[index * TRIANGLE_WORDS + 9]];
  }

  /** @param {Raster} raster @param {string | undefined} blamed The name of a part. */
  draw(raster, blamed) {
    for (let index = 0; index < this.colors.length; index += 1) {
      const isBlamed = blamed !== undefined && this.#partOf(index) === blamed;
      const color = isBlamed ? shadeOf(this.#corners(index), BLAME_COLOR) : this.colors[index];
      raster.addTriangle(this.coordinates, index * TRIANGLE_WORDS, color);
    }
  }

  /** The lines of a floor plan, in x and z. @param {string} [part] Without it, those of the whole set. */
  section(part) {
    return remembered(this.#sections, part, () => {
      const path = new Path2D();
      for (let index = 0; index < this.colors.length; index += 1) {
        if (part !== undefined && this.#partOf(index) !== part) continue;
        for (const height of SECTION_HEIGHTS) addCrossing(path, this.#corners(index), height);
      }
      return path;
    });
  }
}

/**
 * Adds the line along which a triangle crosses a height, if it does.
 * @param {Path2D} path
 * @param {Vec[]} corners
 * @param {number} height
 */
function addCrossing(path, corners, height) {
  const [from, to] = corners.flatMap((corner, index) => {
    const next = corners[(index + 1) % 3];
    const crosses = corner[1] < height !== next[1] < height;
    return crosses ? [mixed(corner, next, (height - corner[1]) / (next[1] - corner[1]))] : [];
  });
  if (!to) return;
  path.moveTo(from[0], from[2]);
  path.lineTo(to[0], to[2]);
}

/** @type {WeakMap<SetData, Scenery>} */
const SCENERIES = new WeakMap();

/** @param {Store} store @param {string} key */
function sceneryOf(store, key) {
  const set = store.set(key);
  return remembered(SCENERIES, set, () => new Scenery(store.bytes(set.triangles), set.parts));
}
