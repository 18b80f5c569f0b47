import { useFrame } from "@react-three/fiber";
import { type RefObject, useLayoutEffect, useRef } from "react";
import type { Group } from "three";
import { useOwned, useRaise } from "../owned.ts";
import { ORDER } from "../world.tsx";
import { createTracker, disposeTracker, type Tracker, type TrackerOptions, updateTracker } from "./tracker.ts";

interface Built {
  tracker: Tracker | null;
  keys: readonly unknown[];
  hasFailed: boolean;
}

/**
 * Keeps the world's collision in step with a group, and starts afresh when `keys` change. It is built at the start of a
 * frame, when children have had their effects, and old and new are swapped between two ticks.
 */
export function useCollider(options: TrackerOptions, keys: readonly unknown[]): RefObject<Group | null> {
  const group = useRef<Group>(null);
  const raise = useRaise();
  const built = useOwned<Built>(
    () => ({ tracker: null, keys, hasFailed: false }),
    ({ tracker }) => tracker && disposeTracker(tracker),
    [],
  );

  useLayoutEffect(() => {
    if (built?.tracker) built.tracker.hasRendered = true;
  });

  useFrame(() => {
    if (!group.current || !built || built.hasFailed) return;
    const old = built.tracker;
    const isSame = old && keys.every((key, i) => Object.is(key, built.keys[i]));
    if (old && !isSame) disposeTracker(old);
    const tracker = isSame ? old : createTracker(group.current, options);
    built.tracker = tracker;
    built.keys = keys;
    tracker.options = options;
    try {
      updateTracker(tracker);
    } catch (error) {
      built.hasFailed = true;
      raise(error);
    }
  }, ORDER.collision);
  return group;
}
