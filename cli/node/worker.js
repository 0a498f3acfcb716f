"use strict";

// The program's thread, and what cli/platform/node asks of it.

const fs = require("node:fs");
const path = require("node:path");
const tty = require("node:tty");
const { parentPort, receiveMessageOnPort, workerData } = require("node:worker_threads");

const { ARRIVALS, IDLE, WRITING, WRITING_STATE } = require("./shared");
const { toProgram, toWindows, translatePaths } = require("./windows_paths");

/** @import {Request} from "./shared" */

/** @type {{shared: Int32Array, input: import("node:worker_threads").MessagePort}} */
const { shared, input } = workerData;
const isWindows = process.platform === "win32";
const KILLED_BY_A_CLOSED_PIPE = 141;

/** @param {Request} request */
const ask = (request) => parentPort?.postMessage(request);

/** @param {number} milliseconds */
const sleep = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

class StandardInput {
  /** @type {Uint8Array} */
  #waiting = new Uint8Array();
  #hasAsked = false;
  #hasEnded = false;

  /** @param {number} milliseconds */
  wait(milliseconds) {
    if (!this.#hasAsked) ask({ wantsInput: true });
    this.#hasAsked = true;
    while (this.#waiting.length === 0 && !this.#hasEnded) {
      const arrivals = Atomics.load(shared, ARRIVALS);
      const received = receiveMessageOnPort(input);
      if (received) {
        this.#waiting = received.message;
        this.#hasEnded = received.message.length === 0;
      } else if (Atomics.wait(shared, ARRIVALS, arrivals, milliseconds) === "timed-out") {
        return false;
      }
    }
    return true;
  }

  /** @type {(buffer: ArrayBufferView, offset: number, length: number) => number} */
  read(buffer, offset, length) {
    this.wait(Infinity);
    const taken = this.#waiting.subarray(0, length);
    new Uint8Array(buffer.buffer, buffer.byteOffset + offset).set(taken);
    this.#waiting = this.#waiting.subarray(taken.length);
    return taken.length;
  }
}

const standardInput = new StandardInput();

/**
 * Makes this thread's reads of standard input, and its writes, wait as they would in C.
 * @param {Record<string, any>} files
 */
function makeStreamsBlock(files) {
  const { readSync, writeSync } = files;
  /** @type {(descriptor: number, buffer: ArrayBufferView, ...rest: number[]) => number} */
  files.readSync = (descriptor, buffer, ...rest) =>
    descriptor === 0 ? standardInput.read(buffer, rest[0], rest[1]) : readSync(descriptor, buffer, ...rest);
  files.writeSync = (/** @type {unknown[]} */ ...values) => {
    for (;;) {
      try {
        return writeSync(...values);
      } catch (error) {
        const { code } = /** @type {NodeJS.ErrnoException} */ (error);
        if (code === "EPIPE") process.exit(KILLED_BY_A_CLOSED_PIPE);
        if (code !== "EAGAIN") throw error;
        sleep(1);
      }
    }
  };
}

const system = {
  ownPath: isWindows ? toProgram : String,
  isTty: tty.isatty,
  sleep,
  waitForInput: (/** @type {number} */ milliseconds) => standardInput.wait(milliseconds),
  setRawMode: (/** @type {boolean} */ rawMode) => ask({ rawMode }),
  removeWhenStopped: (/** @type {string} */ file) => ask({ pathToRemove: isWindows ? toWindows(file) : file }),

  /** @param {number} id */
  isRunning(id) {
    try {
      return process.kill(id, 0);
    } catch (error) {
      return /** @type {NodeJS.ErrnoException} */ (error).code !== "ESRCH";
    }
  },

  /** @param {boolean} defers */
  deferStop(defers) {
    if (!defers) Atomics.store(shared, WRITING_STATE, IDLE);
    else if (Atomics.compareExchange(shared, WRITING_STATE, IDLE, WRITING) !== IDLE) sleep(Infinity);
  },
};

const runProgram = require(path.join(__dirname, "program.js"));
makeStreamsBlock(fs);
if (isWindows) translatePaths(fs);
runProgram({ system, preRun: [(/** @type {{ENV: object}} */ program) => Object.assign(program.ENV, process.env)] });
