// Decides what a layer, tile, object or IntGrid value means for walkers.

import { quote } from "../base/files/errors.ts";
import { toBoolean, toWords } from "../base/words.ts";
import { HEADINGS } from "../grid/directions.ts";
import { type SideCosts, TileFlag } from "../grid/maps/map.ts";
import type { DrawLayerBase, IntGrid } from "./layer-types.ts";
import { toKey } from "./names.ts";
import type { MapObject, MapProperties, TileData, TileMapOptions } from "./types.ts";

export interface Rules {
  /** The keys of the `solid` option, or null to guess. */
  chosen: ReadonlySet<string> | null;
  /** Those of them that the map has. */
  found: Set<string>;
  shapes: boolean;
}

/** `solid` is the cause; or false, if marked as open; or undefined, if nothing says. */
export interface Mark {
  solid: string | false | undefined;
  /** True if only a name suggests it, so that any property overrules it. */
  isHint?: boolean;
  /** `TileFlag` bits other than `solid`, and the causes of those that block. */
  flags: number;
  sides: string[];
  /** 0 if not given. */
  cost: number;
  sideCosts?: SideCosts;
}

const SOLID_PROPERTY =
  /^(ge|is|has)?(collides?|collisions?|collider|collidable|solid|blocked|blocking|blocks|obstacle|wall|impassable)$/;
const OPEN_PROPERTY = /^(is)?(walkable|passable)$/;
const SIDE_PROPERTY = /^(?:ge)?collides?(up|top|down|bottom|left|right)$/;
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
  top: TileFlag.noEntryTop,
  down: TileFlag.noEntryBottom,
  bottom: TileFlag.noEntryBottom,
  left: TileFlag.noEntryLeft,
  right: TileFlag.noEntryRight,
};
const TERRAIN_FLAGS = new Map(
  Object.entries(TileFlag)
    .filter(([name]) => /^(ice|ledge|conveyor)/.test(name))
    .map(([name, flag]) => [toKey(name), flag]),
);
const SIDE_NAMES = new Map(HEADINGS.map(({ name }) => [toKey(name), name]));
const COST_PROPERTY = /^(?:ge)?cost(.*)$/;
const SIDE_FLAGS = 0xff;
const MIN_COST = 1e-6;
const MAX_COST = 1e9;

export function createRules({ solid, shapes = !solid }: TileMapOptions): Rules {
  return { chosen: solid ? new Set(solid.map((name) => toKey(String(name)))) : null, found: new Set(), shapes };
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

function readSolid(rules: Rules, name: string, value: unknown): boolean | undefined {
  if (rules.chosen) return (isChosen(rules, name) && (toBoolean(value) ?? Boolean(value))) || undefined;
  const key = toKey(name);
  const isSet = toBoolean(value);
  if (key === "bodytype") return value === "static" || undefined;
  if (SOLID_PROPERTY.test(key)) return isSet;
  return OPEN_PROPERTY.test(key) && isSet !== undefined ? !isSet : undefined;
}

function judgeProperties(rules: Rules, owner: string, properties: MapProperties): Mark {
  const mark: Mark = { solid: undefined, flags: 0, sides: [], cost: 0 };
  for (const [name, value] of Object.entries(properties)) {
    const key = toKey(name);
    const cause = `${owner} property ${quote(name)}`;
    const solid = readSolid(rules, name, value);
    if (solid !== undefined) mark.solid ||= solid && cause;
    if (typeof value === "object") continue;
    const side = !rules.chosen && toBoolean(value) && SIDE_PROPERTY.exec(key)?.[1];
    if (side) mark.sides.push(cause);
    mark.flags |= side
      ? ENTRY_FLAGS[side]
      : (TERRAIN_FLAGS.get(toBoolean(value) ? key : key + toKey(String(value))) ?? 0);
    readCost(mark, key, Math.min(Number(value), MAX_COST));
  }
  return mark;
}

function readCost(mark: Mark, key: string, cost: number): void {
  const suffix = COST_PROPERTY.exec(key)?.[1];
  if (suffix === undefined || !(cost >= MIN_COST)) return;
  const side = SIDE_NAMES.get(suffix);
  if (side) mark.sideCosts = { ...mark.sideCosts, [side]: cost };
  else if (suffix === "") mark.cost = cost;
}

export function judgeLayer(rules: Rules, { name, path, type, properties }: DrawLayerBase): Mark {
  const mark = judgeProperties(rules, "layer", properties);
  const [named] = [name, ...path.split("/"), path].filter((part) => namesSolid(rules, part));
  const classCause = namesSolid(rules, type) && `layer class ${quote(type)}`;
  const hint = named === undefined ? classCause : `layer name ${quote(named)}`;
  return mark.solid === undefined && hint ? { ...mark, solid: hint, isHint: true } : mark;
}

export function judgeTile(rules: Rules, tile: TileData | null): Mark {
  const mark = judgeProperties(rules, "tile", tile?.properties ?? {});
  if (tile && namesSolid(rules, tile.type)) mark.solid ??= `tile class ${quote(tile.type)}`;
  if (rules.shapes && tile?.shapes.some(({ shape }) => shape !== "point")) mark.solid ??= "tile collision shapes";
  return mark;
}

export function judgeObject(rules: Rules, { type, tags, properties }: MapObject): Mark {
  const mark = judgeProperties(rules, "object", properties);
  // An entity such as "SecretWall" comes and goes with the game, so walls count here only by that very name.
  const [named] = [type, ...tags].filter((name) =>
    rules.chosen ? isChosen(rules, name) : SOLID_PROPERTY.test(toKey(name)),
  );
  if (named) mark.solid ??= `object class ${quote(named)}`;
  return mark;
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
    ...costs,
  };
}
