import { useFrame, useThree } from "@react-three/fiber";
import { type Ref, useEffect, useImperativeHandle, useRef } from "react";
import type { PerspectiveCamera } from "three";
import { updateCamera } from "../../controls/camera.ts";
import {
  applyControls,
  type ControlsOptions,
  type ControlsSettings,
  createControls,
  disposeControls,
  resolveSettings,
} from "../../controls/controls.ts";
import type { Controls as Handle } from "../three/controls.ts";
import { useChangedProps, useOwned } from "./owned.ts";
import { useCharacter, useCharacterView } from "./view.tsx";
import { ORDER, useWorld } from "./world.tsx";

/** The options of `createControls`. Any may change at any time. */
export interface ControlsProps extends Omit<ControlsOptions, "canvas"> {
  /** Gets the controls, or null before they exist. */
  ref?: Ref<Handle | null>;
}

/** Gives the player the character that it is in, and the canvas's camera. It hides a model that would fill the view. */
export function Controls({ ref, devices, keys, padButtons, ...settings }: ControlsProps): null {
  const world = useWorld();
  const character = useCharacter();
  const view = useCharacterView();
  const camera = useThree((state) => state.camera) as PerspectiveCamera;
  const canvas = useThree((state) => state.gl.domElement);
  const hasAimed = useRef(false);

  const controls = useOwned(
    () => {
      hasAimed.current = false;
      return createControls(world, character, camera, { ...settings, canvas, devices, keys, padButtons });
    },
    (old) => {
      // Devices that were passed in are their owner's to dispose of.
      if (devices) old.devices = [];
      disposeControls(old);
    },
    [character, camera, canvas, JSON.stringify([keys, padButtons]), !devices],
  );
  useImperativeHandle<Handle | null, Handle | null>(ref, () => controls, [controls]);
  useChangedProps(controls, settings, (target, names) => {
    const resolved = resolveSettings("<Controls>", character, settings);
    for (const name of names) if (name in resolved) Reflect.set(target, name, resolved[name as keyof ControlsSettings]);
  });

  useFrame((_, seconds) => {
    if (!controls || character.state.hold === "unplaced") return;
    // Which way it faces is not known until it is placed.
    if (!hasAimed.current) controls.yaw = settings.yaw ?? character.state.yaw;
    hasAimed.current = true;
    controls.devices = devices ?? controls.devices;
    applyControls(controls, Math.max(seconds, 0));
  }, ORDER.input);

  useFrame((_, seconds) => {
    if (!controls || character.state.hold === "unplaced") return;
    updateCamera(controls, Math.max(seconds, 0));
    if (view) view.object.visible = !controls.hidesCharacter;
  }, ORDER.camera);

  useEffect(
    () => () => {
      if (view) view.object.visible = true;
    },
    [view],
  );
  return null;
}
