// What a level's gravity fields mean for its spawns.

import {
  addScaled,
  cross,
  dot,
  lengthOf,
  readVec3,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import { createPull } from "../../character/pull.ts";
import { addMesh } from "../../world/meshes.ts";
import { overlapCapsule } from "../../world/queries/first.ts";
import { addGravityField, type GravityFieldOptions } from "../../world/volumes/gravity-fields.ts";
import { createWorld } from "../../world/world.ts";
import type { Soup } from "../scene/flatten.ts";
import { HEADROOM } from "./floors.ts";

/** The up that a body would have at a point. */
export type FindUp = (point: Readonly<Vec3>) => Vec3;

/** Metres. */
const HALF_WIDTH = 0.5;
const FLOOR_ROUGHNESS = 0.1;
/** About 25 degrees. */
const MIN_FLATNESS = 0.9;
/** Each try skips this share of the faces passed so far. */
const SPREAD = 0.05;

/** Null if none of the fields gives another up than +y. They are in the level's frame. */
export function createFindUp(fields: readonly GravityFieldOptions[]): FindUp | null {
  if (fields.every(({ down }) => down && down.y < -(1 - 1e-12) * lengthOf(down))) return null;
  const world = createWorld();
  for (const field of fields) addGravityField(world, field);
  return (point) => {
    const pull = { ...createPull(), point };
    world.findPull?.(pull);
    return pull.up;
  };
}

/** The middle of a face that is level where it is, with room for a body. Those whose front is up come first. */
export function findTurnedSpawn({ positions, indices }: Soup, findUp: FindUp): Vec3 | null {
  const faces: { position: Vec3; up: Vec3; score: number }[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => readVec3(vec3(), positions, 3 * indices[at + corner]));
    const normal = cross(vec3(), subtractVec3(b, b, a), subtractVec3(c, c, a));
    const position = addScaled(a, addScaled(a, a, b, 1 / 3), c, 1 / 3);
    const area = lengthOf(normal) / 2;
    for (const side of area > 0 ? [1, -1] : []) {
      const facing = scaleVec3(vec3(), normal, side / (2 * area));
      const up = findUp(addScaled(vec3(), position, facing, FLOOR_ROUGHNESS));
      const flatness = dot(facing, up);
      if (flatness >= MIN_FLATNESS && up.y !== 1) faces.push({ position, up, score: side + flatness });
    }
  }
  if (faces.length === 0) return null;
  const world = createWorld();
  addMesh(world, { positions, indices });
  faces.sort((a, b) => b.score - a.score);
  for (let at = 0; at < faces.length; at += 1 + Math.floor(at * SPREAD)) {
    const { position, up } = faces[at];
    const feet = addScaled(vec3(), position, up, FLOOR_ROUGHNESS);
    if (!overlapCapsule(world, feet, { radius: HALF_WIDTH, height: HEADROOM, up })) return position;
  }
  return null;
}
