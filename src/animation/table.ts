// The motion table: which clips show what a character is doing. It is plain data, and survives JSON.
import type { Clip } from "./clip.ts";
import type { PlayOptions } from "./node.ts";

/** A clip by name, or a part of one. */
export type ClipPart = string | ({ clip: string } & Pick<PlayOptions, "from" | "to" | "rate">);

/** One clip, several in turn, or with an empty list none. */
export type ClipParts = ClipPart | readonly ClipPart[];

/** Clips that repeat. */
export interface MotionStride {
  /** What it plays. */
  clip: ClipParts;
  /** The ground speed at which it looks right, in metres per second. Default: the clip's. With 0 its rate is fixed. */
  speed?: number;
}

/** What shows a lasting command, such as `ready`, `walk`, `run` or `fall`. */
export interface MotionCycle extends MotionStride {
  /** For a body that faces one way and moves another. Without `backward`, the clip plays in reverse. */
  backward?: MotionStride;
  /** For a body that moves to its left. Default: the nearest direction that has a clip. */
  left?: MotionStride;
  /** The same, to its right. */
  right?: MotionStride;
  /** It may be entered only from the stance's default command. Default false. */
  restricted?: boolean;
  /** Its clips' root motion, and `turnRate`, move the body. Default false. */
  rootMotion?: boolean;
  /** Radians per clip second, with `rootMotion`. Default 0. */
  turnRate?: number;
}

/** Clips played once on the way from one command to another command, a stance or an action. */
export interface MotionLink {
  /** A command, or "*" for any. */
  from: string;
  /** A command, stance or action, or "*" for any command. */
  to: string;
  /** What it plays. */
  clip: ClipParts;
  /** It is used only for a rising take-off or for a landing of `hardLandingHeight` or more, and then comes first. */
  when?: "jump" | "hardLanding";
  /** The next command or action cuts it short. Default false. */
  interruptible?: boolean;
  /** Its clips' root motion moves the body. Default false. */
  rootMotion?: boolean;
  /** During a mantle, a pull up or a vault, it is made to last as long as that does. Default: if its root rises. */
  warp?: boolean;
}

/** A one-shot that may be played in any stance. */
export interface MotionAction {
  /** What it plays. */
  clip: ClipPart;
  /** It plays over the legs' own motion. By default it does if the body is travelling and it has no root motion. */
  upperBody?: boolean;
  /** Its clip's root motion moves the body. Default true. */
  rootMotion?: boolean;
}

/** A family of postures. What it lacks comes from the default stance's cycles. */
export interface MotionStance {
  /** What it stands in. Default "ready". */
  defaultCommand?: string;
  /** By command. A mode such as "swim" has the commands `swim`, when still, and `swimMove`. */
  cycles: Record<string, MotionCycle>;
  /** Default: none. */
  links?: MotionLink[];
}

/** Which clips show what a character is doing. It is plain data, and may be stored as JSON. */
export interface MotionTable {
  /** Of this format. Default 1. */
  version?: number;
  /** Metres in one unit of the model, as the clips were measured. A renderer draws it at this scale. Default 1. */
  scale?: number;
  /** Every clip that the rest names. */
  clips: readonly Clip[];
  /** By name. There must be one at least. */
  stances: Record<string, MotionStance>;
  /** Default: the first. */
  defaultStance?: string;
  /** By name. Every clip is also an action under its own name. */
  actions?: Record<string, MotionAction>;
  /** The measured metres per second from which it walks. Default 0.15. */
  walkSpeed?: number;
  /** The measured metres per second from which it runs. Default 2.75. */
  runSpeed?: number;
  /** The metres of fall from which a landing is hard. Default 2.5. */
  hardLandingHeight?: number;
}

export const TABLE_VERSION = 1;

/** One moment of a clip, as a pose to hold. */
export function holdAt({ name }: Clip, time: number): ClipPart {
  return { clip: name, from: time, to: time };
}

/** The error for a name that is not among those that exist. */
export function refuseName(where: string, kind: string, name: unknown, known: Iterable<string>): RangeError {
  const names = Array.from(known, (it) => JSON.stringify(it)).join(", ");
  const remedy = names ? `Use one of: ${names}.` : "There are none.";
  return new RangeError(`${where}: there is no ${kind} ${JSON.stringify(name)}. ${remedy}`);
}
