// Click-to-move: hands a tap to whatever walks the character there.
import { addScaled, dot, scaleVec3, subtractVec3, type Vec3, vec3 } from "../base/vector.ts";
import { fromOwnFrame } from "../character/frame.ts";
import { type Character, castRay } from "../index.ts";
import { findSight, getLens } from "./camera/mount.ts";
import { RIGS } from "./camera/rigs.ts";
import type { Controls } from "./controls.ts";
import { findTapRay, type Tap } from "./devices/taps.ts";

/** What walks a character to where the player has tapped. */
export interface Guide {
  /** Takes the ray through the tap. */
  send(character: Character, origin: Readonly<Vec3>, direction: Readonly<Vec3>): void;
  isSteering(character: Character): boolean;
  cancel(character: Character): void;
}

/** Side-on, the stick cannot bring a character back into its plane. So a tap is moved into that plane, and looks down. */
function findGuideRay(controls: Controls, tap: Tap): [origin: Vec3, direction: Vec3] {
  const [origin, direction] = findTapRay(getLens(controls), tap);
  if (controls.perspective !== "sideOn") return [origin, direction];
  const { world, character, yaw } = controls;
  const { state, settings } = character;
  const inward = vec3();
  fromOwnFrame(inward, findSight(vec3(), yaw, 0), character);
  const findDepth = (): number => dot(subtractVec3(vec3(), state.position, origin), inward);
  const toPlane = findDepth() / dot(direction, inward);
  if (!(toPlane > 0 && toPlane < Infinity)) return [origin, direction];

  const layers = settings.collidesWith;
  const hit = castRay(world, origin, direction, { maxDistance: toPlane, layers });
  addScaled(origin, origin, direction, hit ? hit.distance : toPlane);
  addScaled(origin, origin, inward, findDepth());
  return [addScaled(origin, origin, state.up, settings.radius), scaleVec3(direction, state.up, -1)];
}

/** Hands a tap to the guide, and takes the character back as soon as the player steers. Returns whether the guide has it. */
export function followGuide(controls: Controls): boolean {
  const { guide, character, intent, perspective } = controls;
  if (!guide) return false;
  if (intent.right !== 0 || intent.forward !== 0 || intent.buttons.jump) guide.cancel(character);
  else if (intent.tap && !RIGS[perspective].sights) guide.send(character, ...findGuideRay(controls, intent.tap));
  return guide.isSteering(character);
}
