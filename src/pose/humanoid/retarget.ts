// Fits one humanoid's clips to another. Each limb points as it did, and the lower foot is as high as it was.
import { createPoser, findDuration, type RigAnimation, type RigTrack } from "../../animation/rig.ts";
import { normalizeQuat, type Quat } from "../../base/pose.ts";
import { type Blending, createTrack, sampleTracks } from "../../base/tracks.ts";
import { addVec3, flatDistance, lerpVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { BONES, type BoneName, PARENTS, SIDES } from "./bones.ts";
import { curlFingers, RELAXED } from "./hands.ts";
import { createKeyWriter, createLocalizer, toTranslationTrack } from "./keys.ts";
import {
  type HumanoidPose,
  type Joint,
  listModelTurns,
  type Physique,
  placeJoint,
  readRest,
  type Turns,
} from "./physique.ts";
import { compose, invert, NO_TURN, readQuat, rotate } from "./rotations.ts";
import { measureDepth } from "./sole.ts";
import { findDirection } from "./tree.ts";

/** Keys a second. A clip that has fewer than the least is sampled anew, since its limbs may swing far between them. */
const [KEY_RATE, LEAST_KEY_RATE] = [30, 20];
const MAX_KEYS = 20_000;
const BLENDING: Blending = { straightSine: 1, isSteady: false };
/** Leg lengths: how far a skeleton at rest may miss the floor, a clip start from the middle, and its hips end from their start. */
const [OFF_FLOOR, OFF_CENTRE, TRAVEL] = [0.1, 1, 0.5];
/** Leg lengths by which hips may sway about an even, straight path. */
const SWAY = 0.15;

/**
 * The turn that stands a body's clips on y, facing +z. It is that of its rest pose, unless the clips themselves
 * do that, as in an export whose skeleton rests on its back.
 */
export function findStage(physique: Physique, animations: readonly RigAnimation[]): Quat {
  const { tree, bones, upright } = physique;
  if (upright.w === 1) return upright;
  const votes = animations.map(({ tracks }) => {
    const pose = createPoser({ nodes: tree.nodes, animations }, tracks)(0);
    const up = findDirection(pose(bones.leftFoot), pose(bones.leftUpperArm));
    const left = findDirection(pose(bones.rightUpperLeg), pose(bones.leftUpperLeg));
    return Math.sign(up.y + left.x - rotate(upright, up).y - rotate(upright, left).x);
  });
  return votes.reduce((sum, vote) => sum + vote, 0) > 0 ? NO_TURN : upright;
}

function chooseTimes(animation: RigAnimation): Float32Array {
  const duration = findDuration(animation);
  const densest = animation.tracks.reduce<ArrayLike<number>>(
    (most, { times }) => (times.length > most.length ? times : most),
    [0],
  );
  const [start, end] = [densest[0], densest[densest.length - 1]];
  const isWhole = animation.tracks.every(
    ({ times }) => times.length === 1 || (times[0] >= start && times[times.length - 1] <= end),
  );
  if (isWhole && densest.length > LEAST_KEY_RATE * (end - start)) return Float32Array.from(densest);
  const steps = Math.min(Math.ceil(duration * KEY_RATE) || 1, MAX_KEYS);
  return Float32Array.from({ length: steps + 1 }, (_, step) => (duration * step) / steps);
}

/** Returns what gives a clip's pose at a time. */
function createReader(physique: Physique, stage: Quat, tracks: readonly RigTrack[]): (time: number) => HumanoidPose {
  const { tree, bones, joints } = physique;
  const { nodes } = tree;
  const rest = listModelTurns(nodes);
  const fromT = new Map(
    [...joints.values()].map(({ node, straighten }) => [node, invert(compose(straighten, rest[node]))]),
  );
  const values = Float64Array.from(nodes.map(readRest).flatMap(({ x, y, z, w }) => [x, y, z, w]));
  const rotations = tracks.flatMap((track) =>
    track.path === "rotation" ? createTrack(track, 4 * track.node, true) : [],
  );
  const poseAt = createPoser({ nodes, animations: [] }, tracks);
  function readRotation(node: number): Quat {
    const rotation = readQuat(values, 4 * node);
    normalizeQuat(rotation);
    return rotation;
  }
  return (time) => {
    sampleTracks(values, rotations, { time }, BLENDING);
    const now = listModelTurns(nodes, readRotation);
    const turns = {} as Turns;
    for (const bone of BONES) {
      const node = bones[bone];
      turns[bone] =
        node === undefined ? turns[PARENTS.get(bone) as BoneName] : compose(stage, now[node], fromT.get(node) as Quat);
    }
    for (const [i, side] of SIDES.entries())
      if (bones[`${side}IndexProximal`] === undefined) curlFingers(turns, i, RELAXED);
    const place = poseAt(time);
    return { turns, hips: rotate(stage, lerpVec3(vec3(), place(bones.leftUpperLeg), place(bones.rightUpperLeg), 0.5)) };
  };
}

/** The height of the lowest point of either sole. */
function measureClearance({ joints, soles }: Physique, pose: HumanoidPose): number {
  const heights = SIDES.flatMap((side, i) => {
    const { outline, heel, ball } = soles[i];
    const ankle = placeJoint(joints.get(`${side}Foot`) as Joint, pose).y;
    const turn = pose.turns[`${side}Foot`];
    if (!ball) return ankle - measureDepth(outline, turn);
    const toes = outline.filter(({ z }) => z > ball.z).map((point) => subtractVec3(vec3(), point, ball));
    const tip = ankle + rotate(turn, ball).y - measureDepth([vec3(), ...toes], pose.turns[`${side}Toes`]);
    return [ankle - measureDepth(heel, turn), tip];
  });
  return Math.min(...heights);
}

/** Moves the hips of poses from where one body has them to where another needs them. */
function moveHips(poses: readonly HumanoidPose[], from: Physique, to: Physique): void {
  const ratio = to.legLength / from.legLength;
  const clearances = poses.map((pose) => measureClearance(from, pose));
  // A skeleton from motion capture rests with its hips at the origin, and performs anywhere in the room.
  const restFloor = rotate(from.upright, from.tree.places[from.bones.leftFoot]).y - from.soles[0].height;
  const floor =
    Math.abs(restFloor) < OFF_FLOOR * from.legLength ? restFloor : clearances.reduce((a, b) => Math.min(a, b));
  const start = poses[0].hips;
  const centre = flatDistance(start, from.hips) > OFF_CENTRE * from.legLength ? start : from.hips;
  for (const [i, pose] of poses.entries()) {
    pose.hips = vec3(to.hips.x + ratio * (pose.hips.x - centre.x), 0, to.hips.z + ratio * (pose.hips.z - centre.z));
    pose.hips.y = ratio * (clearances[i] - floor) - measureClearance(to, pose);
  }
}

/** Takes a clip's travel off the hips, and gives it to the node that carries the model's root motion. */
function carryTravel(
  physique: Physique,
  root: number,
  times: Float32Array,
  poses: readonly HumanoidPose[],
): RigTrack[] {
  const path = poses.map(({ hips }) => vec3(hips.x - poses[0].hips.x, 0, hips.z - poses[0].hips.z));
  const end = path[path.length - 1];
  if (flatDistance(path[0], end) < TRAVEL * physique.legLength) return [];
  const line = path.map((_, i) =>
    lerpVec3(vec3(), path[0], end, (times[i] - times[0]) / (times[times.length - 1] - times[0])),
  );
  const travel = path.every((point, i) => flatDistance(point, line[i]) < SWAY * physique.legLength) ? line : path;
  for (const [i, { hips }] of poses.entries()) subtractVec3(hips, hips, travel[i]);
  const localize = createLocalizer(physique, root);
  const place = (offset: Vec3): Vec3 => localize(addVec3(vec3(), physique.tree.places[root], offset));
  return [toTranslationTrack(root, times, travel.map(place))];
}

/** The clips of `from`, keyed for the nodes of `to`. `root` is a node above all its bones that is to travel, or -1. */
export function retargetClips(
  animations: readonly RigAnimation[],
  from: Physique,
  to: Physique,
  root = -1,
): RigAnimation[] {
  const stage = findStage(from, animations);
  const writeKeys = createKeyWriter(to);
  return animations.map((animation) => {
    const times = chooseTimes(animation);
    const poses = Array.from(times, createReader(from, stage, animation.tracks));
    moveHips(poses, from, to);
    const travel = root < 0 ? [] : carryTravel(to, root, times, poses);
    return { name: animation.name, duration: findDuration(animation), tracks: [...travel, ...writeKeys(times, poses)] };
  });
}
