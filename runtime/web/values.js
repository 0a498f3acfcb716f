// Between JavaScript's values and the C API's. JavaScript would turn a wrong one into 0 in silence.

/**
 * @import {Value} from "./api.js"
 * @typedef {boolean | number | string} StoryValue
 */

const FLICKS_A_SECOND = 705_600_000;
const NEVER = 2n ** 63n - 1n;

/**
 * Times are in seconds. `Infinity` is never, and -1 is no time at all.
 * @param {bigint} flicks
 */
export function toSeconds(flicks) {
  if (flicks === NEVER) return Infinity;
  return flicks < 0n ? -1 : Number(flicks) / FLICKS_A_SECOND;
}

/** @param {number} seconds */
export function toFlicks(seconds) {
  if (typeof seconds !== "number" || Number.isNaN(seconds))
    throw new TypeError(`cine expected seconds, not ${seconds}.`);
  // A browser's first frame may seem to come before its start, so any other negative time is 0.
  if (seconds < 0) return seconds === -1 ? -1n : 0n;
  return seconds * FLICKS_A_SECOND >= NEVER ? NEVER : BigInt(Math.round(seconds * FLICKS_A_SECOND));
}

/** @param {number} number */
export function anyNumber(number) {
  if (typeof number !== "number") throw new TypeError(`cine expected a number, not ${number}.`);
  return number;
}

/** @param {number} number */
export function wholeNumber(number) {
  if (!Number.isInteger(number) || number < -(2 ** 31) || number >= 2 ** 32)
    throw new TypeError(`cine expected a whole number of 32 bits, not ${number}.`);
  return number;
}

/** @type {(word: string, names: Record<number, string>) => number} */
export function numberOf(word, names) {
  const entry = Object.entries(names).find(([, name]) => name === word);
  if (!entry) throw new TypeError(`cine expected one of ${Object.values(names).join(", ")}, not ${word}.`);
  return Number(entry[0]);
}

/** @type {(value: StoryValue) => Value} */
export function valueOf(value) {
  /** @type {Omit<Value, "kind">} */
  const empty = {
    name: null,
    number: 0,
    text: null,
    target: { kind: "none", index: 0, name: null, point: { x: 0, y: 0, z: 0 } },
  };
  if (typeof value === "string") return { ...empty, kind: "text", text: value };
  if (typeof value === "number") return { ...empty, kind: "number", number: value };
  if (typeof value === "boolean") return { ...empty, kind: "bool", number: Number(value) };
  throw new TypeError(`cine expected a boolean, a number or a string, not ${value}.`);
}

/**
 * What a variable, an argument or a tag holds; null for a place or for nothing.
 * @type {(value: Value) => StoryValue | null}
 */
export function plain(value) {
  if (value.kind === "bool") return value.number !== 0;
  return value.kind === "number" ? value.number : value.text;
}
