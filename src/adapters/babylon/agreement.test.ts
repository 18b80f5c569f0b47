// `loadLevel` reads a file, and `extractLevel` and level views read what Babylon.js made of it. All must agree.
import { readFileSync } from "node:fs";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/loaders/OBJ/objFileLoader.js";
import { addLevel, createWorld, stepWorld } from "surefoot";
import { createLevelView, extractLevel, loadLevel, updateLevelView } from "surefoot/babylon";
import { loadLevel as loadAnyLevel } from "surefoot/level";
import { describe, expect, test, vi } from "vitest";
import { createScene, HANDS, importFile } from "../../../testing/babylon.ts";
import { roughly, summarizeLevel } from "../../../testing/compare-levels.ts";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import { rootPath } from "../../../testing/needs.ts";
import { writeRandomLevel } from "../../../testing/random-levels.ts";
import { findIndex } from "./scene/gltf-nodes.ts";

const SEEDS = [...Array(Number(process.env.SUREFOOT_SEEDS ?? 1) * 12).keys()];
/** The loader takes a skinned mesh out of its place, and then only its name tells which it is. */
const UNSKINNED = { loadSkins: false };
const readSample = (name) => readFileSync(rootPath("src/level/samples", name));
const matrixOf = (node) => [...node.computeWorldMatrix(true).asArray()];

describe.each(HANDS)("in a %s-handed scene", (hand) => {
  test.each(["marked.gltf", "yard.gltf"])("%s is read alike by both", async (name) => {
    const scene = createScene(hand);
    const still = bytesOf({ ...JSON.parse(readSample(name)), animations: undefined });
    const [level, { meshes }] = await Promise.all([loadLevel(still, { scene }), importFile(scene, still)]);

    for (const source of [scene, meshes[0]]) {
      expect(summarizeLevel(extractLevel(source))).toEqual(roughly(summarizeLevel(level)));
    }
  });

  test("the names and extras of a file's meshes are marks, in its copies too", async () => {
    const gltf = boxGltf([0, 1, 2, 2].map((mesh, i) => ({ mesh, translation: [4 * i, 0, 0] })));
    const [{ primitives }] = gltf.meshes;
    gltf.meshes = [
      { name: "Floor", primitives },
      { name: "Fern-nocol", primitives: [...primitives, ...primitives] },
      { name: "Mist", extras: { collision: false }, primitives },
    ];
    const scene = createScene(hand);
    const [level, { meshes }] = await Promise.all([
      loadLevel(bytesOf(gltf), { scene }),
      importFile(scene, bytesOf(gltf)),
    ]);

    expect(level.indices).toHaveLength(36);
    for (const source of [meshes, meshes[0].clone("copy"), meshes[0].instantiateHierarchy()]) {
      expect(summarizeLevel(extractLevel(source))).toEqual(roughly(summarizeLevel(level)));
    }
  });

  test("an OBJ lies where Babylon's loader draws it", async () => {
    const scene = createScene(hand);
    const text = "o Slab\nv 1 0 2\nv 1 0 3\nv 4 1 3\nf 1 2 3\n";
    await ImportMeshAsync(`data:${text}`, scene, { pluginExtension: ".obj" });

    expect(extractLevel(scene).bounds).toEqual((await loadLevel(bytesOf(text), { scene })).bounds);
  });

  test("a belt and a spawn point the way that they are drawn", async () => {
    const turn = [0, Math.sin(0.4), 0, Math.cos(0.4)];
    const belt = { name: "Belt", mesh: 0, translation: [3, 0, 1], rotation: turn, extras: { conveyor: [2, 0, 1] } };
    const bytes = bytesOf(boxGltf([belt, { name: "Spawn", translation: [3, 1, 1], rotation: turn }]));
    const scene = createScene(hand);
    await importFile(scene, bytes);
    const drawn = (name, ...way) =>
      Vector3.TransformNormal(new Vector3(...way), scene.getNodeByName(name).computeWorldMatrix(true));
    const [carry, facing] = [drawn("Belt", 2, 0, 1), drawn("Spawn", 0, 0, 1)];

    for (const { parts, spawns } of [await loadLevel(bytes, { scene }), extractLevel(scene)]) {
      expect(parts[0].surface.conveyor).toEqual(roughly({ x: carry.x, y: 0, z: carry.z }));
      expect(spawns[0].yaw).toBeCloseTo(Math.atan2(facing.x, facing.z));
    }
  });

  test.each(SEEDS)("a view of generated level %i hides and moves the right nodes", async (seed) => {
    const bytes = writeRandomLevel(seed, { isAnimated: true });
    const [scene, played] = [createScene(hand), createScene(hand)];
    const [level, model] = await Promise.all([loadLevel(bytes, { scene }), importFile(scene, bytes, UNSKINNED)]);
    await importFile(played, bytes, UNSKINNED);
    const world = createWorld();
    const view = createLevelView(world, structuredClone(level), addLevel(world, level), model);
    for (let tick = 0; tick < 60; tick++) stepWorld(world);
    updateLevelView(view);

    const hidden = new Set(level.nodes.flatMap(({ hiddenAs, index }) => (hiddenAs === null ? [] : index)));
    const drawers = scene.meshes.filter((mesh) => mesh.getTotalVertices() > 0);
    const isListed = (mesh) => hidden.has(findIndex(mesh) ?? findIndex(mesh.parent));
    expect(drawers.map(({ isVisible }) => !isVisible)).toEqual(drawers.map(isListed));
    for (const node of played.getNodes())
      if (node.position) node.position.y += (node.metadata?.gltf?.extras?.rise ?? 0) / 2;
    const [ours, theirs] = [scene, played].map((it) => it.getNodes());
    expect(view.platforms.size).toBe(level.platforms.filter(({ node }) => node >= 0).length);
    for (const node of view.platforms.values()) {
      expect(matrixOf(node)).toEqual(roughly(matrixOf(theirs[ours.indexOf(node)]), 2));
      expect(scene.animatables.filter(({ target }) => target === node)).toEqual([]);
    }
  });

  test("a level of the other hand has its model mirrored to match, with a warning", async () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const bytes = bytesOf(boxGltf([{ name: "Slab", mesh: 0, translation: [5, 0, 2] }]));
    const scene = createScene(hand);
    const model = await importFile(scene, bytes);
    const level = await loadAnyLevel(bytes, { leftHanded: hand === "right" });
    const world = createWorld();
    const added = addLevel(world, level);

    createLevelView(world, level, added, model);
    createLevelView(world, level, added, model);

    expect(extractLevel(scene).bounds).toEqual(level.bounds);
    expect(warn.mock.calls).toEqual([[expect.stringContaining(`{ leftHanded: ${hand === "left"} }`)]]);
  });
});

test("with no scene a level is left-handed, and the same as a server's without Babylon", async () => {
  const bytes = readSample("marked.gltf");
  expect(await loadLevel(bytes)).toEqual(await loadAnyLevel(bytes, { leftHanded: true }));
});
