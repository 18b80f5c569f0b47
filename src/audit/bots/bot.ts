// The one character that does all of a thread's exploring, in a world of its own.

import { show } from "../../base/check.ts";
import { toUrl } from "../../base/files/source.ts";
import { emptyBox, growBox, padBox, readVec3, vec3 } from "../../base/vector.ts";
import { anyHasTrait } from "../../character/features/traits.ts";
import { TOUCH } from "../../collision/closest.ts";
import { findPose } from "../../collision/mesh.ts";
import { listMeshTriangles } from "../../collision/mesh-triangles.ts";
import { appendTriangles } from "../../collision/posed.ts";
import { createTriangleList, FACES_DOWN, RECORD, TRIANGLE } from "../../collision/triangle-list.ts";
import { climb, swim } from "../../features/index.ts";
import {
  addLevel,
  type Box,
  type CastHit,
  type Character,
  type CharacterSettings,
  createWorld,
  type Feature,
  type LevelContents,
  listGravityFields,
  listLadders,
  listWater,
  type Mesh,
  removeCharacter,
  type SavedCharacter,
  saveCharacter,
  spawnCharacter,
  stepWorld,
  teleportCharacter,
  type Vec3,
  type World,
} from "../../index.ts";
import { boxToUpright, findWorldFrame, fromUpright, keepsUp, poseToUpright } from "../../npc/upright/frame.ts";
import { findFeature, needsStunts } from "./features.ts";
import { type Route, traceRoutes } from "./platforms.ts";
import { castRay } from "./upright.ts";

/** Plain data from which any thread makes the same bot. */
export interface Recipe {
  level: LevelContents;
  settings: Partial<CharacterSettings>;
  features: readonly string[];
  setup?: string;
  gravity?: number;
  tickRate?: number;
  up?: Readonly<Vec3>;
  seed: number;
}

/** Its places and heights are in the world's upright frame. */
export interface Bot {
  readonly world: World;
  readonly character: Character;
  readonly settings: Character["settings"];
  /** What it is put back to before each move, so that no move depends on the one before. */
  readonly blank: SavedCharacter;
  /** The same, crouched, for starting under a low roof. Null if it cannot crouch. */
  readonly ducked: SavedCharacter | null;
  /** Metres. The least height at which it can start a move. */
  readonly leastHeight: number;
  readonly seed: number;
  /** Round all that is solid. */
  readonly bounds: Box;
  /** Below this height nothing can stop a fall. */
  readonly bottom: number;
  /** Metres from one standing place to the next. At the body's width, no opening that it fits lies between two. */
  readonly spacing: number;
  /** Metres that a jump rises, and that it carries on the level. */
  readonly jumpHeight: number;
  readonly jumpLength: number;
  readonly routes: readonly Route[];
  /** Its features that only stunts make use of. */
  readonly stunts: readonly Feature[];
  /** x, y and z of the feet at the start of the last move and after each of its ticks. */
  readonly trail: number[];
  /** Ticks run so far. */
  steps: number;
}

/** Metres. */
const MIN_SPACING = 0.2;
const MAX_JUMP = 30;
const DOWN = vec3(0, -1, 0);

function measureMesh(world: World, mesh: Mesh): Box {
  if (!findWorldFrame(world)) return mesh.reach;
  const { positions } = listMeshTriangles(mesh, poseToUpright(world, mesh.pose));
  const [box, corner] = [emptyBox(), vec3()];
  for (let at = 0; at < positions.length; at += 3) growBox(box, readVec3(corner, positions, at));
  return box;
}

/** Jumps go farthest in it. */
function findLeastGravity(world: World): number {
  const upright = listGravityFields(world).filter((field) => keepsUp(world, field));
  return Math.min(world.gravity, ...upright.map(({ strength }) => strength ?? Infinity));
}

function measureWorld(world: World, routes: readonly Route[]): Box {
  const bounds = emptyBox();
  const still = [...world.meshes.values()].filter(({ motion, source }) => !motion && source.triangleCount > 0);
  for (const { min, max } of [...still.map((mesh) => measureMesh(world, mesh)), ...routes.map(({ reach }) => reach)]) {
    growBox(bounds, min);
    growBox(bounds, max);
  }
  if (bounds.min.y === Infinity) throw new RangeError("the level has nothing solid to stand on.");
  return bounds;
}

function spawnBot(world: World, { settings, features: names }: Recipe, own: readonly Feature[]): Character {
  const features = [...new Set([...own, ...names.map(findFeature)])];
  if (listWater(world).length > 0 && !anyHasTrait(features, "swims")) features.push(swim);
  if (listLadders(world).length > 0 && !anyHasTrait(features, "climbs")) features.push(climb);
  const character = spawnCharacter(world, {
    ...settings,
    features,
    position: null,
    blocksCharacters: false,
    rescue: false,
  });
  const unknown = Object.keys(settings).find((key) => !(key in character.settings));
  if (unknown === undefined) return character as Character;
  throw new RangeError(`there is no setting ${show(unknown)}, only ${Object.keys(character.settings).join(", ")}.`);
}

function duck(world: World, character: Character, { max }: Box): SavedCharacter | null {
  if (!character.buttons.includes("crouch")) return null;
  teleportCharacter(world, character, fromUpright(world, vec3(max.x, max.y + character.settings.height, max.z)));
  Reflect.set(character.input, "crouch", true);
  stepWorld(world);
  return saveCharacter(world, character);
}

export async function createBot(recipe: Recipe): Promise<Bot> {
  const { level, setup, gravity, tickRate, up, seed } = recipe;
  const game = setup ? await import(/* @vite-ignore */ /* webpackIgnore: true */ toUrl(setup).href) : {};
  const world = createWorld({ gravity, tickRate, up, features: game.features });
  addLevel(world, level);
  await game.default?.(world);
  // The game's own characters and hooks would make a move depend on what its thread ran before.
  for (const other of [...world.characters]) removeCharacter(world, other);
  world.beforeTick = [];

  const character = spawnBot(world, recipe, game.features ?? []);
  const { settings } = character;
  const routes = traceRoutes(world);
  const bounds = measureWorld(world, routes);
  const riseTime = settings.jumpSpeed / (findLeastGravity(world) * settings.gravityScale) || 0;
  return {
    world,
    character,
    settings,
    blank: saveCharacter(world, character),
    ducked: duck(world, character, bounds),
    leastHeight: character.state.height,
    seed,
    bounds,
    bottom:
      Math.min(bounds.min.y, ...listWater(world).map(({ reach }) => boxToUpright(world, reach).min.y)) -
      settings.height,
    spacing: Math.max(2 * settings.radius, MIN_SPACING),
    jumpHeight: Math.min((settings.jumpSpeed * riseTime) / 2, MAX_JUMP),
    jumpLength: Math.min(settings.speed * (2 * riseTime + settings.coyoteTime) + 2 * settings.radius, MAX_JUMP),
    routes,
    stunts: character.features.filter(needsStunts),
    trail: [],
    steps: 0,
  };
}

/** The first thing within `depth` metres under the middle of a body whose feet are at `feet`. */
export function lookDown({ world, settings }: Bot, feet: Vec3, depth = Infinity): CastHit | null {
  const { radius, collidesWith: layers } = settings;
  return castRay(world, vec3(feet.x, feet.y + radius, feet.z), DOWN, { layers, maxDistance: radius + depth });
}

/** Whether the triangle that was hit is wound so that its front is its upper side. */
export function facesUp(world: World, { mesh, triangle, point }: CastHit): boolean {
  if (!mesh) return false;
  const list = createTriangleList();
  appendTriangles(
    list,
    mesh,
    padBox(emptyBox(), { min: point, max: point }, TOUCH),
    poseToUpright(world, findPose(mesh)),
  );
  for (let at = 0; at < list.end; at += RECORD) {
    if (list.data[at + TRIANGLE] === triangle) return list.data[at + FACES_DOWN] === 0;
  }
  return false;
}
