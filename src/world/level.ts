import { createMesh, type Mesh, type MeshOptions } from "../collision/mesh.ts";
import { addToScene } from "../collision/scene.ts";
import { show } from "../math/check.ts";
import { type AddedCells, type CellsOptions, insertCells, prepareCells, removeCells } from "./cells.ts";
import { createLadder, insertLadder, type Ladder, type LadderOptions, removeLadder } from "./ladders.ts";
import { removeMesh } from "./meshes.ts";
import { type PlatformOptions, preparePlatform } from "./platforms.ts";
import { createTrigger, insertTrigger, removeTrigger, type Trigger, type TriggerOptions } from "./triggers.ts";
import { createWater, insertWater, removeWater, type Water, type WaterOptions } from "./water.ts";
import type { World } from "./world.ts";

/** What `addLevel` reads: plain data that survives `structuredClone`. A level from `loadLevel` is one. */
export interface LevelContents extends Pick<MeshOptions, "positions" | "indices" | "parts">, CellsOptions {
  /** Still meshes that cannot be part of the main one, because they are one-way or on other layers. */
  meshes?: readonly MeshOptions[];
  /** Given by keyframes, since a function is not data. */
  platforms?: readonly Omit<PlatformOptions, "poseAt">[];
  triggers?: readonly TriggerOptions[];
  water?: readonly WaterOptions[];
  ladders?: readonly LadderOptions[];
}

/** What a level put into a world. Each list is in the order of the level's own. */
export interface AddedLevel extends AddedCells {
  /** The main mesh, then the other still ones. */
  readonly meshes: readonly Mesh[];
  readonly platforms: readonly Mesh[];
  readonly triggers: readonly Trigger[];
  readonly water: readonly Water[];
  readonly ladders: readonly Ladder[];
}

/** Builds each item of a list, under a name that tells an error's reader which one it was. */
function buildAll<Options, Built>(
  field: string,
  list: readonly Options[] = [],
  build: (caller: string, options: Options) => Built,
): Built[] {
  if (!Array.isArray(list)) throw new TypeError(`addLevel: ${field} must be an array, got ${show(list)}.`);
  return list.map((options, i) => build(`addLevel: ${field}[${i}]`, options));
}

/** Adds everything in a level. If any of it is faulty, nothing is added. */
export function addLevel(world: World, level: LevelContents): AddedLevel {
  const { positions, indices, parts } = level;
  let id = world.scene.nextId;
  const meshes = [
    createMesh("addLevel", id++, { positions, indices, parts }),
    ...buildAll("meshes", level.meshes, (caller, options) => createMesh(caller, id++, options)),
  ];
  const platforms = buildAll("platforms", level.platforms, (caller, it) => preparePlatform(caller, world, id++, it));
  const triggers = buildAll("triggers", level.triggers, createTrigger);
  const water = buildAll("water", level.water, createWater);
  const ladders = buildAll("ladders", level.ladders, createLadder);
  const cells = prepareCells("addLevel", world, level);

  for (const mesh of meshes) addToScene(world.scene, mesh);
  return {
    meshes,
    platforms: platforms.map((add) => add()),
    triggers: triggers.map((made) => insertTrigger(world, made)),
    water: water.map((made) => insertWater(world, made)),
    ladders: ladders.map((made) => insertLadder(world, made)),
    ...insertCells(world, cells),
  };
}

/** Takes out what `addLevel` put in. */
export function removeLevel(world: World, level: AddedLevel): void {
  for (const mesh of [...level.meshes, ...level.platforms]) removeMesh(world, mesh);
  for (const trigger of level.triggers) removeTrigger(world, trigger);
  for (const water of level.water) removeWater(world, water);
  for (const ladder of level.ladders) removeLadder(world, ladder);
  removeCells(world, level);
}
