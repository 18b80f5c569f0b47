// Shows what a character's motion says. Nothing here affects the simulation.

import { Group, MathUtils, type Object3D, type Quaternion, type SkinnedMesh } from "three";
import { sampleRoot } from "../../../animation/index.ts";
import { checkRange, show } from "../../../base/check.ts";
import { type OptionTable, readOptions } from "../../../base/options.ts";
import { checkIsCharacter } from "../../../character/check-character.ts";
import { type Character, type DrawPose, getDrawPose, type World } from "../../../index.ts";
import { findMotion, getMotionPose, type MotionPose } from "../../../motion/index.ts";
import { checkWorld } from "../../../world/world.ts";
import { listNodes } from "../nodes.ts";
import { removeRootMotion, turnAboutVertical } from "./anatomy.ts";
import { copyModel } from "./copy.ts";
import { type Fade, updateFades } from "./fades.ts";
import { type CharacterModel, checkClips } from "./model.ts";
import { mixPose, sampleClip, writePose } from "./tracks.ts";

/** For `createCharacterView` and `createCharacterViews`. */
export interface CharacterViewOptions {
  /** Seconds that a cross-fade takes. Default 0.18. */
  fadeTime?: number;
  /** Its meshes cast and receive shadows. Default true. */
  shadows?: boolean;
}

/** One character's own copy of a model. Geometry, materials and clips are shared. */
export interface CharacterView {
  /** The world that the character is in. */
  readonly world: World;
  /** Whom it shows. */
  readonly character: Character;
  /** What it is a copy of. */
  readonly model: CharacterModel<string>;
  /** Add it to the scene. Find bones in it by name, to give them things to hold. */
  readonly object: Object3D;
  /** What the motion said at the last update. */
  readonly pose: MotionPose;
  /** @internal The clips being shown, oldest first. */
  readonly fades: Fade[];
  /** @internal Those on the upper body. */
  readonly upperFades: Fade[];
  /** Seconds that a cross-fade takes. It may be changed. */
  fadeTime: number;
  /** @internal Scales the model, and turns its legs. */
  readonly body: Object3D;
  /** @internal */
  readonly nodes: readonly Object3D[];
  /** @internal Of the waist, which no clip need animate. */
  readonly restRotations: readonly Quaternion[];
  /** @internal */
  readonly drawn: DrawPose;
}

/** Per second. The heading can jump in a tick, and legs should not. */
const TWIST_RATE = 16;
const MAX_FADE_TIME = 60;

const travel = { x: 0, y: 0, z: 0, yaw: 0 };
let [mixed, upper, sampled] = [0, 0, 0].map((size) => new Float32Array(size));

export const VIEW_OPTIONS = {
  fadeTime: {
    default: 0.18,
    range: [0, MAX_FADE_TIME],
    aka: "fade|crossFade|(fade|crossFade|transition|blend)(Duration|Time)",
    hint: "It is in seconds.",
  },
  shadows: { default: true, aka: "(cast|receive)Shadow" },
} satisfies OptionTable<CharacterViewOptions>;

/** Gives a character, spawned with `model.motion` among its features, a body to draw. */
export function createCharacterView(
  world: World,
  character: Character,
  model: CharacterModel<string>,
  options: CharacterViewOptions = {},
): CharacterView {
  const { fadeTime, shadows } = readOptions("createCharacterView", options, VIEW_OPTIONS);
  checkWorld("createCharacterView", world);
  checkIsCharacter("createCharacterView", character);
  checkBinding(character, model);
  const nodes = listNodes(copyModel(model.scene));
  if (shadows) for (const node of nodes) if ("isMesh" in node) node.castShadow = node.receiveShadow = true;
  const body = new Group().add(nodes[0]);
  body.scale.setScalar(model.scale);
  const object = new Group().add(body);
  // So that a scene can be read as a level with its characters in it.
  object.userData.collision = false;

  const restRotations = model.anatomy.waist.map(({ node }) => nodes[node].quaternion.clone());
  const [pose, drawn] = [getMotionPose(world, character), getDrawPose(world, character)];
  const view = {
    world,
    character,
    model,
    object,
    pose,
    fades: [],
    upperFades: [],
    fadeTime,
    body,
    nodes,
    restRotations,
    drawn,
  };
  updateCharacterView(view, 0);
  return view;
}

function checkBinding(character: Character, model: CharacterModel<string>): void {
  if (!model?.tracks) {
    throw new TypeError(
      `createCharacterView: expected a model, got ${show(model)}. Make one with createCharacterModel(gltf).`,
    );
  }
  const motion = findMotion(character);
  if (!motion) {
    throw new RangeError(
      `createCharacterView: character ${character.id} has no motion. Spawn it with features: [model.motion].`,
    );
  }
  checkClips("createCharacterView", motion.table, model.clipIndex);
}

/** Places and poses a character. Call it each frame, after the world has advanced by `seconds`. */
export function updateCharacterView(view: CharacterView, seconds: number): void {
  if (!(seconds >= 0)) checkRange("updateCharacterView: seconds", seconds, 0, Infinity, "Pass the frame's length.");
  const { world, character, object, model, nodes, fades, upperFades } = view;
  const { position, yaw } = getDrawPose(world, character, view.drawn);
  object.position.copy(position);
  object.rotation.y = yaw;
  view.body.visible = character.state.hold !== "unplaced" && !character.isRemoved;

  const pose = getMotionPose(world, character, view.pose);
  updateFades(fades, pose, pose.phase, seconds, view.fadeTime);
  updateFades(upperFades, pose.upper, 0, seconds, view.fadeTime);
  const { rest, channels } = model.tracks;
  if (mixed.length < rest.length) [mixed, upper, sampled] = [rest, rest, rest].map((it) => it.slice());
  mixFades(mixed, fades, model, true);
  const upperWeight = mixFades(upper, upperFades, model, false);
  if (upperWeight > 0) mixPose(mixed, upper, upperWeight, model.anatomy.upperChannels);

  const { waist } = model.anatomy;
  for (let i = 0; i < waist.length; i++) nodes[waist[i].node].quaternion.copy(view.restRotations[i]);
  writePose(nodes, mixed, channels);
  twistLegs(view, seconds);
}

/** Writes the weighted mean of the clips, and returns their weight. With `showsRest`, no clip counts as the rest pose. */
function mixFades(out: Float32Array, fades: Fade[], model: CharacterModel<string>, showsRest: boolean): number {
  const { tracks, clipIndex, anatomy } = model;
  let total = 0;
  for (const { clip, time, weight } of fades) {
    if (weight === 0 || !(clip || showsRest)) continue;
    const pose = total === 0 ? out : sampled;
    sampleClip(pose, tracks, clip ? (clipIndex.get(clip.name) ?? -1) : -1, time);
    if (clip?.root && anatomy.root) removeRootMotion(pose, anatomy.root, sampleRoot(clip, time, travel));
    total += weight;
    if (pose !== out) mixPose(out, pose, weight / total, tracks.channels);
  }
  return total;
}

/** Points the stride the way that the body travels, and turns the chest back to where it faces. */
function twistLegs({ fades, pose, body, nodes, model }: CharacterView, seconds: number): void {
  const last = fades[fades.length - 1];
  last.twist = Number.isNaN(last.twist) ? pose.twist : MathUtils.damp(last.twist, pose.twist, TWIST_RATE, seconds);
  let twist = 0;
  for (const fade of fades) twist += fade.twist * fade.weight;
  body.rotation.y = twist;
  if (twist === 0) return;
  for (const { node, share } of model.anatomy.waist) turnAboutVertical(nodes[node], body, -twist * share);
}

/** Takes a view out of the scene and frees what is its own. The character and the model are left as they are. */
export function disposeCharacterView(view: CharacterView): void {
  view.object.removeFromParent();
  for (const mesh of view.nodes as SkinnedMesh[]) if (mesh.isSkinnedMesh) mesh.skeleton.dispose();
}
