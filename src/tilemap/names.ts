// The names of a map's layers and properties.
import { quote } from "../base/files/errors.ts";

const MAX_LISTED = 12;

/** The same for "ge_collide", "GE Collide" and "geCollide". Numbers count, as they tell one layer from another. */
export function toKey(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, "");
}

export function listNames(names: string[]): string {
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : "";
  return names.slice(0, MAX_LISTED).map(quote).join(", ") + more;
}
