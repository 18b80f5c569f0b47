import type * as Rapier from "@dimforge/rapier3d-compat";

type Method = (...parameters: unknown[]) => unknown;

/** Has `around` run each call of one object's method, and returns what stops that. Others may wrap it too. */
export function wrapMethod(
  owner: object,
  name: string,
  around: (call: () => unknown, first: never) => unknown,
): () => void {
  const methods = owner as Record<string, Method>;
  const inner = methods[name];
  let isStopped = false;
  const outer: Method = (...parameters) => {
    const call = (): unknown => inner.apply(owner, parameters);
    return isStopped ? call() : around(call, parameters[0] as never);
  };
  methods[name] = outer;
  return () => {
    isStopped = true;
    if (methods[name] === outer) methods[name] = inner;
  };
}

/**
 * Has `around` run each of Rapier's steps, which the game takes whenever it likes, and returns what stops that.
 * Rapier has no hook for this. Its pipeline is wrapped, not `World.step`, which a game may have bound already.
 */
export function wrapStep({ physicsPipeline: pipeline }: Rapier.World, around: (step: () => void) => void): () => void {
  return wrapMethod(pipeline, "step", around);
}

/** Using a collider or its body after removal is a panic in WebAssembly, which ruins the whole Rapier world. */
export function isAlive(physics: Rapier.World, collider: Rapier.Collider): boolean {
  return physics.getCollider(collider.handle) === collider;
}

/** A world from `restoreSnapshot` names its first body as the parent of each collider that has none. */
export function correctParents({ colliders }: Rapier.World): void {
  colliders.forEach((collider) => {
    if (colliders.raw.coParent(collider.handle) === undefined) Reflect.set(collider, "_parent", null);
  });
}
