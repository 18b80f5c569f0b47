// Makes a world part of a kind of volume, with its share of levels.
import { show } from "../../base/check.ts";
import { checkNames } from "../../base/options.ts";
import type { Pose } from "../../base/pose.ts";
import type { Stage } from "../../character/stage.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { PartItemKind, PartLevel } from "../level/items.ts";
import { claimKey, deriveKey, packPose, setAside } from "../level/keys.ts";
import type { LevelVolume } from "../level/level.ts";
import { buildAll, claimKeys } from "../level/lists.ts";
import { findNodeKey, noteNode } from "../level/node-keys.ts";
import { checkMeshInScene } from "../moving/motion.ts";
import { findPart, type PartKey, usePart, type WorldHooks } from "../part.ts";
import { checkBetweenTicks, type World } from "../world.ts";
import { addToSet, createVolumeSet, placeInSet, removeFromSet, type VolumeRules, type VolumeSet } from "./set.ts";
import { buildVolume, type Volume, type VolumeOptions } from "./volume.ts";

/** In the frame of the mesh with that id, if there is one. */
interface VolumeData extends Pose, Pick<Volume, "key" | "id" | "name" | "halfSize"> {
  mesh?: number;
}

type Riding = Pick<VolumeOptions, "mesh" | "fromNode">;

/** `Extra` is the plain data that it has besides its box. */
export interface VolumeDefinition<Item extends Volume, Options extends Riding, Extra>
  extends VolumeRules<Item>,
    Pick<PartItemKind, "field"> {
  readonly key: PartKey<VolumeSet<Item>>;
  /** Checks what a game gave. */
  create(caller: string, options: Options): Item;
  describe(volume: Item): Extra;
  /** The reverse of `describe`. */
  build(volume: Volume, extra: Extra): Item;
  /** Any but `prepareTick`, `onRemoveItem` and `onRestore`, which are the set's own. */
  createHooks?(world: World, set: VolumeSet<Item>): Partial<WorldHooks>;
}

/** How one kind of volume comes and goes, by itself or with a level. */
export interface VolumeType<Item extends Volume, Options> extends PartLevel {
  /** Checks what a game gave, and adds it. */
  addNew(caller: string, world: World, options: Options): Item;
  /** Adds one that has its key. */
  add(world: World, made: Item): Item;
  /** If the volume is not there, nothing happens. */
  delete(world: World, volume: Item): void;
}

export function listVolumes<Item extends Volume>(world: Stage, key: PartKey<VolumeSet<Item>>): Item[] {
  return [...(findPart(world, key)?.byId.values() ?? [])];
}

function describeVolume({ key, id, name, local, halfSize, mesh }: Volume): VolumeData {
  return { key, id, name, position: local.position, rotation: local.rotation, halfSize, mesh: mesh?.id };
}

function rebuildVolume({ meshes }: World, data: VolumeData): Volume {
  const mesh = data.mesh === undefined ? null : meshes.get(data.mesh);
  if (mesh === undefined) throw new RangeError(`A volume rides mesh ${data.mesh}, which its level lacks.`);
  return buildVolume({ ...data, mesh });
}

function checkCarrier(caller: string, { scene }: World, mesh: Mesh): void {
  checkMeshInScene(caller, scene, mesh);
  if (mesh.crate) throw new TypeError(`${caller}: a volume cannot ride a crate, which is no part of the level.`);
}

/** A level's volume names the platform that it rides by its place among the level's. */
function takePlatform<Options extends Riding>(
  caller: string,
  options: LevelVolume<Options>,
  platforms: readonly Mesh[],
): Options {
  checkNames(caller, options, { platform: { aka: "platformIndex" } });
  const { platform } = options;
  if (platform === undefined) return options;
  if (platforms[platform]?.shape) return { ...options, mesh: platforms[platform] };
  throw new RangeError(
    `${caller}: platform must be a place among the level's ${platforms.length} platforms, from 0, got ${show(platform)}.`,
  );
}

export function defineVolumes<Item extends Volume, Options extends Riding, Extra>(
  definition: VolumeDefinition<Item, Options, Extra>,
): VolumeType<Item, Options> {
  const { key, field, name, create, describe, build, createHooks } = definition;
  const createPart = (world: World): VolumeSet<Item> => {
    const set = createVolumeSet(world, definition);
    return Object.assign(set, { itemKinds: [kind] }, createHooks?.(world, set));
  };
  const deriveVolumeKey = (volume: Item, options: Options): string => {
    const { local, halfSize, mesh } = volume;
    const nodeKey = findNodeKey(options, local.position);
    if (nodeKey) return mesh ? `${mesh.key}/${nodeKey}` : nodeKey;
    return deriveKey(volume.name, [name, packPose(local), halfSize, mesh?.key, describe(volume)]);
  };
  const kind: PartItemKind<Item, VolumeData & Extra> = {
    name,
    field,
    list: (world) => listVolumes(world, key),
    find: (world, id) => findPart(world, key)?.byId.get(id),
    describe: (volume) => ({ ...describeVolume(volume), ...describe(volume) }),
    insert: (world, data) => type.add(world, build(rebuildVolume(world, data), data)),
    remove: (world, volume) => type.delete(world, volume),
    putBack: (world, volume) => placeInSet(world, usePart(world, key, createPart), volume),
  };
  const type: VolumeType<Item, Options> = {
    kinds: [kind],
    addNew(caller, world, options) {
      checkBetweenTicks(caller, world);
      if (options?.mesh) checkCarrier(caller, world, options.mesh);
      const made = create(caller, options);
      claimKey(
        caller,
        made,
        () => deriveVolumeKey(made, options),
        usePart(world, key, createPart).byId,
        world.keyRepeats,
      );
      return noteNode(type.add(world, made), options);
    },
    add: (world, made) => addToSet(world, usePart(world, key, createPart), made),
    delete(world, volume) {
      const set = findPart(world, key);
      if (set?.byId.get(volume.id) === volume) removeFromSet(world, set, volume);
      else setAside.delete(volume);
    },
    prepare(world, level, platforms) {
      const made = buildAll(field, level[field] as readonly LevelVolume<Options>[] | undefined, (caller, options) => {
        if (options?.mesh) checkCarrier(caller, world, options.mesh);
        const item = create(caller, takePlatform(caller, options, platforms));
        return { caller, item, options, deriveKey: () => deriveVolumeKey(item, options) };
      });
      claimKeys(made, findPart(world, key)?.byId);
      return () => ({ [field]: made.map(({ item, options }) => noteNode(type.add(world, item), options)) });
    },
    remove(world, added) {
      for (const volume of added[field] as readonly Volume[]) type.delete(world, volume as Item);
    },
  };
  return type;
}
