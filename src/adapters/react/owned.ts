import { useEffect, useRef, useState } from "react";

interface Owned<Value> {
  readonly value: Value;
  readonly keys: readonly unknown[];
  isWanted: boolean;
  readonly dispose: (value: Value) => void;
}

/**
 * Makes something when a component mounts or `keys` change, and gives it once it exists. StrictMode and hot reload
 * clean up effects only to run them again at once, so disposal waits a moment, and the same thing lives on.
 */
export function useOwned<Value>(
  create: () => Value,
  dispose: (value: Value) => void,
  keys: readonly unknown[],
): Value | null {
  const held = useRef<Owned<Value> | null>(null);
  const [shown, setShown] = useState<Owned<Value> | null>(null);
  const isFor = (owned: Owned<Value>): boolean =>
    owned.keys.length === keys.length && owned.keys.every((key, i) => Object.is(key, keys[i]));

  function release(): void {
    held.current?.dispose(held.current.value);
    held.current = null;
  }

  // Not a layout effect: those are also cleaned up while Suspense hides a component, which may be for long.
  useEffect(() => {
    if (held.current && !isFor(held.current)) release();
    held.current ??= { value: create(), keys, isWanted: true, dispose };
    const owned = held.current;
    owned.isWanted = true;
    if (owned !== shown) setShown(owned);
    return () => {
      owned.isWanted = false;
      queueMicrotask(() => {
        if (held.current === owned && !owned.isWanted) release();
      });
    };
  });
  return shown && isFor(shown) ? shown.value : null;
}

/** A function that hands an error from the frame loop to the nearest error boundary. */
export function useRaise(): (error: unknown) => void {
  const [, setState] = useState(null);
  return (error) =>
    setState(() => {
      throw error;
    });
}

/** Calls back with the names of the props that a render changed, so that it does not undo what the game has set. */
export function useChangedProps<Target>(
  target: Target | null,
  props: Record<string, unknown>,
  apply: (target: Target, names: string[]) => void,
): void {
  const before = useRef(props);
  useEffect(() => {
    if (!target) return;
    const names = Object.keys({ ...before.current, ...props }).filter((name) => props[name] !== before.current[name]);
    before.current = props;
    if (names.length > 0) apply(target, names);
  });
}
