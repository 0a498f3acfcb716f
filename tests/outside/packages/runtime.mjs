// The JavaScript face of the runtime. It runs in a folder where the package is installed, beside two packs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { CineError, commandWords, Director, init, Pack, plain, Player, requestFor, Store, World } from "cine";

assert.throws(() => new World(), /await init/);
await init();
const bytes = readFileSync("ferry.cine");
const standing = (x, z) => ({ position: { x, y: 0, z }, rotation: { x: 0, y: 0, z: 0, w: 1 } });
const who = (id) => ({ index: 0, id, entity: 0n });

function run(player, seconds) {
  player.advance(seconds);
  return [...player.events()];
}

function wrongCallsThrow() {
  assert.throws(() => new Pack(bytes.subarray(0, 500)), { name: "CineError", status: 4 });
  const pack = new Pack(bytes);
  assert.equal(pack.find("nothing"), null);
  const player = new Player(pack.get("dialogue/ferry"));
  assert.throws(() => player.start("no_such_entry"), CineError);
  assert.throws(() => player.advance(undefined), TypeError);
  assert.throws(() => player.choose("1"), TypeError);
  assert.equal(player.press(), false);
}

function handlesAreDisposedInAnyOrder() {
  const pack = new Pack(bytes);
  const asset = pack.get("harbour");
  const player = new Player(asset);
  pack.dispose();
  assert.throws(() => pack.count, /disposed/);
  const others = Array.from({ length: 200 }, () => new Pack(bytes));
  player.start();
  assert.equal(run(player, 99).at(-1).kind, "end");
  for (const handle of [player, ...others]) handle.dispose();
  assert.throws(() => asset.describe(), /disposed/);
}

function storiesAreSavedAndRestored() {
  const pack = new Pack(bytes);
  const store = new Store(pack);
  store.reset(2n ** 64n - 1n);
  assert.equal(store.seed, 2n ** 64n - 1n);
  store.set("traveller", "Zoë 🧭");
  const loaded = new Store(pack);
  assert.deepEqual(loaded.restore(store.save()), []);
  assert.equal(plain(loaded.get("traveller")), "Zoë 🧭");
  assert.ok(new Store(new Pack(readFileSync("story.cine"))).restore(store.save()).includes("traveller"));

  const [first, second] = [0, 1].map(() => new Player(pack.get("dialogue/crossing")));
  first.start();
  run(first, 0.5);
  assert.equal(second.restore(first.save()).exact, true);
  assert.deepEqual(second.frame().line, first.frame().line);
  assert.ok(
    pack
      .get("cutscenes/boarding")
      .needs()
      .some(({ kind, name }) => kind === "music" && name === "harbour"),
  );
  assert.deepEqual(commandWords('give "old key" 2'), ["give", "old key", "2"]);
}

function theWorldIsAskedAndTold() {
  const pack = new Pack(bytes);
  const world = new World({ ground: () => 40, sweep: (from, to) => (from.y > 0 && to.y > 0 ? 0.5 : 1) });
  const player = new Player(pack.get("cutscenes/boarding"), { world });
  world.remove("osk");
  assert.throws(() => player.start(), { status: 8 });
  assert.throws(() => world.place("osk", { ...standing(0, 0), position: [7, 0, 9] }), TypeError);
  assert.throws(() => player.start(), { status: 8 });
  world.place("osk", standing(7, 9));
  player.start();
  run(player, 0);
  assert.equal(player.frame().camera.position.y, 43);

  const director = new Director(pack.get("cameras/harbour.rig"), { world });
  world.place("a", standing(0, 0));
  world.place("b", standing(2, 0));
  assert.deepEqual(
    director.candidates(who("a"), who("b")).map(({ valid }) => valid),
    Array(6).fill(false),
  );
  director.request(requestFor("horizon"));
  const other = new Director(pack.get("cameras/harbour.rig"));
  other.restore(director.save());
  assert.equal(other.describe().view, "horizon");

  const failing = new Player(pack.get("cutscenes/boarding"), {
    world: new World({ ground: () => assert.fail("no ground") }),
  });
  failing.start();
  assert.throws(() => run(failing, 0), /no ground/);
}

wrongCallsThrow();
handlesAreDisposedInAnyOrder();
storiesAreSavedAndRestored();
theWorldIsAskedAndTold();
