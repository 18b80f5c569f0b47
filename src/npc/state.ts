// What an NPC remembers from one tick to the next. Saves name each field, so a field whose meaning changes is renamed.
import { type Random, scramble } from "../base/random.ts";
import { type Vec3, vec3 } from "../base/vector.ts";
import { type Corridor, createCorridor } from "./navigation/paths/corridor.ts";
import type { PathStatus } from "./navigation/paths/search.ts";

/** How an NPC is moving, for choosing its animation. */
export type Gait = "idle" | "walk" | "run";

/** What an NPC is doing. `go`, `follow`, `flee` and `interact` are orders, which its own brain leaves alone. */
export type Activity = "idle" | "wander" | "patrol" | "chase" | "search" | "go" | "follow" | "flee" | "interact";

/**
 * How a `sendNpcTo` ended.
 * - `arrived`: it is there.
 * - `crowded`: it is as near as it can get, because others stand there.
 * - `nearest`: there is no way there, and it went as near as it could.
 * - `noPath`: there is no way there, nor any nearer.
 * - `offMesh`: it, or where it was sent, is not near anywhere walkable.
 * - `blocked`: there is a path, but the body made no progress along it.
 * - `cancelled`: it was stopped, or given an order of another kind.
 */
export type OrderResult = "arrived" | "crowded" | "nearest" | "noPath" | "offMesh" | "blocked" | "cancelled";

/** How the last leg ended, or that it has not. */
export type LegStatus = "none" | "underWay" | Exclude<OrderResult, "cancelled">;

/** A try at a door or a lift that game code moves, by one who has no path. */
interface GateAttempt {
  phase: "none" | "approach" | "enter" | "ride";
  /** Its id. */
  mesh: number;
  isLift: boolean;
  /** The other side of a door, or the middle of a lift. */
  readonly far: Vec3;
  /** Seconds for which it has kept still while the NPC waited. */
  stillSeconds: number;
  /** The gates that it has set off for, and the ids of those that it has given up on. */
  attempts: number;
  readonly shunned: number[];
}

/** One walk to one place. */
export interface Leg {
  status: LegStatus;
  readonly destination: Vec3;
  /** The gait that it means to have. `getGait` gives the one to show. */
  gait: Gait;
  /** What the last search found. */
  path: PathStatus | "none";
  /** Metres from the destination at which it halts. */
  within: number;
  plan: "done" | "wanted" | "queued";
  /** The destination as it was when the last search began. */
  readonly planned: Vec3;
  /** Whether the body is off the mesh, and making straight for `progress.waypoint` on it. */
  isStray: boolean;
  /** Ticks for which it has waited on a platform, or 0 if it is not on one. */
  rideTicks: number;
  /** Seconds for which it has waited for a way to open. */
  doorSeconds: number;
  /** @internal */
  readonly gate: GateAttempt;
  /** Whether it is only going back to where it stood before it gave way. */
  isReturn: boolean;
  /** That of the world's obstacles when its path was last checked against them. */
  obstacleVersion: number;
  /** x, y and z of each place where it was held up for long. */
  readonly blockages: number[];
  /** The same for the end of each link that it keeps failing to cross. */
  readonly failedLinks: number[];
  /** The world's tick at which it came to a ladder, or `UNMEASURED`. */
  ladderTick: number;
  /** Whether it is waiting for its turn there. */
  isQueuing: boolean;
}

/** What the watchdog knows. */
export interface Progress {
  /** Decisions since the last progress on this leg. */
  stalls: number;
  /** Legs given up since it last gained new ground. */
  blockedLegs: number;
  /** Tries at links that have failed since then. */
  linkFailures: number;
  /** Searches in a row that found no way. */
  emptyPlans: number;
  /** Times since the last progress that other characters have held it up for a whole watch. */
  jams: number;
  /** The same at one place, whatever its progress, and that place. */
  jamsHere: number;
  readonly jammedAt: Vec3;
  readonly waypoint: Vec3;
  /** The least metres to the waypoint, and the fewest portals left, so far. */
  best: number;
  fewestPortals: number;
  /** Metres that it gained on the waypoints of earlier paths, too few as yet to count as progress. */
  credit: number;
  /** Whether it has made no progress since it was last sent home. */
  wasRescued: boolean;
  /** Metres of path from the waypoint to the destination. */
  beyond: number;
  readonly pacing: Pacing;
}

/** Metres of path that were left, on the way to one destination. */
export interface Pacing {
  /** The least so far, or `UNMEASURED`. */
  least: number;
  /** The most since then. */
  most: number;
  /** At the last decision. */
  last: number;
  /** How many it has walked since the least, all of them over ground that it had already gained. */
  retraced: number;
}

/** Marks a distance that is yet to be measured. */
export const UNMEASURED = -1;

/** How it is getting round others. Velocities are in metres per second. */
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
  /** The side, 1 or -1, on which it is going round a group that will not make room, or 0. */
  detourSide: number;
  /** The crowd's tick until which it keeps to that side. */
  detourTick: number;
}

/** On a straight stretch, the `input.move` that it keeps to for a few more ticks. */
export interface Cruise {
  ticks: number;
  x: number;
  z: number;
}

/** Everything about an NPC that affects its next tick, besides its character, settings and patrol. */
export interface NpcState {
  /** What it is doing. */
  activity: Activity;
  /** How its last `sendNpcTo` ended. Null before the first, and while it is on its way. */
  result: OrderResult | null;
  /** The id of the character that it sees, chases, follows, flees or interacts with, or 0. */
  target: number;
  /** Whether it is chasing, and has come within `stopDistance` of its target or is touching it. */
  hasCaught: boolean;
  /** Where it last saw its target. */
  readonly lastSeen: Vec3;
  /** The middle of its wandering, and where a rescue puts it. It starts as its spawn, and the game may change it. */
  readonly home: Vec3;
  /** The index of the point of its patrol that it is making for. */
  patrolIndex: number;
  /** How many decisions it has made. */
  decisions: number;
  /** @internal */
  readonly leg: Leg;
  /** @internal */
  readonly progress: Progress;
  /** @internal */
  readonly corridor: Corridor;
  /** @internal */
  readonly dodge: Dodge;
  /** @internal */
  readonly cruise: Cruise;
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

export function createNpcState(seed: number, id: number): NpcState {
  return {
    activity: "idle",
    result: null,
    target: 0,
    hasCaught: false,
    lastSeen: vec3(),
    home: vec3(),
    patrolIndex: 0,
    decisions: 0,
    leg: {
      status: "none",
      destination: vec3(),
      gait: "idle",
      path: "none",
      within: 0,
      plan: "done",
      planned: vec3(),
      isStray: false,
      rideTicks: 0,
      doorSeconds: 0,
      gate: { phase: "none", mesh: 0, isLift: false, far: vec3(), stillSeconds: 0, attempts: 0, shunned: [] },
      isReturn: false,
      obstacleVersion: 0,
      blockages: [],
      failedLinks: [],
      ladderTick: UNMEASURED,
      isQueuing: false,
    },
    progress: {
      stalls: 0,
      blockedLegs: 0,
      linkFailures: 0,
      emptyPlans: 0,
      jams: 0,
      jamsHere: 0,
      jammedAt: vec3(),
      waypoint: vec3(),
      best: 0,
      fewestPortals: 0,
      credit: 0,
      wasRescued: false,
      beyond: 0,
      pacing: { least: UNMEASURED, most: 0, last: 0, retraced: 0 },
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
      detourSide: 0,
      detourTick: 0,
    },
    cruise: { ticks: 0, x: 0, z: 0 },
    waitTick: 0,
    isGrounded: false,
    isSteered: false,
    teleports: 0,
    random: { seed: scramble(scramble(seed) + id) | 0 },
  };
}
