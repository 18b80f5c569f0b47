// Which moving meshes can touch a character in this tick, and how far they go.
import type { Mesh, MeshMotion } from "../collision/mesh.ts";
import { findMovingMeshes } from "../collision/scene.ts";
import { boxToLocal, dotQuat, isSamePose, type Pose, toLocal, toWorld } from "../math/pose.ts";
import { type Box, boxesTouch, copyVec3, distance, emptyBox, growBox, padBox, vec3 } from "../math/vector.ts";
import type { Character } from "./character.ts";
import type { Stage } from "./stage.ts";

/** Radii from its axis within which a mesh counts as near a character. */
const NEAR = 1.5;

const box = emptyBox();
const paddedBox = emptyBox();
const localBox = emptyBox();
const swept = emptyBox();
const probe = vec3();
const moved = vec3();

/** The most that a point `radius` from the origin can be moved by the turn between two poses. */
export function measureTurn(from: Pose, to: Pose, radius: number): number {
  const cosine = dotQuat(from.rotation, to.rotation);
  return 2 * radius * Math.sqrt(Math.max(0, 1 - cosine * cosine));
}

/** A box that holds a mesh all the way between two poses. It is valid until the next call. */
export function sweepBox({ shape: { bounds }, motion }: Mesh, from: Pose, to: Pose): Box {
  const { min, max } = bounds;
  probe.x = (min.x + max.x) / 2;
  probe.y = (min.y + max.y) / 2;
  probe.z = (min.z + max.z) / 2;
  copyVec3(swept.max, toWorld(swept.min, probe, from));
  growBox(swept, toWorld(moved, probe, to));
  return padBox(swept, swept, distance(probe, max) + measureTurn(from, to, motion ? motion.radius : 0) / 2);
}

/** How far the part of a mesh that is level with `end`, on the body's axis, moves in this tick. */
function measureTravel({ from, to }: MeshMotion, end: Box["min"]): number {
  probe.x = (box.min.x + box.max.x) / 2;
  probe.y = end.y;
  probe.z = (box.min.z + box.max.z) / 2;
  const ahead = distance(toWorld(moved, toLocal(moved, probe, from), to), probe);
  return Math.max(ahead, distance(toWorld(moved, toLocal(moved, probe, to), from), probe));
}

/** The farthest that any mesh near the character moves in this tick, in metres, or -1 if none is near. */
export function findNearbyTravel({ scene }: Stage, { state, settings }: Character): number {
  copyVec3(box.min, state.position);
  copyVec3(box.max, state.position).y += state.height;
  padBox(box, box, NEAR * settings.radius);
  let farthest = -1;
  for (let i = 0, count = findMovingMeshes(scene, box); i < count; i++) {
    const mesh = scene.moving.near[i];
    const { motion } = mesh;
    if (!motion || !(mesh.layers & settings.collidesWith)) continue;
    // How loosely the index holds a mesh depends on its past, which must not reach the result.
    if (!boxesTouch(box, sweepBox(mesh, motion.from, motion.to))) continue;
    const isStill = isSamePose(motion.from, motion.to);
    // A mesh that turns about the body's own axis still swings past its sides.
    const swing = isStill ? 0 : measureTurn(motion.from, motion.to, NEAR * settings.radius);
    const travel = isStill ? 0 : swing + Math.max(measureTravel(motion, box.min), measureTravel(motion, box.max));
    boxToLocal(localBox, padBox(paddedBox, box, 2 * travel), motion.to);
    if (boxesTouch(localBox, mesh.shape.bounds)) farthest = Math.max(farthest, travel);
  }
  return farthest;
}
