/** @typedef {{fill?: string, stroke?: string, width?: number, dash?: number[], open?: boolean}} PathStyle */

/**
 * Draws text with a dark rim, so that it can be read on anything.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number[]} at
 * @param {string} color
 */
function drawLabel(context, text, [x, y], color) {
  context.lineWidth = 3;
  context.strokeStyle = "rgb(13 16 22 / 0.8)";
  context.strokeText(text, x, y);
  context.fillStyle = color;
  context.fillText(text, x, y);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[][]} points On the canvas.
 * @param {PathStyle} style
 */
function drawPath(context, points, { fill, stroke, width = 1, dash = [], open = false }) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  if (!open) context.closePath();
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  if (!stroke) return;
  context.strokeStyle = stroke;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} from
 * @param {number[]} to
 * @param {PathStyle} style
 */
function drawLine(context, from, to, style) {
  drawPath(context, [from, to], { ...style, open: true });
}

/** Draws lines and labels in the world as a camera sees them. What is drawn later covers what was earlier. */
class Painter {
  /** @param {HTMLCanvasElement} canvas @param {number[]} size @param {Camera} camera */
  constructor(canvas, size, camera) {
    this.context = freshContext(canvas, size);
    this.width = size[0];
    this.height = size[1];
    this.camera = camera;
  }

  /** @param {Vec} local */
  #project([x, y, z]) {
    const scale = this.height / 2 / halfHeightAt(this.camera, -z);
    return [this.width / 2 + x * scale, this.height / 2 - y * scale];
  }

  /** The part of a loop that is in front of the camera, on the canvas. @param {Vec[]} loop */
  #visible(loop) {
    const locals = loop.map((point) => toLocal(this.camera, point));
    const kept = locals.flatMap((from, index) => {
      const to = locals[(index + 1) % locals.length];
      const isAhead = from[2] <= -NEAR_PLANE;
      const points = isAhead ? [from] : [];
      if (isAhead !== to[2] <= -NEAR_PLANE) points.push(mixed(from, to, (-NEAR_PLANE - from[2]) / (to[2] - from[2])));
      return points;
    });
    return kept.map((point) => this.#project(point));
  }

  /** @param {Vec} point */
  distanceTo(point) {
    return Math.hypot(...minus(point, this.camera.position));
  }

  /** @param {Vec[]} loop @param {PathStyle} style */
  polygon(loop, style) {
    drawPath(this.context, this.#visible(loop), style);
  }

  /** @param {Vec} from @param {Vec} to @param {string} color */
  line(from, to, color) {
    drawPath(this.context, this.#visible([from, to]).slice(0, 2), { stroke: color, open: true });
  }

  /** @param {Vec} point @param {string} text @param {string} color */
  label(point, text, color) {
    const local = toLocal(this.camera, point);
    if (local[2] > -NEAR_PLANE) return;
    const [x, y] = this.#project(local);
    if (x > 0 && x < this.width) drawLabel(this.context, text, [x, y - 5], color);
  }
}
