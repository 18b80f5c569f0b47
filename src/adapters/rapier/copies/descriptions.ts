// Makes a trimesh collider and its body without importing Rapier. The game's copy of Rapier may not be the one that an
// import would find, as under @react-three/rapier, and one copy's shapes mean nothing to another.
import type * as Rapier from "@dimforge/rapier3d-compat";
import { createPose } from "../../../base/pose.ts";

type Fields<Class> = {
  [Key in keyof Class as Class[Key] extends (...all: never[]) => unknown ? never : Key]: Class[Key];
};
type RawShape = ReturnType<Rapier.Shape["intoRaw"]>;

export const ALL_GROUPS = 0xffff_ffff;

/** `TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED`. Without it a sliding crate trips on the edges between triangles. */
const SMOOTH_AND_TWO_SIDED = 0b10_1001_0000;
const KINEMATIC_BY_VELOCITY = 3;
/** `ActiveCollisionTypes.DEFAULT`. */
const WITH_DYNAMIC_BODIES = 0b1111;
/** A threshold for events that are off. A collider has no user data, and this survives in Rapier's snapshots. */
const MARK = 0x5f_00_07;

export function isMarkedAsCopy(collider: Rapier.Collider): boolean {
  return collider.contactForceEventThreshold() === MARK;
}

/** Rapier's defaults, for a soup of three corners a triangle. `sample` is any shape from the game's Rapier. */
export function describeTrimesh(vertices: Float32Array, sample: Rapier.Shape): Rapier.ColliderDesc {
  const raw = sample.intoRaw();
  const maker = raw.constructor as unknown as { trimesh(...parts: [Float32Array, Uint32Array, number]): RawShape };
  raw.free();
  const indices = new Uint32Array(vertices.length / 3).map((_, corner) => corner);
  const { position, rotation } = createPose();
  const fields: Fields<Rapier.ColliderDesc> = {
    shape: { intoRaw: () => maker.trimesh(vertices, indices, SMOOTH_AND_TWO_SIDED) } as Rapier.Shape,
    enabled: true,
    isSensor: false,
    translation: position,
    rotation,
    massPropsMode: 0,
    density: 0,
    mass: 0,
    centerOfMass: position,
    principalAngularInertia: position,
    angularInertiaLocalFrame: rotation,
    friction: 0.5,
    restitution: 0,
    frictionCombineRule: 0,
    restitutionCombineRule: 0,
    collisionGroups: ALL_GROUPS,
    solverGroups: ALL_GROUPS,
    activeCollisionTypes: WITH_DYNAMIC_BODIES,
    activeEvents: 0,
    activeHooks: 0,
    contactForceEventThreshold: MARK,
    contactSkin: 0,
  };
  return fields as Rapier.ColliderDesc;
}

/** Rapier's defaults, for a kinematic body that is driven by its velocity. */
export function describeCarrier(): Rapier.RigidBodyDesc {
  const { position: none, rotation } = createPose();
  const fields: Fields<Rapier.RigidBodyDesc> = {
    status: KINEMATIC_BY_VELOCITY,
    enabled: true,
    translation: none,
    rotation,
    linvel: none,
    angvel: none,
    linearDamping: 0,
    angularDamping: 0,
    gravityScale: 1,
    mass: 0,
    massOnly: false,
    centerOfMass: none,
    principalAngularInertia: none,
    angularInertiaLocalFrame: rotation,
    translationsEnabledX: true,
    translationsEnabledY: true,
    translationsEnabledZ: true,
    rotationsEnabledX: true,
    rotationsEnabledY: true,
    rotationsEnabledZ: true,
    canSleep: true,
    sleeping: false,
    ccdEnabled: false,
    softCcdPrediction: 0,
    dominanceGroup: 0,
    additionalSolverIterations: 0,
    additionalPgsIterations: 0,
  };
  return fields as Rapier.RigidBodyDesc;
}
