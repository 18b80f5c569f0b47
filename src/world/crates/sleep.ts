// When a crate may skip its ticks, and what wakes it from outside.

import { isSameVec3, isZeroVec3, scaleVec3, vec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import { findInIndex } from "../../collision/box-index.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { findPart } from "../part.ts";
import { TRIGGER_SET } from "../volumes/triggers.ts";
import type { Volume } from "../volumes/volume.ts";
import { WATER_SET } from "../volumes/water.ts";
import type { Crate } from "./crate.ts";
import { findIntrusion, sweepCrate } from "./probe.ts";
import { CONTACT, type CrateSet, listCratesIn, wakeCrate, wakeCratesIn } from "./set.ts";
import { findBelt, findFloating, findSurface } from "./step.ts";
import { findTriggers } from "./triggers.ts";

/** Whether water or its ground would move it. What holds it back may go at any tick, and wake nothing. */
function isDriven(stage: Stage, crate: Crate): boolean {
  const floating = findFloating(stage, crate);
  return floating ? !isZeroVec3(floating) : findSurface(stage, crate).bounce > 0 || !isZeroVec3(findBelt(stage, crate));
}

/** One on a moving mesh stays awake, since that may move at any tick. */
export function maySleep(set: CrateSet, crate: Crate): boolean {
  const { position, previous, velocity, groundVelocity, support, pushes, crushedBy, groundMesh } = crate.state;
  const isStill = isSameVec3(position, previous) && isZeroVec3(velocity) && isZeroVec3(groundVelocity);
  if (!isStill || pushes.length > 0 || crushedBy !== 0 || crate.isRemote) return false;
  const ground = set.world.meshes.get(groundMesh);
  const isHeld = ground ? (ground.crate?.state.isAsleep ?? !ground.motion) : support === "water";
  return isHeld && !isDriven(set.world, crate);
}

function hasSleeperIn({ world: { scene } }: CrateSet, { reach }: Mesh): boolean {
  for (let i = findInIndex(scene.still, reach); i-- > 0; ) if (scene.still.near[i].crate) return true;
  return false;
}

function wakeInCarried(set: CrateSet, volumes: readonly Volume[] | undefined): void {
  if (volumes) for (let i = 0; i < volumes.length; i++) wakeCratesIn(set, volumes[i].reach);
}

/** Whether the level is still as it was when a crate fell asleep, as far as the crate can tell. */
function isInPlace(stage: Stage, crate: Crate): boolean {
  const { position, support, groundMesh, triggers } = crate.state;
  const down = scaleVec3(vec3(), stage.up, -CONTACT);
  const ground = { skips: ({ id }: Mesh): boolean => id !== groundMesh, skipsCharacters: true };
  return (
    (support === "water" ? findFloating(stage, crate) : sweepCrate(stage, crate, position, down, ground)) !== null &&
    !isDriven(stage, crate) &&
    !findIntrusion(stage, crate, position, { skips: ({ motion }) => Boolean(motion) }) &&
    findTriggers(stage, crate).join() === triggers.join()
  );
}

/** To wake them all would be simpler, but a restored world must go on just as the saved one did. */
function wakeMisplaced(set: CrateSet): void {
  set.isRestored = false;
  for (const crate of set.byId.values()) {
    if (crate.state.isAsleep && !isInPlace(set.world, crate)) wakeCrate(set, crate);
  }
}

/** Wakes those that a moving mesh has run into, and those in a volume that rides one. */
export function wakeDisturbed(set: CrateSet): void {
  const { world, byId, awake } = set;
  const { moving, still } = world.scene;
  if (set.isRestored) wakeMisplaced(set);
  if (moving.items.length === awake.size || byId.size === awake.size) return;
  for (let i = 0; i < moving.items.length; i++) {
    const mover = moving.items[i];
    if (mover.crate || !hasSleeperIn(set, mover)) continue;
    const filter = { skips: (mesh: Mesh): boolean => mesh !== mover };
    for (const crate of listCratesIn(still, mover.reach)) {
      if (findIntrusion(world, crate, crate.state.position, filter)) wakeCrate(set, crate);
    }
  }
  wakeInCarried(set, findPart(world, TRIGGER_SET)?.carried.items);
  wakeInCarried(set, findPart(world, WATER_SET)?.carried.items);
}
