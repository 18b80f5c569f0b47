// What one tile or object does to the cells under it.
import { type Direction, HEADING, headingOf } from "../../grid/directions.ts";
import { type Rectangle, TileFlag } from "../../grid/maps/map.ts";
import { findTilesetTile, type TilesetTile } from "../gids.ts";
import { type Outline, outlineObject, outlineTileShape } from "../placement/objects.ts";
import { cellsToScreen, chain, isWithin, toCellUnits, transform } from "../placement/space.ts";
import { findBase, leanTowards, type Placement, placeTileObject, toFootprint } from "../placement/tiles.ts";
import type { Drawing } from "../reading.ts";
import type { MapObject } from "../types.ts";
import { type Cover, coverOutline } from "./cover.ts";
import { combine, hasEffect, judgeObject, judgeTile, listSolidShapes, type Mark, type Rules } from "./rules.ts";

/** Where marks go. */
export interface Stamper extends Pick<Cover, "bounds" | "spend"> {
  map: Drawing;
  rules: Rules;
  layerMark: Mark;
  put(x: number, y: number, mark: Mark): void;
}

/** A direction is diagonal from about 22.5 degrees off an axis. */
const DIAGONAL_SLOPE = 0.4142;
const SIDES = [HEADING.up, HEADING.down, HEADING.left, HEADING.right];

/** Marks the cells of a layer's tile. */
export function stampTile(stamper: Stamper, gid: number, placement: Placement): void {
  const { map, rules, layerMark } = stamper;
  const tile = findTilesetTile(map, gid);
  const own = judgeTile(rules, tile?.data ?? null, (direction) => turnWith(map, placement, direction));
  const footprint = toFootprint(findBase(map, placement));
  stampFootprint(stamper, footprint, stampShapes(stamper, tile, placement, footprint, own) ?? combine(layerMark, own));
}

/** Marks the cells of an object. */
export function stampObject(stamper: Stamper, object: MapObject): void {
  if (object.shape === "tile") stampTileObject(stamper, object);
  else stampShapeObject(stamper, object);
}

function stampShapeObject(stamper: Stamper, object: MapObject): void {
  const { map, rules, layerMark } = stamper;
  const own = judgeObject(rules, object, null);
  // Markers and labels share layers with walls.
  const isMarker = object.shape === "point" || object.shape === "text";
  const mark = isMarker ? own : combine(layerMark, own);
  if (hasEffect(mark)) stampOutline(stamper, outlineObject(map, object), mark);
}

function stampTileObject(stamper: Stamper, object: MapObject): void {
  const { map, rules, layerMark } = stamper;
  const tile = findTilesetTile(map, object.gid);
  const placement = leanTowards(map, placeTileObject(map, object), object.tile);
  // A side that the object itself names is on the map. One that its tile names is on the picture.
  const own = judgeObject(rules, object, tile?.data ?? null, (direction, name) =>
    tile?.data?.properties[name] === object.properties[name] ? turnWith(map, placement, direction) : direction,
  );
  if (!hasEffect(combine(layerMark, own))) return;
  const footprint = toFootprint(findBase(map, placement));
  const mark = stampShapes(stamper, tile, placement, footprint, own) ?? combine(layerMark, own);
  if (!hasEffect(mark)) return;
  if (map.orientation === "isometric") stampFootprint(stamper, footprint, mark);
  else stampOutline(stamper, outlineObject(map, object), mark);
}

/** If a tile's shapes say where it is solid, marks their cells and returns what is left to say of the whole tile. */
function stampShapes(
  stamper: Stamper,
  tile: TilesetTile | null,
  placement: Placement,
  footprint: Rectangle,
  own: Mark,
): Mark | undefined {
  const { map, rules, layerMark } = stamper;
  const mark = combine(layerMark, own);
  const shapes = listSolidShapes(rules, tile?.data ?? null).filter(
    ({ width, height, points }) => width || height || points.length,
  );
  // A property that calls a one-cell tile solid means that cell. On a larger tile, the shapes say which part.
  const isStated = !own.byShapes || (layerMark.solid && !layerMark.isHint);
  if (!tile || !mark.solid || shapes.length === 0 || (isStated && footprint.width * footprint.height === 1))
    return undefined;
  const solid: Mark = { solid: mark.solid, flags: 0, sides: [], cost: 0 };
  for (const shape of shapes) stampOutline(stamper, outlineTileShape(map, tile.tileset, placement, shape), solid);
  return { ...mark, solid: false };
}

function stampOutline({ bounds, spend, put }: Stamper, outline: Outline, mark: Mark): void {
  const cover: Cover = { bounds, spend, cell: (x, y) => put(x, y, mark) };
  if (mark.solid) {
    const [left, right, top, bottom] = [
      TileFlag.noEntryLeft,
      TileFlag.noEntryRight,
      TileFlag.noEntryTop,
      TileFlag.noEntryBottom,
    ].map((flags): Mark => ({ solid: false, isFence: true, flags, sides: [`${mark.solid}, as a fence`], cost: 0 }));
    cover.fence = (x, y, axis) => {
      put(x, y, axis === "x" ? left : top);
      if (axis === "x") put(x - 1, y, right);
      else put(x, y - 1, bottom);
    };
  }
  coverOutline(outline, cover);
}

/** A blocked side of a large tile is on its rim, and not between its own cells. */
function stampFootprint({ spend, put }: Stamper, footprint: Rectangle, mark: Mark): void {
  const { x: left, y: top, width, height } = footprint;
  spend(width * height - 1);
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      let { flags } = mark;
      if (flags) for (const side of SIDES) if (isWithin(footprint, x - side.x, y - side.y)) flags &= ~side.entry;
      put(x, y, flags === mark.flags ? mark : { ...mark, flags });
    }
  }
}

/** The way on the map that a direction on a picture points, once the picture is flipped and turned. */
function turnWith(map: Drawing, { matrix: [a, b, c, d] }: Placement, direction: Direction): Direction {
  // Stretching a picture does not change which side is which, so only the way that each axis points is kept.
  const [across, down] = [Math.sqrt(a * a + b * b), Math.sqrt(c * c + d * d)];
  const square = { orientation: map.orientation, tileWidth: 1, tileHeight: 1 };
  const onScreen = chain(cellsToScreen(square), [a / across, b / across, c / down, d / down, 0, 0]);
  const heading = HEADING[direction];
  const { x, y } = toCellUnits(square, transform(onScreen, heading));
  const least = Math.max(Math.abs(x), Math.abs(y)) * (heading.x && heading.y ? DIAGONAL_SLOPE : 1);
  const stepX = Math.abs(x) >= least ? Math.sign(x) : 0;
  const stepY = Math.abs(y) >= least && (!stepX || (heading.x && heading.y)) ? Math.sign(y) : 0;
  return headingOf(stepX, stepY)?.name ?? direction;
}
