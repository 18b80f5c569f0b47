// What a name means to the check: a spawn, a warp, something to get to, or scenery.
import { toWords } from "../../../base/words.ts";
import type { MapObject } from "../../../tilemap/types.ts";
import { saysItWarps, saysWhere } from "./targets.ts";

export type Role = "spawn" | "warp" | "object";

const SPAWN =
  /^((player|hero)( (start|spawn|position)( point)?)?|((re)?spawn|start|check) ?(point|position)?)s?( ([a-z]|north|east|south|west))?$/;
const WARP = /\b(warp|teleport(er)?|portal|exit|entrance|stair(way|case)?|goal|finish)s?\b/;
/** What is only named after a warp, as in "Exit sign" and "Warp target". */
const NOT_WARP = /\b(sign|key|switch|lever|button|target|dest|destination|arrival|landing)s?$/;
/** A warp only if it says where it leads. */
const DOOR = /\b(door|doorway|gate|ladder|hole|transition|trigger)s?\b/;
/** A way out even where another warp leads to it. */
const EXIT = /^(exit|goal|finish)\b/;
const SCENERY =
  /\b(camera|(spot)?light(ing)?|sound|audio|music|ambien(t|ce)|particle|emitter|shadow|label|comment|bound(ary|arie)?|collision|collider|solid|obstacle|wall|deco(r|ration)?|scenery|background|foreground|parallax|tree)s?$/;
/** Classes that count whatever the name, and layers whose objects count even with no name or class. */
const GOALS = /\b(item|pickup|collect[ai]ble|chest|treasure|loot|npc|interact\w*)s?\b/;

/** Tiles are often classed by their look, so only these names mark one. */
export const TILE_ROLES: [Role, RegExp][] = [
  ["spawn", SPAWN],
  ["warp", /^(warp|teleport(er)?|portal|exit|goal)s?$/],
];

function readRole(object: MapObject, words: string): Role | "scenery" | undefined {
  if (SPAWN.test(words)) return "spawn";
  if (SCENERY.test(words)) return "scenery";
  if (WARP.test(words)) return NOT_WARP.test(words) && !saysWhere(object) ? "object" : "warp";
  if (DOOR.test(words) && saysWhere(object)) return "warp";
  return GOALS.test(words) ? "object" : undefined;
}

/** Undefined for scenery. A class overrules a name, and both overrule the layer. */
export function findRole(object: MapObject, isOnlyOfLayer: boolean): Role | undefined {
  if (object.shape === "text" || object.shape === "polyline") return undefined;
  if (saysItWarps(object)) return "warp";
  const layerName = object.layer.slice(object.layer.lastIndexOf("/") + 1);
  const [type, name, layer] = [object.type, object.name, layerName].map((it) => readRole(object, toWords(it)));
  const own = name === "spawn" ? name : (type ?? name);
  // A layer of spawns may hold those of enemies and items too.
  const inherited = layer === "spawn" && (object.name || object.type) && !isOnlyOfLayer ? undefined : layer;
  const role = own ?? inherited ?? (object.name || object.type ? "object" : undefined);
  return role === "scenery" ? undefined : role;
}

export function isExit({ name, type }: MapObject): boolean {
  return [name, type].some((it) => EXIT.test(toWords(it)));
}
