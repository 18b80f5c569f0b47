import { useFrame } from "@react-three/fiber";
import { type RefObject, useEffect, useRef } from "react";
import type { Group, InstancedMesh, Object3D } from "three";
import { hasTriangles } from "../three/collision.ts";
import { useOwned, useRaise } from "./owned.ts";
import { ORDER } from "./world.tsx";

/** Puts an object's collision into the world, and returns what takes it out. `isEmpty` means that it has no meshes. */
export type Build = (object: Object3D, isEmpty: boolean) => () => void;

interface Built {
  /** Sums of which meshes it was built from, and of where they were. */
  meshes: number;
  places: string;
  remove?(): void;
}

const FNV_PRIME = 16_777_619;

/** Changes when a mesh comes, goes or gets other geometry. It is 0 for no meshes. */
function sumMeshes(object: Object3D, sum = 0): number {
  let total = sum;
  if (hasTriangles(object)) {
    const { id, geometry, count = 1 } = object as InstancedMesh;
    total = Math.imul(Math.imul(Math.imul(total ^ id, FNV_PRIME) ^ geometry.id, FNV_PRIME) ^ count, FNV_PRIME) | 1;
  }
  for (const child of object.children) if (isOwn(child)) total = sumMeshes(child, total);
  return total;
}

function listPlaces({ name, position, quaternion, scale, children }: Object3D): string {
  return [
    name,
    position.toArray(),
    quaternion.toArray(),
    scale.toArray(),
    children.filter(isOwn).map(listPlaces),
  ].join();
}

/** False for a level, platform or character inside another, which looks after itself. */
export function isOwn({ userData }: Object3D): boolean {
  return userData.isSurefootComponent !== true;
}

/** The `userData` of each component's outer group. */
export const COMPONENT = { isSurefootComponent: true };

/**
 * Keeps the world's collision in step with a group. It is built at the start of a frame, when children have had their
 * effects, and old and new are swapped between two ticks. Places are compared only after a render, so that
 * decoration that spins does not cause a rebuild in every frame.
 */
export function useCollider(build: Build, keys: readonly unknown[]): RefObject<Group | null> {
  const group = useRef<Group>(null);
  const built = useRef<Built>({ meshes: Number.NaN, places: "" }).current;
  const hasRendered = useRef(true);
  const lastKeys = useRef(keys);
  const raise = useRaise();
  const isMounted = useRef(false);

  useOwned(() => {
    isMounted.current = true;
  }, () => {
    built.remove?.();
    Object.assign(built, { meshes: Number.NaN, remove: undefined });
    isMounted.current = false;
  }, []);
  useEffect(() => {
    hasRendered.current = true;
    if (keys.some((key, i) => !Object.is(key, lastKeys.current[i]))) built.meshes = Number.NaN;
    lastKeys.current = keys;
  });

  useFrame(() => {
    if (!group.current || !isMounted.current) return;
    const meshes = sumMeshes(group.current);
    if (meshes === built.meshes && !hasRendered.current) return;
    hasRendered.current = false;
    const places = listPlaces(group.current);
    if (meshes === built.meshes && places === built.places) return;
    Object.assign(built, { meshes, places });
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
