// Turns a body's up. It does so before the tick's move, so that what the tick resolves is all in one frame.

import { checkVec3, isSoundVec3 } from "../base/check.ts";
import { createPose, multiplyQuat, type Quat, rotateVec3, turnBetween } from "../base/pose.ts";
import { atan2, type Bearing, cos, findYaw, sin, TURN } from "../base/trig.ts";
import { findFrameRotation, normalizeUp } from "../base/up.ts";
import {
  addScaled,
  copyVec3,
  distance,
  dot,
  flatten,
  isSameVec3,
  isZeroVec3,
  lengthOf,
  lerpVec3,
  scaleVec3,
  subtractVec3,
  type Vec3,
  vec3,
} from "../base/vector.ts";
import { ignoreMoving } from "../collision/candidates.ts";
import { isBlockedAbove } from "../collision/closest.ts";
import { findPose, type Mesh } from "../collision/mesh.ts";
import { poseMesh } from "../collision/scene.ts";
import { createRefill } from "../collision/turning-cache.ts";
import { isKnownClear, updateCache } from "./cache.ts";
import { findLowerCentre } from "./centre.ts";
import type { Character } from "./character.ts";
import { findFacing, findYawTowards } from "./facing.ts";
import type { Step } from "./features/feature.ts";
import { getModeTraits } from "./features/modes.ts";
import { enterFrame, fromOwnFrame, leaveFrame } from "./frame.ts";
import { chooseSlopeLimit } from "./lenience.ts";
import { isCarried } from "./phases/carrier.ts";
import { createPull } from "./pull.ts";
import { loadBody, SKIN, storeBody } from "./solver/body.ts";
import { pushOut } from "./solver/escape.ts";
import { findCharacter, getGravity, type Stage } from "./stage.ts";

/** Radians. A body at rest on a planet is this near to its up, and must not keep turning. */
const SAME_UP = 1e-9;
/** Radians that are tried at a time, at least. */
const MIN_PART = 0.02;
/** In a room with gravity on each wall, walking at one counts this many times as much as standing on another. */
const WALKING_PULL = 2;
/** Radians over the slope limit. */
const MAX_FORGIVEN = 0.05;
const AHEAD = vec3(0, 0, 1);

/** `pull.up` is the up that is wanted. */
const pull = /* @__PURE__ */ createPull();
const next = vec3();
const side = vec3();
const upBefore = vec3();
const positionBefore = vec3();
const { rotation: arc } = /* @__PURE__ */ createPose();
const { rotation: carry } = /* @__PURE__ */ createPose();
const bearing: Bearing = { yaw: 0, x: 0, z: 0 };

/** Sets `pull.up`, and the body's gravity, to those at `pull.point`. */
function feelGravity({ findPull }: Stage, { state, settings, input }: Character): void {
  pull.gravity = -1;
  if (findPull !== null) {
    copyVec3(pull.up, state.up);
    pull.calm = settings.radius + SKIN;
    subtractVec3(pull.leaning, scaleVec3(pull.leaning, input.move, WALKING_PULL), state.up);
    findPull(pull);
  }
  if (pull.gravity < 0) copyVec3(pull.up, state.ownUp);
  state.fieldGravity = pull.gravity;
}

/** As `feelGravity`, where the lower sphere will be at the end of the tick. */
export function feelAhead(stage: Stage, character: Character): void {
  const { state } = character;
  if (stage.findPull !== null) {
    findLowerCentre(pull.point, state.position, character);
    addScaled(pull.point, pull.point, state.velocity, 1 / stage.tickRate);
    if (isCarried(state) || state.hold === "attached")
      addScaled(pull.point, pull.point, state.groundVelocity, 1 / stage.tickRate);
  }
  feelGravity(stage, character);
}

/** Gives a body an up at once, and leaves its soles where they are. What it keeps in its own frame comes along. */
export function putUp(character: Character, up: Readonly<Vec3>): void {
  const { state, view, settings } = character;
  if (isSameVec3(state.up, up)) return;
  // The anchor turns about its own lower sphere. Left as it was, it could put a rescued body inside what it stood on.
  if (state.anchorMesh === 0 && state.hold !== "attached")
    addScaled(state.anchor, state.anchor, subtractVec3(side, state.up, up), settings.radius);
  // From the old frame to the new, by way of the shortest turn. It is a turn about y.
  multiplyQuat(carry, turnBetween(arc, state.up, up), findFrameRotation(carry, state.up));
  findFrameRotation(arc, up).w *= -1;
  multiplyQuat(carry, arc, carry);
  rotateVec3(side, AHEAD, carry);
  bearing.x = side.x;
  bearing.z = side.z;
  findYaw(bearing);
  const yaw = state.yaw + bearing.yaw;
  state.yaw = yaw - TURN * Math.round(yaw / TURN);
  view.yaw += bearing.yaw;
  if (!isZeroVec3(state.launch)) rotateVec3(state.launch, state.launch, carry).y = 0;
  state.peakY += dot(state.position, up) - dot(state.position, state.up);
  copyVec3(state.up, up);
}

/** Sets `next` to the body's up, turned towards the wanted one by at most `radians`. */
function approach(character: Character, radians: number): void {
  const { up, yaw } = character.state;
  const across = lengthOf(flatten(side, pull.up, up));
  if (atan2(across, dot(pull.up, up)) <= radians) {
    copyVec3(next, pull.up);
    return;
  }
  if (across > SAME_UP) scaleVec3(side, side, 1 / across);
  // Right over, any way is as short. To one side keeps its facing.
  else fromOwnFrame(side, vec3(cos(yaw), 0, -sin(yaw)), character);
  normalizeUp(addScaled(next, scaleVec3(next, up, cos(radians)), side, sin(radians)));
}

/** Ground that the turn makes too steep is taken along, so that it is the solver which finds where the body leaves it. */
function keepFooting({ state: { support, groundNormal, velocity, up }, slope }: Character): void {
  if (support !== "ground" || dot(groundNormal, next) >= slope.walkableY) return;
  turnBetween(arc, up, next);
  rotateVec3(groundNormal, groundNormal, arc);
  rotateVec3(velocity, velocity, arc);
}

/** Turns the body to `next`, about its lower sphere or the head that it is `on`, if it fits there or a nudge away. */
function tryNext(stage: Stage, character: Character, on: Character | null = null): boolean {
  const { solver } = stage;
  const { state, settings } = character;
  const { position, up } = state;
  copyVec3(upBefore, up);
  copyVec3(positionBefore, position);
  addScaled(position, position, subtractVec3(side, up, next), on ? -on.settings.radius : settings.radius);
  copyVec3(up, next);
  enterFrame(stage, character);
  loadBody(stage, character);
  // It has yet to be carried, so moving meshes are taken where they began the tick.
  solver.candidates.progress = 0;
  ignoreMoving(solver.candidates, false);
  // While the lower sphere stays where it was, only what is over its centre can be in the way.
  const fits = (!on && !isBlockedAbove(solver.candidates, solver.body, solver.body.centre)) || pushOut(solver);
  storeBody(solver, character);
  copyVec3(position, solver.resolve.position);
  leaveFrame(stage, character);
  copyVec3(up, upBefore);
  if (!fits) {
    copyVec3(position, positionBefore);
    return false;
  }
  keepFooting(character);
  putUp(character, next);
  return true;
}

/** In parts, so that the head cannot swing through a face. */
function turnInParts({ world, character, seconds }: Step): void {
  const { state, settings } = character;
  const part = Math.max(MIN_PART, settings.radius / state.height);
  const most = settings.tiltSpeed * seconds;
  // A walk on a planet, with no trigonometry.
  if (2 * distance(state.up, pull.up) < Math.min(part, most)) {
    copyVec3(next, pull.up);
    // Turning in place, one who is carried round a planet would creep off its carrier's head.
    tryNext(world, character, state.groundCharacter > 0 ? findCharacter(world, state.groundCharacter) : null);
    return;
  }
  for (let left = most; left > 0 && !isSameVec3(state.up, pull.up); left -= part) {
    approach(character, Math.min(left, part));
    if (!tryNext(world, character)) return;
  }
}

function readWantedUp({ wantedUp, character }: Step): void {
  if (character.runner === null || isZeroVec3(wantedUp)) return;
  if (!isSoundVec3(wantedUp)) checkVec3(`A feature of character ${character.id}: step.wantedUp`, wantedUp);
  if (lengthOf(wantedUp) > 0) normalizeUp(copyVec3(pull.up, wantedUp));
}

/** Turns a free body towards the up that its features, its gravity field or its game want. Returns whether it had to. */
export function turnUp(step: Step): boolean {
  const { world, character, seconds } = step;
  const { state } = character;
  feelAhead(world, character);
  chooseSlopeLimit(world, character, state.support === "ground");
  readWantedUp(step);
  if (isSameVec3(state.up, pull.up) || distance(state.up, pull.up) < SAME_UP) return false;
  character.cache.triangles.refill ??= createRefill();
  const wasClear = isKnownClear(world, character);
  turnInParts(step);
  updateCache(world, character, wasClear, false);
  if (state.support === "ground" || getModeTraits(character).isHeldUp) return true;
  // The step pulls along the up that it has reached, and this makes that the true way.
  addScaled(
    state.velocity,
    state.velocity,
    subtractVec3(side, state.up, pull.up),
    getGravity(world, character) * seconds,
  );
  return true;
}

/**
 * Call after a turning body's move. A face that is at the slope limit may be too steep in this tick and not in the next,
 * so one who walks on to it keeps the ground until the turn could not explain the excess.
 */
export function forgiveSlope({ world, character: { view, state, slope }, supportBefore }: Step): void {
  const { hasPlane, normal } = world.solver.resolve.ground;
  const excess = slope.walkableY - normal.y;
  if (supportBefore !== "ground" || !hasPlane || excess <= 0) return;
  if (excess > Math.min(2 * distance(view.up, state.up), MAX_FORGIVEN) * slope.sine) return;
  const y = slope.walkableY + SAME_UP;
  scaleVec3(normal, normal, Math.sqrt((1 - y * y) / (1 - normal.y * normal.y))).y = y;
}

/** Gives a body that is about to be put somewhere the up that it would turn to there. */
export function takeUp(stage: Stage, character: Character, feet: Readonly<Vec3>): void {
  chooseSlopeLimit(stage, character, false);
  copyVec3(pull.point, feet);
  feelGravity(stage, character);
  putUp(character, pull.up);
}

/** As `takeUp`, for a rescue to `home`, which is the anchor in world space. It is kept up to date with the turn. */
export function takeUpAtAnchor(stage: Stage, character: Character, home: Vec3): void {
  const { state } = character;
  const isStill = state.anchorMesh === 0;
  takeUp(stage, character, isStill ? findLowerCentre(next, home, character) : home);
  if (isStill) copyVec3(home, state.anchor);
}

/** Gives a body the world's up, as a mesh has turned that. */
export function takeUpOfMesh(stage: Stage, character: Character, mesh: Mesh): void {
  poseMesh(stage.scene, mesh);
  const pose = findPose(mesh);
  putUp(character, pose ? normalizeUp(rotateVec3(next, stage.up, pose.rotation)) : stage.up);
}

/** An attached body collides with nothing, so it turns freely: with its seat, or else to gravity. */
export function tiltInSeat({ world, character, seconds }: Step, seat: Mesh): void {
  const { state, settings } = character;
  feelAhead(world, character);
  if (!state.tiltsWithSeat) {
    if (distance(state.up, pull.up) < SAME_UP) return;
    approach(character, settings.tiltSpeed * seconds);
    putUp(character, next);
  } else if (seat.motion) {
    const facing = findFacing(upBefore, character);
    takeUpOfMesh(world, character, seat);
    const { from, to } = seat.motion;
    state.yaw = findYawTowards(
      character,
      rotateVec3(facing, rotateVec3(facing, facing, from.rotation, -1), to.rotation),
    );
  }
}

/** Leans a drawn rotation back towards the up of a tick ago. */
export function blendTilt(rotation: Quat, { view, state }: Character, { blend }: { blend: number }): void {
  if (isSameVec3(view.up, state.up) && !view.lean) return;
  const shown = view.lean ? rotateVec3(side, state.up, view.lean) : state.up;
  multiplyQuat(rotation, turnBetween(arc, state.up, lerpVec3(side, view.up, shown, blend)), rotation);
}
