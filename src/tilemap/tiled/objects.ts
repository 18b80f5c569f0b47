import { quote } from "../../base/files/errors.ts";
import type { Point } from "../../grid/maps/map.ts";
import { within } from "../errors.ts";
import { findTilesetTile, ID_MASK } from "../gids.ts";
import type { DrawLayerBase } from "../layer-types.ts";
import { placeObject } from "../placement/objects.ts";
import { alongAxes, type CellSize } from "../placement/space.ts";
import { check, joinPath, type Reading, readDocument } from "../reading.ts";
import type { MapObject, MapProperties, TileData, Tileset } from "../types.ts";
import type { Classes } from "./project.ts";
import { TemplateFile, TiledObject } from "./schema.ts";

/** A Tiled map while it is being read. */
export interface Scope extends CellSize {
  reading: Reading;
  tilesets: Tileset[];
  alignments: Map<Tileset, string>;
  classes: Classes;
  /** What each tile sets itself, without the defaults of its class. */
  ownProperties: Map<TileData | null | undefined, MapProperties>;
  /** The map's `origin`, if it is staggered: its objects are then placed in the editor's pixels. */
  staggerOrigin: Point | null;
  /** The first global id of a tileset file, which is added to the map if only a template uses it. */
  findFirstGid(path: string): Promise<number>;
}

const SHAPES = ["ellipse", "capsule", "point", "polygon", "polyline", "text"] as const;

/** Fills in an object from its template. `from` is the path of the file that holds the object. */
export async function applyTemplate(scope: Scope, own: TiledObject, from: string): Promise<TiledObject> {
  if (!own.template) return own;
  const path = joinPath(from, own.template);
  return within(`template ${quote(path)}`, async () => {
    const { object, tileset } = check(TemplateFile, await readDocument(scope.reading, path));
    if (object.gid && tileset)
      object.gid += (await scope.findFirstGid(joinPath(path, tileset.source))) - tileset.firstgid;
    // Tiled 1.9 alone calls it `class`, and a map and its template may be of different ages.
    return {
      ...object,
      ...own,
      type: own.type || own.class || object.type,
      properties: { ...object.properties, ...own.properties },
    };
  });
}

export async function readObjects(scope: Scope, list: unknown[], layer: DrawLayerBase): Promise<MapObject[]> {
  const objects: MapObject[] = [];
  for (const [index, item] of list.entries()) {
    const place = `object ${Number((item as TiledObject | null)?.id) || `at index ${index}`}`;
    const object = await within(place, () => applyTemplate(scope, check(TiledObject, item), ""));
    objects.push(toObject(scope, object, layer));
  }
  return objects;
}

export function toObject(scope: Scope, object: TiledObject, layer: Pick<DrawLayerBase, "path" | "offset">): MapObject {
  const gid = (object.gid ?? 0) >>> 0;
  const tile = gid & ID_MASK ? findTilesetTile(scope, gid) : null;
  const type = object.type || object.class || tile?.data?.type || "";
  // As in Tiled, an object takes the defaults of one class only.
  const ofTile = scope.reading.isFormer ? tile?.data?.properties : scope.ownProperties.get(tile?.data);
  const { staggerOrigin } = scope;
  const stored = { x: object.x ?? 0, y: object.y ?? 0 };
  const { x, y } = staggerOrigin
    ? alongAxes(scope, { x: stored.x - staggerOrigin.x, y: stored.y - staggerOrigin.y })
    : stored;
  // A layer's offset is on screen, but isometric objects are placed along the grid's axes.
  const offset = alongAxes(scope, layer.offset);
  return placeObject(
    {
      id: object.id ?? 0,
      name: object.name ?? "",
      type,
      layer: layer.path,
      shape: tile ? "tile" : (SHAPES.find((shape) => object[shape]) ?? "rectangle"),
      anchor: { x: x + offset.x, y: y + offset.y },
      pivot: tile ? toPivot(scope, scope.alignments.get(tile.tileset)) : { x: 0, y: 0 },
      width: object.width || tile?.source.width || 0,
      height: object.height || tile?.source.height || 0,
      rotationDegrees: object.rotation ?? 0,
      visible: object.visible ?? true,
      opacity: object.opacity ?? 1,
      gid,
      source: tile?.source ?? null,
      points: object.polygon ?? object.polyline ?? [],
      text: object.text?.text ?? "",
      tags: [],
      properties: { ...scope.classes.get(type), ...ofTile, ...object.properties },
    },
    scope,
    staggerOrigin !== null,
  );
}

function toPivot({ orientation, staggerOrigin }: Scope, alignment = ""): Point {
  if (alignment === "" || alignment === "unspecified")
    return { x: orientation === "isometric" && !staggerOrigin ? 0.5 : 0, y: 1 };
  const along = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  return { x: along("left", "right"), y: along("top", "bottom") };
}
