// How sizes are given in findings.
import type { Size } from "../findings/finding.ts";

/** To the centimetre below 10, and whole above. */
function round(value: number): number {
  return Number(value.toFixed(value < 10 ? 2 : 0));
}

export function formatMetres(metres: number): string {
  return `${round(metres)} m`;
}

export function toSize(of: Size["of"], value: number): Size {
  return { of, value: round(value), unit: of === "area" ? "m²" : "m" };
}
