// The runtime, as the WebAssembly module of cli/preview/engine. Nothing else in the page knows what a cue does.

/**
 * @typedef {{memory: WebAssembly.Memory, _initialize(): void, make_room(size: number): number, answer(): number}} EngineExports
 */

/** WASI's error number for a file that is not open. */
const WASI_BAD_FILE = 8;

/** @type {WebAssembly.Module | undefined} */
let engineModule;

function compileEngine() {
  const bytes = decodeBytes(JSON.parse(document.getElementById("engine")?.textContent ?? ""));
  if (bytes.length === 0) throw new Error("the cine that wrote this page was built without a compiler for WebAssembly");
  return new WebAssembly.Module(bytes);
}

/** One instance of the module. A request that fails throws an `Error`, and the next gets a new instance. */
class Engine {
  /** @type {EngineExports | null} */
  #exports = null;
  /** @type {Set<string>} The keys of the packs and the sets that the instance has. */
  #held = new Set();
  /** @type {RouteRequest | null} The last that could be played. */
  #route = null;
  #hasTrail = false;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  #start() {
    engineModule ??= compileEngine();
    const fail = (/** @type {number} */ message) => {
      throw new Error(this.#textAt(message));
    };
    // The C library asks for files only to print why it aborts.
    const system = new Proxy({}, { get: () => () => WASI_BAD_FILE });
    const { exports } = new WebAssembly.Instance(engineModule, { page: { fail }, wasi_snapshot_preview1: system });
    const started = /** @type {EngineExports} */ (/** @type {unknown} */ (exports));
    started._initialize();
    return started;
  }

  /** @param {number} address */
  #textAt(address) {
    const bytes = new Uint8Array(/** @type {EngineExports} */ (this.#exports).memory.buffer, address >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @param {object} request @param {Uint8Array} bytes */
  #ask(request, bytes = new Uint8Array()) {
    const exports = (this.#exports ??= this.#start());
    const line = new TextEncoder().encode(`${JSON.stringify(request)}\n`);
    try {
      const address = exports.make_room(line.length + bytes.length) >>> 0;
      new Uint8Array(exports.memory.buffer).set(line, address);
      new Uint8Array(exports.memory.buffer).set(bytes, address + line.length);
      return JSON.parse(this.#textAt(exports.answer()));
    } catch (error) {
      this.#exports = null;
      this.#held.clear();
      this.#hasTrail = false;
      throw error;
    }
  }

  /** @param {(AssetName | null)[]} assets @param {string | null} set */
  #handOver(assets, set) {
    for (const name of assets) {
      if (name) this.#hold("pack", name.pack, this.store.pack(name.pack).bytes);
    }
    if (set) this.#hold("set", set, set);
  }

  /** @param {string} kind @param {string} key @param {string} bytesKey */
  #hold(kind, key, bytesKey) {
    if (!this.#held.has(key)) this.#ask({ kind, key }, this.store.bytes(bytesKey));
    this.#held.add(key);
  }

  /** @param {RouteRequest} route @param {object} request */
  #askOfRoute(route, request) {
    for (const { asset, rig, set } of route.plays) this.#handOver([asset, rig], set);
    return this.#ask({ ...request, ...route });
  }

  /** Plays a route. `frames` and `values` are then of its steps. @param {RouteRequest} route @returns {Trail} */
  trail(route) {
    const trail = this.#askOfRoute(route, { kind: "trail" });
    this.#route = route;
    this.#hasTrail = true;
    return trail;
  }

  /** @param {object} request */
  #askOfTrail(request) {
    if (!this.#hasTrail && this.#route) this.trail(this.#route);
    return this.#ask(request);
  }

  /** @param {number} step @param {number[]} times @returns {Frame[]} */
  frames(step, times) {
    return this.#askOfTrail({ kind: "frames", step, times }).frames;
  }

  /** @param {number} step @param {number} time @returns {StoryValues} */
  values(step, time) {
    return this.#askOfTrail({ kind: "values", step, time });
  }

  /**
   * What leads a play to a node; nothing if it needs nothing, or if no way was found.
   * @param {RouteRequest} route One play, with no choices and no answers.
   * @param {number} node
   * @returns {{choices: number[], answers: string[]}}
   */
  wayTo(route, node) {
    return this.#askOfRoute(route, { kind: "way", node });
  }

  /** @param {ViewRequest} request @returns {View} */
  view(request) {
    this.#handOver([request.rig, request.track], request.set);
    return this.#ask({ kind: "view", ...request });
  }
}
