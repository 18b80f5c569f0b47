import draco3d from "draco3dgltf";
import { describe, expect, test } from "vitest";
import {
  BOX_INDICES,
  BOX_POSITIONS,
  boxGltf,
  bytesOf,
  createGlbWriter,
  dataUri,
} from "../../../testing/level-files.ts";
import { addLevel, createWorld, spawnCharacter, stepWorld } from "../../index.ts";
import { LevelError, loadLevel } from "../index.ts";

const BOX = boxGltf([{ name: "Crate", mesh: 0 }]);
const load = (gltf) => loadLevel(bytesOf(gltf));
const chain = (length, children) =>
  Array.from({ length }, (_, at) => (at + 1 < length ? { children: children(at + 1) } : { mesh: 0 }));

test("P27: interleaved vertices are read by their stride and offset", async () => {
  const vertices = [
    [0, 0],
    [0, 4],
    [4, 4],
    [4, 0],
  ].flatMap(([x, z]) => [0, 1, 0, x, 0, z, 0.25, 0.75]);
  const level = await load({
    ...BOX,
    accessors: [
      { bufferView: 0, byteOffset: 12, componentType: 5126, type: "VEC3", count: 4 },
      { bufferView: 1, componentType: 5125, type: "SCALAR", count: 6 },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 128, byteStride: 32 },
      { buffer: 0, byteOffset: 128, byteLength: 24 },
    ],
    buffers: [{ byteLength: 152, uri: dataUri(new Float32Array(vertices), new Uint32Array([0, 1, 2, 0, 2, 3])) }],
  });

  expect(level.indices).toHaveLength(6);
  expect(level.bounds).toEqual({ min: { x: 0, y: 0, z: 0 }, max: { x: 4, y: 0, z: 4 } });

  const world = createWorld();
  addLevel(world, level);
  const { state } = spawnCharacter(world, { position: { x: 2, y: 1, z: 2 } });
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  expect(state).toMatchObject({ support: "ground", position: { x: 2, y: expect.closeTo(0), z: 2 } });
});

test.each([1, -1])("a floor still faces up under a scale of %i in x", async (x) => {
  const floor = { positions: [0, 0, 0, 0, 0, 1, 1, 0, 0], indices: [0, 1, 2] };
  const { positions, indices } = await load(boxGltf([{ mesh: 0, scale: [x, 1, 1] }], floor));
  const [a, b, c] = [...indices].map((vertex) => positions.subarray(vertex * 3));
  expect((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])).toBe(1);
});

test("missing images, unused buffers and required texture extensions do not matter", async () => {
  const level = await load({
    ...BOX,
    images: [{ uri: "lost.ktx2" }],
    buffers: [...BOX.buffers, { uri: "animations.bin", byteLength: 8 }],
    extensionsRequired: ["KHR_texture_basisu", "EXT_texture_webp", "KHR_materials_unlit", "KHR_lights_punctual"],
  });
  expect(level.indices).toHaveLength(36);
});

test("a node's morph weights replace its mesh's", async () => {
  const gltf = boxGltf([{ mesh: 0 }, { mesh: 0, weights: [0] }, { mesh: 0, weights: [3] }]);
  gltf.meshes[0].weights = [1];
  gltf.meshes[0].primitives[0].targets = [{ POSITION: 0 }];
  const { positions } = await load(gltf);
  expect([0, 1, 2].map((node) => Math.max(...positions.subarray(24 * node, 24 * node + 24)))).toEqual([2, 1, 4]);
});

test("an animation pointer moves a node as a plain channel does", async () => {
  const animate = (target) => ({
    ...BOX,
    buffers: [...BOX.buffers, { uri: dataUri(Float32Array.of(0, 2, 0, 0, 0, 0, 3, 0)) }],
    bufferViews: [...BOX.bufferViews, { buffer: 1, byteLength: 32 }],
    accessors: [
      ...BOX.accessors,
      { bufferView: 2, componentType: 5126, type: "SCALAR", count: 2 },
      { bufferView: 2, byteOffset: 8, componentType: 5126, type: "VEC3", count: 2 },
    ],
    animations: [{ channels: [{ sampler: 0, target }], samplers: [{ input: 2, output: 3 }] }],
  });
  const extensions = { KHR_animation_pointer: { pointer: "/nodes/0/translation" } };
  const { platforms } = await load(animate({ path: "pointer", extensions }));
  expect(platforms).toHaveLength(1);
  expect(platforms).toEqual((await load(animate({ node: 0, path: "translation" }))).platforms);
});

test.each([false, true])("normalised Draco positions are scaled once, with Draco's own flag %s", async (flag) => {
  const draco = await draco3d.createEncoderModule();
  const [builder, mesh, out] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
  builder.AddFacesToMesh(mesh, 1, Uint32Array.of(0, 1, 2));
  const id = builder.AddInt16Attribute(mesh, draco.POSITION, 3, 3, Int16Array.of(0, 0, 0, 0, 0, 32767, 32767, 0, 0));
  builder.SetNormalizedFlagForAttribute(mesh, id, flag);
  const byteLength = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, out);
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: id } } };
  const { bounds } = await load({
    ...BOX,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, extensions }] }],
    accessors: [{ componentType: 5122, normalized: true, type: "VEC3", count: 3 }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ uri: dataUri(Int8Array.from({ length: byteLength }, (_, at) => out.GetValue(at))) }],
  });
  expect(bounds.max).toEqual({ x: 1, y: 0, z: 1 });
});

describe("refuses", () => {
  const withAccessor = (change) => ({ ...BOX, accessors: [{ ...BOX.accessors[0], ...change }, BOX.accessors[1]] });
  const instanced = boxGltf([{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } } }]);
  instanced.accessors.push({ componentType: 5126, type: "VEC3", count: 2e9 });
  const repeated = boxGltf(Array.from({ length: 2001 }, () => ({ mesh: 0 })));
  repeated.accessors[1].count = 30_000;

  test.each([
    ["a cycle", { ...boxGltf([{ children: [1] }, { children: [0] }]), scenes: [{ nodes: [0] }] }, /cycle/],
    ["branches that double", boxGltf(chain(60, (next) => [next, next])), /two parents/],
    ["deep nesting", boxGltf(chain(50_000, (next) => [next])), /nested deeper than the limit of 1000/],
    ["an instancing bomb", instanced, /24,000,000,000 triangles.*limit of 20,000,000/],
    ["a mesh repeated past the limit", repeated, /20,010,000 triangles/],
    ["vertices that unpack from nothing", withAccessor({ bufferView: undefined, count: 1e9 }), /unpacked data/],
    ["an accessor past its view", withAccessor({ count: 9 }), /view 0 has 96 bytes, and 108 are needed/],
    ["a negative count", withAccessor({ count: -1 }), /accessors\.0\.count/],
    ["flat positions", withAccessor({ type: "VEC2" }), /"VEC2" where VEC3/],
    ["a missing mesh", boxGltf([{ mesh: 3 }]), /mesh 3, but has only 1/],
    ["a null in a transform", boxGltf([{ mesh: 0, scale: [1, NaN, 1] }]), /nodes\.0\.scale\.1/],
    ["a NaN vertex", boxGltf(BOX.nodes, { positions: [0, NaN, 0], indices: [0, 0, 0] }), /"Crate".*NaN/],
    ["an index out of range", boxGltf(BOX.nodes, { indices: [0, 1, 8] }), /index 8 is out of range/],
    ["a short buffer", { ...BOX, buffers: [{ uri: dataUri(new Float32Array(2)) }] }, /has 8 bytes/],
    ["an unknown geometry extension", { ...BOX, extensionsRequired: ["ACME_squeeze"] }, /"ACME_squeeze"/],
    ["glTF 1", { asset: { version: "1.0" } }, /version "1.0"/],
    ["a later glTF that needs a later reader", { ...BOX, asset: { version: "2.1", minVersion: "2.1" } }, /glTF "2.1"/],
    ["other JSON", { layers: [] }, /JSON but not glTF/],
    ["JSON cut short", JSON.stringify(BOX).slice(0, 90), /cut short/],
    ["an empty scene", boxGltf([]), /no triangles/],
  ])("%s", async (_, gltf, message) => {
    const error = await load(gltf).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(LevelError);
    expect(error.message).toMatch(message);
  });
});

test.each([0, 1])("a level shares no memory with its file, which may start at any byte (%i)", async (offset) => {
  const { store, finish } = createGlbWriter();
  const primitive = {
    attributes: { POSITION: store("VEC3", BOX_POSITIONS) },
    indices: store("SCALAR", Uint32Array.from(BOX_INDICES)),
  };
  const file = new Uint8Array(finish({ meshes: [{ primitives: [primitive] }], nodes: [{ mesh: 0 }] }));
  const bytes = new Uint8Array(offset + file.length).subarray(offset);
  bytes.set(file);
  const level = await loadLevel(bytes);
  bytes.fill(0);
  const listPoints = (positions, indices) => [...indices].map((it) => [...positions.slice(3 * it, 3 * it + 3)]);
  expect(listPoints(level.positions, level.indices)).toEqual(listPoints(BOX_POSITIONS, BOX_INDICES));
});
