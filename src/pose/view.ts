// What a character's view is in any engine: its options, its checks, and the pose that it shows.
import { checkRange, checkVec3, show } from "../base/check.ts";
import { type OptionTable, readOptions } from "../base/options.ts";
import { addScaled, vec3 } from "../base/vector.ts";
import { checkIsCharacter } from "../character/check-character.ts";
import type { Character, Vec3, World } from "../index.ts";
import { findMotion, type MotionPose } from "../motion/index.ts";
import { checkHandle } from "../world/handles.ts";
import { checkWorld } from "../world/world.ts";
import { type Animator, type PoseSettings, updateAnimator } from "./animator.ts";
import { pointToWorld } from "./frame.ts";
import { PALM } from "./holds/grip.ts";
import { checkClips, type Model } from "./model/model.ts";
import { locateJoint, placeJoints, vectorToModel } from "./skeleton.ts";
import type { LookTarget } from "./spine.ts";
import { normalize } from "./turns.ts";

/** For `createCharacterView` and `createCharacterViews`. */
export interface CharacterViewOptions extends Partial<PoseSettings> {
  /** Its meshes cast and receive shadows. Default true. */
  shadows?: boolean;
}

/** A character as it is drawn. */
export interface View extends PoseSettings {
  /** The world that the character is in. */
  readonly world: World;
  /** Whom it shows. */
  readonly character: Character;
  /** The clip and time that were drawn at the last update, and what else the motion said. */
  readonly pose: MotionPose;
  /** @internal */
  animator: Animator;
}

const MAX_FADE_TIME = 60;

const palm = vec3();
const fingers = vec3();

/** Unlike the check, it allocates nothing. */
function isLookTarget(value: LookTarget): boolean {
  return (
    value === null || value === "aim" || (typeof value === "object" && Number.isFinite(value.x + value.y + value.z))
  );
}

function checkLookTarget(name: string, value: unknown): void {
  if (typeof value === "object" && value !== null && "position" in value && !("x" in value)) {
    throw new TypeError(
      `${name} must be a point, got ${"isObject3D" in value ? "an Object3D" : "a node"}. Pass its \`position\`, which the view then follows.`,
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

export function checkBinding(caller: string, character: Character, model: Model<string>): void {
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

/** Checks all that `createCharacterView` was given, and returns the options with their defaults. */
export function readViewArguments(
  world: World,
  character: Character,
  model: Model<string>,
  options: CharacterViewOptions,
): Required<CharacterViewOptions> {
  const settings = readOptions("createCharacterView", options, VIEW_OPTIONS);
  checkWorld("createCharacterView", world);
  checkIsCharacter("createCharacterView", character);
  checkBinding("createCharacterView", character, model);
  return settings;
}

export function checkModelSwap(view: View, model: Model<string>): void {
  checkHandle("setViewModel", view, "animator", "a view, as from createCharacterView");
  checkBinding("setViewModel", view.character, model);
}

/** Works out this frame's place and pose. */
export function animateView(view: View, seconds: number): void {
  if (!(seconds >= 0)) checkRange("updateCharacterView: seconds", seconds, 0, Infinity, "Pass the frame's length.");
  const { animator, fadeTime, rungSpacing, lookAt } = view;
  // A game may have written to these since the last frame.
  if (!(fadeTime >= 0 && rungSpacing > 0)) readOptions("updateCharacterView", { fadeTime, rungSpacing }, VIEW_OPTIONS);
  if (!isLookTarget(lookAt)) checkLookTarget("updateCharacterView: view.lookAt", lookAt);
  animator.frame.seconds = Math.min(seconds, MAX_FADE_TIME);
  updateAnimator(animator, view);
}

export function isDrawn({ state, isRemoved }: Character): boolean {
  return state.hold !== "unplaced" && !isRemoved;
}

/** In world space, for `getHandPosition`. The next call overwrites it. */
export function locatePalm(view: View, side: "left" | "right"): Readonly<Vec3> {
  checkHandle("getHandPosition", view, "animator", "a view, as from createCharacterView");
  if (side !== "left" && side !== "right") {
    throw new RangeError(`getHandPosition: side must be "left" or "right", got ${show(side)}.`);
  }
  const { figure, posture, frame } = view.animator;
  const arm = figure.arms[side === "left" ? 0 : 1];
  palm.x = palm.z = 0;
  palm.y = view.character.state.height / 2;
  if (arm) {
    placeJoints(posture, figure.limbJoints);
    normalize(vectorToModel(fingers, posture, arm.end, arm.pointing));
    addScaled(palm, locateJoint(palm, posture, arm.end), fingers, PALM * arm.length);
  }
  return pointToWorld(palm, palm, frame);
}
