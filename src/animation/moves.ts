// The part of a guessed table that shows the parkour moves, and the postures that a game asks for.
import type { Clip } from "./clip.ts";
import { type ClipRole, POSTURES } from "./roles.ts";
import { holdAt, type MotionCycle, type MotionLink } from "./table.ts";

export type Cast = Partial<Record<ClipRole, Clip>>;

const WALL_RUNS = ["wallRun", "wallRunLeft", "wallRunRight"] as const;

/** Each command that a guess may give to a move. */
export const MOVE_COMMANDS: readonly string[] = [
  ...["hang", "hangLeft", "hangRight", "hangUp", "hangDown", "vault"],
  ...["wallJump", "slide", "dash", "glide", "grapple", "zip"],
  ...WALL_RUNS,
];

/** The clip that repeats for each command, where the cast has one. */
function listLoops(cast: Cast): Record<string, Clip | undefined> {
  const { hang, shimmyLeft, shimmyRight, grapple, zip } = cast;
  return {
    hang,
    hangLeft: shimmyLeft,
    hangRight: shimmyRight,
    glide: cast.glide,
    grapple: grapple ?? zip ?? hang,
    zip: zip ?? grapple ?? hang,
    ...Object.fromEntries(POSTURES.map((role) => [role, cast[role]])),
  };
}

/** The clip that plays once for each command, and the share of it at which it is then held. */
function listOneShots({ pullUp, vault, wallJump, slide, dash }: Cast): Record<string, [Clip | undefined, number]> {
  // A slide or a dash ends standing, which must wait until the move does.
  return { hangUp: [pullUp, 1], vault: [vault, 1], wallJump: [wallJump, 1], slide: [slide, 0.5], dash: [dash, 0.5] };
}

/** Only what has a clip gets a cycle. The motion finds a stand-in for the rest, as it does in a table that is written. */
export function guessMoves(cast: Cast): { cycles: Record<string, MotionCycle>; links: MotionLink[] } {
  const cycles: Record<string, MotionCycle> = {};
  const links: MotionLink[] = [];
  for (const [command, clip] of Object.entries(listLoops(cast))) {
    // Feet that dangle say nothing of the body's speed.
    if (clip) cycles[command] = { clip: clip.name, speed: 0 };
  }
  for (const command of WALL_RUNS) {
    const clip = cast[command];
    if (clip) cycles[command] = { clip: clip.name };
  }
  for (const [command, [clip, share]] of Object.entries(listOneShots(cast))) {
    if (!clip) continue;
    const to = share * clip.duration;
    cycles[command] = { clip: holdAt(clip, to), speed: 0 };
    const isTimed = command === "hangUp" || command === "vault";
    links.push({
      from: "*",
      to: command,
      clip: { clip: clip.name, to },
      interruptible: true,
      ...(isTimed && { warp: true }),
    });
  }
  const { pullUp, wallJump } = cast;
  if (pullUp) {
    cycles.hangDown = { clip: holdAt(pullUp, 0), speed: 0 };
    links.push({ from: "*", to: "hangDown", clip: { clip: pullUp.name, rate: -1 }, interruptible: true });
  }
  // It has made its leap already.
  if (wallJump) links.push({ from: "wallJump", to: "fall", when: "jump", clip: [] });
  return { cycles, links };
}
