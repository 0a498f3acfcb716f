"use strict";

// The zip for Windows, under Wine.

const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { root, sheet, succeed, workspace } = require("../support");
const { assertSameAsNative, assertServes, assertWatches, built, listen, until } = require("./support");

const env = { ...process.env, WINEPREFIX: path.join(root, "build-package/wine"), WINEDEBUG: "-all", LC_ALL: "C.UTF-8" };
const home = workspace({ after });
const prefix = home.at(`cine-${process.env.CINE_VERSION}-Windows-x86_64`);
const exe = path.join(prefix, "bin/cine.exe");
const run = (args, cwd, more) => spawnSync("wine", [exe, ...args], { cwd, env, encoding: "utf8", ...more });
const onDriveZ = (file) => `Z:${file.replaceAll("/", "\\")}`;

before(() => {
  succeed(home.run("unzip", ["-q", built("cine-*-Windows-x86_64.zip")]));
  fs.mkdirSync(env.WINEPREFIX, { recursive: true });
  // A server that stays saves each call a few seconds.
  home.run("wineserver", ["--persistent=60"], { env, stdio: "ignore" });
  home.run("wineboot", [], { env, stdio: "ignore" });
});
after(() => spawnSync("wineserver", ["--kill"], { env }));

test("it gives the findings and the bytes of the program for Linux", (context) => assertSameAsNative(context, run));

test("it keeps the first release's output and flags", (context) => {
  const box = workspace(context);
  fs.chmodSync(box.at(box.write("cine", `#!/bin/sh\nexec wine "${exe}" "$@"\n`)), 0o755);
  for (const part of ["output", "flags"])
    succeed(box.run(path.join(root, "tests/compatibility/check.sh"), [part, box.at("cine")], { env }));
});

test("it takes backslashes, drives, wildcards, any letters and long paths", (context) => {
  const box = workspace(context);
  const folder = `spiel ö/物語 🎬/${"long-".repeat(20)}/${"path-".repeat(20)}/${"name-".repeat(20)}`;
  box.copySamples(folder);
  succeed(box.cine(["build", folder, "-o", "native.cine"]));
  const windows = folder.replaceAll("/", "\\");
  for (const source of [windows, `${onDriveZ(box.folder).replace("Z", "z")}\\${windows}\\`]) {
    succeed(run(["build", source, "-o", `${windows}\\aus ü\\spiel.cine`], box.folder));
    assert.ok(fs.readFileSync(box.at(`${folder}/aus ü/spiel.cine`)).equals(fs.readFileSync(box.at("native.cine"))));
    fs.rmSync(box.at(`${folder}/aus ü`), { recursive: true });
  }
  box.write("ä/1.json", sheet([]).replace("reach", "raech"));
  box.write("ä/2.json", sheet([]));
  const report = JSON.parse(run(["check", "ä\\*.json", "--format", "json"], box.folder).stdout);
  assert.deepEqual([report.checked, report.diagnostics[0].file], [2, "ä/1.json"]);
  succeed(run(["check", "--fix", "ä"], box.folder));
  assert.equal(box.read("ä/1.json"), sheet([]));
  succeed(run(["check", onDriveZ(box.at("ä"))], path.join(env.WINEPREFIX, "drive_c")));
});

test("it writes to a path that begins as a network share's does", (context) => {
  const box = workspace(context);
  box.write("a.json", sheet([]));
  succeed(run(["build", "a.json", "-o", `\\\\.\\${onDriveZ(box.at("a.cine"))}`], box.folder));
  assert.ok(fs.existsSync(box.at("a.cine")));
});

test("pruning keeps an output whose folder differs from its source's only in letter case", (context) => {
  const box = workspace(context);
  box.write("in/Story/a.json", sheet([]));
  succeed(run(["build", "in", "-o", "out"], box.folder));
  fs.renameSync(box.at("in/Story"), box.at("in/story"));
  succeed(run(["build", "in", "-o", "out", "--prune"], box.folder));
  assert.deepEqual(fs.readdirSync(box.at("out/Story")), ["a.cine"]);
});

test("bytes pass through standard input and output unchanged", (context) => {
  const box = workspace(context);
  const input = Buffer.from(sheet([{ at: 0, do: "music", name: "\n" }]).replaceAll("\n", "\r\n") + "\x1A");
  const call = ["check", "-", "--stdin-name", "a.json"];
  assert.equal(run(call, box.folder, { input }).stdout, box.cine(call, { input }).stdout);
  box.write("a.json", sheet([]));
  assert.ok(!succeed(run(["convert", "a.json", "--to", "yaml"], box.folder)).includes("\r"));
});

test("it has colour on a console, and Ctrl-C ends a watch there and removes its file", async (context) => {
  const box = workspace(context);
  box.write("a.json", sheet([]).replace("reach", "raech"));
  const onConsole = (call) =>
    listen(
      context,
      spawn("script", ["-qec", `wine ${exe} ${call}`, "/dev/null"], {
        cwd: box.folder,
        env: { ...env, TERM: "xterm" },
      }),
    );
  const checking = onConsole("check a.json");
  await until(() => checking.exitCode !== null, "the check");
  // Wine's console shows the codes, and does not obey them.
  assert.ok(checking.said.includes("1;31m"), checking.said);
  assert.ok(!run(["check", "a.json"], box.folder).stdout.includes("\x1B"));
  const watching = onConsole("preview a.json -o page.html --watch");
  await until(() => fs.readdirSync(box.folder).length === 3, "the page and its companion");
  watching.stdin.write("\x03");
  await until(() => watching.exitCode !== null, "the end");
  assert.deepEqual(fs.readdirSync(box.folder).sort(), ["a.json", "page.html"]);
});

test("it watches, and serves an editor by the URIs of Windows", async (context) => {
  await assertWatches(context, (args, cwd) => spawn("wine", [exe, ...args], { cwd, env }));
  const box = workspace(context);
  box.copySamples("spiel ö");
  const uri = `file:///z%3A${encodeURI(box.at("spiel ö"))}`;
  await assertServes(context, spawn("wine", [exe, "lsp"], { env }), uri, box.read("spiel ö/cutscenes/boarding.json"));
});

test("a script that is stuck in one operation is stopped", (context) => {
  const box = workspace(context);
  box.write("a.lua", 'string.rep("a", 60):find(string.rep("a*", 40) .. "b")');
  const [native, windows] = [
    box.cine(["play", "--script", "a.lua"]),
    run(["play", "--script", "a.lua"], box.folder, { timeout: 60_000 }),
  ];
  assert.deepEqual([windows.status, windows.stderr], [1, native.stderr]);
});

test("a C host links with the DLL or the static library, and plays as on Linux", (context) => {
  const box = workspace(context);
  const host = [path.join(root, "samples/host/host.c"), `-I${prefix}/include`];
  succeed(box.cine(["build", path.join(root, "samples"), "-o", "ferry.cine"]));
  succeed(box.run("cc", [...host, path.join(root, "build/libcine_runtime.a"), "-lm", "-o", "native"]));
  fs.copyFileSync(path.join(prefix, "bin/cine_runtime.dll"), box.at("cine_runtime.dll"));
  for (const library of ["libcine_runtime_shared.dll.a", "libcine_runtime.a"]) {
    succeed(box.run("x86_64-w64-mingw32-gcc-posix", [...host, path.join(prefix, "lib", library), "-o", "host.exe"]));
    for (const asset of ["cutscenes/boarding", "dialogue/ferry", "harbour", "story/Tavern"]) {
      const played = succeed(box.run("wine", ["host.exe", "ferry.cine", asset], { env }));
      assert.equal(played.replaceAll("\r", ""), succeed(box.run("./native", ["ferry.cine", asset])));
    }
  }
});
