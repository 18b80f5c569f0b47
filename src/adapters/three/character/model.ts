import { type AnimationClip, Box3, Matrix4, type Object3D, type SkinnedMesh, Sphere } from "three";
import { facesBackward } from "../../../animation/facing.ts";
import type { ClipRoles } from "../../../animation/guess.ts";
import { GUESS_OPTIONS } from "../../../animation/guess.ts";
import { type GuessedTable, guessMotionTable, type MotionTable, measureClips } from "../../../animation/index.ts";
import type { MeasureOptions } from "../../../animation/measure.ts";
import { MEASURE_OPTIONS } from "../../../animation/measure.ts";
import { refuseName } from "../../../animation/table.ts";
import { checkRange, show } from "../../../base/check.ts";
import { checkNames, type OptionTable } from "../../../base/options.ts";
import { hashJson } from "../../../motion/graph.ts";
import { createMotion, type Motion, type MotionOptions } from "../../../motion/index.ts";
import { MOTION_OPTIONS } from "../../../motion/motion.ts";
import type { Humanoid } from "../../../pose/humanoid/bones.ts";
import { listNodes } from "../nodes.ts";
import { type Anatomy, findAnatomy } from "./anatomy.ts";
import { findBones } from "./bones.ts";
import { copyModel } from "./copy.ts";
import { bindTracks, type Tracks, toRig } from "./tracks.ts";

/** What GLTFLoader gives. The model stands on y = 0 and faces +z, or -z if its feet or its format show that. */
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
  /** Overrides the guess, as in `{ run: "Sprint_Loop" }`. Null means no clip. */
  roles?: Partial<ClipRoles>;
  /** A table to use in place of the guessed one, or a function that makes one from it. */
  table?: MotionTable | ((guess: GuessedTable) => MotionTable);
  /** The name of the node from which upper-body actions play. Default: all that grows from the hips but the legs. */
  upperBody?: string;
  /** The motion feature's name, which a server or a save must match. By default it is made from the table. */
  name?: string;
  /**
   * A motion that was made from the same file, as by code that a server shares. It stands in for `roles`, `table`,
   * `name` and `buttons`, and its table gives the scale.
   */
  motion?: Motion<Button>;
}

/** A character file made ready to animate. Any number of characters can share it. */
export interface CharacterModel<Button extends string = never> extends Required<CharacterSource> {
  /** The feature to spawn its characters with. Its `table` is plain data. */
  readonly motion: Motion<Button>;
  /** The clip that was taken for each role. */
  readonly roles: Partial<ClipRoles>;
  /** At most one: why it may not look right. */
  readonly warnings: readonly string[];
  /** Metres in one unit of `scene`. */
  readonly scale: number;
  /** @internal Indices into the nodes of `scene`, as `traverse` meets them. Null unless it is a humanoid. */
  readonly bones: Humanoid | null;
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
};

const DECIDED_BY_MOTION = ["height", "scale", "roles", "table", "name", "buttons"] as const;
const MAX_HEIGHT = 10_000;
/** The share of its height by which a model's soles may miss the floor and be left as they are. */
const FLOOR_SLACK = 0.02;
/** How much farther than at rest an animation may reach. */
const REACH = 1.8;
const HALF_TURN = /* @__PURE__ */ new Matrix4().makeScale(-1, 1, -1);

/** A world takes one feature of each name, so a file that is prepared twice must give the same one. */
const motions = new Map<string, WeakRef<Motion<string>>>();

/** Measures a loaded glTF's clips and guesses its motion table. The file's own objects are left as they are. */
export function createCharacterModel<Button extends string = never>(
  source: CharacterSource,
  options: CharacterModelOptions<Button> = {},
): CharacterModel<Button> {
  checkArguments(source, options);
  const { animations = [] } = source;
  const { height, feet, root, roles, upperBody } = options;
  // Clips may name a node by its uuid, which a clone does not keep.
  const tracks = bindTracks(source.scene, animations);
  const scene = copyModel(source.scene);
  const { bones } = findBones(source);
  if (facesBackward(toRig(scene, [], tracks, 0), feet) ?? isUnturnedVrm0(source)) scene.applyMatrix4(HALF_TURN);
  const given = options.motion?.table ?? (typeof options.table === "object" ? options.table : undefined);
  const scale = height === undefined ? (options.scale ?? given?.scale ?? 1) : fitHeight(scene, height);
  const bounds = measure(scene);
  const isSceneInert = scene.matrix.equals(new Matrix4()) && tracks.channels.every(({ joint }) => joint > 0);
  const clipSet = measureClips(toRig(scene, animations, tracks, isSceneInert ? 1 : 0), { scale, feet, root });
  const guess = guessMotionTable(clipSet, { roles });
  const table = typeof options.table === "function" ? options.table(guess) : (given ?? guess);
  const motion = options.motion ?? shareMotion(table, options);
  const clipIndex = new Map(clipSet.clips.map(({ name }, index) => [name, index]));
  checkClips("createCharacterModel", table, clipIndex);
  const anatomy = findAnatomy(scene, tracks, { ...clipSet, upperBody }, scale);
  boundSkins(scene, bounds);

  const warnings = table === guess ? guess.warnings : clipSet.warnings;
  for (const warning of warnings) console.warn(`createCharacterModel: ${warning}`);
  const cast = (table as Partial<GuessedTable>).roles ?? guess.roles;
  return { scene, animations, motion, roles: cast, warnings, scale, bones, tracks, clipIndex, anatomy };
}

function checkArguments(source: CharacterSource, options: CharacterModelOptions<string>): void {
  if (!source?.scene?.isObject3D) {
    throw new TypeError(
      `createCharacterModel: expected { scene, animations }, got ${show(source)}. Pass all that GLTFLoader gave, awaited.`,
    );
  }
  checkNames("createCharacterModel", options, MODEL_OPTIONS);
  const clash = options.motion && DECIDED_BY_MOTION.find((name) => options[name] !== undefined);
  if (clash) {
    throw new RangeError(`createCharacterModel: \`motion\` decides \`${clash}\`. Set it where the motion is made.`);
  }
}

/** VRM 0.x faces -z. GLTFLoader keeps its extension, three-vrm's own record has its version, and a game may turn it. */
function isUnturnedVrm0(source: CharacterSource): boolean {
  const { userData, meta } = source as {
    userData?: { gltfExtensions?: { VRM?: object } };
    meta?: { metaVersion?: string };
  };
  return (
    Boolean(userData?.gltfExtensions?.VRM ?? meta?.metaVersion === "0") && Math.abs(source.scene.quaternion.y) < 0.5
  );
}

function measure(scene: Object3D): Box3 {
  scene.updateMatrixWorld(true);
  return new Box3().setFromObject(scene, true);
}

/** Stands the scene on the floor, and returns the scale that gives it a height. */
function fitHeight(scene: Object3D, height: number): number {
  checkRange("createCharacterModel: height", height, 1 / MAX_HEIGHT, MAX_HEIGHT, "It is in metres.");
  const { min, max } = measure(scene);
  const size = max.y - min.y;
  if (!(size > 0)) throw new RangeError("createCharacterModel: the scene has no mesh to fit. Leave out `height`.");
  if (Math.abs(min.y) > FLOOR_SLACK * size) scene.position.y -= min.y;
  return height / size;
}

/** three.js culls a skin by the bounds of its first pose, which a roll leaves, and finds them anew for each clone. */
export function boundSkins(scene: Object3D, bounds: Box3): void {
  const sphere = bounds.getBoundingSphere(new Sphere());
  sphere.radius *= REACH;
  for (const mesh of listNodes(scene) as SkinnedMesh[]) {
    if (mesh.isSkinnedMesh) mesh.boundingSphere = sphere.clone().applyMatrix4(mesh.matrixWorld.clone().invert());
  }
}

/** How many of its clips a motion's name tells it by. Adding a clip to the file can displace only one. */
const TELLING_CLIPS = 3;
const RELEASED_NAME = /^motion [\da-f]{16}$/;

/**
 * A motion is named for a few of its clips, for its options and for its whole table. A save made before the file was
 * edited has a name that is gone, and takes the motion whose name has most in common with that.
 */
function nameMotion(
  { clips, scale }: MotionTable,
  buttons: unknown,
  key: string,
): Pick<Motion, "name" | "resemblance"> {
  const shorten = (value: unknown): string => hashJson(value).slice(0, 6);
  const marks = clips
    .map((clip) => shorten([clip.name, clip.duration]))
    .sort()
    .slice(0, TELLING_CLIPS);
  const words = [...marks, shorten([scale, buttons]), key];
  return {
    name: ["motion", ...words].join(" "),
    resemblance(saved: string): number {
      const shared = saved.split(" ").filter((word) => words.includes(word));
      // The first release named a motion by its table alone, which says nothing once that has changed.
      if (RELEASED_NAME.test(saved)) return 1 + shared.length;
      return shared.some((word) => marks.includes(word)) ? shared.length : 0;
    },
  };
}

function shareMotion<Button extends string>(
  table: MotionTable,
  { name, buttons }: MotionOptions<Button>,
): Motion<Button> {
  const key = hashJson([table, name, buttons]);
  const known = motions.get(key)?.deref();
  if (known) return known as Motion<Button>;
  const naming = name === undefined ? nameMotion(table, buttons, key) : { name };
  const motion = Object.assign(createMotion(table, { name: naming.name, buttons }), naming);
  motions.set(key, new WeakRef(motion));
  return motion;
}

/** Throws unless the model has every clip of a table. */
export function checkClips(caller: string, { clips }: MotionTable, clipIndex: ReadonlyMap<string, number>): void {
  const missing = clips.find(({ name }) => !clipIndex.has(name));
  if (!missing) return;
  throw refuseName(`${caller}: the motion table is for another model`, "clip", missing.name, clipIndex.keys());
}
