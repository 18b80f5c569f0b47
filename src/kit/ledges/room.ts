// Whether a body has room for a move that it has not made yet.

import {
  addScaled,
  clamp,
  copyVec3,
  dot,
  flatten,
  lengthOf,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { collideByLayers } from "../../character/crowd/grid.ts";
import type { Step } from "../../character/features/feature.ts";
import { castCapsule, overlapCapsule } from "../../world/queries/first.ts";

const way = /* @__PURE__ */ vec3();
const across = /* @__PURE__ */ vec3();
const apart = /* @__PURE__ */ vec3();
const body = { radius: 0, height: 0, maxDistance: 0, layers: 0, up: /* @__PURE__ */ vec3() };

/** Whether the level leaves the whole body room to go straight between two places for its soles, and to stay there. */
export function isLevelClear({ world, character, up }: Step, from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  body.radius = character.settings.radius;
  body.height = character.state.height;
  body.layers = character.settings.collidesWith;
  body.maxDistance = lengthOf(subtractVec3(way, to, from));
  copyVec3(body.up, up);
  return !overlapCapsule(world, to, body) && (body.maxDistance === 0 || !castCapsule(world, from, way, body));
}

function isBlocker({ settings, state }: Character): boolean {
  return settings.blocksCharacters && !settings.pushesSoftly && state.hold !== "unplaced";
}

/** Whether someone is in the way, at the height of `to`. Others count where they began the tick, as in any collision. */
function isTaken({ world, character, up }: Step, from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  const { settings, state } = character;
  if (!settings.blocksCharacters || settings.pushesSoftly) return false;
  flatten(across, subtractVec3(across, to, from), up);
  return world.characters.some((other) => {
    if (other === character || !isBlocker(other) || !collideByLayers(character, other)) return false;
    // Its riders go with it.
    if (world.conditions?.isRiding(world, other, character)) return false;
    const { position, height } = other.presence;
    const width = settings.radius + other.settings.radius;
    const above = dot(subtractVec3(apart, position, to), up);
    // Between their axes: `gap` is the height, and `apart` becomes the level part where the crossing comes nearest.
    const gap = Math.max(0, width + above - state.height, width - above - height);
    flatten(apart, apart, up);
    addScaled(apart, apart, across, clamp(-dot(apart, across) / dot(across, across) || 0, 0, 1));
    return dot(apart, apart) + gap * gap < width * width;
  });
}

/** Whether the whole body can go straight between two places for its soles, past meshes and other characters. */
export function isWayClear(step: Step, from: Readonly<Vec3>, to: Readonly<Vec3>): boolean {
  return isLevelClear(step, from, to) && !isTaken(step, from, to);
}
