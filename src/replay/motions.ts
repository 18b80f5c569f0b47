// A motion feature is made from plain data, so a capture can carry it and needs no code of the game's.
import type { MotionTable } from "../animation/table.ts";
import type { Feature } from "../character/feature.ts";
import { createMotion, type Motion } from "../features/motion/motion.ts";
import type { Frame } from "./frame.ts";

function survivesJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return typeof value !== "function";
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value).every(survivesJson);
}

/** The tables of those features that can be made again from their table alone, by name. Buttons are not in a table. */
export function listMotionTables(features: readonly Feature[]): Record<string, MotionTable> {
  const motions = features.filter((feature): feature is Motion => "graph" in feature);
  const carried = motions.filter(({ input = {}, table }) => Object.keys(input).length === 0 && survivesJson(table));
  return Object.fromEntries(carried.map(({ name, table }) => [name, table]));
}

export function remakeMotion({ layouts }: Frame, name: string): Feature | undefined {
  const table = [...layouts.values()].find(({ motions }) => motions && Object.hasOwn(motions, name))?.motions?.[name];
  return table ? createMotion(table as MotionTable, { name }) : undefined;
}
