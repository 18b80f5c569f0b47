// Moves a map from its own coordinates into its world's.
import { quote } from "../../base/files/errors.ts";
import type { Point, Rectangle, Tile } from "../../grid/maps/map.ts";
import { checkLimit, MAX_COORDINATE, TileMapError } from "../errors.ts";
import type { DrawLayer } from "../layer-types.ts";
import { type CellSize, cellsToScreen, toCellUnits, transform } from "../placement/space.ts";
import type { MapObject, TileMap } from "../types.ts";
import type { PlannedMap } from "./plan.ts";
import { moveWalls } from "./walls.ts";

/** What all the maps of a world share. It is taken from one of them. */
export interface Frame extends CellSize {
  /** That map's name. */
  source: string;
  /** The editor's pixel for the top corner of the world's tile (0, 0). */
  origin: Point;
  /** The name of the lowest layer to walk on. */
  ground: string;
}

function add(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

function subtract(a: Point, b: Point): Point {
  return { x: a.x - b.x, y: a.y - b.y };
}

function round({ x, y }: Point): Tile {
  return { x: Math.round(x) + 0, y: Math.round(y) + 0 };
}

/** The grid runs through the tiles of one map, and its tile (0, 0) is the one nearest to the editor's origin. */
export function createFrame(planned: PlannedMap, map: TileMap): Frame {
  const { orientation, tileWidth, tileHeight } = map;
  const corner = add(planned, map.origin);
  const tile = round(toCellUnits(map, planned));
  const origin = subtract(corner, transform(cellsToScreen(map), tile));
  return { orientation, tileWidth, tileHeight, origin, source: planned.name, ground: map.layers[0].name };
}

/** The world's tile whose top corner is nearest to one of the editor's pixels. */
export function findWorldTile(frame: Frame, pixel: Point): Tile {
  const tile = round(toCellUnits(frame, subtract(pixel, frame.origin)));
  checkLimit(Math.max(Math.abs(tile.x), Math.abs(tile.y)), MAX_COORDINATE, "tiles from the origin");
  return tile;
}

/** The tiles that a map takes up in its world. */
export function findExtent(frame: Frame, planned: PlannedMap, map: TileMap): Rectangle {
  const describe = ({ orientation, tileWidth, tileHeight }: CellSize): string =>
    `${orientation} tiles of ${tileWidth} x ${tileHeight} px`;
  if (describe(map) !== describe(frame)) {
    throw new TileMapError(
      `${quote(planned.name)} has ${describe(map)}, but ${quote(frame.source)} has ${describe(frame)}. ` +
        "One grid has one kind of tile: take a map out of the world, and join it by a warp.",
    );
  }
  return { ...add(map, findWorldTile(frame, add(planned, map.origin))), width: map.width, height: map.height };
}

/** `beneath` are the earlier maps that it overlaps. */
export function placeMap(frame: Frame, planned: PlannedMap, map: TileMap, beneath: readonly Rectangle[]): TileMap {
  const extent = findExtent(frame, planned, map);
  const by = subtract(extent, map);
  const slip = subtract(add(frame.origin, transform(cellsToScreen(map), by)), add(planned, map.origin));
  const offGrid = slip.x || slip.y ? [`It is off the world's grid, and was moved by (${slip.x}, ${slip.y}) px.`] : [];
  // The lowest layers of all maps are one, whatever they are called.
  const lowest = map.layers.some(({ name }) => name === frame.ground) ? frame.ground : map.layers[0].name;
  const rename = (name: string): string => (name === lowest ? frame.ground : name);
  const drawLayers = map.drawLayers.map((layer) => moveLayer(frame, map, layer, by));
  return {
    ...map,
    ...extent,
    stagger: null,
    origin: frame.origin,
    drawLayers,
    objects: drawLayers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : [])),
    spawn: add(map.spawn, by),
    layers: moveWalls(map, by, beneath).map((layer) => ({ ...layer, name: rename(layer.name) })),
    transitions: map.transitions?.map((at) => ({ ...add(at, by), from: rename(at.from), to: rename(at.to) })),
    gaps: "solid",
    levels: [],
    warnings: [...map.warnings, ...offGrid],
  };
}

function moveLayer({ origin }: Frame, map: TileMap, layer: DrawLayer, by: Tile): DrawLayer {
  if (layer.kind === "objects") return { ...layer, objects: layer.objects.map((item) => moveObject(map, item, by)) };
  const offset = add(layer.offset, transform(cellsToScreen(map), by));
  if (layer.kind === "image") return { ...layer, offset: add(offset, subtract(origin, map.origin)) };
  // An LDtk layer has a grid of its own, so it moves by pixels.
  if (map.format === "ldtk") return { ...layer, offset };
  return { ...layer, chunks: layer.chunks.map((chunk) => ({ ...chunk, ...add(chunk, by) })) };
}

function moveObject({ orientation, tileWidth, tileHeight }: CellSize, object: MapObject, by: Tile): MapObject {
  const pixels = { x: by.x * (orientation === "isometric" ? tileHeight : tileWidth), y: by.y * tileHeight };
  const { anchor, topLeft, tile } = object;
  return { ...object, anchor: add(anchor, pixels), topLeft: add(topLeft, pixels), tile: add(tile, by) };
}
