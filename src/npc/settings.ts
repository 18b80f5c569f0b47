import { checkVec3, MAX_COORDINATE, show } from "../base/check.ts";
import { oneOf } from "../base/kinds.ts";
import type { OptionTable, Range } from "../base/options.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";
import { MAX_SPEED } from "../character/settings.ts";

/** How an NPC behaves. */
export interface NpcSettings {
  /** Only an aggressive NPC ever chases. Default "passive". */
  behaviour: "passive" | "aggressive";
  /** Whether an aggressive NPC chases what it sees, without being provoked. Default false. */
  aggroOnSight: boolean;
  /** Whether a passive NPC runs from aggressive ones of other teams that it sees. Default false. */
  fleeOnSight: boolean;
  /** Whether it wanders round its home when it has no order and no patrol. Default false. */
  wanderWhenIdle: boolean;
  /** Whether it steers round other characters. Default true. */
  avoids: boolean;
  /** Whether it steps aside for NPCs that it holds up. Default true. */
  givesWay: boolean;
  /** Metres per second when it wanders, patrols or searches. Default 1.5. */
  walkSpeed: number;
  /** Metres per second when it chases or flees. Default 4. */
  runSpeed: number;
  /** Metres that it can see. Default 15. */
  sightRange: number;
  /** The whole horizontal field of view, in degrees. Default 120. */
  sightDegrees: number;
  /** Metres from home within which it wanders. Default 8. */
  wanderRadius: number;
  /** The fewest seconds that it pauses after each leg of a wander. Default 1. */
  minPause: number;
  /** The most seconds that it pauses after each leg of a wander. Default 3. */
  maxPause: number;
  /** Seconds that it pauses at each point of a patrol. Default 0. */
  patrolPause: number;
  /** Metres, centre to centre, at which it halts from whom it chases. Default 1. */
  stopDistance: number;
  /** Metres at which it halts from whom it follows. Default 2. */
  followDistance: number;
  /** Metres from a threat at which it stops fleeing. Default 12. */
  fleeDistance: number;
  /** Seconds for which it searches after losing sight of its target. Default 5. */
  searchTime: number;
  /** Metres within which a character can interact with it. Default 2. */
  interactionRange: number;
}

/** What all the NPCs of a crowd share. */
export interface CrowdSettings {
  /** Decisions a second, for each NPC. Default 10. */
  decisionRate: number;
  /** Polygons that path searches may look at in one tick, for each 1,000 NPCs in a crowd of more. Default 2,000. */
  searchBudget: number;
  /** Metres per second below which the gait is idle. Default 0.15. */
  moveEpsilon: number;
  /** Metres nearer to the waypoint that count as progress. Default 0.05. */
  minProgress: number;
  /** Decisions without progress after which a leg is blocked. Infinity switches the watchdog off. Default 15. */
  noProgress: number;
  /** Blocked legs in a row that end an order, or bring a rescue. Default 3. */
  blockedLimit: number;
  /** Searches in a row that find no way, and so bring a rescue. Default 3. */
  emptyPlanLimit: number;
  /** Seconds between records of the trace. Default 2. */
  traceEvery: number;
}

export function createNpcSettings(): NpcSettings {
  return {
    behaviour: "passive",
    aggroOnSight: false,
    fleeOnSight: false,
    wanderWhenIdle: false,
    avoids: true,
    givesWay: true,
    walkSpeed: 1.5,
    runSpeed: 4,
    sightRange: 15,
    sightDegrees: 120,
    wanderRadius: 8,
    minPause: 1,
    maxPause: 3,
    patrolPause: 0,
    stopDistance: 1,
    followDistance: 2,
    fleeDistance: 12,
    searchTime: 5,
    interactionRange: 2,
  };
}

export function createCrowdSettings(): CrowdSettings {
  return {
    decisionRate: 10,
    searchBudget: 2000,
    moveEpsilon: 0.15,
    minProgress: 0.05,
    noProgress: 15,
    blockedLimit: 3,
    emptyPlanLimit: 3,
    traceEvery: 2,
  };
}

const FINITE: Range = [0, MAX_COORDINATE];
const SPEED = "(move|max|maxWalk)?Speed";

/** Their defaults are in `createNpcSettings`, whose literal keeps them quick to read. */
export const NPC_SETTINGS: OptionTable<NpcSettings> = {
  behaviour: {
    check: oneOf("passive", "aggressive"),
    aka: "aggressive",
    hint: 'It is "passive" or "aggressive".',
  },
  aggroOnSight: { aka: "(attack|chase)OnSight" },
  fleeOnSight: {},
  wanderWhenIdle: {},
  avoids: { aka: "(obstacle|useRVO)?Avoidance(Enabled|Type)?" },
  givesWay: {},
  walkSpeed: { range: [0, MAX_SPEED], aka: SPEED },
  runSpeed: { range: [0, MAX_SPEED], aka: `${SPEED}|chaseSpeed` },
  sightRange: { range: [0, Infinity], aka: "(sight|view|vision|detection|aggro)(Radius|Range|Distance)" },
  sightDegrees: {
    range: [0, 360],
    aka: "fov|fieldOfView|(sight|view|vision)Angle|peripheralVisionAngle.*",
    hint: "It is the whole angle, in degrees.",
  },
  wanderRadius: { range: FINITE, aka: "(wander|roam)(Radius|Range|Distance)" },
  minPause: { range: FINITE },
  maxPause: { range: FINITE },
  patrolPause: { range: FINITE, aka: "(patrol)?WaitTime" },
  stopDistance: { range: FINITE, aka: "stoppingDistance|acceptanceRadius|targetDesiredDistance" },
  followDistance: { range: FINITE },
  fleeDistance: { range: FINITE, aka: "panicDistance" },
  searchTime: { range: [0, Infinity], aka: "memorySpan" },
  interactionRange: { range: FINITE, aka: "interact(ion)?(Radius|Range|Distance)" },
};

/** Their defaults are in `createCrowdSettings`. */
export const CROWD_SETTINGS: OptionTable<CrowdSettings> = {
  decisionRate: { range: [0.1, 1000], aka: "(tick|think|update)Rate|fps" },
  searchBudget: { range: [1, Infinity], aka: "maxIterations|pathfindingIterationsPerFrame" },
  moveEpsilon: { range: FINITE },
  minProgress: { range: FINITE },
  noProgress: { range: [1, Infinity] },
  blockedLimit: { range: [1, Infinity] },
  emptyPlanLimit: { range: [1, Infinity] },
  traceEvery: { range: FINITE },
};

export function copyRoute(caller: string, route: readonly Readonly<Vec3>[]): Vec3[] {
  if (!Array.isArray(route)) throw new TypeError(`${caller}: patrol must be a list of points, got ${show(route)}.`);
  return route.map((point, i) => {
    checkVec3(`${caller}: patrol[${i}]`, point);
    return copyVec3(vec3(), point);
  });
}
