"use strict";

// The extension in code-server, through Chromium.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { program, root, succeed, which, workspace } = require("../support");
const { QUIET_BROWSER, built, listen, until } = require("./support");

const tools = path.join(root, "build/tools/code-server/bin");
const SETTINGS = {
  "workbench.startupEditor": "none",
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
};

/** Installs the extension, and opens the sample game. `folders` go at the front of the PATH. */
async function openEditor(context, box, folders = []) {
  box.copySamples("game");
  box.write("data/User/settings.json", JSON.stringify(SETTINGS));
  const env = { HOME: box.folder, PATH: [...folders, tools, "/usr/bin", "/bin"].join(":"), EXTENSIONS_GALLERY: "{}" };
  // The editor would otherwise take its PATH from a login shell.
  env.VSCODE_CLI = "1";
  const own = ["--user-data-dir", box.at("data"), "--extensions-dir", box.at("extensions")];
  succeed(box.run(path.join(tools, "code-server"), [...own, "--install-extension", built("cine-*.vsix")], { env }));
  const options = [
    "--auth",
    "none",
    "--bind-addr",
    "127.0.0.1:0",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-workspace-trust",
  ];
  const server = listen(
    { after() {} },
    spawn(path.join(tools, "code-server"), [...own, ...options], { env, detached: true }),
  );
  const browser = await require("playwright-core").chromium.launch({
    executablePath: which("chromium"),
    args: QUIET_BROWSER,
  });
  const close = async () => {
    await browser.close();
    process.kill(-server.pid, "SIGKILL");
  };
  context.signal.addEventListener("abort", () => browser.isConnected() && close());
  await until(() => /listening on http:\S+/.test(server.said), "code-server");
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
  // On a busy machine the editor and the WebAssembly program are slow to start.
  page.setDefaultTimeout(120_000);
  await page.goto(`${/listening on (http:\S+)/.exec(server.said)[1]}?folder=${box.at("game")}`);
  await page.getByRole("treeitem", { name: "cine.yaml" }).waitFor();
  return { page, close };
}

async function pick(page, words) {
  await page.keyboard.press("Control+P");
  await page.keyboard.type(words);
  await page
    .locator(".quick-input-list-row", { hasText: words.replace(">", "") })
    .first()
    .click();
}

test("installing it is all that a writer does, for findings as they type and a preview", async (context) => {
  const { page, close } = await openEditor(context, workspace(context));
  await pick(page, "tavern.yarn");
  await page.locator(".view-line", { hasText: "<<detour" }).click();
  // The editor closes a brace by itself only once it has loaded the language, so this types both.
  await page.keyboard.type("\nYlva: Mind {$stepp}");
  await page.keyboard.press("Escape");
  await pick(page, ">Focus on Problems View");
  await page.locator(".markers-panel", { hasText: "stepp" }).waitFor();

  await pick(page, "ferry.ron");
  // The command previews the active editor, and there is none while a file is still opening.
  const line = page.locator(".view-line", { hasText: "No more crossings" }).first();
  await line.click();
  await pick(page, ">Open Preview to the Side");
  const preview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await preview.locator(".card", { hasText: "No more crossings" }).first().click();
  await page.waitForTimeout(500);
  await line.click();
  await page.keyboard.press("Home");
  for (let step = 0; step < 'text: "'.length; step++) await page.keyboard.press("ArrowRight");
  await page.keyboard.type("Ahoy. ");
  await page.keyboard.press("Control+S");
  await preview.locator(".card", { hasText: "Ahoy. No more" }).first().waitFor();
  assert.match(await preview.locator("body").evaluate((body) => body.ownerDocument.location.hash), /hail/);
  if (process.env.CINE_SCREENSHOTS) await page.screenshot({ path: `${process.env.CINE_SCREENSHOTS}/vscode.png` });
  await close();
});

test("it prefers a cine on the PATH", async (context) => {
  const box = workspace(context);
  fs.chmodSync(
    box.at(box.write("bin/cine", `#!/bin/sh\necho "$@" > ${box.at("called")}\nexec ${program} "$@"\n`)),
    0o755,
  );
  const { close } = await openEditor(context, box, [box.at("bin")]);
  await until(() => fs.existsSync(box.at("called")) && box.read("called") !== "", "the server");
  assert.equal(box.read("called"), "lsp\n");
  await close();
});
