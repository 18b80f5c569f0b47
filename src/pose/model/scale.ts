// Decides the metres in one unit of a model.
import type { MotionTable } from "../../animation/index.ts";
import { checkRange } from "../../base/check.ts";
import { describeBuiltInClip, listBuiltInNames, TIMING } from "../../motion/built-in.ts";
import { suitsAnyBody } from "../clips/choose.ts";
import { measureSize } from "../clips/fit.ts";
import { measureShoulderHeight, type Physique } from "../humanoid/physique.ts";
import type { ModelClip, SceneReader } from "./scene.ts";

const MAX_HEIGHT = 10_000;
/** Seconds. Files keep times in single precision. */
const SAME_LENGTH = 1e-4;
/** The share of its height by which a model's soles may miss the floor and be left as they are. */
const FLOOR_SLACK = 0.02;
/**
 * The highest shoulders, in a file's units, that are taken to be in each of these: a hundred metres, metres, inches…
 * Legs would not tell, since a cartoon's are as many centimetres as a person's are inches.
 */
const UNITS = [
  [0.05, 100],
  [25, 1],
  [70, 0.0254],
  [420, 0.01],
  [Infinity, 0.001],
];

/** Stands the scene on the floor, and returns the scale that gives it a height. */
export function fitHeight(scene: SceneReader, height: number): number {
  checkRange("createCharacterModel: height", height, 1 / MAX_HEIGHT, MAX_HEIGHT, "It is in metres.");
  const { min, max } = scene.measureBounds();
  const size = max.y - min.y;
  if (!(size > 0)) throw new RangeError("createCharacterModel: the scene has no mesh to fit. Leave out `height`.");
  if (Math.abs(min.y) > FLOOR_SLACK * size) scene.lift(-min.y);
  return height / size;
}

/** Whether a table's clip is a built-in one, of any size, that only shares its name with one of the model's. */
export function isNamesake({ name, duration }: MotionTable["clips"][number], own: ModelClip): boolean {
  const isBuiltIn = listBuiltInNames().some((it) => it === name && TIMING[it].duration === duration);
  return isBuiltIn && own.name === name && Math.abs(own.duration - duration) > SAME_LENGTH;
}

/** Whether a table plays a model's own clips. Lent ones may bear the same names, so with those the lengths must match too. */
export function isMeasuredFrom({ clips = [] }: MotionTable, own: readonly ModelClip[], hasLent: boolean): boolean {
  if (suitsAnyBody(clips)) return false;
  const isOwn = (clip: MotionTable["clips"][number]): boolean =>
    own.some((it) => it.name === clip.name && (hasLent ? it.duration === clip.duration : !isNamesake(clip, it)));
  return clips.length === 0 || clips.some(isOwn);
}

/** The scale of a model that is told none. That of a table counts only if the table was made for this body. */
export function guessScale(physique: Physique | null, table: MotionTable | undefined, isOwnTable: boolean): number {
  const { scale = 1, clips = [] } = table ?? {};
  if (isOwnTable) return scale;
  if (!physique) return 1;
  const { speed } = describeBuiltInClip("walk", measureSize(physique, scale));
  if (clips.some((clip) => clip.name === "walk" && clip.speed === speed)) return scale;
  return UNITS.find(([highest]) => measureShoulderHeight(physique) <= highest)?.[1] ?? 1;
}
