// A game may write `client.input`, or `character.input` as it does offline. Each tick runs on a rounded copy.
import type { Client } from "./client.ts";

type Fields = Record<string, unknown>;

/** Copies each field of `from` that differs from the same one of `known`, which gives the keys. */
function copyChanges(to: Fields, from: Fields, known: Fields): void {
  for (const key in known) {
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
