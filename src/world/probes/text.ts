import type { Vec3 } from "../../base/vector.ts";
import type { ContactRecord, ContactSide, ProbeRecord, SweepPlace } from "./probes.ts";

function formatNumber(value: number): string {
  return value.toFixed(3).replace(/^-(?=0\.000$)/, "");
}

function formatVector({ x, y, z }: Vec3): string {
  return `(${[x, y, z].map(formatNumber).join(", ")})`;
}

/** Quoted, so that no name can break the line or pass for the outdoors. */
function formatCell(cell: string | null): string {
  return cell === null ? "outdoors" : JSON.stringify(cell);
}

function formatPlace({ cell, position }: SweepPlace): string {
  return `${formatCell(cell)} ${formatVector(position)}`;
}

function formatValue(value: unknown): string {
  if (typeof value === "number") return formatNumber(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(formatValue).join(", ")}]`;
  const fields = Object.entries(value).map(([key, field]) => `${key}=${formatValue(field)}`);
  return `{${fields.join(" ")}}`;
}

function formatSide({ support, mode, velocity, features }: ContactSide): string {
  const described = Object.entries(features).map(([name, fields]) => `${name} ${formatValue(fields)}`);
  return [support, mode, formatVector(velocity), ...described].join(" ");
}

function formatContact({ edge, normal, gravity, before, after }: ContactRecord): string {
  const plane = `normal ${normal ? formatVector(normal) : "none"}, gravity ${formatNumber(gravity)}`;
  return `${edge}, ${plane}, before ${formatSide(before)}, after ${formatSide(after)}`;
}

function formatDetails(record: ProbeRecord): string {
  if (record.probe === "contact") return formatContact(record);
  if (record.probe === "transit") {
    const way = record.portal === null ? "" : ` through ${JSON.stringify(record.portal)}`;
    return `${formatCell(record.from)} to ${formatCell(record.to)}${way}, at ${formatVector(record.position)}`;
  }
  const places = (["incoming", "accepted", "candidate"] as const).map((key) => `${key} ${formatPlace(record[key])}`);
  return [record.success ? "ok" : "stuck", ...places].join(", ");
}

/** A probe's record as one line, with three decimals in any locale. */
export function formatProbeRecord(record: ProbeRecord): string {
  const { tick, character, probe, cause } = record;
  return `tick ${tick} character ${character} ${probe}${cause === "sweep" ? "" : " (placement)"}: ${formatDetails(record)}`;
}
