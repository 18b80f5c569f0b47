// Takes a crate through one move: up ramps, over seams and along walls, with the crates in its way before it.

import { type Plane, projectOnPlanes } from "../../base/planes.ts";
import { addScaled, copyVec3, dot, flatten, lengthOf, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import type { Crate } from "./crate.ts";
import { type Block, type Filter, FLOOR_UP, SKIN, sweepCrate } from "./probe.ts";
import { type CrateSet, updateCrate } from "./set.ts";

/** Metres: the highest lip that a crate slides over. */
export const STEP_HEIGHT = 0.06;
/** Metres. A shorter move is only rounding. */
export const MIN_MOVE = 1e-9;
const MAX_BUMPS = 12;
/** How many crates one move may shove. */
const MAX_SHOVED = 64;

export interface Slide extends Filter {
  /** Asked before a crate in the way is shoved. It must wake the crate if it says yes. */
  readonly mayShove: (other: Crate, by: Crate) => boolean;
  /** It keeps its level speed on a floor, where otherwise it would stop there. */
  readonly climbs: boolean;
}

export function shiftCrate(set: CrateSet, crate: Crate, move: Readonly<Vec3>, share = 1): void {
  if (lengthOf(move) * share < MIN_MOVE) return;
  addScaled(crate.state.position, crate.state.position, move, share);
  updateCrate(set, crate);
}

/** Metres that a crate must rise to get over what blocks a level move, or 0 if that is no mere lip. */
function measureLip(stage: Stage, crate: Crate, move: Readonly<Vec3>): number {
  const { up } = stage;
  const height = dot(crate.state.position, up) + crate.size.y / 2;
  const filter: Filter = { skips: (mesh) => mesh.crate !== undefined && dot(mesh.crate.state.position, up) > height };
  const raised = addScaled(vec3(), crate.state.position, up, STEP_HEIGHT);
  const ahead = sweepCrate(stage, crate, raised, move, filter);
  addScaled(raised, raised, move, ahead?.share ?? 1);
  const floor = sweepCrate(stage, crate, raised, scaleVec3(vec3(), up, -STEP_HEIGHT), filter);
  return floor?.mesh && dot(floor.normal, up) >= FLOOR_UP ? STEP_HEIGHT * (1 - floor.share) : 0;
}

/** A steep face stops a sliding crate as an upright wall would, or the crate would ride up it. */
function findWallNormal({ up }: Stage, { normal }: Block, { climbs }: Slide): Vec3 {
  const level = flatten(vec3(), normal, up);
  return climbs && Math.abs(dot(normal, up)) < FLOOR_UP ? scaleVec3(level, level, 1 / lengthOf(level)) : normal;
}

function slideOn(set: CrateSet, crate: Crate, move: Readonly<Vec3>, rules: Slide, shoved: Crate[]): Block[] {
  const { world } = set;
  const { up } = world;
  const left = copyVec3(vec3(), move);
  const blocks: Block[] = [];
  const planes: Plane[] = [];
  const tried = new Set<Crate>();
  let mayStep = rules.climbs;
  for (let bump = 0; bump < MAX_BUMPS && lengthOf(left) >= MIN_MOVE; bump++) {
    const block = sweepCrate(world, crate, crate.state.position, left, rules);
    shiftCrate(set, crate, left, block?.share ?? 1);
    if (!block) break;
    scaleVec3(left, left, 1 - block.share);
    const { normal } = block;
    const flatness = dot(normal, up);
    const other = flatness < FLOOR_UP ? block.mesh?.crate : undefined;

    if (other && !tried.has(other) && shoved.length < MAX_SHOVED && rules.mayShove(other, crate)) {
      tried.add(other);
      shoved.push(other);
      const onward = { ...rules, climbs: flatness > -FLOOR_UP && other.state.support === "ground" };
      slideOn(set, other, scaleVec3(vec3(), normal, dot(left, normal)), onward, shoved);
      continue;
    }
    if (rules.climbs && flatness >= FLOOR_UP) {
      addScaled(left, left, up, -dot(left, normal) / flatness);
      continue;
    }
    const lip = mayStep && block.mesh && !other ? measureLip(world, crate, flatten(vec3(), left, up)) : 0;
    if (lip > SKIN / 2) {
      mayStep = false;
      slideOn(set, crate, scaleVec3(vec3(), up, lip), { ...rules, climbs: false }, shoved);
      flatten(left, left, up);
      continue;
    }
    blocks.push(block);
    if (flatness >= FLOOR_UP) break;
    planes.push({ normal: findWallNormal(world, block, rules), offset: 0 });
    if (!projectOnPlanes(left, copyVec3(vec3(), left), { items: planes, count: planes.length })) break;
  }
  return blocks;
}

/** Moves a crate as far as it can go, and returns what stopped or deflected it. */
export function slideCrate(set: CrateSet, crate: Crate, move: Readonly<Vec3>, rules: Slide): Block[] {
  return slideOn(set, crate, move, rules, []);
}
