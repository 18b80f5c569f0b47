import { type AnimationClip, type Box3, type Object3D, type SkinnedMesh, Sphere } from "three";
import { type ClipRoles, GUESS_OPTIONS } from "../../../animation/guess.ts";
import type { GuessedTable, MotionTable } from "../../../animation/index.ts";
import { MEASURE_OPTIONS, type MeasureOptions } from "../../../animation/measure.ts";
import { refuseName } from "../../../animation/table.ts";
import { checkFlag, show } from "../../../base/check.ts";
import { checkNames, type OptionTable } from "../../../base/options.ts";
import type { Motion, MotionOptions } from "../../../motion/index.ts";
import { MOTION_OPTIONS } from "../../../motion/motion.ts";
import type { Humanoid } from "../../../pose/humanoid/bones.ts";
import { estimateBounds } from "../avatar/bind-pose.ts";
import { type BoneNames, findBones, nameBones } from "../avatar/bones.ts";
import { type ClipSources, toPhysique } from "../avatar/borrow.ts";
import { castClips } from "../avatar/cast.ts";
import { fitHeight, guessScale, isMeasuredFrom } from "../avatar/scale.ts";
import { turnToFront } from "../avatar/stand.ts";
import { mendClip } from "../avatar/track-names.ts";
import { listNodes } from "../nodes.ts";
import { readVrm, type VrmSource } from "../vrm/source.ts";
import { type Anatomy, findAnatomy } from "./anatomy.ts";
import { copyModel } from "./copy.ts";
import { shareMotion } from "./motion-name.ts";
import { bindTracks, type Tracks } from "./tracks.ts";

/** What GLTFLoader gives. A humanoid may lie any way. Any other model stands on y = 0 and faces +z. */
export interface CharacterSource {
  /** The meshes and their bones. */
  scene: Object3D;
  /** Default: none. */
  animations?: readonly AnimationClip[];
}

/** For `createCharacterModel`. */
export interface CharacterModelOptions<Button extends string = never> extends MeasureOptions, MotionOptions<Button> {
  /** Metres. Scales the model to this height and stands it on the floor, in place of `scale`. */
  height?: number;
  /** Files whose clips are fitted to this model. Default: none. */
  clips?: ClipSources;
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

/** A character file made ready to animate. Any number of characters can share it. */
export interface CharacterModel<Button extends string = never> extends Required<CharacterSource> {
  /** The feature to spawn its characters with. Its `table` is plain data. */
  readonly motion: Motion<Button>;
  /** The clip that was taken for each role. */
  readonly roles: Partial<ClipRoles>;
  /** The name of the node that was taken for each bone. It is empty unless the model is a humanoid. */
  readonly bones: BoneNames;
  /** At most one: why it may not look right. */
  readonly warnings: readonly string[];
  /** Metres in one unit of `scene`. */
  readonly scale: number;
  /** @internal Indices into the nodes of `scene`, as `traverse` meets them. Null unless it is a humanoid. */
  readonly humanoid: Humanoid | null;
  /** @internal Null unless it came through three-vrm's loader. */
  readonly vrm: VrmSource | null;
  /** @internal */
  readonly tracks: Tracks;
  /** @internal From a table's name for a clip to its place in `animations`. */
  readonly clipIndex: ReadonlyMap<string, number>;
  /** @internal */
  readonly anatomy: Anatomy;
}

/** Their values are checked where they are used. */
export const MODEL_OPTIONS: OptionTable<CharacterModelOptions> = {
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
};

const DECIDED_BY_MOTION = ["roles", "table", "name", "buttons"] as const;
const DECIDED_BY_MEASURING = ["height", "scale"] as const;
/** How much farther than at rest an animation may reach. */
const REACH = 1.8;

const builtInLists = new WeakSet<readonly AnimationClip[]>();

/** Makes a loaded file ready to animate, with its own clips or borrowed ones. The file's objects are left as they are. */
export function createCharacterModel<Button extends string = never>(
  loaded: CharacterSource | Object3D,
  options: CharacterModelOptions<Button> = {},
): CharacterModel<Button> {
  const source = readSource(loaded);
  checkOptions(options);
  const { upperBody } = options;
  const found = findBones(source, options.bones);
  const scene = copyWithIds(source.scene);
  const vrm = readVrm(source, scene);
  const clips = (source.animations ?? []).map((clip) => mendClip(scene, clip));
  const given = options.motion?.table ?? (typeof options.table === "object" ? options.table : undefined);
  const isOwnTable = given !== undefined && isMeasuredFrom(given, clips, options.clips !== undefined);
  const isRefitted = builtInLists.has(source.animations ?? []) && options.builtInClips !== false && !isOwnTable;
  const own = isRefitted ? [] : clips;
  if (isOwnTable) refuseBesideMotion(options, DECIDED_BY_MEASURING);

  const humanoid = turnToFront(scene, { ...source, animations: own }, found, options.feet);
  const fitted = options.height === undefined ? undefined : fitHeight(scene, options.height);
  const physique = humanoid && toPhysique(scene, humanoid);
  const scale = fitted ?? options.scale ?? guessScale(physique, given, isOwnTable);

  const cast = castClips({ scene, physique, missing: found.missing, scale, vrm }, own, given, options);
  const { clipSet, guess } = cast;
  const table = typeof options.table === "function" ? options.table(guess) : (given ?? guess);
  const motion = options.motion ?? shareMotion(table, table === guess ? cast.plainGuess : table, options);
  const clipIndex = new Map(clipSet.clips.map(({ name }, index) => [name, index]));
  checkClips("createCharacterModel", table, clipIndex, "Put the file that it was made from in the `clips` option");
  const tracks = bindTracks(scene, cast.animations);
  const anatomy = findAnatomy(
    scene,
    tracks,
    { ...clipSet, upperBody, face: vrm ? [vrm.gaze, ...vrm.expressions.values()] : [] },
    scale,
  );
  boundSkins(scene, estimateBounds(scene));

  const warnings = [...cast.warnings, ...(table === guess ? guess.warnings : clipSet.warnings)].slice(0, 1);
  for (const warning of warnings) console.warn(`createCharacterModel: ${warning}`);
  const roles = (table as Partial<GuessedTable>).roles ?? guess.roles;
  const animations = [...cast.animations, ...cast.spare];
  const bones = nameBones(scene, humanoid);
  return { scene, animations, motion, roles, bones, warnings, scale, humanoid, vrm, tracks, clipIndex, anatomy };
}

/** Clips may name a node by its uuid, which a clone does not keep. */
function copyWithIds(source: Object3D): Object3D {
  const scene = copyModel(source);
  const originals = listNodes(source);
  for (const [i, node] of listNodes(scene).entries()) Object.assign(node, { uuid: originals[i].uuid });
  return scene;
}

/** FBXLoader gives the scene itself, with its clips on it. */
export function readSource(given: CharacterSource | Object3D): CharacterSource {
  const { isObject3D, animations } = (given ?? {}) as Object3D;
  const source = (isObject3D ? { scene: given, animations } : given) as CharacterSource;
  // A glTF's scene, passed alone, has lost its clips and its map of bones.
  if (!source?.scene?.isObject3D || (isObject3D && !isWholeFile(source.scene))) {
    throw new TypeError(
      `createCharacterModel: expected { scene, animations }, got ${show(given)}. Pass all that GLTFLoader gave, awaited.`,
    );
  }
  const clips = source.animations ?? [];
  if (!Array.isArray(clips) || !clips.every((clip) => Array.isArray(clip?.tracks))) {
    throw new TypeError(`createCharacterModel: animations must be a list of AnimationClips, got ${show(clips)}.`);
  }
  return source;
}

/** An FBX with no clips is told by the names that its loader keeps. */
function isWholeFile(scene: Object3D): boolean {
  return scene.animations.length > 0 || listNodes(scene).some(({ userData }) => "originalName" in userData);
}

function checkOptions(options: CharacterModelOptions<string>): void {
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

function refuseBesideMotion(
  options: CharacterModelOptions<string>,
  names: readonly (keyof CharacterModelOptions)[],
): void {
  const clash = options.motion && names.find((name) => options[name] !== undefined);
  if (clash) {
    throw new RangeError(`createCharacterModel: \`motion\` decides \`${clash}\`. Set it where the motion is made.`);
  }
}

/** A model that is made from the mannequin takes these clips anew, for its own size, and need not measure them. */
export function markAsBuiltIn(animations: AnimationClip[]): AnimationClip[] {
  builtInLists.add(animations);
  return animations;
}

/** three.js culls a skin by the bounds of its first pose, which a roll leaves, and finds them anew for each clone. */
export function boundSkins(scene: Object3D, bounds: Box3): void {
  const sphere = bounds.getBoundingSphere(new Sphere());
  sphere.radius *= REACH;
  for (const mesh of listNodes(scene) as SkinnedMesh[]) {
    if (mesh.isSkinnedMesh) mesh.boundingSphere = sphere.clone().applyMatrix4(mesh.matrixWorld.clone().invert());
  }
}

/** Throws unless the model has every clip of a table. The remedy comes first, since the list of clips may be long. */
export function checkClips(
  caller: string,
  { clips }: MotionTable,
  clipIndex: ReadonlyMap<string, number>,
  remedy: string,
): void {
  const missing = clips.find(({ name }) => !clipIndex.has(name));
  if (!missing) return;
  const where = `${caller}: the motion table is for another model. ${remedy}. In this model`;
  throw refuseName(where, "clip", missing.name, clipIndex.keys());
}
