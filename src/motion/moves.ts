// Chooses what to show from what a character has hold of, so that a game's own moves look like the built-in ones.

import { rotateVec3 } from "../base/pose.ts";
import { cos, sin } from "../base/trig.ts";
import { type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { createHandhold, readHandhold } from "../character/features/handhold.ts";
import { WALK } from "../character/features/modes.ts";
import { toOwnFrame } from "../character/frame.ts";
import { FALL, getStance } from "./graph.ts";
import type { Subject } from "./player.ts";

export const SLIDE = "slide";

/** For each thing that a body may be doing: what follows the name of its mode's own cycle, and what stands in for that. */
const SHOWS = {
  hang: ["", "hang", "climb"],
  shimmyLeft: ["Left", "hangLeft", "hang", "climb"],
  shimmyRight: ["Right", "hangRight", "hang", "climb"],
  pullUp: ["Up", "hangUp", "mantle"],
  lower: ["Down", "hangDown", "hang", "climb"],
  vault: ["", "vault", "mantle"],
  wallLeft: ["Left", "wallRunLeft", "wallRun", "run", WALK],
  wallRight: ["Right", "wallRunRight", "wallRun", "run", WALK],
  rope: ["", "grapple"],
  cable: ["", "zip"],
} as const;

type Doing = keyof typeof SHOWS;

/** Metres per second along a ledge from which a body shimmies. */
export const SHIMMY_SPEED = 0.1;

const handhold = /* @__PURE__ */ createHandhold();
const own = /* @__PURE__ */ vec3();
/** The commands to try, best first, for each mode. They are kept so that no text is joined on each tick. */
const choices = new Map<string, Partial<Record<Doing, readonly string[]>>>();

function listChoices(mode: string, doing: Doing): readonly string[] {
  const known = choices.get(mode) ?? {};
  choices.set(mode, known);
  if (known[doing]) return known[doing];
  const [suffix, ...standIns] = SHOWS[doing];
  // A mode's plain cycle is its hanging or its running, which will not do for a climb.
  const isClimb = doing === "pullUp" || doing === "lower";
  known[doing] = [mode + suffix, ...(isClimb ? [] : [mode]), ...standIns];
  return known[doing];
}

/** How much of a vector lies to the character's left. */
function measureLeft(vector: Readonly<Vec3>, character: Character): number {
  const { x, z } = toOwnFrame(own, vector, character);
  return x * cos(character.state.yaw) - z * sin(character.state.yaw);
}

/** A body that has hung is on its way up or down. Which it is was settled as it set out. */
function judgeTop({ character, state }: Subject): Doing {
  if (handhold.kind === "hurdle") return "vault";
  const isEntering = state.mode !== character.state.mode;
  return (isEntering ? state.playing !== FALL : state.playing.endsWith("Down")) ? "lower" : "pullUp";
}

function judgeHandhold(subject: Subject): Doing {
  const { world, character } = subject;
  const { kind, direction, mesh } = handhold;
  if (kind === "rope" || kind === "cable") return kind;
  if (kind === "ledge") {
    const left = measureLeft(character.state.velocity, character);
    if (Math.abs(left) < SHIMMY_SPEED) return "hang";
    return left > 0 ? "shimmyLeft" : "shimmyRight";
  }
  if (kind !== "wall") return judgeTop(subject);
  const motion = world.meshes.get(mesh)?.motion;
  if (motion) rotateVec3(direction, direction, motion.to.rotation);
  return measureLeft(direction, character) < 0 ? "wallLeft" : "wallRight";
}

/** The command for what it has hold of: "walk" for its ordinary gait, or null if it holds nothing. */
export function chooseForHandhold(subject: Subject): string | null {
  const { character, graph, state } = subject;
  const { mode } = character.state;
  if ((state.isSupported && mode === WALK) || !readHandhold(handhold, character)) return null;
  const { cycles } = getStance(graph, state.stance);
  if (mode === WALK) return handhold.kind === "wall" && cycles.has("wallJump") ? "wallJump" : null;
  // It may walk about with a rope in its hand.
  if (state.isSupported && handhold.kind === "rope") return WALK;
  const commands = listChoices(mode, judgeHandhold(subject));
  for (let i = 0; i < commands.length; i++) if (cycles.has(commands[i])) return commands[i];
  return FALL;
}
