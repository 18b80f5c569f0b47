// Decides what a layer, tile, object or IntGrid value means for walkers.

import { quote } from "../../base/files/errors.ts";
import { toBoolean, toWords } from "../../base/words.ts";
import { type Direction, HEADINGS } from "../../grid/directions.ts";
import { type SideCosts, TileFlag } from "../../grid/maps/map.ts";
import type { DrawLayerBase, IntGrid } from "../layer-types.ts";
import { toKey } from "../names.ts";
import type { MapObject, MapProperties, TileData, TileMapOptions } from "../types.ts";

export interface Rules {
  /** The keys of the `solid` option, or null to guess. */
  chosen: ReadonlySet<string> | null;
  /** Those of them that the map has. */
  found: Set<string>;
  shapes: boolean;
  warnings: Set<string>;
  /** Whether to judge as release 1.0.0 did, for `findFormerLayers`. */
  isFormer?: boolean;
}

/** `solid` is the cause; or false, if marked as open; or undefined, if nothing says. */
export interface Mark {
  solid: string | false | undefined;
  /** True if only a name suggests it, so that any property overrules it. */
  isHint?: boolean;
  /** True if only a tile's collision shapes make it solid. */
  byShapes?: boolean;
  /** True for a side of a cell, which gives that cell no ground. */
  isFence?: boolean;
  /** `TileFlag` bits other than `solid`, and the causes of those that block. */
  flags: number;
  sides: string[];
  /** The bits for corners, apart since ledges and conveyors use the same ones. */
  corners?: number;
  /** 0 if not given. */
  cost: number;
  sideCosts?: SideCosts;
}

/** Gives the way on the map that a property's direction points. */
export type Turn = (direction: Direction, property: string) => Direction;

const UNTURNED: Turn = (direction) => direction;
const SOLID_PROPERTY =
  /^(ge|is|has)?(collides?|collisions?|collider|collidable|solid|blocked|blocking|blocks|obstacle|wall|impassable)$/;
const OPEN_PROPERTY = /^(is)?(walkable|passable)$/;
const SIDE_PROPERTY = /^(?:ge)?collides?(up|top|down|bottom|left|right)$/;
const CORNER_PROPERTY = /^(?:ge)?collides?((?:up|down)(?:left|right))$/;
const SOLID_WORD =
  /\b(collisions?|collides?|colliders?|collidables?|solids?|blocked|blocking|blockers?|obstacles?|impassable)\b/;
/** Only at the end, since "Wall shadows" and "Wall tops" are scenery. */
const WALL_WORD = /\bwalls?( layer| tiles)?$/;
const DENIAL = /\b(no|non|not|without|background|bg|back)\b/;
const OPEN_VALUE =
  /\b(ladders?|water|floors?|grass|paths?|roads?|doors?|stairs?|bridges?|empty|air|open|walkable|spawn|triggers?|ice|ledge|conveyor)\b/;
const TERRAIN_VALUE = /^(ice|ledge|conveyor) ?(up|down|left|right)?$/;

const ENTRY_FLAGS: Record<string, number> = {
  up: TileFlag.noEntryTop,
  down: TileFlag.noEntryBottom,
  left: TileFlag.noEntryLeft,
  right: TileFlag.noEntryRight,
  upLeft: TileFlag.noEntryTopLeft,
  upRight: TileFlag.noEntryTopRight,
  downLeft: TileFlag.noEntryBottomLeft,
  downRight: TileFlag.noEntryBottomRight,
};
const TERRAIN_FLAGS = new Map(
  Object.entries(TileFlag)
    .filter(([name]) => /^(ice|ledge|conveyor)/.test(name))
    .map(([name, flag]) => [toKey(name), flag]),
);
const SIDE_NAMES = new Map<string, Direction>([
  ...HEADINGS.map(({ name }): [string, Direction] => [toKey(name), name]),
  ["top", "up"],
  ["bottom", "down"],
]);
const DIRECTED_TERRAIN = /^(ledge|conveyor)(up|down|left|right)$/;
/** Not "1,000", which could as well be a thousand. */
const DECIMAL_COMMA = /^\s*(0,\d+|\d+,(\d{1,2}|\d{4,}))\s*$/;
const LATER_YES_OR_NO = /^\s*(none|[01]\.0+)\s*$/i;
const COST_PROPERTY = /^(?:ge)?cost(.*)$/;
const SIDE_FLAGS = 0xff;
const MIN_COST = 1e-6;
const MAX_COST = 1e9;

export function createRules({ solid, shapes = !solid }: TileMapOptions, warnings = new Set<string>()): Rules {
  const chosen = solid ? new Set(solid.map((name) => toKey(String(name)))) : null;
  return { chosen, found: new Set(), shapes, warnings };
}

function isChosen({ chosen, found }: Rules, name: string): boolean {
  const key = toKey(name);
  if (!chosen?.has(key)) return false;
  found.add(key);
  return true;
}

function namesSolid(rules: Rules, name: string): boolean {
  if (rules.chosen) return isChosen(rules, name);
  const words = toWords(name);
  return (SOLID_WORD.test(words) || WALL_WORD.test(words) || /^collision/.test(words)) && !DENIAL.test(words);
}

/** Whether a value is spelt in a way that release 1.0.0 took for plain text. */
export function isLaterSpelling(value: unknown): boolean {
  return typeof value === "string" && (LATER_YES_OR_NO.test(value) || DECIMAL_COMMA.test(value));
}

function readYes({ isFormer }: Rules, value: unknown): boolean | undefined {
  return isFormer && isLaterSpelling(value) ? undefined : toBoolean(value);
}

function readSolid(rules: Rules, name: string, value: unknown): boolean | undefined {
  const isSet = readYes(rules, value);
  if (rules.chosen) return (isChosen(rules, name) && (isSet ?? Boolean(value))) || undefined;
  const key = toKey(name);
  if (key === "bodytype") return value === "static" || undefined;
  if (SOLID_PROPERTY.test(key)) return isSet;
  return OPEN_PROPERTY.test(key) && isSet !== undefined ? !isSet : undefined;
}

function judgeProperties(rules: Rules, owner: string, properties: MapProperties, turn = UNTURNED): Mark {
  const mark: Mark = { solid: undefined, flags: 0, sides: [], cost: 0 };
  for (const [name, value] of Object.entries(properties)) {
    const key = toKey(name);
    const cause = `${owner} property ${quote(name)}`;
    const solid = readSolid(rules, name, value);
    if (solid !== undefined) mark.solid ||= solid && cause;
    if (typeof value === "object" || (rules.isFormer && DECIMAL_COMMA.test(String(value)))) continue;
    const isSet = readYes(rules, value);
    const face = (side: string): Direction => turn(SIDE_NAMES.get(side) as Direction, name);
    const side = !rules.chosen && isSet && SIDE_PROPERTY.exec(key)?.[1];
    const corner = !rules.chosen && !rules.isFormer && isSet && CORNER_PROPERTY.exec(key)?.[1];
    if (side || corner) mark.sides.push(cause);
    if (corner) mark.corners = (mark.corners ?? 0) | ENTRY_FLAGS[face(corner)];
    const flags = side ? ENTRY_FLAGS[face(side)] : readTerrain(isSet ? key : key + toKey(String(value)), face);
    mark.flags |= flags;
    const isUnread = !flags && value !== "" && isSet !== false;
    const remedy =
      readCost(mark, key, value, face) ?? (isUnread && /^(ledge|conveyor)$/.test(key) && "up, down, left or right");
    if (remedy) rules.warnings.add(`The ${cause} is ${quote(String(value))}, so it is ignored. Set it to ${remedy}.`);
  }
  return mark;
}

function readTerrain(name: string, face: (side: string) => Direction): number {
  return TERRAIN_FLAGS.get(name.replace(DIRECTED_TERRAIN, (_, kind, side) => kind + face(side))) ?? 0;
}

/** Returns what the value should be, if it is a cost that cannot be read. */
function readCost(mark: Mark, key: string, value: unknown, face: (side: string) => Direction): string | undefined {
  const suffix = COST_PROPERTY.exec(key)?.[1];
  if (suffix === undefined || (suffix !== "" && !SIDE_NAMES.has(suffix))) return undefined;
  const cost = Math.min(Number(DECIMAL_COMMA.test(String(value)) ? String(value).replace(",", ".") : value), MAX_COST);
  // 0 is what an editor gives a number that nobody has set.
  if (!(cost >= MIN_COST)) return cost === 0 ? undefined : "a number above 0, such as 2.5";
  if (suffix === "") mark.cost = cost;
  else mark.sideCosts = { ...mark.sideCosts, [face(suffix)]: cost };
  return undefined;
}

export function judgeLayer(rules: Rules, { name, path, type, properties }: DrawLayerBase): Mark {
  const mark = judgeProperties(rules, "layer", properties);
  const [named] = [name, ...path.split("/"), path].filter((part) => namesSolid(rules, part));
  const classCause = namesSolid(rules, type) && `layer class ${quote(type)}`;
  const hint = named === undefined ? classCause : `layer name ${quote(named)}`;
  return mark.solid === undefined && hint ? { ...mark, solid: hint, isHint: true } : mark;
}

export function judgeTile(rules: Rules, tile: TileData | null, turn?: Turn): Mark {
  const mark = judgeProperties(rules, "tile", tile?.properties ?? {}, turn);
  if (tile && namesSolid(rules, tile.type)) mark.solid ??= `tile class ${quote(tile.type)}`;
  return addShapes(rules, mark, tile);
}

/** Those of a tile's collision shapes that block. A shape's own property may say that it does not. */
export function listSolidShapes(rules: Rules, tile: TileData | null): MapObject[] {
  const blocks = ({ shape, properties }: MapObject): boolean =>
    shape !== "point" &&
    (rules.isFormer || !Object.entries(properties).some(([name, value]) => readSolid(rules, name, value) === false));
  return rules.shapes && tile ? tile.shapes.filter(blocks) : [];
}

function addShapes(rules: Rules, mark: Mark, tile: TileData | null): Mark {
  if (mark.solid !== undefined || listSolidShapes(rules, tile).length === 0) return mark;
  return { ...mark, solid: "tile collision shapes", byShapes: true };
}

export function hasEffect({ solid, flags, corners, cost, sideCosts }: Mark): boolean {
  return Boolean(solid || flags || corners || cost || sideCosts);
}

export function judgeObject(
  rules: Rules,
  { type, tags, properties }: MapObject,
  tile: TileData | null,
  turn?: Turn,
): Mark {
  const mark = judgeProperties(rules, "object", properties, turn);
  // An entity such as "SecretWall" comes and goes with the game, so walls count here only by that very name.
  const [named] = [type, ...tags].filter((name) =>
    rules.chosen ? isChosen(rules, name) : SOLID_PROPERTY.test(toKey(name)),
  );
  if (named) mark.solid ??= `object class ${quote(named)}`;
  if (tile?.type === type && namesSolid(rules, type)) mark.solid ??= `tile class ${quote(type)}`;
  return addShapes(rules, mark, tile);
}

export function judgeValue(rules: Rules, layer: string, { value, name, group }: IntGrid["values"][number]): Mark {
  const words = toWords(name);
  const flags = TERRAIN_VALUE.test(words) ? (TERRAIN_FLAGS.get(toKey(words)) ?? 0) : 0;
  const byValue = [name, group, String(value)].filter((part) => namesSolid(rules, part)).length > 0;
  const byLayer =
    namesSolid(rules, layer) && (rules.chosen !== null || !(OPEN_VALUE.test(words) || DENIAL.test(words)));
  const cause = `IntGrid value ${value}${name && ` ${quote(name)}`}`;
  return {
    solid: byValue ? cause : byLayer ? `${cause} on a layer named for collision` : undefined,
    flags,
    sides: [],
    cost: 0,
  };
}

/** What a tile or object comes to on its layer. A layer's property has the last word, and its name the least. */
export function combine(layer: Mark, own: Mark): Mark {
  const solid = layer.isHint
    ? own.solid !== false && own.sides.length === 0 && layer.solid
    : (layer.solid ?? own.solid);
  const flags = layer.flags | own.flags;
  const costs = { cost: own.cost || layer.cost, sideCosts: own.sideCosts ?? layer.sideCosts };
  if (layer.solid === false) return { solid, flags: flags & ~SIDE_FLAGS, sides: [], ...costs };
  return {
    solid: solid || (layer.isHint && own.solid) || false,
    flags,
    sides: [...layer.sides, ...own.sides],
    corners: (layer.corners ?? 0) | (own.corners ?? 0),
    ...costs,
  };
}
