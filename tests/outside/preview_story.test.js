"use strict";

// The page of `cine preview`, as a writer uses it: playing a story, its graph, its words, and saves.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { test } = require("node:test");
const { addressOf, inBrowser, open, previewed, showing, textOf } = require("./browser");
const { program, randomBelow, sheet, traceOf, workspace } = require("./support");

const dialogue = (nodes, start = 0) =>
  `Dialogue(start: ${start}, speakers: [Speaker(name: "Ada")], nodes: [\n${nodes.join(",\n")}])`;

const GATE = dialogue([
  'Line(id: 0, speaker: "Ada", text: "Good morning to you.", speed: 10, next: 1)',
  'Choice(id: 1, options: [(text: "Unlock", next: 2, if: "has_key"), (text: "Knock", next: 3, if: "not has_key"), ("Leave", 4)])',
  'Line(id: 2, speaker: "Ada", text: "It opens.", next: 4)',
  'Line(id: 3, speaker: "Ada", text: "Nobody comes.", timeline: [Key(at: 0, action: Add(key: "knocks", by: 1))], next: 1)',
  "End(id: 4)",
]);

const openOptions = (page) => page.locator(".choices button:enabled span[dir]").allInnerTexts();
const goToLastStep = (page) => page.locator(".step:visible").last().click();

async function setValue(page, label, value) {
  await page.getByLabel(label, { exact: true }).selectText();
  await page.keyboard.type(value);
  await page.keyboard.press("Enter");
}

/** Starts `cine preview --watch` on one file, and gives a function that saves it. */
async function watch(context, box, file, text) {
  const save = (saved) => {
    box.write("saving", saved);
    fs.renameSync(box.at("saving"), box.at(file));
  };
  save(text);
  const watcher = spawn(program, ["preview", "-o", "page.html", "--watch"], { cwd: box.folder });
  context.after(() => watcher.kill());
  while (!fs.existsSync(box.at("page.html.live.js"))) await once(watcher.stderr, "data");
  return { save, watcher };
}

test(
  "a line types out, and a play offers what the variables allow as they are watched and set",
  inBrowser,
  async (context) => {
    const page = await open(context, previewed(context, { "a.ron": GATE }), "node=0&t=0.45");
    assert.equal(await textOf(page, ".typed"), "Good");
    await page.getByLabel("Speed").selectOption("4");
    await page.getByRole("button", { name: "Play through" }).click();
    await page.locator(".choices button").first().waitFor();
    assert.deepEqual(await openOptions(page), ["Knock", "Leave"]);
    assert.equal(await page.locator("button:focus").count(), 0);
    await page.keyboard.press("2");
    await showing(page, ".speech", "Nobody comes.");
    await page.locator(".choices button").first().waitFor();
    assert.equal(await page.getByLabel("knocks").inputValue(), "1");

    await setValue(page, "has_key", "maybe");
    await showing(page, ".message", "the value must be");
    await setValue(page, "has_key", "1");
    assert.deepEqual(await openOptions(page), ["Unlock", "Leave"]);
    const copy = await open(context, previewed(context, { "a.ron": GATE }), String(await addressOf(page)));
    assert.deepEqual(await openOptions(copy), ["Unlock", "Leave"]);

    for (let step = 0; step < 2; step += 1) await page.getByRole("button", { name: "Step back" }).click();
    assert.deepEqual(await openOptions(page), ["Knock", "Leave"]);
    assert.equal(await page.getByLabel("knocks").inputValue(), "0");
    await page.keyboard.press("3");
    await showing(page, ".ending", "The end.");
    assert.equal(await textOf(page, ".command"), "cine play a.ron --choose 2");
  },
);

for (const file of ["dialogue/chandler.yaml", "story/Tavern.yarnproject"]) {
  test(`seeded routes through ${file} have the lines of cine play`, inBrowser, async (context) => {
    const box = previewed(context, "samples");
    const page = await open(context, box, `file=${file}`);
    for (const seed of [1, 2]) {
      const below = randomBelow(seed);
      await page.getByRole("button", { name: "Play through" }).click();
      await setValue(page, "Seed", String(seed));
      await page.getByLabel("Language").selectOption({ index: seed % 2 });
      while (await page.locator(".ending.choice").count()) {
        await goToLastStep(page);
        await page.keyboard.press("End");
        const offered = page.locator(".choices button:enabled");
        await offered.nth(below(await offered.count())).click();
      }
      const [, ...words] = (await textOf(page, ".command")).split(" ");
      assert.ok(words.includes("--seed"));
      const lines = traceOf(box, words).filter(({ event }) => event === "line");
      assert.ok(lines.length > 1);
      assert.deepEqual(
        await page.locator(".said > span").allTextContents(),
        lines.map(({ text }) => text),
      );
    }
  });
}

test("a soft lock replays its witness, and another finding opens at its node", inBrowser, async (context) => {
  const story = dialogue([
    'Choice(id: 0, options: [("Keep the key", 1), ("Drop the key", 2)])',
    'Do(id: 1, actions: [Flag(key: "key", value: true)], next: 3)',
    'Line(id: 2, speaker: "Ada", text: "It sinks.", timeline: [Key(at: 0, action: Flag(key: "key", value: false))], next: 3)',
    'Choice(id: 3, options: [(text: "Unlock", next: 4, if: "key"), ("Wait", 3)])',
    "End(id: 4)",
    'Line(id: 5, speaker: "Ada", text: "Nobody hears this.", next: 4)',
  ]);
  const page = await open(context, previewed(context, { "a.ron": story }, 1), "index");
  await page.getByRole("link", { name: "Replay the way there" }).click();
  await showing(page, ".marked", "no-way-out");
  assert.deepEqual((await page.locator(".chosen > span").allInnerTexts()).slice(0, 1), ["Drop the key"]);
  await goToLastStep(page);
  assert.deepEqual(await openOptions(page), ["Wait"]);
  await page.keyboard.press("[");
  await showing(page, ".speech .typed", "It sinks.");

  await page.locator(".inspector .fault", { hasText: "unreachable-node" }).getByRole("link").click();
  await showing(page, ".speech .typed", "Nobody hears this.");
  await showing(page, ".card.warning[aria-pressed=true]", "Nobody hears");
});

test("Yarn is shown as its writer's nodes and lines, in their own files", inBrowser, async (context) => {
  const files = {
    "a.yarn": "title: Start\n---\nAda: One.\nAda: Two.\n-> Go\n    <<jump Yard>>\n-> Stay\n===\n",
    "b.yarn":
      'title: Yard\n---\nAda: A [b]bold[/b] and [color="red"]red[/color] [wave]move[/wave].\nAda: The last line.\n===\n',
  };
  const page = await open(context, previewed(context, files));
  assert.deepEqual(await page.locator(".card b").allInnerTexts(), ["Start", "Yard"]);
  await page.getByRole("button", { name: "Yard", exact: true }).click();
  await page.keyboard.press("End");
  assert.equal(await textOf(page, ".inspector .where"), "b.yarn:3");
  assert.equal(await textOf(page, ".speech .markup-b"), "bold");
  assert.equal(await page.locator(".speech [style='color: red;']").innerText(), "red");
  assert.equal(await page.locator(".speech .markup-other").getAttribute("title"), "[wave]");
  await page.locator(".script button", { hasText: "The last line." }).click();
  await showing(page, ".speech", "The last line.");
  assert.match(await textOf(page, ".command"), /--choose 0$/);
});

test("a line is laid out in the game's text box and its font", inBrowser, async (context) => {
  const files = {
    "cine.yaml": "text_box: {font: mono.ttf, size: 20, width: 250, lines: 1}",
    "mono.ttf": fs.readFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"),
    "a.ron": dialogue([
      'Line(id: 0, text: "iiiiiiiiii iiiiiiiii", next: 1)',
      'Line(id: 1, text: "iiiiiiiiii iiiiiiiiii", next: 2)',
      "End(id: 2)",
    ]),
  };
  const box = previewed(context, files);
  // Each letter is 0.602 em wide, so 20 fit in 12.5 ems and 21 do not.
  assert.equal(box.cine(["check"]).stdout.match(/text-overflow\]: node (\d)/)?.[1], "1");
  for (const node of [0, 1]) {
    const page = await open(context, box, `node=${node}&t=9`);
    await page.evaluate(() => globalThis.document.fonts.ready);
    assert.equal(
      await page.locator(".speech .typed").evaluate((words) => words.getClientRects().length > 1),
      node === 1,
    );
  }
});

test("a line's recording is heard while it plays", inBrowser, async (context) => {
  const page = await open(context, previewed(context, "samples"), "file=dialogue/ferry.ron&node=hail");
  await page.getByRole("button", { name: "Play or pause" }).click();
  await page.locator(".sounding").waitFor();
  await page.getByRole("button", { name: "Play or pause" }).click();
  assert.equal(await page.locator(".sounding").count(), 0);
});

test("the sound stays off when another page is shown", inBrowser, async (context) => {
  const page = await open(context, previewed(context, "samples"), "file=dialogue/ferry.ron&node=hail");
  const sound = page.getByRole("button", { name: "Sound" });
  assert.equal(await sound.getAttribute("aria-pressed"), "true");
  await sound.click();
  await page.evaluate(() => (globalThis.location.hash = "index"));
  await sound.waitFor({ state: "detached" });
  await page.goBack();
  assert.equal(await sound.getAttribute("aria-pressed"), "false");
});

test(
  "Arabic runs from the right on cards, buttons and the timeline, and no text is cut by hand",
  inBrowser,
  async (context) => {
    const arabic = "مرحبا يا صديقي!";
    const family = "👨‍👩‍👧‍👦".repeat(40);
    const story = dialogue([
      `Choice(id: 0, prompt: "${arabic}", options: [("${arabic}", 1), ("${family}", 1)])`,
      "End(id: 1)",
    ]);
    const page = await open(context, previewed(context, { "a.ron": story }));
    for (const selector of [
      ".card .text",
      ".card .row [dir]",
      ".choices button [dir]",
      ".cue [dir]",
      ".step .chosen [dir]",
    ]) {
      const isMarkOnTheLeft = await page
        .locator(selector)
        .first()
        .evaluate((element) => {
          const text = globalThis.document.createTreeWalker(element, globalThis.NodeFilter.SHOW_TEXT).nextNode();
          const leftOf = (offset) => {
            const range = new globalThis.Range();
            range.setStart(text, offset);
            range.setEnd(text, offset + 1);
            return range.getBoundingClientRect().left;
          };
          return leftOf(text.length - 1) < leftOf(text.length - 2);
        });
      assert.ok(isMarkOnTheLeft, selector);
    }
    assert.equal(await page.locator(".card .row [dir]").last().textContent(), family);
  },
);

test("a graph of 150 nodes can be dragged slowly, fitted, read and searched", inBrowser, async (context) => {
  const node = (id) =>
    id % 4 === 0
      ? `Choice(id: ${id}, options: [("On", ${id + 1}), ("Skip", ${id + 3}), (text: "Back", next: ${id >> 1}, once: ${id < 12})])`
      : `Line(id: ${id}, speaker: "Ada", text: "This is line ${id}.", next: ${id + 1})`;
  const story = dialogue([...Array(148).keys()].map(node).concat("End(id: 148)", "End(id: 149)"));
  const page = await open(context, previewed(context, { "a.ron": story }));
  const top = async () => (await page.locator(".card[aria-label='1']").boundingBox()).y;
  const [before, chart] = [await top(), await page.locator(".chart").boundingBox()];
  await page.mouse.move(chart.x + 5, chart.y + 100);
  await page.mouse.down();
  await page.mouse.move(chart.x + 5, chart.y + 70, { steps: 30 });
  await page.mouse.up();
  assert.equal(Math.round(before - (await top())), 30);

  await page.locator(".graph").getByRole("button", { name: "Fit" }).click();
  await page.waitForFunction(() => globalThis.document.querySelectorAll(".label").length === 150);
  const labels = await page
    .locator(".label")
    .evaluateAll((all) => all.map((label) => label.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(
    labels.every(
      (label, index) => label.height >= 13 && !labels.slice(0, index).some((other) => overlap(label, other)),
    ),
  );
  assert.equal(await textOf(page, ".label.warning"), "149");

  await page.getByLabel("Find a node").fill("LINE 14");
  assert.equal(await textOf(page, ".hits p"), "7 found");
  await page.locator(".hits button", { hasText: "line 147" }).click();
  await showing(page, ".speech", "This is line 147.");
});

test(
  "a save shows in the open page and keeps the playhead; a faulty or empty one shows over it",
  inBrowser,
  async (context) => {
    const box = workspace(context);
    const draft = (text, who = "ada") => sheet([{ at: 1, do: "say", who, text, for: 5 }]);
    const { save, watcher } = await watch(context, box, "a.json", draft("First draft."));
    const page = await open(context, box, "t=2");
    await showing(page, ".speech", "First draft.");

    save(draft("Second draft."));
    await showing(page, ".speech", "Second draft.");
    save(draft("Third draft.", "adda"));
    await showing(page, ".notice", "did you mean `ada`?");
    await showing(page, ".speech", "Second draft.");
    save("");
    await page.locator(".notice", { hasNotText: "did you mean" }).waitFor();
    await showing(page, ".speech", "Second draft.");
    save(draft("Last draft."));
    await showing(page, ".speech", "Last draft.");
    assert.equal(await page.locator(".notice").count(), 0);
    assert.equal(await textOf(page, ".time"), "0:02.000");

    assert.ok(await page.locator(".watching").isVisible());
    watcher.kill("SIGINT");
    await page.locator(".watching").waitFor({ state: "hidden" });
    assert.ok(!fs.existsSync(box.at("page.html.live.js")));
  },
);

test("a save during a play keeps the route", inBrowser, async (context) => {
  const box = workspace(context);
  const { save } = await watch(context, box, "a.ron", GATE);
  const page = await open(context, box, "choose=1&step=2&node=3&t=9");
  await showing(page, ".speech .typed", "Nobody comes.");
  save(GATE.replace("options: [", 'options: [("Sing", 4), ').replace("Nobody comes.", "No one comes."));
  await showing(page, ".speech .typed", "No one comes.");
  assert.equal(await textOf(page, ".command"), "cine play a.ron --choose 2");
});
