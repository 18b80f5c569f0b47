import { checkOptions, show } from "../../base/check.ts";
import { createMesh, type Mesh, type MeshOptions } from "../../collision/mesh.ts";
import { checkHandle } from "../handles.ts";
import { removeMesh } from "../meshes.ts";
import { checkMeshInScene, insertMesh } from "../moving/motion.ts";
import { type PlatformOptions, type PreparedPlatform, preparePlatform } from "../moving/platforms.ts";
import { type AddedCells, type CellsOptions, insertCells, prepareCells, removeCells } from "../rooms/cells.ts";
import { createLadder, insertLadder, type Ladder, type LadderOptions, removeLadder } from "../volumes/ladders.ts";
import { createTrigger, insertTrigger, removeTrigger, type Trigger, type TriggerOptions } from "../volumes/triggers.ts";
import type { VolumeOptions } from "../volumes/volume.ts";
import { createWater, insertWater, removeWater, type Water, type WaterOptions } from "../volumes/water.ts";
import { checkBetweenTicks, type World } from "../world.ts";

/** A volume in a level. */
export type LevelVolume<Options> = Options & {
  /** The place in `platforms` of one that it rides. It is then given in that platform's frame. */
  platform?: number;
};

/** What `addLevel` reads: plain data that survives `structuredClone`. A level from `loadLevel` is one. */
export interface LevelContents extends Partial<Pick<MeshOptions, "positions" | "indices" | "parts">>, CellsOptions {
  /** Still meshes that cannot be part of the main one, because they are one-way or on other layers. */
  meshes?: readonly MeshOptions[];
  /** Given by keyframes, since a function is not data. */
  platforms?: readonly Omit<PlatformOptions, "poseAt">[];
  /** As for `addTrigger`. */
  triggers?: readonly LevelVolume<TriggerOptions>[];
  /** As for `addWater`. */
  water?: readonly LevelVolume<WaterOptions>[];
  /** As for `addLadder`. */
  ladders?: readonly LevelVolume<LadderOptions>[];
}

/** What a level put into a world. Each list is in the order of the level's own. */
export interface AddedLevel extends AddedCells {
  /** The main mesh, if the level has `positions`, then the other still ones. */
  readonly meshes: readonly Mesh[];
  /** For `getMeshPose` and `attachCharacter`. */
  readonly platforms: readonly Mesh[];
  /** As `addTrigger` returns them. */
  readonly triggers: readonly Trigger[];
  /** As `addWater` returns them. */
  readonly water: readonly Water[];
  /** As `addLadder` returns them. */
  readonly ladders: readonly Ladder[];
}

const CONTENTS = ["positions", "meshes", "platforms", "triggers", "water", "ladders", "cells", "portals"] as const;

/** Builds each item of a list, under a name that tells an error's reader which one it was. */
function buildAll<Options, Built>(
  field: string,
  list: readonly Options[] = [],
  build: (caller: string, options: Options) => Built,
): Built[] {
  if (!Array.isArray(list)) throw new TypeError(`addLevel: ${field} must be an array, got ${show(list)}.`);
  return list.map((options, i) => build(`addLevel: ${field}[${i}]`, options));
}

function checkLevel(level: LevelContents): void {
  if (CONTENTS.some((field) => level?.[field] !== undefined)) {
    checkOptions("addLevel", level, [...CONTENTS, "indices", "parts"]);
    return;
  }
  throw new TypeError(
    `addLevel: expected a level with some of ${CONTENTS.join(", ")}, got ${show(level)}. ` +
      "For a file, pass `await loadLevel(file)`, and for a three.js object, `extractLevel(object)`.",
  );
}

/** Builds a list of volumes, each on the platform that it names. */
function buildVolumes<Options extends Pick<VolumeOptions, "mesh">, Built>(
  { world, platforms }: { world: World; platforms: readonly PreparedPlatform[] },
  field: string,
  list: readonly LevelVolume<Options>[] | undefined,
  build: (caller: string, options: Options) => Built,
): Built[] {
  return buildAll(field, list, (caller, options) => {
    const { platform, mesh } = options;
    if (mesh) checkMeshInScene(caller, world.scene, mesh);
    if (platform === undefined) return build(caller, options);
    if (platforms[platform]?.mesh) return build(caller, { ...options, mesh: platforms[platform].mesh });
    throw new RangeError(
      `${caller}: platform must be a place among the level's ${platforms.length} platforms, from 0, got ${show(platform)}.`,
    );
  });
}

/** Adds everything in a level. If any of it is faulty, nothing is added. */
export function addLevel(world: World, level: LevelContents): AddedLevel {
  checkBetweenTicks("addLevel", world);
  checkLevel(level);
  const { positions, indices, parts } = level;
  let id = world.scene.nextId;
  const meshes = [
    ...((positions ?? indices) ? [createMesh("addLevel", id++, { positions, indices, parts } as MeshOptions)] : []),
    ...buildAll("meshes", level.meshes, (caller, options) => createMesh(caller, id++, options)),
  ];
  const platforms = buildAll("platforms", level.platforms, (caller, it) => preparePlatform(caller, world, id++, it));
  const triggers = buildVolumes({ world, platforms }, "triggers", level.triggers, createTrigger);
  const water = buildVolumes({ world, platforms }, "water", level.water, createWater);
  const ladders = buildVolumes({ world, platforms }, "ladders", level.ladders, createLadder);
  const cells = prepareCells("addLevel", world, level);

  for (const mesh of meshes) insertMesh(world, mesh);
  return {
    meshes,
    platforms: platforms.map(({ add }) => add()),
    triggers: triggers.map((made) => insertTrigger(world, made)),
    water: water.map((made) => insertWater(world, made)),
    ladders: ladders.map((made) => insertLadder(world, made)),
    ...insertCells(world, cells),
  };
}

/** Takes out what `addLevel` put in. */
export function removeLevel(world: World, level: AddedLevel): void {
  checkBetweenTicks("removeLevel", world);
  checkHandle("removeLevel", level, "meshes", "what addLevel returned");
  // A loaded level has the same lists, but of options.
  if ("positions" in level)
    throw new TypeError("removeLevel: pass what addLevel returned, not the level that it took.");
  for (const mesh of [...level.meshes, ...level.platforms]) removeMesh(world, mesh);
  for (const trigger of level.triggers) removeTrigger(world, trigger);
  for (const water of level.water) removeWater(world, water);
  for (const ladder of level.ladders) removeLadder(world, ladder);
  removeCells(world, level);
}
