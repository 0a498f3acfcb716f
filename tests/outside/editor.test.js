"use strict";

// The language server as a process: under a real editor, and on bare pipes.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { test } = require("node:test");
const { examples, needs, program, workspace } = require("./support");

function frames(...messages) {
  const bodies = messages.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
  return bodies.map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`).join("");
}

test("Neovim, set up as the manual says, checks, mends and navigates", needs("nvim"), (context) => {
  const box = workspace(context);
  const game = box.at("la traversée");
  box.copySamples("la traversée");
  box.write("init.lua", examples("editors.md", "lua")[0]);
  const env = { ...process.env, PATH: path.dirname(program) + path.delimiter + process.env.PATH };
  for (const kind of ["CACHE", "CONFIG", "DATA", "STATE"]) env[`XDG_${kind}_HOME`] = box.at(kind);
  env.SCRIPT = path.join(__dirname, "editor.lua");
  const flags = ["--headless", "-n", "-i", "NONE", "-u", box.at("init.lua")];
  const run = box.run("nvim", [...flags, "-c", "lua dofile(vim.env.SCRIPT)"], { cwd: game, env, timeout: 240000 });
  assert.equal(run.status, 0, run.stderr);

  const seen = JSON.parse(box.read("la traversée/seen.json"));
  assert.equal(seen.failure, undefined);
  assert.equal(seen.fault, "unknown-target");
  assert.equal(seen.marked, '"rampp"');
  assert.match(seen.hover, /What it looks at\.\n\nAt 0 s on the cue clock/);
  assert.deepEqual(seen.completion, ["deck", "osk", "ramp", "wreck", "wren"]);
  assert.deepEqual(seen.outline.slice(-2), ["cast", "cues"]);
  assert.deepEqual(seen.definition, ["jetty.scene.json", "ramp"]);
  assert.equal(seen.references, 1);
  assert.deepEqual(seen.after_stage, ["unknown-target"]);
});

test("the language server exits with 0 only after shutdown", (context) => {
  const box = workspace(context);
  const serve = (input) => box.cine(["lsp", "--stdio"], { input });
  const initialize = { id: 1, method: "initialize", params: { capabilities: {} } };
  const orderly = serve("nonsense\r\n\r\n" + frames(initialize, { id: 2, method: "shutdown" }, { method: "exit" }));
  assert.equal(orderly.status, 0);
  assert.equal(orderly.stderr, "");
  const replies = orderly.stdout.split(/Content-Length: \d+\r\n\r\n/).slice(1);
  assert.deepEqual(
    replies.map((reply) => JSON.parse(reply).id),
    [null, 1, 2],
  );
  assert.equal(serve(frames(initialize, { method: "exit" })).status, 1);
  assert.equal(serve(frames(initialize)).status, 1);
});

for (const way of ["processId", "--clientProcessId"]) {
  test(`the language server exits once the process of ${way} has ended`, { timeout: 60_000 }, async (context) => {
    const client = spawn("cat");
    const isFlag = way.startsWith("--");
    const server = spawn(program, isFlag ? ["lsp", `${way}=${client.pid}`] : ["lsp"]);
    context.after(() => [client, server].forEach((child) => child.kill()));
    const exited = once(server, "exit");
    const params = { processId: isFlag ? null : client.pid, capabilities: {} };
    server.stdin.write(frames({ id: 1, method: "initialize", params }));
    await once(server.stdout, "data");
    // The server's input stays open, in the middle of a frame.
    server.stdin.write("Content-Length: 9\r\n\r\n{");
    client.stdin.end();
    assert.deepEqual(await exited, [1, null]);
  });
}
