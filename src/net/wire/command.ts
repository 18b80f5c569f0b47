// One tick of input, rounded as it will be sent. The client predicts with these very numbers.

import { checkRange, checkVec3, isSoundVec3 } from "../../base/check.ts";
import { renumberBits } from "../../base/fields.ts";
import { clamp, type Vec3 } from "../../base/vector.ts";
import type { Character, CharacterInput } from "../../character/character.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import { writeButtons } from "../../character/input.ts";
import {
  MALFORMED,
  type Reader,
  readFloat32,
  readInt,
  readUint,
  type Writer,
  writeFloat32,
  writeInt,
  writeUint,
} from "./bytes.ts";

/** The buttons, then x, y and z of move, face and aim, then each axis that features add. */
export type Command = number[];

export const BUTTONS = 0;
export const MOVE = 1;
const FACE = 4;
const AIM = 7;
const AXES = 10;

/** Move and face are whole numbers of these parts of 1. */
const PARTS = 4096;
/** A longer move is shortened. Every speed is reached at 1. */
const MAX_MOVE = 2;
/** The most that aim or an axis may be. */
const MAX_AXIS = 1e6;
const BUTTON_BITS = 30;
const MAX_BUTTONS = (1 << BUTTON_BITS) - 1;
/** Channels from this one on share the last bit of the mask. */
const LAST_BIT = 20;

type Axes = Record<string, number>;

/** The commands of characters with one list of features. */
export interface CommandLayout extends Pick<Character, "buttons" | "axes"> {
  /** What the newest command of a message is coded against. */
  readonly zero: Command;
  /** That of a player who touches nothing: each axis has the value that its feature declares. */
  readonly idle: Command;
}

/** `blank` is a character whose input has never been written. */
export function createCommandLayout({ buttons, axes, input }: Character): CommandLayout {
  const zero: Command = new Array(AXES + axes.length).fill(0);
  return { buttons, axes, zero, idle: [...zero.slice(0, AXES), ...axes.map((key) => (input as unknown as Axes)[key])] };
}

/** The layout that also has the buttons and axes of `added`, after its own. With nothing to add, it is `own`. */
export function joinLayouts(own: CommandLayout, added: CommandLayout): CommandLayout {
  const isNew = (name: string): boolean => !own.buttons.includes(name) && !own.axes.includes(name);
  const buttons = [...own.buttons, ...added.buttons.filter(isNew)].slice(0, BUTTON_BITS);
  const axes = [...own.axes, ...added.axes.filter(isNew)];
  if (buttons.length === own.buttons.length && axes.length === own.axes.length) return own;
  const idle = [...own.idle, ...added.idle.slice(AXES).filter((_, i) => isNew(added.axes[i]))];
  return { buttons, axes, zero: idle.map(() => 0), idle };
}

/** Buttons keep their names, and those that `to` lacks are let go. */
export function convertButtons(bits: number, from: CommandLayout, to: CommandLayout): number {
  return renumberBits(bits, from.buttons, to.buttons);
}

/**
 * A command for a character whose features have changed since it was given. Both ends convert alike, so the commands
 * that were on their way at the change need no correction of their own. Between equal layouts it is not copied.
 */
export function convertCommand(command: Command, from: CommandLayout, to: CommandLayout): Command {
  if (from === to) return command;
  const axes = to.axes.map((key, i) =>
    from.axes.includes(key) ? command[AXES + from.axes.indexOf(key)] : to.idle[AXES + i],
  );
  return [convertButtons(command[BUTTONS], from, to), ...command.slice(MOVE, AXES), ...axes];
}

/**
 * The bit of the button that keeps up a character's present mode, or 0. That is the one with the mode's name or, where
 * letting go would drop the body, the only one of the mode's feature.
 */
export function findModeButton(character: Character): number {
  const { buttons, features, state } = character;
  let bit = buttons.indexOf(state.mode);
  if (bit < 0 && getModeTraits(character).isHeldUp) {
    const input = features.find(({ traits }) => traits.has(state.mode))?.input ?? {};
    const own = buttons.filter((button) => button in input);
    if (own.length === 1) bit = buttons.indexOf(own[0]);
  }
  return bit < 0 ? 0 : 1 << bit;
}

/** Lets go of every axis, and of every button but that of the mode. The character still faces and aims as it did. */
export function releaseCommand(out: Command, idle: Command, character: Character): void {
  if (out[BUTTONS] !== 0) out[BUTTONS] &= findModeButton(character);
  for (let i = MOVE; i < out.length; i++) if (i < FACE || i >= AXES) out[i] = idle[i];
}

/** A command for a character whose player has yet to give one. It only keeps up the mode that it is in. */
export function resumeCommand(character: Character, idle: Command): Command {
  return [character.state.buttons & findModeButton(character), ...idle.slice(MOVE)];
}

export function copyCommand(out: Command, from: Command): Command {
  for (let i = 0; i < out.length; i++) out[i] = from[i];
  return out;
}

/** Copies the face, the aim and the features' axes. */
export function copyAim(out: Command, from: Command): void {
  for (let i = FACE; i < out.length; i++) out[i] = from[i];
}

function roundDirection(out: Command, at: number, { x, y, z }: Vec3, most: number, isStretched: boolean): void {
  const size = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  const isScaled = size > most || (isStretched && size > 0);
  out[at] = Math.round((isScaled ? (x / size) * most : x) * PARTS) | 0;
  out[at + 1] = Math.round((isScaled ? (y / size) * most : y) * PARTS) | 0;
  out[at + 2] = Math.round((isScaled ? (z / size) * most : z) * PARTS) | 0;
}

function roundAxis(value: number): number {
  return Math.fround(clamp(value, -MAX_AXIS, MAX_AXIS)) + 0;
}

/** The buttons that are held in `input`, a bit each. */
export function takeButtons({ buttons }: CommandLayout, input: CharacterInput): number {
  let bits = 0;
  for (let bit = 0; bit < buttons.length; bit++) if ((input as unknown as Axes)[buttons[bit]]) bits |= 1 << bit;
  return bits;
}

function checkInput({ axes }: CommandLayout, input: CharacterInput): void {
  if (!(isSoundVec3(input.move) && isSoundVec3(input.face) && isSoundVec3(input.aim))) {
    for (const key of ["move", "face", "aim"] as const) checkVec3(`stepClient: input.${key}`, input[key]);
  }
  for (const key of axes) {
    const value = (input as unknown as Axes)[key];
    if (!Number.isFinite(value)) checkRange(`stepClient: input.${key}`, value, -MAX_AXIS, MAX_AXIS);
  }
}

/** Throws, and changes nothing, if the game has written something that is no number. */
export function takeCommand(out: Command, layout: CommandLayout, input: CharacterInput): void {
  const { axes } = layout;
  checkInput(layout, input);
  out[BUTTONS] = takeButtons(layout, input);
  roundDirection(out, MOVE, input.move, MAX_MOVE, false);
  roundDirection(out, FACE, input.face, 1, true);
  out[AIM] = roundAxis(input.aim.x);
  out[AIM + 1] = roundAxis(input.aim.y);
  out[AIM + 2] = roundAxis(input.aim.z);
  for (let i = 0; i < axes.length; i++) out[AXES + i] = roundAxis((input as unknown as Axes)[axes[i]]);
}

/** The layout must hold the features that the character has now. */
export function applyCommand(
  { input }: Pick<Character, "input">,
  { buttons, axes }: CommandLayout,
  command: Command,
): void {
  const { move, face, aim } = input;
  writeButtons({ input, buttons }, command[BUTTONS]);
  move.x = command[MOVE] / PARTS;
  move.y = command[MOVE + 1] / PARTS;
  move.z = command[MOVE + 2] / PARTS;
  face.x = command[FACE] / PARTS;
  face.y = command[FACE + 1] / PARTS;
  face.z = command[FACE + 2] / PARTS;
  aim.x = command[AIM];
  aim.y = command[AIM + 1];
  aim.z = command[AIM + 2];
  for (let i = 0; i < axes.length; i++) (input as unknown as Axes)[axes[i]] = command[AXES + i];
}

function bitOf(channel: number): number {
  return 1 << Math.min(channel, LAST_BIT);
}

/** Writes the channels that differ from `base`. */
export function writeCommand(writer: Writer, command: Command, base: Command): void {
  let mask = 0;
  for (let i = 0; i < command.length; i++) if (command[i] !== base[i]) mask |= bitOf(i);
  writeUint(writer, mask);
  for (let i = 0; i < command.length; i++) {
    if (!(mask & bitOf(i))) continue;
    if (i < AIM) writeInt(writer, command[i] - base[i]);
    else writeFloat32(writer, command[i]);
  }
}

export function readCommand(out: Command, reader: Reader, base: Command): void {
  const mask = readUint(reader, 2 * bitOf(LAST_BIT));
  if (out.length !== base.length) out.length = base.length;
  for (let i = 0; i < out.length; i++) {
    if (mask & bitOf(i)) {
      const value = i < AIM ? base[i] + readInt(reader) : readFloat32(reader);
      if (!(Math.abs(value) <= (i === BUTTONS ? MAX_BUTTONS : i < AIM ? MAX_MOVE * PARTS : MAX_AXIS))) throw MALFORMED;
      out[i] = value;
    } else out[i] = base[i];
  }
}
