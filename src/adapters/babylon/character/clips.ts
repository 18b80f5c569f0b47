// Turns Babylon's animation groups, which count in frames, into clips that count in seconds, and back.
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { AnimationKeyInterpolation, type IAnimationKey } from "@babylonjs/core/Animations/animationKey.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { type ClipRecord, createTrackRecord, type TrackRecord } from "../../../pose/model/records/clips.ts";

/** Gives the id of the node that an animation moves, and the morph weight if it moves one. */
export type FindTarget = (target: { name: string }) => Pick<TrackRecord, "id" | "weight">;

type Value = number | Vector3 | Quaternion;

const PROPERTIES = { translation: "position", rotation: "rotationQuaternion", scale: "scaling", weights: "influence" };
/** Frames a second, as Babylon's glTF loader has it. */
const FRAME_RATE = 60;

function toNumbers(value: Value, factor = 1): number[] {
  return (typeof value === "number" ? [value] : value.asArray()).map((part) => part * factor);
}

/** The loader gives each track a key at both ends of its group. That would hide a late start, and bend a cubic curve. */
function dropPadding(keys: IAnimationKey[]): IAnimationKey[] {
  const pads = (key: IAnimationKey, next?: IAnimationKey): boolean => "inTangent" in key && key.value === next?.value;
  const rest = pads(keys[0], keys[1]) ? keys.slice(1) : keys;
  return pads(rest[rest.length - 1], rest.at(-2)) ? rest.slice(0, -1) : rest;
}

function readKeys(animation: Animation, start: number): Pick<TrackRecord, "times" | "values" | "interpolation"> {
  const keys = dropPadding(animation.getKeys());
  const rate = animation.framePerSecond;
  const isCubic = keys.every(({ inTangent, outTangent }) => inTangent !== undefined && outTangent !== undefined);
  const read = ({ inTangent, value, outTangent }: IAnimationKey): number[] =>
    isCubic ? [...toNumbers(inTangent, rate), ...toNumbers(value), ...toNumbers(outTangent, rate)] : toNumbers(value);
  const isStepped = keys[0].interpolation === AnimationKeyInterpolation.STEP;
  return {
    times: Float32Array.from(keys, ({ frame }) => (frame - start) / rate),
    values: Float32Array.from(keys.flatMap(read)),
    interpolation: isCubic ? "CUBICSPLINE" : isStepped ? "STEP" : "LINEAR",
  };
}

/** Animations of other properties are left out. */
export function readGroup({ name, from, to, targetedAnimations }: AnimationGroup, find: FindTarget): ClipRecord {
  const paths = Object.keys(PROPERTIES) as TrackRecord["path"][];
  const tracks = targetedAnimations.flatMap(({ animation, target }) => {
    const path = paths.find((it) => PROPERTIES[it] === animation.targetProperty);
    if (!path) return [];
    const { id, weight } = find(target);
    if (path === "weights" && weight === undefined) return [];
    return createTrackRecord(id, { path, weight, ...readKeys(animation, from) });
  });
  const rate = targetedAnimations[0]?.animation.framePerSecond;
  return { name, duration: rate ? Math.fround((to - from) / rate) : 0, tracks };
}

function toAnimation({ name, path, times, values, interpolation }: TrackRecord): Animation {
  const [width, type] =
    path === "weights"
      ? [1, Animation.ANIMATIONTYPE_FLOAT]
      : path === "rotation"
        ? [4, Animation.ANIMATIONTYPE_QUATERNION]
        : [3, Animation.ANIMATIONTYPE_VECTOR3];
  const read = (index: number, factor = 1): Value =>
    width === 1
      ? values[index] * factor
      : (width === 4 ? Quaternion : Vector3).FromArray(values, index * width).scale(factor);
  const step = interpolation === "STEP" ? AnimationKeyInterpolation.STEP : undefined;
  const keys = Array.from(times, (time, key): IAnimationKey => {
    const frame = time * FRAME_RATE;
    if (interpolation !== "CUBICSPLINE") return { frame, value: read(key), interpolation: step };
    const [inTangent, outTangent] = [read(3 * key, 1 / FRAME_RATE), read(3 * key + 2, 1 / FRAME_RATE)];
    return { frame, inTangent, value: read(3 * key + 1), outTangent };
  });
  const animation = new Animation(name, PROPERTIES[path], FRAME_RATE, type);
  animation.setKeys(keys, true);
  return animation;
}

/** `nodes` are by id. */
export function toGroup(clip: ClipRecord, nodes: ReadonlyMap<string, TransformNode>): AnimationGroup {
  const group = new AnimationGroup(clip.name, nodes.values().next().value?.getScene());
  for (const track of clip.tracks) {
    const node = nodes.get(track.id) as Mesh | undefined;
    const target = track.weight === undefined ? node : node?.morphTargetManager?.getTarget(track.weight);
    if (target) group.addTargetedAnimation(toAnimation(track), target);
  }
  return group.normalize(0, clip.duration * FRAME_RATE);
}
