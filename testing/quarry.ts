// A level file with copies of one rock, placed in every way that glTF has.
import { Matrix4, Quaternion, SphereGeometry, Vector3 } from "three";
import { BOX_INDICES, BOX_POSITIONS, createGlbWriter } from "./level-files.ts";
import { createRandom } from "./random.ts";

export interface Rock {
  translation: number[];
  rotation: number[];
  scale: number[];
}

/** Metres between rocks. */
const SPACING = 4;

/** It has 500 triangles. */
export function createRockGeometry(): SphereGeometry {
  return new SphereGeometry(1, 25, 11);
}

/** On a square grid from the origin, turned anyhow, and in single precision as exporters write them. */
export function scatterRocks(count: number, seed: number = 1): Rock[] {
  const random = createRandom("rocks", seed);
  const side = Math.ceil(Math.sqrt(count));
  return Array.from({ length: count }, (_, i) => {
    const turn = new Quaternion(random(-1, 1), random(-1, 1), random(-1, 1), random(-1, 1)).normalize();
    return {
      translation: [SPACING * (i % side), random(0, 0.5), SPACING * Math.floor(i / side)].map(Math.fround),
      rotation: turn.toArray().map(Math.fround),
      scale: [random(0.7, 1.3), random(0.7, 1.3), random(0.7, 1.3)].map(Math.fround),
    };
  });
}

export function toMatrix({ translation, rotation, scale }: Rock): Matrix4 {
  return new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));
}

/** Rocks on a floor: as nodes with a pose or a matrix, or as one node's GPU instances. `parent` is a node above them. */
export function writeQuarry(rocks: Rock[], form: "nodes" | "matrices" | "gpu", parent: object = {}): ArrayBuffer {
  const { store, finish } = createGlbWriter();
  const { attributes, index } = createRockGeometry();
  const meshes = [
    [BOX_POSITIONS, BOX_INDICES],
    [attributes.position.array, index?.array ?? []],
  ].map(([positions, indices]) => ({
    primitives: [
      { attributes: { POSITION: store("VEC3", [...positions]) }, indices: store("SCALAR", Uint32Array.from(indices)) },
    ],
  }));
  const list = (type: "VEC3" | "VEC4", field: keyof Rock): number =>
    store(
      type,
      rocks.flatMap((rock) => rock[field]),
    );
  const toGpuNode = (): object => {
    const attributes = {
      TRANSLATION: list("VEC3", "translation"),
      ROTATION: list("VEC4", "rotation"),
      SCALE: list("VEC3", "scale"),
    };
    return { name: "Rocks", mesh: 1, extensions: { EXT_mesh_gpu_instancing: { attributes } } };
  };
  const toNode = (rock: Rock, i: number): object => {
    const place = form === "nodes" ? rock : { matrix: toMatrix(rock).elements.map(Math.fround) };
    return { name: `Rock.${i}`, mesh: 1, ...place };
  };
  const copies = form === "gpu" ? [toGpuNode()] : rocks.map(toNode);
  const width = 2 * SPACING * Math.ceil(Math.sqrt(rocks.length));
  const floor = { name: "Floor", mesh: 0, translation: [0, -1, 0], scale: [width, 1, width] };
  const group = { name: "Heap", ...parent, children: copies.map((_, i) => i) };
  return finish({
    nodes: [...copies, group, floor] as { children?: number[] }[],
    meshes,
    extensionsUsed: ["EXT_mesh_gpu_instancing"],
  });
}
