#!/usr/bin/env node
"use strict";

// Runs cine as WebAssembly. The program waits for input and sleeps as any other does, so it has a
// thread of its own. This one is left free for standard input, the terminal and signals.

const fs = require("node:fs");
const path = require("node:path");
const { MessageChannel, Worker } = require("node:worker_threads");

const { ARRIVALS, IDLE, STOPPING, WRITING_STATE } = require("./shared");

/** @import {Request} from "./shared" */

const CTRL_C = 3;
const shared = new Int32Array(new SharedArrayBuffer(8));
const input = new MessageChannel();
/** @type {string | undefined} */
let pathToRemove;
let isRaw = false;

/**
 * Ends the process as the signal would have, but not in the middle of writing a file.
 * @param {NodeJS.Signals} signal
 */
function stop(signal) {
  while (Atomics.compareExchange(shared, WRITING_STATE, IDLE, STOPPING) !== IDLE)
    Atomics.wait(shared, ARRIVALS, shared[ARRIVALS], 1);
  if (pathToRemove) fs.rmSync(pathToRemove, { force: true });
  if (isRaw) process.stdin.setRawMode(false);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

/** @param {Uint8Array} bytes An empty array means that the input has ended. */
function deliver(bytes) {
  if (isRaw && bytes.includes(CTRL_C)) stop("SIGINT");
  input.port1.postMessage(bytes);
  Atomics.add(shared, ARRIVALS, 1);
  Atomics.notify(shared, ARRIVALS);
}

/** @param {Request} request */
function serve(request) {
  if (request.rawMode !== undefined) isRaw = process.stdin.setRawMode(request.rawMode).isRaw;
  if (request.pathToRemove !== undefined) pathToRemove = request.pathToRemove;
  if (request.wantsInput) {
    const end = () => deliver(new Uint8Array());
    process.stdin.on("data", deliver).on("end", end).on("error", end);
  }
}

const worker = new Worker(path.join(__dirname, "worker.js"), {
  argv: process.argv.slice(2),
  workerData: { shared, input: input.port2 },
  transferList: [input.port2],
  resourceLimits: { stackSizeMb: 64 },
  // The program writes to the descriptors itself. Node would otherwise make them non-blocking.
  stdout: true,
  stderr: true,
});
worker.on("message", serve);
worker.on("error", (error) => {
  console.error(`error: ${error.message}`);
  process.exit(2);
});
worker.on("exit", (status) => process.exit(status));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
