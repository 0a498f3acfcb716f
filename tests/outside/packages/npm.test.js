"use strict";

const assert = require("node:assert/strict");
const { spawn, spawnSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { examples, root, sheet, succeed, which, workspace } = require("../support");
const {
  QUIET_BROWSER,
  assertPlays,
  assertSameAsNative,
  assertServes,
  assertWatches,
  bakedPlays,
  built,
} = require("./support");

function installed(context) {
  const box = workspace(context);
  box.write("package.json", '{"type": "module"}');
  succeed(box.run("npm", ["install", "--offline", "--no-audit", built("cine-*.tgz")]));
  box.program = box.at("node_modules/.bin/cine");
  return box;
}

test("the program gives the findings and the bytes of the native one", (context) => {
  const { program } = installed(context);
  assertSameAsNative(context, (args, cwd) => spawnSync(program, args, { cwd, encoding: "utf8" }));
});

test("it runs by npx, reads standard input, sees the environment, and ends quietly on a closed pipe", (context) => {
  const box = installed(context);
  const input = sheet([]).replace("reach", "raech");
  const result = box.run("npx", ["--offline", "cine", "check", "-", "--stdin-name", "é.json", "--format", "short"], {
    input,
  });
  assert.match(result.stdout, /^é.json:\d+:\d+: error\[misspelt-field\]/);
  box.write("long.json", sheet([], { end: 1e6 }));
  const piped = box.run("sh", ["-c", '"$0" play long.json --frames | head -n 1', box.program]);
  assert.deepEqual([piped.status, piped.stderr], [0, ""]);
  box.write("a.json", input);
  const onTerminal = (variables) =>
    box.run("script", ["-qec", `${variables} ${box.program} check a.json`, "/dev/null"]).stdout;
  assert.ok(onTerminal("TERM=xterm NO_COLOR=").includes("\x1B[1;31m"));
  assert.ok(!onTerminal("TERM=xterm NO_COLOR=1").includes("\x1B[1;31m"));
});

test("it watches until a signal ends it, and serves an editor", async (context) => {
  const box = installed(context);
  const child = await assertWatches(context, (args, cwd) => spawn(box.program, args, { cwd }));
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [null, "SIGINT"]);
  box.copySamples("spiel ö");
  const text = box.read("spiel ö/cutscenes/boarding.json");
  await assertServes(context, spawn(box.program, ["lsp"]), pathToFileURL(box.at("spiel ö")), text);
});

test("the runtime gives the events of `cine play`, and keeps its promises to a host", (context) => {
  const box = installed(context);
  for (const name of ["host.mjs", "runtime.mjs"]) fs.copyFileSync(path.join(__dirname, name), box.at(name));
  for (const play of bakedPlays(box)) assertPlays(succeed(box.run("node", ["host.mjs", ...play.args])), play);
  succeed(box.run("node", ["runtime.mjs"]));
  box.write("manual.js", examples("web.md", "js")[0]);
  assert.match(succeed(box.run("node", ["manual.js"])), /^Osk: No more crossings/);
});

test("its types let an event have the details of its kind, and no others", (context) => {
  const box = installed(context);
  const check = (body) => {
    box.write(
      "a.ts",
      `import type { PlayEvent } from "cine"; export function use(event: PlayEvent): string { ${body} }`,
    );
    return box.run("tsc", ["a.ts", "--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"]);
  };
  succeed(check('return event.kind === "line" ? event.line.text : event.node;'));
  assert.match(check('return event.kind === "walk" ? event.line.text : "";').stdout, /'line' does not exist/);
});

test("the three.js sample plays the sample game to its end in Chromium", async (context) => {
  const box = installed(context);
  fs.cpSync(path.join(root, "samples/web"), box.folder, { recursive: true });
  fs.symlinkSync(path.join(process.env.NODE_PATH, "three"), box.at("node_modules/three"));
  succeed(box.run(box.program, ["build", path.join(root, "samples"), "-o", "ferry.cine"]));
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = http.createServer(({ url }, response) => {
    response.setHeader("Content-Type", types[path.extname(url)] ?? "application/octet-stream");
    response.end(fs.readFileSync(box.at(url)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const args = [...QUIET_BROWSER, "--enable-unsafe-swiftshader"];
  const browser = await require("playwright-core").chromium.launch({ executablePath: which("chromium"), args });
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  const seen = new Set();
  for (let tries = 0; !seen.has("The end."); tries++) {
    assert.deepEqual([faults, tries < 1000], [[], true]);
    seen.add(await page.locator("#line").textContent());
    await page.evaluate('document.querySelector("button:last-child")?.click()');
    await page.waitForTimeout(200);
    if (process.env.CINE_SCREENSHOTS && tries % 20 === 10)
      await page.screenshot({ path: `${process.env.CINE_SCREENSHOTS}/web-${tries}.png` });
  }
  assert.ok(seen.has("What do you try?") && seen.has("Last boat tonight. Mind the ramp."), [...seen].join("\n"));
});
