"use strict";

// Stands in for an editor that talks to `cine lsp`.

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");

/** The seconds from each of some edits of a file until its fault is told. `edit` puts a name that is unknown into the text. */
async function timeEdits(cine, file, edit, count) {
  const server = spawn(cine, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const send = (method, params, id) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  const hear = async (words) => {
    for (let heard = ""; !heard.includes(words); ) heard += (await once(server.stdout, "data"))[0];
  };
  const uri = pathToFileURL(file).href;
  const naming = (name) => edit(fs.readFileSync(file, "utf8"), name);

  send("initialize", { capabilities: {} }, 1);
  send("textDocument/didOpen", { textDocument: { uri, version: 0, text: naming("nobody") } });
  await hear("nobody");
  const times = [];
  for (let version = 1; version <= count; version++) {
    const began = performance.now();
    send("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text: naming(`ghost${version}`) }] });
    await hear(`ghost${version}`);
    times.push((performance.now() - began) / 1000);
  }
  server.kill();
  return times;
}

module.exports = { timeEdits };
