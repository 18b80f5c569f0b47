// How sizes are given in findings.
import type { Size } from "../findings/finding.ts";

/** To two decimals below 10, to one below 100, and whole above. */
function round(value: number): number {
  return Number(value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0));
}

export function formatMetres(metres: number): string {
  return `${round(metres)} m`;
}

export function toSize(of: Size["of"], value: number): Size {
  // An area is counted in squares of about half a square metre.
  return of === "area"
    ? { of, value: Math.max(1, Math.round(value)), unit: "m²" }
    : { of, value: round(value), unit: "m" };
}

const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

export function nameBearing(east: number, south: number): string {
  return COMPASS.at(Math.round((4 * Math.atan2(east, -south)) / Math.PI)) as string;
}
