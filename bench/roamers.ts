import { addMesh, createWorld, type Feature, spawnCharacter, stepWorld, type World } from "surefoot";
import { createRandom } from "../testing/random.ts";
import type { Scene } from "./scenes.ts";

const TICKS_A_LEG = 60;
const JUMP_CHANCE = 0.2;

export interface Roamers {
  world: World;
  /** Gives everyone a new heading, and runs a second. Equal seeds walk equal routes. */
  runLeg(): number;
}

export function createRoamers(scene: Scene, count: number, seed: number, features: readonly Feature[] = []): Roamers {
  const world = createWorld();
  const random = createRandom(seed);
  addMesh(world, scene.mesh);
  for (const position of scene.starts.slice(0, count)) {
    spawnCharacter(world, { position, features, blocksCharacters: false, rescue: true });
  }
  return {
    world,
    runLeg() {
      for (const { input } of world.characters) {
        const heading = random(0, 2 * Math.PI);
        Object.assign(input.move, { x: Math.sin(heading), z: Math.cos(heading) });
        input.jump = random() < JUMP_CHANCE;
      }
      for (let tick = 0; tick < TICKS_A_LEG; tick++) stepWorld(world);
      return TICKS_A_LEG * world.characters.length;
    },
  };
}
