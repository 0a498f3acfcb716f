// The game's side: a harbour of plain shapes, and figures who walk in straight lines. three.js has cine's axes.

import * as THREE from "three";

/** @import {Player, World} from "cine" */

export class Stage {
  scene = new THREE.Scene();
  /** @type {Map<string, THREE.Object3D>} */
  #figures = new Map();
  #world;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    this.scene.background = new THREE.Color("#56708a");
    const ground = new THREE.Mesh(
      new THREE.PlaneGeometry(400, 400),
      new THREE.MeshLambertMaterial({ color: "#5b5345" }),
    );
    this.scene.add(
      ground.rotateX(-Math.PI / 2),
      new THREE.GridHelper(400, 200).translateY(0.02),
      new THREE.HemisphereLight("white", "#222", 3),
    );
  }

  /**
   * Shows the members of the asset that is about to play, and nobody else.
   * @param {Player} player
   */
  takeCast(player) {
    for (const figure of this.#figures.values()) figure.visible = false;
    for (let index = 0, member; (member = player.currentAsset.member(index)); index++) {
      const figure = this.#figures.get(member.id) ?? this.#addFigure(member.id);
      const { position, rotation } = member.start;
      figure.visible = true;
      figure.position.copy(member.placed ? position : { x: 2 * index - 1, y: 0, z: 0 });
      figure.quaternion.copy(rotation);
      this.#tell(member.id, figure);
    }
  }

  /**
   * A scene moves its actors itself. Walks are the game's work, and it says when one has arrived.
   * @param {Player} player
   * @param {number} seconds
   */
  moveCast(player, seconds) {
    const isScene = player.currentAsset.describe().kind === "scene";
    for (let index = 0, member; (member = player.currentAsset.member(index)); index++) {
      const figure = this.#figures.get(member.id);
      if (!figure) continue;
      const acted = isScene && player.actor(index);
      const { token, walk } = player.orders(index);
      if (acted) {
        figure.position.copy(acted.position);
        figure.quaternion.copy(acted.rotation);
      } else if (token !== 0) {
        const way = new THREE.Vector3().subVectors(walk.position, figure.position).setY(0);
        if (way.length() <= walk.radius + 1e-6) player.finish(token);
        figure.position.add(way.clampLength(0, walk.pace * seconds));
      }
      this.#tell(member.id, figure);
    }
  }

  /** @type {(id: string, figure: THREE.Object3D) => void} */
  #tell(id, figure) {
    this.#world.place(id, { position: figure.position, rotation: figure.quaternion });
  }

  /** @param {string} id */
  #addFigure(id) {
    const color = new THREE.Color().setHSL(this.#figures.size * 0.38, 0.6, 0.6);
    const body = new THREE.CapsuleGeometry(0.25, 1.3).translate(0, 0.9, 0);
    const figure = new THREE.Mesh(body, new THREE.MeshLambertMaterial({ color }));
    this.#figures.set(id, figure);
    this.scene.add(figure);
    return figure;
  }
}
