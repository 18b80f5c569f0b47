import { useFrame } from "@react-three/fiber";
import { type ReactNode, type Ref, useImperativeHandle, useMemo, useRef, useState } from "react";
import { type Group, Quaternion, Vector3 } from "three";
import { checkNames, type OptionTable } from "../../base/options.ts";
import {
  type Crate as Body,
  type CrateOptions,
  getCrateDrawPose,
  listCrates,
  removeCrate,
  spawnCrate,
} from "../../index.ts";
import { CRATE_OPTIONS } from "../../world/crates/crate.ts";
import { countCrateChanges } from "../../world/crates/set.ts";
import { createCrateBox } from "../three/crates.ts";
import { COMPONENT } from "./collision/tracker.ts";
import { useOwned } from "./owned.ts";
import { placeInWorld } from "./place.ts";
import { readVectorProp, type VectorProp } from "./vectors.ts";
import { ORDER, useRuntime } from "./world.tsx";

/** For `<CrateView>`. */
export interface CrateViewProps {
  /** The crate to draw. */
  crate: Body;
  /** What is drawn, with its origin at the middle of the crate's underside. By default, a plain box. */
  children?: ReactNode;
}

/** For `<Crate>`: the options of `spawnCrate`. A change to any spawns it afresh, but `userData` is read once. */
export interface CrateProps extends Omit<CrateOptions, "position" | "size" | "key">, Pick<CrateViewProps, "children"> {
  /** Where the middle of its underside starts, in world space. */
  position: VectorProp;
  /** Its whole width, height and depth in metres, or one number for a cube. Default 1. */
  size?: number | VectorProp;
  /** The crate's `key`, under a name that React passes on. By default one is derived. */
  crateKey?: string;
  /** Gets the crate. */
  ref?: Ref<Body | null>;
}

const PROPS: OptionTable = { ...CRATE_OPTIONS, crateKey: {}, ref: {}, children: {} };

const pose = { position: new Vector3(), rotation: new Quaternion(), yaw: 0 };

/** Draws a crate that something else has spawned, such as a host. */
export function CrateView({ crate, children }: CrateViewProps): ReactNode {
  const { world } = useRuntime("<CrateView>");
  const group = useRef<Group>(null);
  const box = useMemo(() => createCrateBox(crate), [crate]);
  useFrame(() => {
    if (!group.current) return;
    group.current.visible = world.meshes.has(crate.id);
    getCrateDrawPose(world, crate, pose);
    placeInWorld(group.current, pose.position, pose.rotation);
  }, ORDER.draw);
  return (
    <group ref={group} userData={COMPONENT}>
      {children ?? <primitive object={box} />}
    </group>
  );
}

/** Spawns a crate, and draws it. */
export function Crate(props: CrateProps): ReactNode {
  checkNames("<Crate>", props, PROPS);
  const { children, ref, crateKey: key, userData, size, ...others } = props;
  const { world } = useRuntime("<Crate>");
  const options = {
    ...others,
    key,
    position: readVectorProp("<Crate>: position", props.position) as Vector3,
    size: typeof size === "number" ? size : readVectorProp("<Crate>: size", size),
  };
  const crate = useOwned(
    () => spawnCrate(world, { ...options, userData }),
    (it) => removeCrate(world, it),
    [world, JSON.stringify(options)],
  );
  useImperativeHandle(ref, () => crate as Body, [crate]);
  return crate && <CrateView crate={crate}>{children}</CrateView>;
}

/** The world's crates. It renders again when one comes or goes, as they do online. */
export function useCrates(): readonly Body[] {
  const { world } = useRuntime("useCrates");
  const read = (): { changes: number; crates: Body[] } => ({
    changes: countCrateChanges(world),
    crates: listCrates(world),
  });
  const [listed, setListed] = useState(read);
  useFrame(() => {
    if (listed.changes !== countCrateChanges(world)) setListed(read());
  }, ORDER.events);
  return listed.crates;
}
