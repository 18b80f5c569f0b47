// Draws each character of a world, tinted and with things in its hands, whatever its level of detail.
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { nullable, refuse } from "../../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../../base/options.ts";
import type { Character, World } from "../../../index.ts";
import { admit, tintMember } from "../../../pose/crowd/members.ts";
import { CROWD_OPTIONS, type CrowdSettings } from "../../../pose/crowd/options.ts";
import { type CharacterViewOptions, VIEW_OPTIONS } from "../../../pose/view.ts";
import {
  attach,
  checkViews,
  checkViewsArguments,
  checkViewsUpdate,
  detach,
  followCharacters,
  getOutfit,
  refuseBone,
  type ViewSteps,
} from "../../shared/views.ts";
import type { CharacterModel } from "../character/model.ts";
import { type CharacterView, updateCharacterView } from "../character/view.ts";
import { type ColorLike, readColor } from "../color.ts";
import { createBabylonCrowd, disposeBabylonCrowd, refit, updateBabylonCrowd } from "./crowd.ts";
import { dress, findJoint, keepDressed, type Outfit, retint } from "./outfit.ts";
import type { ModelTroop } from "./troops.ts";
import { addView, type CharacterViews, removeView } from "./view-set.ts";

/** For `createCharacterViews`. */
export interface CharacterViewsOptions extends CharacterViewOptions, Partial<CrowdSettings> {
  /** With one, characters get less detail the farther they are from it, and most are instanced. Default null. */
  camera?: Camera | null;
}

function checkCamera(name: string, value: unknown): void {
  if (!(value instanceof Camera)) refuse(name, "the camera that the scene is drawn with", value);
}

function checkNode(name: string, value: unknown): void {
  if (!(value instanceof TransformNode)) refuse(name, "a mesh or a TransformNode", value);
}

const VIEWS_OPTIONS = {
  camera: { default: null, check: /* @__PURE__ */ nullable(checkCamera), aka: "cam|viewer|(lod|main|active)Camera" },
  ...VIEW_OPTIONS,
  ...CROWD_OPTIONS,
} satisfies OptionTable<CharacterViewsOptions>;

const STEPS: ViewSteps<CharacterViews, CharacterView> = {
  add: addNewcomer,
  update({ outfits }, view, seconds): void {
    keepDressed(view, outfits.get(view.character));
    updateCharacterView(view, seconds);
  },
  remove: removeView,
};

function addNewcomer(views: CharacterViews, character: Character): CharacterView | undefined {
  const model = views.findModel(character);
  return model ? addView(views, character, model) : undefined;
}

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
  const { camera, ...settings } = readOptions("createCharacterViews", options, VIEWS_OPTIONS);
  const object = new TransformNode("characters", camera?.getScene());
  object.metadata = { collision: false };
  const records = { byCharacter: new Map(), outfits: new WeakMap(), crowd: null };
  const views: CharacterViews = { world, object, camera, findModel, options: settings, ...records };
  if (camera) views.crowd = createBabylonCrowd(views);
  return views;
}

/** Adds, removes, places and poses the views. Call it each frame, after the world has advanced by `seconds`. */
export function updateCharacterViews(views: CharacterViews, seconds: number): void {
  checkViewsUpdate(views, seconds);
  const { crowd, object, camera } = views;
  if (crowd) {
    checkCamera("updateCharacterViews: views.camera", camera);
    updateBabylonCrowd(crowd, object, camera as Camera, seconds);
  } else followCharacters(views, STEPS, seconds);
}

/** Disposes of all that it has made. The characters, the models and the objects that were attached are left as they are. */
export function disposeCharacterViews(views: CharacterViews): void {
  checkViews("disposeCharacterViews", views);
  if (views.crowd) disposeBabylonCrowd(views.crowd);
  for (const view of views.byCharacter.values()) removeView(views, view);
  views.object.dispose();
}

/** The model that a character is drawn with. A newcomer is given its own now. */
function findDrawnModel(views: CharacterViews, character: Character): CharacterModel<string> | undefined {
  if (!views.world.characters.includes(character)) return undefined;
  const view = views.byCharacter.get(character);
  if (view || !views.crowd) return (view ?? addNewcomer(views, character))?.model;
  return (admit(views.crowd.drawn, character)?.troop as ModelTroop | undefined)?.model;
}

function showOutfit(views: CharacterViews, character: Character, outfit: Outfit): void {
  const view = views.byCharacter.get(character);
  const member = views.crowd?.drawn.members.get(character);
  if (view) dress(view, outfit);
  if (member) refit(views, member);
}

/**
 * Draws a copy of a node on a character's bone, which is a humanoid's, such as "rightHand", or any node by name. Its
 * position, rotation and scaling are from the bone. Any number of characters may share it, and it may be disabled.
 */
export function attachToCharacter(
  views: CharacterViews,
  character: Character,
  bone: string,
  object: TransformNode,
): void {
  const outfit = getOutfit("attachToCharacter", views, character);
  checkNode("attachToCharacter: object", object);
  const model = findDrawnModel(views, character);
  if (model && findJoint(model, bone) < 0)
    throw refuseBone(
      model,
      model.nodes.map(({ name }) => name),
      bone,
    );
  attach(outfit, bone, object);
  showOutfit(views, character, outfit);
}

/** Takes an attached node off all of a character's bones. One that is not there is ignored. */
export function detachFromCharacter(views: CharacterViews, character: Character, object: TransformNode): void {
  const outfit = getOutfit("detachFromCharacter", views, character);
  checkNode("detachFromCharacter: object", object);
  detach(outfit, object);
  showOutfit(views, character, outfit);
}

/** Multiplies the colours of a character's model, but not of what it holds. Null takes the tint off. */
export function setCharacterTint(views: CharacterViews, character: Character, color: ColorLike | null): void {
  const outfit = getOutfit("setCharacterTint", views, character);
  const wasTinted = outfit.tint !== null;
  outfit.tint = color === null ? null : readColor("setCharacterTint: color", color).toLinearSpace();
  const { tint } = outfit;
  if (!tint || !wasTinted) {
    showOutfit(views, character, outfit);
    return;
  }
  // A flash changes it in every frame, which must not make new materials.
  const view = views.byCharacter.get(character);
  const member = views.crowd?.drawn.members.get(character);
  if (view) retint(view, tint);
  if (views.crowd && member) tintMember(views.crowd.drawn, member, tint);
}
