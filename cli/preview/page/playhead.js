const FRAMES_A_SECOND = 60;

/** The moment that is showing, and whether it moves by itself. */
class Playhead {
  time = 0;
  length = 0;
  speed = 1;
  isPlaying = false;
  #request = 0;

  /** @param {() => void} onMove @param {() => void} onEnd When playing reaches the end. */
  constructor(onMove, onEnd) {
    this.onMove = onMove;
    this.onEnd = onEnd;
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, 0, this.length);
    this.onMove();
  }

  /** @param {number} frames */
  step(frames) {
    const frame = this.time * FRAMES_A_SECOND;
    const from = frames > 0 ? Math.floor(frame + 1e-3) : Math.ceil(frame - 1e-3);
    this.pause();
    this.seek((from + frames) / FRAMES_A_SECOND);
  }

  play() {
    this.pause();
    this.isPlaying = true;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      // A hidden tab gets no frames, and should not find itself at the end on coming back.
      this.seek(this.time + Math.min((now - before) / 1000, 0.25) * this.speed);
      before = now;
      if (this.time < this.length) {
        this.#request = requestAnimationFrame(tick);
      } else {
        this.pause();
        this.onEnd();
      }
    };
    this.#request = requestAnimationFrame(tick);
    this.onMove();
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.isPlaying = false;
    this.onMove();
  }
}
