import { MASK, mergeOptions, type OptionTable, type Range } from "../base/options.ts";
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
  /** Radians per second at which its up turns. */
  tiltSpeed: number;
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
  tiltSpeed: 6,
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
export const DEFAULT_SETTINGS: Readonly<CharacterSettings> = /* @__PURE__ */ createDefaults();

/** Metres per second. Faster movement is slowed to this, which bounds the cost of a tick. */
export const MAX_SPEED = 1000;

export type SettingValues = Record<string, number | boolean>;

/** The range of a setting that has none of its own. */
export const FINITE: Range = [0, 1e6];
/** Seconds. More is surely milliseconds. */
const GRACE: Range = [0, 10];

/** Their defaults are in `createDefaults`. */
export const SETTINGS: OptionTable<CharacterSettings> = {
  speed: { range: [0, MAX_SPEED], aka: "(move|max|walk)+(Speed|Vel)" },
  radius: { range: [0.01, 100], aka: "capsuleRadius" },
  height: { range: [0.02, 1000], aka: "capsule(Half)?Height" },
  stepHeight: { range: FINITE, aka: "stepOffset|maxStepHeight" },
  maxSlopeDegrees: { range: [0, 89], aka: "slopeLimit|.*slope.*Angle|floorMaxAngle" },
  acceleration: { range: [0, Infinity] },
  airAcceleration: { range: [0, Infinity], aka: "airControl" },
  turnSpeed: { range: [0, Infinity], aka: "rotation(Speed|Rate)" },
  tiltSpeed: { range: [0, Infinity] },
  jumpSpeed: {
    range: [0, MAX_SPEED],
    aka: "jump(Height|Force|.?Vel.*)",
    hint: "It is Math.sqrt(2 * gravity * height).",
  },
  jumpCut: { range: [0, 1] },
  coyoteTime: { range: GRACE },
  jumpBufferTime: { range: GRACE },
  gravityScale: { range: FINITE, aka: "gravity(Factor|Multiplier)" },
  maxFallSpeed: { range: [0, Infinity], aka: "terminalVelocity" },
  restitution: { range: [0, 1], aka: "bounciness" },
  rescue: {},
  blocksCharacters: {},
  pushesSoftly: {},
  canBeStoodOn: {},
  layers: { range: MASK, aka: "collision.*(Layer|Group)" },
  collidesWith: { range: MASK, aka: "collision.*Mask" },
};

/** What `listSettings` needs of a feature. */
export interface SettingSource {
  listSettings(features: readonly SettingSource[]): OptionTable;
}

/** The table of all the settings of a character with these features. */
export function listSettings(features: readonly SettingSource[]): OptionTable {
  return features[0]?.listSettings(features) ?? SETTINGS;
}

/** Returns `base` with those of `changes` that are settings, checked and frozen. */
export function mergeSettings(
  caller: string,
  base: Readonly<CharacterSettings>,
  changes: object,
  features: readonly SettingSource[],
): Readonly<CharacterSettings> {
  const merged = mergeOptions(caller, Object.assign(createDefaults(), base), changes, listSettings(features));
  if (merged.height < 2 * merged.radius) {
    throw new RangeError(
      `${caller}: height must be at least twice the radius of ${merged.radius}, got ${merged.height}.`,
    );
  }
  // V8 keeps a record that has gained many keys as a hash table. With nine moves, a copy makes a tick a tenth faster.
  return Object.freeze(Object.fromEntries(Object.entries(merged)) as typeof merged);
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
