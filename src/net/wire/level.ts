// What a hello says of a level: a fingerprint to compare, and counts that tell a developer where to look.
import { fingerprintLevel } from "../../world/level/fingerprint.ts";
import { listLevelItems } from "../../world/level/items.ts";
import { ITEM_KINDS } from "../../world/registry.ts";
import type { World } from "../../world/world.ts";
import { MALFORMED, type Reader, readText, readUint, type Writer, writeText, writeUint } from "./bytes.ts";

export interface LevelSummary {
  fingerprint: string;
  /** In the order of `COUNTED`. */
  counts: number[];
}

/** A world's summary, found once a tick at most, however many hellos ask for it. */
export interface KnownLevel extends LevelSummary {
  tick: number;
}

const COUNTED = [...ITEM_KINDS, "triangle"];

export function createKnownLevel(): KnownLevel {
  return { tick: -1, fingerprint: "", counts: [] };
}

function countItems(world: World): number[] {
  const triangles = [...world.meshes.values()].reduce((sum, { source }) => sum + source.triangleCount, 0);
  const items = listLevelItems(world);
  return [...ITEM_KINDS.map((name) => items.filter(({ kind }) => kind.name === name).length), triangles];
}

export function findLevel(world: World, known: KnownLevel): LevelSummary {
  if (known.tick === world.tick) return known;
  return Object.assign(known, { tick: world.tick, fingerprint: fingerprintLevel(world), counts: countItems(world) });
}

export function writeLevel(writer: Writer, { fingerprint, counts }: LevelSummary): void {
  writeText(writer, fingerprint);
  for (const count of counts) writeUint(writer, count);
}

export function readLevel(reader: Reader): LevelSummary {
  const fingerprint = readText(reader);
  // It may be quoted in a refusal, so it must be nothing else.
  if (!/^[0-9a-f]{16}$/.test(fingerprint)) throw MALFORMED;
  return { fingerprint, counts: COUNTED.map(() => readUint(reader)) };
}

export function formatLevelDifference(client: LevelSummary, host: LevelSummary): string {
  const differences = COUNTED.flatMap((kind, i) =>
    client.counts[i] === host.counts[i] ? [] : `${kind} count is ${client.counts[i]} and the host's ${host.counts[i]}`,
  );
  if (differences.length > 0) return `Its ${differences.join("; its ")}.`;
  return "They have as many of each thing, so one differs in shape, place, options or key.";
}
