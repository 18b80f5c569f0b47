// Taking hold of crates.

import { checkVec3 } from "../base/check.ts";
import { addScaled, copyVec3, dot, emptyBox, lengthOf, padBox, type Vec3, vec3 } from "../base/vector.ts";
import type { Step } from "../character/features/feature.ts";
import type { Crate } from "../world/crates/crate.ts";
import { canMove, findWayToCrate, setPush } from "../world/crates/pushes.ts";
import { CRATES, listCratesIn } from "../world/crates/set.ts";
import { findPart } from "../world/part.ts";
import { castRay } from "../world/queries/first.ts";
import { checkPhase, findFeet } from "./hold.ts";

/** Metres over a crate's underside, or the soles, at which hands go for it, if it is that tall. */
const GRIP_HEIGHT = 0.5;

const around = /* @__PURE__ */ emptyBox();
const feet = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const hands = /* @__PURE__ */ vec3();

/** Metres from the body's side to a crate that it could move, with nothing between them, or Infinity. */
export function measureToCrate(step: Step, crate: Crate): number {
  const { world, character, up } = step;
  const { state, settings } = character;
  const set = findPart(world, CRATES)?.set;
  const bottom = dot(crate.state.position, up) - dot(findFeet(feet, step), up);
  const height = (Math.max(0, bottom) + Math.min(bottom + crate.size.y, Math.max(0, bottom) + 2 * GRIP_HEIGHT)) / 2;
  const apart = lengthOf(findWayToCrate(way, crate, feet));
  if (!set || !canMove(set, crate, character) || apart === 0 || height <= 0 || height > state.height) return Infinity;
  const hit = castRay(world, addScaled(hands, feet, up, height), way, {
    layers: settings.collidesWith,
    maxDistance: apart,
    up,
  });
  return hit && hit.mesh !== crate.mesh ? Infinity : apart - settings.radius;
}

/** The nearest crate that the body could move, within `reach` metres of its side, or null. */
export function findCrateInReach(step: Step, reach: number): Crate | null {
  const { world, character } = step;
  copyVec3(around.max, findFeet(around.min, step));
  padBox(around, around, reach + character.state.height);
  const near = [...listCratesIn(world.scene.still, around), ...listCratesIn(world.scene.moving, around)];
  const measured = near.map((crate) => ({ crate, gap: measureToCrate(step, crate) })).filter(({ gap }) => gap <= reach);
  return measured.sort((a, b) => a.gap - b.gap || a.crate.id - b.crate.id)[0]?.crate ?? null;
}

/** In `finish`, has a crate slide at a velocity in the next tick, as a push would, and no faster than its `pushSpeed`. */
export function dragCrate(step: Step, crate: Crate, velocity: Readonly<Vec3>): void {
  checkPhase("dragCrate", step, "finish");
  checkVec3("dragCrate: velocity", velocity);
  const set = findPart(step.world, CRATES)?.set;
  if (step.isRemote || set?.byId.get(crate.id) !== crate) return;
  if (setPush(set, crate, step.character, velocity)) set.dragged.add(crate);
}
