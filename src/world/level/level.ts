import { checkFlag, show } from "../../base/check.ts";
import { checkNames, type OptionTable } from "../../base/options.ts";
import { createMesh, MESH_OPTIONS, type Mesh } from "../../collision/mesh.ts";
import type { Shape } from "../../collision/shape.ts";
import { createSoup } from "../../collision/soup.ts";
import { checkHandle } from "../handles.ts";
import { removeMesh } from "../meshes.ts";
import { insertMesh } from "../moving/motion.ts";
import { type PlatformOptions, preparePlatform } from "../moving/platforms.ts";
import { LEVEL_PARTS } from "../registry.ts";
import type { AddedCells, CellsOptions } from "../rooms/cells.ts";
import type { GravityField, GravityFieldOptions } from "../volumes/gravity-fields.ts";
import type { Ladder, LadderOptions } from "../volumes/ladders.ts";
import type { Seat, SeatOptions } from "../volumes/seats.ts";
import type { Trigger, TriggerOptions } from "../volumes/triggers.ts";
import type { Water, WaterOptions } from "../volumes/water.ts";
import type { Wind, WindOptions } from "../volumes/wind.ts";
import type { ZipLine, ZipLineOptions } from "../volumes/zip-lines.ts";
import { checkBetweenTicks, type World } from "../world.ts";
import {
  draftInstance,
  hasMainMesh,
  type LevelMesh,
  type LevelTriangles,
  noteSplit,
  type SplitMesh,
  splitMesh,
  toMainMesh,
} from "./instances.ts";
import { buildAll, claimKeys, type Draft } from "./lists.ts";
import { deriveMeshKey } from "./meshes.ts";

/** A volume in a level. */
export type LevelVolume<Options> = Options & {
  /** The place in `platforms` of one that it rides. It is then given in that platform's frame. */
  platform?: number;
};

/** What `addLevel` reads: plain data that survives `structuredClone`. A level from `loadLevel` is one. */
export interface LevelContents extends Pick<LevelMesh, "positions" | "indices" | "parts" | "instancing">, CellsOptions {
  /** Makes all its meshes and platforms `streamed`, as for a chunk. Default false. */
  streamed?: boolean;
  /** Still meshes that cannot be part of the main one, because they are one-way or on other layers. */
  meshes?: readonly LevelMesh[];
  /** Given by keyframes, since a function is not data. */
  platforms?: readonly Omit<PlatformOptions, "poseAt">[];
  /** As for `addTrigger`. */
  triggers?: readonly LevelVolume<TriggerOptions>[];
  /** As for `addWater`. */
  water?: readonly LevelVolume<WaterOptions>[];
  /** As for `addLadder`. */
  ladders?: readonly LevelVolume<LadderOptions>[];
  /** As for `addGravityField`. */
  gravityFields?: readonly LevelVolume<GravityFieldOptions>[];
  /** As for `addWind`. */
  winds?: readonly LevelVolume<WindOptions>[];
  /** As for `addZipLine`. */
  zipLines?: readonly LevelVolume<ZipLineOptions>[];
  /** As for `addSeat`. */
  seats?: readonly LevelVolume<SeatOptions>[];
}

/** What a level put into a world. Each list is in the order of the level's own. */
export interface AddedLevel extends AddedCells {
  /** The main mesh, if the level has `positions`, then the other still ones, then the instances of both. */
  readonly meshes: readonly Mesh[];
  /** For `getMeshPose` and `attachCharacter`. */
  readonly platforms: readonly Mesh[];
  /** As `addTrigger` returns them. */
  readonly triggers: readonly Trigger[];
  /** As `addWater` returns them. */
  readonly water: readonly Water[];
  /** As `addLadder` returns them. */
  readonly ladders: readonly Ladder[];
  /** As `addGravityField` returns them. */
  readonly gravityFields: readonly GravityField[];
  /** As `addWind` returns them. */
  readonly winds: readonly Wind[];
  /** As `addZipLine` returns them. */
  readonly zipLines: readonly ZipLine[];
  /** As `addSeat` returns them. */
  readonly seats: readonly Seat[];
}

/** Besides the lists of the parts, whose names they give. */
const LEVEL_CONTENTS: OptionTable = {
  positions: MESH_OPTIONS.positions,
  indices: MESH_OPTIONS.indices,
  parts: {},
  instancing: {},
  streamed: {},
  meshes: { aka: "mesh|colliders" },
  platforms: { aka: "movingPlatforms" },
};

function checkLevel(level: LevelContents): void {
  const fields = LEVEL_PARTS.flatMap(({ kinds }) => kinds.map(({ field }) => field));
  const contents = ["positions", "meshes", "platforms", ...fields] as const;
  if (level?.instancing || contents.some((field) => level?.[field] !== undefined)) {
    checkNames("addLevel", level, { ...Object.fromEntries(fields.map((field) => [field, {}])), ...LEVEL_CONTENTS });
    checkFlag("addLevel: streamed", level.streamed ?? false);
    return;
  }
  throw new TypeError(
    `addLevel: expected a level with some of ${contents.join(", ")}, got ${show(level)}. ` +
      "For a file, pass `await loadLevel(file)`, and for a three.js object, `extractLevel(object)`.",
  );
}

function inheritStreamed<Options extends object>({ streamed }: LevelContents, options: Options): Options {
  return streamed ? { ...options, streamed } : options;
}

/** One of a level's still meshes. Its own item has the triangles that belong to no instance. */
interface StillDraft extends Draft<Mesh> {
  readonly split: SplitMesh;
  readonly instances: Draft<Mesh>[];
}

function draftStillMeshes(level: LevelContents): StillDraft[] {
  const shapes = new Map<LevelTriangles, Shape>();
  function draftMesh(caller: string, whole: LevelMesh): StillDraft {
    const split = splitMesh(whole);
    const instances = split.instances.map((instance) => {
      const name = `${caller}: instance of ${show(instance.name)}`;
      const shape = shapes.get(instance.shape) ?? { kind: "triangles", soup: createSoup(name, instance.shape) };
      shapes.set(instance.shape, shape);
      return draftInstance(name, inheritStreamed(level, { ...instance, shape }));
    });
    const item = createMesh(caller, inheritStreamed(level, split.rest));
    return { caller, item, deriveKey: () => deriveMeshKey(item), split, instances };
  }
  const main = hasMainMesh(level) ? [draftMesh("addLevel", toMainMesh(level))] : [];
  return [...main, ...buildAll("meshes", level.meshes, draftMesh)];
}

/** Adds everything in a level. If any of it is faulty, nothing is added. */
export function addLevel(world: World, level: LevelContents): AddedLevel {
  checkBetweenTicks("addLevel", world);
  checkLevel(level);
  const drafts = draftStillMeshes(level);
  const still = [...drafts, ...drafts.flatMap(({ instances }) => instances)];
  const platforms = buildAll("platforms", level.platforms, (caller, it) =>
    preparePlatform(caller, world, inheritStreamed(level, it)),
  );
  claimKeys([...still, ...platforms], world.meshes);
  const meshes = still.map(({ item }) => item);
  const ridden = platforms.map(({ item }) => item);
  const adders = LEVEL_PARTS.map((part) => part.prepare(world, level, ridden));

  for (const { split, item, instances } of drafts) {
    const copies = instances.map((it) => it.item);
    noteSplit(split, item, copies);
  }
  for (const mesh of meshes) insertMesh(world, mesh);
  return Object.assign({ meshes, platforms: platforms.map(({ add }) => add()) }, ...adders.map((add) => add()));
}

/** Takes out what `addLevel` put in. */
export function removeLevel(world: World, level: AddedLevel): void {
  checkBetweenTicks("removeLevel", world);
  checkHandle("removeLevel", level, "meshes", "what addLevel returned");
  // A loaded level has the same lists, but of options.
  if ("positions" in level)
    throw new TypeError("removeLevel: pass what addLevel returned, not the level that it took.");
  for (const mesh of [...level.meshes, ...level.platforms]) removeMesh(world, mesh);
  for (const part of LEVEL_PARTS) part.remove(world, level);
}
