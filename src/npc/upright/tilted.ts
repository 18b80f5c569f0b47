// Navigation has one up, the world's. This is what becomes of an NPC that has another.

import { checkUp, readUp } from "../../base/up.ts";
import { addScaled, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { World } from "../../world/world.ts";
import { endLeg, isTravelling } from "../locomotion/leg.ts";
import type { Crowd, Npc } from "../npc.ts";
import { isTurnedAt, isWorldUp } from "./frame.ts";

export const ONE_UP = "Navigation works only where up is the world's, as given to createWorld.";

const warned: WeakSet<Crowd> = /* @__PURE__ */ new WeakSet();

export function checkSpawnUp(world: World, feet: Readonly<Vec3>, radius: number, up?: Readonly<Vec3>): void {
  if (up !== undefined) checkUp("spawnNpc: up", up);
  if (up !== undefined && !isWorldUp(world, readUp(up))) {
    throw new RangeError(`spawnNpc: an NPC cannot have an up of its own. ${ONE_UP} Leave up out.`);
  }
  if (!isTurnedAt(world, addScaled(vec3(), feet, world.up, radius))) return;
  throw new RangeError(
    `spawnNpc: position is in a gravity field that changes which way is up. ${ONE_UP} ` +
      "There, use spawnCharacter and write its input yourself.",
  );
}

/** Gives up its way, and leaves it alone until it has the world's up again. */
export function dropTilted(crowd: Crowd, npc: Npc): void {
  const { character, state } = npc;
  if (state.isSteered) {
    zeroVec3(character.input.move);
    character.input.jump = false;
  }
  if (isTravelling(npc)) endLeg(npc, "offMesh");
  if (state.activity === "go") crowd.keeper?.finishOrder(crowd, npc);
  state.corridor.status = "idle";
  state.cruise.ticks = 0;
  state.isSteered = false;
  // A rider may tilt with its seat, and was not going to walk anyway.
  if (character.state.hold !== "free" || warned.has(crowd)) return;
  warned.add(crowd);
  console.warn(`The NPC with character ${character.id} has another up than the world's, so it has stopped. ${ONE_UP}`);
}
