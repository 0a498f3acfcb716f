"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");

/** @typedef {{command: string, args: string[], env: NodeJS.ProcessEnv}} Program */

/** A relative folder on the PATH would let a workspace bring a program of its own. */
function findOnPath() {
  const name = process.platform === "win32" ? "cine.exe" : "cine";
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

/**
 * The cine of the settings or of the PATH, or else the extension's own, which the editor runs as Node would.
 * @type {(context: vscode.ExtensionContext) => Program}
 */
function findProgram(context) {
  const command = vscode.workspace.getConfiguration("cine").get("path") || findOnPath();
  if (typeof command === "string") return { command, args: [], env: process.env };
  return {
    command: process.execPath,
    args: [context.asAbsolutePath("program/cine.js")],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
  };
}

module.exports = { findProgram };
