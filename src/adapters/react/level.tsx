import type { ThreeElements } from "@react-three/fiber";
import { type ReactNode, Suspense, useLayoutEffect } from "react";
import { type AddedLevel, addLevel, type LevelContents, removeLevel } from "../../index.ts";
import type { Spawn } from "../../level/index.ts";
import { levelFromObject } from "../three/collision.ts";
import { type Build, COMPONENT, isOwn, useCollider } from "./collider.ts";
import { useRuntime } from "./world.tsx";

export interface LevelProps extends Pick<ThreeElements["group"], "position" | "rotation" | "scale"> {
  /** Collision from `loadLevel`, in world space. The children are then only drawn. */
  data?: LevelContents & { spawns?: readonly Spawn[] };
  /** Drawn while the children are suspended. */
  fallback?: ReactNode;
  /** The world runs on while this loads, as for a distant part of a large level. Default false. */
  background?: boolean;
  /** Called each time that it has been put into the world. */
  onReady?(level: AddedLevel): void;
  children?: ReactNode;
}

/** Makes its children solid. Names and properties mark them as they do in a level file. */
export function Level({ data, fallback, background, onReady, children, ...place }: LevelProps): ReactNode {
  const runtime = useRuntime("<Level>");
  const { world, levels } = runtime;

  const build: Build = (object, isEmpty) => {
    const level = data ?? (isEmpty ? null : levelFromObject(object, { filter: isOwn }));
    if (!level) return () => {};
    const added = addLevel(world, level);
    levels.set(added, level.spawns ?? []);
    runtime.hasHadLevel = true;
    onReady?.(added);
    return () => {
      removeLevel(world, added);
      levels.delete(added);
    };
  };
  const group = useCollider(build, [runtime, data]);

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
