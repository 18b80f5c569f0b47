// Which moving mesh a character or projectile is measured from. In any other frame it would be seen to trail that mesh.

import { findGroundMesh } from "../../character/cache.ts";
import type { Character } from "../../character/character.ts";
import { isSoundVec3 } from "../../math/check.ts";
import { isZeroVec3, vec3 } from "../../math/vector.ts";
import type { Projectile } from "../../world/projectile.ts";
import { castRay } from "../../world/queries.ts";
import { findWater } from "../../world/water.ts";
import type { World } from "../../world/world.ts";
import type { Sample } from "../wire/sample.ts";

/** What `climb`, `swim` and `mantle` keep of a grip. It is read by name, so that a host need not import them. */
interface Grip {
  readonly mesh?: number;
  readonly haul?: { readonly mesh: number; readonly isUnderWay: boolean };
}

const HOLDING_MODES = ["climb", "swim", "mantle"];
const DOWN = /* @__PURE__ */ vec3(0, -1, 0);

/** The id of the moving mesh whose ladder, water or ledge holds a body that is in one of those modes, or 0. */
function findHeldMesh(world: World, { state }: Character): number {
  const grip = state.features[state.mode] as Grip | undefined;
  if (grip?.haul?.isUnderWay) return grip.haul.mesh;
  if (state.mode === "swim") return findWater(world, state.position, state.height / 2)?.mesh?.id ?? 0;
  return grip?.mesh ?? 0;
}

/** The id of the mesh that carries a character, or that it has jumped from, or 0. `latest` is of the tick before. */
export function findPlatform(world: World, character: Character, latest: Sample): number {
  const { support, hold, teleports, mode, groundMesh, groundVelocity } = character.state;
  if (hold === "frozen") return 0;
  if (support !== "air" || hold === "attached") return findGroundMesh(world, character)?.motion ? groundMesh : 0;
  if (HOLDING_MODES.includes(mode)) return findHeldMesh(world, character);
  // One that lets go of a ladder, or leaps from water, keeps the mesh's velocity as a jumper does.
  const staysOn = mode === latest.mode || (mode !== "fly" && !isZeroVec3(groundVelocity));
  return teleports === latest.teleports && staysOn ? latest.platform : 0;
}

/** The id of the moving mesh that a projectile lies on, or 0. */
export function findPlatformUnder(world: World, { state, settings: { radius, layers } }: Projectile): number {
  if (state.support !== "ground" || world.scene.moving.items.length === 0 || !isSoundVec3(state.position)) return 0;
  const mesh = castRay(world, state.position, DOWN, { maxDistance: 2 * radius, layers })?.mesh;
  return mesh?.motion ? mesh.id : 0;
}
