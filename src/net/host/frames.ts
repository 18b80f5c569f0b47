// Which moving mesh a character is measured from. In any other frame it would be seen to trail that mesh.

import { isZeroVec3 } from "../../base/vector.ts";
import { findGroundMesh } from "../../character/cache.ts";
import type { Character } from "../../character/character.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import type { World } from "../../world/world.ts";
import type { Sample } from "../wire/sample.ts";

/** The id of the mesh that carries a character, or that it has jumped from, or 0. `latest` is of the tick before. */
export function findPlatform(world: World, character: Character, latest: Sample): number {
  const { support, hold, teleports, mode, groundMesh, groundVelocity, carrier } = character.state;
  if (hold === "frozen") return 0;
  if (support !== "air" || hold === "attached") return findGroundMesh(world, character)?.motion ? groundMesh : 0;
  if (carrier !== 0) return carrier;
  // One that jumps off a mesh, or lets go of it, keeps its velocity until something else holds it up.
  const staysOn = !getModeTraits(character).isHeldUp && (mode === latest.mode || !isZeroVec3(groundVelocity));
  return teleports === latest.teleports && staysOn ? latest.platform : 0;
}
