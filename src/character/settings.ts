import { checkRange, show } from "../base/check.ts";
import { cos, sin } from "../base/trig.ts";

/** How a character is shaped and how it feels. Lengths are in metres and times in seconds. */
export interface CharacterSettings {
  /** Of the capsule, in metres. */
  radius: number;
  /** From the soles to the top of the head: at least twice the radius. */
  height: number;
  /** The highest step that it walks up. It is never more than three quarters of the height. */
  stepHeight: number;
  /** The steepest slope that it stands on, in degrees from level. */
  maxSlopeDegrees: number;
  /** Metres per second at an `input.move` of length 1, measured horizontally. */
  speed: number;
  /** Metres per second squared, for starting and stopping. Infinity gives the wished velocity at once. */
  acceleration: number;
  /** As `acceleration`, in the air. With no input, a body in the air keeps its speed. */
  airAcceleration: number;
  /** Radians per second. 0 leaves the facing alone. */
  turnSpeed: number;
  /** Upward metres per second at take-off. */
  jumpSpeed: number;
  /** The share of upward speed lost when jump is released early, from 0 to 1. */
  jumpCut: number;
  /** How long after leaving an edge a jump still works. */
  coyoteTime: number;
  /** How long before a landing a press of jump still counts. */
  jumpBufferTime: number;
  /** Multiplies the world's gravity. 0 switches it off. */
  gravityScale: number;
  /** Metres per second. */
  maxFallSpeed: number;
  /** How much it bounces off what it hits from the air, from 0 to 1. */
  restitution: number;
  /** Whether falling out of the world puts it back where it last stood. */
  rescue: boolean;
  /** Whether it collides with other characters that have this set too. */
  blocksCharacters: boolean;
  /** Whether it and other characters ease each other aside, instead of blocking. */
  pushesSoftly: boolean;
  /** Whether others can stand on its head. If not, they slide off. */
  canBeStoodOn: boolean;
  /** A bit mask of the layers that it is on, for other characters and for queries. */
  layers: number;
  /** A bit mask of the layers of meshes and characters that it collides with. */
  collidesWith: number;
}

/** A literal, because V8 gives each frozen spread copy a hidden class of its own, which slows every read. */
export const createDefaults = (): CharacterSettings => ({
  radius: 0.35,
  height: 1.8,
  stepHeight: 0.35,
  maxSlopeDegrees: 45,
  speed: 5,
  acceleration: 50,
  airAcceleration: 15,
  turnSpeed: 12,
  jumpSpeed: 7,
  jumpCut: 0,
  coyoteTime: 0.1,
  jumpBufferTime: 0.1,
  gravityScale: 1,
  maxFallSpeed: 200,
  restitution: 0,
  rescue: false,
  blocksCharacters: true,
  pushesSoftly: false,
  canBeStoodOn: false,
  layers: 1,
  collidesWith: 0xffff_ffff,
});

/** The settings that a character has unless it is given others. */
export const DEFAULT_SETTINGS: Readonly<CharacterSettings> = createDefaults();

/** Metres per second. Faster movement is slowed to this, which bounds the cost of a tick. */
export const MAX_SPEED = 1000;

export type Range = readonly [low: number, high: number];
export type SettingValues = Record<string, number | boolean>;

const MASK: Range = [-0x8000_0000, 0xffff_ffff];
const FINITE: Range = [0, 1e6];
/** Seconds. More is surely milliseconds. */
const GRACE: Range = [0, 10];
const RANGES: Record<string, Range> = {
  radius: [0.01, 100],
  height: [0.02, 1000],
  maxSlopeDegrees: [0, 89],
  speed: [0, MAX_SPEED],
  acceleration: [0, Infinity],
  airAcceleration: [0, Infinity],
  turnSpeed: [0, Infinity],
  jumpSpeed: [0, MAX_SPEED],
  jumpCut: [0, 1],
  coyoteTime: GRACE,
  jumpBufferTime: GRACE,
  maxFallSpeed: [0, Infinity],
  restitution: [0, 1],
  layers: MASK,
  collidesWith: MASK,
};

/** Returns `base` with those of `changes` that it has a key for, checked and frozen. */
export function mergeSettings(
  caller: string,
  base: Readonly<CharacterSettings>,
  changes: object,
  features: readonly { readonly ranges?: Readonly<Record<string, Range | undefined>> }[],
): Readonly<CharacterSettings> {
  const merged = Object.assign(createDefaults(), base) as CharacterSettings & SettingValues;
  for (const key in merged) {
    const value = (changes as SettingValues)[key];
    if (value === undefined) continue;
    if (typeof merged[key] === "number") {
      const [low, high] = RANGES[key] ?? features.find((it) => it.ranges?.[key])?.ranges?.[key] ?? FINITE;
      checkRange(`${caller}: ${key}`, value, low, high, `Leave it out to keep ${merged[key]}.`);
    } else if (typeof value !== "boolean") {
      throw new TypeError(`${caller}: ${key} must be true or false, got ${show(value)}.`);
    }
    merged[key] = value;
  }
  if (merged.height < 2 * merged.radius) {
    throw new RangeError(
      `${caller}: height must be at least twice the radius of ${merged.radius}, got ${merged.height}.`,
    );
  }
  return Object.freeze(merged);
}

/** The slope limit in the forms that the solver needs. */
export interface SlopeLimit {
  /** The least y of a walkable normal. */
  readonly walkableY: number;
  readonly sine: number;
  /** Rise per metre. */
  readonly grade: number;
}

/** Degrees. A ramp modelled at the limit comes out a little over it in single precision. */
const SLOPE_TOLERANCE = 0.05;

export function findSlopeLimit({ maxSlopeDegrees }: CharacterSettings): SlopeLimit {
  const radians = ((maxSlopeDegrees + SLOPE_TOLERANCE) * Math.PI) / 180;
  return { walkableY: cos(radians), sine: sin(radians), grade: sin(radians) / cos(radians) };
}
