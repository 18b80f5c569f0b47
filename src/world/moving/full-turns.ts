// Rotations are blended the shorter way round, which from 0° to 360° is no way at all. This finds such keys.
import { dotQuat, type Quat } from "../../base/pose.ts";
import { atan2, cos, sin } from "../../base/trig.ts";

export interface RotationKey {
  /** Seconds. */
  readonly time: number;
  /** Of length 1. */
  readonly rotation: Quat;
}

/** From a key, `angle` radians along the circle of quaternions that leaves it `towards` one at right angles. */
interface Arc {
  towards: Quat;
  /** Half of the turn that it makes. */
  angle: number;
}

/**
 * How far a full turn overshoots, as an angle between quaternions, because π is rounded to double or single precision.
 * That remainder is all that is left of the turn's axis and direction.
 */
const OVERSHOOTS = [-1.2246467991473532e-16, 8.742278e-8];
const OVERSHOOT_SLACK = 1e-3;
const MAX_TURNS = 10;
/** The cosine between two keys 1.5° apart. Nearer than that, 359° and 6.28 radians count as full turns. */
const ALIKE = 0.999914;
/** Any other remainder below this is noise, and gives no axis. */
const NOISE = 1e-6;
/** Seconds. A quicker full turn is a change of sign between the samples of a baked animation. */
const MIN_TURN_TIME = 0.25;
/** The widest angle between the quaternions of an arc's keys: a quarter turn. */
const MAX_STEP = Math.PI / 4;

function mix(a: Quat, keep: number, b: Quat, take: number): Quat {
  const [x, y, z, w] = (["x", "y", "z", "w"] as const).map((part) => a[part] * keep + b[part] * take);
  return { x, y, z, w };
}

/** Null if the shorter way is right. `isAlone` means that the path would otherwise never turn. */
function findArc(from: RotationKey, to: RotationKey, isAlone: boolean): Arc | "unclear" | null {
  const cosine = dotQuat(from.rotation, to.rotation);
  // Both ways round a half turn are as short, and rounding must not choose.
  if (cosine < 0 && cosine > -NOISE) return { towards: to.rotation, angle: Math.PI / 2 };
  if (Math.abs(cosine) < ALIKE || to.time - from.time < MIN_TURN_TIME) return null;
  // Among other turns, such keys are usually one heading written in two ways: 180° and -180°, or 360° and 0°.
  if (!isAlone && from.rotation.w < ALIKE) return null;

  const rest = mix(to.rotation, Math.sign(cosine), from.rotation, -Math.abs(cosine));
  const sine = Math.sqrt(dotQuat(rest, rest));
  const along = (sense: number): Quat => mix(rest, sense / sine, rest, 0);
  for (const overshoot of OVERSHOOTS) {
    const exact = sine / Math.abs(overshoot);
    const turns = Math.round(exact);
    if (turns < 1 || turns > MAX_TURNS || Math.abs(exact - turns) > OVERSHOOT_SLACK) continue;
    return { towards: along(Math.sign(overshoot)), angle: turns * Math.PI };
  }
  if (cosine > 0 || !isAlone) return null;
  return sine < NOISE ? "unclear" : { towards: along(-1), angle: atan2(sine, cosine) };
}

/** The keys, with more put into each full turn. `isUnclear` if one seems meant, but its axis and direction are lost. */
export function spellOutTurns(given: readonly RotationKey[]): { keys: RotationKey[]; isUnclear: boolean } {
  const isAlone = given.every(({ rotation }) => Math.abs(dotQuat(rotation, given[0].rotation)) >= ALIKE);
  const keys: RotationKey[] = [];
  let isUnclear = false;
  for (const [at, from] of given.entries()) {
    keys.push(from);
    const to = given[at + 1];
    const arc = to && findArc(from, to, isAlone);
    if (arc === "unclear") isUnclear = true;
    if (!arc || arc === "unclear") continue;
    const steps = Math.ceil(arc.angle / MAX_STEP);
    for (let step = 1; step < steps; step++) {
      const angle = (arc.angle * step) / steps;
      const time = from.time + ((to.time - from.time) * step) / steps;
      keys.push({ time, rotation: mix(from.rotation, cos(angle), arc.towards, sin(angle)) });
    }
  }
  return { keys, isUnclear };
}

export const UNCLEAR_TURN =
  "seems keyed for a full turn, but its keys do not say about which axis, so it does not turn. " +
  "Add a key at each quarter of the turn.";
