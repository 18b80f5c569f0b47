// What a character has hold of, for drawing.
import { createPose, rotateVec3, toWorld } from "../base/pose.ts";
import type { Character } from "../character/character.ts";
import { checkIsCharacter } from "../character/check-character.ts";
import { createHandhold, type Handhold, readHandhold } from "../character/features/handhold.ts";
import { getMeshPose } from "../world/moving/platforms.ts";
import { checkWorld, type World } from "../world/world.ts";

const drawn = /* @__PURE__ */ createPose();

/**
 * The ledge, wall, rope or cable that a character has hold of, or null. It is in world space, in step with
 * `getDrawPose`. Pass the last result as `out` to reuse it.
 */
export function getHandhold(world: World, character: Character, out: Handhold = createHandhold()): Handhold | null {
  checkWorld("getHandhold", world);
  checkIsCharacter("getHandhold", character);
  if (!readHandhold(out, character)) return null;
  if (out.mesh === 0) return out;
  const mesh = world.meshes.get(out.mesh);
  // Its mesh has been removed, and the move will end in the next tick.
  if (!mesh) return null;
  if (!mesh.motion) return out;
  getMeshPose(world, mesh, drawn);
  toWorld(out.point, out.point, drawn);
  rotateVec3(out.direction, out.direction, drawn.rotation);
  return out;
}
