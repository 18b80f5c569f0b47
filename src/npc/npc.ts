// The records of an NPC and of its crowd.

import { show } from "../base/check.ts";
import { type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { checkInWorld, type World } from "../world/world.ts";
import type { Side } from "./brain/teams.ts";
import type { Keeper } from "./drive.ts";
import type { Bodies } from "./locomotion/bodies.ts";
import type { Navigation } from "./navigation/navigation.ts";
import { listCorridorPoints } from "./navigation/paths/corridor.ts";
import type { PathSearch } from "./navigation/paths/search.ts";
import type { CrowdSettings, NpcSettings } from "./settings.ts";
import type { Activity, Gait, NpcState } from "./state.ts";
import type { Trace } from "./trace.ts";
import { fromUpright, toUpright } from "./upright/frame.ts";

/** Why an NPC was teleported: it made no progress, found no way anywhere, sank under the ground, or left the world. */
export type RescueReason = "blocked" | "noPath" | "sunk" | "fellOut";

declare module "../index.ts" {
  interface EventTypes {
    /** It reached where it was sent, or the crowd that stands there. */
    npcArrived: { character: Character; crowded: boolean };
    /** It cannot reach where it was sent. `OrderResult` explains each reason. */
    npcGaveUp: { character: Character; reason: "nearest" | "noPath" | "offMesh" | "blocked" };
    /** In a chase, it has come up with its `target`: `state.hasCaught` has become true. */
    npcCaught: { character: Character; target: Character };
    /** Its `state.activity` changed. */
    npcChangeActivity: { character: Character; from: Activity; to: Activity };
    /** It was teleported: up on to the surface if it had sunk, and otherwise home. */
    npcRescued: { character: Character; reason: RescueReason };
    /** It was spawned at `position`, which will not do. If `mended`, it has been moved. */
    npcMisplaced: { character: Character; reason: "buried" | "offMesh"; position: Vec3; mended: boolean };
  }
}

/** A character whose input a crowd writes. `Body` is the type of that character, with what its features add. */
export interface Npc<Body extends Character = Character> {
  /** Its body, which is an ordinary character. */
  readonly character: Body;
  /** Read-only: change them with `configureNpc`. */
  settings: Readonly<NpcSettings>;
  /** The points that it walks round when it has nothing else to do. Change them with `configureNpc`. */
  patrol: readonly Readonly<Vec3>[];
  /** What it is doing, and to whom. */
  readonly state: NpcState;
  /** @internal The one that its body fits, and the settings for which that was chosen. */
  navigation: Navigation | null;
  /** @internal */
  fitted: object | null;
  /** @internal That of its navigation when its path was last looked over. */
  pathVersion: number;
}

/** NPCs that are stepped and saved together. */
export interface Crowd {
  /** The world that they are in. */
  readonly world: World;
  /** The first that it was given. Null until `setNavigation` gives it one. */
  navigation: Navigation | null;
  /** @internal All that it was given. */
  navigations: readonly Navigation[];
  /** Read-only: they are set by `createCrowd`. */
  settings: Readonly<CrowdSettings>;
  /** In the order of their characters' ids. */
  readonly npcs: Npc[];
  /** How many times it has been stepped. */
  tick: number;
  /** Seconds for which it was stepped with no navigation. */
  navigationWait: number;
  /** @internal The world's tick when it was last stepped, created or restored. */
  steppedAt: number;
  /** @internal */
  seed: number;
  /** @internal Null in the crowd of a trip, whose one body is the game's own. */
  keeper: Keeper | null;
  /** @internal It keeps removed ones, so that a restore can bring the same handles back. */
  readonly byCharacter: WeakMap<Character, Npc>;
  /** @internal For this tick: whom each side's aggressive NPCs might mind, and under null whom passive ones might. */
  readonly suspects: Map<Side, readonly Character[] | null>;
  /** @internal Those who wait for a path. The first has `search`, if `isSearching`. */
  readonly queue: Npc[];
  /** @internal */
  readonly search: PathSearch;
  /** @internal */
  isSearching: boolean;
  /** @internal */
  readonly bodies: Bodies;
  /** @internal */
  trace: Trace | null;
}

/** A game's vector may hold boxed numbers. Once shared helpers such as `copyVec3` have met one, they box ours too. */
export function adoptVec3({ x, y, z }: Readonly<Vec3>): Vec3 {
  return vec3(x, y, z);
}

export function checkCrowd(caller: string, crowd: Crowd): void {
  if (!crowd?.byCharacter) throw new TypeError(`${caller}: expected a crowd from createCrowd, got ${show(crowd)}.`);
}

export function checkNpc(caller: string, crowd: Crowd, npc: Npc): void {
  checkCrowd(caller, crowd);
  if (npc && crowd.byCharacter.get(npc.character) === npc && !npc.character.isRemoved) return;
  throw new RangeError(`${caller}: that is not an NPC of this crowd. Pass what spawnNpc returned. Was it removed?`);
}

/** Throws unless a character is in the crowd's world. */
export function checkBody(caller: string, crowd: Crowd, character: Character): void {
  checkCrowd(caller, crowd);
  if ("character" in Object(character)) {
    throw new TypeError(`${caller}: expected a character, got an NPC. Pass npc.character.`);
  }
  checkInWorld(caller, crowd.world, character);
}

/** The NPC whose body this is, or null. */
export function findNpc(crowd: Crowd, character: Character): Npc | null {
  checkCrowd("findNpc", crowd);
  return crowd.byCharacter.get(character) ?? null;
}

/** The gait to show. It is idle whenever the body is not really moving, so nobody walks on the spot. */
export function getGait(crowd: Crowd, npc: Npc): Gait {
  const { character, state } = npc;
  if (character.state.smoothSpeed < crowd.settings.moveEpsilon) return "idle";
  return state.dodge.kind === "yield" ? "walk" : state.leg.gait;
}

/** The way that an NPC still has to go: where it is, each turn, both ends of each link, and the end. Or none. */
export function listPathPoints(crowd: Crowd, npc: Npc): Vec3[] {
  checkNpc("listPathPoints", crowd, npc);
  const { world } = crowd;
  const { navigation } = npc;
  const feet = toUpright(world, npc.character.state.position);
  return navigation ? listCorridorPoints(navigation, npc.state.corridor, feet).map((it) => fromUpright(world, it)) : [];
}
