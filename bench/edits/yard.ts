// A flat yard of props, with walkers among the 300 in one corner. One prop is replaced in each tick.
import type { Vec3 } from "surefoot";
import { createRandom } from "../../testing/random.ts";
import { floor, type TriangleMesh, toMesh } from "../../testing/shapes.ts";
import { type EditableStage, PROP_SIZE } from "../drivers/driver.ts";

export const NEAR_PROPS = 300;
/** Metres between props. */
export const SPACING = 3;
const WALKERS = 16;
const WALKING_SPEED = 4;
/** Ticks between a walker's turns. */
const LEG = 20;
/** Metres by which a prop's place differs from that of the last. */
const NUDGE = 0.3;

export interface Yard {
  count: number;
  isTrigger: boolean;
  /** Whether any prop may be replaced. Otherwise only the near ones are, so that every size does the same work. */
  isAnywhere: boolean;
  seed: number;
}

export function measureSide(count: number): number {
  return Math.ceil(Math.sqrt(count)) * SPACING;
}

export function createFloor(count: number): TriangleMesh {
  const range = [-2 * SPACING, measureSide(count) + SPACING] as const;
  return toMesh(floor({ x: range, z: range }));
}

/** Props fill ever larger squares, so a small yard is the corner of a large one. */
function placeProp(index: number, nudge = 0): Vec3 {
  const ring = Math.floor(Math.sqrt(index));
  const along = index - ring * ring;
  return {
    x: SPACING * Math.min(along, ring) + nudge,
    y: PROP_SIZE.y / 2,
    z: SPACING * Math.min(2 * ring - along, ring),
  };
}

/** Returns what removes each. */
export function addProps(stage: EditableStage, { count, isTrigger }: Yard): (() => void)[] {
  const removers = Array.from({ length: count }, (_, index) => stage.addProp(placeProp(index), isTrigger));
  stage.settle();
  return removers;
}

/** Returns what steers the walkers and replaces a prop, to call before each step. */
export function startPlay(stage: EditableStage, yard: Yard, removers: (() => void)[]): () => void {
  const random = createRandom(yard.seed);
  const homes = Array.from({ length: WALKERS }, (_, i) => ({
    x: SPACING * (4 * (i % 4) + 1.5),
    y: 0.1,
    z: SPACING * (4 * (i >> 2) + 1.5),
  }));
  const walkers = homes.map((home) => stage.spawn(home));
  let tick = 0;
  return () => {
    for (const [i, walker] of tick++ % LEG === 0 ? walkers.entries() : []) {
      const { feet } = walker;
      const bearing = Math.atan2(homes[i].x + random(-2, 2) - feet.x, homes[i].z + random(-2, 2) - feet.z);
      walker.steer({ x: WALKING_SPEED * Math.sin(bearing), y: 0, z: WALKING_SPEED * Math.cos(bearing) }, false);
    }
    const index = Math.floor(random(0, yard.isAnywhere ? yard.count : NEAR_PROPS));
    removers[index]();
    removers[index] = stage.addProp(placeProp(index, random(-NUDGE, NUDGE)), yard.isTrigger);
  };
}
