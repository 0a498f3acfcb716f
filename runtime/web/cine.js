// cine's runtime for browsers and Node. The types and most methods are generated, in api.js.

import * as api from "./api.js";
import {
  allocate,
  allocateCopy,
  check,
  lend,
  lendBytes,
  lendSized,
  lendStruct,
  lendText,
  library,
  readText,
  useLibrary,
  view,
  withLoans,
} from "./memory.js";
import { hostFunctions, World } from "./world.js";

export { Asset } from "./api.js";
export { CineError } from "./memory.js";
export { plain } from "./values.js";
export { World };

/** An index that refers to nothing. */
export const NONE = 0xffffffff;

/** For `Player.text`, `span` and `insert`, in place of an option's index: the line or the prompt, and the speaker's name. */
export const MAIN_TEXT = -1;
export const SPEAKER_TEXT = -2;

/** @type {Promise<void> | undefined} */
let loading;

/** @param {URL | string | BufferSource} source */
async function load(source) {
  let bytes = source;
  if (bytes instanceof URL && bytes.protocol === "file:") {
    bytes = /** @type {any} */ (globalThis).process.getBuiltinModule("node:fs").readFileSync(bytes);
  } else if (bytes instanceof URL || typeof bytes === "string") {
    const response = await fetch(bytes);
    if (!response.ok) throw new Error(`cine cannot load ${bytes}: ${response.status} ${response.statusText}`);
    bytes = await response.arrayBuffer();
  }
  const imports = { host: hostFunctions, env: { emscripten_notify_memory_growth() {} } };
  useLibrary((await WebAssembly.instantiate(/** @type {BufferSource} */ (bytes), imports)).instance);
}

/**
 * Loads the runtime, once. Wait for it before anything else.
 * @param {URL | string | BufferSource} source Where runtime.wasm is, or its bytes; by default beside this module.
 */
export function init(source = new URL("./runtime.wasm", import.meta.url)) {
  loading ??= load(source).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/**
 * Calls a function that gives a handle through its last argument.
 * @param {(handle: number) => number} create
 */
function created(create) {
  return withLoans(() => {
    const at = lend(4);
    check(create(at));
    return view().getUint32(at, true);
  });
}

/** A verified copy of a .cine file. */
export class Pack extends api.PackCalls {
  /** @param {Uint8Array | ArrayBuffer} file */
  constructor(file) {
    super();
    const bytes = file instanceof Uint8Array ? file : new Uint8Array(file);
    const start = allocateCopy(bytes);
    this.own(start, bytes.length, () => created((at) => library().cine_pack_open(start, bytes.length, at)));
  }

  /**
   * As `find`, but a missing asset is an error.
   * @param {string} id
   */
  get(id) {
    const asset = this.find(id);
    if (!asset) throw new RangeError(`The pack has no asset with the id "${id}".`);
    return asset;
  }
}

/** The story's variables, which last from one play to the next. */
export class Store extends api.StoreCalls {
  /** @param {Pack[]} packs */
  constructor(...packs) {
    super();
    const size = packs.reduce((sum, pack) => sum + library().cine_store_size(pack.pointer), 0);
    const start = allocate(size);
    this.own(start, size, () => created((at) => library().cine_store_create(start, size, at)));
    for (const pack of packs) check(library().cine_store_add(this.pointer, pack.pointer));
  }

  /**
   * Takes a saved state, and gives the names of the values that no longer fit the story.
   * @param {Uint8Array} snapshot
   */
  restore(snapshot) {
    return withLoans(() => {
      // No save has more names than bytes.
      const [bytes, names, count] = [lendBytes(snapshot), lend(4 * snapshot.length), lend(4)];
      check(library().cine_store_restore(this.pointer, bytes, snapshot.length, names, snapshot.length, count));
      const nameAt = (/** @type {number} */ index) => readText(view().getUint32(names + 4 * index, true)) ?? "";
      return Array.from({ length: view().getUint32(count, true) }, (_, index) => nameAt(index));
    });
  }
}

/** Plays one scene, cue sheet or dialogue. */
export class Player extends api.PlayerCalls {
  /**
   * @param {api.Asset} asset
   * @param {{world?: World, store?: Store}} options
   */
  constructor(asset, { world, store } = {}) {
    super();
    const size = library().cine_player_size(asset.pointer);
    const start = allocate(size);
    this.own(start, size, () =>
      created((at) => library().cine_player_create(start, size, asset.pointer, world?.pointer ?? 0, at)),
    );
    this.use("pack", asset.pack);
    this.use("world", world ?? null);
    if (store) this.useStore(store);
  }

  /**
   * Makes each later play take its variables from the store, and write its changes there.
   * @param {Store | null} store
   */
  useStore(store) {
    check(library().cine_player_use_store(this.pointer, store?.pointer ?? 0));
    this.use("store", store);
  }

  /** Takes the events that are due, one by one. An answer within the loop counts at its event's time. */
  *events() {
    for (let event = this.next(); event; event = this.next()) yield event;
  }

  /** @param {Uint8Array} snapshot What `save` gave. */
  restore(snapshot) {
    return withLoans(() => {
      const restored = lendSized(api.sizes.Restored);
      check(library().cine_player_restore(this.pointer, lendBytes(snapshot), snapshot.length, restored));
      return api.readRestored(restored);
    });
  }
}

/** Decides which of a rig's cameras shows. */
export class Director extends api.DirectorCalls {
  /**
   * @param {api.Asset} rig
   * @param {{world?: World, requests?: number}} options `requests` is how many may be open at once.
   */
  constructor(rig, { world, requests = 32 } = {}) {
    super();
    const size = library().cine_director_size(rig.pointer, requests);
    const start = allocate(size);
    this.own(start, size, () =>
      created((at) => library().cine_director_create(start, size, rig.pointer, requests, world?.pointer ?? 0, at)),
    );
    this.use("pack", rig.pack);
    this.use("world", world ?? null);
  }

  // The director goes on reading a track after the call, so it keeps the track's pack.

  /** @param {api.PlayEvent} event */
  follow(event) {
    if (event.kind === "camera" && event.camera.op === "play_track") this.use(event.asset.pack, event.asset.pack);
    return super.follow(event);
  }

  /** @type {(camera: string, source: api.Asset, path?: string | null) => void} */
  playTrack(camera, source, path = null) {
    this.use(source.pack, source.pack);
    super.playTrack(camera, source, path);
  }

  /**
   * The six cameras that it would choose from for a conversation.
   * @type {(speaker: api.Who, listener: api.Who) => api.Candidate[]}
   */
  candidates(speaker, listener) {
    return withLoans(() => {
      const [first, second] = [speaker, listener].map((who) => lendStruct(api.sizes.Who, api.writeWho, who));
      const all = lend(6 * api.sizes.Candidate);
      check(library().cine_director_candidates(this.pointer, first, second, all));
      return Array.from({ length: 6 }, (_, index) => api.readCandidate(all + index * api.sizes.Candidate));
    });
  }

  /**
   * @param {Uint8Array} snapshot What `save` gave.
   * @param {api.Asset[]} sources The assets whose tracks it may have been riding.
   */
  restore(snapshot, sources = []) {
    return withLoans(() => {
      const [bytes, list, restored] = [lendBytes(snapshot), lend(4 * sources.length), lendSized(api.sizes.Restored)];
      sources.forEach((source, index) => {
        view().setUint32(list + 4 * index, source.pointer, true);
        this.use(source.pack, source.pack);
      });
      check(library().cine_director_restore(this.pointer, bytes, snapshot.length, list, sources.length, restored));
      return api.readRestored(restored);
    });
  }
}

/**
 * A request for a camera with every default, to change and give to `Director.request`.
 * @param {string} camera
 */
export function requestFor(camera) {
  return withLoans(() => {
    const request = lendSized(api.sizes.CameraRequest);
    check(library().cine_request_init(request, lendText(camera)));
    return api.readCameraRequest(request);
  });
}

/**
 * A command's name and arguments.
 * @param {string} command The text of a `command` event.
 */
export function commandWords(command) {
  return withLoans(() => {
    const capacity = 4 * command.length + 1;
    const [text, word] = [lendText(command), lend(capacity)];
    const words = [];
    while (library().cine_command_word(text, words.length, word, capacity) === 0) words.push(readText(word) ?? "");
    return words;
  });
}
