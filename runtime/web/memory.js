// The runtime's WebAssembly, and the memory that is lent to it for one call.

/** @typedef {Record<string, (...numbers: (number | bigint)[]) => any> & {memory: WebAssembly.Memory}} Library */

const OK = 0;
const NOT_FOUND = 5;
const TOO_SMALL = 6;
const WRONG_STATE = 7;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {Library | undefined} */
let loaded;
/** @type {DataView} */
let cachedView = new DataView(new ArrayBuffer(0));
/** @type {number[]} */
const loans = [];
/** @type {unknown[]} */
const callbackErrors = [];

/** A call that the runtime has refused. */
export class CineError extends Error {
  /** @param {number} status One of the C API's, such as 4 for damaged bytes. */
  constructor(status) {
    super(readText(library().cine_status_text(status)) ?? "");
    this.name = "CineError";
    this.status = status;
  }
}

/** @param {WebAssembly.Instance} instance */
export function useLibrary(instance) {
  loaded = /** @type {Library} */ (instance.exports);
  loaded._initialize();
}

export function library() {
  if (!loaded) throw new Error("Call `await init()` before anything else of cine.");
  return loaded;
}

/** Take it anew after anything that allocates, as growing the memory ends the old view. */
export function view() {
  const { buffer } = library().memory;
  if (cachedView.buffer !== buffer) cachedView = new DataView(buffer);
  return cachedView;
}

/**
 * Zeroed memory, for the caller to free.
 * @param {number} size
 */
export function allocate(size) {
  const pointer = library().calloc(Math.max(size, 1), 1);
  if (pointer === 0) throw new RangeError("cine is out of memory.");
  return /** @type {number} */ (pointer);
}

/** @param {Uint8Array} bytes */
export function allocateCopy(bytes) {
  const pointer = allocate(bytes.length + 1);
  new Uint8Array(view().buffer).set(bytes, pointer);
  return pointer;
}

/** @param {string} text */
export function allocateText(text) {
  if (typeof text !== "string") throw new TypeError(`cine expected a string, not ${text}.`);
  return allocateCopy(encoder.encode(text));
}

/** @param {number} pointer */
export function readText(pointer) {
  if (pointer === 0) return null;
  const bytes = new Uint8Array(view().buffer, pointer);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/**
 * Runs `call`, and then frees all that was lent within it.
 * @template Result
 * @param {() => Result} call
 */
export function withLoans(call) {
  const earlier = loans.length;
  try {
    const result = call();
    if (callbackErrors.length > 0) throw callbackErrors[0];
    return result;
  } finally {
    callbackErrors.length = 0;
    for (const pointer of loans.splice(earlier)) library().free(pointer);
  }
}

/**
 * An exception must not pass through the runtime, so it waits until the call has returned.
 * @template Result
 * @param {() => Result} callback
 * @param {Result} otherwise
 */
export function guarded(callback, otherwise) {
  try {
    return callback();
  } catch (error) {
    callbackErrors.push(error);
    return otherwise;
  }
}

/** @param {number} pointer */
function lent(pointer) {
  loans.push(pointer);
  return pointer;
}

/** @param {number} size */
export const lend = (size) => lent(allocate(size));

/** @param {Uint8Array} bytes */
export const lendBytes = (bytes) => lent(allocateCopy(bytes));

/** @param {string | null} text */
export const lendText = (text) => (text === null ? 0 : lent(allocateText(text)));

/**
 * Room for a struct that begins with its size.
 * @param {number} size
 */
export function lendSized(size) {
  const pointer = lend(size);
  view().setUint32(pointer, size, true);
  return pointer;
}

/** @type {<Struct>(size: number, write: (at: number, value: Struct) => void, value: Struct | null) => number} */
export function lendStruct(size, write, value) {
  if (value === null) return 0;
  const pointer = lend(size);
  write(pointer, value);
  return pointer;
}

/** @param {number} status */
export function check(status) {
  if (status !== OK) throw new CineError(status);
}

/**
 * Gives false where there was nothing to find or to do, and throws for any other failure.
 * @param {number} status
 */
export function found(status) {
  if (status === NOT_FOUND || status === WRONG_STATE) return false;
  check(status);
  return true;
}

/** @typedef {(handle: number, buffer: number, capacity: number, count: number) => number} Filler */

/**
 * Asks a function how much room it needs, and then has it fill that.
 * @type {(fill: Filler, handle: number, itemSize: number) => {at: number, count: number}}
 */
function filled(fill, handle, itemSize) {
  const countAt = lend(4);
  const status = fill(handle, 0, 0, countAt);
  if (status !== TOO_SMALL) check(status);
  const capacity = view().getUint32(countAt, true);
  const at = lend(capacity * itemSize);
  check(fill(handle, at, capacity, countAt));
  return { at, count: view().getUint32(countAt, true) };
}

/** @type {(fill: Filler, handle: number) => Uint8Array} */
export function takeBytes(fill, handle) {
  const { at, count } = filled(fill, handle, 1);
  return new Uint8Array(view().buffer, at, count).slice();
}

/** @type {<Item>(fill: Filler, handle: number, size: number, read: (at: number) => Item) => Item[]} */
export function takeList(fill, handle, size, read) {
  const { at, count } = filled(fill, handle, size);
  return Array.from({ length: count }, (_, index) => read(at + index * size));
}
