import { checkRange, checkVec3, isSoundVec3, MAX_COORDINATE } from "../math/check.ts";
import type { Character } from "./character.ts";
import { checkMode, WALK } from "./feature.ts";

type Controls = Record<string, boolean | number>;

/** The held buttons, a bit each. Jump is bit 0. */
export function readButtons({ input, buttons }: Character): number {
  let bits = input.jump ? 1 : 0;
  for (let bit = 1; bit < buttons.length; bit++) if ((input as unknown as Controls)[buttons[bit]]) bits |= 1 << bit;
  return bits;
}

export function writeButtons({ input, buttons }: Character, bits: number): void {
  for (let bit = 0; bit < buttons.length; bit++)
    (input as unknown as Controls)[buttons[bit]] = (bits & (1 << bit)) !== 0;
}

/** Throws if game code has written something that the step cannot use. */
export function checkCharacter(caller: string, character: Character): void {
  const { input, state, axes } = character;
  const { move, face, aim } = input;
  const { position, velocity } = state;
  const isSound =
    isSoundVec3(move) && isSoundVec3(face) && isSoundVec3(aim) && isSoundVec3(position) && isSoundVec3(velocity);
  if (!isSound || !Number.isFinite(state.yaw)) explainFault(caller, character);
  for (let i = 0; i < axes.length; i++) {
    if (!Number.isFinite((input as unknown as Controls)[axes[i]])) explainFault(caller, character);
  }
  if (state.mode !== WALK) checkMode(caller, character, state.mode);
}

function explainFault(caller: string, { id, input, state, axes }: Character): void {
  const name = `${caller}: character ${id}'s`;
  for (const key of ["move", "face", "aim"] as const) checkVec3(`${name} input.${key}`, input[key]);
  for (const key of ["position", "velocity"] as const) checkVec3(`${name} state.${key}`, state[key]);
  checkRange(`${name} state.yaw`, state.yaw, -MAX_COORDINATE, MAX_COORDINATE);
  for (const key of axes) {
    checkRange(`${name} input.${key}`, (input as unknown as Controls)[key], -MAX_COORDINATE, MAX_COORDINATE);
  }
}
