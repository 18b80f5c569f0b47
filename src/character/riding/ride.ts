// What moving meshes do to a body: they carry it, turn it, lift it, push it aside, or crush it.

import { createPose, isSamePose, mixPoses, rotateVec3, toLocal, toWorld } from "../../base/pose.ts";
import { type Bearing, findYaw, TURN } from "../../base/trig.ts";
import { addVec3, copyVec3, dot, isZeroVec3, lengthOf, subtractVec3, vec3, zeroVec3 } from "../../base/vector.ts";
import { ignoreMoving } from "../../collision/candidates.ts";
import { createContact, findDeepest } from "../../collision/closest.ts";
import { createDropHit, dropSphere } from "../../collision/drop.ts";
import type { Mesh, MeshMotion } from "../../collision/mesh.ts";
import { poseMesh } from "../../collision/scene.ts";
import { findGroundMesh } from "../cache.ts";
import type { Character } from "../character.ts";
import { isOnMover } from "../phases/ground.ts";
import { MAX_SPEED } from "../settings.ts";
import { isGrounded, SKIN } from "../solver/body.ts";
import { escapeOverlap, isInSolid, pushOut } from "../solver/escape.ts";
import { aimForLanding } from "../solver/footing.ts";
import { copyGround, createGround, extendPath } from "../solver/resolve.ts";
import type { Solver } from "../solver/solver.ts";
import { sweep } from "../solver/sweep.ts";
import type { Stage } from "../stage.ts";
import { findCrusher, releaseFrom, reportCrush, watchForSqueeze } from "./crush.ts";
import { addMeshVelocity } from "./mesh-velocity.ts";
import { createPoses, findPoses, type Poses } from "./poses.ts";

const NOWHERE = vec3();
const FORWARD = vec3(0, 0, 1);
/** Meshes move at most a radius divided by this at a time. */
const PARTS_PER_RADIUS = 3;
/** Radii. No tick leaves a body that is not crushed this deep in a mesh. */
const MIN_BURIAL = 0.1;

/** The part of the tick being run, and how far the ground carries the body in it. */
const part = { seconds: 0, carry: vec3(), hasPushed: false };
/** The floor that last lifted a body in the air. */
const floor = createGround();
const hit = createDropHit();
const poses = createPoses();
const partPose = createPose();
const seat = vec3();
const carriedTo = vec3();
const carriedFrom = vec3();
const before = vec3();
const tickStart = vec3();
const contact = createContact();
const probe = vec3();
const bearing: Bearing = { yaw: 0, x: 0, z: 0 };

/** Turns a rider by as much as its mesh turns about the vertical in this tick. */
function turnWithMesh({ state }: Character, { from, to }: Poses): void {
  const a = from.rotation;
  const b = to.rotation;
  if (a.x === b.x && a.y === b.y && a.z === b.z && a.w === b.w) return;
  rotateVec3(probe, rotateVec3(probe, FORWARD, a, -1), b);
  bearing.x = probe.x;
  bearing.z = probe.z;
  findYaw(bearing);
  const yaw = state.yaw + bearing.yaw;
  state.yaw = yaw - TURN * Math.round(yaw / TURN);
}

function notePushingFloor({ scene, solver }: Stage): void {
  const { body, pushWalls } = solver;
  for (let i = 0; i < pushWalls.count; i++) {
    const { normal, mesh, triangle } = pushWalls.items[i];
    if (normal.y < body.walkableY || !scene.byId.get(mesh)?.motion) continue;
    copyVec3(floor.normal, normal);
    floor.mesh = mesh;
    floor.triangle = triangle;
  }
}

/** A one-way floor pushes nothing, but it picks up a body that was above it before this part. */
function catchOnOneWay(stage: Stage): void {
  const { solver } = stage;
  const { body, drop, candidates } = solver;
  const { centre } = body;
  aimForLanding(solver, centre, centre);
  drop.x = centre.x;
  drop.z = centre.z;
  drop.step = body.radius;
  drop.cap = Infinity;
  drop.walkableOnly = true;
  const mesh = dropSphere(candidates, hit, drop) ? stage.scene.byId.get(hit.mesh) : undefined;
  if (!mesh?.oneWay || !mesh.motion || hit.y <= centre.y) return;
  zeroVec3(probe);
  addMeshVelocity(probe, stage, mesh, hit.point);
  if (hit.y - centre.y > (dot(probe, hit.face) / hit.face.y) * part.seconds + SKIN) return;
  centre.y = hit.y;
  copyVec3(floor.normal, hit.face);
  floor.mesh = hit.mesh;
  floor.triangle = hit.triangle;
}

/** A body in the air has landed if a floor lifted it further than it would have risen by itself. */
function landOnRisingFloor({ body, resolve, ride }: Solver, { state }: Character): void {
  const { seconds, gravity } = body;
  // One that holds on to a mesh rises with it.
  if (state.carrier !== 0) floor.mesh = 0;
  if (floor.mesh > 0 && ride.lift < (state.velocity.y - (gravity * seconds) / 2) * seconds) return;
  ride.lift = 0;
  if (floor.mesh === 0) return;
  floor.hasPlane = true;
  floor.contactDrop = floor.normal.y * body.radius;
  floor.onEdge = true;
  copyGround(resolve.ground, floor);
}

/** Takes the body through one part of the tick, or leaves it where it is if it has nowhere to go. */
function followPart(stage: Stage): void {
  const { solver } = stage;
  const { body, resolve, pushWalls, ride } = solver;
  const { centre } = body;
  copyVec3(before, centre);
  addVec3(centre, centre, part.carry);
  if (!isGrounded(solver) && !ride.crusher) catchOnOneWay(stage);
  if (!pushOut(solver)) {
    // Ground that cannot take the body along slides out from under it.
    copyVec3(centre, before);
    if (!pushOut(solver)) {
      ride.crusher ??= findCrusher(stage);
      return;
    }
  }
  extendPath(resolve, centre);
  part.hasPushed ||= pushWalls.count > 0;
  if (isGrounded(solver)) return;
  ride.lift += centre.y - before.y;
  notePushingFloor(stage);
}

/** Moves the meshes through the tick in parts, so that a fast one can neither pass through the body nor lose it. */
function followMeshes(stage: Stage, character: Character): void {
  const { body, ride, candidates } = stage.solver;
  const ground = character.state.support === "ground" ? findGroundMesh(stage, character) : null;
  if (ground) poseMesh(stage.scene, ground);
  const moves = ground?.motion && !isSamePose(ground.motion.from, ground.motion.to);
  const motion = moves ? findPoses(poses, stage.scene, ground.motion as MeshMotion) : null;
  const parts = Math.max(1, Math.ceil((PARTS_PER_RADIUS * ride.travel) / body.radius));
  if (motion) {
    toLocal(seat, copyVec3(carriedFrom, body.centre), motion.from);
    turnWithMesh(character, motion);
  }
  part.seconds = body.seconds / parts;

  for (let done = 1; done <= parts; done++) {
    candidates.progress = done / parts;
    ignoreMoving(candidates, ride.crusher !== null);
    if (motion && ground !== ride.crusher) {
      toWorld(
        carriedTo,
        seat,
        done === parts ? motion.to : mixPoses(partPose, motion.from, motion.to, candidates.progress),
      );
      subtractVec3(part.carry, carriedTo, carriedFrom);
      copyVec3(carriedFrom, carriedTo);
    } else zeroVec3(part.carry);
    followPart(stage);
  }
  if (ride.crusher) ignoreMoving(candidates, false);
}

/** A solid that holds the body as the tick begins did not get there by pushing: it was added or teleported round it. */
function escapeMovingSolids(solver: Solver): void {
  const { candidates } = solver;
  candidates.progress = 0;
  if (!isInSolid(solver)) return;
  ignoreMoving(candidates, false);
  escapeOverlap(solver);
}

/** Nor did one that the body was partly in by then. That is dearer to find out, so it waits until the body is jammed. */
function escapeCrushingSolid(solver: Solver): void {
  const { body, candidates, ride } = solver;
  copyVec3(before, body.centre);
  copyVec3(body.centre, tickStart);
  candidates.progress = 0;
  ignoreMoving(candidates, false);
  const wasIn = findDeepest(candidates, contact, body) && contact.depth > MIN_BURIAL * body.radius;
  candidates.progress = 1;
  ignoreMoving(candidates, false);
  if (wasIn && contact.mesh === ride.crusher?.id && escapeOverlap(solver)) ride.crusher = null;
  else copyVec3(body.centre, before);
}

/** Lets the meshes near a body act on it for one tick. */
export function rideMeshes(stage: Stage, character: Character): void {
  const { solver } = stage;
  const { body, pushWalls, ride } = solver;
  const { state } = character;
  const crushedBefore = stage.scene.byId.get(state.crushedBy) ?? null;
  ride.travel = Math.min(ride.travel, MAX_SPEED * body.seconds);
  ride.crusher = crushedBefore;
  part.hasPushed = false;
  floor.mesh = 0;
  if (crushedBefore) poseMesh(stage.scene, crushedBefore);
  else if (stage.scene.solids) escapeMovingSolids(solver);
  copyVec3(tickStart, body.centre);
  followMeshes(stage, character);
  if (!crushedBefore && ride.crusher?.source.solid) escapeCrushingSolid(solver);
  landOnRisingFloor(solver, character);

  const mesh = ride.crusher;
  if (mesh && releaseFrom(stage, mesh)) ride.crusher = null;
  if (mesh && (ride.crusher || !crushedBefore)) reportCrush(stage, character, mesh);
  const pusher = mesh ?? (pushWalls.count > 0 ? findCrusher(stage) : null);
  watchForSqueeze(
    stage,
    character,
    pusher ?? (isOnMover(stage, character) ? findGroundMesh(stage, character) : null),
    pusher !== null,
  );
  // A push may have left it above or below its footing.
  if (part.hasPushed && !ride.crusher && isGrounded(solver) && state.support === "ground") sweep(solver, NOWHERE);
}

export function followCarrier({ scene, solver }: Stage, character: Character): void {
  const { state } = character;
  const mesh = scene.byId.get(state.carrier);
  if (!mesh?.motion || state.support === "ground" || state.crushedBy !== 0) return;
  poseMesh(scene, mesh);
  const motion = findPoses(poses, scene, mesh.motion);
  const { from, to } = motion;
  if (isSamePose(from, to)) return;
  // The mesh may have pushed it part of the way already.
  toWorld(carriedTo, toLocal(seat, state.position, from), to).y += character.settings.radius;
  sweep(solver, subtractVec3(carriedTo, carriedTo, solver.body.centre));
  solver.ride.lift = 0;
  turnWithMesh(character, motion);
}

/** An attached body goes where its mesh goes, through anything. */
export function carrySeated(stage: Stage, character: Character, mesh: Mesh): void {
  const { body, resolve } = stage.solver;
  const { state } = character;
  if (!mesh.motion) return;
  poseMesh(stage.scene, mesh);
  const motion = findPoses(poses, stage.scene, mesh.motion);
  toWorld(state.position, state.anchor, motion.to);
  copyVec3(body.centre, state.position).y += character.settings.radius;
  extendPath(resolve, body.centre);
  // One who tilts with its seat has been turned already.
  if (!state.tiltsWithSeat) turnWithMesh(character, motion);
  zeroVec3(state.groundVelocity);
  addMeshVelocity(state.groundVelocity, stage, mesh, state.position);
  stage.solver.ride.travel = lengthOf(state.groundVelocity) * body.seconds;
  watchForSqueeze(stage, character, mesh, !isZeroVec3(state.groundVelocity));
}
