import { expect, test } from "vitest";
import { roughly, summarizeLevel } from "../../../testing/compare-levels.ts";
import { BOX_INDICES, BOX_POSITIONS, createGlbWriter } from "../../../testing/level-files.ts";
import { loadLevel } from "../index.ts";

const NODES = [
  { name: "Floor", translation: [0, -1, 0], scale: [9, 1, 9] },
  { name: "Trigger_goal", translation: [2, 0, 0], extras: { score: 3 } },
  { name: "Water", translation: [4, 0, 0], children: [3] },
  { name: "Stone" },
  { name: "Rock" },
  { name: "UCX_Rock" },
  { name: "Spawn", translation: [-3, 0, 0] },
  { name: "Cell_hall", scale: [2, 2, 2] },
  { name: "Portal_front", translation: [1, 0, 0], scale: [0.1, 1, 1], extras: { between: "hall, outdoors" } },
];
const UNQUANTISE = { translation: [-0.5, 0, -0.5], scale: Array(3).fill(1 / 16383) };

/** Mesh 0 is a box. Mesh 1 is the same in whole numbers, and 2 and 3 are its halves. */
function load(nodes, { meshName, ...json } = {}) {
  const { store, finish } = createGlbWriter();
  const whole = store(
    "VEC3",
    Uint16Array.from(BOX_POSITIONS, (it) => (it > 0 ? 16383 : 0)),
  );
  const meshes = [BOX_INDICES, BOX_INDICES, BOX_INDICES.slice(0, 18), BOX_INDICES.slice(18)].map((corners, at) => {
    const attributes = { POSITION: at > 0 ? whole : store("VEC3", BOX_POSITIONS) };
    return { name: meshName, primitives: [{ attributes, indices: store("SCALAR", Uint32Array.from(corners)) }] };
  });
  return loadLevel(finish({ nodes, meshes, ...json }));
}

function hangMeshes(meshes, isLast) {
  const nodes = structuredClone(NODES);
  for (const node of nodes.slice()) {
    const pieces = meshes.map((mesh) => nodes.push({ mesh, ...UNQUANTISE }) - 1);
    node.children = (isLast ? [node.children ?? [], pieces] : [pieces, node.children ?? []]).flat();
  }
  return nodes;
}

test.each([
  ["gltfpack", hangMeshes([1]), undefined],
  ["gltfpack, with a child for each material", hangMeshes([2, 3]), undefined],
  ["glTF Transform, which keeps meshes' names", hangMeshes([1], true), "Ladder"],
])("a level that %s quantised is as it was before", async (_, nodes, meshName) => {
  const plain = await load(NODES.map((node) => ({ ...node, mesh: 0 })));
  expect(summarizeLevel(await load(nodes, { meshName }))).toEqual(roughly(summarizeLevel(plain)));
});

test("unnamed meshes in different places stay apart, under their parent's name", async () => {
  const coins = [0, 5].map((x) => ({ mesh: 1, ...UNQUANTISE, translation: [x, 0, 0] }));
  const { triggers } = await load([{ name: "Trigger_coin", children: [1, 2] }, ...coins]);
  expect(triggers).toMatchObject([0, 5].map((x) => ({ name: "Trigger_coin", min: { x } })));
});

test("a level whose names gltfpack dropped gets a warning", async () => {
  const { warnings } = await load([{ mesh: 0, scale: [9, 1, 9] }], {
    asset: { version: "2.0", generator: "gltfpack 1.3" },
  });
  expect(warnings).toEqual([expect.stringMatching(/-kn -ke/)]);
});

test("names that three.js rewrote before exporting are as they first were", async () => {
  const nodes = [{ name: "Trigger_goal001", mesh: 0, extras: { name: "Trigger goal.001" } }];
  const { triggers } = await load(nodes, { asset: { version: "2.0", generator: "THREE.GLTFExporter r188" } });
  expect(triggers.map(({ name, userData }) => [name, userData])).toEqual([["Trigger goal.001", {}]]);
});
