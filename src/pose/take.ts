// One clip as one figure plays it: on the spot, since the body does the travelling.

import type { Clip } from "../animation/clip.ts";
import { findStrideStart } from "../animation/pace.ts";
import { createRootMotion, sampleRoot } from "../animation/root.ts";
import { rotateVec3 } from "../base/pose.ts";
import { dot, subtractVec3, vec3 } from "../base/vector.ts";
import { type Contacts, findContacts } from "./feet/contacts.ts";
import type { Figure } from "./figure.ts";
import { createSampler, type Sampler, samplePose } from "./sample.ts";
import { createPosture, locateJoint, moveJoint, type Posture, placeJoints, turnJoint } from "./skeleton.ts";
import { quat, turnAbout } from "./turns.ts";

export interface Take {
  readonly clip: Clip;
  /** The clip's own. Clips come in so many shapes that V8 would allocate for each fraction that a frame read from one. */
  readonly duration: number;
  readonly speed: number;
  readonly pace: Clip["pace"];
  readonly sampler: Sampler;
  /** How far this figure's root travels for each metre of the clip's, which may have been measured on another body. */
  readonly rootScale: number;
  /** The places in a pose that end elsewhere than they began, once root motion is out, and by how much. */
  drift: readonly { readonly at: number; readonly amount: number }[];
  /** The even time at which the left foot lands. */
  readonly strideStart: number;
  /** Null for a figure without legs. */
  contacts: Contacts | null;
}

/** A moment of a take. */
export interface Playhead {
  time: number;
  /** It must end where it began, as a stride or a climb must, or the body would jump back on each lap. */
  isInPlace: boolean;
}

/** Metres. */
const MIN_TRAVEL = 0.05;

const travel = createRootMotion();
const place = vec3();
const move = vec3();
const turn = quat();

function removeRootMotion(posture: Posture, figure: Figure, { clip, rootScale }: Take, { time }: Playhead): void {
  sampleRoot(clip, time, travel);
  placeJoints(posture, figure.rootJoints);
  move.x = move.z = 0;
  move.y = -travel.yaw;
  turnJoint(posture, figure.root, turnAbout(turn, move));
  locateJoint(place, posture, figure.root);
  move.x = place.x - travel.x * rootScale;
  move.y = place.y - travel.y * rootScale;
  move.z = place.z - travel.z * rootScale;
  moveJoint(posture, figure.root, subtractVec3(move, rotateVec3(move, move, turn), place));
}

export function sampleTake(posture: Posture, figure: Figure, take: Take, playhead: Playhead): void {
  const { clip, drift, duration } = take;
  samplePose(posture.pose, take.sampler, playhead);
  if (clip.root && figure.root >= 0) removeRootMotion(posture, figure, take, playhead);
  if (!playhead.isInPlace) return;
  for (let i = 0; i < drift.length; i++) posture.pose[drift[i].at] -= (drift[i].amount * playhead.time) / duration;
}

/** The scale that best lays the clip's path over the figure's own. */
function fitRoot(posture: Posture, figure: Figure, sampler: Sampler, { root = [] }: Clip): number {
  // A clip's rise may be that of its soles, and not its root's, so it counts only where there is nothing else to go by.
  const travels = root.some(({ x = 0, z = 0 }) => x * x + z * z > MIN_TRAVEL * MIN_TRAVEL);
  const keys = root.map(({ time, x = 0, y = 0, z = 0 }) => {
    samplePose(posture.pose, sampler, { time });
    placeJoints(posture, figure.rootJoints);
    return { own: locateJoint(vec3(), posture, figure.root), given: vec3(x, travels ? 0 : y, z) };
  });
  let [shared, whole] = [0, 0];
  for (const { own, given } of keys) {
    subtractVec3(move, given, keys[0].given);
    shared += dot(subtractVec3(place, own, keys[0].own), move);
    whole += dot(move, move);
  }
  return whole > 1e-4 ? shared / whole : 1;
}

function measureDrift(posture: Posture, figure: Figure, take: Take): Take["drift"] {
  const [first, last] = [0, take.duration].map((time) => {
    sampleTake(posture, figure, take, { isInPlace: false, time });
    return posture.pose.slice();
  });
  return figure.channels
    .flatMap(({ path, at }) => (path === "translation" ? [at, at + 1, at + 2] : []))
    .map((at) => ({ at, amount: last[at] - first[at] }))
    .filter(({ amount }) => amount !== 0);
}

function studyClip(figure: Figure, clip: Clip): Take {
  const posture = createPosture(figure.skeleton);
  const sampler = createSampler(figure.skeleton.rest, figure.findTracks(clip.name));
  const rootScale = fitRoot(posture, figure, sampler, clip);
  const { duration, speed = 0, pace } = clip;
  const strideStart = findStrideStart(clip);
  const take: Take = { clip, duration, speed, pace, sampler, rootScale, drift: [], strideStart, contacts: null };
  take.drift = measureDrift(posture, figure, take);
  if (figure.legs.length === 0) return take;
  take.contacts = findContacts(figure, take, (time) => {
    sampleTake(posture, figure, take, { isInPlace: speed > 0, time });
    placeJoints(posture, figure.legJoints);
    return posture;
  });
  return take;
}

export function getTake(figure: Figure, clip: Clip): Take {
  const take = figure.takes.get(clip) ?? studyClip(figure, clip);
  if (!figure.takes.has(clip)) figure.takes.set(clip, take);
  return take;
}
