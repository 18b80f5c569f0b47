// Copies a character's pose to its own three.js nodes. Nothing here affects the simulation.

import { Group, type Object3D, type SkinnedMesh } from "three";
import type { Character, World } from "../../../index.ts";
import { createAnimator, replaceFigure } from "../../../pose/animator.ts";
import { createFrame } from "../../../pose/frame.ts";
import {
  animateView,
  type CharacterViewOptions,
  checkModelSwap,
  isDrawn,
  readViewArguments,
  type View,
} from "../../../pose/view.ts";
import { listNodes } from "../nodes.ts";
import { createLiveVrm, disposeLiveVrm, type LiveVrm, updateLiveVrm, type ViewVrm } from "../vrm/live.ts";
import { copyModel } from "./copy.ts";
import { getFigure } from "./figure.ts";
import type { CharacterModel } from "./model.ts";
import { findTargets, type PoseTargets, writePose } from "./tracks.ts";

/** One character's own copy of a model. Geometry, materials and clips are shared. */
export interface CharacterView extends View {
  /** What it is a copy of. */
  readonly model: CharacterModel<string>;
  /** Add it to the scene. Find bones in it by name, to give them things to hold. */
  readonly object: Object3D;
  /** Its own copy of a VRM that three-vrm loaded, which it keeps updated. Otherwise null. */
  readonly vrm: ViewVrm | null;
  /** @internal */
  liveVrm: LiveVrm | null;
  /** @internal Scales the model. */
  readonly body: Object3D;
  /** @internal */
  readonly shadows: boolean;
  /** @internal */
  nodes: readonly Object3D[];
  /** @internal */
  targets: PoseTargets;
  /** @internal At the last update its up was not +y. */
  isTilted: boolean;
}

/** Gives a character, spawned with `model.motion` among its features, a body to draw. */
export function createCharacterView(
  world: World,
  character: Character,
  model: CharacterModel<string>,
  options: CharacterViewOptions = {},
): CharacterView {
  const settings = readViewArguments(world, character, model, options);
  const body = new Group();
  const object = new Group().add(body);
  // So that a scene can be read as a level with its characters in it.
  object.userData.collision = false;
  const animator = createAnimator(createFrame(world, character), getFigure(model));
  const parts = addNodes(body, model, settings.shadows);
  const pose = animator.frame.motion;
  const view = { world, character, model, object, pose, body, animator, isTilted: false, ...settings, ...parts };
  updateCharacterView(view, 0);
  return view;
}

function addNodes(
  body: Object3D,
  model: CharacterModel<string>,
  shadows: boolean,
): Pick<CharacterView, "nodes" | "targets" | "vrm" | "liveVrm"> {
  const nodes = listNodes(copyModel(model.scene));
  if (shadows) for (const node of nodes) if ("isMesh" in node) node.castShadow = node.receiveShadow = true;
  const liveVrm = model.vrm && createLiveVrm(model.vrm, nodes, model.scale);
  body.add(nodes[0]).scale.setScalar(model.scale);
  return { nodes, targets: findTargets(nodes, getFigure(model).outputs), liveVrm, vrm: liveVrm?.vrm ?? null };
}

function disposeNodes({ nodes, liveVrm }: CharacterView): void {
  if (liveVrm) disposeLiveVrm(liveVrm);
  for (const mesh of nodes as SkinnedMesh[]) if (mesh.isSkinnedMesh) mesh.skeleton.dispose();
}

/**
 * Draws the character with another model from this moment of its clip on. The model must have the clips of the
 * character's motion. `view.object` stays, and whatever was put on the old model's bones goes with them.
 */
export function setViewModel(view: CharacterView, model: CharacterModel<string>): void {
  checkModelSwap(view, model);
  if (model === view.model) return;
  const animator = replaceFigure(view.animator, getFigure(model));
  disposeNodes(view);
  view.nodes[0].removeFromParent();
  Object.assign(view, { model, animator }, addNodes(view.body, model, view.shadows));
  updateCharacterView(view, 0);
}

/** Copies the pose to the nodes. `view.object` must be in place, since a VRM's springs and eyes work in world space. */
export function showPose(view: CharacterView): void {
  const { character, animator, liveVrm } = view;
  view.body.visible = isDrawn(character);
  writePose(view.targets, animator.posture.pose);
  if (liveVrm) updateLiveVrm(liveVrm, animator.frame, view.lookAt);
}

/** Places and poses a character. Call it each frame, after the world has advanced by `seconds`. */
export function updateCharacterView(view: CharacterView, seconds: number): void {
  animateView(view, seconds);
  placeView(view);
  showPose(view);
}

export function placeView(view: CharacterView): void {
  const { object } = view;
  const { drawn } = view.animator.frame;
  object.position.copy(drawn.position);
  const wasTilted = view.isTilted;
  view.isTilted = drawn.rotation.x !== 0 || drawn.rotation.z !== 0;
  // An upright body's yaw goes in `rotation.y`, where games read it, and the other two angles are left to them.
  if (view.isTilted) object.quaternion.copy(drawn.rotation);
  else if (wasTilted) object.rotation.set(0, drawn.yaw, 0);
  else if (object.rotation.y !== drawn.yaw) object.rotation.y = drawn.yaw;
}

/** Takes a view out of the scene and frees what is its own. The character and the model are left as they are. */
export function disposeCharacterView(view: CharacterView): void {
  view.object.removeFromParent();
  disposeNodes(view);
}
