// Makes a character file ready to animate, whichever engine loaded it.
import type { ClipRoles } from "../../animation/guess.ts";
import type { GuessedTable, MotionTable } from "../../animation/index.ts";
import { refuseName } from "../../animation/table.ts";
import type { Motion } from "../../motion/index.ts";
import type { Humanoid } from "../humanoid/bones.ts";
import type { HumanoidGuess } from "../humanoid/find.ts";
import { type Anatomy, findAnatomy } from "./anatomy.ts";
import { type BoneNames, nameBones } from "./bones.ts";
import type { VrmRig } from "./clips/borrow.ts";
import { castClips } from "./clips/cast.ts";
import { mendClip } from "./clips/names.ts";
import type { Tracks } from "./clips/tracks.ts";
import { shareMotion } from "./motion-name.ts";
import { type ModelOptions, refuseBesideMotion } from "./options.ts";
import { fitHeight, guessScale, isMeasuredFrom } from "./scale.ts";
import type { ModelClip, ModelScene } from "./scene.ts";
import { toPhysique } from "./skin.ts";
import { turnToFront } from "./stand.ts";

/** What an adapter has read from a file. */
export interface ModelSource {
  /** A copy of the file's, which is stood up and becomes the model's. */
  readonly scene: ModelScene;
  readonly animations: readonly ModelClip[];
  readonly found: HumanoidGuess;
  /** Its format faces -z. */
  readonly isBackward: boolean;
  readonly vrm: VrmRig | null;
}

/** A character file made ready to animate. Any number of characters can share it. */
export interface Model<Button extends string = never> {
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
  /** @internal Indices into the nodes of `scene`. Null unless it is a humanoid. */
  readonly humanoid: Humanoid | null;
  /** @internal */
  readonly tracks: Tracks;
  /** @internal From a table's name for a clip to its place in `animations`. */
  readonly clipIndex: ReadonlyMap<string, number>;
  /** @internal */
  readonly anatomy: Anatomy;
}

export interface PreparedModel<Button extends string> extends Model<Button> {
  readonly animations: readonly ModelClip[];
}

/** How much farther than at rest an animation may reach, which the bounds that cull a skin must allow for. */
export const REACH = 1.8;

const DECIDED_BY_MEASURING = ["height", "scale"] as const;

const builtInLists = new WeakSet<readonly ModelClip[]>();

/** `options` have been checked. */
export function prepareModel<Button extends string>(
  source: ModelSource,
  options: ModelOptions<Button>,
): PreparedModel<Button> {
  const { scene, found, vrm } = source;
  const clips = source.animations.map((clip) => mendClip(scene, clip));
  const given = options.motion?.table ?? (typeof options.table === "object" ? options.table : undefined);
  const isOwnTable = given !== undefined && isMeasuredFrom(given, clips, options.clips !== undefined);
  const isRefitted = isBuiltIn(source.animations) && options.builtInClips !== false && !isOwnTable;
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
  const tracks = scene.bindTracks(cast.animations);
  const anatomy = findAnatomy(scene, tracks, { ...clipSet, upperBody: options.upperBody, face: vrm?.face }, scale);

  const warnings = [...cast.warnings, ...(table === guess ? guess.warnings : clipSet.warnings)].slice(0, 1);
  for (const warning of warnings) console.warn(`createCharacterModel: ${warning}`);
  const roles = (table as Partial<GuessedTable>).roles ?? guess.roles;
  const animations = [...cast.animations, ...cast.spare];
  const bones = nameBones(scene, humanoid);
  return { animations, motion, roles, bones, warnings, scale, humanoid, tracks, clipIndex, anatomy };
}

/** A model that is made from the mannequin takes these clips anew, for its own size, and need not measure them. */
export function markAsBuiltIn(animations: ModelClip[]): ModelClip[] {
  builtInLists.add(animations);
  return animations;
}

export function isBuiltIn(animations: readonly ModelClip[]): boolean {
  return builtInLists.has(animations);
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
