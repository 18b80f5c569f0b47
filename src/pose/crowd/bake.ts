// Bakes a figure's clips to bone matrices, each when a crowd first plays it.

import { applyPace } from "../../animation/pace.ts";
import { IDENTITY, type Matrix, multiply } from "../../base/matrix.ts";
import { vec3 } from "../../base/vector.ts";
import type { Figure, JointShare } from "../figure.ts";
import { samplePose } from "../sample.ts";
import {
  createPosture,
  JOINT,
  listWithAncestors,
  locateJoint,
  type Posture,
  placeJoints,
  ROTATION,
  readJointMatrix,
  SCALE,
  TRANSLATION,
} from "../skeleton.ts";
import { sampleTake, type Take } from "../take.ts";
import { BONE_TEXELS, createTable, LOCAL_TEXEL, reserveTexels, type Table, WAIST_TEXEL } from "./table.ts";

/** What a vertex may follow. Its baked matrix is the joint's in model space, times `offset`. */
export interface PaletteBone {
  readonly joint: number;
  /** Takes a vertex to the joint's frame, as an inverse bind matrix does. */
  readonly offset: Matrix;
}

/** One clip's frames, which are evenly spread and include both of its ends. */
export interface Strip {
  readonly first: number;
  /** Frames from the first to the last, and in a second. */
  readonly span: number;
  readonly rate: number;
}

/**
 * A frame has `BONE_TEXELS` for each bone. Frame 0 instead has the bone that an upper-body bone hangs from or -1, its
 * share of the legs' twist, its parent or -1, and from `LOCAL_TEXEL` the rows of its offset.
 */
export interface BakedClips {
  readonly figure: Figure;
  /** The adapter's, then those that the upper body hangs from, and then any joints that lie between. */
  readonly bones: readonly PaletteBone[];
  readonly table: Table;
  frames: number;
  /** For each joint that an upper-body action moves, the nearest above it that stays. Otherwise -1. */
  readonly anchors: readonly number[];
  /** For each joint, those of the waist that turn it. */
  readonly waists: readonly (readonly JointShare[])[];
  readonly strips: Map<Take, Strip[]>;
}

// The ways to bake a clip, as bits.
/** It ends where it began. */
export const IN_PLACE = 1;
/** Its frames are spread over a stride's even time, so that they pass at a steady rate. */
export const PACED = 2;
/** The upper body alone, relative to what it hangs from. */
export const UPPER = 4;

/** The pose at rest, for a character with no clip. */
export const REST: Strip = { first: 1, span: 1, rate: 0 };

/** Frames a second. Blending matrices shortens a limb that turns far between two, so only long clips have fewer. */
const FRAME_RATE = 60;
const LONG_FRAME_RATE = 30;
const LONG_SECONDS = 2;
const UNMOVED = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

const place = /* @__PURE__ */ vec3();

function findAnchors({ skeleton, upperBody, root }: Figure): number[] {
  const anchors: number[] = [];
  for (const [joint, parent] of skeleton.parents.entries()) {
    if (parent >= 0 && anchors[parent] >= 0) anchors.push(anchors[parent]);
    else anchors.push(upperBody.has(joint) && joint !== root ? parent : -1);
  }
  return anchors;
}

function findWaists({ skeleton, waist }: Figure): JointShare[][] {
  return Array.from(skeleton.parents, (_, joint) => {
    const above = listWithAncestors(skeleton, [joint]);
    return waist.filter((it) => above.includes(it.joint));
  });
}

function sumShares(joints: readonly JointShare[]): number {
  return joints.reduce((sum, { share }) => sum + share, 0);
}

/** Returns where its numbers begin. */
function addFrame(baked: BakedClips): number {
  const texels = baked.bones.length * BONE_TEXELS;
  reserveTexels(baked.table, ++baked.frames * texels);
  baked.table.version++;
  return 4 * (baked.frames - 1) * texels;
}

function writeRows(data: Float32Array, at: number, matrix: Matrix): void {
  for (let i = 0; i < 12; i++) data[at + i] = matrix[4 * (i % 4) + (i >> 2)];
}

function writeLocal({ table: { data }, bones }: BakedClips, at: number, posture: Posture, joint: number): void {
  const { pose, skeleton } = posture;
  const from = joint * JOINT;
  const before = at - 4 * BONE_TEXELS * bones.length;
  // The shader blends each rotation with the next frame's, which must take the shorter way round.
  let cosine = 0;
  for (let i = 0; i < 4; i++) cosine += pose[from + ROTATION + i] * data[before + i];
  for (let i = 0; i < 4; i++) data[at + i] = pose[from + ROTATION + i] * (cosine < 0 ? -1 : 1);
  const scale = skeleton.parents[joint] < 0 ? skeleton.scale : 1;
  for (let i = 0; i < 3; i++) {
    data[at + 4 + i] = pose[from + TRANSLATION + i] * scale;
    data[at + 8 + i] = pose[from + SCALE + i] * scale;
  }
}

/** One point stands for all the joints of the waist. */
function writeWaist({ table: { data }, waists }: BakedClips, at: number, posture: Posture, joint: number): void {
  const whole = sumShares(waists[joint]) || 1;
  for (const { joint: pivot, share } of waists[joint]) {
    locateJoint(place, posture, pivot);
    data[at] += (place.x * share) / whole;
    data[at + 2] += (place.z * share) / whole;
  }
}

function addPose(baked: BakedClips, posture: Posture): void {
  const start = addFrame(baked);
  for (const [bone, { joint, offset }] of baked.bones.entries()) {
    const at = start + 4 * BONE_TEXELS * bone;
    writeRows(baked.table.data, at, multiply(readJointMatrix(posture, joint), offset));
    writeLocal(baked, at + 4 * LOCAL_TEXEL, posture, joint);
    writeWaist(baked, at + 4 * WAIST_TEXEL, posture, joint);
  }
}

export function createBakedClips(figure: Figure, palette: readonly PaletteBone[]): BakedClips {
  const { skeleton } = figure;
  const anchors = findAnchors(figure);
  const waists = findWaists(figure);
  const hungFrom = [...new Set(anchors)].filter((joint) => joint >= 0);
  const given = [...palette.map(({ joint }) => joint), ...hungFrom];
  const between = [...listWithAncestors(skeleton, given)].filter((joint) => !given.includes(joint));
  const bones = [...palette, ...[...hungFrom, ...between].map((joint) => ({ joint, offset: IDENTITY }))];
  const baked = { figure, bones, table: createTable(4), frames: 0, anchors, waists, strips: new Map() };
  addFrame(baked);
  for (const [bone, { joint, offset }] of bones.entries()) {
    const anchor = anchors[joint] < 0 ? -1 : palette.length + hungFrom.indexOf(anchors[joint]);
    const parent = bones.findIndex((it) => it.joint === skeleton.parents[joint]);
    baked.table.data.set([anchor, 1 - sumShares(waists[joint]), parent], 4 * BONE_TEXELS * bone);
    writeRows(baked.table.data, 4 * (BONE_TEXELS * bone + LOCAL_TEXEL), offset);
  }
  const rest = createPosture(skeleton);
  for (let frame = 0; frame <= REST.span; frame++) addPose(baked, rest);
  return baked;
}

function bakeStrip(baked: BakedClips, take: Take, way: number): Strip {
  const { figure, anchors, frames: first } = baked;
  const { duration } = take;
  const span = Math.max(1, Math.round(duration * (duration > LONG_SECONDS ? LONG_FRAME_RATE : FRAME_RATE)));
  const posture = createPosture(way & UPPER ? { ...figure.skeleton, scale: 1 } : figure.skeleton);
  const joints = Int32Array.from(anchors.keys());
  for (let frame = 0; frame <= span; frame++) {
    const playhead = { isInPlace: (way & IN_PLACE) !== 0, time: (duration * frame) / span };
    if (way & PACED) applyPace(playhead, take);
    if (way & UPPER) {
      samplePose(posture.pose, take.sampler, playhead);
      for (const joint of joints) if (anchors[joint] < 0) posture.pose.set(UNMOVED, joint * JOINT);
    } else sampleTake(posture, figure, take, playhead);
    placeJoints(posture, joints);
    addPose(baked, posture);
  }
  return { first, span, rate: duration > 0 ? span / duration : 0 };
}

export function getStrip(baked: BakedClips, take: Take, way: number): Strip {
  let strips = baked.strips.get(take);
  if (!strips) {
    strips = [];
    baked.strips.set(take, strips);
  }
  strips[way] ??= bakeStrip(baked, take, way);
  return strips[way];
}
