// Where objects and collision shapes are drawn.
import { cos, sin } from "../../base/trig.ts";
import type { Point } from "../../grid/maps/map.ts";
import type { MapObject, TileMap, Tileset } from "../types.ts";
import {
  alongAxes,
  type CellSize,
  chain,
  listCorners,
  type Matrix,
  move,
  objectsToScreen,
  shrink,
  toCellUnits,
  transform,
  turn,
} from "./space.ts";
import { findBase, outlinePicture, type Placement, placeTileObject } from "./tiles.ts";

/** What placing an object needs to know of its map. */
export type ObjectSpace = CellSize & Pick<TileMap, "tilesets">;

/** A shape on the grid, in cells. */
export interface Outline {
  points: Point[];
  /** Whether it is left open, with no inside. */
  isLine: boolean;
  /** The points, less any slip of the hand over the edge of the tile that they were drawn on. */
  trimmed?: Point[];
}

type Unplaced = Omit<MapObject, "topLeft" | "tile">;

const ELLIPSE_CORNERS = 32;
/** How far, in pixels, a shape may overshoot its tile by accident. */
const SLIP = 2;
/** In pixels. Enough to settle a tie, and too little to change anything else. */
const INSET = 1e-3;

/** `isOnScreen` is for a staggered map, whose shapes are measured on screen though its grid is isometric. */
export function placeObject(object: Unplaced, map: ObjectSpace, isOnScreen = false): MapObject {
  const { anchor, pivot, width, height, shape } = object;
  const { x, y } = toCellUnits(map, findInside(object, map, isOnScreen));
  const isRedrawn = isOnScreen && shape !== "tile" && shape !== "point";
  return {
    ...object,
    points: isRedrawn ? listPoints(object).map((point) => alongAxes(map, point)) : object.points,
    topLeft: { x: anchor.x - pivot.x * width, y: anchor.y - pivot.y * height },
    tile: { x: Math.floor(x), y: Math.floor(y) },
  };
}

/** An anchor often lies on the line between two cells, so this looks up to half a cell into the object. */
function findInside(object: Unplaced, map: ObjectSpace, isOnScreen: boolean): Point {
  const { pivot, width, height, shape } = object;
  const { tileWidth, tileHeight } = map;
  const isIsometric = map.orientation === "isometric";
  if (shape === "tile" && isIsometric) {
    const base = findBase(map, placeTileObject(map, object));
    const front = { x: (base.x + base.width - 0.5) * tileHeight, y: (base.y + base.height - 0.5) * tileHeight };
    return transform(objectsToScreen(map), front);
  }
  const inward = {
    x: (0.5 - pivot.x) * Math.min(width, isIsometric && !isOnScreen ? tileHeight : tileWidth),
    y: (0.5 - pivot.y) * Math.min(height, tileHeight),
  };
  if (shape !== "tile") return transform(shapeToScreen(object, map), isOnScreen ? alongAxes(map, inward) : inward);
  // Measured from the picture's middle, which its tileset's offset moves.
  const picture = placeTileObject(map, object);
  const middle = transform(picture.matrix, { x: picture.width / 2, y: picture.height / 2 });
  const fromMiddle = { x: inward.x + (pivot.x - 0.5) * width, y: inward.y + (pivot.y - 0.5) * height };
  return transform(chain(turn(object.rotationDegrees), move(middle.x, middle.y)), fromMiddle);
}

/** Tiled turns a shape on screen, after the isometric projection. */
function shapeToScreen({ anchor, rotationDegrees }: Unplaced, space: CellSize): Matrix {
  const project = objectsToScreen(space);
  const { x, y } = transform(project, anchor);
  return chain(project, turn(rotationDegrees), move(x, y));
}

/** From the anchor, before any turn. */
export function listPoints({ shape, points, pivot, width, height }: Unplaced): Point[] {
  if (points.length > 0) return points;
  const box = { x: -pivot.x * width, y: -pivot.y * height, width, height };
  if (shape !== "ellipse" && shape !== "capsule") return listCorners(box);
  // The part of each side that is rounded. A capsule is a circle's two halves, pulled apart along its length.
  const [roundX, roundY] = [width, height].map((side) => (shape === "capsule" && Math.min(width, height) / side) || 1);
  const along = (part: number, round: number): number => (part * round + (part < 0 ? round : 2 - round)) / 2;
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + 0.5)) / ELLIPSE_CORNERS;
    return { x: box.x + along(cos(angle), roundX) * width, y: box.y + along(sin(angle), roundY) * height };
  });
}

function drawShape(shape: Unplaced, space: CellSize): Point[] {
  const matrix = shapeToScreen(shape, space);
  return listPoints(shape).map((point) => transform(matrix, point));
}

export function outlineObject(map: ObjectSpace, object: MapObject): Outline {
  const pixels = object.shape === "tile" ? outlinePicture(placeTileObject(map, object)) : drawShape(object, map);
  return { points: pixels.map((pixel) => toCellUnits(map, pixel)), isLine: object.shape === "polyline" };
}

/** Where one of a tile's collision shapes lies, once the tile is placed. */
export function outlineTileShape(map: CellSize, { grid }: Tileset, tile: Placement, shape: MapObject): Outline {
  // An isometric tileset's shapes lie on a diamond in the picture's bottom-left corner.
  const onto = grid.orientation === "isometric" ? move(grid.tileWidth / 2, tile.height - grid.tileHeight) : move(0, 0);
  const pixels = drawShape(shape, grid).map((point) => transform(onto, point));
  const place = (pixel: Point): Point => toCellUnits(map, transform(tile.matrix, pixel));
  const trim = (at: number, size: number): number =>
    at < -SLIP || at > size + SLIP ? at : Math.max(0, Math.min(size, at));
  // The box round a diamond has its corners on the centres of four neighbours, and covers none of them.
  const inset = map.orientation === "isometric" && shape.shape !== "polyline" ? shrink(pixels, INSET) : pixels;
  return {
    points: inset.map(place),
    isLine: shape.shape === "polyline",
    trimmed: pixels.map(({ x, y }) => place({ x: trim(x, tile.width), y: trim(y, tile.height) })),
  };
}
