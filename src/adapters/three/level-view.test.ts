import { Document, NodeIO } from "@gltf-transform/core";
import { addLevel, advanceWorld, castRay, createWorld, stepWorld } from "surefoot";
import { loadLevel } from "surefoot/level";
import { createLevelView, updateLevelView } from "surefoot/three";
import { Box3, BoxGeometry, Group, Mesh, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { BOX_INDICES, BOX_POSITIONS, createGlbWriter } from "../../../testing/level-files.ts";

/** A floor, a wall that only collides, and a lift that rises 4 m in two seconds inside a scaled and turned group. */
function writeLevel() {
  const file = new Document();
  const buffer = file.createBuffer();
  const list = (type, array) =>
    file.createAccessor().setType(type).setArray(Float32Array.from(array)).setBuffer(buffer);
  const corners = list("VEC3", new BoxGeometry().toNonIndexed().getAttribute("position").array);
  const cube = file.createMesh().addPrimitive(file.createPrimitive().setAttribute("POSITION", corners));
  const addBox = (name, scale) => file.createNode(name).setMesh(cube).setScale(scale);
  const lift = addBox("Lift.001", [-1, 0.25, 3]);
  const shaft = file.createNode("Shaft").setTranslation([9, 0, 0]).setScale([2, 2, 2]).addChild(lift);
  shaft.setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]);
  file
    .createScene()
    .addChild(addBox("Floor", [8, 1, 8]))
    .addChild(addBox("Wall-colonly", [1, 5, 1]))
    .addChild(shaft);
  const rise = file.createAnimationSampler().setInput(list("SCALAR", [0, 2]));
  rise.setOutput(list("VEC3", [0, 0, 0, 0, 2, 0]));
  const channel = file.createAnimationChannel().setTargetNode(lift).setTargetPath("translation").setSampler(rise);
  file.createAnimation().addSampler(rise).addChannel(channel);
  return new NodeIO().writeBinary(file);
}

test("a file's lift is drawn where it collides, and its collision-only wall is not drawn", async () => {
  const bytes = await writeLevel();
  const level = await loadLevel(bytes);
  const { scene } = await new GLTFLoader().parseAsync(bytes.slice().buffer, "");
  const world = createWorld();
  const added = addLevel(world, level);
  const view = createLevelView(world, level, added, scene);
  for (let frame = 0; frame < 60; frame++) advanceWorld(world, 1 / 60);
  updateLevelView(view);
  scene.updateMatrixWorld();

  const { min, max } = new Box3().setFromObject(view.platforms.get(added.platforms[0]));
  const top = castRay(world, { x: 11.9, y: 9, z: 0.9 }, { x: 0, y: -1, z: 0 }).point.y;
  expect(top).toBeGreaterThan(2);
  expect([min.x, max.x, max.y, max.z]).toEqual([6, 12, top, 1].map((it) => expect.closeTo(it, 1)));
  expect(["Floor", "Wall-colonly"].map((name) => scene.getObjectByName(name).layers.mask)).toEqual([1, 0]);
  expect(() => createLevelView(world, added, level, scene)).toThrow("what addLevel returned");
});

/** Loads boxes twice. The node at `lift` rises 4 m in two seconds. */
async function loadBoxes(nodes, { lift, sceneName } = {}) {
  const { store, finish } = createGlbWriter();
  const primitive = {
    attributes: { POSITION: store("VEC3", BOX_POSITIONS) },
    indices: store("SCALAR", Uint32Array.from(BOX_INDICES)),
  };
  const samplers = [{ input: store("SCALAR", [0, 2]), output: store("VEC3", [0, 0, 0, 0, 4, 0]) }];
  const animations =
    lift === undefined ? [] : [{ samplers, channels: [{ sampler: 0, target: { node: lift, path: "translation" } }] }];
  const bytes = finish({ nodes, meshes: [{ primitives: [primitive] }], animations });
  const { scene } = await new GLTFLoader().parseAsync(bytes, "");
  return { level: await loadLevel(bytes), scene: Object.assign(scene, { name: sceneName ?? "" }) };
}

/** Each mesh's height after a second, or "hidden". */
function show({ level, scene }) {
  const world = createWorld();
  const view = createLevelView(world, level, addLevel(world, level), new Group().add(scene));
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  updateLevelView(view);
  const heightOf = (mesh) => Math.round(mesh.getWorldPosition(new Vector3()).y) || 0;
  return scene.getObjectsByProperty("isMesh", true).map((mesh) => (mesh.layers.mask ? heightOf(mesh) : "hidden"));
}

const SLAB = { name: "Slab", mesh: 0 };
const packed = (names) => [
  ...names.map((name, at) => ({ name, children: [names.length + at] })),
  ...names.map(() => ({ mesh: 0 })),
];

test.each([
  ["has no name", [{ mesh: 0 }, { mesh: 0 }], { lift: 1 }, [0, 2]],
  ["is a group with no name", [SLAB, { children: [2, 3] }, SLAB, SLAB], { lift: 1 }, [0, 2, 2]],
  ["has a still namesake", [SLAB, SLAB, SLAB], { lift: 1 }, [0, 2, 0]],
  ["has the scene's name", [SLAB], { lift: 0, sceneName: "Slab" }, [2]],
  ["has a property called name", [SLAB, { ...SLAB, extras: { name: "Lift" } }], { lift: 1 }, [0, 2]],
  ["is partly one-way", [{ ...SLAB, children: [1] }, { name: "Oneway", mesh: 0 }, SLAB], { lift: 0 }, [2, 2, 0]],
  ["has a drawn namesake", [SLAB, { ...SLAB, extras: { collision: "only" } }], {}, [0, "hidden"]],
  [
    "has a pivot",
    [
      { extras: { pivot: [0, 1, 0] }, children: [1] },
      { ...SLAB, translation: [0, -1, 0] },
    ],
    { lift: 0 },
    [1],
  ],
])("a view finds a node that %s", async (_, nodes, options, heights) => {
  expect(show(await loadBoxes(nodes, options))).toEqual(heights);
});

test("a view finds packed meshes after the game has removed one", async () => {
  const loaded = await loadBoxes(packed(["Sky", "Trigger_goal", "Floor", "Wall-colonly"]));
  loaded.scene.getObjectByName("Sky").removeFromParent();
  expect(show(loaded)).toEqual(["hidden", 0, "hidden"]);
});

test("a view hides what `hidden` lists, if the game changed that", async () => {
  const { level, scene } = await loadBoxes(packed(["Floor", "Wall-colonly"]));
  expect(show({ level: { ...level, hidden: ["Floor"] }, scene })).toEqual(["hidden", 0]);
});

test("a level that was made in code goes by names", () => {
  const scene = new Group().add(
    ...["Floor", "Lift", "Fence"].map((name) => Object.assign(new Mesh(new BoxGeometry()), { name })),
  );
  const keyframes = [0, 2].map((time) => ({ time, position: { x: 0, y: 2 * time, z: 0 } }));
  const level = { hidden: ["Fence"], platforms: [{ name: "Lift", positions: [], keyframes }] };
  expect(show({ level, scene })).toEqual([0, 2, "hidden"]);
});
