// Buildings with cells and portals, for tests and benchmarks.
import type { Box, CellOptions, PortalOptions, Vec3 } from "surefoot";
import { floor, type Point, type Range, type Shape, transform, wall } from "./shapes.ts";

export interface Building {
  shapes: Shape[];
  cells: CellOptions[];
  portals: PortalOptions[];
}

export const ROOM_SIZE = 4;
const HEIGHT: Range = [0, 3];
const DOOR_HEIGHT: Range = [0, 2.2];

export function at(x: number, y = 0, z = 0): Vec3 {
  return { x, y, z };
}

export function volume(min: Point, max: Point): Box {
  return { min: at(...min), max: at(...max) };
}

/** The corners of an opening in a wall at `x`. */
export function doorAtX(x: number, z: Range = [-0.6, 0.6], y: Range = DOOR_HEIGHT): Vec3[] {
  return [at(x, y[0], z[0]), at(x, y[0], z[1]), at(x, y[1], z[1]), at(x, y[1], z[0])];
}

/** A paper-thin wall at `x` from one `z` to the other, with a door in its middle. */
export function wallWithDoor(x: number, [from, to]: Range, width = 1.2): Shape {
  const middle = (from + to) / 2;
  const piece = (a: number, b: number, y: Range): Shape =>
    wall(
      [
        [x, a],
        [x, b],
      ],
      { y },
    );
  const [left, right] = [middle - width / 2, middle + width / 2];
  return [
    ...piece(from, left, HEIGHT),
    ...piece(right, to, HEIGHT),
    ...piece(left, right, [DOOR_HEIGHT[1], HEIGHT[1]]),
  ];
}

/** Outdoors is x < 0, the porch 0 to 2 and the hall 2 to 8, with a hatch down to the cellar. */
export function house({ porchFrom = 0, depth = 0.2 } = {}): Omit<Building, "shapes"> {
  return {
    cells: [
      { name: "porch", boxes: [volume([porchFrom, 0, -3], [2, 3, 3])] },
      { name: "hall", boxes: [volume([2, 0, -3], [8, 3, 3])] },
      { name: "cellar", boxes: [volume([2, -3, -3], [8, 0, 3])] },
    ],
    portals: [
      { name: "front", between: ["porch", null], corners: doorAtX(0), depth },
      { name: "inner", between: ["porch", "hall"], corners: doorAtX(2), depth },
      {
        name: "hatch",
        between: ["hall", "cellar"],
        corners: [at(5, 0, 1), at(7, 0, 1), at(7, 0, 3), at(5, 0, 3)],
        depth,
      },
    ],
  };
}

/** The name of the room of a `roomGrid` at a place, or null outside it. */
export function roomAt(side: number, x: number, z: number): string | null {
  const [column, row] = [Math.floor(x / ROOM_SIZE), Math.floor(z / ROOM_SIZE)];
  return Math.min(column, row) >= 0 && Math.max(column, row) < side ? `room ${column} ${row}` : null;
}

/** `side` by `side` rooms from the origin on, with a door in every wall. */
export function roomGrid(side: number, { depth = 0.2, doorWidth = 1.6 } = {}): Building {
  const extent: Range = [-20, side * ROOM_SIZE + 20];
  const building: Building = { shapes: [floor({ x: extent, z: extent })], cells: [], portals: [] };
  for (let line = 0; line <= side; line++) {
    for (let bay = 0; bay < side; bay++) {
      const [x, z] = [line * ROOM_SIZE, (bay + 0.5) * ROOM_SIZE];
      const shape = wallWithDoor(x, [bay * ROOM_SIZE, (bay + 1) * ROOM_SIZE], doorWidth);
      const corners = doorAtX(x, [z - doorWidth / 2, z + doorWidth / 2]);
      const turned = corners.map((corner) => at(corner.z, corner.y, corner.x));
      building.shapes.push(
        shape,
        transform(shape, ([a, y, b]) => [b, y, a]),
      );
      building.portals.push(
        { between: [roomAt(side, x - 1, z), roomAt(side, x + 1, z)], corners, depth },
        { between: [roomAt(side, z, x + 1), roomAt(side, z, x - 1)], corners: turned, depth },
      );
      const boxes = [volume([x, 0, bay * ROOM_SIZE], [x + ROOM_SIZE, HEIGHT[1], (bay + 1) * ROOM_SIZE])];
      if (line < side) building.cells.push({ name: `room ${line} ${bay}`, boxes });
    }
  }
  return building;
}

/** `side` by `side` huts, each with one door to the outdoors, and lanes as wide as a hut between them. */
export function village(side: number): Building {
  const extent: Range = [-20, 2 * side * ROOM_SIZE + 20];
  const building: Building = { shapes: [floor({ x: extent, z: extent })], cells: [], portals: [] };
  for (let hut = 0; hut < side * side; hut++) {
    const [x, z] = [2 * ROOM_SIZE * (hut % side), 2 * ROOM_SIZE * Math.floor(hut / side)];
    const [farX, farZ, name] = [x + ROOM_SIZE, z + ROOM_SIZE, `hut ${hut}`];
    building.shapes.push(
      wallWithDoor(x, [z, farZ]),
      wall(
        [
          [x, z],
          [farX, z],
          [farX, farZ],
          [x, farZ],
        ],
        { y: HEIGHT },
      ),
    );
    building.cells.push({ name, boxes: [volume([x, 0, z], [farX, HEIGHT[1], farZ])] });
    const middle = z + ROOM_SIZE / 2;
    building.portals.push({ between: [name, null], corners: doorAtX(x, [middle - 0.6, middle + 0.6]) });
  }
  return building;
}
