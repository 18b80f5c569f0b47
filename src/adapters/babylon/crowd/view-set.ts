// The views of a world's characters, and how one joins and leaves them.
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Character, World } from "../../../index.ts";
import type { CrowdSettings } from "../../../pose/crowd/options.ts";
import type { CharacterViewOptions } from "../../../pose/view.ts";
import type { CharacterModel } from "../character/model.ts";
import { type CharacterView, createCharacterView, disposeCharacterView } from "../character/view.ts";
import type { BabylonCrowd } from "./crowd.ts";
import { keepDressed, type Outfit, undress } from "./outfit.ts";

/** Draws all the characters of a world. */
export interface CharacterViews {
  /** The world that it follows. */
  readonly world: World;
  /** It holds the object of each view, and the meshes of those that are instanced. */
  readonly object: TransformNode;
  /** The views at the last update. A character that is instanced has none. */
  readonly byCharacter: ReadonlyMap<Character, CharacterView>;
  /** What detail is measured from. If it was made with one, you may put another in its place. */
  camera: Camera | null;
  /** @internal */
  readonly findModel: (character: Character) => CharacterModel<string> | null | undefined;
  /** @internal */
  readonly options: Required<CharacterViewOptions> & CrowdSettings;
  /** @internal */
  readonly outfits: WeakMap<Character, Outfit>;
  /** @internal Null if it was made with no camera. */
  crowd: BabylonCrowd | null;
}

export function addView(views: CharacterViews, character: Character, model: CharacterModel<string>): CharacterView {
  const view = createCharacterView(views.world, character, model, views.options);
  view.object.parent = views.object;
  keepDressed(view, views.outfits.get(character));
  (views.byCharacter as Map<Character, CharacterView>).set(character, view);
  return view;
}

export function removeView({ byCharacter }: CharacterViews, view: CharacterView): void {
  undress(view);
  disposeCharacterView(view);
  (byCharacter as Map<Character, CharacterView>).delete(view.character);
}
