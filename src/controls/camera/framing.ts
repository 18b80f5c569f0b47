// What the camera shows. It is what the settings ask for, except while it glides from one perspective to another.
import { smoothStep } from "../../base/tracks.ts";
import { wrapAngle } from "../../base/trig.ts";
import type { Controls } from "../controls.ts";
import type { Orbit, Perspective } from "./rigs.ts";

export interface Framing extends Orbit {
  /** Metres from the top of the head down to the point that the camera turns about. */
  depth: number;
  /** Metres round the lens that are kept free. */
  radius: number;
}

export interface Glide {
  /** That of the last update, or null before the first. */
  perspective: Perspective | null;
  /** The framing of the last update. */
  readonly shown: Framing;
  /** By how much that differed from the settings as the glide began. */
  readonly gap: Framing;
  /** From 0 to 1, at which it has arrived. */
  progress: number;
}

/** The ball that is cast must start inside the body, the one place known to be free. */
const MAX_SHARE_OF_BODY_RADIUS = 0.7;
/** The ball must also fit between the eyes and a ceiling that touches the head. */
const MAX_SHARE_OF_EYE_DEPTH = 2 / 3;
const FIELDS = ["yaw", "pitch", "distance", "depth", "radius"] as const;

const wanted = /* @__PURE__ */ createFraming();

export function createFraming(): Framing {
  return { yaw: 0, pitch: 0, distance: 0, depth: 0, radius: 0 };
}

export function createGlide(): Glide {
  return { perspective: null, shown: createFraming(), gap: createFraming(), progress: 1 };
}

/** Eases towards a target at `rate` per second, alike at any frame rate. */
export function damp(value: number, target: number, rate: number, seconds: number): number {
  return target + (value - target) * Math.exp(-rate * seconds);
}

function findWanted(out: Framing, controls: Controls): Framing {
  const { perspective, eyeDepth, clearance, character } = controls;
  const isFirstPerson = perspective === "firstPerson";
  const room = isFirstPerson ? eyeDepth * MAX_SHARE_OF_EYE_DEPTH : Infinity;
  out.yaw = controls.yaw;
  out.pitch = controls.pitch;
  out.distance = isFirstPerson ? 0 : controls.distance;
  out.depth = isFirstPerson ? eyeDepth : character.settings.radius;
  out.radius = Math.min(clearance, character.settings.radius * MAX_SHARE_OF_BODY_RADIUS, room);
  return out;
}

/** The framing that the settings give now, with what is left of a glide. */
export function findFraming(out: Framing, controls: Controls): Framing {
  const { gap, progress } = controls.glide;
  const left = 1 - smoothStep(progress);
  findWanted(out, controls);
  if (left > 0) for (const field of FIELDS) out[field] += gap[field] * left;
  return out;
}

function beginGlide(controls: Controls): void {
  const { glide, perspective, reach } = controls;
  const { shown, gap } = glide;
  // These two look the same way, and a camera that flew in through the back of the head would show its inside.
  const isCut = glide.perspective === "thirdPerson" && perspective === "firstPerson";
  glide.progress = isCut || glide.perspective === null ? 1 : 0;
  glide.perspective = perspective;
  findWanted(wanted, controls);
  shown.distance = reach;
  for (const field of FIELDS) gap[field] = shown[field] - wanted[field];
  gap.yaw = wrapAngle(gap.yaw);
}

/** Moves on by `seconds`, and returns what to show. */
export function advanceGlide(controls: Controls, seconds: number): Framing {
  const { glide, glideTime } = controls;
  if (glide.perspective !== controls.perspective) beginGlide(controls);
  glide.progress = glideTime > 0 ? Math.min(glide.progress + seconds / glideTime, 1) : 1;
  return findFraming(glide.shown, controls);
}
