import { type ThreeElements, useFrame } from "@react-three/fiber";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Group } from "three";
import { checkNames, type OptionTable } from "../../base/options.ts";
import { MESH_OPTIONS } from "../../collision/mesh.ts";
import type { Mesh } from "../../index.ts";
import { defined } from "../../level/marks/properties.ts";
import {
  clearPlacer,
  createPlacer,
  disposePlacer,
  fillPlacer,
  type Placing,
  type ShapeInstance,
} from "./collision/placer.ts";
import { COMPONENT } from "./collision/tracker.ts";
import { useOwned, useRaise } from "./owned.ts";
import { ORDER, useRuntime } from "./world.tsx";

export type { ShapeInstance };

/** For `<ShapeInstances>`. */
export interface ShapeInstancesProps
  extends Placing,
    Pick<ThreeElements["group"], "position" | "rotation" | "quaternion" | "scale"> {
  /** Called with a mesh for each instance, whenever one has come, gone or changed. */
  onReady?(meshes: Mesh[]): void;
  /** Only drawn. */
  children?: ReactNode;
}

/** For `<Shape>`. */
export interface ShapeProps extends Omit<ShapeInstancesProps, "instances" | "onReady"> {
  /** The mesh's `key`, under a name that React passes on. By default one is derived. */
  meshKey?: string;
  /** Called each time that it has been put into the world. */
  onReady?(mesh: Mesh): void;
}

const { name, surface, oneWay, layers, streamed, userData } = MESH_OPTIONS;

const SHARED_PROPS: OptionTable = {
  shape: { aka: "geometry|args" },
  ...{ position: {}, rotation: {}, quaternion: {}, scale: {} },
  ...{ name, surface, oneWay, layers, streamed, userData },
  onReady: { aka: "onLoad(ed)?" },
  children: {},
};
const SHAPE_PROPS: OptionTable = { ...SHARED_PROPS, meshKey: { aka: "id|(shape|collider)Key" } };
const INSTANCES_PROPS: OptionTable = { ...SHARED_PROPS, instances: { aka: "positions|items" } };

/** Makes one shape solid where its group stands. */
export function Shape(props: ShapeProps): ReactNode {
  checkNames("<Shape>", props, SHAPE_PROPS);
  const { meshKey, onReady, ...shared } = props;
  return useShapes("<Shape>", { ...shared, instances: [{ key: meshKey }], onReady: ([mesh]) => onReady?.(mesh) });
}

/** Makes copies of one shape solid. A render replaces only those that it changes. */
export function ShapeInstances(props: ShapeInstancesProps): ReactNode {
  checkNames("<ShapeInstances>", props, INSTANCES_PROPS);
  return useShapes("<ShapeInstances>", props);
}

function useShapes(caller: string, props: ShapeInstancesProps): ReactNode {
  const { position, rotation, quaternion, scale, onReady, children, ...placing } = props;
  const { world } = useRuntime(caller);
  const group = useRef<Group>(null);
  const raise = useRaise();
  const placer = useOwned(() => createPlacer(caller, world), disposePlacer, [world]);

  useLayoutEffect(() => {
    if (placer) placer.hasRendered = true;
  });

  useFrame(() => {
    if (!group.current || !placer) return;
    try {
      clearPlacer(placer, group.current, placing);
    } catch (error) {
      raise(error);
    }
  }, ORDER.removal);

  useFrame(() => {
    try {
      const meshes = placer && fillPlacer(placer, placing);
      if (meshes) onReady?.(meshes);
    } catch (error) {
      raise(error);
    }
  }, ORDER.collision);

  return (
    <group ref={group} userData={COMPONENT} {...defined({ position, rotation, quaternion, scale })}>
      {children}
    </group>
  );
}
