import { toWorld } from "../../base/pose.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";
import { type Cell, type CellOptions, cellHolds, createCell, type HullOptions } from "../../cells/cell.ts";
import { createPortal, type PortalOptions } from "../../cells/portal.ts";
import { addToIndex, type BoxIndex, createBoxIndex, findInIndex } from "../../collision/box-index.ts";
import { LevelError, messageOf, quote } from "../errors.ts";
import type { Level } from "../level.ts";
import { findNamesake, type Marker } from "./markers.ts";
import { defined, findProperty, readFlag, readText } from "./properties.ts";

type Sides = (Cell | null)[];

/** Metres beyond a portal at which to look for its cells, which may overshoot it or stop short of it. */
const PROBES = [0.05, 0.25, 0.5, 1];
/** Metres. A thinner portal is a plane, and takes the default depth. */
const FLAT = 0.02;
const OUTDOORS = /^(outdoors?|outside|null|)$/i;

/** Runs the checks of `addCells` now, so that a level that loads can be added. */
function check<Made>(make: () => Made): Made {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new LevelError(`${messageOf(error)} If it is only scenery, rename it.`);
  }
}

/** "Cell_hall.001" is part of "hall". With nothing after the word, Blender's number is all that tells them apart. */
function nameOf(marker: Marker): string {
  const { name, label } = findNamesake(marker);
  const given = [marker.members[0], marker.node].map((node) => readText(node, "name")).find((it) => it && it !== name);
  const stem = name.replace(/\.\d{3,}$/, "").replace(/^(?:[Cc]ell|CELL|[Pp]ortal|PORTAL)(?![a-z])[\s_.:-]*/, "");
  return given || stem || name || label;
}

function readCells(markers: Marker[]): CellOptions[] {
  const cells = new Map<string, CellOptions & { hulls: HullOptions[] }>();
  for (const marker of markers) {
    const { node, shape } = marker;
    const name = nameOf(marker);
    const cell = cells.get(name) ?? { name, hulls: [], userData: node.extras };
    cell.hulls.push({ positions: shape.positions, indices: shape.indices });
    cells.set(name, Object.assign(cell, defined({ indoor: readFlag(node, "indoor") })));
  }
  return [...cells.values()];
}

/** A point given along the portal's width, height and thickness, the first two as shares of their halves. */
function pointOn({ box }: Marker, across: number, up: number, through: number): Vec3 {
  const [thin, narrow, wide] = (["x", "y", "z"] as const).toSorted((a, b) => box.half[a] - box.half[b]);
  const own = { ...vec3(), [thin]: through, [narrow]: across * box.half[narrow], [wide]: up * box.half[wide] };
  return toWorld(own, own, box);
}

function findCellsAt(index: BoxIndex<Cell>, point: Vec3): Cell[] {
  const count = findInIndex(index, { min: point, max: point });
  return index.near.slice(0, count).filter((cell) => cellHolds(cell, point));
}

/** On each side, the nearest cell that does not also fill the other side. */
function findSides(marker: Marker, index: BoxIndex<Cell>): Sides {
  const sides: Sides = [null, null];
  for (const distance of PROBES) {
    const found = [-distance, distance].map((through) => findCellsAt(index, pointOn(marker, 0, 0, through)));
    for (const side of [0, 1]) {
      sides[side] ??= found[side].find((cell) => !found[1 - side].includes(cell) && cell !== sides[1 - side]) ?? null;
    }
  }
  // The door of a house that stands in a courtyard has that courtyard on both sides.
  const round = findCellsAt(index, marker.box.position).find((cell) => !sides.includes(cell)) ?? null;
  return sides.map((cell) => cell ?? round);
}

/** The cells that a `between` property names, if there is one. */
function readSides({ node }: Marker, cells: Map<string, Cell>): Sides | undefined {
  const value = findProperty(node, "between");
  if (value === undefined) return undefined;
  const names = (Array.isArray(value) ? value : String(value).split(",")).map((name) => String(name).trim());
  const [first = null, second = null] = names.map((name) => {
    const cell = cells.get(name) ?? (OUTDOORS.test(name) ? null : undefined);
    if (cell !== undefined) return cell;
    throw new LevelError(`${quote(node.label)} names a missing cell, ${quote(name)}. Add it, or write "outdoors".`);
  });
  if (names.length <= 2 && first !== second) return [first, second];
  throw new LevelError(`${quote(node.label)} must be between two different cells, as in "hall, outdoors".`);
}

function toPortal(marker: Marker, name: string, sides: Sides): PortalOptions {
  const { node, box } = marker;
  const thickness = 2 * Math.min(box.half.x, box.half.y, box.half.z);
  const portal = {
    name,
    between: sides.map((cell) => cell?.name ?? null),
    corners: [-1, 1].flatMap((up) => [pointOn(marker, up, up, 0), pointOn(marker, -up, up, 0)]),
    ...defined({ depth: thickness > FLAT ? thickness : undefined, open: readFlag(node, "open") }),
    userData: node.extras,
  };
  check(() => createPortal(quote(node.label), name, portal, sides));
  return portal;
}

export function makeCells(markers: Marker[], warnings: string[]): Pick<Level, "cells" | "portals"> {
  const cells = readCells(markers.filter(({ kind }) => kind === "cell"));
  // Numbered, so that the index gives them in the file's order.
  const build = (cell: CellOptions, id: number): Cell => ({ ...check(() => createCell("among its cells", cell)), id });
  const built = new Map(cells.map((cell, id) => [cell.name, build(cell, id)]));
  const index = createBoxIndex<Cell>();
  for (const cell of built.values()) addToIndex(index, cell);

  const portals = new Map<string, PortalOptions>();
  for (const marker of markers.filter(({ kind }) => kind === "portal")) {
    const sides = readSides(marker, built) ?? findSides(marker, index);
    let name = nameOf(marker);
    while (portals.has(name)) name = `${name}-${portals.size + 1}`;
    if (sides[0] !== sides[1]) portals.set(name, toPortal(marker, name, sides));
    else warnings.push(`The portal ${quote(marker.node.label)} was left out, as it is not where a cell ends.`);
  }
  return { cells, portals: [...portals.values()] };
}
