// Remembers how far an NPC is from the edge of the mesh, so that in the open it need not look at every wall each tick.
import { copyVec3, type Vec3, vec3 } from "../../math/vector.ts";
import { holds } from "../navigation/locate.ts";
import { flatDistance, NONE, nearestOnSegment, type Polygon } from "../navigation/mesh.ts";
import type { Navigation } from "../navigation/navigation.ts";
import type { Npc } from "../npc.ts";

/** A cache: discarding it changes only speed. */
export interface Clearance {
  polygon: Polygon | null;
  /** That of the navigation. */
  version: number;
  readonly centre: Vec3;
  /** Metres from `centre` to the nearest wall of the polygon or of one beside it. */
  metres: number;
}

/** Radii beyond which `keepOnMesh` heeds no wall, with a little to spare. */
const WALL_RANGE = 1.6;

const onWall = vec3();

export function createClearance(): Clearance {
  return { polygon: null, version: 0, centre: vec3(), metres: Infinity };
}

function narrow(clearance: Clearance, { walls }: Polygon): void {
  const { centre } = clearance;
  for (let at = 0; at < walls.length; at += 2) {
    const { x, z } = nearestOnSegment(onWall, walls[at], walls[at + 1], centre);
    const metres = Math.sqrt((x - centre.x) * (x - centre.x) + (z - centre.z) * (z - centre.z));
    if (metres < clearance.metres) clearance.metres = metres;
  }
}

function measure(clearance: Clearance, polygon: Polygon, position: Readonly<Vec3>): void {
  const { portals } = polygon;
  clearance.polygon = polygon;
  clearance.metres = Infinity;
  copyVec3(clearance.centre, position);
  narrow(clearance, polygon);
  for (let i = 0; i < portals.length; i++) if (!portals[i].link) narrow(clearance, portals[i].to);
}

/** If true, `keepOnMesh` would change nothing. */
export function isInTheOpen({ mesh, version }: Navigation, { character, clearance, state }: Npc): boolean {
  const { corridor } = state;
  if (corridor.version !== version || corridor.polygon === NONE) return false;
  const { position } = character.state;
  const { radius } = character.settings;
  const polygon = mesh.polygons[corridor.polygon];
  if (!holds(polygon, position)) return false;
  if (clearance.polygon === polygon && clearance.version === version) {
    const moved = flatDistance(clearance.centre, position);
    if (clearance.metres - moved > WALL_RANGE * radius) return true;
    if (moved < radius) return false;
  }
  clearance.version = version;
  measure(clearance, polygon, position);
  return clearance.metres > WALL_RANGE * radius;
}
