// Which moving meshes can touch a character in this tick, and how far they go.

import { boxToLocal, isSamePose, type Pose, toLocal, toWorld } from "../../base/pose.ts";
import {
  addVec3,
  type Box,
  boxesTouch,
  copyVec3,
  emptyBox,
  growBox,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Mesh, MeshMotion } from "../../collision/mesh.ts";
import { findMovingMeshes } from "../../collision/scene.ts";
import type { Character } from "../character.ts";
import type { Stage } from "../stage.ts";

/** Radii from its axis within which a mesh counts as near a character. */
const NEAR = 1.5;

const axis = emptyBox();
const box = emptyBox();
const paddedBox = emptyBox();
const localBox = emptyBox();
const swept = emptyBox();
const head = vec3();
const probe = vec3();
const moved = vec3();
const padding = vec3();
/**
 * The sine of half a mesh's turn, the metres that it moves at the body, and those by which to pad a box. They are in a
 * record because a fraction that crossed a call would be allocated.
 */
const lengths = { halfTurn: 0, travel: 0, margin: 0 };

/** A box that holds a moving mesh all the way between two poses. It is valid until the next call. */
export function sweepBox({ motion }: Mesh, from: Pose, to: Pose): Box {
  const { bounds, radius } = motion as MeshMotion;
  const { min, max } = swept;
  const x = (bounds.max.x - bounds.min.x) / 2;
  const y = (bounds.max.y - bounds.min.y) / 2;
  const z = (bounds.max.z - bounds.min.z) / 2;
  probe.x = bounds.min.x + x;
  probe.y = bounds.min.y + y;
  probe.z = bounds.min.z + z;
  copyVec3(max, toWorld(min, probe, from));
  growBox(swept, toWorld(moved, probe, to));
  measureHalfTurn(from, to);
  lengths.margin = Math.sqrt(x * x + y * y + z * z) + radius * lengths.halfTurn;
  return addMargin(swept, swept);
}

function measureHalfTurn({ rotation: a }: Pose, { rotation: b }: Pose): void {
  const cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  lengths.halfTurn = Math.sqrt(Math.max(0, 1 - cosine * cosine));
}

/** Pads a box by `lengths.margin` on every side. */
function addMargin(out: Box, { min, max }: Box): Box {
  padding.x = lengths.margin;
  padding.y = lengths.margin;
  padding.z = lengths.margin;
  subtractVec3(out.min, min, padding);
  addVec3(out.max, max, padding);
  return out;
}

/** Raises `lengths.travel` to how far a mesh moves, between two poses, at one end of the body's axis. */
function measureTravel(from: Pose, to: Pose, end: Vec3): void {
  const { x, y, z } = subtractVec3(moved, toWorld(moved, toLocal(moved, end, from), to), end);
  lengths.travel = Math.max(lengths.travel, Math.sqrt(x * x + y * y + z * z));
}

/** Resets `ride`, and returns whether any mesh is near the character. `ride.travel` is the farthest that one moves. */
export function findNearMovers({ scene, solver }: Stage, { state, settings }: Character): boolean {
  const { ride } = solver;
  ride.travel = 0;
  ride.lift = 0;
  ride.crusher = null;
  if (scene.moving.items.length === 0) return false;
  const { position: feet, up, height } = state;
  head.x = feet.x + up.x * height;
  head.y = feet.y + up.y * height;
  head.z = feet.z + up.z * height;
  copyVec3(axis.min, feet);
  copyVec3(axis.max, feet);
  growBox(axis, head);
  lengths.margin = NEAR * settings.radius;
  let isNear = false;
  for (let i = 0, count = findMovingMeshes(scene, addMargin(box, axis)); i < count; i++) {
    const mesh = scene.moving.near[i];
    if (!mesh.motion || !(mesh.layers & settings.collidesWith)) continue;
    const { from, to } = mesh.motion;
    // How loosely the index holds a mesh depends on its past, which must not reach the result.
    if (!boxesTouch(box, sweepBox(mesh, from, to))) continue;
    lengths.travel = 0;
    if (!isSamePose(from, to)) {
      measureTravel(from, to, feet);
      measureTravel(from, to, head);
      measureTravel(to, from, feet);
      measureTravel(to, from, head);
      // A mesh that turns about the body's own axis still swings past its sides.
      measureHalfTurn(from, to);
      lengths.travel += 2 * lengths.halfTurn * NEAR * settings.radius;
    }
    lengths.margin = 2 * lengths.travel;
    boxToLocal(localBox, addMargin(paddedBox, box), to);
    if (!boxesTouch(localBox, mesh.motion.bounds)) continue;
    isNear = true;
    ride.travel = Math.max(ride.travel, lengths.travel);
  }
  return isNear;
}
