// `loadLevel` reads a file, and `extractLevel` and level views read what three.js made of it. All must agree.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { addLevel, createWorld, stepWorld } from "surefoot";
import { loadLevel } from "surefoot/level";
import { createLevelView, extractLevel, updateLevelView } from "surefoot/three";
import { Group, MeshBasicMaterial, Scene } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { expect, test } from "vitest";
import { roughly, summarizeLevel } from "../../../testing/compare-levels.ts";
import { has, sharedPath } from "../../../testing/needs.ts";
import { writeRandomLevel } from "../../../testing/random-levels.ts";
import { toNameKey } from "../../level/marks/names.ts";

const SEEDS = [...Array(Number(process.env.SUREFOOT_SEEDS ?? 1) * 60).keys()];
const parse = (bytes) => new GLTFLoader().parseAsync(bytes, "");

/** three.js keeps only its own spelling of a mesh's name, and of the name of a node with a `name` property. */
function summarize(level) {
  const respell = (key, value) => {
    if (key === "hidden" || key === "passable") return [...new Set(value.map(toNameKey))];
    return key === "name" ? toNameKey(value) : value;
  };
  return JSON.parse(JSON.stringify(summarizeLevel(level), respell));
}

function listMeshes(scene) {
  scene.updateMatrixWorld(true);
  return scene.getObjectsByProperty("isMesh", true);
}

test.each(SEEDS)("generated level %i is read alike by both", async (seed) => {
  const bytes = writeRandomLevel(seed);
  const { scene } = await parse(bytes);
  const root = seed % 2 ? scene : new Scene().add(scene.clone(false).add(...scene.children));

  expect(summarize(extractLevel(root))).toEqual(roughly(summarize(await loadLevel(bytes))));
});

test.each(SEEDS)("a view of generated level %i hides and moves the right meshes", async (seed) => {
  const bytes = writeRandomLevel(seed, { isAnimated: true });
  const [level, viewed, played] = await Promise.all([loadLevel(bytes), parse(bytes), parse(bytes)]);
  const world = createWorld();
  const added = addLevel(world, level);
  const view = createLevelView(world, structuredClone(level), added, new Group().add(new Group().add(viewed.scene)));
  for (let tick = 0; tick < 60; tick++) stepWorld(world);
  updateLevelView(view);

  extractLevel(played.scene);
  played.scene.traverse(({ position, userData }) => (position.y += (userData.rise ?? 0) / 2));

  const masks = (scene) => listMeshes(scene).map(({ layers }) => layers.mask);
  expect(masks(viewed.scene)).toEqual(masks(played.scene));
  const [ours, theirs] = [viewed, played].map(({ scene }) => scene.getObjectsByProperty("isObject3D", true));
  expect(view.platforms.size).toBe(level.platforms.filter(({ node }) => node >= 0).length);
  for (const node of view.platforms.values()) {
    expect(node.matrixWorld.elements).toEqual(roughly(theirs[ours.indexOf(node)].matrixWorld.elements, 2));
  }
});

/** Node cannot decode images or fetch files, so materials are blank and buffers come from disk. */
async function loadScene(path) {
  if (path.endsWith(".obj")) return new OBJLoader().parse(readFileSync(path, "utf8"));
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    const loadEmbedded = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const { uri } = parser.json.buffers[index];
      if (!uri) return loadEmbedded(index);
      const [file, base64] = uri.split(";base64,");
      return new Uint8Array(base64 ? Buffer.from(base64, "base64") : readFileSync(join(dirname(path), decodeURI(file))))
        .buffer;
    };
    return { name: "blank materials", loadMaterial: async () => new MeshBasicMaterial() };
  });
  return (await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "")).scene;
}

// Clips have no mesh, and three.js decodes Draco only in a browser.
const SHARED = (has("shared") ? readdirSync(sharedPath("assets"), { recursive: true }) : []).filter(
  (file) => /\.(glb|gltf|vrm|obj)$/.test(file) && !/clips|draco/.test(file),
);

test.skipIf(!has("shared")).each(SHARED)("%s is read alike by both", async (file) => {
  const path = sharedPath("assets", file);
  const [drawn, read] = [extractLevel(await loadScene(path)), await loadLevel(path)].map(summarize);

  // OBJLoader cuts a concave face as if it were convex, which moves the mean of its corners.
  for (const part of file.endsWith("nav-test.obj") ? [drawn, read].flatMap(({ meshes }) => meshes[0].parts) : [])
    part.mean = [];
  expect(drawn).toEqual(roughly(read));
});
