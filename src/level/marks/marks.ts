// What authors mean by the names and custom properties that they give to nodes.
import { splitWords, toBoolean, toWords } from "../../base/words.ts";
import { findBranchesWithMeshes, type PlacedNode } from "../scene/nodes.ts";

export interface Marks {
  solid: boolean;
  drawn: boolean;
  /** Left out of the level with all beneath it. */
  ignored: boolean;
  /** "one" is a place to start; a "group" has those as its children. */
  spawn: "one" | "group" | null;
}

type Role = Pick<Marks, "solid" | "drawn">;

const ORDINARY: Role = { solid: true, drawn: true };
const COLLISION_ONLY: Role = { solid: true, drawn: false };
const NO_COLLISION: Role = { solid: false, drawn: true };
const NEITHER: Role = { solid: false, drawn: false };

// These match whole words of what `toWords` gives, so "column" and "spawner" mean nothing.
const IGNORED = /\bnoimp$/;
const NAMED_ROLES: [RegExp, Role][] = [
  [/\b(navmesh|occonly)$/, NEITHER],
  [/\b(non? ?(col|coll|collide|collider|colliding|collidable|collisions?|solid)|no ?clip)\b/, NO_COLLISION],
  [/\b((conv ?)?col|collision) ?only\b|^(ucx|ubx|ucp|usp) /, COLLISION_ONLY],
  [/^(colliders?|collisions?)\b|\b(colliders?|collisions?)( ?(mesh|box|shape|hull))?$/, COLLISION_ONLY],
  [/. (conv)?col$/, ORDINARY],
];
const SPAWN_GROUP = /\b(player ?)?(spawns|spawn ?points|starts)$/;
const SPAWN = /\b((player)?(re)?spawn(point)?|player ?start|info player)\b|^start( ?(point|pos|position))?$/;
/** A mesh "spawn_room_floor" or a lamp "Spawn light" is scenery, so those are markers only if these are all their words. */
const MARKER_WORD =
  /^((player)?(re)?spawn(point)?|(player)?start(point)?|player|info|point|pos|position|marker|location|default|main|team|red|blue|green|yellow|enemy|npc|deathmatch|.)$/;
const UNREAL_HULL = /^(?:ucx|ubx|ucp|usp)_(.+)$/i;

const COLLIDES_KEY = /^(collisions?|collides?|collider|collidable|solid)$/;
export const TAG_KEY = /^(type|role|tag|kind|class|classname|surefoot)$/;

/** Works out each node's marks. A property beats a name, and a node's own mark beats its parent's. */
export function readMarks(nodes: PlacedNode[]): Map<PlacedNode, Marks> {
  const withMeshes = findBranchesWithMeshes(nodes);
  const replaced = findReplacedByHulls(nodes, withMeshes);
  const parents = new Set(nodes.map((node) => node.parent));
  const marks = new Map<PlacedNode, Marks>();

  for (const node of nodes) {
    const above = node.parent ? marks.get(node.parent) : undefined;
    const words = toWords(node.name);
    const properties = readProperties(node);
    if (above?.ignored || IGNORED.test(words)) {
      marks.set(node, { ...NEITHER, ignored: true, spawn: null });
      continue;
    }
    const named = roleOfWords(words) ?? (replaced.has(node.name.toLowerCase()) ? NO_COLLISION : undefined);
    const { solid, drawn } = applyProperties(named ?? above ?? ORDINARY, properties);
    const isEmpty = !withMeshes.has(node) && !node.isLightOrCamera;
    const inGroup = above?.spawn === "group" && isEmpty && !parents.has(node);
    const spawn = spawnOfProperties(properties) ?? (inGroup || isSpawnName(words, isEmpty));
    const isGroup = parents.has(node) && SPAWN_GROUP.test(words);
    marks.set(node, { solid, drawn, ignored: false, spawn: isGroup ? "group" : spawn ? "one" : null });
  }
  return marks;
}

/** Whether a mesh of that name is a spawn marker. */
export function isSpawnMeshName(name: string): boolean {
  return isSpawnName(toWords(name), false);
}

export function isCollisionName(name: string): boolean {
  const words = toWords(name);
  return IGNORED.test(words) || roleOfWords(words) !== undefined;
}

/** A property's name as its letters alone: "One_Way" is "oneway". */
export function toKey(name: string): string {
  return splitWords(name).join("");
}

/** Custom properties as lower-case text, with keys reduced to their letters. */
function readProperties({ extras }: PlacedNode): [key: string, value: string][] {
  return Object.entries(extras)
    .filter(([, value]) => typeof value !== "object")
    .map(([key, value]) => [toKey(key), String(value).trim().toLowerCase()]);
}

function roleOfWords(words: string): Role | undefined {
  return NAMED_ROLES.find(([pattern]) => pattern.test(words))?.[1];
}

function applyProperties(start: Role, properties: [string, string][]): Role {
  let role = start;
  for (const [key, value] of properties) {
    const isSet = toBoolean(value);
    if (COLLIDES_KEY.test(key)) {
      if (value === "only") role = COLLISION_ONLY;
      else if (isSet !== undefined) role = { solid: isSet, drawn: role.drawn };
    } else if (TAG_KEY.test(key)) role = roleOfWords(toWords(value)) ?? role;
    else if (isSet) role = roleOfWords(key) ?? role;
    else if (isSet === false && roleOfWords(key) === role) role = ORDINARY;
  }
  return role;
}

function spawnOfProperties(properties: [string, string][]): boolean | undefined {
  for (const [key, value] of properties) {
    if (SPAWN.test(key.replace(/^is/, "")) && key !== "start" && key !== "respawn")
      return value !== "" && toBoolean(value) !== false;
    if (TAG_KEY.test(key) && SPAWN.test(toWords(value))) return true;
  }
  return undefined;
}

function isSpawnName(words: string, isEmpty: boolean): boolean {
  if (!SPAWN.test(words)) return false;
  return isEmpty || (!words.startsWith("start") && words.split(" ").every((word) => MARKER_WORD.test(word)));
}

/** In Unreal's convention, "UCX_Rock" or "UCX_Rock_01" collides in place of "Rock". */
function findReplacedByHulls(nodes: PlacedNode[], withMeshes: Set<PlacedNode>): Set<string> {
  const names = new Set(nodes.map((node) => node.name.toLowerCase()));
  const replaced = new Set<string>();
  for (const { name } of withMeshes) {
    const target = UNREAL_HULL.exec(name)?.[1].toLowerCase();
    if (!target) continue;
    replaced.add(names.has(target) ? target : target.replace(/(_\d{1,4})?(\.\d{3})?$/, ""));
  }
  return replaced;
}
