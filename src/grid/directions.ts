import { type Tile, TileFlag } from "./maps/map.ts";

/** Along the map's own axes, whatever its orientation: down is the next row, and right the next column. */
export type Direction = "down" | "up" | "left" | "right" | "downLeft" | "downRight" | "upLeft" | "upRight";

/** The bits of `walker.input`. They are not the bits of `TileFlag`. */
export const InputBit = { left: 1, right: 2, up: 4, down: 8 } as const;

/** A direction, with all that the rules need to know of it. */
export interface Heading {
  readonly name: Direction;
  readonly index: number;
  readonly x: number;
  readonly y: number;
  /** In tiles. */
  readonly length: number;
  readonly input: number;
  /** The flags that bar leaving a tile this way, and those that bar coming into the next. */
  readonly exit: number;
  readonly entry: number;
  /** The flag that bars a diagonal from coming in, or 0. */
  readonly corner: number;
}

export const LEDGE = TileFlag.ledgeUp & TileFlag.ledgeDown;
export const CONVEYOR = TileFlag.conveyorUp & TileFlag.conveyorDown;
/** A ledge or conveyor keeps its direction this far up, in the same order as the exit bits. */
export const FLOW_SHIFT = 12;

function createHeading(name: Direction, index: number, x: number, y: number, corner = 0): Heading {
  const pick = (left: number, right: number, up: number, down: number): number =>
    (x < 0 ? left : 0) | (x > 0 ? right : 0) | (y < 0 ? up : 0) | (y > 0 ? down : 0);
  return {
    name,
    index,
    x,
    y,
    length: Math.sqrt(x * x + y * y),
    input: pick(InputBit.left, InputBit.right, InputBit.up, InputBit.down),
    exit: pick(TileFlag.noExitLeft, TileFlag.noExitRight, TileFlag.noExitUp, TileFlag.noExitDown),
    entry: pick(TileFlag.noEntryRight, TileFlag.noEntryLeft, TileFlag.noEntryBottom, TileFlag.noEntryTop),
    corner,
  };
}

export const HEADING: Readonly<Record<Direction, Heading>> = {
  down: createHeading("down", 0, 0, 1),
  up: createHeading("up", 1, 0, -1),
  left: createHeading("left", 2, -1, 0),
  right: createHeading("right", 3, 1, 0),
  downLeft: createHeading("downLeft", 4, -1, 1, TileFlag.noEntryTopRight),
  downRight: createHeading("downRight", 5, 1, 1, TileFlag.noEntryTopLeft),
  upLeft: createHeading("upLeft", 6, -1, -1, TileFlag.noEntryBottomRight),
  upRight: createHeading("upRight", 7, 1, -1, TileFlag.noEntryBottomLeft),
};

/** By index, so the straight four come first. */
export const HEADINGS: readonly Heading[] = Object.values(HEADING);

const BY_OFFSET = [-1, 0, 1].flatMap((y) =>
  [-1, 0, 1].map((x) => HEADINGS.find((heading) => heading.x === x && heading.y === y)),
);

/** `x` and `y` are each -1, 0 or 1. */
export function headingOf(x: number, y: number): Heading | undefined {
  return BY_OFFSET[3 * y + x + 4];
}

export function reverseOf({ x, y }: Heading): Heading {
  return headingOf(-x, -y) as Heading;
}

/** An isometric map is drawn an eighth of a turn clockwise. This turns a heading on the screen back. */
export function toMapHeading({ x, y }: Heading): Heading {
  return headingOf(Math.sign(x + y), Math.sign(y - x)) as Heading;
}

export function toScreenHeading({ x, y }: Heading): Heading {
  return headingOf(Math.sign(x - y), Math.sign(x + y)) as Heading;
}

/** Which way a ledge or conveyor with these flags leads. */
export function flowOf(flags: number): Heading | undefined {
  for (let index = 0; index < 4; index++) {
    if ((flags >> FLOW_SHIFT) & HEADINGS[index].exit) return HEADINGS[index];
  }
  return undefined;
}

/** The fewest steps that cover an offset on open ground. */
export function countSteps(directions: 4 | 8, x: number, y: number): number {
  return directions === 4 ? Math.abs(x) + Math.abs(y) : Math.max(Math.abs(x), Math.abs(y));
}

/** The tiles exactly so many steps from one. */
export function listRing({ x, y }: Tile, steps: number, directions: 4 | 8): Tile[] {
  const ring: Tile[] = steps === 0 ? [{ x, y }] : [];
  const isDiamond = directions === 4;
  for (let i = isDiamond ? 0 : -steps; i < steps; i++) {
    const j = isDiamond ? steps - i : steps;
    ring.push({ x: x + i, y: y + j }, { x: x + j, y: y - i }, { x: x - i, y: y - j }, { x: x - j, y: y + i });
  }
  return ring;
}
