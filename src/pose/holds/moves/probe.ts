// Feels for the surfaces round a handhold.

import { createPose, rotateVec3, toLocal, toWorld } from "../../../base/pose.ts";
import { addScaled, type Vec3, vec3 } from "../../../base/vector.ts";
import { castAtScene } from "../../../collision/cast/cast.ts";
import { createCast, createImpact } from "../../../collision/cast/path.ts";
import { getMeshPose } from "../../../index.ts";
import { type Frame, pointToWorld, vectorToWorld } from "../../frame.ts";

/** A ray in the character's frame. */
export interface Probe {
  readonly point: Vec3;
  readonly direction: Vec3;
  /** Metres. */
  range: number;
}

const cast = createCast();
const impact = createImpact();
const drawn = createPose();

export function createProbe(): Probe {
  return { point: vec3(), direction: vec3(), range: 0.5 };
}

/** Moves a probe's point on to the first surface in range. With none, it is left where it is. */
export function probeSurface({ point, direction, range }: Probe, frame: Frame): boolean {
  const { world, character, heldMesh } = frame;
  pointToWorld(cast.centre, point, frame);
  vectorToWorld(cast.direction, direction, frame);
  // Casts meet a platform where it is at the end of the tick, and it is drawn part of the way there.
  if (heldMesh?.motion) {
    const { to } = heldMesh.motion;
    getMeshPose(world, heldMesh, drawn);
    toWorld(cast.centre, toLocal(cast.centre, cast.centre, drawn), to);
    rotateVec3(cast.direction, rotateVec3(cast.direction, cast.direction, drawn.rotation, -1), to.rotation);
  }
  cast.maxDistance = range;
  cast.layers = character.settings.collidesWith | 0;
  if (!castAtScene(impact, world.scene, cast)) return false;
  addScaled(point, point, direction, impact.distance);
  return true;
}
