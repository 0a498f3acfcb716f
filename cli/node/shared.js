"use strict";

// What the two threads say to each other.

/** @typedef {{wantsInput?: true, rawMode?: boolean, pathToRemove?: string}} Request From the program's thread. */

module.exports = {
  // The indexes of the shared numbers: how often input has come, and one of the three states below.
  ARRIVALS: 0,
  WRITING_STATE: 1,

  IDLE: 0,
  WRITING: 1,
  STOPPING: 2,
};
