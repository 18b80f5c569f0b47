// Finds the colliders that a game has changed, without asking each of thousands in every tick. Rapier keeps such a list
// but does not show it, so the calls through which its classes change a collider or a body are wrapped.
import type * as Rapier from "@dimforge/rapier3d-compat";
import { wrapMethod } from "./stepping.ts";

export interface Changes {
  readonly physics: Rapier.World;
  /** Those that were made, changed or removed since they were last followed. */
  readonly changed: Set<Rapier.Collider>;
  /** Those since Rapier's last step. Some changes, such as enabling a body, reach a collider only in the next. */
  readonly unstepped: Set<Rapier.Collider>;
  /** Those that were made since that step, which Rapier's queries miss. */
  readonly made: Set<Rapier.Collider>;
  /** Null once a body has come, gone or changed its type. */
  dynamicBodies: Rapier.RigidBody[] | null;
  stop(): void;
}

/** Of Rapier's raw sets. Each takes a handle first. They are patterns, so that what a later Rapier adds is heard too. */
const COLLIDER_SETTER = /^co(Set|PropagateVoxel|CombineVoxel)/;
/** Those left out are called often, and move only bodies that are looked at in every tick. */
const BODY_SETTER = /^rbSet(?!Linvel|Angvel|NextKinematic)/;
/** Paths from a Rapier world. Were one renamed, its changes would go unheard. */
const INTERNALS = [
  "physicsPipeline.step",
  "colliders.map.set",
  "colliders.map.delete",
  "colliders.raw.coSetTranslation",
  "colliders.raw.coSetShape",
  "bodies.map.set",
  "bodies.map.delete",
  "bodies.raw.rbSetTranslation",
  "bodies.raw.rbSetBodyType",
];

const handleBits = /* @__PURE__ */ new DataView(new ArrayBuffer(8));

/** A collider's place in `forEachCollider`. A handle is a float whose low 32 bits are that. */
function findPlace({ handle }: Rapier.Collider): number {
  handleBits.setFloat64(0, handle);
  return handleBits.getUint32(4);
}

function noteCollider({ changed, unstepped }: Changes, collider: Rapier.Collider | null): void {
  if (!collider) return;
  changed.add(collider);
  unstepped.add(collider);
}

function noteBody(changes: Changes, body: Rapier.RigidBody | null): void {
  if (body) for (let i = body.numColliders(); i-- > 0; ) noteCollider(changes, body.collider(i));
}

function listMethods(owner: object, pattern: RegExp): string[] {
  return Object.getOwnPropertyNames(Object.getPrototypeOf(owner)).filter((name) => pattern.test(name));
}

/** Throws unless a Rapier world has all that is wrapped. */
export function checkInternals(physics: Rapier.World): void {
  for (const path of INTERNALS) {
    const method = path.split(".").reduce<unknown>((owner, key) => Reflect.get(Object(owner), key), physics);
    if (typeof method === "function") continue;
    throw new TypeError(
      `connectRapier: this Rapier world has no ${path}, so its changes cannot be followed. ` +
        "Pass one that has not been freed, from @dimforge/rapier3d-compat 0.21, or update Surefoot.",
    );
  }
}

function wrapSets(changes: Changes): (() => void)[] {
  const { colliders, bodies } = changes.physics;
  const before = (owner: object, name: string, note: (handle: number) => void): (() => void) =>
    wrapMethod(owner, name, (call, handle) => {
      note(handle);
      return call();
    });
  const noteHandle = (handle: number): void => noteCollider(changes, colliders.get(handle));
  const forgetBodies = (): void => {
    changes.dynamicBodies = null;
  };
  const noteBodyHandle = (handle: number): void => noteBody(changes, bodies.get(handle));
  // Every collider and body that comes or goes, those of soft bodies included, passes through its set's map.
  const [colliderMap, bodyMap] = [colliders, bodies].map((set): object => Reflect.get(set, "map"));
  return [
    ...listMethods(colliders.raw, COLLIDER_SETTER).map((name) => before(colliders.raw, name, noteHandle)),
    ...listMethods(bodies.raw, BODY_SETTER).map((name) => before(bodies.raw, name, noteBodyHandle)),
    before(colliderMap, "delete", noteHandle),
    wrapMethod(colliderMap, "set", (call, handle) => {
      call();
      noteHandle(handle);
      changes.made.add(colliders.get(handle) as Rapier.Collider);
    }),
    before(bodies.raw, "rbSetBodyType", forgetBodies),
    before(bodyMap, "set", forgetBodies),
    before(bodyMap, "delete", forgetBodies),
  ];
}

/** At first, every collider counts as just made. */
export function watchChanges(physics: Rapier.World): Changes {
  const [changed, unstepped, made] = [0, 1, 2].map(() => new Set(physics.colliders.getAll()));
  const stop = (): void => {
    for (const unwrap of unwraps.reverse()) unwrap();
  };
  const changes: Changes = { physics, changed, unstepped, made, dynamicBodies: null, stop };
  const unwraps = wrapSets(changes);
  return changes;
}

/** Call it after each of Rapier's steps. */
export function noteStep({ changed, unstepped, made }: Changes): void {
  if (unstepped.size === 0) return;
  for (const collider of unstepped) changed.add(collider);
  unstepped.clear();
  made.clear();
}

/** In Rapier's order, by which equal bodies are numbered. Some may have been removed. */
export function listChanged({ changed }: Changes): Rapier.Collider[] {
  return [...changed].sort((a, b) => findPlace(a) - findPlace(b));
}

/** In Rapier's order. */
export function listDynamicBodies(changes: Changes): readonly Rapier.RigidBody[] {
  changes.dynamicBodies ??= changes.physics.bodies.getAll().filter((body) => body.isDynamic());
  return changes.dynamicBodies;
}
