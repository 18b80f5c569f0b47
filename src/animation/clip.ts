import { checkRange, show } from "../base/check.ts";
import { checkNames, type OptionTable } from "../base/options.ts";

/** A named moment of a clip. */
export interface ClipMarker {
  /** What its event is called. */
  readonly name: string;
  /** Clip seconds. */
  readonly time: number;
  /** 1 fires only in forward play, and -1 only in reverse. Default 0: both. */
  readonly direction?: number;
}

/** Where a clip's root is at a time. What is left out is 0. */
export interface RootKey {
  /** Clip seconds. */
  readonly time: number;
  /** Metres to the left. */
  readonly x?: number;
  /** Metres up. */
  readonly y?: number;
  /** Metres ahead. */
  readonly z?: number;
  /** Radians about y. */
  readonly yaw?: number;
}

/** What timing needs to know of an animation. It is plain data, and holds no bones. */
export interface Clip {
  /** What tables, actions and events call it. */
  readonly name: string;
  /** Seconds. */
  readonly duration: number;
  /** The moments that raise a `marker` event. Default: none. */
  readonly markers?: readonly ClipMarker[];
  /** The path of its root, in order of time, if it travels, rises or turns. */
  readonly root?: readonly RootKey[];
  /** The metres per second of ground speed at which its feet do not slide. */
  readonly speed?: number;
  /** The way that it strides, in radians from straight ahead. Left is positive. Default 0. */
  readonly heading?: number;
  /**
   * For a stride whose planted foot moves unevenly: the clip seconds at equal steps of the distance that it covers,
   * from 0 to `duration`. Motion hurries and holds back the clip to suit.
   */
  readonly pace?: readonly number[];
  /** The clip seconds at which both feet first leave the ground. */
  readonly takeOff?: number;
  /** The clip seconds at which a foot first meets the ground after a time with neither on it. */
  readonly touchDown?: number;
}

/** The markers that `measureClips` puts where a foot is set down. */
export const LEFT_FOOTSTEP = "leftFootstep";
export const RIGHT_FOOTSTEP = "rightFootstep";

/** For seconds, rates and metres. Nothing real comes near it, and its products stay finite. */
export const HUGE = 1e12;

export function checkFinite(name: string, value: unknown): number {
  if (typeof value === "number" && Math.abs(value) <= HUGE) return value;
  throw new RangeError(`${name} must be a finite number, got ${show(value)}.`);
}

const CLIP: OptionTable<Clip> = {
  name: {},
  duration: { aka: "length" },
  markers: { aka: "events|notifies" },
  root: { aka: "rootMotion" },
  speed: {},
  heading: {},
  pace: {},
  takeOff: {},
  touchDown: {},
};

export function checkClip(caller: string, clip: Clip): void {
  if (typeof clip?.name !== "string") {
    throw new TypeError(`${caller}: a clip must be an object { name, duration }, got ${show(clip)}.`);
  }
  checkNames(`${caller}: clip ${show(clip.name)}`, clip, CLIP);
  const of = `${caller}: clip ${show(clip.name)}:`;
  checkRange(`${of} duration`, clip.duration, 0, HUGE, "It is in seconds.");
  checkRange(`${of} speed`, clip.speed ?? 0, 0, HUGE, "It is in metres per second.");
  checkFinite(`${of} heading`, clip.heading ?? 0);
  for (const field of ["markers", "root"] as const) {
    const list: unknown = clip[field];
    if (list === undefined) continue;
    if (Array.isArray(list) && list.every((item) => item && typeof item === "object")) continue;
    throw new TypeError(`${of} ${field} must be a list of objects with a time, got ${show(list)}.`);
  }
  if (clip.pace !== undefined && !Array.isArray(clip.pace))
    throw new TypeError(`${of} pace must be a list, got ${show(clip.pace)}.`);
  for (const { name, time, direction = 0 } of clip.markers ?? []) {
    if (typeof name !== "string") throw new TypeError(`${of} a marker needs a name, got ${show(name)}.`);
    checkRange(`${of} the time of marker ${show(name)}`, time, 0, clip.duration, "It is in seconds of the clip.");
    checkRange(`${of} the direction of marker ${show(name)}`, direction, -1, 1);
  }
  for (const [i, time] of (clip.pace ?? []).entries()) {
    checkRange(`${of} pace[${i}]`, time, clip.pace?.[i - 1] ?? 0, clip.duration, "List clip seconds in order.");
  }
  let earliest = 0;
  for (const { time, x = 0, y = 0, z = 0, yaw = 0 } of clip.root ?? []) {
    earliest = checkRange(`${of} the time of a root key`, time, earliest, HUGE, "List the keys in order of time.");
    for (const value of [x, y, z, yaw]) checkFinite(`${of} the root at ${time} s`, value);
  }
}
