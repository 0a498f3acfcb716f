"use strict";

// Times a page of `cine preview` in Chromium.

const { execFileSync } = require("node:child_process");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

/** The seconds of each of some runs, from asking a new tab for the page until it has painted what `selector` finds. */
async function timeOpening(file, place, selector, runs) {
  const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
  const seconds = [];
  for (let run = 0; run < runs; run++) {
    const page = await browser.newPage();
    const began = performance.now();
    await page.goto(`${pathToFileURL(file)}#${place}`);
    await page.waitForFunction((wanted) => globalThis.document.querySelector(wanted), selector);
    await page.evaluate(() => new Promise((resolve) => globalThis.requestAnimationFrame(() => setTimeout(resolve))));
    seconds.push((performance.now() - began) / 1000);
    await page.close();
  }
  await browser.close();
  return seconds;
}

module.exports = { timeOpening };
