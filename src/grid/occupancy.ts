import { type Tile, TileFlag } from "./maps/map.ts";
import { findFloor } from "./maps/places.ts";
import { cellAt, type Floor, GROUP_SHIFT, NOWHERE } from "./maps/terrain.ts";
import type { Grid, Place, Walker } from "./types.ts";

/** Puts a walker on a tile. Every change of tile comes through here, which keeps each cell's list of walkers true. */
export function occupy(grid: Grid, walker: Walker, floor: Floor, x: number, y: number): void {
  const { terrain } = grid;
  const { state } = walker;
  const cell = cellAt(terrain, floor, x, y, true);
  const isNewFloor = walker.cell === NOWHERE || floor !== walker.floor;
  vacate(grid, walker);
  walker.cell = cell;
  walker.neighbour = firstOn(grid, cell);
  terrain.standing[cell] = walker.id;
  state.tile.x = x;
  state.tile.y = y;
  if (!isNewFloor) return;
  walker.floor = floor;
  state.layer = floor.name;
  state.map = floor.area.name;
  refreshBody(grid, walker);
}

export function vacate(grid: Grid, walker: Walker): void {
  if (walker.cell === NOWHERE) return;
  const { standing } = grid.terrain;
  if (standing[walker.cell] === walker.id) standing[walker.cell] = walker.neighbour?.id ?? 0;
  else {
    let before = firstOn(grid, walker.cell) as Walker;
    while (before.neighbour !== walker) before = before.neighbour as Walker;
    before.neighbour = walker.neighbour;
  }
  walker.cell = NOWHERE;
  walker.neighbour = null;
}

/** Works out again what follows from a walker's settings and map. */
export function refreshBody(grid: Grid, walker: Walker): void {
  const { footprint, ignores, pushable } = walker.settings;
  grid.hasBlocks ||= pushable;
  grid.widest = Math.max(grid.widest, footprint.width, footprint.height);
  walker.solidMask = walker.floor.area.groups.reduce<number>(
    (mask, group, bit) => (ignores.includes(group) ? mask : mask | (1 << (GROUP_SHIFT + bit))),
    TileFlag.solid,
  );
}

function firstOn(grid: Grid, cell: number): Walker | null {
  const id = grid.terrain.standing[cell];
  return id === 0 ? null : (grid.byId.get(id) as Walker);
}

/** The walker with the lowest id that would stop this one from standing at (x, y). */
export function findBlocker(grid: Grid, walker: Walker, floor: Floor, x: number, y: number): Walker | null {
  const { area } = floor;
  const { width, height } = walker.settings.footprint;
  const holdsBoth = grid.settings.blocking === "bothTiles";
  const margin = holdsBoth ? 1 : 0;
  const reach = grid.widest - 1 + margin;
  const right = Math.min(x + width + margin, area.right);
  const bottom = Math.min(y + height + margin, area.bottom);
  let blocker: Walker | null = null;
  for (let row = Math.max(y - reach, area.top); row < bottom; row++) {
    for (let column = Math.max(x - reach, area.left); column < right; column++) {
      for (let other = firstOn(grid, cellAt(grid.terrain, floor, column, row)); other; other = other.neighbour) {
        const { tile, from, stepping, motion } = other.state;
        const isBehind = holdsBoth && stepping && motion !== "hop" && overlaps(walker, x, y, other, from);
        if (
          (isBehind || overlaps(walker, x, y, other, tile)) &&
          blocks(grid, other, walker) &&
          (!blocker || other.id < blocker.id)
        ) {
          blocker = other;
        }
      }
    }
  }
  return blocker ?? (walker.settings.pushable ? findFollowerBound(grid, walker, floor, x, y) : null);
}

/** A follower that has still to pass over (x, y). It cannot stop or turn aside, so a block must keep off its way. */
function findFollowerBound(grid: Grid, block: Walker, floor: Floor, x: number, y: number): Walker | null {
  for (const { members, trail, spacing } of grid.parties) {
    const last = members[members.length - 1];
    if (spacing === 1 || last.floor.area !== floor.area || !blocks(grid, last, block)) continue;
    for (const entry of trail) if (entry.layer === floor.name && overlaps(block, x, y, last, entry)) return last;
  }
  return null;
}

function blocks(grid: Grid, other: Walker, walker: Walker): boolean {
  if (!(grid.settings.blocking || other.settings.pushable || walker.settings.pushable)) return false;
  if (other.id === walker.id || (walker.party !== null && walker.party === other.party)) return false;
  // Two that already overlap may move apart.
  const { x, y } = walker.state.tile;
  if (other.floor === walker.floor && overlaps(walker, x, y, other, other.state.tile)) return false;
  for (const group of other.settings.groups) if (!walker.settings.ignores.includes(group)) return true;
  return false;
}

function overlaps(walker: Walker, x: number, y: number, other: Walker, at: Tile): boolean {
  const own = walker.settings.footprint;
  const { width, height } = other.settings.footprint;
  return x < at.x + width && at.x < x + own.width && y < at.y + height && at.y < y + own.height;
}

/** The walkers whose footprints cover a place, in order of id. With no layer, it is on the map's first. */
export function listWalkersAt(grid: Grid, place: Place): Walker[] {
  const floor = findFloor("listWalkersAt: place", grid, place);
  const { left, top, right, bottom } = floor.area;
  const found: Walker[] = [];
  for (let y = Math.max(place.y - grid.widest + 1, top); y <= place.y && y < bottom; y++) {
    for (let x = Math.max(place.x - grid.widest + 1, left); x <= place.x && x < right; x++) {
      for (let other = firstOn(grid, cellAt(grid.terrain, floor, x, y, true)); other; other = other.neighbour) {
        const { width, height } = other.settings.footprint;
        if (x + width > place.x && y + height > place.y) found.push(other);
      }
    }
  }
  return found.sort((a, b) => a.id - b.id);
}
