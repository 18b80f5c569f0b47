import { type ThreeElements, useFrame } from "@react-three/fiber";
import { type ReactNode, Suspense, useLayoutEffect, useRef } from "react";
import { checkNames, type OptionTable } from "../../base/options.ts";
import { type AddedLevel, addLevel, type LevelContents, removeLevel } from "../../index.ts";
import type { Spawn } from "../../level/index.ts";
import { createLevelView, type LevelView, updateLevelView } from "../three/level-view.ts";
import { useCollider } from "./collision/collider.ts";
import { COMPONENT, type Remainder } from "./collision/tracker.ts";
import { ORDER, useRuntime } from "./world.tsx";

/** For `<Level>`. */
export interface LevelProps extends Pick<ThreeElements["group"], "position" | "rotation" | "scale"> {
  /** Collision from `loadLevel`, in world space. The children are then only drawn, and move with its platforms. */
  data?: LevelContents & { spawns?: readonly Spawn[]; hidden?: readonly string[]; warnings?: readonly string[] };
  /** Drawn while the children are suspended. */
  fallback?: ReactNode;
  /** The world runs on while this loads, as for a distant part of a large level. Default false. */
  background?: boolean;
  /** Called each time that it has been put into the world. */
  onReady?(level: AddedLevel): void;
  /** What is drawn, and made solid. */
  children?: ReactNode;
}

const PROPS: OptionTable<LevelProps> = {
  data: { aka: "level" },
  position: {},
  rotation: {},
  scale: {},
  fallback: { aka: "placeholder" },
  background: {},
  onReady: { aka: "onLoad(ed)?" },
  children: {},
};

/** Makes its children solid. Names and properties mark them as they do in a level file. */
export function Level(props: LevelProps): ReactNode {
  checkNames("<Level>", props, PROPS);
  const { data, fallback, background, onReady, children, ...place } = props;
  const runtime = useRuntime("<Level>");
  const { world, levels } = runtime;
  const view = useRef<LevelView>(null);
  const spawns = useRef<readonly Spawn[]>([]);
  const logged = useRef<readonly string[]>([]);

  function build({ root, hasPieces, keep, list }: Remainder): () => void {
    const level = data ?? keep();
    if (!level) return () => {};
    const news = level.warnings?.filter((warning) => !logged.current.includes(warning)) ?? [];
    for (const warning of news) console.warn(`<Level>: ${warning}`);
    logged.current = [...logged.current, ...news];
    const added = data ? addLevel(world, data) : list();
    const shown = data ? createLevelView(world, data, added, root) : null;
    view.current = shown;
    // With parts split off, what is left may have lost the place to start.
    if (!hasPieces || level.spawns?.[0]?.marked) spawns.current = level.spawns ?? [];
    levels.set(added, spawns.current);
    runtime.hasHadLevel = true;
    onReady?.(added);
    return () => {
      if (data) removeLevel(world, added);
      levels.delete(added);
      if (view.current === shown) view.current = null;
    };
  }
  // A view takes its nodes' scales from where the level stands.
  const keys = [runtime, data, data && JSON.stringify(place)];
  const group = useCollider({ world, frame: data ? "none" : "world", build, onInstancesChanged: onReady }, keys);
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
