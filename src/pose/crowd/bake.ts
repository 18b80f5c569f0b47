// Bakes a figure's clips to bone matrices, each when a crowd first plays it.

import { applyPace } from "../../animation/pace.ts";
import { IDENTITY, type Matrix, multiply } from "../../base/matrix.ts";
import type { Figure } from "../figure.ts";
import { samplePose } from "../sample.ts";
import { createPosture, JOINT, type Posture, placeJoints, readJointMatrix } from "../skeleton.ts";
import { sampleTake, type Take } from "../take.ts";
import { createTable, reserveTexels, type Table } from "./table.ts";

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
 * A frame has three texels for each bone, which are the rows of its matrix. Frame 0 instead says which bone an
 * upper-body bone hangs from, or -1, and what share of the legs' twist it takes.
 */
export interface BakedClips {
  readonly figure: Figure;
  /** The adapter's, and then those that the upper body hangs from. */
  readonly bones: readonly PaletteBone[];
  readonly table: Table;
  frames: number;
  /** For each joint that an upper-body action moves, the nearest above it that stays. Otherwise -1. */
  readonly anchors: readonly number[];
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
const BONE_TEXELS = 3;
const UNMOVED = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

function findAnchors({ skeleton, upperBody, root }: Figure): number[] {
  const anchors: number[] = [];
  for (const [joint, parent] of skeleton.parents.entries()) {
    if (parent >= 0 && anchors[parent] >= 0) anchors.push(anchors[parent]);
    else anchors.push(upperBody.has(joint) && joint !== root ? parent : -1);
  }
  return anchors;
}

/** The waist turns back from the legs, joint by joint. */
function findTwistShare({ skeleton, waist }: Figure, joint: number): number {
  let share = 1;
  for (let at = joint; at >= 0; at = skeleton.parents[at]) share -= waist.find((it) => it.joint === at)?.share ?? 0;
  return share;
}

/** Returns where its numbers begin. */
function addFrame(baked: BakedClips): number {
  const texels = baked.bones.length * BONE_TEXELS;
  reserveTexels(baked.table, ++baked.frames * texels);
  baked.table.version++;
  return 4 * (baked.frames - 1) * texels;
}

function addPose(baked: BakedClips, posture: Posture): void {
  let at = addFrame(baked);
  const { data } = baked.table;
  for (const { joint, offset } of baked.bones) {
    const matrix = multiply(readJointMatrix(posture, joint), offset);
    for (let row = 0; row < BONE_TEXELS; row++) {
      for (let column = 0; column < 4; column++) data[at++] = matrix[4 * column + row];
    }
  }
}

export function createBakedClips(figure: Figure, palette: readonly PaletteBone[]): BakedClips {
  const anchors = findAnchors(figure);
  const hungFrom = [...new Set(anchors)].filter((joint) => joint >= 0);
  const bones = [...palette, ...hungFrom.map((joint) => ({ joint, offset: IDENTITY }))];
  const baked = { figure, bones, table: createTable(4), frames: 0, anchors, strips: new Map() };
  addFrame(baked);
  for (const [bone, { joint }] of bones.entries()) {
    const anchor = anchors[joint] < 0 ? -1 : palette.length + hungFrom.indexOf(anchors[joint]);
    baked.table.data.set([anchor, findTwistShare(figure, joint)], 4 * BONE_TEXELS * bone);
  }
  const rest = createPosture(figure.skeleton);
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
