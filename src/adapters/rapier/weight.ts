// Weight is a force that lasts through Rapier's step. As an impulse, it would make a crate creep along the floor.
import type * as Rapier from "@dimforge/rapier3d-compat";
import type { Character } from "../../character/character.ts";
import { addVec3, subtractVec3, type Vec3, vec3 } from "../../math/vector.ts";
import type { Mirrors } from "./mirror.ts";

/** What characters have added to a body's own force and torque. */
interface Load {
  /** The y of the body's own force, before that. */
  readonly ownForce: number;
  newtons: number;
  readonly torque: Vec3;
}

export type Loads = Map<Rapier.RigidBody, Load>;

/** Rapier's solver shakes a body that bears many times its own mass. */
const MAX_LOAD = 5;
/** Metres in a tick. */
const STILL = 1e-4;
const NONE = vec3();

/** Takes back the forces of the last tick, unless the game has reset them already. */
export function liftLoads(loads: Loads): void {
  for (const [body, { ownForce, newtons, torque }] of loads) {
    if (!body.isValid() || body.userForce().y > ownForce - newtons / 2) continue;
    body.addForce(vec3(0, newtons, 0), false);
    body.addTorque(subtractVec3(torque, NONE, torque), false);
  }
  loads.clear();
}

export function weighOnGround({ world, byMesh }: Mirrors, loads: Loads, character: Character, mass: number): void {
  const { state, settings, view } = character;
  const collider = byMesh.get(state.groundMesh)?.collider;
  const body = collider?.parent();
  if (!collider || !body?.isDynamic()) return;
  const newtons = Math.min(mass, MAX_LOAD * body.mass()) * world.gravity * settings.gravityScale;
  const arm = subtractVec3(
    vec3(),
    collider.projectPoint(state.position, true)?.point ?? state.position,
    body.worldCom(),
  );
  const torque = vec3(arm.z * newtons, 0, -arm.x * newtons);
  const load = loads.get(body) ?? { ownForce: body.userForce().y, newtons: 0, torque: vec3() };
  loads.set(body, load);
  load.newtons += newtons;
  addVec3(load.torque, load.torque, torque);
  // A body may sleep under a character that stands still.
  const wakes = state.speed > 0 || Math.abs(view.position.y - state.position.y) > STILL;
  body.addForce(vec3(0, -newtons, 0), wakes);
  body.addTorque(torque, wakes);
}
