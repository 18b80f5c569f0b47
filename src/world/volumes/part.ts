// Makes a world part of a kind of volume, with its share of levels.
import { show } from "../../base/check.ts";
import type { Pose } from "../../base/pose.ts";
import type { Stage } from "../../character/stage.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { PartItemKind, PartLevel } from "../level/items.ts";
import type { LevelVolume } from "../level/level.ts";
import { buildAll } from "../level/lists.ts";
import { checkMeshInScene } from "../moving/motion.ts";
import { findPart, type PartType, usePart, type WorldHooks } from "../part.ts";
import type { World } from "../world.ts";
import { addToSet, createVolumeSet, isOrphan, removeFromSet, type VolumeRules, type VolumeSet } from "./set.ts";
import { buildVolume, type Volume, type VolumeOptions } from "./volume.ts";

/** In the frame of the mesh with that id, if there is one. */
interface VolumeData extends Pose, Pick<Volume, "id" | "name" | "halfSize"> {
  mesh?: number;
}

type Riding = Pick<VolumeOptions, "mesh">;

/** `Extra` is the plain data that it has besides its box. */
export interface VolumeDefinition<Item extends Volume, Options extends Riding, Extra> extends VolumeRules<Item> {
  /** Of the part, and of its list in a level. */
  readonly name: PartType["name"] & PartItemKind["field"];
  /** Of one of them. */
  readonly itemName: string;
  /** Checks what a game gave. */
  create(caller: string, options: Options): Item;
  describe(volume: Item): Extra;
  /** The reverse of `describe`. */
  build(volume: Volume, extra: Extra): Item;
  /** Any but `prepareTick` and `onRestore`, which are the set's own. */
  createHooks?(world: World, set: VolumeSet<Item>): Partial<WorldHooks>;
}

export interface VolumeType<Item extends Volume> extends PartType<VolumeSet<Item>> {
  readonly level: PartLevel;
}

export function addVolume<Item extends Volume>(world: World, type: VolumeType<Item>, made: Item): Item {
  return addToSet(world, usePart(world, type), made);
}

export function removeVolume<Item extends Volume>(world: World, type: VolumeType<Item>, volume: Item): void {
  const set = findPart(world, type);
  if (set) removeFromSet(world, set, volume);
}

export function listVolumes<Item extends Volume>(world: Stage, type: VolumeType<Item>): Item[] {
  return [...(findPart(world, type)?.byId.values() ?? [])];
}

function describeVolume({ id, name, local, halfSize, mesh }: Volume): VolumeData {
  return { id, name, position: local.position, rotation: local.rotation, halfSize, mesh: mesh?.id };
}

function rebuildVolume({ meshes }: World, data: VolumeData): Volume {
  const mesh = data.mesh === undefined ? null : meshes.get(data.mesh);
  if (mesh === undefined) throw new RangeError(`A volume rides mesh ${data.mesh}, which its level lacks.`);
  return buildVolume({ ...data, mesh });
}

/** A level's volume names the platform that it rides by its place among the level's. */
function takePlatform<Options extends Riding>(
  caller: string,
  options: LevelVolume<Options>,
  platforms: readonly Mesh[],
): Options {
  const { platform } = options;
  if (platform === undefined) return options;
  if (platforms[platform]?.shape) return { ...options, mesh: platforms[platform] };
  throw new RangeError(
    `${caller}: platform must be a place among the level's ${platforms.length} platforms, from 0, got ${show(platform)}.`,
  );
}

export function defineVolumes<Item extends Volume, Options extends Riding, Extra>(
  definition: VolumeDefinition<Item, Options, Extra>,
): VolumeType<Item> {
  const { name, itemName, create, describe, build, createHooks } = definition;
  const kind: PartItemKind<Item, VolumeData & Extra> = {
    name: itemName,
    field: name,
    key: "id",
    list: (world) => listVolumes(world, type).filter((volume) => !isOrphan(world, volume)),
    find: (world, id) => findPart(world, type)?.byId.get(id as number),
    describe: (volume) => ({ ...describeVolume(volume), ...describe(volume) }),
    insert: (world, data) => addVolume(world, type, build(rebuildVolume(world, data), data)),
    remove: (world, volume) => removeVolume(world, type, volume),
  };
  const type: VolumeType<Item> = {
    name,
    create(world) {
      const set = createVolumeSet(world, definition);
      return Object.assign(set, createHooks?.(world, set));
    },
    level: {
      kinds: [kind],
      prepare(world, level, platforms) {
        const made = buildAll(name, level[name] as readonly LevelVolume<Options>[] | undefined, (caller, options) => {
          if (options.mesh) checkMeshInScene(caller, world.scene, options.mesh);
          return create(caller, takePlatform(caller, options, platforms));
        });
        return () => ({ [name]: made.map((volume) => addVolume(world, type, volume)) });
      },
      remove(world, added) {
        for (const volume of added[name] as readonly Volume[]) removeVolume(world, type, volume as Item);
      },
    },
  };
  return type;
}
