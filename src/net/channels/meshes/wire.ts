// A moved mesh as clients are told of it: the last pose that `moveMesh` gave it, and the tweens that follow.
import { dotQuat, type Pose } from "../../../base/pose.ts";
import { packPose } from "../../../world/level/keys.ts";
import type { LoggedPose } from "../../../world/moving/pose-log.ts";
import { EASINGS, type Tween, unpackPose } from "../../../world/moving/tween.ts";
import { MALFORMED, type Reader, readInt, readUint, type Writer, writeInt, writeUint } from "../../wire/bytes.ts";
import { MAX_TICK } from "../../wire/limits.ts";
import { readChanges, writeChanges } from "../../wire/values.ts";

export interface MeshMove extends LoggedPose {
  readonly id: number;
  /** In order of `start`. */
  readonly tweens: readonly Tween[];
}

const UNMOVED = [0, 0, 0, 0, 0, 0, 1];
/** An entry's flags are whether it teleported, plus its count of tweens times this. */
const TWEEN_COUNT = 2;
/** By how much rounding can take a rotation's square from 1. */
const ROUNDING = 1e-3;

/** `now` is the snapshot's tick. Each pose is coded against the one before it. */
export function writeMeshMove(
  writer: Writer,
  id: number,
  move: LoggedPose,
  tweens: readonly Tween[],
  now: number,
): void {
  let base = UNMOVED;
  const writePose = (pose: Pose): void => {
    const values = packPose(pose);
    writeChanges(writer, values, base);
    base = values;
  };
  writeUint(writer, id);
  writeUint(writer, Math.max(0, now - Math.max(0, move.tick)));
  writeUint(writer, Number(move.isTeleport) + tweens.length * TWEEN_COUNT);
  writePose(move);
  for (const { start, end, easing, from, to } of tweens) {
    writeInt(writer, start - now);
    writeUint(writer, (end - start - 1) * EASINGS.length + EASINGS.indexOf(easing));
    writePose(from);
    writePose(to);
  }
}

export function readMeshMove(reader: Reader, now: number): MeshMove {
  let base = UNMOVED;
  const readPose = (): Pose => {
    base = readChanges(reader, base).map(Number);
    const pose = unpackPose("The host's mesh", base);
    if (Math.abs(dotQuat(pose.rotation, pose.rotation) - 1) > ROUNDING) throw MALFORMED;
    return pose;
  };
  const id = readUint(reader);
  const tick = now - readUint(reader, now);
  const flags = readUint(reader, TWEEN_COUNT * (reader.end - reader.at));
  const pose = readPose();
  const tweens: Tween[] = [];
  for (let left = Math.floor(flags / TWEEN_COUNT); left > 0; left--) {
    const start = now + readInt(reader);
    const course = readUint(reader, MAX_TICK);
    if (start <= (tweens.at(-1)?.start ?? -1) || start > MAX_TICK) throw MALFORMED;
    const end = start + 1 + Math.floor(course / EASINGS.length);
    tweens.push({ start, end, easing: EASINGS[course % EASINGS.length], from: readPose(), to: readPose() });
  }
  return { id, tick, isTeleport: flags % TWEEN_COUNT === 1, ...pose, tweens };
}
