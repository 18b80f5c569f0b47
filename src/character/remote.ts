// A body that another machine moves. Only its position arrives: what it stands on is found here, and committed as for anyone.

import { beginFocus, createNearby, focus, ignoreMoving } from "../collision/candidates.ts";
import { copyVec3, type Vec3, vec3, zeroVec3 } from "../math/vector.ts";
import type { Character } from "./character.ts";
import { openStep, step } from "./features/feature.ts";
import { commit } from "./phases/commit.ts";
import { findConveyorVelocity } from "./phases/ground.ts";
import { blocker, body, findBlocker, isGrounded, loadBody, resolve, SKIN } from "./solver/body.ts";
import { aimForLanding, drop, findFooting, footing, takeFooting } from "./solver/footing.ts";
import { extendPath, UP } from "./solver/resolve.ts";
import { slide } from "./solver/slide.ts";
import type { Stage } from "./stage.ts";
import { measureSpeed } from "./step.ts";

/** How a body is frozen or seated. */
export interface RemoteHold {
  readonly hold: "frozen" | "attached";
  readonly isSupported: boolean;
}

/** Where a remote body is to be at the end of a tick. */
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
  /** The id of the platform that it rides or jumped from, or 0. The position has come along to where that is now. */
  platform: number;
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
/** A cache that claims to cover all space, and holds no still triangle. */
const noStillMeshes = {
  ...createNearby(),
  box: { min: vec3(-Infinity, -Infinity, -Infinity), max: vec3(Infinity, Infinity, Infinity) },
};

/**
 * Where the host says that the centre of a character's lower sphere is. A body that only brushes an edge is moved just
 * clear of it, so that rounding cannot put it on the ground.
 */
export function findSampledCentre(out: Vec3, stage: Stage, character: Character): void {
  const { state, settings } = character;
  copyVec3(out, state.position).y += settings.radius;
  if (state.support === "ground") return;
  loadBody(stage, character);
  const { centre } = body;
  const { normal } = blocker;
  centre.y += CLEARANCE;
  body.radius += CLEARANCE;
  for (let round = 0; round < CLEARING_ROUNDS && findBlocker(false); round++) {
    const depth = blocker.offset - (normal.x * centre.x + normal.y * centre.y + normal.z * centre.z);
    if (depth > 3 * CLEARANCE) break;
    centre.x += normal.x * depth;
    centre.y += normal.y * depth;
    centre.z += normal.z * depth;
  }
  copyVec3(out, centre);
}

/** Finds the highest footing from `below` metres under the target to `above` metres over it. */
function feelForFooting(above: number, below: number): boolean {
  aimForLanding(target, target);
  drop.x = target.x;
  drop.z = target.z;
  drop.base.y += above;
  drop.overhead += above;
  drop.lowest = target.y - below;
  footing.isLanding = false;
  footing.move = STILL;
  return findFooting(false);
}

function standOnHead({ characters }: Stage, character: Character): void {
  const { ground } = resolve;
  for (let i = 0; i < characters.length; i++) {
    const { settings, state } = characters[i];
    if (!settings.canBeStoodOn || characters[i] === character) continue;
    const x = target.x - state.position.x;
    const y = target.y - (state.position.y + state.height - settings.radius);
    const z = target.z - state.position.z;
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (Math.abs(distance - body.radius - settings.radius) > CLEARANCE || y < body.walkableY * distance) continue;
    ground.hasPlane = true;
    ground.normal.x = x / distance;
    ground.normal.y = y / distance;
    ground.normal.z = z / distance;
    ground.mesh = 0;
  }
}

/** Widens the body by the gap and drops it, because beside an edge a small error sideways is a great one in height. */
function touchesFooting({ scene }: Stage, { state }: Character): boolean {
  const { rest, normal } = footing;
  body.radius += REMOTE_GAP;
  const isFound = feelForFooting(2 * REMOTE_GAP, 0);
  body.radius -= REMOTE_GAP;
  if (!isFound || (rest.y - target.y) * normal.y > MAX_DEPTH) return false;
  const isPassingThrough = state.support !== "ground" && state.velocity.y > 0 && scene.byId.get(rest.mesh)?.oneWay;
  return !isPassingThrough;
}

function probeSample(stage: Stage, character: Character, platform: number): void {
  const { ground } = resolve;
  if (touchesFooting(stage, character)) takeFooting();
  else {
    // What is left is steep faces, which may together hold it up.
    slide(down, true);
    if (isGrounded() && Math.abs(target.y - body.centre.y) > REMOTE_GAP) ground.hasPlane = false;
  }
  if (platform > 0 && ground.mesh !== platform) ground.hasPlane = false;
  if (!ground.hasPlane) standOnHead(stage, character);
  copyVec3(body.centre, target);
}

/** A held body has the support that the host says, though its feet may dangle or rest on a floor. */
function probeHeld(stage: Stage, character: Character, move: RemoteMove, isSupported: boolean): void {
  const { ground } = resolve;
  if (move.isPlacement || isGrounded() !== isSupported) probeSample(stage, character, move.platform);
  if (isGrounded() === isSupported) return;
  ground.hasPlane = isSupported;
  ground.mesh = move.platform;
  ground.triangle = 0;
  copyVec3(ground.normal, UP);
}

/** A straight line between two places on the ground cuts through stairs and crests. */
function followGround(): void {
  const { ground } = resolve;
  const isOnFace = feelForFooting(SKIN, SKIN) && Math.abs(footing.rest.y - target.y) <= SKIN;
  if (ground.mesh === 0 || !(isOnFace || feelForFooting(body.step / 2, body.step))) return;
  takeFooting();
  body.centre.y = footing.rest.y;
}

/** A sample is older than the platforms' poses, so only meshes of its own frame lie round it as they did on the host. */
function keepToFrame({ scene }: Stage, { platform }: RemoteMove): void {
  if (platform === 0) {
    ignoreMoving(true);
    return;
  }
  noStillMeshes.version = scene.version;
  noStillMeshes.layers = focus.layers;
  beginFocus(scene, noStillMeshes, focus.layers);
}

/** Runs the features' first phase and fills the resolve. `commitRemote` must follow. */
export function resolveRemote(stage: Stage, character: Character, move: RemoteMove): void {
  const { state, settings } = character;
  openStep(stage, character);
  if (!move.isPlacement) {
    step.seconds = 1 / stage.tickRate;
    character.rig?.start();
  }

  loadBody(stage, character);
  keepToFrame(stage, move);
  // Whether it flies off an edge was the host's to decide.
  body.velocity = STILL;
  copyVec3(target, move.position).y += settings.radius;
  copyVec3(body.centre, target);
  copyVec3(state.velocity, move.velocity);
  if (move.held) probeHeld(stage, character, move, move.held.isSupported);
  else if (move.kind === "sample") probeSample(stage, character, move.platform);
  else if (state.support === "ground") followGround();

  copyVec3(resolve.wanted, move.position);
  copyVec3(resolve.position, body.centre).y -= settings.radius;
  resolve.isPlacement = move.isPlacement;
  resolve.hasStood = false;
  if (move.isPlacement) resolve.pathEnd = 0;
  extendPath(resolve, body.centre);
}

/** Commits what `resolveRemote` found, measures the body's speed, and lets its features answer. */
export function commitRemote(stage: Stage, character: Character, move: RemoteMove): void {
  const { state } = character;
  zeroVec3(state.groundVelocity);
  commit(stage, character, resolve);

  zeroVec3(own);
  if (state.support === "ground" && !move.held) findConveyorVelocity(own, stage, character);
  state.velocity.x -= own.x;
  state.velocity.z -= own.z;
  own.x = (move.velocity.x - own.x) / stage.tickRate;
  own.z = (move.velocity.z - own.z) / stage.tickRate;
  // Rounded positions never quite cancel a conveyor.
  if (own.x * own.x + own.z * own.z < (REMOTE_GAP * REMOTE_GAP) / 16) zeroVec3(own);
  measureSpeed(character, own, stage.tickRate);
  // Features answer a held body as they do on the host, so that one in a seat is not shown falling.
  state.hold = move.held?.hold ?? "remote";
  character.rig?.finish();
  state.hold = "remote";
  stage.probe?.(character, resolve, "finished");
}
