// Plays the sample game with three.js. docs/web.md says how to run it.

import { Director, init, Pack, Player, Store, World } from "cine";
import * as THREE from "three";

import { Stage } from "./stage.js";

const PIECES = ["harbour", "dialogue/ferry", "cutscenes/boarding"];

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

await init();
const pack = new Pack(await (await fetch("ferry.cine")).arrayBuffer());
const store = new Store(pack);
const world = new World();
const director = new Director(pack.get("cameras/harbour.rig"), { world });
const stage = new Stage(world);
const camera = new THREE.PerspectiveCamera();
const renderer = new THREE.WebGLRenderer({ canvas: element("canvas"), antialias: true });

/** @type {(text: string, onClick: () => void) => void} */
function addButton(text, onClick) {
  const button = Object.assign(document.createElement("button"), { textContent: text });
  button.addEventListener("click", () => {
    element("#options").replaceChildren();
    onClick();
  });
  element("#options").append(button);
}

/** @param {Player} player */
function handleEvents(player) {
  for (const event of player.events()) {
    director.follow(event);
    if (event.kind === "start" || event.kind === "call" || event.kind === "return") stage.takeCast(player);
    if (event.kind === "staging" || event.kind === "await") player.finish(event.token);
    if (event.kind === "line_complete") addButton("Next", () => player.press());
    if (event.kind !== "choice") continue;
    element("#line").textContent = event.choice.prompt;
    for (let index = 0; index < event.choice.options; index++) {
      const option = player.option(index);
      if (option?.offered) addButton(option.text, () => player.choose(index));
    }
  }
}

/** @param {Player} player */
function draw(player) {
  const frame = player.frame();
  director.sequence(frame.hasCamera ? frame.camera : null);
  const pose = frame.hasCamera ? frame.camera : director.output()?.camera;
  if (pose) {
    camera.position.copy(pose.position);
    camera.quaternion.copy(pose.rotation);
    camera.fov = pose.fov;
  }
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  renderer.setSize(innerWidth, innerHeight);
  renderer.render(stage.scene, camera);
  element("#shade").style.background = `rgb(0 0 0 / ${frame.fade})`;
  element("#shade").style.borderBlockWidth = `${12 * frame.bars}vh`;
  if (player.state !== "awaiting_choice") element("#line").textContent = frame.hasLine ? shownPart(frame.line) : "";
}

/** @param {{text: string, shownBytes: number}} line */
function shownPart({ text, shownBytes }) {
  return new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, shownBytes));
}

/** @param {string} id */
async function play(id) {
  const player = new Player(pack.get(id), { world, store });
  player.start();
  for (let last = performance.now(); player.state !== "done";) {
    const now = await new Promise(requestAnimationFrame);
    const seconds = Math.max(now - last, 0) / 1000;
    last = now;
    director.advance(seconds);
    player.advance(seconds);
    handleEvents(player);
    stage.moveCast(player, seconds);
    draw(player);
  }
  player.dispose();
}

for (const id of PIECES) await play(id);
element("#line").textContent = "The end.";
