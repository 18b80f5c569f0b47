// Weight is a force that lasts through Rapier's step. As an impulse, it would make a crate creep along the floor.
// It is there only during the step, so the game neither sees it nor resets it with its own forces.

import type * as Rapier from "@dimforge/rapier3d-compat";
import { dot, scaleVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { getGravity } from "../../character/stage.ts";
import { findDynamicMirror, type Mirrors } from "./mirror.ts";

/** The game's own force and torque on each body that bears a character. */
export type Loads = Map<Rapier.RigidBody, { readonly force: Vec3; readonly torque: Vec3 }>;

/** Rapier's solver shakes a body that bears many times its own mass. */
const MAX_LOAD = 5;
/** Metres in a tick. */
const STILL = 1e-4;

const weight = vec3();

export function weighOnGround(mirrors: Mirrors, loads: Loads, character: Character, mass: number): void {
  const { state, view } = character;
  const collider = findDynamicMirror(mirrors, state.groundMesh)?.collider;
  const body = collider?.parent();
  if (!collider || !body || state.hold !== "free") return;
  if (!loads.has(body)) loads.set(body, { force: body.userForce(), torque: body.userTorque() });
  scaleVec3(weight, state.up, -Math.min(mass, MAX_LOAD * body.mass()) * getGravity(mirrors.world, character));
  // A body may sleep under a character that stands still.
  const wakes = state.speed > 0 || Math.abs(dot(view.position, state.up) - dot(state.position, state.up)) > STILL;
  body.addForceAtPoint(weight, collider.projectPoint(state.position, true)?.point ?? state.position, wakes);
}

export function liftLoads(loads: Loads): void {
  for (const [body, { force, torque }] of loads) {
    body.resetForces(false);
    body.resetTorques(false);
    body.addForce(force, false);
    body.addTorque(torque, false);
  }
  loads.clear();
}
