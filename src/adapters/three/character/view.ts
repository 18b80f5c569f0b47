// Copies a character's pose to its own three.js nodes. Nothing here affects the simulation.

import { Group, type Object3D, type SkinnedMesh } from "three";
import { checkRange, checkVec3, show } from "../../../base/check.ts";
import { type OptionTable, readOptions } from "../../../base/options.ts";
import { checkIsCharacter } from "../../../character/check-character.ts";
import type { Character, Vec3, World } from "../../../index.ts";
import { findMotion, type MotionPose } from "../../../motion/index.ts";
import {
  type Animator,
  createAnimator,
  type PoseSettings,
  replaceFigure,
  updateAnimator,
} from "../../../pose/animator.ts";
import { createFrame } from "../../../pose/frame.ts";
import type { LookTarget } from "../../../pose/spine.ts";
import { checkHandle } from "../../../world/handles.ts";
import { checkWorld } from "../../../world/world.ts";
import { listNodes } from "../nodes.ts";
import { createLiveVrm, disposeLiveVrm, type LiveVrm, updateLiveVrm, type ViewVrm } from "../vrm/live.ts";
import { copyModel } from "./copy.ts";
import { getFigure } from "./figure.ts";
import { type CharacterModel, checkClips } from "./model.ts";
import { findTargets, type PoseTargets, writePose } from "./tracks.ts";

/** For `createCharacterView` and `createCharacterViews`. */
export interface CharacterViewOptions extends Partial<PoseSettings> {
  /** Its meshes cast and receive shadows. Default true. */
  shadows?: boolean;
}

/** One character's own copy of a model. Geometry, materials and clips are shared. */
export interface CharacterView extends PoseSettings {
  /** The world that the character is in. */
  readonly world: World;
  /** Whom it shows. */
  readonly character: Character;
  /** What it is a copy of. */
  readonly model: CharacterModel<string>;
  /** Add it to the scene. Find bones in it by name, to give them things to hold. */
  readonly object: Object3D;
  /** The clip and time that were drawn at the last update, and what else the motion said. */
  readonly pose: MotionPose;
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
  /** @internal */
  animator: Animator;
  /** @internal At the last update its up was not +y. */
  isTilted: boolean;
}

const MAX_FADE_TIME = 60;

/** Unlike the check, it allocates nothing. */
function isLookTarget(value: LookTarget): boolean {
  return (
    value === null || value === "aim" || (typeof value === "object" && Number.isFinite(value.x + value.y + value.z))
  );
}

function checkLookTarget(name: string, value: unknown): void {
  if ((value as Object3D | null)?.isObject3D) {
    throw new TypeError(
      `${name} must be a point, got an Object3D. Pass its \`position\`, which the view then follows.`,
    );
  }
  if (typeof value === "string" && value !== "aim") {
    throw new RangeError(`${name} must be a point { x, y, z }, "aim" or null, got ${show(value)}.`);
  }
  if (value !== null && value !== "aim") checkVec3(name, value as Vec3);
}

export const VIEW_OPTIONS = {
  fadeTime: {
    default: 0.18,
    range: [0, MAX_FADE_TIME],
    aka: "fade|crossFade|(fade|crossFade|transition|blend)(Duration|Time)",
    hint: "It is in seconds.",
  },
  feet: { default: true, aka: "(foot|feet|leg)?IK|(foot|feet)(Lock(ing)?|Placement)|plantFeet" },
  holds: { default: true, aka: "(hand|arm|climb(ing)?|ladder)IK|hands" },
  rungSpacing: { default: 0.3, range: [0.01, 100], aka: "rung(Height|Distance|Gap)", hint: "It is in metres." },
  lean: { default: true, aka: "tilt|bank" },
  lookAt: { default: null, check: checkLookTarget, aka: "look|(look|aim|gaze)(At)?Target|gaze" },
  shadows: { default: true, aka: "(cast|receive)Shadow" },
} satisfies OptionTable<CharacterViewOptions>;

/** Gives a character, spawned with `model.motion` among its features, a body to draw. */
export function createCharacterView(
  world: World,
  character: Character,
  model: CharacterModel<string>,
  options: CharacterViewOptions = {},
): CharacterView {
  const settings = readOptions("createCharacterView", options, VIEW_OPTIONS);
  checkWorld("createCharacterView", world);
  checkIsCharacter("createCharacterView", character);
  checkBinding("createCharacterView", character, model);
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

function checkBinding(caller: string, character: Character, model: CharacterModel<string>): void {
  if (!model?.tracks) {
    throw new TypeError(`${caller}: expected a model, got ${show(model)}. Make one with createCharacterModel(gltf).`);
  }
  const motion = findMotion(character);
  if (!motion) {
    throw new RangeError(`${caller}: character ${character.id} has no motion. Spawn it with features: [model.motion].`);
  }
  checkClips(
    caller,
    motion.table,
    model.clipIndex,
    "Make the model with the character's motion as its `motion` option",
  );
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
  checkHandle("setViewModel", view, "animator", "a view, as from createCharacterView");
  checkBinding("setViewModel", view.character, model);
  if (model === view.model) return;
  const animator = replaceFigure(view.animator, getFigure(model));
  disposeNodes(view);
  view.nodes[0].removeFromParent();
  Object.assign(view, { model, animator }, addNodes(view.body, model, view.shadows));
  updateCharacterView(view, 0);
}

/** Works out this frame's place and pose. */
export function animateView(view: CharacterView, seconds: number): void {
  if (!(seconds >= 0)) checkRange("updateCharacterView: seconds", seconds, 0, Infinity, "Pass the frame's length.");
  const { animator, fadeTime, rungSpacing, lookAt } = view;
  // A game may have written to these since the last frame.
  if (!(fadeTime >= 0 && rungSpacing > 0)) readOptions("updateCharacterView", { fadeTime, rungSpacing }, VIEW_OPTIONS);
  if (!isLookTarget(lookAt)) checkLookTarget("updateCharacterView: view.lookAt", lookAt);
  animator.frame.seconds = Math.min(seconds, MAX_FADE_TIME);
  updateAnimator(animator, view);
}

/** Copies the pose to the nodes. `view.object` must be in place, since a VRM's springs and eyes work in world space. */
export function showPose(view: CharacterView): void {
  const { character, animator, liveVrm } = view;
  view.body.visible = character.state.hold !== "unplaced" && !character.isRemoved;
  writePose(view.targets, animator.posture.pose);
  if (liveVrm) updateLiveVrm(liveVrm, animator.frame, view.lookAt);
}

/** Places and poses a character. Call it each frame, after the world has advanced by `seconds`. */
export function updateCharacterView(view: CharacterView, seconds: number): void {
  animateView(view, seconds);
  const { object } = view;
  const { drawn } = view.animator.frame;
  object.position.copy(drawn.position);
  const wasTilted = view.isTilted;
  view.isTilted = drawn.rotation.x !== 0 || drawn.rotation.z !== 0;
  // An upright body's yaw goes in `rotation.y`, where games read it, and the other two angles are left to them.
  if (view.isTilted) object.quaternion.copy(drawn.rotation);
  else if (wasTilted) object.rotation.set(0, drawn.yaw, 0);
  else if (object.rotation.y !== drawn.yaw) object.rotation.y = drawn.yaw;
  showPose(view);
}

/** Takes a view out of the scene and frees what is its own. The character and the model are left as they are. */
export function disposeCharacterView(view: CharacterView): void {
  view.object.removeFromParent();
  disposeNodes(view);
}
