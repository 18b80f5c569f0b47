import { checkFunction, isObject, refuse } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { createGrid } from "../../grid/grid.ts";
import { firstArea, placeOfCell } from "../../grid/maps/places.ts";
import { WALKER_SETTINGS, type WalkerSettings } from "../../grid/settings.ts";
import type { Grid } from "../../grid/types.ts";
import { spawnWalker } from "../../grid/walker.ts";
import type { TileMap } from "../../tilemap/types.ts";
import type { AuditResult } from "../audit.ts";
import { type BaselineEntry, checkBaseline } from "../findings/baseline.ts";
import { isFailure } from "../findings/finding.ts";
import { finishFindings, listFloors, markAccepted, toPosition } from "./findings/finish.ts";
import { createChart } from "./graph/chart.ts";
import { createGraph, type TileGraph } from "./graph/graph.ts";
import { listGoals, wireWarps } from "./marks/goals.ts";
import { listMarks, type Mark } from "./marks/marks.ts";
import { orderSpawns } from "./marks/spawns.ts";
import { drawTilePlan, type TilePlan } from "./report/plan.ts";
import { surveyMap } from "./survey.ts";

/** The settings of a walker that decide where it can go. */
export type TileAuditSettings = Partial<Pick<WalkerSettings, "directions" | "cutCorners" | "footprint" | "ignores">>;

/** For `auditTileMap`. */
export interface TileAuditOptions {
  /** The walker's. Default: as for `spawnWalker`. */
  settings?: TileAuditSettings;
  /** Does to the grid what the game does, such as `setWarp`, `setTile` and `addMap`. It must not advance it. Default none. */
  setup?(grid: Grid, map: TileMap): unknown;
  /** Steps to try, after which the audit fails. Default 80 million, which covers 4,096 x 4,096 plain tiles. */
  budget?: number;
  /** Findings to accept, such as those of an earlier audit. Default none. */
  baseline?: readonly BaselineEntry[];
}

/** What `auditTileMap` found. Its positions are a column, a row and the number of a layer, and its areas are in tiles. */
export interface TileAudit extends AuditResult {
  /** @internal */
  plan: TilePlan;
}

const { directions, cutCorners, footprint, ignores } = WALKER_SETTINGS;
const SETTINGS = { directions, cutCorners, footprint, ignores } satisfies OptionTable<TileAuditSettings>;

const TILE_AUDIT_OPTIONS = {
  settings: {
    default: {},
    check: checkSettings,
    aka: "walker|character|directions|cutCorners|footprint|ignores",
    hint: "A walker's settings go inside it.",
  },
  setup: { check: checkFunction, aka: "warps" },
  budget: { default: 80_000_000, range: [1, Infinity], aka: "(max)?Steps", hint: "It counts steps." },
  baseline: { default: [] },
} satisfies OptionTable<TileAuditOptions>;

function checkSettings(name: string, settings: unknown): void {
  if (!isObject(settings)) refuse(name, "an object such as { directions: 8 }", settings);
  readOptions(name, settings, SETTINGS);
  const known = Object.keys(SETTINGS);
  const other = Object.keys(settings).find((key) => !known.includes(key));
  if (other)
    throw new TypeError(`${name}: ${other} has no say in where a walker can go. Choose from ${known.join(", ")}.`);
}

function prepare(map: TileMap, marks: readonly Mark[], settings: TileAuditSettings, budget: number): TileGraph {
  const grid = createGrid(map);
  const marked = [map.spawn, ...marks.flatMap(({ tiles, target }) => (target ? [target, ...tiles] : tiles))];
  const graph = createGraph(grid, spawnWalker(grid, settings), createChart(map, firstArea(grid), marked), budget);
  wireWarps(graph, marks);
  return graph;
}

/** Tries every step on a tile map by the grid's own rules, to find what cannot be reached and what traps a walker. */
export async function auditTileMap(map: TileMap, options: TileAuditOptions = {}): Promise<TileAudit> {
  if (!isObject(map) || !("drawLayers" in map))
    refuse("auditTileMap: map", "what `await loadTileMap(file)` gives", map);
  if (map.stream) throw new TypeError("auditTileMap: this world is streamed. Load it whole, with { stream: false }.");
  const { settings, setup, budget, baseline } = readOptions("auditTileMap", options, TILE_AUDIT_OPTIONS);
  checkBaseline(baseline, "auditTileMap");
  const marks = orderSpawns(map, listMarks(map));
  const graph = prepare(map, marks, settings, budget);
  const { grid, walker } = graph;
  await setup?.(grid, map);

  const survey = surveyMap(graph, map, listGoals(graph, marks));
  const floors = listFloors(grid);
  const places = survey.spawns.map(({ cell }) => placeOfCell(grid.terrain, cell));
  const findings = finishFindings(grid, survey.drafts, places[0]);
  markAccepted(findings, baseline);
  const { complete, area, share } = survey;
  const { steps } = graph;
  const spawns = survey.spawns.map(({ name, marked }, i) => ({
    name,
    position: toPosition(floors, places[i]),
    marked,
  }));
  const seconds = Math.round(steps * walker.settings.stepTime);
  return {
    passed: complete && !findings.some(isFailure),
    seed: 1,
    spawns,
    coverage: { complete, steps, budget, seconds, places: area, area, share, skippedStunts: 0 },
    findings,
    plan: drawTilePlan(graph, survey, findings, spawns),
  };
}
