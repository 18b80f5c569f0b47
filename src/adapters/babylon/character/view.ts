// Copies a character's pose to its own Babylon.js nodes. Nothing here affects the simulation.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Character, World } from "../../../index.ts";
import { createAnimator, replaceFigure } from "../../../pose/animator.ts";
import { createFrame } from "../../../pose/frame.ts";
import {
  animateView,
  type CharacterViewOptions,
  checkModelSwap,
  isDrawn,
  locatePalm,
  readViewArguments,
  type View,
} from "../../../pose/view.ts";
import { copyParts, disposeCopy, writePose } from "./copy.ts";
import type { CharacterModel } from "./model.ts";
import { hasVertices } from "./read.ts";

/** One character's own copy of a model. Geometry, materials and clips are shared. */
export interface CharacterView extends View {
  /** What it is a copy of. */
  readonly model: CharacterModel<string>;
  /** It is in the model's scene. Find bones beneath it by name, to give them things to hold. */
  readonly object: TransformNode;
  /** @internal Scales the model, and mirrors it in a left-handed scene. */
  readonly body: TransformNode;
  /** @internal */
  readonly shadows: boolean;
  /** @internal */
  nodes: readonly TransformNode[];
}

/** Gives a character, spawned with `model.motion` among its features, a body in the model's scene. */
export function createCharacterView(
  world: World,
  character: Character,
  model: CharacterModel<string>,
  options: CharacterViewOptions = {},
): CharacterView {
  const settings = readViewArguments(world, character, model, options);
  const scene = model.scene.getScene();
  const [object, body] = [new TransformNode("character", scene), new TransformNode("character body", scene)];
  body.parent = object;
  // So that a scene can be read as a level with its characters in it.
  object.metadata = { collision: false };
  const animator = createAnimator(createFrame(world, character, !scene.useRightHandedSystem), model.figure);
  const nodes = addNodes(body, model, settings.shadows);
  const view = { world, character, model, object, pose: animator.frame.motion, body, nodes, animator, ...settings };
  updateCharacterView(view, 0);
  return view;
}

/** Has a mesh receive shadows, and cast them from each light that has a shadow generator now. */
export function addShadows(mesh: AbstractMesh): void {
  mesh.receiveShadows = true;
  for (const light of mesh.getScene().lights) {
    for (const generator of light.getShadowGenerators()?.values() ?? [])
      generator.getShadowMap()?.renderList?.push(mesh);
  }
}

function addNodes(body: TransformNode, model: CharacterModel<string>, shadows: boolean): TransformNode[] {
  const scene = body.getScene();
  const nodes = copyParts(model.nodes, model.anatomy.skeleton, scene);
  if (shadows) for (const mesh of nodes.filter(hasVertices)) addShadows(mesh);
  nodes[0].parent = body;
  body.scaling.set(scene.useRightHandedSystem ? model.scale : -model.scale, model.scale, model.scale);
  return nodes;
}

/**
 * Draws the character with another model from this moment of its clip on. The model must have the clips of the
 * character's motion. `view.object` stays, and whatever was put on the old model's bones goes with them.
 */
export function setViewModel(view: CharacterView, model: CharacterModel<string>): void {
  checkModelSwap(view, model);
  if (model === view.model) return;
  const animator = replaceFigure(view.animator, model.figure);
  disposeCopy(view.nodes);
  Object.assign(view, { model, animator, nodes: addNodes(view.body, model, view.shadows) });
  updateCharacterView(view, 0);
}

/** Puts `view.object` where the character is drawn in this frame. */
export function placeView({ object, animator }: CharacterView): void {
  const { position, rotation, yaw } = animator.frame.drawn;
  object.position.set(position.x, position.y, position.z);
  if (rotation.x === 0 && rotation.z === 0) {
    // An upright body's yaw goes in `rotation.y`, where games read it. Babylon ignores that while there is a quaternion.
    if (object.rotationQuaternion) object.rotationQuaternion = null;
    object.rotation.y = yaw;
  } else {
    object.rotationQuaternion ??= new Quaternion();
    object.rotationQuaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  }
  // Otherwise a bone would give its old place until the scene is next rendered.
  object.markAsDirty();
}

/** Copies the pose to the nodes. */
export function showPose({ character, body, nodes, animator }: CharacterView): void {
  body.setEnabled(isDrawn(character));
  writePose(nodes, animator.figure.outputs, animator.posture.pose);
}

/** Places and poses a character. Call it each frame, after the world has advanced by `seconds`. */
export function updateCharacterView(view: CharacterView, seconds: number): void {
  animateView(view, seconds);
  placeView(view);
  showPose(view);
}

/** Disposes of a view's nodes, with all that hangs from them. The character and the model are left as they are. */
export function disposeCharacterView(view: CharacterView): void {
  disposeCopy(view.nodes);
  view.object.dispose();
}

/**
 * Where a palm was drawn at the last update, in world space. A rope is held in the right. A model with no arms gives the
 * middle of the character's body.
 */
export function getHandPosition(view: CharacterView, side: "left" | "right", out: Vector3 = new Vector3()): Vector3 {
  const { x, y, z } = locatePalm(view, side);
  return out.set(x, y, z);
}
