// Plays one asset as `cine play --walks instant --fps 4` does, and prints every event and frame.
//
//   node host.mjs PACK ASSET RIG CHOICES

import { readFileSync } from "node:fs";
import { Director, init, Pack, Player, Store, World } from "cine";

const [file, id, rig, list] = process.argv.slice(2);
const choices = list.split(",").map(Number);
const print = (row) =>
  console.log(JSON.stringify(row, (_, value) => (typeof value === "bigint" ? Number(value) : value)));

await init();
const pack = new Pack(readFileSync(file));
const world = new World();
const player = new Player(pack.get(id), { world, store: new Store(pack) });
const director = rig ? new Director(pack.get(rig), { world }) : null;

function handle(event) {
  const options = event.choice && Array.from({ length: event.choice.options }, (_, index) => player.option(index));
  print({ ...event, options });
  director?.follow(event);
  if (event.kind === "line_complete") player.press();
  else if (event.kind === "choice") player.choose(choices.shift());
  else if (event.token !== 0 && event.kind !== "task_ended") player.finish(event.token);
}

player.start();
for (let frames = 0; ;) {
  for (let event; (event = director?.next());) print(event);
  for (const event of player.events()) handle(event);
  if (player.state === "done") break;
  if (player.time === frames / 4) {
    print({ kind: "frame", ...player.frame() });
    frames++;
  }
  const step = Math.min(Math.min(frames / 4, player.due) - player.time, director?.quietFor ?? Infinity);
  director?.advance(step);
  player.advance(step);
}
