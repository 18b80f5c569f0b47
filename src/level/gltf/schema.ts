// The part of glTF 2.0 that gives shape and place. Materials, images and the rest are never looked at.
import * as v from "valibot";

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const maybeCount = v.optional(count);
const offset = v.optional(count, 0);
const name = v.fallback(v.string(), "");
const extras = v.fallback(v.record(v.string(), v.unknown()), {});
const attributes = v.record(v.string(), count);
const numbers = (length: number) => v.optional(v.pipe(v.array(v.pipe(v.number(), v.finite())), v.length(length)));
const weights = v.optional(v.array(v.pipe(v.number(), v.finite())));
const list = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item), []);
const extensions = <Entries extends v.ObjectEntries>(entries: Entries) => v.optional(v.partial(v.object(entries)));

const meshopt = v.object({
  buffer: count,
  byteOffset: offset,
  byteLength: count,
  byteStride: count,
  count,
  mode: v.picklist(["ATTRIBUTES", "TRIANGLES", "INDICES"]),
  filter: v.optional(v.string()),
});

const bufferView = v.object({
  buffer: count,
  byteOffset: offset,
  byteLength: count,
  byteStride: maybeCount,
  extensions: extensions({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
});

const accessor = v.object({
  bufferView: maybeCount,
  byteOffset: offset,
  componentType: count,
  normalized: v.optional(v.boolean(), false),
  count,
  type: v.string(),
  sparse: v.optional(
    v.object({
      count,
      indices: v.object({ bufferView: count, byteOffset: offset, componentType: count }),
      values: v.object({ bufferView: count, byteOffset: offset }),
    }),
  ),
});

const primitive = v.object({
  attributes,
  targets: list(attributes),
  indices: maybeCount,
  mode: v.optional(v.pipe(count, v.maxValue(6)), 4),
  extensions: extensions({ KHR_draco_mesh_compression: v.object({ bufferView: count, attributes }) }),
});

const node = v.object({
  name,
  extras,
  children: list(count),
  mesh: maybeCount,
  weights,
  skin: maybeCount,
  camera: v.optional(v.unknown()),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
  extensions: extensions({ EXT_mesh_gpu_instancing: v.object({ attributes }), KHR_lights_punctual: v.unknown() }),
});

const target = v.object({
  node: maybeCount,
  path: v.string(),
  extensions: extensions({ KHR_animation_pointer: v.object({ pointer: v.string() }) }),
});

const animation = v.object({
  name,
  channels: v.array(v.object({ sampler: count, target })),
  samplers: v.array(
    v.object({
      input: count,
      output: count,
      interpolation: v.optional(v.picklist(["LINEAR", "STEP", "CUBICSPLINE"]), "LINEAR"),
    }),
  ),
});

export const gltfSchema = v.object({
  asset: v.object({ generator: name }),
  extensionsRequired: list(v.string()),
  scene: maybeCount,
  scenes: list(v.object({ extras, nodes: list(count) })),
  nodes: list(node),
  meshes: list(v.object({ name, extras, weights, primitives: list(primitive) })),
  animations: list(animation),
  skins: list(v.object({ joints: list(count), inverseBindMatrices: maybeCount })),
  accessors: list(accessor),
  bufferViews: list(bufferView),
  buffers: list(v.object({ uri: v.optional(v.string()) })),
});

export type Gltf = v.InferOutput<typeof gltfSchema>;
export type GltfNode = v.InferOutput<typeof node>;
export type GltfAnimation = v.InferOutput<typeof animation>;
export type GltfPrimitive = v.InferOutput<typeof primitive>;
export type GltfAccessor = v.InferOutput<typeof accessor>;
export type GltfMeshopt = v.InferOutput<typeof meshopt>;
