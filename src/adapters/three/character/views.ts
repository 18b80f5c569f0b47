// Keeps a view for each character of a world, as they come and go.

import { type Camera, Group, type Object3D } from "three";
import { nullable, refuse } from "../../../base/kinds.ts";
import { type Filled, type OptionTable, readOptions } from "../../../base/options.ts";
import type { Character, World } from "../../../index.ts";
import { CROWD_OPTIONS, type CrowdSettings } from "../../../pose/crowd/options.ts";
import { type CharacterViewOptions, VIEW_OPTIONS } from "../../../pose/view.ts";
import { checkViewsArguments, checkViewsUpdate, followCharacters, type ViewSteps } from "../../shared/views.ts";
import {
  createThreeCrowd,
  disposeThreeCrowd,
  findCrowdModel,
  removeView,
  type ThreeCrowd,
  updateThreeCrowd,
} from "../crowd/crowd.ts";
import { keepDressed, type Outfit } from "../crowd/outfit.ts";
import type { CharacterModel } from "./model.ts";
import { type CharacterView, createCharacterView, updateCharacterView } from "./view.ts";

/** For `createCharacterViews`. */
export interface CharacterViewsOptions extends CharacterViewOptions, Partial<CrowdSettings> {
  /** With one, characters get less detail the farther they are from it, and most are instanced. Default null. */
  camera?: Camera | null;
}

/** Draws all the characters of a world. */
export interface CharacterViews {
  /** The world that it follows. */
  readonly world: World;
  /** Add it to the scene. It holds the object of each view, and the meshes of those that are instanced. */
  readonly object: Object3D;
  /** The views at the last update. A character that is instanced has none. */
  readonly byCharacter: ReadonlyMap<Character, CharacterView>;
  /** What detail is measured from. If it was made with one, you may put another in its place. */
  camera: Camera | null;
  /** @internal */
  readonly findModel: (character: Character) => CharacterModel<string> | null | undefined;
  /** @internal */
  readonly options: Filled<CharacterViewsOptions, typeof VIEWS_OPTIONS>;
  /** @internal */
  readonly outfits: WeakMap<Character, Outfit>;
  /** @internal Null if it was made with no camera. */
  crowd: ThreeCrowd | null;
}

function checkCamera(name: string, value: unknown): void {
  if (!(value as Camera | null)?.isCamera) refuse(name, "the camera that the scene is drawn with", value);
}

const VIEWS_OPTIONS = {
  camera: { default: null, check: /* @__PURE__ */ nullable(checkCamera), aka: "cam|viewer|(lod|main|active)Camera" },
  ...VIEW_OPTIONS,
  ...CROWD_OPTIONS,
} satisfies OptionTable<CharacterViewsOptions>;

/**
 * Draws each character that is in a world, now or later, with the model that `findModel` gives for it. One that is
 * given none is not drawn, and is asked about again at the next update.
 */
export function createCharacterViews(
  world: World,
  findModel: (character: Character) => CharacterModel<string> | null | undefined,
  options: CharacterViewsOptions = {},
): CharacterViews {
  checkViewsArguments(world, findModel);
  const resolved = readOptions("createCharacterViews", options, VIEWS_OPTIONS);
  const views: CharacterViews = {
    world,
    object: new Group(),
    byCharacter: new Map(),
    camera: resolved.camera,
    findModel,
    options: resolved,
    outfits: new WeakMap(),
    crowd: null,
  };
  if (views.camera) views.crowd = createThreeCrowd(views);
  return views;
}

const STEPS: ViewSteps<CharacterViews, CharacterView> = {
  add: addView,
  update({ outfits }, view, seconds): void {
    keepDressed(view, outfits.get(view.character));
    updateCharacterView(view, seconds);
  },
  remove: removeView,
};

/** Adds, removes, places and poses the views. Call it each frame, after the world has advanced by `seconds`. */
export function updateCharacterViews(views: CharacterViews, seconds: number): void {
  checkViewsUpdate(views, seconds);
  const { crowd, object, camera } = views;
  if (crowd) {
    checkCamera("updateCharacterViews: views.camera", camera);
    updateThreeCrowd(crowd, object, camera as Camera, seconds);
  } else followCharacters(views, STEPS, seconds);
}

function addView(views: CharacterViews, character: Character): CharacterView | undefined {
  const { world, object, byCharacter, findModel, options, outfits } = views;
  const model = findModel(character);
  if (!model) return undefined;
  const view = createCharacterView(world, character, model, options);
  keepDressed(view, outfits.get(character));
  (byCharacter as Map<Character, CharacterView>).set(character, view);
  object.add(view.object);
  return view;
}

/** The model that a character is drawn with. A newcomer is given its own now. */
export function findDrawnModel(views: CharacterViews, character: Character): CharacterModel<string> | undefined {
  if (!views.world.characters.includes(character)) return undefined;
  if (views.crowd) return findCrowdModel(views.crowd, character);
  return (views.byCharacter.get(character) ?? addView(views, character))?.model;
}

/** Takes all the views out of the scene, and frees what is their own. The characters and models are left as they are. */
export function disposeCharacterViews(views: CharacterViews): void {
  if (views.crowd) disposeThreeCrowd(views.crowd);
  for (const view of views.byCharacter.values()) removeView(views, view);
  views.object.removeFromParent();
}
