// Where a warp leads. The editors have no such thing, so this reads the properties that games commonly give one.
import { isObject } from "../../../base/kinds.ts";
import { memoize } from "../../../base/memoize.ts";
import { toWords } from "../../../base/words.ts";
import type { Tile } from "../../../grid/maps/map.ts";
import { toGridTile } from "../../../tilemap/placement/stagger.ts";
import type { MapObject, TileMap } from "../../../tilemap/types.ts";

const TARGET =
  /^(to|target|dest(ination)?|link|next|(warp|teleport)( to)?|entity ref)( (id|object|spawn|name|point))?$/;
const OTHER_MAP = /^((to|target|dest(ination)?|next|warp( to)?) )?(map|level|scene|room|file)( (name|id|file|path))?$/;
const COORDINATE = /^(?:to|target|dest(?:ination)?|warp) ?(?:tile ?)?([xy])$/;

/** Unlike `target`, which a switch or a guard may have, these make a warp of any object. */
const WARPING = /^((warp|teleport)( to)?|(to|warp) ?[xy])$/;

/** Where a warp leads. */
export interface Target {
  tile?: Tile;
  object?: MapObject;
}

/** A map alone, or one of a world's. */
interface Part extends Tile {
  name: string;
  map: TileMap;
}

function listProperties({ properties }: MapObject, pattern: RegExp): [words: string, value: unknown][] {
  const named = Object.entries(properties).map(([name, value]): [string, unknown] => [toWords(name), value]);
  return named.filter(([words, value]) => pattern.test(words) && value !== null && value !== "" && value !== false);
}

export function saysItWarps(object: MapObject): boolean {
  return listProperties(object, WARPING).length > 0;
}

export function saysWhere(object: MapObject): boolean {
  return [TARGET, OTHER_MAP, COORDINATE].some((pattern) => listProperties(object, pattern).length > 0);
}

/** The same for "maps/Cave.tmx" and "cave". */
function toStem(path: unknown): string {
  return String(path)
    .replace(/^.*[/\\]|\.\w+$/g, "")
    .toLowerCase();
}

function indexObjects({ objects }: TileMap): Map<string, MapObject> {
  const index = new Map<string, MapObject>();
  for (const object of objects) index.set(object.name, object).set(String(object.id), object);
  return index;
}

/** The editor's column and row on a part, if the object gives them. */
function readCell(object: MapObject): Tile | undefined {
  for (const [, value] of listProperties(object, TARGET)) {
    if (isObject(value) && typeof value.cx === "number") return { x: value.cx, y: Number(value.cy) };
  }
  const axes = new Map(listProperties(object, COORDINATE).map(([words, value]) => [words.at(-1), Number(value)]));
  const [x = NaN, y = NaN] = [axes.get("x"), axes.get("y")];
  return Number.isInteger(x) && Number.isInteger(y) ? { x, y } : undefined;
}

/** Returns what tells where a warp leads, or undefined if that is unknown or on a map that is not here. */
export function createTargetFinder(whole: TileMap): (object: MapObject) => Target | undefined {
  const alone: Part = { name: whole.name, x: 0, y: 0, map: whole };
  const parts = whole.maps.length > 0 ? (whole.maps as Part[]) : [alone];
  const byStem = new Map(parts.map((part) => [toStem(part.name), part]));
  // Tiled's ids are unique only within one map.
  const owners = new Map(parts.flatMap((part) => part.map.objects.map((object) => [object, part] as const)));
  const index = memoize(indexObjects);

  return (object) => {
    const own = owners.get(object) ?? alone;
    const [named] = listProperties(object, OTHER_MAP);
    const part = named ? byStem.get(toStem(named[1])) : own;
    if (!part) return undefined;
    for (const [, value] of listProperties(object, TARGET)) {
      const other = isObject(value) ? index(whole).get(String(value.entityIid)) : index(part.map).get(String(value));
      if (other && other !== object) return { object: other };
    }
    const cell = readCell(object);
    if (!cell) return part === own ? undefined : { tile: part.map.spawn };
    const { x, y } = toGridTile(part.map, cell);
    return { tile: { x: part.x + x, y: part.y + y } };
  };
}
