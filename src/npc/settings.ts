import { checkOptions, checkRange, checkVec3, MAX_COORDINATE, show } from "../base/check.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";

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

const RANGES: Record<string, readonly [low: number, high: number]> = {
  walkSpeed: [0, 1000],
  runSpeed: [0, 1000],
  sightRange: [0, Infinity],
  sightDegrees: [0, 360],
  searchTime: [0, Infinity],
  decisionRate: [0.1, 1000],
  searchBudget: [1, Infinity],
  noProgress: [1, Infinity],
  blockedLimit: [1, Infinity],
  emptyPlanLimit: [1, Infinity],
};

function checkSetting(name: string, key: string, value: unknown, old: unknown): void {
  if (typeof old === "number") {
    const [low, high] = RANGES[key] ?? [0, MAX_COORDINATE];
    checkRange(name, value, low, high, `Leave it out to keep ${old}.`);
  } else if (typeof old === "boolean") {
    if (typeof value !== "boolean") throw new TypeError(`${name} must be true or false, got ${show(value)}.`);
  } else if (value !== "passive" && value !== "aggressive") {
    throw new RangeError(`${name} must be "passive" or "aggressive", got ${show(value)}.`);
  }
}

/** Writes into `settings` those of `changes` that it has a key for, each one checked. */
export function fillSettings<Settings extends object>(caller: string, settings: Settings, changes: object): Settings {
  for (const key in settings) {
    const value = (changes as Settings)[key];
    if (value === undefined) continue;
    checkSetting(`${caller}: ${key}`, key, value, settings[key]);
    settings[key] = value;
  }
  return settings;
}

/** Throws unless `options` is an object with no misspelling of the known keys, which would be ignored. */
export function checkKeys(caller: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${caller}: options must be an object, got ${show(options)}.`);
  }
  checkOptions(caller, options, known);
}

export function copyRoute(caller: string, route: readonly Readonly<Vec3>[]): Vec3[] {
  if (!Array.isArray(route)) throw new TypeError(`${caller}: patrol must be a list of points, got ${show(route)}.`);
  return route.map((point, i) => {
    checkVec3(`${caller}: patrol[${i}]`, point);
    return copyVec3(vec3(), point);
  });
}
