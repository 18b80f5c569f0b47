// A motion feature is made from plain data, so a capture can carry it and needs no code of the game's.
import type { MotionTable } from "../animation/table.ts";
import type { Feature } from "../character/features/feature.ts";
import { createMotion, type Motion } from "../motion/motion.ts";
import type { Frame } from "./frame.ts";

function survivesJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return typeof value !== "function";
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value).every(survivesJson);
}

/** What it takes to make each motion among these features again, by name. */
export function listMotions(features: readonly Feature[]): Record<string, Pick<Motion, "table" | "buttons">> {
  const motions = features.filter((feature): feature is Motion => "graph" in feature);
  const carried = motions.filter(({ table }) => survivesJson(table));
  return Object.fromEntries(carried.map(({ name, table, buttons }) => [name, { table, buttons }]));
}

export function remakeMotion({ layouts }: Frame, name: string): Feature | undefined {
  const made = [...layouts.values()].find(({ motions }) => motions && Object.hasOwn(motions, name))?.motions?.[name];
  return made && createMotion(made.table as MotionTable, { name, buttons: made.buttons });
}
