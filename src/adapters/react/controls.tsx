import { useFrame, useThree } from "@react-three/fiber";
import { type Ref, useEffect, useImperativeHandle, useRef } from "react";
import type { PerspectiveCamera } from "three";
import {
  applyControls,
  type ControlsOptions,
  createControls,
  disposeControls,
  type Controls as Handle,
  updateCamera,
} from "../three/controls/controls.ts";
import { useCharacter, useCharacterView } from "./character.tsx";
import { useOwned } from "./owned.ts";
import { ORDER, useWorld } from "./world.tsx";

export interface ControlsProps
  extends Pick<ControlsOptions, "view" | "strafe" | "follow" | "firstPerson" | "keys" | "devices"> {
  ref?: Ref<Handle | null>;
}

/** Gives the player the `<Character>` that it is in, and the canvas's camera. In first person the model is hidden. */
export function Controls({ ref, strafe = false, devices, ...options }: ControlsProps): null {
  const world = useWorld();
  const character = useCharacter();
  const view = useCharacterView();
  const camera = useThree((state) => state.camera) as PerspectiveCamera;
  const canvas = useThree((state) => state.gl.domElement);
  const hasAimed = useRef(false);

  const controls = useOwned(
    () => {
      hasAimed.current = false;
      return createControls({ ...options, world, character, camera, canvas, devices });
    },
    (old) => {
      // Devices that were passed in are their owner's to dispose of.
      if (devices) old.devices = [];
      disposeControls(old);
    },
    [character, camera, canvas, JSON.stringify(options), !devices],
  );
  useImperativeHandle<Handle | null, Handle | null>(ref, () => controls, [controls]);

  useFrame((_, seconds) => {
    if (!controls || character.state.hold === "unplaced") return;
    // Which way it faces is not known until it is placed.
    if (!hasAimed.current) {
      controls.follow.yaw = options.follow?.yaw ?? character.state.yaw;
      controls.firstPerson.yaw = options.firstPerson?.yaw ?? character.state.yaw;
      hasAimed.current = true;
    }
    controls.strafe = strafe;
    controls.devices = devices ?? controls.devices;
    applyControls(controls, seconds);
  }, ORDER.input);

  useFrame((_, seconds) => {
    if (!controls || character.state.hold === "unplaced") return;
    updateCamera(controls, seconds);
    if (view) view.object.visible = controls.view === "follow";
  }, ORDER.camera);

  useEffect(
    () => () => {
      if (view) view.object.visible = true;
    },
    [view],
  );
  return null;
}
