// Turns the options of a bake into everything that decides its result.

import { checkRange, checkVec3, MAX_COORDINATE } from "../../../base/check.ts";
import { checkFunction, checkList } from "../../../base/kinds.ts";
import { checkNames, type OptionTable, readOptions } from "../../../base/options.ts";
import { type Box, emptyBox, padBox } from "../../../base/vector.ts";
import { type Character, createCharacter } from "../../../character/character.ts";
import type { Feature } from "../../../character/features/feature.ts";
import type { CharacterSettings } from "../../../character/settings.ts";
import { listSettings } from "../../../character/settings.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import { listMeshTriangles } from "../../../collision/mesh-triangles.ts";
import { climb } from "../../../features/climb.ts";
import { listLevelMeshes } from "../../../world/level/meshes.ts";
import { findPart } from "../../../world/part.ts";
import { REGIONS } from "../../../world/regions/part.ts";
import { listLadders } from "../../../world/volumes/ladders.ts";
import { checkFeatures, checkWorld, type World } from "../../../world/world.ts";
import { boxToUpright, poseToUpright } from "../../upright/frame.ts";
import { checkMoves, MIN_GRAVITY } from "../links/moves.ts";
import { MILLIMETRES } from "../mesh.ts";
import { chooseAbilities } from "./abilities.ts";
import { type NavigationCosts, readCosts } from "./costs.ts";

/** Who the navigation is for, as a character or as the settings of one, and how finely to bake it. */
export interface NavigationOptions extends Partial<CharacterSettings> {
  /** Bakes for this character's settings and features. Settings given beside it win. Default none. */
  character?: Character;
  /** Those that climb, mantle, swim, crawl or offer `links` open more ways. By default, `climb` if the world has ladders. */
  features?: readonly Feature[];
  /** Whether to find jumps, drops and other links. Default true. */
  links?: boolean;
  /** The longest fall that a link may have, in metres. Default 30. */
  maxDrop?: number;
  /** Metres across a voxel. By default, about two fifths of the radius. */
  cellSize?: number;
  /** Metres up a voxel. By default, a 72nd of the height. */
  cellHeight?: number;
  /** Metres across a tile, which is the least that is ever rebuilt. By default 64 voxels, or more in a huge level. */
  tileSize?: number;
  /** Bakes only the tiles that touch this box. By default, the whole level. */
  bounds?: Box;
  /** Meshes to treat as absent, such as doors that open for whoever comes. Default none. */
  ignore?: readonly Mesh[];
  /** What surfaces and volumes cost a path. Default none. */
  costs?: NavigationCosts;
  /** Called with the share that is done, from 0 to 1. */
  onProgress?(share: number): void;
}

export interface Profile {
  readonly settings: Readonly<CharacterSettings>;
  /** The features that links use. */
  readonly abilities: readonly Feature[];
  readonly links: boolean;
  readonly maxDrop: number;
  readonly cellSize: number;
  readonly cellHeight: number;
  readonly tileSize: number;
  /** Whether the level is so large that ground with nothing on it gets wider voxels. */
  readonly isVast: boolean;
  /** Whether the level is loaded in chunks, so that what the world holds is no measure of it. */
  readonly streams?: boolean;
  readonly bounds: Box | null;
  /** The keys of meshes. */
  readonly ignored: string[];
  readonly costs?: Required<NavigationCosts>;
}

/** Besides the other settings of a character, which `createCharacter` checks. recast counts its sizes in voxels. */
const BAKE_OPTIONS = {
  radius: { aka: "(agent|walkable|capsule)Radius(World)?", hint: "It is in metres, not voxels." },
  height: { aka: "(agent|walkable|capsule)Height(World)?", hint: "It is in metres, not voxels." },
  stepHeight: {
    aka: "(agent|walkable)?(Max)?Climb(World)?|(agent)?MaxStepHeight|stepOffset",
    hint: "It is in metres, not voxels.",
  },
  maxSlopeDegrees: { aka: "agent(Max)?Slope|slopeLimit|.*(slope|floor).*Angle(Degrees)?", hint: "It is in degrees." },
  // A record of an NPC's options may be given, and its walkSpeed is no slip.
  speed: { aka: "(move|max)Speed" },
  character: { aka: "agent" },
  features: { check: checkFeatures },
  links: {
    default: true,
    aka: "(generate|offMesh)(Links|Connections)",
    hint: "It is true or false: they are found, not listed.",
  },
  maxDrop: {
    default: 30,
    range: [0, Infinity],
    aka: "(ledge|max)?DropHeight|maxFall(Height|Distance)",
    hint: "It is in metres.",
  },
  cellSize: { aka: "cs|voxelSize", hint: "It is in metres." },
  cellHeight: { aka: "ch|voxelHeight", hint: "It is in metres." },
  tileSize: {},
  bounds: { aka: "bmin|bmax|aabb", hint: "It is { min, max }." },
  ignore: { default: [], check: checkList, aka: "exclude" },
  costs: { aka: "(area|surface|material)Costs?|cost", hint: "It is { materials, volumes }." },
  onProgress: { check: checkFunction, aka: "progress" },
  signal: { aka: "abort(Signal|Controller)?" },
} satisfies OptionTable;

/** Five voxels are then just wider than the body, so it fits whatever gap is meshed. */
const CELLS_PER_RADIUS = 2.46;
const CELLS_PER_HEIGHT = 72;
/** navcat counts headroom in one byte. */
const MAX_CELLS_PER_HEIGHT = 140;
const TILE_CELLS = 64;
/** How many times wider the voxels of open ground are in a vast level. Tiles hold a whole number of them. */
export const COARSENESS = 4;
const MAX_TILE_CELLS = 1024;
/** Tiles grow until a level has no more than this many. */
const USUAL_MAX_TILES = 10_000;
const VAST_CELLS = 3_000_000;

/** A ladder that rides a mesh is never where it was baked. */
function hasStillLadders(world: World): boolean {
  return listLadders(world).some(({ mesh }) => !mesh);
}

function readSettings(caller: string, options: NavigationOptions, features: readonly Feature[]): CharacterSettings {
  checkNames(caller, options, { ...listSettings(features), ...BAKE_OPTIONS });
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const all = createCharacter(caller, 0, features, { ...options.character?.settings, ...given }).settings;
  return createCharacter(caller, 0, chooseAbilities(features), all).settings;
}

function readBounds(caller: string, world: World, bounds: Box | undefined): Box | null {
  if (!bounds) return null;
  checkVec3(`${caller}: bounds.min`, bounds.min);
  checkVec3(`${caller}: bounds.max`, bounds.max);
  return boxToUpright(world, padBox(emptyBox(), bounds, 0));
}

function isStreaming(world: World): boolean {
  return findPart(world, REGIONS) !== undefined || [...world.meshes.values()].some(({ streamed }) => streamed);
}

/** Square metres of triangles that are not streamed, in plan, but no more than `bounds` hold. */
function measureLevel(world: World, bounds: Box | null): number {
  let area = 0;
  for (const mesh of listLevelMeshes(world)) {
    if (mesh.streamed) continue;
    const { positions: p, indices } = listMeshTriangles(mesh, poseToUpright(world, mesh.motion ? null : mesh.pose));
    for (let at = 0; at < indices.length; at += 3) {
      const a = 3 * indices[at];
      const b = 3 * indices[at + 1];
      const c = 3 * indices[at + 2];
      area += Math.abs((p[b] - p[a]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c] - p[a])) / 2;
    }
  }
  return bounds ? Math.min(area, Math.abs((bounds.max.x - bounds.min.x) * (bounds.max.z - bounds.min.z))) : area;
}

function chooseTileCells(caller: string, tileSize: number | undefined, cellSize: number, levelCells: number): number {
  const wanted =
    tileSize === undefined
      ? Math.max(TILE_CELLS, Math.sqrt(levelCells / USUAL_MAX_TILES))
      : checkRange(`${caller}: tileSize`, tileSize, cellSize, MAX_TILE_CELLS * cellSize, "It is in metres.") / cellSize;
  return Math.min(MAX_TILE_CELLS, COARSENESS * Math.max(4, Math.round(wanted / COARSENESS)));
}

export function readProfile(caller: string, world: World, options: NavigationOptions): Profile {
  checkWorld(caller, world);
  if ("state" in Object(options) && "input" in options) {
    throw new TypeError(`${caller}: expected options, got a character. To bake for it, pass { character }.`);
  }
  const { character, links, maxDrop, ignore } = readOptions(caller, options, BAKE_OPTIONS);
  const features = options.features ?? character?.features ?? (hasStillLadders(world) ? [climb] : []);
  const settings = readSettings(caller, options, features);
  checkMoves(caller, features, settings, Math.max(world.gravity * settings.gravityScale, MIN_GRAVITY));
  const { radius, height } = settings;
  const { cellSize: wantedSize = radius / CELLS_PER_RADIUS, cellHeight = height / CELLS_PER_HEIGHT } = options;
  checkRange(`${caller}: cellSize`, wantedSize, radius / 20, 20 * radius, "It is in metres.");
  checkRange(`${caller}: cellHeight`, cellHeight, height / MAX_CELLS_PER_HEIGHT, height / 2, "It is in metres.");
  const cellMillimetres = Math.ceil(wantedSize * MILLIMETRES - 1e-6);
  const cellSize = cellMillimetres / MILLIMETRES;
  const bounds = readBounds(caller, world, options.bounds);
  const levelCells = measureLevel(world, bounds) / (cellSize * cellSize);
  const streams = isStreaming(world);
  return {
    settings,
    abilities: chooseAbilities(features),
    links,
    maxDrop: Math.min(maxDrop, MAX_COORDINATE),
    cellSize,
    cellHeight,
    tileSize: (chooseTileCells(caller, options.tileSize, cellSize, levelCells) * cellMillimetres) / MILLIMETRES,
    isVast: options.cellSize === undefined && (streams || levelCells > VAST_CELLS),
    ...(streams && { streams }),
    bounds,
    ignored: ignore.map(({ key }) => key).sort(),
    ...(options.costs !== undefined && { costs: readCosts(caller, world, options.costs) }),
  };
}
