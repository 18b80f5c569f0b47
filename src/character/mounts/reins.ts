// A driven mount has its driver's input, copied as each tick begins. So it is saved and recorded like any other.

import { copyVec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { type ButtonHolder, checkCanStep, createInput } from "../input.ts";
import { findCharacter, type Stage } from "../stage.ts";
import { findMount, isRiding } from "./saddle.ts";

type Controls = Record<string, boolean | number | undefined>;

/** The character that a rider's input steers, or null. */
export function findDriven(stage: Stage, rider: Character): Character | null {
  const mount = findMount(stage, rider);
  return mount?.state.driver === rider.id ? mount : null;
}

/** All that a rider's input steers: its mount, and then any that this one drives in turn. */
export function listDriven(stage: Stage, rider: Character): Character[] {
  const driven: Character[] = [];
  for (let it = findDriven(stage, rider); it && it !== rider && !driven.includes(it); it = findDriven(stage, it))
    driven.push(it);
  return driven;
}

function copyControls(to: object, from: object, names: readonly string[]): void {
  for (let i = 0; i < names.length; i++) {
    const value = (from as Controls)[names[i]];
    // A replay's driver has only its own. The mount's were recorded.
    if (value !== undefined) (to as Controls)[names[i]] = value;
  }
}

function copyInput({ input, buttons, axes }: Character, from: Character["input"]): void {
  copyVec3(input.move, from.move);
  copyVec3(input.face, from.face);
  copyVec3(input.aim, from.aim);
  copyControls(input, from, buttons);
  copyControls(input, from, axes);
}

function clearInput(mount: Character): void {
  copyInput(mount, createInput(mount.features));
}

/** Leaves a mount with no driver, and with no input, so that it stops. What the driver was lent is let go of too. */
export function dropReins(stage: Stage, mount: Character): void {
  const driver = findCharacter(stage, mount.state.driver);
  mount.state.driver = 0;
  clearInput(mount);
  if (!driver) return;
  const own = [...driver.buttons, ...driver.axes];
  const lent = [...mount.buttons, ...mount.axes].filter((name) => name in driver.input && !own.includes(name));
  copyControls(driver.input, mount.input, lent);
}

/** Puts in a driver's input the buttons and axes of its mounts, as those have them, for controls to write. `kept` stay. */
export function lendControls(
  stage: Stage,
  driver: Character,
  kept: readonly string[] = Object.keys(driver.input),
): void {
  const isLent = (name: string): boolean => !kept.includes(name);
  for (const { input, buttons, axes } of listDriven(stage, driver))
    copyControls(driver.input, input, [...buttons, ...axes].filter(isLent));
}

/** Null if it has none, or its driver has been put elsewhere. */
function findDriver(stage: Stage, mount: Character): Character | null {
  const driver = mount.state.driver > 0 ? findCharacter(stage, mount.state.driver) : null;
  return driver && findMount(stage, driver) === mount && !isRiding(stage, mount, driver) ? driver : null;
}

/**
 * Between ticks, copies to `out` the mount's buttons and axes as its driver now holds them, even a stunned one. Returns
 * where those buttons are held.
 */
export function readDriverControls(stage: Stage, mount: Character, out: object = mount.input): ButtonHolder {
  if (mount.state.driver === 0) return mount;
  let source = mount;
  for (let driver = findDriver(stage, mount); driver; driver = findDriver(stage, driver)) source = driver;
  copyControls(out, source.input, mount.buttons);
  copyControls(out, source.input, mount.axes);
  return { input: source.input, buttons: mount.buttons };
}

/** Gives a mount, for the coming tick, the input of its driver, or of whoever drives that. A stunned one passes none on. */
export function takeReins(stage: Stage, mount: Character): void {
  let source = mount;
  for (let driver = findDriver(stage, mount); driver; driver = findDriver(stage, driver)) {
    source = driver;
    if (driver.state.stunTime > 0) break;
  }
  if (source === mount) dropReins(stage, mount);
  else if (source.state.stunTime > 0) clearInput(mount);
  else {
    checkCanStep("stepWorld", source);
    copyInput(mount, source.input);
  }
}
