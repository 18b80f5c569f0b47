// Walks hands and feet up and down a ladder's rungs, whatever the clip and the speed.

import { createPose, toLocal, toWorld } from "../../base/pose.ts";
import { addScaled, copyVec3, dot, type Vec3, vec3 } from "../../base/vector.ts";
import { findLadder, getMeshPose, type Ladder } from "../../index.ts";
import { getLadderAxes } from "../../world/volumes/ladders.ts";
import { type Frame, pointToBody, vectorToBody } from "../frame.ts";
import type { Grip } from "./grip.ts";

/** The ladder that a character is on, in the character's frame. Lengths are in metres. */
export interface Rails {
  ladder: Ladder | null;
  /** The middle of its lower end, in the plane of the rungs, and the way up from there. */
  readonly foot: Vec3;
  readonly up: Vec3;
  halfWidth: number;
  /** From one rung to the next, and the number of the highest. The lower end counts as 0. */
  spacing: number;
  lastRung: number;
  /** Metres per second at which the body climbs. */
  speed: number;
}

/** Metres from the body within which a ladder is the one that it is on. */
const NEAR = 0.4;
/** Metres. A deeper box is the space in front of a ladder, with the rungs at its back. */
const MAX_HALF_DEPTH = 0.15;
/** Shares of a limb's length: from its hip or shoulder up to where it is at ease, and how far it goes either way. */
const FOOT_EASE = -0.72;
const HAND_EASE = 0.22;
const RANGE = 0.3;
/** Rungs: the least of that range, and the shortest limb that can miss one out. */
const MIN_RANGE = 0.6;
const MIN_ALTERNATING = 1.5;
/** Seconds that a move to another rung takes, at least and at most. */
const MIN_MOVE = 0.1;
const MAX_MOVE = 0.3;
/** The shares of a move after which it keeps to its rung, and after which the other side may let go. */
const COMMITTED = 0.5;
const OVERLAP = 0.8;
/** Shares of a limb's length: by which it comes away from the rungs as it moves, and keeps inside the rails. */
const ARC = 0.14;
const MARGIN = 0.1;

const size = { radius: 0.5, height: 0.5, up: vec3() };
const drawnMesh = createPose();
const point = vec3();
const through = vec3();

export function createRails(): Rails {
  return { ladder: null, foot: vec3(), up: vec3(), halfWidth: 0, spacing: 0, lastRung: 0, speed: 0 };
}

function findHeldLadder({ world, character: { state, settings }, traits }: Frame): Ladder | null {
  if (!traits.climbs) return null;
  size.radius = settings.radius + NEAR;
  size.height = state.height + 2 * NEAR;
  addScaled(point, state.position, copyVec3(size.up, state.up), -NEAR);
  return findLadder(world, point, size);
}

/** Brings `rails` up to date. Set their `spacing` first. */
export function readRails(rails: Rails, frame: Frame): void {
  const { foot, up } = rails;
  const ladder = findHeldLadder(frame);
  const isSame = ladder === rails.ladder;
  rails.ladder = ladder;
  if (!ladder) return;
  const before = foot.y;
  const { position, mesh } = ladder;
  const { state } = frame.character;
  const axes = getLadderAxes(ladder, state.up);
  copyVec3(point, position);
  // A ladder that moves is where the tick left it, and it is drawn part of the way there.
  if (mesh?.motion) toWorld(point, toLocal(point, point, mesh.motion.to), getMeshPose(frame.world, mesh, drawnMesh));
  pointToBody(point, point, frame);
  vectorToBody(up, axes.up, frame);
  const isSideOn = Math.abs(vectorToBody(through, axes.through, frame).z) < 0.5;
  const halfLength = (axes.top - dot(position, state.up)) / dot(axes.up, state.up);
  foot.x = point.x - up.x * halfLength;
  foot.y = point.y - up.y * halfLength;
  foot.z = point.z - up.z * halfLength + Math.max(0, (isSideOn ? axes.halfWidth : axes.halfDepth) - MAX_HALF_DEPTH);
  rails.halfWidth = isSideOn ? axes.halfDepth : axes.halfWidth;
  rails.lastRung = Math.floor((2 * halfLength) / rails.spacing + 0.01);
  if (isSame && frame.seconds > 0) rails.speed = frame.isBreak ? 0 : (before - foot.y) / frame.seconds;
}

/** Moves a limb on from a rung that the body has left behind. */
function climbRungs(grip: Grip, other: Grip, { foot, up, spacing, lastRung, speed }: Rails, frame: Frame): void {
  const { limb, leg, root } = grip;
  const ease = (root.y + (leg ? FOOT_EASE : HAND_EASE) * limb.length - foot.y) / up.y;
  const range = Math.max(RANGE * limb.length, MIN_RANGE * spacing);
  const duration = Math.max(MIN_MOVE, Math.min((1.15 * range) / Math.abs(speed), MAX_MOVE));
  const lead = Math.max(-1, Math.min(2 * speed, 1)) * Math.max(0, range - spacing / 3);
  if (grip.on !== "ladder" || frame.isBreak) {
    // Each hand goes with the opposite foot.
    const stagger = ((leg ? -grip.side : grip.side) * spacing) / 2;
    grip.rung = Math.max(1, Math.min(Math.round((ease + stagger) / spacing), lastRung));
    grip.along = grip.rung * spacing;
    grip.progress = 1;
  }
  const strain = Math.abs(grip.along - ease) / range;
  const mayLeave = grip.progress === 1 && strain > (other.progress > OVERLAP ? 1 : 1.5);
  if (mayLeave || grip.progress < COMMITTED) {
    const remaining = duration * (mayLeave ? 1 : 1 - grip.progress);
    const wanted = (ease + speed * remaining + lead) / spacing;
    // Limbs that are long enough take alternate rungs. Two that shared one would leave it together, and hop.
    const alternates = limb.length > MIN_ALTERNATING * spacing;
    const nearest = alternates ? other.rung + 1 + 2 * Math.round((wanted - other.rung - 1) / 2) : Math.round(wanted);
    const rung = Math.max(1, Math.min(nearest, lastRung));
    if (mayLeave && rung !== grip.rung) grip.progress = 0;
    grip.rung = rung;
  }
  const before = grip.progress;
  const after = Math.min(before + frame.seconds / duration, 1);
  // What is left of an eased move, after this frame and before it.
  const left = (1 - after) * (1 - after) * (1 + 2 * after);
  const kept = before < 1 ? left / ((1 - before) * (1 - before) * (1 + 2 * before)) : 0;
  grip.along = grip.rung * spacing + (grip.along - grip.rung * spacing) * kept;
  grip.progress = after;
}

/** `other` is the same limb on the other side. */
export function holdLadder(grip: Grip, other: Grip, rails: Rails, frame: Frame): void {
  climbRungs(grip, other, rails, frame);
  const { foot, up } = rails;
  const { point, root, limb, along, progress } = grip;
  const middle = foot.x + up.x * along;
  const play = Math.max(0, rails.halfWidth - MARGIN * limb.length);
  point.x = Math.max(middle - play, Math.min(root.x, middle + play));
  point.y = foot.y + up.y * along;
  point.z = foot.z + up.z * along - 4 * progress * (1 - progress) * ARC * limb.length;
  grip.on = "ladder";
}
