// Named regions that orders keep to. An order holds only the name, so that it can be saved.
import { show } from "../../base/check.ts";
import { checkText, refuse } from "../../base/kinds.ts";
import type { Grid, ZoneTest } from "../types.ts";

/** Names a set of tiles, for the `zone` option of orders and searches. Add the same zones before restoring a save. */
export function addZone(grid: Grid, name: string, contains: ZoneTest): void {
  checkText("addZone: name", name);
  if (typeof contains !== "function") refuse("addZone: contains", "a function (x, y, layer, map)", contains);
  if (grid.zones.has(name))
    throw new RangeError(`addZone: there is already a zone called ${show(name)}. Pick another name.`);
  grid.zones.set(name, contains);
}

export function checkZone(name: string, grid: Grid, zone: string | null): void {
  if (zone !== null && !grid.zones.has(zone)) refuse(name, "the name of a zone", zone, "Call addZone first.");
}

export function findZone(grid: Grid, zone: string | null): ZoneTest | undefined {
  return zone === null ? undefined : grid.zones.get(zone);
}
