// Who can see whom.

import { cos, sin } from "../../base/trig.ts";
import { distance, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { castAtScene } from "../../collision/cast/cast.ts";
import { aimCast, createCast, createImpact } from "../../collision/cast/path.ts";
import type { World } from "../../world/world.ts";
import { type Crowd, checkBody, checkNpc, type Npc } from "../npc.ts";
import { callUpright } from "../upright/bodies.ts";
import { findWorldFrame, toUpright } from "../upright/frame.ts";

/** Seen, or the first test that failed: out of range, outside the field of view, or behind something. */
export type Sight = "seen" | "range" | "field" | "blocked";

/** The share of a body's height at which its eyes are: 1.6 m of 1.8. */
const EYE_LEVEL = 8 / 9;

const cast = createCast();
const impact = createImpact();
const theirEye = vec3();
const line = vec3();

function findEye(out: Vec3, world: World, { state }: Character): Vec3 {
  const up = toUpright(world, state.up);
  const rise = EYE_LEVEL * state.height;
  out.x = state.position.x + up.x * rise;
  out.y = state.position.y + up.y * rise;
  out.z = state.position.z + up.z * rise;
  return out;
}

export function testView({ character, settings }: Npc, other: Character): Sight {
  const { position, yaw } = character.state;
  if (other.state.hold === "unplaced" || distance(position, other.state.position) > settings.sightRange) return "range";
  if (settings.sightDegrees >= 360) return "seen";
  const { x, z } = subtractVec3(line, other.state.position, position);
  const least = cos((settings.sightDegrees * Math.PI) / 360) * Math.sqrt(x * x + z * z);
  return x * sin(yaw) + z * cos(yaw) >= least ? "seen" : "field";
}

export function isHidden({ world }: Crowd, { character }: Npc, other: Character): boolean {
  cast.maxDistance = distance(findEye(cast.centre, world, character), findEye(theirEye, world, other));
  if (cast.maxDistance === 0) return false;
  cast.frame = findWorldFrame(world);
  cast.layers = character.settings.collidesWith | 0;
  aimCast(cast, subtractVec3(line, theirEye, cast.centre));
  return castAtScene(impact, world.scene, cast);
}

export function look(crowd: Crowd, npc: Npc, other: Character): Sight {
  const view = testView(npc, other);
  return view === "seen" && isHidden(crowd, npc, other) ? "blocked" : view;
}

/** Whether an NPC can see a character, from eye to eye, and if not, why. Bodies hide nothing. */
export function getSight(crowd: Crowd, npc: Npc, character: Character): Sight {
  checkNpc("getSight", crowd, npc);
  checkBody("getSight", crowd, character);
  return callUpright(crowd, npc, character, () => look(crowd, npc, character));
}
