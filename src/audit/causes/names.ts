// What places are called.

import { flatDistance } from "../../base/vector.ts";
import { type CastHit, findMeshPart, overlapSphere, type Vec3, type World } from "../../index.ts";
import { UNNAMED } from "../../level/obj/runs.ts";
import { nameBearing } from "./measures.ts";

/** Metres. */
const NAME_RADII = [0.1, 0.5, 2, 8];
/** Clockwise from the top of a plan, which is -z. */

/** Null if the level's maker gave it no name. */
export function nameContact({ mesh, triangle }: Pick<CastHit, "mesh" | "triangle">): string | null {
  const name = mesh && (findMeshPart(mesh, triangle)?.name || mesh.name);
  return name && name !== UNNAMED ? name : null;
}

/** The nearest named node. `position` is in the world's own frame. */
export function findNode(world: World, position: Vec3): string | null {
  for (const radius of NAME_RADII) {
    const contact = overlapSphere(world, position, { radius });
    const name = contact && nameContact(contact);
    if (name) return name;
  }
  return null;
}

/** Such as "12 m north-east of the spawn and 5 m below it". Both points are in the upright frame. */
export function describeBearing(position: Vec3, spawn: Vec3): string {
  const [away, rise] = [flatDistance(position, spawn), position.y - spawn.y].map(Math.round);
  const height = `${Math.abs(rise)} m ${rise > 0 ? "above" : "below"}`;
  if (away === 0) return `${rise === 0 ? "at" : height} the spawn`;
  return `${away} m ${nameBearing(position.x - spawn.x, position.z - spawn.z)} of the spawn${rise === 0 ? "" : ` and ${height} it`}`;
}
