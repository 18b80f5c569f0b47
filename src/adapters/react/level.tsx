import { type ThreeElements, useFrame } from "@react-three/fiber";
import { type ReactNode, Suspense, useLayoutEffect, useRef } from "react";
import { type AddedLevel, addLevel, type LevelContents, removeLevel } from "../../index.ts";
import type { Spawn } from "../../level/index.ts";
import { extractLevel } from "../three/collision.ts";
import { createLevelView, type LevelView, updateLevelView } from "../three/level-view.ts";
import { type Build, COMPONENT, isOwn, useCollider } from "./collider.ts";
import { ORDER, useRuntime } from "./world.tsx";

/** For `<Level>`. */
export interface LevelProps extends Pick<ThreeElements["group"], "position" | "rotation" | "scale"> {
  /** Collision from `loadLevel`, in world space. The children are then only drawn, and move with its platforms. */
  data?: LevelContents & { spawns?: readonly Spawn[]; hidden?: readonly string[] };
  /** Drawn while the children are suspended. */
  fallback?: ReactNode;
  /** The world runs on while this loads, as for a distant part of a large level. Default false. */
  background?: boolean;
  /** Called each time that it has been put into the world. */
  onReady?(level: AddedLevel): void;
  /** What is drawn, and made solid. */
  children?: ReactNode;
}

/** Makes its children solid. Names and properties mark them as they do in a level file. */
export function Level({ data, fallback, background, onReady, children, ...place }: LevelProps): ReactNode {
  const runtime = useRuntime("<Level>");
  const { world, levels } = runtime;
  const view = useRef<LevelView>(null);

  const build: Build = (object, isEmpty) => {
    const level = data ?? (isEmpty ? null : extractLevel(object, { filter: isOwn }));
    if (!level) return () => {};
    const added = addLevel(world, level);
    const shown = data ? createLevelView(world, data, added, object) : null;
    view.current = shown;
    levels.set(added, level.spawns ?? []);
    runtime.hasHadLevel = true;
    onReady?.(added);
    return () => {
      removeLevel(world, added);
      levels.delete(added);
      if (view.current === shown) view.current = null;
    };
  };
  const group = useCollider(build, [runtime, data]);
  useFrame(() => view.current && updateLevelView(view.current), ORDER.draw);

  const waiting = (
    <group userData={COMPONENT}>
      {!background && <Loading />}
      {fallback}
    </group>
  );
  return (
    <group userData={COMPONENT}>
      <group ref={group} {...place}>
        <Suspense fallback={waiting}>{children}</Suspense>
      </group>
    </group>
  );
}

function Loading(): null {
  const runtime = useRuntime("<Level>");
  useLayoutEffect(() => {
    runtime.loading++;
    return () => {
      runtime.loading--;
    };
  }, [runtime]);
  return null;
}
