import type { Box, CellOptions, PortalOptions } from "surefoot";
import { addSign, addSpawn, type Builder, beginPart, box, FACING, type Span } from "./builder.ts";
import { PALETTE } from "./palette.ts";
import { addBox, addFlight, addPrismAlongZ, type Profile } from "./shapes.ts";

interface Doorway {
  between: readonly (string | null)[];
  opening: Box;
}

const WALL = 0.3;
const FLOOR = 0.15;
const CELLAR_FLOOR = -2.85;
const CELLAR_CEILING = FLOOR - WALL;
const DOOR = { x: [-0.8, 0.8] as Span, y: [FLOOR, FLOOR + 2.3] as Span };
const CELLAR_STAIRS = { x: [-3.7, -2.1] as Span, top: -11.5, bottom: -16, steps: 15 };

/** The air inside each room. */
export const ROOMS = {
  porch: box([-1.8, 1.8], [FLOOR, 2.8], [-9.7, -7.3]),
  hall: box([-3.7, 3.7], [FLOOR, 3.3], [-17.7, -10]),
  cellar: box([-3.7, 3.7], [CELLAR_FLOOR, CELLAR_CEILING], [-17.7, -10]),
};

/** The only openings, each the air through the thickness of a wall or floor. `null` is outdoors. */
export const DOORWAYS = {
  frontDoor: { between: [null, "porch"], opening: box(DOOR.x, DOOR.y, [-7.3, -7]) },
  hallDoor: { between: ["porch", "hall"], opening: box(DOOR.x, DOOR.y, [-10, -9.7]) },
  hatch: {
    between: ["hall", "cellar"],
    opening: box(CELLAR_STAIRS.x, [CELLAR_CEILING, FLOOR], [CELLAR_STAIRS.bottom, CELLAR_STAIRS.top]),
  },
} as const;

/** The ground that the cellar and its walls take the place of. */
export const COTTAGE_PIT = shellOf(ROOMS.cellar, [CELLAR_FLOOR - WALL, 0]);

const AIR = [...Object.values(ROOMS), ...Object.values(DOORWAYS).map(({ opening }) => opening)];

/** Each doorway's portal lies across the middle of its opening, and is as deep as the wall is thick. */
function createPortal([name, { between, opening }]: [string, Doorway]): PortalOptions {
  const { min, max } = opening;
  const isHatch = max.y - min.y < max.z - min.z;
  const y = (min.y + max.y) / 2;
  const z = (min.z + max.z) / 2;
  const corners = [min.x, max.x].flatMap((x) =>
    [min, max].map((end) => (isHatch ? { x, y, z: end.z } : { x, y: end.y, z })),
  );
  return { name, between, corners, depth: WALL };
}

function createCell([name, room]: [string, Box]): CellOptions {
  const doorways = Object.values<Doorway>(DOORWAYS).filter(({ between }) => between[1] === name);
  return { name, boxes: [room, ...doorways.map(({ opening }) => opening)] };
}

/** A sealed building: a porch leads to a hall, where stairs go down through a hatch to a cellar. */
export function addCottage(builder: Builder): void {
  addSpawn(builder, "Cottage", [0, 0.02, -3]);
  addSpawn(builder, "Cellar", [1, CELLAR_FLOOR, -16], FACING.south);
  addSign(builder, "Cellar", [-2.9, 1.6, -13]);
  builder.lamps.push({ x: 0.5, y: 2.4, z: -13.5 }, { x: 0.5, y: -1, z: -13.5 });
  builder.cells.push(...Object.entries(ROOMS).map(createCell));
  builder.portals.push(...Object.entries(DOORWAYS).map(createPortal));
  addRooms(builder);
  addRoof(builder, ROOMS.hall, 4.4);
  addRoof(builder, ROOMS.porch, 1.6);
  addTrim(builder);
  addFurniture(builder);
}

function addRooms(builder: Builder): void {
  beginPart(builder, "cellar", PALETTE.darkStone, { material: "stone" });
  addBox(builder, shellOf(ROOMS.cellar, [CELLAR_FLOOR - WALL, CELLAR_CEILING]), AIR);

  beginPart(builder, "cottage floor", PALETTE.planks, { material: "wood" });
  addBox(builder, shellOf(ROOMS.hall, [CELLAR_CEILING, FLOOR]), AIR);
  addBox(builder, shellOf(ROOMS.porch, [0, FLOOR]), [shellOf(ROOMS.hall, [0, FLOOR])]);
  const { x, top, bottom, steps } = CELLAR_STAIRS;
  addFlight(builder, { x, y: [CELLAR_FLOOR, FLOOR], z: [bottom, top], steps });

  beginPart(builder, "cottage walls", PALETTE.plaster);
  const hall = shellOf(ROOMS.hall, [FLOOR, ROOMS.hall.max.y + WALL]);
  addBox(builder, hall, AIR);
  addBox(builder, shellOf(ROOMS.porch, [FLOOR, ROOMS.porch.max.y + WALL]), [hall, ...AIR]);
}

function addRoof(builder: Builder, room: Box, rise: number): void {
  const overhang = 0.4;
  const thickness = 0.3;
  const { min, max } = shellOf(room, [FLOOR, room.max.y + WALL]);
  const ridge = max.y + rise;
  const eaves = max.y - (overhang * rise) / max.x;
  beginPart(builder, "gable", PALETTE.plaster);
  addPrismAlongZ(
    builder,
    [min.z, max.z],
    [
      [min.x, max.y],
      [max.x, max.y],
      [0, ridge],
    ],
  );

  beginPart(builder, "cottage roof", PALETTE.roof, { material: "tile" });
  // The porch's roof stops at the hall's wall, or it would poke into the hall.
  const back = room === ROOMS.porch ? room.min.z : min.z - overhang;
  for (const x of [min.x - overhang, max.x + overhang]) {
    const profile: Profile = [
      [x, eaves],
      [x, eaves + thickness],
      [0, ridge + thickness],
      [0, ridge],
    ];
    addPrismAlongZ(builder, [back, max.z + overhang], profile);
  }
}

/** Beams, a door frame, shuttered windows and a chimney: all on the outside, so the rooms keep their shape. */
function addTrim(builder: Builder): void {
  const face: Span = [-9.7, -9.62];
  const windows = [
    box([-3.4, -2.5], [1.3, 2.4], face),
    box([2.5, 3.4], [1.3, 2.4], face),
    box([-0.5, 0.5], [5.4, 6.4], face),
  ];
  beginPart(builder, "beams", PALETTE.timber, { material: "wood" });
  addBox(builder, box([-1, 1], [0, 2.65], [-7, -6.92]), [box(DOOR.x, [0, DOOR.y[1]], [-7, -6.92])]);
  addBox(builder, box([-4, 4], [3.4, 3.6], face));
  for (const x of [-3.92, 3.92]) {
    for (const z of [-9.78, -17.92]) addBox(builder, box([x - 0.14, x + 0.14], [0, 3.5], [z - 0.14, z + 0.14]));
  }
  for (const { min, max } of windows) {
    addBox(builder, box([min.x - 0.1, max.x + 0.1], [min.y - 0.1, max.y + 0.1], [face[0], face[1] - 0.03]));
  }
  beginPart(builder, "shutters", PALETTE.shutter);
  for (const shutter of windows) addBox(builder, shutter);
  beginPart(builder, "chimney", PALETTE.darkStone);
  addBox(builder, box([1.6, 2.6], [4.5, 8.2], [-13, -12]));
}

function addFurniture(builder: Builder): void {
  beginPart(builder, "furniture", PALETTE.timber, { material: "wood" });
  addBox(builder, box([1.4, 3], [FLOOR + 0.7, FLOOR + 0.8], [-16, -13.6]));
  addBox(builder, box([2, 2.4], [FLOOR, FLOOR + 0.7], [-15.5, -14.1]));
  addBox(builder, box([2.5, 3.7], [CELLAR_FLOOR, CELLAR_FLOOR + 1.1], [-11.2, -10]));
  addBox(builder, box([1.5, 2.3], [CELLAR_FLOOR, CELLAR_FLOOR + 0.6], [-10.8, -10]));
  beginPart(builder, "rug", PALETTE.shutter, { material: "cloth" });
  addBox(builder, box([-1, 1], [FLOOR, FLOOR + 0.01], [-16, -12]));
}

/** A room with its walls, between two heights. */
function shellOf({ min, max }: Box, y: Span): Box {
  // Whole millimetres, so that a doorway that ends on a wall's face leaves no sliver of rounding across it.
  const round = (metres: number): number => Math.round(metres * 1000) / 1000;
  return box([round(min.x - WALL), round(max.x + WALL)], y, [round(min.z - WALL), round(max.z + WALL)]);
}
