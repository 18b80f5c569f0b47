import { useFrame } from "@react-three/fiber";
import { type RefObject, useLayoutEffect, useRef } from "react";
import type { Group, InstancedMesh, Object3D } from "three";
import { createHash, type Hash, hashNumbers, hashToText } from "../../math/hash.ts";
import { hasTriangles } from "../three/nodes.ts";
import { useOwned, useRaise } from "./owned.ts";
import { ORDER } from "./world.tsx";

/** Puts an object's collision into the world, and returns what takes it out. `isEmpty` means that it has no meshes. */
export type Build = (object: Object3D, isEmpty: boolean) => () => void;

interface Built {
  /** `sumMeshes` when it was built, or null if it is to be built again. */
  meshes: number | null;
  keys: readonly unknown[];
  remove?(): void;
}

/** The `userData` of each component's outer group. */
export const COMPONENT = { isSurefootComponent: true };

const FNV_PRIME = 16_777_619;

/** False for a level, platform or character inside another, which looks after itself. */
export function isOwn({ userData }: Object3D): boolean {
  return userData.isSurefootComponent !== true;
}

/** Changes when a mesh comes, goes or gets other geometry. It is 0 for no meshes. */
function sumMeshes(object: Object3D, sum = 0): number {
  let total = sum;
  if (hasTriangles(object)) {
    const { id, geometry, count = 1 } = object as InstancedMesh;
    total = Math.imul(Math.imul(Math.imul(total ^ id, FNV_PRIME) ^ geometry.id, FNV_PRIME) ^ count, FNV_PRIME) || 1;
  }
  for (const child of object.children) if (isOwn(child)) total = sumMeshes(child, total);
  return total;
}

function hashPlaces(hash: Hash, { position, quaternion, scale, children }: Object3D): Hash {
  for (const part of [position, quaternion, scale]) hashNumbers(hash, part.toArray());
  for (const child of children) if (isOwn(child)) hashPlaces(hash, child);
  return hash;
}

function describePlaces(object: Object3D | null): string | null {
  return object && hashToText(hashPlaces(createHash(), object));
}

/**
 * Keeps the world's collision in step with a group. It is built at the start of a frame, when children have had their
 * effects, and old and new are swapped between two ticks.
 */
export function useCollider(build: Build, keys: readonly unknown[]): RefObject<Group | null> {
  const group = useRef<Group>(null);
  const raise = useRaise();
  const built = useOwned<Built>(
    () => ({ meshes: null, keys }),
    (old) => old.remove?.(),
    [],
  );

  // Only what a render moves counts, or decoration that spins would cause rebuild after rebuild.
  const placesBefore = describePlaces(group.current);
  useLayoutEffect(() => {
    if (!built) return;
    const isSame = keys.every((key, i) => Object.is(key, built.keys[i]));
    if (!isSame || describePlaces(group.current) !== placesBefore) Object.assign(built, { meshes: null, keys });
  });

  useFrame(() => {
    if (!group.current || !built) return;
    const meshes = sumMeshes(group.current);
    if (meshes === built.meshes) return;
    built.meshes = meshes;
    try {
      const remove = build(group.current, meshes === 0);
      built.remove?.();
      built.remove = remove;
    } catch (error) {
      raise(error);
    }
  }, ORDER.collision);
  return group;
}
