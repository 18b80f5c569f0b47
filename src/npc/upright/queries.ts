// The world's queries, for callers that work in its upright frame.

import type { Vec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import { castCapsule, findFloor } from "../../world/queries/first.ts";
import type { CastHit } from "../../world/queries/results.ts";
import { fromUpright, toUpright } from "./frame.ts";

export function findUprightFloor(
  world: Stage,
  point: Readonly<Vec3>,
  options?: Parameters<typeof findFloor>[2],
): Pick<CastHit, "point" | "mesh"> | null {
  const hit = findFloor(world, fromUpright(world, point), options);
  return hit && { point: toUpright(world, hit.point), mesh: hit.mesh };
}

export function isCapsuleBlocked(
  world: Stage,
  feet: Readonly<Vec3>,
  way: Readonly<Vec3>,
  options: Parameters<typeof castCapsule>[3],
): boolean {
  return castCapsule(world, fromUpright(world, feet), fromUpright(world, way), options) !== null;
}
