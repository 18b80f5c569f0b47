import {
  between,
  type Checks,
  count,
  fillOptions,
  finite,
  listOf,
  nullable,
  oneOf,
  shape,
  text,
  whole,
  yesOrNo,
} from "./checks.ts";
import type { Tile } from "./map.ts";
import { checkSprites, type SpriteTable } from "./sprite-table.ts";

export interface Dimensions {
  width: number;
  height: number;
}

/** Whether a diagonal step may pass a corner: never, where one of the two ways round is open, or always. */
export type CornerRule = "never" | "oneSide" | "always";

export interface GridSettings {
  /** The name of the first map, for warps and saves. */
  mapName: string;
  /** Seconds in a tick of the frame scripts and, with `fixedTicks`, of movement. */
  tick: number;
  fixedTicks: boolean;
  /** The most seconds that one call of `advanceGrid` runs. The rest is dropped. */
  catchUp: number;
  /** Seconds a step for walkers that name no speed, and the range that every walker's is clamped to. */
  stepTime: number;
  minStepTime: number;
  maxStepTime: number;
  /** Defaults for walkers. */
  directions: 4 | 8;
  cutCorners: CornerRule;
  wallSlide: boolean;
  /** `tileClass` ignores the flags for sides and exits, and makes tiles of `solidClasses` solid. */
  collision: "flags" | "tileClass";
  solidClasses: readonly number[];
  /** Whether walkers block each other. With `bothTiles`, the tile being left is held until the step ends. */
  blocking: boolean | "bothTiles";
  /** Steps between the members of a party, and the most members. */
  partySpacing: number;
  maxPartySize: number;
  /** Whether the draw offset moves all the time, or once a tick. */
  progress: "smooth" | "quantised";
  /** In pixels, or null for each map's own. */
  tileSize: Dimensions | null;
  /** Pixels added to every projected point. */
  bias: Tile;
  /** In tiles: the camera's view, and how far its target may stray from the middle. */
  view: Dimensions;
  deadZone: Tile;
  sprites: SpriteTable | null;
  /** With a walker's id, this decides where it wanders. */
  seed: number;
}

export interface WalkerSettings {
  /** Seconds for a straight step of one tile. */
  stepTime: number;
  /** In tiles. */
  footprint: Dimensions;
  directions: 4 | 8;
  cutCorners: CornerRule;
  /** Whether held input finds a way along walls and round corners. */
  wallSlide: boolean;
  lockFacing: boolean;
  /** A walker blocks those who do not ignore all of its groups. */
  groups: readonly string[];
  /** Groups of walkers and of tiles that it passes through. */
  ignores: readonly string[];
  /** Passes over walls, ledges, ice and conveyors, though not the map's edge. */
  ignoresTiles: boolean;
  /** Starts no step in the call that reports `reached`, so the game can stop it there. The time is made up later. */
  pauseAtTiles: boolean;
  /** A row of the grid's sprite table. */
  descriptor: number | null;
}

const MAX_FOOTPRINT = 64;
export const MAX_PARTY_SIZE = 256;
export const MIN_STEP_TIME = 1e-6;
export const MAX_STEP_TIME = 1e6;
/** Seconds. Times this close are the same time. */
export const INSTANT = 1e-9;

export const spacing = whole(1, 64);
const stepTime = between(MIN_STEP_TIME, MAX_STEP_TIME, "It counts seconds.");
const directions = oneOf(4, 8);
const cutCorners = oneOf("never", "oneSide", "always");
const size = shape({ width: whole(1, 1e6), height: whole(1, 1e6) });

const GRID_DEFAULTS: GridSettings = {
  mapName: "main",
  tick: 0.048,
  fixedTicks: false,
  catchUp: 1,
  stepTime: 0.25,
  minStepTime: MIN_STEP_TIME,
  maxStepTime: MAX_STEP_TIME,
  directions: 4,
  cutCorners: "never",
  wallSlide: true,
  collision: "flags",
  solidClasses: [],
  blocking: false,
  partySpacing: 1,
  maxPartySize: MAX_PARTY_SIZE,
  progress: "smooth",
  tileSize: null,
  bias: { x: 0, y: 0 },
  view: { width: 40, height: 30 },
  deadZone: { x: 6, y: 5 },
  sprites: null,
  seed: 1,
};

const GRID_CHECKS: Checks<GridSettings> = {
  mapName: text,
  tick: between(0.001, 1, "It counts seconds: pass 0.048, not 48."),
  fixedTicks: yesOrNo,
  catchUp: between(0.001, Infinity),
  stepTime,
  minStepTime: stepTime,
  maxStepTime: stepTime,
  directions,
  cutCorners,
  wallSlide: yesOrNo,
  collision: oneOf("flags", "tileClass"),
  solidClasses: listOf(count),
  blocking: oneOf(false, true, "bothTiles"),
  partySpacing: spacing,
  maxPartySize: whole(1, MAX_PARTY_SIZE),
  progress: oneOf("smooth", "quantised"),
  tileSize: nullable(size),
  bias: shape({ x: finite, y: finite }),
  view: size,
  deadZone: shape({ x: count, y: count }),
  sprites: nullable(checkSprites),
  seed: whole(-0x8000_0000, 0xffff_ffff),
};

export const WALKER_CHECKS: Checks<WalkerSettings> = {
  stepTime,
  footprint: shape({ width: whole(1, MAX_FOOTPRINT), height: whole(1, MAX_FOOTPRINT) }),
  directions,
  cutCorners,
  wallSlide: yesOrNo,
  lockFacing: yesOrNo,
  groups: listOf(text),
  ignores: listOf(text),
  ignoresTiles: yesOrNo,
  pauseAtTiles: yesOrNo,
  descriptor: nullable(count),
};

export function fillGridSettings(options: Partial<GridSettings>): GridSettings {
  const settings = fillOptions("createGrid", GRID_DEFAULTS, options, GRID_CHECKS);
  between(settings.minStepTime, MAX_STEP_TIME)("createGrid: maxStepTime", settings.maxStepTime);
  if (settings.fixedTicks) between(settings.tick, Infinity)("createGrid: catchUp", settings.catchUp);
  return settings;
}

export function defaultWalkerSettings({ stepTime, directions, cutCorners, wallSlide }: GridSettings): WalkerSettings {
  return {
    stepTime,
    footprint: { width: 1, height: 1 },
    directions,
    cutCorners,
    wallSlide,
    lockFacing: false,
    groups: ["walker"],
    ignores: [],
    ignoresTiles: false,
    pauseAtTiles: false,
    descriptor: null,
  };
}
