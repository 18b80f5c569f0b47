// What sets each perspective apart. The rest of the controls read these traits.
import type { Range } from "../../base/options.ts";

/** Where the camera is, and so what the stick means. */
export type Perspective = "thirdPerson" | "firstPerson" | "overShoulder" | "lockOn" | "topDown" | "sideOn";

/** Where a camera is round its character, as in `ControlsSettings`. */
export interface Orbit {
  yaw: number;
  pitch: number;
  distance: number;
}

export interface Rig {
  /** The settings that it keeps for itself, with their first values. The others carry over from rig to rig. */
  readonly own: Partial<Orbit>;
  /** The least and most pitch to which the player can tilt it. With none, it cannot be tilted. */
  readonly tilts: Range | null;
  /** The player can turn it. */
  readonly turns: boolean;
  /** The player aims by looking: the character faces that way, and a click captures the pointer. */
  readonly sights: boolean;
  /** It watches from afar: scenery may pass in front of the character, and the middle of the picture is nothing to aim at. */
  readonly standsOff: boolean;
}

const FOLLOW: Rig = { own: {}, tilts: [-1.1, 1.45], turns: true, sights: false, standsOff: false };
const FIXED: Rig = { ...FOLLOW, tilts: null, standsOff: true };

export const RIGS: Readonly<Record<Perspective, Rig>> = {
  thirdPerson: FOLLOW,
  firstPerson: { ...FOLLOW, tilts: [-1.55, 1.55], sights: true },
  overShoulder: { ...FOLLOW, own: { distance: 2.5 }, sights: true },
  lockOn: FOLLOW,
  topDown: { ...FIXED, own: { pitch: 1.15, distance: 14 } },
  sideOn: { ...FIXED, own: { yaw: Math.PI, pitch: 0.1, distance: 11 }, turns: false },
};

export const ORBIT_NAMES = ["yaw", "pitch", "distance"] as const;

/** A perspective's own settings. A yaw is mirrored with the scene, so that side-on has +x to the right in either kind. */
export function listOwnSettings(perspective: Perspective, isLeftHanded: boolean): Partial<Orbit> {
  const { own } = RIGS[perspective];
  return isLeftHanded && own.yaw !== undefined ? { ...own, yaw: Math.PI - own.yaw } : own;
}

/** Whether a setting carries over from one perspective to another. */
export function isShared(name: keyof Orbit, from: Perspective, to: Perspective): boolean {
  return from === to || !(name in RIGS[from].own || name in RIGS[to].own);
}

/** The settings of the perspectives that are not in use. */
export type Shelf = Partial<Record<Perspective | "shared", Partial<Orbit>>>;

export function createShelf(pitch: number, distance: number): Shelf {
  // No yaw, so that a camera which is set free goes on looking the same way.
  return { shared: { pitch, distance } };
}

/** Puts away the settings that one perspective does not share with the next, and takes out those of the next. */
export function swapOrbit(orbit: Orbit, shelf: Shelf, from: Perspective, to: Perspective, isLeftHanded: boolean): void {
  const firsts = listOwnSettings(to, isLeftHanded);
  for (const name of ORBIT_NAMES) {
    if (isShared(name, from, to)) continue;
    const owner = name in RIGS[from].own ? from : "shared";
    if (owner === from || name !== "yaw") shelf[owner] = { ...shelf[owner], [name]: orbit[name] };
    orbit[name] = shelf[name in firsts ? to : "shared"]?.[name] ?? firsts[name] ?? orbit[name];
  }
}
