// A patch is a stretch of open floor in a large level, measured with casts and not walked square by square.
// It is one place in the graph. Bots make their moves at its rim.

import { emptyBox, padBox, vec3 } from "../../base/vector.ts";
import { surfaceAt } from "../../collision/mesh.ts";
import { isPlain } from "../../collision/surface.ts";
import {
  type Box,
  findCell,
  getCells,
  listGravityFields,
  listLadders,
  listTriggers,
  listWater,
  listWinds,
  listZipLines,
  type Vec3,
} from "../../index.ts";
import { boxToUpright, fromUpright, toUpright } from "../../npc/upright/frame.ts";
import { type Bot, lookDown } from "../bots/bot.ts";
import { overlapBody } from "../bots/upright.ts";
import { boxRound, isInBox, raise, toPlaced } from "../points.ts";

export type Heading = readonly [x: number, z: number];

/** A square of a patch, and a way from it that leads off the patch. */
export interface Side {
  position: Vec3;
  heading: Heading;
  /** Whether the floor goes on, in the next tile. */
  isOpen: boolean;
}

export interface Patch {
  /** Its tile's first square, counted in squares from the origin. */
  readonly column: number;
  readonly row: number;
  /** The floor's height in each square of the tile, row by row. NaN where the patch is not. */
  readonly heights: Float32Array;
  /** How many squares it has. */
  readonly size: number;
  /** The middles of its squares that are at a wall or an edge. */
  readonly rim: Vec3[];
}

interface Footing {
  position: Vec3;
  normal: Vec3;
}

/** Squares along each side of a tile. A patch stays in one. */
export const TILE = 48;
export const STRAIGHT: readonly Heading[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
export const DIAGONAL: readonly Heading[] = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];
/** Bodies in next squares then overlap, so that no thin wall fits between them. */
const GIRTH = 1.02;
/** Metres by which a floor may leave its plane from one square to the next. Any real step is walked. */
export const UNEVENNESS = 0.1;

/** The boxes round whatever a cast cannot see, and only a moving body finds out about. */
export function listBusyBoxes({ world, routes, jumpLength, spacing }: Bot, entered: ReadonlySet<number>): Box[] {
  const isSmall = ({ min, max }: Box): boolean => Math.max(max.x - min.x, max.z - min.z) < TILE * spacing;
  const triggers = listTriggers(world).filter(({ id, reach }) => !entered.has(id) || isSmall(reach));
  const volumes = [triggers, listWater(world), listLadders(world), listWinds(world), listGravityFields(world)].flat();
  const cables = listZipLines(world).map(({ from, to }) => [toUpright(world, from), toUpright(world, to)]);
  return [
    ...volumes.map(({ reach }) => boxToUpright(world, reach)),
    ...[...routes.map(({ reach }) => reach), ...cables.map((ends) => boxRound(toPlaced(ends)))].map((box) =>
      padBox(emptyBox(), box, jumpLength / 2),
    ),
  ];
}

/** Whether a body a little stouter than the bot's fits on a floor with that normal. */
export function hasRoom({ world, settings }: Bot, feet: Vec3, normal: Readonly<Vec3>): boolean {
  const radius = GIRTH * settings.radius;
  const body = { ...settings, radius, height: Math.max(settings.height - UNEVENNESS, 2 * radius) };
  return !overlapBody({ world, settings: body }, raise(feet, UNEVENNESS + radius * (1 / normal.y - 1)));
}

/** Plain, still floor at about that point, with room for the body. */
function findFooting(bot: Bot, point: Vec3, busy: readonly Box[]): Footing | null {
  const { height, maxSlopeDegrees } = bot.settings;
  const hit = lookDown(bot, point, UNEVENNESS);
  if (!hit?.mesh || hit.mesh.motion || Math.abs(hit.point.y - point.y) > UNEVENNESS) return null;
  if (hit.normal.y < Math.cos((maxSlopeDegrees * Math.PI) / 180)) return null;
  if (!isPlain(surfaceAt(hit.mesh, hit.triangle))) return null;
  const position = vec3(point.x, hit.point.y, point.z);
  if (busy.some((box) => isInBox(box, position, height))) return null;
  return hasRoom(bot, position, hit.normal) ? { position, normal: hit.normal } : null;
}

/** Spreads over a tile from the square whose middle is `start`. Null if that square is not plain floor. */
export function measurePatch(bot: Bot, start: Vec3, busy: readonly Box[]): { patch: Patch; sides: Side[] } | null {
  const { world, spacing, settings } = bot;
  const under = lookDown(bot, start, settings.radius);
  const first = under && findFooting(bot, under.point, busy);
  if (!first) return null;
  const [column, row] = [start.x, start.z].map((metres) => Math.floor(metres / spacing / TILE) * TILE);
  const heights = new Float32Array(TILE * TILE).fill(Number.NaN);
  const indexOf = (point: Vec3): number => findSquare({ column, row }, point, spacing);
  const cellAt = (point: Vec3): string | null =>
    getCells(world).size > 0 ? findCell(world, fromUpright(world, raise(point, settings.radius))) : null;
  const cell = cellAt(first.position);
  const [squares, sides] = [[first], [] as Side[]];
  heights[indexOf(first.position)] = first.position.y;
  for (const { position, normal } of squares) {
    for (const heading of STRAIGHT) {
      const [x, z] = [heading[0] * spacing, heading[1] * spacing];
      const point = vec3(position.x + x, position.y - (normal.x * x + normal.z * z) / normal.y, position.z + z);
      const index = indexOf(point);
      if (Math.abs(heights[index] - point.y) <= UNEVENNESS) continue;
      const next = findFooting(bot, point, busy);
      const isOpen = !!next && cellAt(next.position) === cell;
      if (next && isOpen && Number.isNaN(heights[index])) {
        heights[index] = next.position.y;
        squares.push(next);
      } else sides.push({ position, heading, isOpen });
    }
  }
  const rim = [...new Set(sides.filter(({ isOpen }) => !isOpen).map(({ position }) => position))];
  return { patch: { column, row, heights, size: squares.length, rim }, sides };
}

/** The index in `heights` of the square that holds a point, or -1 outside the tile. */
export function findSquare({ column, row }: Pick<Patch, "column" | "row">, { x, z }: Vec3, spacing: number): number {
  const [across, down] = [Math.floor(x / spacing) - column, Math.floor(z / spacing) - row];
  return Math.min(across, down) < 0 || Math.max(across, down) >= TILE ? -1 : down * TILE + across;
}
