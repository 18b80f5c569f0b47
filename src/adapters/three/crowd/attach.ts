// Tints a character and gives it things to hold, whatever its level of detail.

import { Color, type ColorRepresentation, type Object3D } from "three";
import { refuse } from "../../../base/kinds.ts";
import type { Character } from "../../../index.ts";
import { tintMember } from "../../../pose/crowd/members.ts";
import { attach, detach, getOutfit, refuseBone } from "../../shared/views.ts";
import { type CharacterViews, findDrawnModel } from "../character/views.ts";
import { checkObject, listNodes } from "../nodes.ts";
import { refit } from "./crowd.ts";
import { dress, findJoint, type Outfit } from "./outfit.ts";

function showOutfit({ byCharacter, crowd }: CharacterViews, character: Character, outfit: Outfit): void {
  const view = byCharacter.get(character);
  const member = crowd?.drawn.members.get(character);
  if (view) dress(view, outfit);
  if (crowd && member) refit(crowd, member);
}

/**
 * Draws a copy of an object on a character's bone, which is a humanoid's, such as "rightHand", or any node by name.
 * The object's position, rotation and scale are from the bone. Any number of characters may share it.
 */
export function attachToCharacter(views: CharacterViews, character: Character, bone: string, object: Object3D): void {
  const outfit = getOutfit("attachToCharacter", views, character);
  checkObject("attachToCharacter", object);
  const model = findDrawnModel(views, character);
  if (model && findJoint(model, bone) < 0) {
    throw refuseBone(
      model,
      listNodes(model.scene).map(({ name }) => name),
      bone,
    );
  }
  attach(outfit, bone, object);
  showOutfit(views, character, outfit);
}

/** Takes an attached object off all of a character's bones. One that is not there is ignored. */
export function detachFromCharacter(views: CharacterViews, character: Character, object: Object3D): void {
  const outfit = getOutfit("detachFromCharacter", views, character);
  checkObject("detachFromCharacter", object);
  detach(outfit, object);
  showOutfit(views, character, outfit);
}

/** Multiplies the colours of a character's model, but not of what it holds. Null takes the tint off. */
export function setCharacterTint(views: CharacterViews, character: Character, color: ColorRepresentation | null): void {
  const outfit = getOutfit("setCharacterTint", views, character);
  if (!(color === null || typeof color === "string" || Number.isFinite(color) || (color as Color)?.isColor)) {
    refuse("setCharacterTint: color", 'a colour such as "#3d8bfd", or null', color);
  }
  const { crowd } = views;
  if (color === null || !outfit.tint) {
    outfit.tint = color === null ? null : new Color(color);
    showOutfit(views, character, outfit);
    return;
  }
  // A flash changes it in every frame, which must not make new materials.
  outfit.tint.set(color);
  const member = crowd?.drawn.members.get(character);
  if (crowd && member) tintMember(crowd.drawn, member, outfit.tint);
}
