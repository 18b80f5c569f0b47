// An NPC that drives a mount finds its way from the mount's feet, so for the crowd's step its state borrows those.
// While it steers, it borrows what the mount can do as well.

import { copyVec3, vec3 } from "../../base/vector.ts";
import type { Character, CharacterState } from "../../character/character.ts";
import { listDriven } from "../../character/mounts/reins.ts";
import type { World } from "../../world/world.ts";
import type { Crowd } from "../npc.ts";

type Footing = Pick<CharacterState, "position" | "velocity" | "speed" | "support" | "groundMesh" | "isJumping">;

type Build = Pick<Character, "features" | "settings">;
type Stance = Pick<CharacterState, "features" | "mode" | "height">;

let borrower: { readonly driver: Character; readonly build: Build; readonly stance: Stance } | null = null;
const lent: { readonly driver: Character; readonly own: Footing }[] = [];

function copyFooting(out: Footing, { position, velocity, speed, support, groundMesh, isJumping }: Footing): Footing {
  copyVec3(out.position, position);
  copyVec3(out.velocity, velocity);
  return Object.assign(out, { speed, support, groundMesh, isJumping });
}

/** The body that a character's input moves: the mount that it drives, or its own. */
export function findMover(world: World, character: Character): Character {
  return (character.state.groundCharacter > 0 && listDriven(world, character).at(-1)) || character;
}

function readAbilities({ features, settings, state }: Character): { build: Build; stance: Stance } {
  return {
    build: { features, settings },
    stance: { features: state.features, mode: state.mode, height: state.height },
  };
}

/** Until `returnAbilities`, nothing may step, teleport or configure the driver. */
export function borrowAbilities(world: World, driver: Character): void {
  const mount = findMover(world, driver);
  if (mount === driver) return;
  borrower = { driver, ...readAbilities(driver) };
  const { build, stance } = readAbilities(mount);
  Object.assign(Object.assign(driver, build).state, stance);
}

export function returnAbilities(): void {
  if (borrower) Object.assign(Object.assign(borrower.driver, borrower.build).state, borrower.stance);
  borrower = null;
}

/** Call `raiseDrivers` in a `finally`. */
export function lowerDrivers({ world, npcs }: Crowd): void {
  for (let i = 0; i < npcs.length; i++) {
    const driver = npcs[i].character;
    const mount = findMover(world, driver);
    if (mount === driver) continue;
    lent.push({ driver, own: copyFooting({ position: vec3(), velocity: vec3() } as Footing, driver.state) });
    copyFooting(driver.state, mount.state);
  }
}

export function raiseDrivers(): void {
  returnAbilities();
  // One that has been rescued meanwhile is on foot.
  for (let it = lent.pop(); it; it = lent.pop())
    if (it.driver.state.hold === "attached") copyFooting(it.driver.state, it.own);
}
