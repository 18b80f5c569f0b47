// The records of an NPC and of its crowd.
import type { Character } from "../character/character.ts";
import { show } from "../math/check.ts";
import { type Random, scramble } from "../math/random.ts";
import { type Vec3, vec3 } from "../math/vector.ts";
import type { World } from "../world/world.ts";
import type { Bodies } from "./locomotion/bodies.ts";
import type { Clearance } from "./locomotion/clearance.ts";
import { type Corridor, createCorridor } from "./navigation/corridor.ts";
import type { Navigation } from "./navigation/navigation.ts";
import type { PathSearch, PathStatus } from "./navigation/search.ts";
import type { CrowdSettings, NpcSettings } from "./settings.ts";
import type { Trace } from "./trace.ts";

export type Gait = "idle" | "walk" | "run";

/** What an NPC is doing. `go`, `follow`, `flee` and `interact` are orders, which its own brain leaves alone. */
export type Activity = "idle" | "wander" | "patrol" | "chase" | "search" | "go" | "follow" | "flee" | "interact";

/**
 * How the last leg ended, or that it has not.
 * - `crowded`: it is as near as it can get, because others stand there.
 * - `partial`, `unreachable`, `offMesh`: as for a path. After `partial` it stands as near as it could get.
 * - `blocked`: there is a path, but the body made no progress along it.
 */
export type Outcome = "none" | "underWay" | "arrived" | "crowded" | "partial" | "unreachable" | "offMesh" | "blocked";

export type RescueReason = "blocked" | "noPath" | "sunk" | "fellOut";

declare module "../index.ts" {
  interface EventTypes {
    /** It reached where it was sent, or the crowd that stands there. */
    npcArrived: { character: Character; crowded: boolean };
    /** It cannot reach where it was sent. */
    npcGaveUp: { character: Character; reason: "partial" | "unreachable" | "offMesh" | "blocked" };
    npcChangeActivity: { character: Character; from: Activity; to: Activity };
    /** It was teleported: up on to the surface if it had sunk, and otherwise home. */
    npcRescued: { character: Character; reason: RescueReason };
    /** It was spawned at `position`, which will not do. If `mended`, it has been moved. */
    npcMisplaced: { character: Character; reason: "buried" | "offMesh"; position: Vec3; mended: boolean };
  }
}

/** One walk to one place. */
export interface Leg {
  outcome: Outcome;
  readonly destination: Vec3;
  /** The gait that it means to have. `getGait` gives the one to show. */
  gait: Gait;
  /** What the last search found. */
  path: PathStatus | "none";
  /** @internal Metres from the destination at which it halts. */
  within: number;
  /** @internal */
  plan: "done" | "wanted" | "queued";
  /** @internal The destination as it was when the last search began. */
  readonly planned: Vec3;
  /** @internal Whether the body is off the mesh, and making straight for `progress.waypoint` on it. */
  isStray: boolean;
  /** @internal Whether it is only going back to where it stood before it gave way. */
  isReturn: boolean;
}

/** What the watchdog knows. */
export interface Progress {
  /** Decisions since the last progress on this leg. */
  stalls: number;
  /** Legs given up since the last progress. */
  blockedLegs: number;
  /** Searches in a row that found no way. */
  emptyPlans: number;
  /** @internal Times since the last progress that other characters have held it up for a whole watch. */
  jams: number;
  /** @internal */
  readonly waypoint: Vec3;
  /** @internal The least metres to the waypoint, and the fewest portals left, so far. */
  best: number;
  /** @internal */
  fewestPortals: number;
  /** @internal Whether it has made no progress since it was last sent home. */
  wasRescued: boolean;
}

/** @internal How it is getting round others. Velocities are in metres per second. */
export interface Dodge {
  /** `bend` scales and turns the velocity that its path asks for. `yield` replaces it with `intent`. */
  kind: "none" | "bend" | "yield";
  along: number;
  across: number;
  /** The velocity that it would like others to make room for. */
  readonly intent: Vec3;
  /** The higher has the right of way. One that yields borrows the rank of whom it yields to, through `hops` bodies. */
  rank: number;
  hops: number;
  /** Whether even those who stand still should make room. */
  insists: boolean;
  /** Whether anyone has stood in its way since its last progress, and whether one of them has taken its place. */
  isHeldUp: boolean;
  isPlaceTaken: boolean;
  /** Where it is going, or belongs. */
  readonly place: Vec3;
  /** The crowd's tick at which to go back to `place`, or 0. */
  returnTick: number;
  /** The crowd's tick until which it waits for others to pass. */
  holdTick: number;
  /** Whether the crowd has turned its character's `pushesSoftly` on. */
  squeezes: boolean;
}

/** Everything about an NPC that affects its next tick, besides its character, settings and patrol. */
export interface NpcState {
  activity: Activity;
  /** The id of the character that it sees, chases, follows, flees or interacts with, or 0. */
  target: number;
  /** Where it last saw its target. */
  readonly lastSeen: Vec3;
  /** The middle of its wandering, and where a rescue puts it. */
  readonly home: Vec3;
  /** The index of the point of its patrol that it is making for. */
  patrolIndex: number;
  /** How many decisions it has made. */
  decisions: number;
  readonly leg: Leg;
  readonly progress: Progress;
  readonly corridor: Corridor;
  /** @internal */
  readonly dodge: Dodge;
  /** @internal The crowd's tick at which a pause or a search ends. */
  waitTick: number;
  /** @internal Whether its spawn has been checked. */
  isGrounded: boolean;
  /** @internal Whether the crowd wrote its input in the last tick. */
  isSteered: boolean;
  /** @internal Those of its character, when last looked at. */
  teleports: number;
  /** @internal */
  readonly random: Random;
}

export interface Npc {
  readonly character: Character;
  /** Read-only: change them with `configureNpc`. */
  settings: Readonly<NpcSettings>;
  /** The points that it walks round when it has nothing else to do. Change them with `configureNpc`. */
  patrol: readonly Readonly<Vec3>[];
  readonly state: NpcState;
  /** @internal */
  readonly clearance: Clearance;
}

export interface Crowd {
  readonly world: World;
  /** Null until `setNavigation` gives it one. */
  navigation: Navigation | null;
  settings: Readonly<CrowdSettings>;
  /** In the order of their characters' ids. */
  readonly npcs: Npc[];
  /** How many times it has been stepped. */
  tick: number;
  /** Seconds for which it was stepped with no navigation. */
  navigationWait: number;
  /** @internal */
  seed: number;
  /** @internal It keeps removed ones, so that a restore can bring the same handles back. */
  readonly byCharacter: WeakMap<Character, Npc>;
  /** @internal */
  teams: WeakMap<Character, string>;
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

export function createNpcState(seed: number, id: number): NpcState {
  return {
    activity: "idle",
    target: 0,
    lastSeen: vec3(),
    home: vec3(),
    patrolIndex: 0,
    decisions: 0,
    leg: {
      outcome: "none",
      destination: vec3(),
      gait: "idle",
      path: "none",
      within: 0,
      plan: "done",
      planned: vec3(),
      isStray: false,
      isReturn: false,
    },
    progress: {
      stalls: 0,
      blockedLegs: 0,
      emptyPlans: 0,
      jams: 0,
      waypoint: vec3(),
      best: 0,
      fewestPortals: 0,
      wasRescued: false,
    },
    corridor: createCorridor(),
    dodge: {
      kind: "none",
      along: 1,
      across: 0,
      intent: vec3(),
      rank: 0,
      hops: 0,
      insists: false,
      isHeldUp: false,
      isPlaceTaken: false,
      place: vec3(),
      returnTick: 0,
      holdTick: 0,
      squeezes: false,
    },
    waitTick: 0,
    isGrounded: false,
    isSteered: false,
    teleports: 0,
    random: { seed: scramble(scramble(seed) + id) | 0 },
  };
}

export function checkCrowd(caller: string, crowd: Crowd): void {
  if (!crowd?.byCharacter) throw new TypeError(`${caller}: expected a crowd from createCrowd, got ${show(crowd)}.`);
}

export function checkNpc(caller: string, crowd: Crowd, npc: Npc): void {
  checkCrowd(caller, crowd);
  if (npc && crowd.byCharacter.get(npc.character) === npc && !npc.character.isRemoved) return;
  throw new RangeError(`${caller}: that is not an NPC of this crowd. Pass what spawnNpc returned. Was it removed?`);
}

/** The NPC whose body this is, or null. */
export function findNpc(crowd: Crowd, character: Character): Npc | null {
  return crowd.byCharacter.get(character) ?? null;
}

/** The gait to show. It is idle whenever the body is not really moving, so nobody walks on the spot. */
export function getGait(crowd: Crowd, { character, state }: Npc): Gait {
  if (character.state.smoothSpeed < crowd.settings.moveEpsilon) return "idle";
  return state.dodge.kind === "yield" ? "walk" : state.leg.gait;
}
