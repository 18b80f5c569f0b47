import { checkFlag } from "../base/check.ts";
import { between, checkText, listOf, nullable, oneOf, shape, whole } from "../base/kinds.ts";
import type { OptionTable, Range } from "../base/options.ts";
import { copyOptions, count, finite } from "./checks.ts";
import { checkSprites, type SpriteTable } from "./drawing/sprite-table.ts";
import type { Dimensions, Point, Tile } from "./maps/map.ts";

/** Whether a diagonal step may pass a corner: never, where one of the two ways round is open, or always. */
export type CornerRule = "never" | "oneSide" | "always";

/** How a grid runs and is drawn. `configureGrid` changes those that `GridChanges` names. */
export interface GridSettings {
  /** The name of the first map, for warps and saves. Default: "main". */
  mapName: string;
  /** Seconds in a tick of the frame scripts and, with `fixedTicks`, of movement. Default: 0.048. */
  tickTime: number;
  /** Whether walkers read input and start steps only on ticks. Default: false. */
  fixedTicks: boolean;
  /** The most seconds that one call of `advanceGrid` runs. The rest is dropped. Default: 1. */
  catchUp: number;
  /** Seconds a step for walkers that name no speed. Default: 0.25. */
  stepTime: number;
  /** Seconds: a faster walker is slowed to this. Default: a millionth. */
  minStepTime: number;
  /** Seconds: a slower walker is sped up to this. Default: a million. */
  maxStepTime: number;
  /** For walkers that do not say. Default: 4. */
  directions: 4 | 8;
  /** For walkers that do not say. Default: "never". */
  cutCorners: CornerRule;
  /** For walkers that do not say. Default: true. */
  wallSlide: boolean;
  /** On an isometric map, whether keys and Phaser's `frames` go by the map's axes or the screen's. Default: "map". */
  axes: "map" | "screen";
  /** `tileClass` ignores the flags for sides and exits, and makes tiles of `solidClasses` solid. Default: "flags". */
  collision: "flags" | "tileClass";
  /** The classes that are solid under `collision: "tileClass"`. Default: none. */
  solidClasses: readonly number[];
  /** Whether walkers block each other. With `bothTiles`, the tile being left is held until the step ends. Default: false. */
  blocking: boolean | "bothTiles";
  /** Steps between the members of a party that does not say, from 1 to 64. Default: 1. */
  partySpacing: number;
  /** The most members in a party. Default, and at most: 256. */
  maxPartySize: number;
  /** Whether walkers and the camera are drawn to move all the time, or once a tick. Default: "smooth". */
  progress: "smooth" | "quantised";
  /** In pixels. Default: null, for each map's own. */
  tileSize: Dimensions | null;
  /** Pixels added to every projected point. Default: (0, 0). */
  bias: Point;
  /** What the camera sees, in tiles, which need not be whole. Default: 40 x 30. */
  view: Dimensions;
  /** Tiles that the camera's target may stray from the middle of the view. Default: (6, 5). */
  deadZone: Tile;
  /** Frame scripts, and the rows that a walker's `descriptor` picks from. Default: null. */
  sprites: SpriteTable | null;
  /** A whole number that decides where walkers wander. Default: 1. */
  seed: number;
}

/** What `createGrid` takes. */
export type GridOptions = Partial<GridSettings>;

/** The settings that can change while a grid runs. */
export type GridChanges = Pick<GridOptions, "view" | "deadZone" | "bias" | "progress" | "blocking">;

/** How one walker moves. Saves keep all of it. */
export interface WalkerSettings {
  /** Seconds for a straight step of one tile. Default: the grid's. */
  stepTime: number;
  /** In tiles, up to 64 each way. Default: 1 x 1. */
  footprint: Dimensions;
  /** Whether input, paths and wandering take diagonals. Default: the grid's. */
  directions: 4 | 8;
  /** When a diagonal may pass a corner. Default: the grid's. */
  cutCorners: CornerRule;
  /** Whether held input finds a way along walls and round corners. Default: the grid's. */
  wallSlide: boolean;
  /** Whether steps leave `facing` alone. Default: false. */
  lockFacing: boolean;
  /** It blocks those who do not ignore all of these. Default: ["walker"]. */
  groups: readonly string[];
  /** Groups of walkers and of tiles that it passes through. Default: none. */
  ignores: readonly string[];
  /** Passes over walls, ledges, ice and conveyors, though not the map's edge. Default: false. */
  ignoresTiles: boolean;
  /** Starts no step in the call that reports `reached`, so the game can stop it there. The time is made up later. Default: false. */
  pauseAtTiles: boolean;
  /** Ends its step or slide and then stands, as for a talk. Its order waits. Default: false. */
  frozen: boolean;
  /** Makes it a block: it is in everyone's way, and keys or queued moves push it. Default: false. */
  pushable: boolean;
  /** The game's names for it, which `findWalker` looks for. Default: none. */
  labels: readonly string[];
  /** A row of the grid's sprite table. Default: null. */
  descriptor: number | null;
}

const MAX_FOOTPRINT = 64;
export const MAX_PARTY_SIZE = 256;
export const MIN_STEP_TIME = 1e-6;
export const MAX_STEP_TIME = 1e6;
/** Seconds. Times this close are the same time. */
export const INSTANT = 1e-9;

export const spacing = whole(1, 64);
const STEP_TIME: Range = [MIN_STEP_TIME, MAX_STEP_TIME];
const DIRECTIONS = { check: oneOf(4, 8), aka: "numberOfDirections|(allow)?Diagonal", hint: "It is 4 or 8." };
const CUT_CORNERS = {
  check: oneOf("never", "oneSide", "always"),
  aka: "diagonalMode|(dont)?CrossCorners",
  hint: 'It is "never", "oneSide" or "always".',
};
const size = shape({ width: between(1, 1e6), height: between(1, 1e6) });
const CHANGEABLE: readonly string[] = [
  "view",
  "deadZone",
  "bias",
  "progress",
  "blocking",
] satisfies (keyof GridChanges)[];

const GRID_SETTINGS = {
  mapName: { default: "main", check: checkText },
  tickTime: {
    default: 0.048,
    range: [0.001, 1],
    aka: "fps|tickRate|timeStep",
    hint: "It counts seconds: pass 0.048, not 48.",
  },
  fixedTicks: { default: false },
  catchUp: { default: 1, range: [0.001, Infinity] },
  stepTime: {
    default: 0.25,
    range: STEP_TIME,
    aka: "(move)?Speed|tilesPerSecond",
    hint: "It counts seconds a step: 1 / speed.",
  },
  minStepTime: { default: MIN_STEP_TIME, range: STEP_TIME, hint: "It counts seconds." },
  maxStepTime: { default: MAX_STEP_TIME, range: STEP_TIME, hint: "It counts seconds." },
  directions: { default: 4, ...DIRECTIONS },
  cutCorners: { default: "never", ...CUT_CORNERS },
  wallSlide: { default: true },
  axes: { default: "map", check: oneOf("map", "screen"), aka: "screenDirections", hint: 'It is "map" or "screen".' },
  collision: { default: "flags", check: oneOf("flags", "tileClass") },
  solidClasses: { default: [], check: listOf(count) },
  blocking: {
    default: false,
    check: oneOf(false, true, "bothTiles"),
    aka: "characterCollisionStrategy",
    hint: 'It is false, true or "bothTiles".',
  },
  partySpacing: { default: 1, check: spacing },
  maxPartySize: { default: MAX_PARTY_SIZE, check: whole(1, MAX_PARTY_SIZE) },
  progress: { default: "smooth", check: oneOf("smooth", "quantised") },
  tileSize: { default: null, check: nullable(size) },
  bias: { default: { x: 0, y: 0 }, check: shape({ x: finite, y: finite }) },
  view: { default: { width: 40, height: 30 }, check: size, aka: "viewport|viewSize", hint: "It is in tiles." },
  deadZone: { default: { x: 6, y: 5 }, check: shape({ x: count, y: count }) },
  sprites: { default: null, check: nullable(checkSprites) },
  seed: { default: 1, check: whole(-0x8000_0000, 0xffff_ffff), aka: "randomSeed" },
} satisfies OptionTable<GridSettings>;

/** Their defaults depend on the grid: see `defaultWalkerSettings`. */
export const WALKER_SETTINGS: OptionTable<WalkerSettings> = {
  stepTime: { range: STEP_TIME, aka: "(move)?Speed", hint: "It counts seconds." },
  footprint: {
    check: shape({ width: whole(1, MAX_FOOTPRINT), height: whole(1, MAX_FOOTPRINT) }),
    aka: "tile(Width|Height)",
    hint: "It is { width, height }, in tiles.",
  },
  directions: DIRECTIONS,
  cutCorners: CUT_CORNERS,
  wallSlide: { check: checkFlag },
  lockFacing: { check: checkFlag, aka: "directionFix" },
  groups: { check: listOf(checkText), aka: "collisionGroups" },
  ignores: { check: listOf(checkText), aka: "ignoreCollisionGroups" },
  ignoresTiles: { check: checkFlag, aka: "collidesWithTiles", hint: "It is true to pass through tiles." },
  pauseAtTiles: { check: checkFlag },
  frozen: { check: checkFlag },
  pushable: { check: checkFlag, aka: "(is|can)(Be)?Push(able|ed)|move?able" },
  labels: { check: listOf(checkText) },
  descriptor: { check: nullable(count) },
};

export function fillGridSettings(options: GridOptions): GridSettings {
  const settings = copyOptions("createGrid", options, GRID_SETTINGS);
  between(settings.minStepTime, MAX_STEP_TIME)("createGrid: maxStepTime", settings.maxStepTime);
  if (settings.fixedTicks) between(settings.tickTime, Infinity)("createGrid: catchUp", settings.catchUp);
  return settings;
}

export function changeGridSettings(settings: GridSettings, changes: GridChanges): GridSettings {
  const changed = copyOptions("configureGrid", changes, GRID_SETTINGS, { ...settings });
  const fixed = Object.keys(changes).find((key) => key in GRID_SETTINGS && !CHANGEABLE.includes(key));
  if (fixed)
    throw new RangeError(`configureGrid: ${fixed} is fixed by createGrid. Only ${CHANGEABLE.join(", ")} can change.`);
  return changed;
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
    frozen: false,
    pushable: false,
    labels: [],
    descriptor: null,
  };
}
