import { checkFunction, isObject, refuse } from "../base/kinds.ts";
import { type OptionTable, readOptions } from "../base/options.ts";
import { checkUp } from "../base/up.ts";
import type { CharacterSettings, Feature, LevelContents, Vec3, World } from "../index.ts";
import { findSpawn } from "../level/survey/find-spawn.ts";
import type { Spot } from "../level/survey/floors.ts";
import { fromUpright, toUpright } from "../npc/upright/frame.ts";
import { type Bot, createBot, type Recipe } from "./bots/bot.ts";
import { findFeature } from "./bots/features.ts";
import { DEFAULT_BUDGET, explore } from "./explore.ts";
import { type BaselineEntry, checkBaseline, markAccepted } from "./findings/baseline.ts";
import { type Finding, isFailure } from "./findings/finding.ts";
import { finishFindings } from "./findings/finish.ts";
import { findUnreachableFloors, listMissedFloors, type Survey, surveyLevel } from "./findings/floors.ts";
import { findLeaks } from "./findings/leaks.ts";
import { type AuditSpawn, dropSpawn, findBadSpawns, findUnreachableMarks } from "./findings/marks.ts";
import { mergeNearMisses } from "./findings/near-misses.ts";
import { findFlickers, mergeMissingPortals } from "./findings/rooms.ts";
import { findTraps } from "./findings/traps.ts";
import { findFrameFaults } from "./findings/units.ts";
import { createGraph, measureArea } from "./graph.ts";
import { countCores, createPool, type Pool } from "./pool.ts";
import { drawPlan, type Plan } from "./report/plan.ts";
import type { Search } from "./search.ts";

/** What `loadLevel` gives, or a level made in code. */
export interface AuditLevel extends LevelContents {
  /** Where the bots start, the player's first. By default one is found, as `loadLevel` finds it. */
  spawns?: readonly AuditSpawn[];
}

/** For `auditLevel`. */
export interface AuditOptions {
  /** The character's settings, with those of its features. Default: as for `spawnCharacter`. */
  settings?: Partial<CharacterSettings> & Record<string, number | boolean | undefined>;
  /** Built-in features, or their names. `swim` and `climb` are added if the level has water or ladders. Default none. */
  features?: readonly (Feature | string)[];
  /** The path (in a browser, the URL) of a module that exports the game's own `features`, a default function(world), or both. Default none. */
  setup?: string;
  /** Metres per second squared. Default 20. */
  gravity?: number;
  /** Ticks a second. Default 60. */
  tickRate?: number;
  /** The `up` that the game gives `createWorld`. Default +y. */
  worldUp?: Readonly<Vec3>;
  /** Steps after which no more work is started, and the audit fails. Default 12 million. */
  budget?: number;
  /** For roaming. Default 1. */
  seed?: number;
  /** How many threads to use, this one included. Default: one a core, and in a browser one. The result is the same. */
  threads?: number;
  /** Findings to accept, such as those of an earlier audit. Default none. */
  baseline?: readonly BaselineEntry[];
  /** The scale that the level was loaded with, so that the flag that a finding suggests is right. Default 1. */
  scale?: number;
  /** The up axis that it was loaded with, for the same purpose. Default "y". */
  up?: "y" | "z";
  /** Called after each batch of moves. */
  onProgress?(progress: Pick<Coverage, "steps" | "budget" | "places">): void;
}

/** How much of a level an audit saw. */
export interface Coverage {
  /** False if the budget ran out while there was more to try. */
  complete: boolean;
  /** How many steps the bots took. */
  steps: number;
  /** How many they were allowed. */
  budget: number;
  /** How long those steps would take to play. */
  seconds: number;
  /** How many standing places were found. */
  places: number;
  /** The square metres that those cover. */
  area: number;
  /** The share of the level's floor that was reached, from 0 to 1. */
  share: number;
  /** How many stunts were left untried, because they had used their share of the budget. */
  skippedStunts: number;
}

/** What the audits of a level and of a tile map have in common. */
export interface AuditResult {
  /** Whether the bots finished within the budget, and found no error that the baseline does not accept. */
  passed: boolean;
  /** The one that roaming used. */
  seed: number;
  /** Where the bots started. */
  spawns: AuditSpawn[];
  /** How much they saw. */
  coverage: Coverage;
  /** The gravest first. */
  findings: Finding[];
}

/** What `auditLevel` found. */
export interface Audit extends AuditResult {
  /** @internal */
  plan: Plan;
}

const MAX_THREADS = 256;

const AUDIT_OPTIONS = {
  settings: {
    default: {},
    check: checkSettings,
    aka: "character|agent|radius|height|stepHeight|maxSlopeDegrees|speed|jumpSpeed",
    hint: "A character's settings go inside it.",
  },
  features: { default: [] },
  setup: {},
  gravity: {},
  tickRate: { aka: "fps" },
  worldUp: { check: checkUp, aka: "upVector|upDirection" },
  budget: { default: DEFAULT_BUDGET, range: [1, Infinity], aka: "(max)?Steps", hint: "It counts steps." },
  seed: { default: 1, range: [0, 0xffff_ffff], aka: "randomSeed" },
  threads: { range: [1, MAX_THREADS], aka: "workers|jobs|concurrency" },
  baseline: { default: [] },
  scale: { default: 1 },
  up: { default: "y", aka: "upAxis" },
  onProgress: { check: checkFunction, aka: "progress" },
} satisfies OptionTable<AuditOptions>;

function createSearch(
  bot: Bot,
  { spots, spacing }: Survey,
  pool: Pool,
  budget: number,
  onProgress: AuditOptions["onProgress"],
): Search {
  const search: Search = {
    ...createGraph(bot, spots.length * spacing * spacing),
    pool,
    falls: [],
    drafts: [],
    searched: new Set(),
    tried: new Set(),
    expanded: 0,
    steps: 0,
    stuntSteps: 0,
    skippedStunts: 0,
    budget,
    limit: budget,
    onBatch: () => onProgress?.({ steps: search.steps, budget, places: search.places.length }),
  };
  return search;
}

function listSpawns({ spawns = [] }: AuditLevel, { soup }: Survey, world: World): AuditSpawn[] {
  // A loader's guess takes y for up.
  const given = spawns.filter(({ marked = true }) => marked || world.up.y === 1);
  if (given.length > 0) return given.map(({ name, position, marked = true }) => ({ name, position, marked }));
  const position = findSpawn(soup);
  if (!position) throw new RangeError("auditLevel: no floor has room to stand on. Give the level `spawns`.");
  return [{ name: "spawn", position: fromUpright(world, position), marked: false }];
}

/** Only its kind: which names it may have depends on the features. */
function checkSettings(name: string, settings: unknown): void {
  if (!isObject(settings)) refuse(name, "an object such as { radius: 0.5 }", settings);
}

function measureCoverage(search: Search, survey: Survey, missed: Spot[], complete: boolean): Coverage {
  const { bot, steps, budget, places, skippedStunts } = search;
  const area = measureArea(search, places);
  const missedArea = missed.length * survey.spacing * survey.spacing;
  return {
    complete,
    steps,
    budget,
    seconds: Math.round(steps / bot.world.tickRate),
    places: places.length,
    area: Math.round(area),
    share: area / (area + missedArea || 1),
    skippedStunts,
  };
}

/** Explores a level with bots, and reports where players would fall out, get stuck or be kept out. */
export async function auditLevel(level: AuditLevel, options: AuditOptions = {}): Promise<Audit> {
  const given = readOptions("auditLevel", options, AUDIT_OPTIONS);
  const { settings, setup, gravity, tickRate, seed, baseline, scale, up, budget } = given;
  const { threads = Math.min(countCores(), MAX_THREADS) } = given;
  checkBaseline(baseline);
  const features = given.features.map((feature) => findFeature(feature).name);
  const recipe: Recipe = { level, settings, features, setup, gravity, tickRate, up: given.worldUp, seed };
  const bot = await createBot(recipe);
  const survey = surveyLevel(bot);
  const search = createSearch(bot, survey, createPool(bot, recipe, threads), budget, options.onProgress);
  const spawns = listSpawns(level, survey, bot.world);
  const starts = spawns.map((spawn) => dropSpawn(search, { ...spawn, position: toUpright(bot.world, spawn.position) }));
  const complete = await explore(search, starts, survey).finally(search.pool.close);

  const floors = listMissedFloors(search, survey);
  const drafts = [
    ...findBadSpawns(search, starts, survey),
    ...findFrameFaults(bot, survey, scale, up),
    ...findLeaks(search, survey),
    ...findTraps(search, starts),
    ...findUnreachableMarks(search, starts, complete),
    ...(complete ? findUnreachableFloors(search, floors, survey) : []),
    ...mergeNearMisses(search.drafts),
    ...mergeMissingPortals(bot, search.drafts),
    ...findFlickers(bot),
  ];
  const sightings = finishFindings(bot, drafts, starts[0].position);
  const findings = sightings.map(({ finding }) => finding);
  markAccepted(findings, baseline, bot.spacing);
  return {
    passed: complete && !findings.some(isFailure),
    seed,
    spawns,
    coverage: measureCoverage(search, survey, floors.flat(), complete),
    findings,
    plan: drawPlan(search, survey, floors.flat(), starts, sightings),
  };
}
