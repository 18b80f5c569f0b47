// How a host's level differs from what it was at `createHost`. Its size follows that difference, not the history.
import { show } from "../../base/check.ts";
import { emptyBox, padBox } from "../../base/vector.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { asMesh, describeItem, type ItemEntry } from "../../world/level/edits.ts";
import { addPrint } from "../../world/level/fingerprint.ts";
import { colliderMeshes } from "../../world/level/hosted.ts";
import type { LevelItem } from "../../world/level/items.ts";
import { getMeshPose } from "../../world/moving/platforms.ts";
import type { World } from "../../world/world.ts";
import { countItem, type LevelSummary, type PrintedItem, printItem, summarize } from "../wire/level.ts";
import { SAMPLE_HISTORY } from "../wire/limits.ts";
import {
  fingerprintRoute,
  isScripted,
  isSmall,
  isStreamed,
  isTooBig,
  listSharedItems,
  MAX_WEIGHT,
  releaseShape,
  type ShapeStock,
  stockShape,
} from "./shared.ts";
import type { Edit } from "./wire.ts";

/** A mesh came or went after `tick` had run. */
export interface MeshChange {
  readonly tick: number;
  readonly mesh: Mesh;
  readonly isAdded: boolean;
}

/** Its maps are by print. */
export interface LevelLedger {
  readonly world: World;
  /** The fingerprint at `createHost`, and now. */
  readonly original: number;
  present: number;
  /** The `ordinal` of the last mesh that had been added at `createHost`. */
  readonly lastOriginal: number;
  /** What is left of that level, and the prints of its items that are too big to send. */
  readonly base: LevelSummary;
  readonly big: Set<number>;
  /** What has gone of it. */
  readonly gone: Map<number, Edit>;
  /** What has come since, and is still there. */
  readonly added: Map<number, Edit>;
  /** The last few that came and went. A game that sends its own edits may have given a joiner one of them. */
  readonly passed: Map<number, Edit>;
  /** Those of the added meshes. */
  readonly shapes: ShapeStock;
  /** For as long as can be rewound, oldest first. */
  readonly changes: MeshChange[];
  isEdited: boolean;
  /** A moving mesh of the first level has been replaced. A print leaves out how it moves, so `present` may not show that. */
  isRerouted: boolean;
  hasWarned: boolean;
}

const MAX_PASSED = 1024;

const TOO_BIG =
  `has more than ${MAX_WEIGHT} numbers, which is too many to send, so it counts as streamed. ` +
  "Add it on each client too, with streamed: true on both ends, or cut it into smaller meshes.";

export function createLevelLedger(world: World): LevelLedger {
  const items = listSharedItems(world);
  const base = summarize(items);
  const ledger: LevelLedger = {
    world,
    original: base.fingerprint,
    present: base.fingerprint,
    base,
    big: new Set(items.filter(isTooBig).map(({ print }) => print)),
    gone: new Map(),
    lastOriginal: world.meshOrdinal,
    added: new Map(),
    passed: new Map(),
    shapes: new Map(),
    changes: [],
    isEdited: false,
    isRerouted: false,
    hasWarned: false,
  };
  // Counted as edits, they are sent to a joiner that lacks them, and matched by one that has them.
  for (const it of items.filter((it) => colliderMeshes.has(it.item) && !isTooBig(it))) {
    noteRemoved(ledger, it);
    noteAdded(ledger, it);
  }
  return Object.assign(ledger, { changes: [], isRerouted: false });
}

function warnOnce(ledger: LevelLedger, { name, key }: Mesh): void {
  if (!ledger.hasWarned) console.warn(`surefoot: mesh ${show(name || key)} ${TOO_BIG}`);
  ledger.hasWarned = true;
}

export function forgetOldChanges({ changes, world }: LevelLedger): void {
  if (changes.length === 0) return;
  const kept = changes.findIndex(({ tick }) => tick >= world.tick - SAMPLE_HISTORY * world.tickRate);
  changes.splice(0, kept < 0 ? changes.length : kept);
}

function noteEdit(ledger: LevelLedger, it: PrintedItem, isAdded: boolean): Edit {
  const { kind, item, print } = it;
  const mesh = asMesh(it);
  ledger.isEdited = true;
  ledger.present = addPrint(ledger.present, print, isAdded ? 1 : -1);
  forgetOldChanges(ledger);
  if (mesh) ledger.changes.push({ tick: ledger.world.tick, mesh, isAdded });
  return { kind: kind.name, id: item.id, print };
}

/** A client cannot work out where a platform with `poseAt` starts. */
function describeAdded(world: World, it: LevelItem): ItemEntry {
  const entry = describeItem(world, it);
  const { motion } = entry;
  return motion && isScripted(motion)
    ? { ...entry, motion: { ...motion, first: getMeshPose(world, it.item as Mesh) } }
    : entry;
}

/** Returns what clients must be told, if anything. */
export function noteAdded(ledger: LevelLedger, given: LevelItem): Edit | null {
  const mesh = asMesh(given);
  if (isStreamed(given)) return null;
  if (isTooBig(given)) {
    if (mesh) warnOnce(ledger, mesh);
    return null;
  }
  const it = printItem(given);
  const entry = describeAdded(ledger.world, it);
  const reach = mesh && !isSmall(mesh.shape) ? padBox(emptyBox(), mesh.reach, 0) : undefined;
  const isBase = ledger.gone.has(it.print) || undefined;
  const isDoubtful = mesh && entry.motion && isScripted(entry.motion) && (isBase || ledger.passed.has(it.print));
  const route = isDoubtful ? fingerprintRoute(ledger.world, mesh) : undefined;
  const edit = { ...noteEdit(ledger, it, true), isBase, entry, route, reach };
  if (isBase && entry.motion) ledger.isRerouted = true;
  if (mesh) stockShape(ledger.shapes, mesh.shape);
  ledger.added.set(it.print, edit);
  ledger.passed.delete(it.print);
  return edit;
}

/** Returns what clients must be told, if anything. */
export function noteRemoved(ledger: LevelLedger, given: LevelItem): Edit | null {
  const { added, gone, passed } = ledger;
  if (isStreamed(given)) return null;
  const it = printItem(given);
  if (isTooBig(it) && !ledger.big.delete(it.print)) return null;
  const mesh = asMesh(it);
  const edit = noteEdit(ledger, it, false);
  if (!added.delete(it.print)) {
    countItem(ledger.base, it, -1);
    gone.set(it.print, { ...edit, isBase: true });
  } else {
    if (mesh) releaseShape(ledger.shapes, mesh.shape);
    if (!gone.has(it.print)) passed.set(it.print, edit);
    if (passed.size > MAX_PASSED) passed.delete(passed.keys().next().value as number);
  }
  return gone.get(it.print) ?? edit;
}

/** The edits that bring a joiner to the present, given the fingerprint of the level that it holds. */
export function listPresentEdits({ original, base, gone, added, passed }: LevelLedger, held: number): Edit[] {
  const isExplained = held === original || held === base.fingerprint;
  return [...new Map([...(isExplained ? [] : passed), ...gone, ...added]).values()];
}
