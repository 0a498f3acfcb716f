"use strict";

// The page of `cine preview`, as a designer uses it: its index, its cutscenes and its findings.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { addressOf, inBrowser, open, previewed, shareOfPicture, showing, textOf } = require("./browser");
const { root, sheet } = require("./support");

const BLACK = [
  [0, 0],
  [0, 0],
  [0, 0],
];
const BLAMED = [
  [110, 255],
  [0, 95],
  [0, 95],
];

const staged = (cast, cues, more) => JSON.stringify({ end: 6, cast, cues, ...more }, null, 1);

test(
  "the index leads to every asset of the sample game, and gauges only those with a budget",
  inBrowser,
  async (context) => {
    const page = await open(context, previewed(context, "samples"));
    assert.match(await textOf(page, "tr:has-text('cutscenes/boarding')"), /13 s to 27 s\s+45 s/);
    assert.equal(await page.locator("tr:has-text('cutscenes/boarding') .gauge").count(), 1);
    assert.equal(await page.locator("tr:has-text('dialogue/chandler') .gauge").count(), 0);
    const links = await page.locator("tbody a").evaluateAll((all) => all.map((link) => link.textContent));
    assert.equal(links.length, 9);
    for (const name of links) {
      await page.getByRole("link", { name, exact: true }).click();
      await page.locator(".monitor canvas").waitFor();
      assert.ok(await page.locator(".message").isHidden());
      const cut = await page
        .locator(".bar > *")
        .evaluateAll((all) =>
          all
            .filter((each) => each.getBoundingClientRect().right > each.parentElement.getBoundingClientRect().right)
            .map((each) => each.textContent),
        );
      assert.deepEqual(cut, [], name);
      await page.getByTitle("All assets").click();
    }
  },
);

test("the playhead moves by mouse and keyboard, and a cue shows its source", inBrowser, async (context) => {
  const page = await open(context, previewed(context, "samples"), "file=cutscenes/boarding.json");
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
  assert.match(await textOf(page, ".time"), /^0:10\./);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => Number(globalThis.location.hash.match(/t=([\d.]+)$/)[1]) > 11);
});

test(
  "controls keep the focus and their own keys, and a capital works as its letter does",
  inBrowser,
  async (context) => {
    const page = await open(context, previewed(context, "samples"), "file=cutscenes/boarding.json");
    const guides = page.getByRole("button", { name: "Guides" });
    await page.keyboard.press("Shift+G");
    assert.equal(await guides.getAttribute("aria-pressed"), "false");
    await guides.focus();
    await page.keyboard.press("Space");
    assert.equal(await guides.getAttribute("aria-pressed"), "true");
    assert.equal(await textOf(page, ".time"), "0:00.000");

    await page.getByLabel("Asset", { exact: true }).focus();
    await page.keyboard.press("ArrowDown");
    await page.waitForFunction(() => globalThis.document.title.includes("storm"));
    await page.keyboard.press("ArrowDown");
    await page.locator(".chart").waitFor();
  },
);

test("the viewport shows the fade, and the bars of each aspect", inBrowser, async (context) => {
  const cues = [
    { at: 1, do: "bars", on: true, over: 0 },
    { at: 2, do: "fade", to: 1, over: 0 },
  ];
  const project = 'screen: {aspects: ["2:1", "1:1"], bars: 4}';
  const page = await open(context, previewed(context, { "a.json": sheet(cues), "cine.yaml": project }), "t=0.5");
  const black = async () => Math.round((await shareOfPicture(page, BLACK)) * 20) / 20;
  await page.keyboard.press("g");
  assert.equal(await black(), 0);
  await page.keyboard.press("Shift+ArrowRight");
  assert.equal(await black(), 0.5);
  await page.getByLabel("Aspect").selectOption({ label: "1:1" });
  assert.equal(await black(), 0.75);
  await page.getByTitle("To the end").click();
  assert.equal(await black(), 1);
});

test(
  "a finding opens at its frame with the culprit marked, who is as tall as the sheet says",
  inBrowser,
  async (context) => {
    const cues = [
      { at: 0, do: "shot", pos: [0, 1.5, 5], look: "ann" },
      { at: 3, do: "shot", pos: [6, 1.5, 0], look: "ann" },
    ];
    const marked = [];
    for (const height of [1.8, 2.7]) {
      const files = {
        "cine.yaml": "cue_defaults: true",
        "a.json": staged({ ann: { at: [-1, 0] }, bob: { at: [1, 0], height } }, cues),
      };
      const page = await open(context, previewed(context, files), "index");
      await page.getByRole("link", { name: "Show the frame" }).click();
      await showing(page, ".marked", "`ann` is hidden behind `bob`");
      assert.match(await textOf(page, ".time"), /^0:03\./);
      assert.match(await textOf(page, ".inspector .source mark"), /\{/);
      marked.push(await shareOfPicture(page, BLAMED));
      await page.keyboard.press("Escape");
      assert.equal(await shareOfPicture(page, BLAMED), 0);
    }
    assert.ok(marked[0] > 0.003 && marked[1] > 1.3 * marked[0], String(marked));
  },
);

test("the set is drawn, and the part of it that is in the way is marked", inBrowser, async (context) => {
  const files = {
    "cine.yaml": "cue_defaults: true\nset: gate.gltf",
    "gate.gltf": fs.readFileSync(path.join(root, "cli/commands/init/sets/gate.gltf.in")),
    "a.json": staged({ ann: { at: [5, 0] } }, [{ at: 0, do: "shot", pos: [5, 1.5, 14], look: "ann" }]),
  };
  const page = await open(context, previewed(context, files), "index");
  await page.getByRole("link", { name: "Show the frame" }).click();
  await showing(page, ".marked", "is hidden behind");
  assert.ok((await shareOfPicture(page, BLAMED)) > 0.05);
});

test("the storyboard has every shot with its lines, and each leads to its frame", inBrowser, async (context) => {
  const box = previewed(context, "samples");
  const page = await open(context, box, "file=cutscenes/boarding.json");
  await page.getByRole("button", { name: "Storyboard" }).click();
  await page.locator(".shots[aria-busy=false]").waitFor();
  const names = box.read("cutscenes/boarding.json").match(/"do": "shot"/g);
  assert.equal(await page.locator(".shot").count(), names.length);
  await showing(page, ".shot", "Last boat");
  await page.locator(".shot", { hasText: "behind" }).click();
  await showing(page, ".caption", "behind");

  // A dialogue has a shot for its start, and one for each order to the camera.
  const talk = await open(context, box, "file=dialogue/ferry.ron&storyboard");
  await talk.locator(".shots[aria-busy=false]").waitFor();
  assert.equal(await talk.locator(".shot").count(), 1 + box.read("dialogue/ferry.ron").match(/Camera\(/g).length);
  await talk.locator(".shot", { hasText: "Sit low" }).click();
  await showing(talk, ".speech", "Sit low");
});

test("a rig is seen through any of its cameras, and a track is ridden", inBrowser, async (context) => {
  const page = await open(context, previewed(context, "samples"), "file=cameras/harbour.rig.yaml");
  assert.match(await textOf(page, ".caption"), /^shoulder · 60°/);
  await page.locator(".cameras button", { hasText: "horizon" }).click();
  assert.match(await textOf(page, ".caption"), /^horizon/);
  assert.match(await textOf(page, ".inspector"), /scores 6 of 6/);
  await page.getByLabel("Asset", { exact: true }).selectOption({ label: "cameras/to_the_cloud.ron" });
  await showing(page, ".detail", /of 0:0[1-9]/);
});

test("a link to a file, a node or a finding that is not there says so", inBrowser, async (context) => {
  const box = previewed(context, "samples");
  const links = {
    "file=gone.ron": "There is no file “gone.ron”",
    "file=dialogue/ferry.ron&node=gone": "There is no node “gone”",
    "file=dialogue/ferry.ron&finding=gone": "no longer reported",
    "file=dialogue/ferry.ron&flag=paid%3Dmaybe": "A value has been dropped",
    "file=dialogue/ferry.ron&entry=gone": "The route cannot be played",
    "file=cameras/harbour.rig.yaml&node=gone": "There is no camera “gone”",
  };
  for (const [place, words] of Object.entries(links)) await showing(await open(context, box, place), ".message", words);
});

test(
  "a broken rig shows in the header, and an asset that cannot play shows its warnings",
  inBrowser,
  async (context) => {
    const broken = sheet([{ at: 0, do: "face", who: "adda", to: [0, 1] }], { colour: 1 });
    const files = { "cine.yaml": "", "a.json": sheet([]), "a.rig.yaml": "cameras: 7", "b.json": broken };
    const box = previewed(context, files, 1);
    assert.match(await textOf(await open(context, box, "file=a.json"), "header .status"), /\d errors?$/);
    const page = await open(context, box, "file=b.json");
    await showing(page, ".notice .fault.error", "adda");
    await showing(page, ".notice .fault.warning", "colour");
    assert.equal((await addressOf(page)).get("file"), "b.json");
  },
);

test("content's text stays text", inBrowser, async (context) => {
  const text = "</script><!--<img src=x onerror=alert(1)> {{script}}";
  const cues = [{ at: 0, do: "say", who: "ada", text, for: 9 }];
  const files = {
    "<b>.json": sheet(cues, { cast: { ada: { kind: "smith", name: text } } }),
    "faulty.json": sheet([{ at: 0, do: "face", who: "ada", to: text }]),
  };
  const page = await open(context, previewed(context, files, 1));
  assert.ok((await textOf(page, ".fault")).includes("</script><!--<img"));
  await page.getByRole("link", { name: "<b>", exact: true }).click();
  assert.equal(await textOf(page, ".speech p"), text);
  assert.equal(await textOf(page, ".speech b"), text);
  assert.equal(await page.locator("img").count(), 0);
});
