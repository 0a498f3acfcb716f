"use strict";

// Opens the pages of `cine preview`. CINE_BROWSER is `chromium`, which is the default, or `firefox-esr`.

const assert = require("node:assert/strict");
const path = require("node:path");
const { after } = require("node:test");
const { pathToFileURL } = require("node:url");
const { needs, which, workspace } = require("./support");

const name = process.env.CINE_BROWSER ?? "chromium";
const inBrowser = needs(name);
let launched;

after(async () => (await launched)?.close());

function launch() {
  const { chromium, firefox } = require("playwright-core");
  const executablePath = which(name);
  // This channel drives an unpatched Firefox, by WebDriver BiDi. From version 1.65, Playwright sends a command that
  // Debian's lacks.
  if (name !== "chromium") return firefox.launch({ executablePath, channel: "moz-firefox" });
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"];
  return chromium.launch({ executablePath, args });
}

/** Opens `page.html` at a place. The test fails if the page has an error, or asks for anything but a file. */
async function open(context, box, place = "") {
  launched ??= launch();
  const page = await (await launched).newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(10_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  context.after(async () => {
    if (process.env.CINE_SCREENSHOTS) {
      await page.screenshot({
        path: path.join(process.env.CINE_SCREENSHOTS, `${name} ${context.name.replace(/\W+/g, " ").slice(0, 40)}.png`),
      });
    }
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${pathToFileURL(box.at("page.html"))}#${place}`);
  return page;
}

/** A folder with some files, by name, and their page. */
function previewed(context, files, status = 0) {
  const box = workspace(context);
  if (files === "samples") box.copySamples();
  else for (const [file, text] of Object.entries(files)) box.write(file, text);
  const run = box.cine(["preview", "-o", "page.html"]);
  assert.equal(run.status, status, run.stderr);
  return box;
}

/** Without the marks that keep each text's direction to itself. */
const textOf = async (page, selector) =>
  (await page.locator(selector).first().innerText()).replace(/[\u2068\u2069]/g, "");
const showing = (page, selector, words) => page.locator(selector, { hasText: words }).first().waitFor();
const addressOf = async (page) => new URLSearchParams(await page.evaluate(() => globalThis.location.hash.slice(1)));

/** The share of the viewport's pixels whose red, green and blue are each within a range. */
function shareOfPicture(page, ranges) {
  return page.locator(".monitor canvas").evaluate((canvas, limits) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isWithin = (at) => limits.every(([least, most], part) => data[at + part] >= least && data[at + part] <= most);
    return Array.from({ length: data.length / 4 }).filter((_, pixel) => isWithin(pixel * 4)).length / (data.length / 4);
  }, ranges);
}

module.exports = { addressOf, inBrowser, open, previewed, shareOfPicture, showing, textOf };
