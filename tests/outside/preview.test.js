"use strict";

// The page of `cine preview`, as a designer uses it, in headless Chromium.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { after, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { needs, program, sheet, which, workspace } = require("./support");

const inBrowser = needs("chromium");
const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"];
let launched;

after(async () => (await launched)?.close());

/** The test fails if the page has an error, or asks for anything but a file. */
async function open(context, box, place = "") {
  launched ??= require("playwright-core").chromium.launch({ executablePath: which("chromium"), args: QUIET });
  const page = await (await launched).newPage({ viewport: { width: 1440, height: 860 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${pathToFileURL(box.at("page.html"))}#${place}`);
  return page;
}

function previewed(context, fill, status = 0) {
  const box = workspace(context);
  fill(box);
  const run = box.cine(["preview", "-o", "page.html"]);
  assert.equal(run.status, status, run.stderr);
  return box;
}

const samples = (context) => previewed(context, (box) => box.copySamples());
const textOf = (page, selector) => page.locator(selector).first().innerText();
const showing = (page, selector, words) => page.locator(selector, { hasText: words }).first().waitFor();

test("the index leads to every asset of the sample game", inBrowser, async (context) => {
  const page = await open(context, samples(context));
  assert.match(await textOf(page, "tr:has-text('cutscenes/boarding')"), /13 s to 27 s\s+45 s/);
  const links = await page.locator("tbody a").evaluateAll((all) => all.map((link) => link.textContent));
  assert.equal(links.length, 9);
  for (const name of links) {
    await page.getByRole("link", { name, exact: true }).click();
    await page.locator(".monitor canvas").waitFor();
    await page.getByTitle("All assets").click();
  }
});

test("the playhead moves by mouse and keyboard, and a cue shows its source", inBrowser, async (context) => {
  const page = await open(context, samples(context), "file=cutscenes/boarding.json");
  await page.keyboard.press("Shift+ArrowRight");
  await page.keyboard.press("ArrowRight");
  assert.equal(await textOf(page, ".time"), "0:01.017");
  assert.match(await textOf(page, ".speech"), /Osk\s+Last boat/);

  await page.locator(".cue", { hasText: "behind" }).click();
  assert.match(await textOf(page, ".inspector .where"), /^cutscenes\/boarding\.json:\d+:\d+$/);
  assert.match(await textOf(page, ".inspector .source mark"), /"name": "behind"/);
  assert.equal(await page.locator(".hold").count(), 3);

  const ruler = await page.locator(".ruler").boundingBox();
  await page.mouse.click(ruler.x + ruler.width / 2, ruler.y + 5);
  const middle = await textOf(page, ".time");
  assert.match(middle, /^0:10\./);
  await page.keyboard.press("Space");
  await page.waitForFunction((was) => globalThis.document.querySelector(".time").textContent !== was, middle);
});

test("the viewport shows the fade and the bars", inBrowser, async (context) => {
  const cues = [
    { at: 1, do: "bars", on: true, over: 0 },
    { at: 2, do: "fade", to: 1, over: 0 },
  ];
  const box = previewed(context, (made) => made.write("a.json", sheet(cues)));
  const isBlack = async (time, down) => {
    const page = await open(context, box, `t=${time}`);
    return page.locator(".monitor canvas").evaluate((canvas, share) => {
      const [red, green, blue] = canvas.getContext("2d").getImageData(5, canvas.height * share, 1, 1).data;
      return red + green + blue === 0;
    }, down);
  };
  const seen = [await isBlack(0.5, 0.02), await isBlack(1.5, 0.02), await isBlack(1.5, 0.3), await isBlack(2.5, 0.3)];
  assert.deepEqual(seen, [false, true, false, true]);
});

test("a rig is seen through any of its cameras", inBrowser, async (context) => {
  const page = await open(context, samples(context), "file=cameras/harbour.rig.yaml");
  assert.match(await textOf(page, ".caption"), /^shoulder · 60°/);
  await page.locator(".cameras button", { hasText: "horizon" }).click();
  assert.match(await textOf(page, ".caption"), /^horizon/);
  assert.match(await textOf(page, ".inspector"), /scores 6 of 6/);
});

test("a dialogue's node types out, and a play-through offers only what the flags allow", inBrowser, async (context) => {
  const story = `Dialogue(start: "hello", speakers: [Speaker(name: "Ada")], nodes: [
    Line(id: "hello", speaker: "Ada", text: "Good morning to you.", speed: 10, next: "ask"),
    Choice(id: "ask", options: [(text: "Again", next: "hello", once: true), (text: "Leave", next: "end")]),
    End(id: "end")])`;
  const box = previewed(context, (made) => made.write("a.ron", story));
  const page = await open(context, box, "node=hello&t=0.45");
  assert.equal(await textOf(page, ".typed"), "Good");

  await page.getByLabel("Speed").selectOption("4");
  await page.getByRole("button", { name: "Play through" }).click();
  await page.locator(".choices button:enabled", { hasText: "Again" }).click();
  await showing(page, ".choices button:disabled", "Again");
  await page.keyboard.press("2");
  await showing(page, ".choices", "The end");
});

test("a graph of a hundred nodes has no two cards overlapping, and marks its faults", inBrowser, async (context) => {
  const node = (id) =>
    id % 4 === 0
      ? `Choice(id: ${id}, options: [("On", ${id + 1}), ("Skip", ${id + 3}), (text: "Back", next: ${id >> 1}, once: ${id < 12})])`
      : `Line(id: ${id}, speaker: "Ada", text: "This is line ${id}.", next: ${id + 1})`;
  const nodes = [...Array(100).keys()].map(node).concat("End(id: 100)", "End(id: 101)");
  const story = `Dialogue(start: 0, speakers: [Speaker(name: "Ada")], nodes: [${nodes.join(",\n")}])`;
  const page = await open(context, previewed(context, (box) => box.write("a.ron", story)));
  const cards = await page.locator(".card .face").evaluateAll((all) => all.map((card) => card.getBoundingClientRect().toJSON()));
  assert.equal(cards.length, 102);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(cards.every((card, index) => !cards.slice(0, index).some((other) => overlap(card, other))));
  assert.equal(await page.locator(".card.warning").getAttribute("aria-label"), "101");
});

test("content's text stays text", inBrowser, async (context) => {
  const text = "</script><!--<img src=x onerror=alert(1)> {{script}}";
  const cues = [{ at: 0, do: "say", who: "ada", text, for: 9 }];
  const fill = (box) => {
    box.write("<b>.json", sheet(cues, { cast: { ada: { kind: "smith", name: text } } }));
    box.write("faulty.json", sheet([{ at: 0, do: "face", who: "ada", to: text }]));
  };
  const page = await open(context, previewed(context, fill, 1));
  assert.ok((await textOf(page, ".fault")).includes("</script><!--<img"));
  await page.getByRole("link", { name: "<b>", exact: true }).click();
  assert.equal(await textOf(page, ".speech p"), text);
  assert.equal(await textOf(page, ".speech b"), text);
  assert.equal(await page.locator("img").count(), 0);
});

test("a save shows in the open page and keeps the playhead; a faulty one shows over it", inBrowser, async (context) => {
  const box = workspace(context);
  const save = (text, who = "ada") => {
    box.write("saving", sheet([{ at: 1, do: "say", who, text, for: 5 }]));
    fs.renameSync(box.at("saving"), box.at("a.json"));
  };
  save("First draft.");
  const watcher = spawn(program, ["preview", "a.json", "-o", "page.html", "--watch"], { cwd: box.folder });
  context.after(() => watcher.kill());
  await once(watcher.stderr, "data");
  const page = await open(context, box, "t=2");
  await showing(page, ".speech", "First draft.");

  save("Second draft.");
  await showing(page, ".speech", "Second draft.");
  save("Third draft.", "adda");
  await showing(page, ".notice", "did you mean `ada`?");
  await showing(page, ".speech", "Second draft.");
  save("Last draft.");
  await showing(page, ".speech", "Last draft.");
  assert.equal(await page.locator(".notice").count(), 0);
  assert.equal(await textOf(page, ".time"), "0:02.000");

  assert.ok(await page.locator(".watching").isVisible());
  watcher.kill("SIGINT");
  await page.locator(".watching").waitFor({ state: "hidden" });
  assert.ok(!fs.existsSync(box.at("page.html.live.js")));
});
