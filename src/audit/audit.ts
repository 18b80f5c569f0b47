import { availableParallelism } from "node:os";
import type { LevelContents } from "../index.ts";
import { checkRange } from "../math/check.ts";
import { type Bot, type BotSettings, createBot, type Recipe } from "./bot.ts";
import { explore } from "./explore.ts";
import { type Finding, isFailure } from "./finding.ts";
import { type Accepted, finishFindings } from "./finish.ts";
import { findUnreachableFloors, listMissedFloors, type Survey, surveyLevel } from "./floors.ts";
import { createGraph, measureArea } from "./graph.ts";
import { guessSpawn } from "./guess-spawn.ts";
import { findLeaks } from "./leaks.ts";
import { type AuditSpawn, dropSpawn, findBuriedSpawns, findUnreachableMarks } from "./marks.ts";
import { mergeNearMisses } from "./near-misses.ts";
import { drawPlan, type Plan } from "./plan.ts";
import { createPool, type Pool } from "./pool.ts";
import { findFlickers, mergeMissingPortals } from "./rooms.ts";
import type { Search } from "./search.ts";
import { findTraps } from "./traps.ts";
import { findFrameFaults } from "./units.ts";

/** What `loadLevel` gives, or a level made in code. With no spawns, one is found by searching the floors. */
export interface AuditLevel extends LevelContents {
  spawns?: readonly AuditSpawn[];
}

export interface AuditOptions {
  /** The character's settings, with those of its features. */
  settings?: BotSettings;
  /** Names from `surefoot/features`. `swim` and `climb` are added if the level has water or ladders. */
  features?: readonly string[];
  /** The path of a module that exports the game's own `features`, a default function(world), or both. */
  setup?: string;
  /** As for `createWorld`. */
  gravity?: number;
  tickRate?: number;
  /** Steps after which no more work is started. Default 12 million. */
  budget?: number;
  /** Default 1. */
  seed?: number;
  /** How many threads to use, this one included. By default, one for each core. It never changes the result. */
  threads?: number;
  /** Findings to accept, such as those of an earlier audit. */
  baseline?: readonly Accepted[];
  /** What the level was loaded with, so that the flag that a finding suggests is right. */
  scale?: number;
  up?: "y" | "z";
  onProgress?(progress: { steps: number; budget: number; places: number }): void;
}

export interface Coverage {
  /** False if the budget ran out while there was more to try. */
  complete: boolean;
  steps: number;
  budget: number;
  /** How long those steps would take to play. */
  seconds: number;
  /** How many standing places were found, and the square metres that they cover. */
  places: number;
  area: number;
  /** The share of the level's floor that was reached, from 0 to 1. */
  share: number;
}

export interface Audit {
  /** Whether there is no error that the baseline does not accept. */
  passed: boolean;
  seed: number;
  /** Where the bots started. */
  spawns: AuditSpawn[];
  coverage: Coverage;
  /** The gravest first. */
  findings: Finding[];
  plan: Plan;
}

export const DEFAULT_BUDGET = 12_000_000;
export const MAX_THREADS = 256;

function createSearch(bot: Bot, pool: Pool, budget: number, onProgress: AuditOptions["onProgress"]): Search {
  const search: Search = {
    ...createGraph(bot),
    pool,
    falls: [],
    triggers: new Set(),
    drafts: [],
    searched: new Set(),
    expanded: 0,
    steps: 0,
    limit: budget,
    onBatch: () => onProgress?.({ steps: search.steps, budget, places: search.places.length }),
  };
  return search;
}

function listSpawns({ spawns = [] }: AuditLevel, bot: Bot, survey: Survey): AuditSpawn[] {
  if (spawns.some(({ marked = true }) => marked))
    return spawns.map(({ name, position }) => ({ name, position, marked: true }));
  return [{ position: guessSpawn(bot, survey, spawns[0]?.position), marked: false }];
}

/** Explores a level with bots, and reports where players would fall out, get stuck or be kept out. Node only. */
export async function auditLevel(level: AuditLevel, options: AuditOptions = {}): Promise<Audit> {
  const {
    settings = {},
    features = [],
    setup,
    gravity,
    tickRate,
    seed = 1,
    baseline = [],
    scale = 1,
    up = "y",
  } = options;
  const { budget = DEFAULT_BUDGET, threads = Math.min(availableParallelism(), MAX_THREADS) } = options;
  checkRange("auditLevel: budget", budget, 1, Infinity, "It counts steps.");
  checkRange("auditLevel: threads", threads, 1, MAX_THREADS);
  checkRange("auditLevel: seed", seed, 0, 0xffff_ffff);
  const recipe: Recipe = { level, settings, features, setup, gravity, tickRate, seed };
  const bot = await createBot(recipe);
  const survey = surveyLevel(bot);
  const search = createSearch(bot, createPool(bot, recipe, threads), budget, options.onProgress);
  const spawns = listSpawns(level, bot, survey);
  const starts = spawns.map((spawn) => dropSpawn(search, spawn));
  const complete = await explore(search, starts, survey, budget).finally(search.pool.close);

  const floors = listMissedFloors(search, survey);
  const drafts = [
    ...findBuriedSpawns(search, starts),
    ...findFrameFaults(bot, survey, scale, up),
    ...findLeaks(search),
    ...findTraps(search, starts),
    ...findUnreachableMarks(search, starts, complete),
    ...(complete ? findUnreachableFloors(floors, survey) : []),
    ...mergeNearMisses(search.drafts),
    ...mergeMissingPortals(search.drafts),
    ...findFlickers(bot),
  ];
  const findings = finishFindings(bot, drafts, baseline);
  const { steps, places } = search;
  const area = measureArea(search, places);
  const missedArea = floors.flat().length * survey.spacing * survey.spacing;
  const coverage = {
    complete,
    steps,
    budget,
    seconds: Math.round(steps / bot.world.tickRate),
    places: places.length,
    area: Math.round(area),
    share: area / (area + missedArea || 1),
  };
  return {
    passed: !findings.some(isFailure),
    seed,
    spawns,
    coverage,
    findings,
    plan: drawPlan(search, survey, floors.flat()),
  };
}
