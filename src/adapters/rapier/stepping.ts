import type * as Rapier from "@dimforge/rapier3d-compat";

/**
 * Has `around` run each of Rapier's steps, which the game takes whenever it likes, and returns what stops that.
 * Rapier has no hook for this. Its pipeline is wrapped, not `World.step`, which a game may have bound already.
 */
export function wrapStep({ physicsPipeline: pipeline }: Rapier.World, around: (step: () => void) => void): () => void {
  const inner = pipeline.step;
  let isStopped = false;
  const outer: typeof inner = (...parts) => {
    if (isStopped) inner.apply(pipeline, parts);
    else around(() => inner.apply(pipeline, parts));
  };
  pipeline.step = outer;
  return () => {
    isStopped = true;
    if (pipeline.step === outer) pipeline.step = inner;
  };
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
