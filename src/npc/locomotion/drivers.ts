// An NPC that drives a mount finds its way from the mount's feet, so for the crowd's step its state borrows those.

import { copyVec3, vec3 } from "../../base/vector.ts";
import type { Character, CharacterState } from "../../character/character.ts";
import { listDriven } from "../../character/mounts/reins.ts";
import type { Crowd } from "../npc.ts";

type Footing = Pick<CharacterState, "position" | "velocity" | "speed" | "support" | "groundMesh" | "isJumping">;

const lent: { readonly driver: Character; readonly own: Footing }[] = [];

function copyFooting(out: Footing, { position, velocity, speed, support, groundMesh, isJumping }: Footing): Footing {
  copyVec3(out.position, position);
  copyVec3(out.velocity, velocity);
  return Object.assign(out, { speed, support, groundMesh, isJumping });
}

/** Call `raiseDrivers` in a `finally`. */
export function lowerDrivers({ world, npcs }: Crowd): void {
  for (let i = 0; i < npcs.length; i++) {
    const driver = npcs[i].character;
    const mount = driver.state.groundCharacter > 0 ? listDriven(world, driver).at(-1) : undefined;
    if (!mount) continue;
    lent.push({ driver, own: copyFooting({ position: vec3(), velocity: vec3() } as Footing, driver.state) });
    copyFooting(driver.state, mount.state);
  }
}

export function raiseDrivers(): void {
  // One that has been rescued meanwhile is on foot.
  for (let it = lent.pop(); it; it = lent.pop())
    if (it.driver.state.hold === "attached") copyFooting(it.driver.state, it.own);
}
