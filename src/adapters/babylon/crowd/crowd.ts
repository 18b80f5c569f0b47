// Draws the pose layer's crowd with Babylon.js.
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import type { Engine } from "@babylonjs/core/Engines/engine.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Character } from "../../../index.ts";
import { createDrawnCrowd, updateDrawnCrowd } from "../../../pose/crowd/crowd.ts";
import { aimViewpoint } from "../../../pose/crowd/culling.ts";
import { dismiss, tintMember } from "../../../pose/crowd/members.ts";
import { INSTANCE, IS_DRAWN, POSITION } from "../../../pose/crowd/table.ts";
import type { CrowdAdapter, DrawnCrowd, Member } from "../../../pose/crowd/types.ts";
import { animateView, checkBinding } from "../../../pose/view.ts";
import { writePose } from "../character/copy.ts";
import type { CharacterModel } from "../character/model.ts";
import { type CharacterView, placeView, showPose } from "../character/view.ts";
import { disposeTable } from "./batch.ts";
import { isAltered, keepDressed } from "./outfit.ts";
import { createModelTroop, disposeTroop, hold, type ModelTroop, updateTroop } from "./troops.ts";
import { addView, type CharacterViews, removeView } from "./view-set.ts";

export interface BabylonCrowd {
  readonly drawn: DrawnCrowd<CharacterView>;
  readonly troops: Map<CharacterModel<string>, ModelTroop>;
  /** Round all the instances. */
  readonly bounds: BoundingInfo;
  /** Those that hold what an instance cannot. */
  readonly laden: WeakSet<Member>;
}

const toCrowd = /* @__PURE__ */ new Matrix();
const toClip = /* @__PURE__ */ new Matrix();
const [least, most, place] = [
  /* @__PURE__ */ new Vector3(),
  /* @__PURE__ */ new Vector3(),
  /* @__PURE__ */ new Vector3(),
];

function findTroop({ crowd, findModel, object, options }: CharacterViews, character: Character): ModelTroop | null {
  const { troops, drawn, bounds } = crowd as BabylonCrowd;
  const model = findModel(character);
  if (!model) return null;
  checkBinding("updateCharacterViews", character, model);
  const sources = { parent: object, instances: drawn.instances, bounds, shadows: options.shadows };
  const troop = troops.get(model) ?? createModelTroop(model, drawn.canInstance ? sources : null);
  troops.set(model, troop);
  return troop;
}

function review({ laden }: BabylonCrowd, member: Member<CharacterView>): void {
  const { view, troop } = member;
  member.keepsView = laden.has(member) || (view !== null && isAltered(view, (troop as ModelTroop).model));
}

/** Brings a member's instance up to date with its outfit. */
export function refit({ crowd, outfits }: CharacterViews, member: Member<CharacterView>): void {
  const outfit = outfits.get(member.character);
  if (!outfit || !crowd) return;
  tintMember(crowd.drawn, member, outfit.tint);
  crowd.laden[hold(member, outfit.attached) ? "delete" : "add"](member);
  review(crowd, member);
}

function createAdapter(views: CharacterViews): CrowdAdapter<CharacterView> {
  return {
    findTroop: (character) => findTroop(views, character),
    add: (member) => refit(views, member),
    remove(member): void {
      if (member.view) removeView(views, member.view);
      hold(member, []);
    },
    openView: ({ character, troop }) => addView(views, character, (troop as ModelTroop).model),
    closeView(member, view): void {
      review(views.crowd as BabylonCrowd, member);
      if (!member.keepsView) removeView(views, view);
    },
    animate: animateView,
    show(view): void {
      keepDressed(view, views.outfits.get(view.character));
      placeView(view);
      showPose(view);
    },
    move(view): void {
      placeView(view);
      // A game may turn a bone after each update, and its turns must not add up.
      writePose(view.nodes, view.animator.figure.outputs, view.animator.posture.pose);
    },
  };
}

export function createBabylonCrowd(views: CharacterViews): BabylonCrowd {
  const scene = views.object.getScene();
  const engine = scene.getEngine() as Engine;
  const drawn = createDrawnCrowd(views.world, createAdapter(views), views.options);
  drawn.isMirrored = !scene.useRightHandedSystem;
  // The shader is WebGL 2's. A `NullEngine` calls itself WebGL 1, but has no canvas.
  drawn.canInstance = !engine.isWebGPU && (engine.webGLVersion > 1 || !engine.getRenderingCanvas());
  return { drawn, troops: new Map(), bounds: new BoundingInfo(Vector3.Zero(), Vector3.Zero()), laden: new WeakSet() };
}

/** Returns whether there are any. */
function boundInstances({ drawn, troops, bounds }: BabylonCrowd, toWorld: Matrix): boolean {
  const { data } = drawn.instances;
  least.setAll(Infinity);
  most.setAll(-Infinity);
  for (const { slot } of drawn.roster) {
    if (data[slot * INSTANCE + IS_DRAWN] === 0) continue;
    least.minimizeInPlace(place.fromArray(data, slot * INSTANCE + POSITION));
    most.maximizeInPlace(place);
  }
  if (least.x > most.x) return false;
  place.setAll(0);
  for (const { list } of troops.values()) place.setAll(Math.max(place.x, list.radius));
  bounds.reConstruct(least.subtractInPlace(place), most.addInPlace(place), toWorld);
  return true;
}

export function updateBabylonCrowd(crowd: BabylonCrowd, object: TransformNode, camera: Camera, seconds: number): void {
  const { drawn, troops } = crowd;
  const toWorld = object.computeWorldMatrix(true);
  camera.parent?.computeWorldMatrix(true);
  toWorld.multiplyToRef(camera.getViewMatrix(), toCrowd).multiplyToRef(camera.getProjectionMatrix(), toClip);
  aimViewpoint(drawn.viewpoint, toCrowd.invert().asArray(), toClip.asArray());
  // Nothing says when a game undoes a change to a view, so one member is looked at in each update.
  const due = drawn.roster[drawn.frame % drawn.roster.length];
  if (due?.keepsView) review(crowd, due);
  updateDrawnCrowd(drawn, seconds);
  const frustum = boundInstances(crowd, toWorld) ? drawn.viewpoint.frustum : null;
  for (const troop of troops.values())
    if (!updateTroop(troop, frustum) && troops.delete(troop.model)) disposeTroop(troop);
}

export function disposeBabylonCrowd({ drawn, troops }: BabylonCrowd): void {
  dismiss(drawn, () => true);
  for (const troop of troops.values()) disposeTroop(troop);
  troops.clear();
  disposeTable(drawn.instances);
}
