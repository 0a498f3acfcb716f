/** A recording that is this many seconds from where its line is begins again there. */
const MOST_DRIFT = 0.3;

/** Plays the recording of the line that is showing, in step with the playhead. */
class Voice {
  element = button({ title: "Hear the recordings (M)" }, ["Sound"], () => this.toggle());
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, AudioBuffer | null>} Null while it is being decoded, and if it cannot be. */
  #buffers = new Map();
  /** @type {{key: string, source: AudioBufferSourceNode, age: number, at: number, speed: number} | null} */
  #playing = null;

  /** @param {Store} store @param {{isMuted?: boolean}} kept */
  constructor(store, kept) {
    this.store = store;
    this.kept = kept;
    this.element.setAttribute("aria-pressed", String(!kept.isMuted));
  }

  toggle() {
    this.kept.isMuted = !this.kept.isMuted;
    this.element.setAttribute("aria-pressed", String(!this.kept.isMuted));
    this.stop();
  }

  stop() {
    this.#playing?.source.stop();
    this.#playing = null;
    this.element.classList.remove("sounding");
  }

  close() {
    this.stop();
    this.#context?.close();
  }

  /** @param {AudioContext} context @param {string} key */
  #bufferOf(context, key) {
    if (!this.#buffers.has(key)) {
      this.#buffers.set(key, null);
      context.decodeAudioData(this.store.bytes(key).buffer).then(
        (buffer) => this.#buffers.set(key, buffer),
        () => (this.element.title = "This browser could not decode a recording"),
      );
    }
    return this.#buffers.get(key);
  }

  /**
   * @param {string | undefined} key The recording to be heard.
   * @param {number} age How far into it.
   * @param {number} speed
   */
  follow(key, age, speed) {
    if (!key || this.kept.isMuted) return this.stop();
    const now = performance.now() / 1000;
    const playing = this.#playing;
    const isInStep =
      playing?.key === key &&
      playing.speed === speed &&
      Math.abs(playing.age + (now - playing.at) * speed - age) < MOST_DRIFT;
    if (isInStep) return;
    this.stop();
    const context = (this.#context ??= new AudioContext());
    const buffer = this.#bufferOf(context, key);
    if (!buffer || age >= buffer.duration) return;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: speed });
    source.connect(context.destination);
    // A frame or two have passed since the line began, and its first sound should not be lost.
    source.start(0, age < 0.1 ? 0 : age);
    this.#playing = { key, source, age, at: now, speed };
    this.element.classList.add("sounding");
  }
}
