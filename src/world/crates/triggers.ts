// Which triggers a crate is in.

import { type Pose, rotateVec3, toLocal } from "../../base/pose.ts";
import {
  addScaled,
  cross,
  dot,
  emptyBox,
  lengthOf,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import { findPart } from "../part.ts";
import { findVolumes } from "../volumes/set.ts";
import { TRIGGER_SET, type Trigger } from "../volumes/triggers.ts";
import { type Crate, emitCrateEvent } from "./crate.ts";
import { SKIN } from "./probe.ts";
import { findCrateBounds, getBoxPose } from "./set.ts";

/** Metres by which a crate counts as larger, so that it presses a plate that lies flush with the floor. */
const MARGIN = 4 * SKIN;
const SIDES = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];

function listAxes({ rotation }: Pose): Vec3[] {
  return SIDES.map((side) => rotateVec3(vec3(), side, rotation));
}

function measureAlong(axis: Vec3, [x, y, z]: Vec3[], half: Readonly<Vec3>): number {
  return half.x * Math.abs(dot(axis, x)) + half.y * Math.abs(dot(axis, y)) + half.z * Math.abs(dot(axis, z));
}

function touchesSphere(crate: Crate, { position, radius }: Trigger): boolean {
  const { x, y, z } = toLocal(vec3(), position, getBoxPose(crate));
  const beyond = (at: number, size: number): number => Math.max(0, Math.abs(at) - size / 2);
  return lengthOf(vec3(beyond(x, crate.size.x), beyond(y, crate.size.y), beyond(z, crate.size.z))) <= radius + MARGIN;
}

/** By separating axes. `travel` is the move that brought the crate here, so that a fall skips no flat trigger. */
function touchesBox(crate: Crate, trigger: Trigger, travel: Vec3): boolean {
  const pose = getBoxPose(crate);
  const own = listAxes(pose);
  const other = listAxes(trigger);
  const half = scaleVec3(vec3(), crate.size, 0.5);
  const apart = addScaled(vec3(), subtractVec3(vec3(), pose.position, trigger.position), travel, -0.5);
  return [...own, ...other, ...own.flatMap((a) => other.map((b) => cross(vec3(), a, b)))].every((axis) => {
    const reach = measureAlong(axis, own, half) + measureAlong(axis, other, trigger.halfSize);
    return Math.abs(dot(axis, apart)) <= reach + Math.abs(dot(axis, travel)) / 2 + MARGIN * lengthOf(axis);
  });
}

/** Raises the exits and then the entries of a crate that goes from one list of triggers' ids to another. */
export function reportCrossings(stage: Stage, crate: Crate, before: number[], after: number[]): void {
  const known = findPart(stage, TRIGGER_SET)?.byId;
  const raise = (type: "crateEnterTrigger" | "crateExitTrigger", all: number[], except: number[]): void => {
    for (const id of all) {
      const trigger = except.includes(id) ? undefined : known?.get(id);
      if (trigger) emitCrateEvent(stage, type, crate, { trigger });
    }
  };
  raise("crateExitTrigger", before, after);
  raise("crateEnterTrigger", after, before);
}

export function setTriggers(stage: Stage, crate: Crate, ids: number[]): void {
  if (!crate.isReplica) reportCrossings(stage, crate, crate.state.triggers, ids);
  crate.state.triggers = ids;
}

/** The ids of the triggers that its last move touched, rising. */
export function findTriggers(stage: Stage, crate: Crate): number[] {
  const set = findPart(stage, TRIGGER_SET);
  if (!set) return [];
  const travel = subtractVec3(vec3(), crate.state.position, crate.state.previous);
  const count = findVolumes(stage, set, findCrateBounds(emptyBox(), crate, MARGIN + lengthOf(travel)));
  return set.near
    .slice(0, count)
    .filter(
      (it) =>
        it.layers & crate.mesh.layers && (it.radius > 0 ? touchesSphere(crate, it) : touchesBox(crate, it, travel)),
    )
    .map(({ id }) => id)
    .sort((a, b) => a - b);
}
