// Platforms carry the crates on them, and the crates on those.

import { isSamePose, rotateVec3, toLocal, toWorld } from "../../base/pose.ts";
import { atan2, wrapAngle } from "../../base/trig.ts";
import { dot, scaleVec3, subtractVec3, vec3 } from "../../base/vector.ts";
import type { Mesh, MeshMotion } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import type { MovingMesh } from "../moving/motion.ts";
import type { Crate } from "./crate.ts";
import { sweepCrate } from "./probe.ts";
import { type CrateSet, findCrateUnder, getBoxPose, updateCrate } from "./set.ts";
import { type Slide, shiftCrate, slideCrate } from "./slide.ts";

const FORWARD = vec3(0, 0, 1);

/** The crates under a crate or a character, from the top down. */
export function listCratesUnder(set: CrateSet, body: { state: { groundMesh: number } }): Crate[] {
  const under: Crate[] = [];
  for (let it = findCrateUnder(set, body); it && !under.includes(it); it = findCrateUnder(set, it)) under.push(it);
  return under;
}

/** The moving mesh at the bottom of a crate's stack, if that stands on one. */
export function findCarrier(set: CrateSet, crate: Crate): MovingMesh | null {
  const mesh = set.world.meshes.get((listCratesUnder(set, crate).at(-1) ?? crate).state.groundMesh);
  return mesh?.motion && !mesh.crate ? (mesh as MovingMesh) : null;
}

/** Turns a crate by as much as its carrier turns about the world's up. */
function turnWith(set: CrateSet, crate: Crate, { from, to }: MeshMotion): void {
  const a = from.rotation;
  const b = to.rotation;
  if (a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w) return;
  const { rotation } = getBoxPose(crate);
  const facing = rotateVec3(vec3(), FORWARD, rotation);
  const { x, z } = rotateVec3(facing, rotateVec3(facing, rotateVec3(facing, facing, a, -1), b), rotation, -1);
  crate.state.yaw = wrapAngle(crate.state.yaw + atan2(x, z));
  updateCrate(set, crate);
}

/** `waiting` has those that are still to be carried. One that is in this one's way goes first. */
function carry(set: CrateSet, crate: Crate, waiting: Map<Crate, MovingMesh>, mayShove: Slide["mayShove"]): void {
  const carrier = waiting.get(crate);
  if (!carrier) return;
  waiting.delete(crate);
  const { world } = set;
  const { motion } = carrier;
  const { position, previous } = crate.state;
  const target = toWorld(vec3(), toLocal(vec3(), previous, motion.from), motion.to);
  const rules = { mayShove, climbs: true, skips: (mesh: Mesh): boolean => mesh === carrier };
  turnWith(set, crate, motion);
  for (;;) {
    const move = subtractVec3(vec3(), target, position);
    const block = sweepCrate(world, crate, position, move, rules);
    const other = block?.mesh?.crate;
    if (other && waiting.has(other)) {
      carry(set, other, waiting, mayShove);
      continue;
    }
    if (!block) shiftCrate(set, crate, move);
    else {
      // In two parts, so that a floor that it comes down on does not end the level part, nor a wall the rise.
      const rise = scaleVec3(vec3(), world.up, dot(move, world.up));
      slideCrate(set, crate, rise, { ...rules, climbs: false });
      slideCrate(set, crate, subtractVec3(move, move, rise), rules);
    }
    return;
  }
}

export function carryCrates(set: CrateSet, crates: readonly Crate[], mayShove: Slide["mayShove"]): void {
  const waiting = new Map<Crate, MovingMesh>();
  for (const crate of crates) {
    const carrier = crate.state.crushedBy === 0 ? findCarrier(set, crate) : null;
    if (!carrier) continue;
    poseMesh(set.world.scene, carrier);
    if (!isSamePose(carrier.motion.from, carrier.motion.to)) waiting.set(crate, carrier);
  }
  for (const crate of crates) carry(set, crate, waiting, mayShove);
}
