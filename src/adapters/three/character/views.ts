// Keeps a view for each character of a world, as they come and go.

import { Group, type Object3D } from "three";
import { show } from "../../../base/check.ts";
import { readOptions } from "../../../base/options.ts";
import type { Character, World } from "../../../index.ts";
import { type CharacterViewOptions, VIEW_OPTIONS } from "../../../pose/view.ts";
import { checkWorld } from "../../../world/world.ts";
import type { CharacterModel } from "./model.ts";
import { type CharacterView, createCharacterView, disposeCharacterView, updateCharacterView } from "./view.ts";

/** Draws all the characters of a world. */
export interface CharacterViews {
  /** The world that it follows. */
  readonly world: World;
  /** Add it to the scene. It holds the object of each view. */
  readonly object: Object3D;
  /** The views at the last update. */
  readonly byCharacter: ReadonlyMap<Character, CharacterView>;
  /** @internal */
  readonly findModel: (character: Character) => CharacterModel<string> | null | undefined;
  /** @internal */
  readonly options: CharacterViewOptions;
}

/**
 * Draws each character that is in a world, now or later, with the model that `findModel` gives for it. One that is
 * given none is not drawn, and is asked about again at the next update.
 */
export function createCharacterViews(
  world: World,
  findModel: (character: Character) => CharacterModel<string> | null | undefined,
  options: CharacterViewOptions = {},
): CharacterViews {
  checkWorld("createCharacterViews", world);
  if (typeof findModel !== "function") {
    throw new TypeError(`createCharacterViews: expected a function such as () => model, got ${show(findModel)}.`);
  }
  const resolved = readOptions("createCharacterViews", options, VIEW_OPTIONS);
  return { world, object: new Group(), byCharacter: new Map(), findModel, options: resolved };
}

/** Adds, removes, places and poses the views. Call it each frame, after the world has advanced by `seconds`. */
export function updateCharacterViews(views: CharacterViews, seconds: number): void {
  for (const view of views.byCharacter.values()) {
    if (view.character.isRemoved) removeView(views, view);
    else updateCharacterView(view, seconds);
  }
  for (const character of views.world.characters) if (!views.byCharacter.has(character)) addView(views, character);
}

function addView({ world, object, byCharacter, findModel, options }: CharacterViews, character: Character): void {
  const model = findModel(character);
  if (!model) return;
  const view = createCharacterView(world, character, model, options);
  (byCharacter as Map<Character, CharacterView>).set(character, view);
  object.add(view.object);
}

function removeView({ byCharacter }: CharacterViews, view: CharacterView): void {
  disposeCharacterView(view);
  (byCharacter as Map<Character, CharacterView>).delete(view.character);
}

/** Takes all the views out of the scene. The characters and models are left as they are. */
export function disposeCharacterViews(views: CharacterViews): void {
  for (const view of views.byCharacter.values()) removeView(views, view);
  views.object.removeFromParent();
}
