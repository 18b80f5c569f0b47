// A body that another machine moves. Only its position arrives: what it stands on is found here, and committed as for anyone.

import { UP } from "../base/up.ts";
import {
  addScaled,
  copyVec3,
  isSameVec3,
  lengthOf,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
  zeroVec3,
} from "../base/vector.ts";
import { ignoreMoving } from "../collision/candidates.ts";
import { hasOneWayCandidate } from "../collision/closest.ts";
import { findLowerCentre } from "./centre.ts";
import type { Character } from "./character.ts";
import { openStep } from "./features/feature.ts";
import { getModeTraits } from "./features/modes.ts";
import { enterFrame, fromOwnFrame, leaveFrame, toOwnFrame } from "./frame.ts";
import { runHooks } from "./hooks.ts";
import { chooseSlopeLimit } from "./lenience.ts";
import { commit } from "./phases/commit.ts";
import { findConveyorVelocity } from "./phases/ground.ts";
import { measureSpeed } from "./phases/move.ts";
import { findBlocker, isGrounded, loadBody, SKIN } from "./solver/body.ts";
import { aimForLanding, findFooting, takeFooting } from "./solver/footing.ts";
import { extendPath } from "./solver/resolve.ts";
import { press } from "./solver/slide.ts";
import type { Solver } from "./solver/solver.ts";
import type { Stage } from "./stage.ts";
import { feelAhead, putUp } from "./tilt.ts";

/** How a body is frozen or seated. */
export interface RemoteHold {
  readonly hold: "frozen" | "attached";
  readonly isSupported: boolean;
}

/** Where a remote body is to be at the end of a tick, in world space. */
export interface RemoteMove {
  /** The soles of the feet. */
  readonly position: Vec3;
  /** Metres per second, without that of a platform that carries it. */
  readonly velocity: Vec3;
  /**
   * A `sample` is a position that the body really had. Both sides of each change of contact are samples, so a point
   * `between` two has the contact of the first.
   */
  kind: "sample" | "between";
  held: RemoteHold | null;
  isPlacement: boolean;
  cell: string | null;
  /** The id of the platform that it rides or jumped from, or 0. The position has come along to where that is now. */
  platform: number;
  /** The character whose head it stands on, with which the position has come along likewise. */
  carrier: Character | null;
}

/** Metres. A sample this near the ground is on it. A longer probe would land a body early and hide low jumps. */
const REMOTE_GAP = 0.001;
/** Metres. A sample of a body that is not on the ground is kept this far from everything. */
const CLEARANCE = 2 * REMOTE_GAP;
/** Metres by which the widened body may be in its footing. Any deeper, and it is on its way through. */
const MAX_DEPTH = 3 * REMOTE_GAP;
/** Metres. Steep contact raises no edge, so its probe may be longer. */
const STEEP_GAP = 0.02;
const CLEARING_ROUNDS = 3;

const STILL = vec3();
const down = vec3(0, -STEEP_GAP, 0);
const target = vec3();
const own = vec3();

/**
 * Where the host says that the centre of a character's lower sphere is. A body that only brushes an edge is moved just
 * clear of it, so that rounding cannot put it on the ground.
 */
export function findSampledCentre(out: Vec3, stage: Stage, character: Character): void {
  const { state } = character;
  findLowerCentre(out, state.position, character);
  if (state.support === "ground") return;
  enterFrame(stage, character);
  findClearCentre(out, stage, character);
  leaveFrame(stage, character);
  fromOwnFrame(out, out, character);
}

function findClearCentre(out: Vec3, stage: Stage, character: Character): void {
  const { solver } = stage;
  const { body, blocker } = solver;
  loadBody(stage, character);
  const { centre } = body;
  const { normal } = blocker;
  centre.y += CLEARANCE;
  body.radius += CLEARANCE;
  for (let round = 0; round < CLEARING_ROUNDS && findBlocker(solver); round++) {
    const depth = blocker.offset - (normal.x * centre.x + normal.y * centre.y + normal.z * centre.z);
    if (depth > 3 * CLEARANCE) break;
    centre.x += normal.x * depth;
    centre.y += normal.y * depth;
    centre.z += normal.z * depth;
  }
  copyVec3(out, centre);
  if (!hasOneWayCandidate(solver.candidates)) return;
  // A one-way floor blocks nothing, so a body that only brushes its edge is moved on into it instead.
  body.radius -= CLEARANCE;
  body.velocity = STILL;
  copyVec3(target, out);
  if (touchesFooting(stage, character)) out.y -= (2 * MAX_DEPTH) / solver.footing.normal.y;
}

/** Finds the highest footing from `below` metres under the target to `above` metres over it. */
function feelForFooting(solver: Solver, above: number, below: number): boolean {
  const { drop, footing } = solver;
  aimForLanding(solver, target, target);
  drop.x = target.x;
  drop.z = target.z;
  drop.base.y += above;
  drop.overhead += above;
  drop.lowest = target.y - below;
  footing.isLanding = false;
  footing.move = STILL;
  return findFooting(solver, false);
}

/** The host has said that it stands there, so a normal that rounding or a blend has tipped too far is not believed. */
function standOnHead(
  { body, resolve: { ground } }: Solver,
  rider: Character,
  { id, settings, state }: Character,
): void {
  const { normal } = ground;
  addScaled(normal, state.position, state.up, state.height - settings.radius);
  subtractVec3(normal, target, toOwnFrame(normal, normal, rider));
  const length = lengthOf(normal);
  if (normal.y > (body.walkableY + SKIN) * length) scaleVec3(normal, normal, 1 / length);
  else copyVec3(normal, UP);
  ground.hasPlane = true;
  ground.onEdge = false;
  ground.mesh = 0;
  ground.triangle = 0;
  ground.character = id;
}

/** Widens the body by the gap and drops it, because beside an edge a small error sideways is a great one in height. */
function touchesFooting({ scene, solver }: Stage, { state }: Character): boolean {
  const { body, footing } = solver;
  const { hit, normal } = footing;
  body.radius += REMOTE_GAP;
  const isFound = feelForFooting(solver, 2 * REMOTE_GAP, 0);
  body.radius -= REMOTE_GAP;
  if (!isFound || (hit.y - target.y) * normal.y > MAX_DEPTH) return false;
  const isPassingThrough = state.support !== "ground" && state.velocity.y > 0 && scene.byId.get(hit.mesh)?.oneWay;
  return !isPassingThrough;
}

function probeSample(stage: Stage, character: Character, platform: number): void {
  const { solver } = stage;
  const { body, resolve } = solver;
  const { ground } = resolve;
  if (touchesFooting(stage, character)) takeFooting(solver);
  else {
    // What is left is steep faces, which may together hold it up.
    press(solver, down);
    if (isGrounded(solver) && Math.abs(target.y - body.centre.y) > REMOTE_GAP) ground.hasPlane = false;
  }
  if (platform > 0 && ground.mesh !== platform) ground.hasPlane = false;
  copyVec3(body.centre, target);
}

/** A held body has the support that the host says, though its feet may dangle or rest on a floor. */
function probeHeld(stage: Stage, character: Character, move: RemoteMove, isSupported: boolean): void {
  const { solver } = stage;
  const { ground } = solver.resolve;
  if (move.isPlacement || isGrounded(solver) !== isSupported) probeSample(stage, character, move.platform);
  if (isGrounded(solver) === isSupported) return;
  ground.hasPlane = isSupported;
  ground.mesh = move.platform;
  ground.triangle = 0;
  copyVec3(ground.normal, UP);
}

/** A straight line between two places on the ground cuts through stairs and crests. */
function followGround(solver: Solver): void {
  const { body, resolve, footing } = solver;
  const { ground } = resolve;
  const isOnFace = feelForFooting(solver, SKIN, SKIN) && Math.abs(footing.hit.y - target.y) <= SKIN;
  if (ground.mesh === 0 || !(isOnFace || feelForFooting(solver, body.step / 2, body.step))) return;
  takeFooting(solver);
  body.centre.y = footing.hit.y;
}

/** Between samples it keeps its contact, though a turn of its up may make the same plane walkable, or too steep. */
function keepContact(solver: Solver, stands: boolean): void {
  const { ground } = solver.resolve;
  if (stands) followGround(solver);
  if (isGrounded(solver) === stands) return;
  ground.hasPlane = stands;
  copyVec3(ground.normal, UP);
}

/** A sample is older than the platforms' poses, so only meshes of its own frame lie round it as they did on the host. */
function keepToFrame({ candidates }: Solver, { platform }: RemoteMove): void {
  candidates.ignoresStill = platform !== 0;
  ignoreMoving(candidates, platform === 0);
}

/** Gives it the up that the host says. As there, it turns about its lower sphere. */
export function turnRemote(character: Character, up: Readonly<Vec3>): void {
  const { state, settings } = character;
  if (isSameVec3(state.up, up)) return;
  addScaled(state.position, state.position, subtractVec3(own, state.up, up), settings.radius);
  putUp(character, up);
}

/** Runs the features' first phase and fills the resolve, in the body's own frame. `commitRemote` must follow. */
export function resolveRemote(stage: Stage, character: Character, move: RemoteMove): void {
  const { solver } = stage;
  const { body, resolve } = solver;
  const { state, settings } = character;
  const step = openStep(stage, character);
  const { height } = state;
  step.isRemote = true;
  if (!move.isPlacement) {
    step.seconds = 1 / stage.tickRate;
    character.runner?.start(step);
  }
  // With no input, a feature would stand it up. Its height is the host's to say.
  state.height = height;
  // How far it has fallen is judged by the gravity where it is.
  feelAhead(stage, character);

  chooseSlopeLimit(stage, character, state.support === "ground" && !move.isPlacement);
  enterFrame(stage, character);
  loadBody(stage, character);
  keepToFrame(solver, move);
  // Whether it flies off an edge was the host's to decide.
  body.velocity = STILL;
  copyVec3(target, toOwnFrame(resolve.wanted, move.position, character)).y += settings.radius;
  copyVec3(body.centre, target);
  toOwnFrame(state.velocity, move.velocity, character);
  resolve.ground.character = 0;
  if (move.carrier) standOnHead(solver, character, move.carrier);
  else if (move.held) probeHeld(stage, character, move, move.held.isSupported);
  else if (move.kind === "sample") probeSample(stage, character, move.platform);
  else keepContact(solver, state.support === "ground");

  copyVec3(resolve.position, body.centre).y -= settings.radius;
  resolve.isPlacement = move.isPlacement;
  resolve.cell = move.cell;
  resolve.isHeldUp = getModeTraits(character).isHeldUp;
  resolve.hasStood = false;
  if (move.isPlacement) resolve.pathEnd = 0;
  extendPath(resolve, body.centre);
}

/** Commits what `resolveRemote` found, measures the body's speed, and lets its features answer. */
export function commitRemote(stage: Stage, character: Character, move: RemoteMove): void {
  const { resolve } = stage.solver;
  const { state } = character;
  zeroVec3(state.groundVelocity);
  commit(stage, character, resolve);

  zeroVec3(own);
  if (state.support === "ground" && !move.held) findConveyorVelocity(own, stage, character);
  state.velocity.x -= own.x;
  state.velocity.z -= own.z;
  leaveFrame(stage, character);
  const { x, z } = toOwnFrame(target, move.velocity, character);
  own.x = (x - own.x) / stage.tickRate;
  own.z = (z - own.z) / stage.tickRate;
  // Rounded positions never quite cancel a conveyor.
  if (own.x * own.x + own.z * own.z < (REMOTE_GAP * REMOTE_GAP) / 16) zeroVec3(own);
  measureSpeed(character, own, stage.tickRate);
  // Features answer a held body as they do on the host, so that one in a seat is not shown falling.
  state.hold = move.held?.hold ?? "remote";
  character.remoteHold = move.held?.hold ?? "free";
  const { height } = state;
  character.runner?.finish(stage.step);
  state.height = height;
  state.hold = "remote";
  runHooks(stage.hooks.onFinish, character, resolve);
}
