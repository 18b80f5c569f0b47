// A game may write `client.input`, or `character.input` as it does offline. Each tick runs on a rounded copy.
import { cloneRecord } from "../../base/layout.ts";
import type { Character } from "../../character/character.ts";
import { applyCommand, type CommandLayout } from "../wire/command.ts";
import type { Client } from "./client.ts";

type Fields = Record<string, unknown>;

/** Copies each field of `from` that differs from the same one of `known`, which gives the keys. */
function copyChanges(to: Fields, from: Fields, known: Fields): void {
  for (const key in known) {
    if (!(key in from)) continue;
    if (typeof known[key] === "object") copyChanges(to[key] as Fields, from[key] as Fields, known[key] as Fields);
    else if (!Object.is(from[key], known[key])) to[key] = from[key];
  }
}

function copy(to: object, from: object, known: object = to): void {
  copyChanges(to as Fields, from as Fields, known as Fields);
}

/** Takes over what the game has written to the character's input. Call it before that is read or overwritten. */
export function adoptInput({ input, character, shownInput }: Client): void {
  if (!character) return;
  copy(input, character.input, shownInput);
  copy(shownInput, character.input);
}

/** Puts the game's input back in the character, after a tick. */
export function showInput({ input, character, shownInput }: Client): void {
  if (!character) return;
  copy(character.input, input);
  copy(shownInput, input);
}

/** The character is new, or has other features. What the game has written to `client.input` stands. */
export function matchInput(client: Client, character: Character): void {
  Object.assign(client.input, { ...cloneRecord(character.input), ...client.input });
  client.shownInput = cloneRecord(character.input);
}

/** Gives a driver's input the buttons and axes of its mounts. */
export function offerControls(client: Client, character: Character, layout: CommandLayout): void {
  adoptInput(client);
  applyCommand(character, layout, layout.idle);
  matchInput(client, character);
  showInput(client);
}
