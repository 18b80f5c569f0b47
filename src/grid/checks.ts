// The kinds of value that are particular to grids. Options and saves are checked by the same rules.
import type { Check } from "../base/check.ts";
import { between, checkText, isObject, oneOf, optional, refuse, shape, whole } from "../base/kinds.ts";
import { memoize } from "../base/memoize.ts";
import { createNameCheck, type Filled, mergeOptions, type OptionTable } from "../base/options.ts";
import { HEADINGS } from "./directions.ts";

/** Tiles either side of the origin. Sums of two coordinates still fit 32 bits. */
export const MAX_TILE = 1e9;

export const count = whole(0, Number.MAX_SAFE_INTEGER);
export const finite = between(-Number.MAX_VALUE, Number.MAX_VALUE);
export const direction = oneOf(...HEADINGS.map((heading) => heading.name));
export const coordinate = whole(-MAX_TILE, MAX_TILE, "It counts tiles, not pixels.");
export const tile = shape({ x: coordinate, y: coordinate });

const checkPlaceValues = shape({ x: coordinate, y: coordinate, layer: optional(checkText), map: optional(checkText) });
const checkPlaceNames = createNameCheck({
  x: {},
  y: {},
  layer: { aka: "(char|target)Layer|layerName" },
  map: { aka: "mapName" },
  facing: { aka: "facingDirection" },
});

export function place(name: string, value: unknown): void {
  checkPlaceValues(name, value);
  // A library's vector may be iterable, and so would be taken for a list.
  if (!(Symbol.iterator in (value as object))) checkPlaceNames(name, value as object);
}

/** An object whose keys are directions. */
export function byDirection(check: Check): Check {
  return (name, value) => {
    if (!isObject(value)) refuse(name, "an object such as { up: 2 }", value);
    for (const key in value) {
      direction(`${name}'s key`, key);
      check(`${name}.${key}`, value[key]);
    }
  };
}

const findNameCheck = memoize((table: OptionTable) => createNameCheck(table));

/** As `readOptions`, but it copies lists and records, because a grid keeps and saves them. `table` must be a constant. */
export function copyOptions<Options extends object, Table extends OptionTable, Out extends object = object>(
  caller: string,
  options: Options,
  table: Table,
  out: Out = {} as Out,
): Filled<Options, Table> & Out {
  findNameCheck(table)(caller, options);
  const filled = mergeOptions(caller, out, options, table) as Record<string, unknown>;
  for (const key in options) {
    if (key in table && typeof filled[key] === "object") filled[key] = structuredClone(filled[key]);
  }
  return filled as Filled<Options, Table> & Out;
}
