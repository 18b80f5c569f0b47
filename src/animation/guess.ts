import { checkNames, type OptionTable } from "../base/options.ts";
import type { Clip } from "./clip.ts";
import { type Cast, guessMoves } from "./moves.ts";
import { type ClipRole, findClipFor, POSTURES, ROLES } from "./roles.ts";
import {
  holdAt,
  type MotionCycle,
  type MotionLink,
  type MotionStride,
  type MotionTable,
  refuseName,
  TABLE_VERSION,
} from "./table.ts";

/** A clip's name for each role, or null for none. */
export type ClipRoles = Record<ClipRole, string | null>;

/** A motion table, and how it was arrived at. */
export interface GuessedTable extends MotionTable {
  /** The clip that was taken for each role. */
  roles: ClipRoles;
  /** At most one: why the character may not look right. */
  warnings: string[];
}

/** For `guessMotionTable`. */
export interface GuessOptions {
  /** Overrides the guess, as in `{ run: "Sprint_Loop" }`. Null means no clip. */
  roles?: Partial<ClipRoles>;
}

const STANCE = "relaxed";
/** A soft landing is the same clip as a hard one, hurried. */
const SOFT_LANDING_RATE = 2;
/** The clip seconds of a hard landing that are shown before running on. */
const STUMBLE = 0.2;
/** Radians from straight ahead. */
const BACKWARD = 2.5;
/** The share by which a strafe's lap may be taken to be longer or shorter than it was measured. */
const SAME_LAP = 0.06;

function castClips(clips: readonly Clip[], chosen: Partial<ClipRoles>): Cast {
  const names = clips.map(({ name }) => name);
  for (const [role, name] of Object.entries(chosen)) {
    if (!ROLES.includes(role as ClipRole)) throw refuseName("guessMotionTable", "role", role, ROLES);
    if (name != null && !names.includes(name)) throw refuseName(`guessMotionTable: ${role}`, "clip", name, names);
  }
  const pick = (role: ClipRole): Clip | undefined =>
    chosen[role] === undefined && !POSTURES.includes(role)
      ? findClipFor(role, clips)
      : clips.find(({ name }) => name === chosen[role]);
  return Object.fromEntries(ROLES.map((role) => [role, pick(role)]));
}

/** Metres in one lap of a stride. */
function measureLap({ speed = 0, duration }: Clip): number {
  return speed * duration;
}

/** Strafes that measure nearly alike are timed alike, so that either can be shown for the other in a left-handed scene. */
function makeStrafe(clip: Clip, opposite: Clip = clip): MotionStride {
  const own = measureLap(clip);
  const mean = (own + measureLap(opposite)) / 2;
  const isEvened = own !== mean && Math.abs(own - mean) <= SAME_LAP * mean;
  return { clip: clip.name, ...(isEvened && { speed: mean / clip.duration }) };
}

function makeGait(clip: Clip, backward?: Clip, left?: Clip, right?: Clip): MotionCycle {
  return {
    clip: clip.name,
    ...(backward && { backward: { clip: backward.name } }),
    ...(left && { left: makeStrafe(left, right) }),
    ...(right && { right: makeStrafe(right, left) }),
  };
}

/** A jump with no fall clip is often the whole leap, so it is held at its top. */
function findJumpEnd({ duration, takeOff = 0, touchDown = 0 }: Clip): number {
  return touchDown > takeOff ? (takeOff + touchDown) / 2 : duration;
}

function guessCycles(cast: Cast): Record<string, MotionCycle> {
  const { walk = cast.run, run = cast.walk, jump, fall } = cast;
  const ready = { clip: cast.ready?.name ?? (walk ? holdAt(walk, 0) : []) };
  const falling = { clip: fall?.name ?? (jump ? holdAt(jump, findJumpEnd(jump)) : ready.clip) };
  const cycles: Record<string, MotionCycle> = { ready, fall: falling };
  if (walk && run) {
    const { walkBackward, runBackward, walkLeft, runLeft, walkRight, runRight } = cast;
    cycles.walk = makeGait(walk, walkBackward, walkLeft, walkRight);
    cycles.run = makeGait(run, runBackward, runLeft, runRight);
  }
  if (cast.crouchMove) cycles.crouchMove = { clip: cast.crouchMove.name };
  for (const mode of ["crouch", "swim", "climb", "fly"] as const) {
    const [still, moving] = [cast[mode], cast[`${mode}Move`]];
    // Feet that kick in water or air say nothing of the body's speed.
    if (moving && mode !== "crouch") cycles[`${mode}Move`] = { clip: moving.name, speed: 0 };
    const rests = mode === "crouch" || mode === "climb";
    if (still) cycles[mode] = { clip: still.name };
    else if (moving) cycles[mode] = { clip: rests ? holdAt(moving, 0) : moving.name };
  }
  if (walk) cycles.climbMove ??= { clip: walk.name, speed: 0 };
  cycles.mantle = { clip: cast.mantle ? holdAt(cast.mantle, cast.mantle.duration) : falling.clip };
  cycles.swim ??= { ...falling };
  cycles.fly ??= { ...falling };
  return cycles;
}

function guessLinks({ jump, fall, land, hardLand = land, mantle }: Cast): MotionLink[] {
  // Landing on the move goes straight into the stride, or the feet would slide.
  const links: MotionLink[] = [{ from: "fall", to: "*", clip: [] }];
  const add = (link: MotionLink): number => links.push({ ...link, interruptible: true });
  if (jump) {
    // The body has already left the ground, so the crouch before the leap is skipped.
    const to = fall && jump.touchDown === undefined ? jump.duration : findJumpEnd(jump);
    add({ from: "*", to: "fall", when: "jump", clip: { clip: jump.name, from: Math.min(jump.takeOff ?? 0, to), to } });
  }
  if (land) {
    add({ from: "fall", to: "ready", clip: { clip: land.name, from: land.touchDown ?? 0, rate: SOFT_LANDING_RATE } });
  }
  if (hardLand) {
    const { name: clip, touchDown: from = 0, duration } = hardLand;
    const to = Math.min(from + STUMBLE, duration);
    add({ from: "fall", to: "ready", when: "hardLanding", clip: { clip, from } });
    for (const gait of ["walk", "run"]) add({ from: "fall", to: gait, when: "hardLanding", clip: { clip, from, to } });
  }
  if (mantle) add({ from: "*", to: "mantle", clip: mantle.name });
  return links;
}

function warnOfGait({ ready, walk, run }: Cast, clips: readonly Clip[]): string[] {
  const names = (some: readonly Clip[]): string => some.map(({ name }) => JSON.stringify(name)).join(", ");
  const gaits = [walk ?? [], run ?? []].flat();
  if (gaits.length > 0) {
    if (!gaits.every(({ heading = 0 }) => Math.abs(heading) > BACKWARD)) return [];
    return [`The model strides towards -z in ${names(gaits)}, so it will move backward. Turn it to face +z.`];
  }
  if (!ready && clips.length > 0) {
    return [
      `No clip is named like an idle, walk or run. Give the roles \`ready\`, \`walk\` and \`run\` from: ${names(clips)}.`,
    ];
  }
  const strides = clips.filter(({ speed }) => speed);
  if (strides.length === 0) return [];
  return [`No clip is named like a walk or run. Give the roles \`walk\` and \`run\` from: ${names(strides)}.`];
}

export const GUESS_OPTIONS: OptionTable<GuessOptions> = { roles: { aka: "animationSet|(clip|animation)Map" } };

/** Makes a motion table from the names of clips. The result's `roles` shows what each was taken for. */
export function guessMotionTable(
  set: { clips: readonly Clip[]; scale?: number; warnings?: readonly string[] },
  options: GuessOptions = {},
): GuessedTable {
  if (!Array.isArray(set?.clips)) {
    throw new TypeError("guessMotionTable: expected { clips }. Pass what loadClips gave, awaited, or wrap a list so.");
  }
  checkNames("guessMotionTable", options, GUESS_OPTIONS);
  const stray = ROLES.find((role) => role in options);
  if (stray) throw new RangeError(`guessMotionTable: ${stray} is a role. Give it as { roles: { ${stray}: … } }.`);
  const { clips, scale = 1, warnings = [] } = set;
  const cast = castClips(clips, options.roles ?? {});
  const moves = guessMoves(cast);
  const cycles = { ...guessCycles(cast), ...moves.cycles };
  const links = [...guessLinks(cast), ...moves.links].filter(({ to }) => to === "*" || to in cycles);
  const [walkSpeed = 0, runSpeed = 0] = [cast.walk?.speed, cast.run?.speed];
  return {
    version: TABLE_VERSION,
    ...(scale !== 1 && { scale }),
    clips,
    stances: { [STANCE]: { cycles, links } },
    // Here the walk is as much too fast as the run is too slow.
    ...(walkSpeed > 0 && runSpeed > walkSpeed && { runSpeed: Math.sqrt(walkSpeed * runSpeed) }),
    roles: Object.fromEntries(ROLES.map((role) => [role, cast[role]?.name ?? null])) as ClipRoles,
    warnings: [...warnOfGait(cast, clips), ...warnings].slice(0, 1),
  };
}
