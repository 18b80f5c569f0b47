import { useFrame } from "@react-three/fiber";
import { type ReactNode, useEffect, useRef } from "react";
import { type Group, Quaternion, Vector3 } from "three";
import { checkNames, type OptionTable } from "../../base/options.ts";
import { shareShape } from "../../collision/shapes/share.ts";
import {
  addPlatform,
  getMeshPose,
  type Mesh,
  type PlatformOptions,
  removeMesh,
  type Shape,
  type ShapeOptions,
} from "../../index.ts";
import { defined } from "../../level/marks/properties.ts";
import { PLATFORM_OPTIONS } from "../../world/moving/platforms.ts";
import { extractTriangles } from "../three/collision.ts";
import { useCollider } from "./collision/collider.ts";
import { type PlacementProps, readPlacementProps } from "./collision/placement-props.ts";
import { COMPONENT, type Remainder } from "./collision/tracker.ts";
import { placeInWorld } from "./place.ts";
import { ORDER, useRuntime } from "./world.tsx";

/** For `<Platform>`: the options of `addPlatform`, with children or a shape in place of triangles. */
export interface PlatformProps
  extends Omit<
      PlatformOptions,
      "positions" | "indices" | "parts" | "shape" | "key" | "fromNode" | keyof PlacementProps
    >,
    PlacementProps {
  /** From `createShape`, or the options for it. The children are then only drawn. */
  shape?: Shape | ShapeOptions;
  /** The mesh's `key`, under a name that React passes on. By default one is derived. */
  meshKey?: string;
  /** Called each time that it has been put into the world. */
  onReady?(mesh: Mesh): void;
  /** What is drawn and made solid, in the platform's own frame. */
  children?: ReactNode;
}

const PROPS: OptionTable = {
  ...PLATFORM_OPTIONS,
  shape: {},
  meshKey: {},
  onReady: { aka: "onLoad(ed)?" },
  children: {},
};

const pose = { position: new Vector3(), rotation: new Quaternion() };

/** Makes its children solid and moves them, by `poseAt` or `keyframes` in world space. It carries whoever stands on it. */
export function Platform(props: PlatformProps): ReactNode {
  checkNames("<Platform>", props, PROPS);
  const { children, onReady, poseAt, userData, meshKey, shape: given, ...others } = props;
  const shape = given && shareShape("<Platform>: shape", given);
  const { position, rotation, scale } = readPlacementProps(others);
  const options = { ...others, position, rotation, scale: shape && scale, key: meshKey };
  const { world } = useRuntime("<Platform>");
  const outer = useRef<Group>(null);
  const mesh = useRef<Mesh>(null);
  // A function written in place is new at each render, which must not replace the mesh under its riders.
  const latest = useRef(poseAt);
  useEffect(() => {
    latest.current = poseAt;
  });

  function build({ root, filter, hasMeshes, hasPieces }: Remainder): () => void {
    if (!shape && !hasMeshes && !hasPieces) return () => {};
    // It is drawn without the scale of the groups round it, so it must be read without.
    if (!mesh.current && outer.current) placeInWorld(outer.current, new Vector3(), new Quaternion());
    const added = addPlatform(world, {
      ...(shape ? { shape } : extractTriangles(root, { frame: "local", filter })),
      ...options,
      userData,
      poseAt: poseAt && ((seconds, out) => latest.current?.(seconds, out)),
    });
    mesh.current = added;
    onReady?.(added);
    return () => {
      removeMesh(world, added);
      if (mesh.current === added) mesh.current = null;
    };
  }
  const { surface, oneWay, layers } = options;
  const settings = defined({ surface, oneWay, layers, userData });
  const keys = [world, shape, JSON.stringify([options, scale]), !poseAt];
  const inner = useCollider({ world, frame: shape ? "none" : "local", settings, build }, keys);

  useFrame(() => {
    if (!mesh.current || !outer.current) return;
    getMeshPose(world, mesh.current, pose);
    placeInWorld(outer.current, pose.position, pose.rotation);
  }, ORDER.draw);

  return (
    <group ref={outer} userData={COMPONENT}>
      <group ref={inner}>
        <group scale={typeof scale === "object" ? [scale.x, scale.y, scale.z] : (scale ?? 1)}>{children}</group>
      </group>
    </group>
  );
}
