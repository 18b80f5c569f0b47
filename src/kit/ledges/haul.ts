// Takes a body along a path, such as on to a ledge. It only sets the velocity, so the move collides like any other.

import { createNameCheck, type OptionTable } from "../../base/options.ts";
import { toLocal, toWorld } from "../../base/pose.ts";
import {
  addScaled,
  copyVec3,
  distance,
  dot,
  flatten,
  lengthOf,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../../base/vector.ts";
import type { Step } from "../../character/features/feature.ts";
import type { Timing } from "../../character/features/timing.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { checkPhase, findFeet, getTickPose, holdOn } from "../hold.ts";

/** Where a haul leads, in world space. A `Ledge` is one. */
export interface HaulPath {
  /** Points for the soles to pass first, in straight lines. Default none. */
  readonly via?: readonly Readonly<Vec3>[];
  /** Just over a floor. The body rises to its height, crosses to it, and comes down on to that floor. */
  readonly target: Readonly<Vec3>;
  /** The path moves with this mesh. */
  readonly mesh: Mesh | null;
}

/** A haul in progress. Keep one from `createHaul` in the feature's `state`. */
export interface Haul {
  /** Where the soles are going, in the frame of `mesh`. */
  readonly target: Vec3;
  /** The id of the path's mesh if that moves, or 0. */
  mesh: number;
  /** The other fields count only while this is true. */
  isUnderWay: boolean;
  /** Seconds until it gives up. */
  timeLeft: number;
  /** x, y and z of each point that it has yet to pass, in the frame of `mesh`. */
  via: number[];
}

/** Seconds that a haul may be held up, by a door or another character, before the body lets go. */
const PATIENCE = 0.25;
/** Metres. */
const ARRIVED = 0.001;

const checkPathNames = /* @__PURE__ */ createNameCheck({
  target: { aka: "to|end|destination" },
  via: { aka: "waypoints|points|path" },
  mesh: {},
} satisfies OptionTable<HaulPath>);

const feet = vec3();
const way = vec3();
const across = vec3();

/** First values, for a feature's `state`. */
export function createHaul(): Haul {
  return { target: { x: 0, y: 0, z: 0 }, mesh: 0, isUnderWay: false, timeLeft: 0, via: [] };
}

/** Sets `way` to what is left of the present stretch, and `across` to the level part of that. */
function measureWay(step: Step, { via, target }: Haul, mesh: Mesh | undefined): void {
  copyVec3(way, via.length > 0 ? vec3(via[0], via[1], via[2]) : target);
  subtractVec3(way, toWorld(way, way, getTickPose(step, mesh)), findFeet(feet, step, mesh ?? null));
  flatten(across, way, step.up);
}

/**
 * Starts a haul at `speed` metres per second, and says how long it should take. Call `steerHaul` and `finishHaul` on
 * each tick until it ends.
 */
export function beginHaul(step: Step, haul: Haul, path: HaulPath, speed: number): Timing {
  checkPathNames("beginHaul", path);
  const { via = [], target, mesh } = path;
  const pose = getTickPose(step, mesh);
  toLocal(haul.target, target, pose);
  haul.via = via.map((point) => toLocal(vec3(), point, pose)).flatMap(({ x, y, z }) => [x, y, z]);
  haul.mesh = mesh?.motion ? mesh.id : 0;
  haul.isUnderWay = true;

  const corners = [findFeet(feet, step, mesh), ...via];
  const detour = via.reduce((sum, point, i) => sum + distance(corners[i], point), 0);
  subtractVec3(way, target, corners[via.length]);
  const climb = detour + Math.max(0, dot(way, step.up));
  const duration = (climb + lengthOf(flatten(across, way, step.up))) / speed;
  haul.timeLeft = duration + PATIENCE + (via.length + 1) * step.seconds;
  return { crest: climb / speed, duration };
}

/** Whether a teleport, a seat or a knock-back has torn the body from its path. */
function isInterrupted({ seconds, character: { state } }: Step): boolean {
  return seconds === 0 || state.hold === "attached" || state.stunTime > 0;
}

/** In `steer`, moves the body on by one tick. */
export function steerHaul(step: Step, haul: Haul, speed: number): void {
  checkPhase("steerHaul", step, "steer");
  const { seconds, up, facing } = step;
  const { velocity } = step.character.state;
  const mesh = step.world.meshes.get(haul.mesh);
  // A knock-back keeps its velocity, and ends the haul after this move.
  if (isInterrupted(step)) return;
  if (haul.mesh !== 0 && !mesh) {
    haul.timeLeft = 0;
    return;
  }
  holdOn(step, mesh);
  measureWay(step, haul, mesh);
  const run = lengthOf(across);
  if (haul.via.length > 0) scaleVec3(velocity, way, Math.min(speed / lengthOf(way), 1 / seconds));
  else {
    const rise = Math.max(0, Math.min(dot(way, up), speed * seconds));
    const advance = Math.min(run, speed * seconds - rise);
    scaleVec3(velocity, across, run > 0 ? advance / run / seconds : 0);
    addScaled(velocity, velocity, up, run > ARRIVED ? rise / seconds : -speed);
  }
  if (run > ARRIVED) copyVec3(facing, across);
  step.acceleration = 0;
  step.gravity = 0;
  step.wantsJump = false;
  haul.timeLeft -= seconds;
}

/** In `finish`, says whether the haul has just ended, by arriving or by failing. */
export function finishHaul(step: Step, haul: Haul): boolean {
  const { state } = step.character;
  if (!isInterrupted(step)) {
    measureWay(step, haul, step.world.meshes.get(haul.mesh));
    const hasArrived = haul.via.length === 0 && state.support === "ground" && lengthOf(across) <= ARRIVED;
    if (haul.via.length > 0 && lengthOf(way) <= ARRIVED) haul.via.splice(0, 3);
    if (!hasArrived && haul.timeLeft > 0) return false;
    // The pull's speed must not throw the body off a narrow top, or up into the air.
    zeroVec3(state.velocity);
  }
  haul.isUnderWay = false;
  return true;
}
