// The options of `createCharacterModel`, which are the same for every engine.
import { type ClipRoles, GUESS_OPTIONS } from "../../animation/guess.ts";
import type { GuessedTable, MotionTable } from "../../animation/index.ts";
import { MEASURE_OPTIONS, type MeasureOptions } from "../../animation/measure.ts";
import { checkFlag, show } from "../../base/check.ts";
import { checkNames, type OptionTable } from "../../base/options.ts";
import type { Motion, MotionOptions } from "../../motion/index.ts";
import { MOTION_OPTIONS } from "../../motion/motion.ts";
import type { BoneNames } from "./bones.ts";

/** For `createCharacterModel`. */
export interface ModelOptions<Button extends string = never> extends MeasureOptions, MotionOptions<Button> {
  /** Metres. Scales the model to this height and stands it on the floor, in place of `scale`. */
  height?: number;
  /** Files whose clips are fitted to this model. Default: none. */
  clips?: object;
  /** A humanoid takes built-in clips for the roles that it lacks. Default true. */
  builtInClips?: boolean;
  /** Overrides the guess of a humanoid's bones, as in `{ hips: "Pelvis" }`. Null means no such bone. */
  bones?: BoneNames;
  /** Overrides the guess, as in `{ run: "Sprint_Loop" }`. Null means no clip. */
  roles?: Partial<ClipRoles>;
  /** A table to use in place of the guessed one, or a function that makes one from it. */
  table?: MotionTable | ((guess: GuessedTable) => MotionTable);
  /** The name of the node from which upper-body actions play. Default: all that grows from the hips but the legs. */
  upperBody?: string;
  /** The motion feature's name, which a server or a save must match. By default it is made from the table. */
  name?: string;
  /**
   * A motion that a server shares: `mannequinMotion`, or one made from a file in `clips` or from this one.
   * It stands in for `roles`, `table`, `name` and `buttons`. One that was made from this file also gives the scale.
   */
  motion?: Motion<Button>;
}

/** Their values are checked where they are used. */
export const MODEL_OPTIONS = {
  height: { aka: "(target|model)Height", hint: "It is in metres." },
  ...MEASURE_OPTIONS,
  ...GUESS_OPTIONS,
  ...MOTION_OPTIONS,
  table: { aka: "motionTable|stateMachine" },
  upperBody: { aka: "avatarMask|upperBodyBone|spine", hint: "It is the name of a bone." },
  motion: {},
  clips: { aka: "animations|animationClips|retarget", hint: "It lists files that were loaded." },
  bones: { aka: "(bone|humanoid)Map|humanBones|boneNames" },
  builtInClips: { default: true, aka: "(default|fallback)(Clips|Animations)|borrow" },
} satisfies OptionTable<ModelOptions>;

const DECIDED_BY_MOTION = ["roles", "table", "name", "buttons"] as const;

export function checkModelOptions(options: ModelOptions<string>): void {
  checkNames("createCharacterModel", options, MODEL_OPTIONS);
  checkFlag("createCharacterModel: builtInClips", options.builtInClips ?? true);
  const { motion, roles, table } = options;
  if (motion != null && !motion.table) {
    throw new TypeError(`createCharacterModel: motion must be one such as model.motion, got ${show(motion)}.`);
  }
  const empty = Object.entries({ roles, table }).find(([, it]) => it === null);
  if (empty) throw new TypeError(`createCharacterModel: ${empty[0]} is null. Leave it out to have it guessed.`);
  refuseBesideMotion(options, DECIDED_BY_MOTION);
}

export function refuseBesideMotion(options: ModelOptions<string>, names: readonly (keyof ModelOptions)[]): void {
  const clash = options.motion && names.find((name) => options[name] !== undefined);
  if (clash) {
    throw new RangeError(`createCharacterModel: \`motion\` decides \`${clash}\`. Set it where the motion is made.`);
  }
}
