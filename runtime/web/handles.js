// Who owns which memory. A handle's memory lasts until it and all that use it have been disposed.

import { library } from "./memory.js";

/** @type {Set<Handle>} */
const alive = new Set();

export class Handle {
  #pointer = 0;
  #start = 0;
  #size = 0;
  #users = 1;
  #isDisposed = false;
  /** @type {Map<unknown, Handle>} */
  #used = new Map();

  /**
   * Takes over a block of memory, and makes the handle in it.
   * @protected
   * @param {number} start
   * @param {number} size
   * @param {() => number} create
   */
  own(start, size, create) {
    this.#start = start;
    this.#size = size;
    alive.add(this);
    try {
      this.#pointer = create();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /**
   * Keeps another handle's memory for as long as this one's, in place of the last in that role.
   * @protected
   * @param {unknown} role
   * @param {Handle | null} other
   */
  use(role, other) {
    if (other) other.#users += 1;
    const last = this.#used.get(role);
    if (last) last.#release();
    if (other) this.#used.set(role, other);
    else this.#used.delete(role);
  }

  /** The C API's pointer. */
  get pointer() {
    if (this.#isDisposed) throw new Error(`This ${this.constructor.name} has been disposed.`);
    return this.#pointer;
  }

  dispose() {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#release();
  }

  /** @protected */
  freed() {}

  #release() {
    if (--this.#users > 0) return;
    alive.delete(this);
    library().free(this.#start);
    this.freed();
    for (const other of this.#used.values()) other.#release();
  }

  /** @param {number} pointer */
  static around(pointer) {
    for (const handle of alive) {
      if (pointer >= handle.#start && pointer < handle.#start + handle.#size) return handle;
    }
    throw new Error("This pointer is in no pack.");
  }
}

/** Something within a pack, which needs no disposing. */
export class Part {
  #pointer;

  /** @param {number} pointer */
  constructor(pointer) {
    this.#pointer = pointer;
    this.pack = Handle.around(pointer);
  }

  /** The C API's pointer. Two parts are the same if their pointers are. */
  get pointer() {
    if (!alive.has(this.pack)) throw new Error("The pack of this asset has been disposed.");
    return this.#pointer;
  }
}
