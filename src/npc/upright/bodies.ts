// Between `turnUpright` and `turnBack`, the vectors that a crowd shares with the game are in the world's upright frame.
// What only the crowd reads is kept in that frame always. No code but the crowd's may run meanwhile, save by `callOutside`.

import { turnIntoFrame, turnOutOfFrame, type UpFrame } from "../../base/up.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { Stage } from "../../character/stage.ts";
import type { Crowd, Npc } from "../npc.ts";
import { findWorldFrame, fromUpright } from "./frame.ts";

/** A vector, and what it was on each side as it was turned. */
interface Turned {
  vector: Vec3;
  readonly outside: Vec3;
  readonly inside: Vec3;
}

const BODY_VECTORS = ["position", "velocity", "groundNormal", "groundVelocity"] as const;

const turned: Turned[] = [];
let count = 0;
let frame: UpFrame | null = null;

function cross({ vector, outside, inside }: Turned, way: typeof turnIntoFrame): void {
  way(vector, outside, inside, frame as UpFrame);
}

function turn(vector: Vec3): void {
  turned[count] ??= { vector, outside: vec3(), inside: vec3() };
  turned[count].vector = vector;
  cross(turned[count++], turnIntoFrame);
}

function turnCharacter({ state }: Character): void {
  for (let i = 0; i < BODY_VECTORS.length; i++) turn(state[BODY_VECTORS[i]]);
}

function turnNpc({ character: { input }, state, patrol }: Npc): void {
  turn(input.move);
  turn(input.face);
  turn(state.home);
  turn(state.lastSeen);
  for (let i = 0; i < patrol.length; i++) turn(patrol[i]);
}

/** Turns one NPC and perhaps another character, or else everyone. Call `turnBack` in a `finally`. */
export function turnUpright({ world, npcs }: Crowd, npc?: Npc, other?: Character | null): void {
  frame = findWorldFrame(world);
  if (frame === null) return;
  if (npc) {
    turnNpc(npc);
    turnCharacter(npc.character);
    if (other && other !== npc.character) turnCharacter(other);
    return;
  }
  for (let i = 0; i < npcs.length; i++) turnNpc(npcs[i]);
  for (let i = 0; i < world.characters.length; i++) turnCharacter(world.characters[i]);
}

/** The same for a bot, which is in no crowd. */
export function turnBodyUpright(world: Stage, character: Character): void {
  frame = findWorldFrame(world);
  if (frame === null) return;
  turnCharacter(character);
  turn(character.input.move);
}

export function turnBack(): void {
  while (count > 0) cross(turned[--count], turnOutOfFrame);
}

/** Does some work on one NPC, and perhaps another character, in the upright frame. */
export function callUpright<Result>(crowd: Crowd, npc: Npc, other: Character | null, work: () => Result): Result {
  turnUpright(crowd, npc, other);
  try {
    return work();
  } finally {
    turnBack();
  }
}

/** A turned NPC's body as the world sees it, for a function that only reads that one. */
export function showBody(world: Stage, character: Character): Character {
  if (findWorldFrame(world) === null) return character;
  const state = { ...character.state };
  for (const name of BODY_VECTORS) Object.assign(state, { [name]: fromUpright(world, state[name]) });
  return { ...character, state, input: { ...character.input, move: fromUpright(world, character.input.move) } };
}

/** Calls a function of the world's that must see every character in world space. It turns them all, so keep it rare. */
export function callOutside<Args extends unknown[], Result>(call: (...args: Args) => Result, ...args: Args): Result {
  for (let i = 0; i < count; i++) cross(turned[i], turnOutOfFrame);
  try {
    return call(...args);
  } finally {
    for (let i = 0; i < count; i++) cross(turned[i], turnIntoFrame);
  }
}
