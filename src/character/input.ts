import { checkRange, checkVec3, isSoundVec3, MAX_COORDINATE } from "../base/check.ts";
import { vec3 } from "../base/vector.ts";
import type { Character, CharacterInput } from "./character.ts";

type Controls = Record<string, boolean | number>;

/** Input that asks for nothing. */
export function createInput(features: Character["features"]): CharacterInput {
  const input = { move: vec3(), jump: false, face: vec3(), aim: vec3() };
  for (const feature of features) Object.assign(input, feature.input);
  return input;
}

/** The held buttons, a bit each. Jump is bit 0. */
export function readButtons({ input, runner }: Character): number {
  return (input.jump ? 1 : 0) | (runner?.readButtons() ?? 0);
}

/** An input, and the names of its buttons by bit. */
export type ButtonHolder = Pick<Character, "input" | "buttons">;

export function writeButtons({ input, buttons }: ButtonHolder, bits: number): void {
  for (let bit = 0; bit < buttons.length; bit++)
    (input as unknown as Controls)[buttons[bit]] = (bits & (1 << bit)) !== 0;
}

/** Throws if game code has written something that the step cannot use. */
export function checkCanStep(caller: string, character: Character): void {
  const { input, state } = character;
  const { move, face, aim } = input;
  const { position, velocity } = state;
  const isSound =
    isSoundVec3(move) && isSoundVec3(face) && isSoundVec3(aim) && isSoundVec3(position) && isSoundVec3(velocity);
  if (!isSound || !Number.isFinite(state.yaw)) {
    const name = `${caller}: character ${character.id}'s`;
    for (const key of ["move", "face", "aim"] as const) checkVec3(`${name} input.${key}`, input[key]);
    for (const key of ["position", "velocity"] as const) checkVec3(`${name} state.${key}`, state[key]);
    checkRange(`${name} state.yaw`, state.yaw, -MAX_COORDINATE, MAX_COORDINATE);
  }
  character.runner?.check(caller);
}
