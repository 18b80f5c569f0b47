import { checkRange, checkVec3, MAX_COORDINATE, show } from "../math/check.ts";
import { copyVec3, type Vec3, vec3 } from "../math/vector.ts";

/** How an NPC behaves. Lengths are in metres and times in seconds. */
export interface NpcSettings {
  /** Only an aggressive NPC ever chases. */
  behaviour: "passive" | "aggressive";
  /** Whether an aggressive NPC chases what it sees, without being provoked. */
  aggroOnSight: boolean;
  /** Whether a passive NPC runs from aggressive ones of other teams that it sees. */
  fleeOnSight: boolean;
  wanderWhenIdle: boolean;
  /** Whether it steers round other characters. */
  avoids: boolean;
  /** Whether it steps aside for NPCs that it holds up. */
  givesWay: boolean;
  /** Metres per second. */
  walkSpeed: number;
  /** Metres per second. */
  runSpeed: number;
  sightRange: number;
  /** The whole horizontal field of view. */
  sightDegrees: number;
  /** How far from home it wanders. */
  wanderRadius: number;
  /** The pause after each leg of a wander is between these two. */
  minPause: number;
  maxPause: number;
  /** The pause at each point of a patrol. */
  patrolPause: number;
  /** How near it comes to whom it chases, centre to centre. */
  stopDistance: number;
  /** How near it comes to whom it follows. */
  followDistance: number;
  /** How far it flees. */
  fleeDistance: number;
  /** How long it searches after losing sight of its target. */
  searchTime: number;
  interactionRange: number;
}

/** What all the NPCs of a crowd share. */
export interface CrowdSettings {
  /** Decisions a second, for each NPC. */
  decisionRate: number;
  /** Polygons that path searches may look at in one tick. */
  searchBudget: number;
  /** Metres per second below which the gait is idle. */
  moveEpsilon: number;
  /** Metres nearer to the waypoint that count as progress. */
  minProgress: number;
  /** Decisions without progress after which a leg is blocked. Infinity switches the watchdog off. */
  noProgress: number;
  /** Blocked legs in a row that end an order, or bring a rescue. */
  blockedLimit: number;
  /** Searches in a row that find no way, and so bring a rescue. */
  emptyPlanLimit: number;
  /** Seconds between records of the trace. */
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

/** Throws unless `options` is an object with none but the known keys, since a misspelt one would be ignored. */
export function checkKeys(caller: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${caller}: options must be an object, got ${show(options)}.`);
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw new RangeError(`${caller}: there is no option ${show(unknown)}, only ${known.join(", ")}.`);
}

export function copyRoute(caller: string, route: readonly Readonly<Vec3>[]): Vec3[] {
  if (!Array.isArray(route)) throw new TypeError(`${caller}: patrol must be a list of points, got ${show(route)}.`);
  return route.map((point, i) => {
    checkVec3(`${caller}: patrol[${i}]`, point);
    return copyVec3(vec3(), point);
  });
}
