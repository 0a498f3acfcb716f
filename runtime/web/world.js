import { readVec3, readWho, sizes, writeStance, writeVec3, offsets } from "./api.js";
import { Handle } from "./handles.js";
import { allocate, allocateText, guarded, lendStruct, library, readText, view, withLoans } from "./memory.js";
import { toSeconds } from "./values.js";

/**
 * @import {Stance, Vec3, Who} from "./api.js"
 * @typedef {object} WorldOptions What the runtime may ask the game. None of these may call cine.
 * @property {(x: number, z: number, time: number) => number} [ground] The ground's height.
 * @property {(name: string) => number} [flag] A story flag, when a play starts.
 * @property {(from: Vec3, to: Vec3, radius: number, time: number) => number} [sweep] How much of the way, from 0 to 1,
 *   a sphere gets before it hits the scenery.
 * @property {(who: Who, spot: Vec3) => Vec3 | null} [navigate] Where near the spot someone can stand, if anywhere.
 */

/** @type {Map<number, WorldOptions>} */
const optionsByCast = new Map();

/** The game, as players and directors see it. A member who has not been placed is where the content puts them. */
export class World extends Handle {
  #cast = allocate(sizes.Cast);
  #members = 0;
  /** @type {Map<string, {index: number, id: number}>} */
  #entries = new Map();

  /** @param {WorldOptions} options */
  constructor(options = {}) {
    super();
    const world = allocate(sizes.WorldFunctions);
    optionsByCast.set(this.#cast, options);
    library().cine_web_world(world, this.#cast, Number(options.ground !== undefined));
    this.own(world, sizes.WorldFunctions, () => world);
  }

  /**
   * Says where a member's feet are, and which way it faces.
   * @param {string} id
   * @param {Stance} stance
   */
  place(id, stance) {
    withLoans(() => {
      // A wrong stance is refused before the list changes.
      const checked = lendStruct(sizes.Stance, writeStance, stance);
      const at = this.#entryOf(id);
      new Uint8Array(view().buffer).copyWithin(at + offsets.Presence.stance, checked, checked + sizes.Stance);
      view().setUint8(at + offsets.Presence.absent, 0);
    });
  }

  /**
   * Says that a member is not in the world, until it is placed again.
   * @param {string} id
   */
  remove(id) {
    const at = this.#entryOf(id);
    view().setUint8(at + offsets.Presence.absent, 1);
  }

  /** @param {string} id */
  #entryOf(id) {
    void this.pointer;
    const entry = this.#entries.get(id) ?? this.#add(id);
    return this.#members + entry.index * sizes.Presence;
  }

  /** @param {string} id */
  #add(id) {
    const entry = { index: this.#entries.size, id: allocateText(id) };
    const used = entry.index * sizes.Presence;
    const members = allocate(used + sizes.Presence);
    new Uint8Array(view().buffer).copyWithin(members, this.#members, this.#members + used);
    library().free(this.#members);
    this.#members = members;
    this.#entries.set(id, entry);
    view().setUint32(members + used + offsets.Presence.id, entry.id, true);
    view().setUint32(this.#cast + offsets.Cast.members, members, true);
    view().setUint32(this.#cast + offsets.Cast.count, this.#entries.size, true);
    return entry;
  }

  /** @protected */
  freed() {
    optionsByCast.delete(this.#cast);
    const ids = [...this.#entries.values()].map(({ id }) => id);
    for (const pointer of [this.#cast, this.#members, ...ids]) library().free(pointer);
  }
}

/** What world.c imports. */
export const hostFunctions = {
  /** @type {(cast: number, x: number, z: number, time: bigint) => number} */
  ground: (cast, x, z, time) => guarded(() => optionsByCast.get(cast)?.ground?.(x, z, toSeconds(time)) ?? 0, 0),

  /** @type {(cast: number, name: number) => number} */
  flag: (cast, name) => guarded(() => optionsByCast.get(cast)?.flag?.(readText(name) ?? "") ?? 0, 0),

  /** @type {(cast: number, from: number, to: number, radius: number, time: bigint) => number} */
  sweep: (cast, from, to, radius, time) =>
    guarded(() => optionsByCast.get(cast)?.sweep?.(readVec3(from), readVec3(to), radius, toSeconds(time)) ?? 1, 1),

  /** @type {(cast: number, who: number, spot: number) => boolean} */
  navigate: (cast, who, spot) =>
    guarded(() => {
      const { navigate } = optionsByCast.get(cast) ?? {};
      const reached = navigate ? navigate(readWho(who), readVec3(spot)) : readVec3(spot);
      if (reached) writeVec3(spot, reached);
      return Boolean(reached);
    }, true),
};
