import type { ThreeElements } from "@react-three/fiber";
import { type ReactNode, Suspense, useLayoutEffect } from "react";
import type { Object3D } from "three";
import { type AddedLevel, addLevel, type LevelContents, removeLevel } from "../../index.ts";
import type { Spawn } from "../../level/index.ts";
import { extractLevel, hasTriangles } from "../three/collision.ts";
import { type Build, COMPONENT, isOwn, useCollider } from "./collider.ts";
import { useRuntime } from "./world.tsx";

/** For `<Level>`. */
export interface LevelProps extends Pick<ThreeElements["group"], "position" | "rotation" | "scale"> {
  /** Collision from `loadLevel`, in world space. The children are then only drawn. */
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

  const build: Build = (object, isEmpty) => {
    const level = data ?? (isEmpty ? null : extractLevel(object, { filter: isOwn }));
    if (!level) return () => {};
    if (data?.hidden) hideByName(object, new Set(data.hidden));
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

function hideByName(root: Object3D, names: ReadonlySet<string>): void {
  root.traverse((object) => {
    // A glTF node with several materials becomes a group of meshes, and only the group keeps the node's name.
    const name = object.userData.name ?? object.parent?.userData.name ?? object.name;
    if (hasTriangles(object) && names.has(name)) object.layers.disableAll();
  });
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
