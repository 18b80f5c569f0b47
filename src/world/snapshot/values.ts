// A character as one list of values: its state, its input, and then its settings.

import { isIdentical, listFields, readValues, type Value } from "../../base/layout.ts";
import type { Character, CharacterInput } from "../../character/character.ts";
import { readDriverControls } from "../../character/mounts/reins.ts";
import type { Stage } from "../../character/stage.ts";
import { joinRuns, type Runs } from "./format.ts";
import { listState, writeState, writeVec3 } from "./state.ts";

type Controls = CharacterInput & Record<string, Value>;

/** Settings are frozen, so each record is read only once. Equal ones in a row share a list, which is quick to compare. */
const settingLists: WeakMap<object, readonly Value[]> = /* @__PURE__ */ new WeakMap();
let lastList: readonly Value[] = [];

export function listSettings(settings: Character["settings"]): readonly Value[] {
  const known = settingLists.get(settings);
  if (known) return known;
  const values = readValues([], settings);
  if (values.length !== lastList.length || !values.every((it, at) => isIdentical(it, lastList[at]))) lastList = values;
  settingLists.set(settings, lastList);
  return lastList;
}

/** A game may have put its own vectors into the input, or added keys, so it is read field by field. Jump is button 0. */
function listInput({ buttons, axes }: Character, input: Controls): Value[] {
  const { move, jump, face, aim } = input;
  const values: Value[] = [move.x, move.y, move.z, Boolean(jump), face.x, face.y, face.z, aim.x, aim.y, aim.z];
  for (let i = 1; i < buttons.length; i++) values.push(Boolean(input[buttons[i]]));
  for (let i = 0; i < axes.length; i++) values.push(Number(input[axes[i]]));
  return values;
}

/** A driver's saved input has no place for the controls that it was lent, so they go in its mount's. */
export function findSavedInput(stage: Stage, character: Character): CharacterInput {
  if (character.state.driver === 0) return character.input;
  const input = { ...character.input };
  readDriverControls(stage, character, input);
  return input;
}

/** The dotted name of each of the values of `listCharacter`. */
export function listCharacterFields({ state, buttons, axes, settings }: Character): string[] {
  const point = { x: 0, y: 0, z: 0 };
  const controls = Object.fromEntries([...buttons, ...axes].map((key) => [key, 0]));
  return listFields({ state, input: { move: point, jump: 0, face: point, aim: point, ...controls }, settings });
}

/** Its values in three runs, which a crowd is saved faster for not joining. */
export function listRuns(character: Character, input: CharacterInput = character.input): Runs {
  return [listState(character.state), listInput(character, input as Controls), listSettings(character.settings)];
}

export function listCharacter(character: Character): Value[] {
  return joinRuns(listRuns(character));
}

/** The reverse of `listCharacter`, but for the settings. */
export function writeCharacter(character: Character, values: readonly Value[]): void {
  const { buttons, axes } = character;
  const input = character.input as Controls;
  let at = writeVec3(input.move, values, writeState(character.state, values));
  input.jump = values[at++] as boolean;
  at = writeVec3(input.aim, values, writeVec3(input.face, values, at));
  for (let i = 1; i < buttons.length; i++) input[buttons[i]] = values[at++];
  for (let i = 0; i < axes.length; i++) input[axes[i]] = values[at++];
}
