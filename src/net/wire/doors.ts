// The exact poses of meshes that the host's game code moves. Platforms follow from the tick, and are never sent.
import { checkPose, type Pose } from "../../base/pose.ts";
import { vec3 } from "../../base/vector.ts";
import type { MovedMesh, MovedPart } from "../../world/moving/moved.ts";
import { findEntry, type LoggedPose } from "../../world/moving/pose-log.ts";
import type { World } from "../../world/world.ts";
import { type Reader, readByte, readUint, type Writer, writeByte, writeUint } from "./bytes.ts";
import { readChanges, writeChanges } from "./values.ts";

export interface Door extends LoggedPose {
  readonly id: number;
}

const NO_MESHES: ReadonlyMap<number, MovedMesh> = /* @__PURE__ */ new Map();

export function findMovedMeshes({ parts }: World): ReadonlyMap<number, MovedMesh> {
  return (parts.find(({ name }) => name === "movingMeshes") as MovedPart | undefined)?.meshes ?? NO_MESHES;
}

function listNumbers({ position: p, rotation: q }: Pose): number[] {
  return [p.x, p.y, p.z, q.x, q.y, q.z, q.w];
}

const UNMOVED = [0, 0, 0, 0, 0, 0, 1];

/** Writes those that have moved since `baseline`, or all of them if that is -1. */
export function writeDoors(
  writer: Writer,
  meshes: ReadonlyMap<number, MovedMesh>,
  tick: number,
  baseline: number,
): void {
  if (meshes.size > 0) {
    for (const [id, { log }] of meshes) {
      const entry = findEntry(log, tick);
      if (baseline >= 0 && entry.tick <= baseline) continue;
      writeUint(writer, id);
      writeUint(writer, Math.max(0, tick - Math.max(0, entry.tick)));
      writeByte(writer, Number(entry.isTeleport));
      writeChanges(writer, listNumbers(entry), UNMOVED);
    }
  }
  writeUint(writer, 0);
}

export function readDoors(reader: Reader, tick: number): Door[] {
  const doors: Door[] = [];
  for (let id = readUint(reader); id > 0; id = readUint(reader)) {
    const age = readUint(reader, tick);
    const isTeleport = readByte(reader) === 1;
    const [px, py, pz, x, y, z, w] = readChanges(reader, UNMOVED).map(Number);
    const door = { id, tick: tick - age, isTeleport, position: vec3(px, py, pz), rotation: { x, y, z, w } };
    checkPose("The host's mesh", door);
    doors.push(door);
  }
  return doors;
}
