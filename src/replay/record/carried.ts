// Chooses the shapes that a capture carries, where it has no room for all.
import type { Mesh } from "../../collision/mesh.ts";
import { fingerprintShape, type Shape } from "../../collision/shape.ts";
import { asMesh } from "../../world/level/edits.ts";
import { weighAsText } from "../shapes.ts";
import type { Segment } from "./recorder.ts";
import type { WatchedItem } from "./watch-level.ts";

export interface Carried {
  readonly shape: Shape;
  /** Every mesh that has it came in play. */
  inPlay: boolean;
  need: number;
}

const ALWAYS_CARRIED = 500;
/** What a replay can get nowhere else comes first, and last what it can probably do without. */
const [ESSENTIAL, IN_LEVEL, UNTOUCHED] = [0, 1, 2];

/** The ids among `ids` that some character's state held, as it does that of the mesh underfoot. */
function findTouched(segments: readonly Segment[], ids: ReadonlySet<unknown>): Set<unknown> {
  const touched = new Set<unknown>();
  if (ids.size === 0) return touched;
  for (const { keyframe, tape } of segments) {
    for (const values of [tape.numbers.subarray(0, tape.length), ...keyframe.characters.map((it) => it.values)]) {
      for (const value of values) if (ids.has(value)) touched.add(value);
    }
  }
  return touched;
}

/** By fingerprint. `first` is the level at the first segment's keyframe. */
export function chooseCarried(
  first: readonly WatchedItem[],
  segments: readonly Segment[],
  maxTriangles: number,
): Map<string, Carried> {
  const later = segments.flatMap(({ changes }) => changes.flatMap(({ added }) => [...added.values()]));
  const meshes = [...first, ...later].filter(asMesh).map(({ item, inPlay }) => ({ mesh: item as Mesh, inPlay }));
  const touched = findTouched(segments, new Set(meshes.flatMap(({ mesh }) => (mesh.streamed ? mesh.id : []))));
  const shapes = new Map<string, Carried>();
  for (const { mesh, inPlay } of meshes) {
    const { shape, streamed, id } = mesh;
    const known = shapes.get(fingerprintShape(shape)) ?? { shape, inPlay, need: UNTOUCHED };
    const isEssential = streamed ? touched.has(id) : inPlay;
    known.need = Math.min(known.need, isEssential ? ESSENTIAL : streamed ? UNTOUCHED : IN_LEVEL);
    known.inPlay &&= inPlay;
    shapes.set(fingerprintShape(shape), known);
  }
  let spare = maxTriangles;
  const ranked = [...shapes].sort(([, a], [, b]) => a.need - b.need || weighAsText(a.shape) - weighAsText(b.shape));
  for (const [fingerprint, { shape }] of ranked) {
    if (weighAsText(shape) > Math.max(ALWAYS_CARRIED, spare)) shapes.delete(fingerprint);
    else spare -= weighAsText(shape);
  }
  return shapes;
}
