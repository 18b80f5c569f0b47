// Draws the pose layer's crowd with three.js.

import { type Camera, Matrix4, type Object3D } from "three";
import type { Character } from "../../../index.ts";
import { createDrawnCrowd, updateDrawnCrowd } from "../../../pose/crowd/crowd.ts";
import { aimViewpoint } from "../../../pose/crowd/culling.ts";
import { admit, dismiss, tintMember } from "../../../pose/crowd/members.ts";
import type { CrowdAdapter, DrawnCrowd } from "../../../pose/crowd/types.ts";
import { animateView, checkBinding } from "../../../pose/view.ts";
import type { CharacterModel } from "../character/model.ts";
import { writePose } from "../character/tracks.ts";
import {
  type CharacterView,
  createCharacterView,
  disposeCharacterView,
  placeView,
  showPose,
} from "../character/view.ts";
import type { CharacterViews } from "../character/views.ts";
import { createTableUniform, type TableUniform } from "./batch.ts";
import { keepDressed, undress } from "./outfit.ts";
import { createModelTroop, disposeTroop, type ModelTroop, updateTroop } from "./troops.ts";
import { createWardrobe, forget, review, reviewChanges, type ViewMember, type Wardrobe, watch } from "./wardrobe.ts";

export interface ThreeCrowd {
  readonly drawn: DrawnCrowd<CharacterView>;
  readonly instances: TableUniform;
  readonly troops: Map<CharacterModel<string>, ModelTroop>;
  readonly wardrobe: Wardrobe;
}

const toCrowd = /* @__PURE__ */ new Matrix4();
const toClip = /* @__PURE__ */ new Matrix4();

function findTroop(views: CharacterViews, character: Character): ModelTroop | null {
  const { troops, instances } = views.crowd as ThreeCrowd;
  const model = views.findModel(character);
  if (!model) return null;
  checkBinding("updateCharacterViews", character, model);
  const troop = troops.get(model) ?? createModelTroop(model, views.object, instances, views.options.shadows);
  troops.set(model, troop);
  return troop;
}

/** Brings a member's instance up to date with its outfit. */
export function refit({ drawn, wardrobe }: ThreeCrowd, member: ViewMember): void {
  const outfit = wardrobe.outfits.get(member.character);
  if (!outfit) return;
  tintMember(drawn, member, outfit.tint);
  review(wardrobe, member);
}

function openView(
  { world, object, byCharacter, options }: CharacterViews,
  wardrobe: Wardrobe,
  member: ViewMember,
): CharacterView {
  const { character, troop } = member;
  const kept = wardrobe.views.get(member)?.deref();
  const view = kept ?? createCharacterView(world, character, (troop as ModelTroop).model, options);
  if (!kept) watch(wardrobe, member, view);
  (byCharacter as Map<Character, CharacterView>).set(character, view);
  if (!view.object.parent) object.add(view.object);
  return view;
}

export function removeView({ byCharacter }: CharacterViews, view: CharacterView): void {
  undress(view);
  disposeCharacterView(view);
  (byCharacter as Map<Character, CharacterView>).delete(view.character);
}

function createAdapter(views: CharacterViews, wardrobe: Wardrobe): CrowdAdapter<CharacterView> {
  return {
    findTroop: (character) => findTroop(views, character),
    add: (member) => refit(views.crowd as ThreeCrowd, member),
    remove(member): void {
      if (member.view) removeView(views, member.view);
      forget(wardrobe, member);
    },
    openView: (member) => openView(views, wardrobe, member),
    closeView(member, view): void {
      review(wardrobe, member);
      if (!member.keepsView) removeView(views, view);
    },
    animate: animateView,
    show(view): void {
      keepDressed(view, wardrobe.outfits.get(view.character));
      placeView(view);
      showPose(view);
    },
    move(view): void {
      placeView(view);
      // A game may turn a bone after each update, and its turns must not add up. A VRM's springs have moved some, though.
      if (!view.vrm) writePose(view.targets, view.animator.posture.pose);
    },
  };
}

/**
 * Calls back when `WebGPURenderer` first comes to a group, in time for it to draw any children that are then added.
 * It alone asks whether a group clips. `onBeforeRender` comes after a frame's objects have been listed.
 */
function onWebGpu(group: Object3D, callBack: () => void): void {
  Object.defineProperty(group, "isClippingGroup", {
    configurable: true,
    get(): undefined {
      Reflect.deleteProperty(group, "isClippingGroup");
      callBack();
    },
  });
}

export function createThreeCrowd(views: CharacterViews): ThreeCrowd {
  const wardrobe = createWardrobe(views.outfits, views.options);
  const drawn = createDrawnCrowd(views.world, createAdapter(views, wardrobe), views.options);
  const crowd = { drawn, instances: createTableUniform(drawn.instances), troops: new Map(), wardrobe };
  onWebGpu(views.object, () => {
    drawn.canInstance = false;
    if (drawn.roster.length === 0) return;
    drawCrowd(crowd, 0);
    views.object.updateMatrixWorld(true);
  });
  return crowd;
}

function drawCrowd({ drawn, troops }: ThreeCrowd, seconds: number): void {
  updateDrawnCrowd(drawn, seconds);
  for (const troop of troops.values()) {
    if (updateTroop(troop, drawn.canInstance ? drawn.viewpoint.frustum : null)) continue;
    disposeTroop(troop);
    troops.delete(troop.model);
  }
}

export function updateThreeCrowd(crowd: ThreeCrowd, object: Object3D, camera: Camera, seconds: number): void {
  object.updateWorldMatrix(true, false);
  camera.updateWorldMatrix(true, false);
  toCrowd.copy(object.matrixWorld).invert().multiply(camera.matrixWorld);
  toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(object.matrixWorld);
  aimViewpoint(crowd.drawn.viewpoint, toCrowd.elements, toClip.elements);
  reviewChanges(crowd.wardrobe);
  drawCrowd(crowd, seconds);
}

/** The model that a character is drawn with, which is asked for now if need be. */
export function findCrowdModel({ drawn }: ThreeCrowd, character: Character): CharacterModel<string> | undefined {
  const member = admit(drawn, character);
  return member?.view?.model ?? (member?.troop as ModelTroop | undefined)?.model;
}

export function disposeThreeCrowd({ drawn, troops, instances }: ThreeCrowd): void {
  dismiss(drawn, () => true);
  for (const troop of troops.values()) disposeTroop(troop);
  troops.clear();
  instances.value?.dispose();
}
