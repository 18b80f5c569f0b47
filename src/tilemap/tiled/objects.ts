import { quote } from "../../base/files/errors.ts";
import type { Point } from "../../grid/maps/map.ts";
import { within } from "../errors.ts";
import { findTilesetTile, ID_MASK } from "../gids.ts";
import type { DrawLayerBase } from "../layer-types.ts";
import { type CellSize, placeObject } from "../objects.ts";
import { check, joinPath, type Reading, readDocument } from "../reading.ts";
import type { MapObject, MapProperties, Tileset } from "../types.ts";
import { TemplateFile, TiledObject } from "./schema.ts";

/** A Tiled map while it is being read. */
export interface Scope extends CellSize {
  reading: Reading;
  tilesets: Tileset[];
  alignments: Map<Tileset, string>;
  /** The default properties of each class in the project. */
  classes: Map<string, MapProperties>;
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
  const offset = alongAxes(scope, layer.offset);
  return placeObject(
    {
      id: object.id ?? 0,
      name: object.name ?? "",
      type,
      layer: layer.path,
      shape: tile ? "tile" : (SHAPES.find((shape) => object[shape]) ?? "rectangle"),
      anchor: { x: (object.x ?? 0) + offset.x, y: (object.y ?? 0) + offset.y },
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
      properties: { ...scope.classes.get(type), ...tile?.data?.properties, ...object.properties },
    },
    scope,
  );
}

function toPivot({ orientation }: Scope, alignment = ""): Point {
  if (alignment === "" || alignment === "unspecified") return { x: orientation === "isometric" ? 0.5 : 0, y: 1 };
  const along = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  return { x: along("left", "right"), y: along("top", "bottom") };
}

/** A layer's offset is on screen, but isometric objects are placed along the grid's axes. */
function alongAxes({ orientation, tileWidth, tileHeight }: Scope, { x, y }: Point): Point {
  const across = (x * tileHeight) / tileWidth;
  return orientation === "isometric" ? { x: y + across, y: y - across } : { x, y };
}
