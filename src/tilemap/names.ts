// Reads names and values as people type them.
import { quote } from "../base/files/errors.ts";

const MAX_LISTED = 12;
const YES = /^(true|yes|on|1)$/;
const NO = /^(false|no|off|0)$/;

export function toBoolean(value: unknown): boolean | undefined {
  if (typeof value === "object") return undefined;
  const word = String(value).trim().toLowerCase();
  return YES.test(word) ? true : NO.test(word) ? false : undefined;
}

/** The same for "ge_collide", "GE Collide" and "geCollide". */
export function toKey(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, "");
}

/** "PlayerLevelCollider 2" gives "player level collider". */
export function toWords(name: string): string {
  return (
    name
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  ).join(" ");
}

export function listNames(names: string[]): string {
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : "";
  return names.slice(0, MAX_LISTED).map(quote).join(", ") + more;
}
