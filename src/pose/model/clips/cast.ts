// Gathers a model's clips: its own, those of other files, and built-in ones for what is still missing.
import { findFeet } from "../../../animation/feet.ts";
import type { ClipRoles } from "../../../animation/guess.ts";
import {
  type ClipSet,
  type GuessedTable,
  guessMotionTable,
  type MotionTable,
  measureClips,
} from "../../../animation/index.ts";
import type { MeasureOptions } from "../../../animation/measure.ts";
import { createPoser, type Rig } from "../../../animation/rig.ts";
import { findClipFor, POSTURES } from "../../../animation/roles.ts";
import { refuseName } from "../../../animation/table.ts";
import {
  type BuiltInName,
  completeTable,
  describeBuiltInClip,
  listBuiltInNames,
  TIMING,
} from "../../../motion/built-in.ts";
import { chooseForRoles, chooseForTable, type Loan, suitsAnyBody } from "../../clips/choose.ts";
import { measureSize } from "../../clips/fit.ts";
import { SIDES } from "../../humanoid/bones.ts";
import { findFork } from "../../humanoid/tree.ts";
import { isNamesake } from "../scale.ts";
import { type ModelClip, readRig } from "../scene.ts";
import { adoptClip, type Body, borrowClips } from "./borrow.ts";
import { createBuiltInClips } from "./built-in.ts";
import { isStray } from "./names.ts";
import { warnOfLent, warnOfNoBuiltIn, warnOfStrays } from "./warnings.ts";

interface CastOptions extends MeasureOptions {
  clips?: object;
  builtInClips?: boolean;
  roles?: Partial<ClipRoles>;
  buttons?: Record<string, string>;
}

export interface Cast {
  animations: ModelClip[];
  /** Those that a given table leaves no use for, which are not measured. */
  spare: ModelClip[];
  /** One clip for each animation. */
  clipSet: ClipSet;
  guess: GuessedTable;
  /** The guess without the built-in clips, and as a server's `loadClips` would measure it. */
  plainGuess: GuessedTable;
  warnings: string[];
}

function areFeetNamed(rig: Rig): boolean {
  return findFeet(rig, createPoser(rig, [])(0))[0]?.isPeg === false;
}

function measure({ scene, physique, scale }: Body, animations: ModelClip[], options: CastOptions): ClipSet {
  const tracks = scene.bindTracks(animations);
  const isSceneInert = scene.isAtOrigin() && tracks.channels.every(({ joint }) => joint > 0);
  const rig = scene.toRig(animations, tracks, isSceneInert ? 1 : 0);
  // Where names find the feet, they find the same ones as a server's `loadClips` does.
  const areNamed = !options.clips && areFeetNamed(rig);
  const [left, right] = SIDES.map((side) => physique?.tree.nodes[physique.bones[`${side}Foot`]].name);
  const feet = options.feet ?? (left && right && left !== right && !areNamed ? [left, right] : undefined);
  return measureClips(rig, { scale, feet, root: options.root });
}

/** Borrowed clips must travel on the node on which the model's own do, and that must carry every bone. */
function findCarrier(body: Body, own: ModelClip[], options: CastOptions): number {
  if (!body.physique) return -1;
  const { tree, bones } = body.physique;
  const name = options.root ?? (own.length > 0 ? measure(body, own, options).root : null);
  const top = Object.values(bones).reduce((a, b) => findFork(tree, a, b));
  const root = name === null ? top : tree.nodes.findIndex((node) => node.name === name);
  return root > 0 && findFork(tree, root, top) === root && !Object.values(bones).includes(root) ? root : -1;
}

/**
 * The model's own clips and those of other files. A lent clip takes the place of an own one of its name. One that does
 * not fit is left out or, if the `given` table plays it, left empty, so that the character can still be drawn.
 */
function gather(
  body: Body,
  own: ModelClip[],
  given: MotionTable | undefined,
  options: CastOptions,
): { clips: ModelClip[]; warnings: string[] } {
  const files =
    options.clips === undefined ? [] : borrowClips({ ...body, root: findCarrier(body, own, options) }, options.clips);
  const warnings = [...files.flatMap((file) => warnOfLent(body, file)), ...warnOfStrays(body, own)];
  const lent = files.flatMap(({ clips }) => clips);
  const sound = lent.filter((clip) => !isStray(body.scene, clip));
  const clips = [...own.filter(({ name }) => !sound.some((clip) => clip.name === name)), ...sound];
  const blanks = (given?.clips ?? [])
    .filter(({ name }) => lent.some((it) => it.name === name) && !clips.some((it) => it.name === name))
    .map(({ name, duration }) => body.scene.format.createClip(name, duration, []));
  return { clips: [...clips, ...blanks], warnings };
}

/** A body that is no humanoid keeps its rest pose, so that it can still be drawn with a motion that was given. */
function fitBuiltIn({ scene, physique }: Body, names: BuiltInName[], size: number): ModelClip[] {
  if (!physique) return names.map((name) => scene.format.createClip(name, TIMING[name].duration, []));
  return names.length > 0 ? createBuiltInClips(scene, physique, names, size) : [];
}

/** Roles may name built-in clips, of which the model's own know nothing. */
function guessOwn(set: ClipSet, roles: Partial<ClipRoles>, mayBorrow: boolean): GuessedTable {
  const own = set.clips.map(({ name }) => name);
  const known = new Set([...own, ...(mayBorrow ? listBuiltInNames() : [])]);
  for (const [role, name] of Object.entries(roles)) {
    if (name != null && !known.has(name)) throw refuseName(`createCharacterModel: roles.${role}`, "clip", name, known);
  }
  const isBuiltIn = (name: unknown): boolean => typeof name === "string" && !own.includes(name);
  return guessMotionTable(set, {
    roles: Object.fromEntries(Object.entries(roles).filter(([, name]) => !isBuiltIn(name))),
  });
}

function chooseLoan(body: Body, set: ClipSet, own: GuessedTable, sound: string[], options: CastOptions): Loan {
  const postures = POSTURES.flatMap((role) => {
    const name = options.roles?.[role] === undefined && findClipFor(role, set.clips)?.name;
    return name ? [[role, name]] : [];
  });
  const bound = [...Object.entries(own.roles), ...postures].map(([role, name]) => [
    role,
    sound.includes(name as string) ? name : null,
  ]);
  const { names, roles } = chooseForRoles(
    Object.fromEntries(bound),
    options.roles ?? {},
    sound,
    Object.values(options.buttons ?? {}),
  );
  // A built-in clip that turns the body has no turn in its bones for a view to take off the model's root.
  const fitting = body.physique ? names.filter((name) => set.root === null || !("root" in TIMING[name])) : [];
  return { names: fitting, roles: { ...Object.fromEntries(postures), ...roles } };
}

/** `given` is a table that the model must play as it is. */
export function castClips(body: Body, own: ModelClip[], given: MotionTable | undefined, options: CastOptions): Cast {
  const { physique, scene, scale } = body;
  const { roles = {}, builtInClips = true } = options;
  const { clips, warnings } = gather(
    body,
    own.map((clip) => adoptClip({ ...body, root: -1 }, clip)),
    given,
    options,
  );
  const mayBorrow = builtInClips && physique !== null && !given;
  const needed = chooseForTable(
    given?.clips ?? [],
    clips.filter((own) => !given?.clips?.some((clip) => isNamesake(clip, own))).map(({ name }) => name),
  );
  const playsOnlyBuiltIn = given !== undefined && needed.length === given.clips?.length && suitsAnyBody(given.clips);
  const measured = playsOnlyBuiltIn ? [] : clips;
  const set = measure(body, measured, options);
  const ownGuess = guessOwn(set, roles, mayBorrow);
  const hasNamedFeet = options.feet || options.clips || set.feet.length === 0 || areFeetNamed(readRig(scene, []));
  const plainGuess = hasNamedFeet
    ? ownGuess
    : guessOwn(measure({ ...body, physique: null }, measured, options), roles, mayBorrow);
  const sound = set.clips.flatMap(({ name }, i) => (isStray(scene, measured[i]) ? [] : name));
  const loan = mayBorrow ? chooseLoan(body, set, ownGuess, sound, options) : { names: needed, roles: {} };
  if (!physique && (loan.names.length > 0 || (clips.length === 0 && builtInClips))) {
    warnings.push(warnOfNoBuiltIn(body, clips.length > 0));
  }
  if (loan.names.length === 0)
    return { animations: measured, spare: [], clipSet: set, guess: ownGuess, plainGuess, warnings };

  const size = physique ? measureSize(physique, scale) : 1;
  const isKept = (_: unknown, i: number): boolean => !loan.names.includes(set.clips[i].name as BuiltInName);
  const builtIn = loan.names.map((name) => describeBuiltInClip(name, size));
  const clipSet = { ...set, clips: [...set.clips.filter(isKept), ...builtIn], warnings: [] };
  const cast = {
    ...ownGuess.roles,
    ...loan.roles,
    ...Object.fromEntries(Object.entries(roles).filter(([, it]) => it !== undefined)),
  };
  const guess = completeTable(guessMotionTable(clipSet, { roles: cast }), loan.names);
  // A stride of its own that no role has taken was surely meant for one.
  if (mayBorrow && set.clips.some(({ speed }) => speed)) warnings.push(...ownGuess.warnings);
  return {
    animations: [...measured.filter(isKept), ...fitBuiltIn(body, loan.names, size)],
    spare: playsOnlyBuiltIn ? clips.filter(({ name }) => !needed.includes(name as BuiltInName)) : [],
    clipSet,
    guess,
    plainGuess,
    warnings,
  };
}
