"use strict";

// The program knows only POSIX paths, so on Windows it sees `C:\game` as `/C:/game`, as a file URI has
// it, and `\\server\share` as `/UNC/server/share`.

/** @param {string} path */
function toProgram(path) {
  const slashed = path.replaceAll("\\", "/");
  return slashed.replace(/^(--[\w-]+=|)([A-Za-z]:\/)/, "$1/$2").replace(/^(--[\w-]+=|)\/\//, "$1/UNC/");
}

/** @param {string} path */
function toWindows(path) {
  const slashed = path.replaceAll("\\", "/");
  if (/^\/(?![A-Za-z]:|UNC\/[^/]+\/[^/]+)/.test(slashed))
    throw Object.assign(new Error(`${path} is on no drive`), { code: "ENOENT" });
  return slashed.replace(/^\/([A-Za-z]:)(\/|$)/, "$1/").replace(/^\/UNC\//, "//");
}

/**
 * How many of each function's first arguments are paths.
 * @type {Record<string, number>}
 */
const PATH_COUNTS = {
  chmod: 1,
  lstat: 1,
  mkdir: 1,
  open: 1,
  readdir: 1,
  rename: 2,
  rmdir: 1,
  stat: 1,
  truncate: 1,
  unlink: 1,
};

/**
 * Makes this thread's `fs` and `process.cwd` use the program's paths.
 * @param {Record<string, any>} fs
 */
function translatePaths(fs) {
  for (const [name, count] of Object.entries(PATH_COUNTS)) {
    const original = fs[`${name}Sync`];
    fs[`${name}Sync`] = (/** @type {any[]} */ ...values) =>
      original(...values.map((value, index) => (index < count ? toWindows(String(value)) : value)));
  }
  const { readlinkSync } = fs;
  fs.readlinkSync = (/** @type {string} */ path) => toProgram(readlinkSync(toWindows(path)));
  const folder = toProgram(process.cwd());
  process.cwd = () => folder;
}

module.exports = { toProgram, toWindows, translatePaths };
