import { useFrame, useThree } from "@react-three/fiber";
import { type Ref, useEffect, useImperativeHandle, useRef } from "react";
import type { PerspectiveCamera } from "three";
import { updateCamera } from "../../controls/camera/camera.ts";
import { isShared, ORBIT_NAMES } from "../../controls/camera/rigs.ts";
import { applyControls, createControls, disposeControls } from "../../controls/controls.ts";
import { ignoreDevices } from "../../controls/devices/device.ts";
import { type ControlsOptions, type ControlsSettings, resolveSettings } from "../../controls/settings.ts";
import type { Controls as Handle } from "../three/controls.ts";
import { useChangedProps, useOwned } from "./owned.ts";
import { type UsedControls, useShown } from "./view.tsx";
import { ORDER, useWorld } from "./world.tsx";

/** The options of `createControls`. Any may change at any time. */
export interface ControlsProps extends Omit<ControlsOptions, "canvas"> {
  /** Gets the controls, or null before they exist. */
  ref?: Ref<Handle | null>;
}

/** Gives the player the character that it is in, and the canvas's camera. It hides a model that would fill the view. */
export function Controls({ ref, devices, keys, padButtons, touchButtons, ...settings }: ControlsProps): null {
  const world = useWorld();
  const { character, view, lastControls } = useShown("<Controls>");
  const camera = useThree((state) => state.camera) as PerspectiveCamera;
  const canvas = useThree((state) => state.gl.domElement);
  const hasAimed = useRef(false);
  const isFirst = useRef(true);

  const controls = useOwned(
    () => {
      const made = createControls(world, character, camera, {
        ...settings,
        canvas,
        devices,
        keys,
        padButtons,
        touchButtons,
      });
      const last = lastControls.current;
      // A game that unmounts the controls and mounts them again is starting afresh.
      const goesOn = last !== null && (!isFirst.current || last.controls.character !== character);
      if (goesOn) inheritView(made, settings, last);
      hasAimed.current = goesOn;
      isFirst.current = false;
      return made;
    },
    (old) => {
      // Devices that were passed in are their owner's to dispose of.
      if (devices) old.devices = [];
      disposeControls(old);
    },
    [character, canvas, JSON.stringify([keys, padButtons, touchButtons]), !devices],
  );
  useImperativeHandle<Handle | null, Handle | null>(ref, () => controls, [controls]);
  useChangedProps(controls, settings, (target, names) => {
    const resolved = resolveSettings("<Controls>", character, camera, settings);
    const before = target.perspective;
    // First, since it brings settings of its own, which those that are given as props replace.
    if (names.includes("perspective")) target.perspective = resolved.perspective;
    const given = ORBIT_NAMES.filter(
      (name) => settings[name] !== undefined && !isShared(name, before, target.perspective),
    );
    for (const name of [...names, ...given]) {
      if (name in resolved) Reflect.set(target, name, resolved[name as keyof ControlsSettings]);
    }
  });

  useFrame((_, seconds) => {
    if (!controls) return;
    controls.devices = devices ?? controls.devices;
    if (character.state.hold === "unplaced") {
      ignoreDevices(controls.intent, controls.devices);
      return;
    }
    // Which way it faces is not known until it is placed.
    if (!hasAimed.current) controls.yaw = resolveSettings("<Controls>", character, camera, settings).yaw;
    hasAimed.current = true;
    if (lastControls.current?.settings !== settings || lastControls.current.controls !== controls) {
      lastControls.current = { controls, settings };
    }
    applyControls(controls, Math.max(seconds, 0));
  }, ORDER.input);

  useFrame((_, seconds) => {
    if (!controls || character.state.hold === "unplaced") return;
    controls.camera = camera;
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

/** Keeps the bindings, turn and zoom that the player chose, but for those that a prop has changed since. */
function inheritView(controls: Handle, settings: Partial<ControlsSettings>, last: UsedControls): void {
  for (const name of ORBIT_NAMES) {
    const isKept =
      settings[name] === last.settings[name] && isShared(name, last.controls.perspective, controls.perspective);
    if (isKept) controls[name] = last.controls[name];
  }
  controls.reach = last.controls.reach;
  controls.changes = last.controls.changes;
}
