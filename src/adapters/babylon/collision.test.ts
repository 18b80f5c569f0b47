import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround, CreateGroundFromHeightMap } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateLines } from "@babylonjs/core/Meshes/Builders/linesBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Tools } from "@babylonjs/core/Misc/tools.js";
import { MorphTarget } from "@babylonjs/core/Morph/morphTarget.js";
import { MorphTargetManager } from "@babylonjs/core/Morph/morphTargetManager.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { addLevel, castRay, createWorld, removeCrate, spawnCrate, stepWorld } from "surefoot";
import { createCrateViews, extractLevel, extractTriangles, updateCrateViews } from "surefoot/babylon";
import { describe, expect, test, vi } from "vitest";
import { createScene, HANDS, importFile } from "../../../testing/babylon.ts";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";

/** Gives the height of the first thing under a point, or undefined. */
function survey(source) {
  const world = createWorld();
  addLevel(world, extractLevel(source));
  return (x, z = 0) => {
    const hit = castRay(world, { x, y: 20, z }, { x: 0, y: -1, z: 0 }, { maxDistance: 40 });
    return hit ? Math.round(1000 * (20 - hit.distance)) / 1000 : undefined;
  };
}

function addBox(scene, name, x, fields = {}) {
  return Object.assign(CreateBox(name, {}, scene), { position: new Vector3(x, 0, 0) }, fields);
}

/** Above zero if the triangles of a closed mesh face outward. */
function measureVolume({ positions, indices }) {
  const corner = (at) => Vector3.FromArray(positions, 3 * indices[at]);
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) volume += corner(at).dot(corner(at + 1).cross(corner(at + 2))) / 6;
  return volume;
}

describe.each(HANDS)("in a %s-handed scene", (hand) => {
  test("instances and thin instances are solid where they are drawn, and a hidden source is not", () => {
    const scene = createScene(hand);
    const rock = addBox(scene, "rock", 0, { isVisible: false });
    rock.createInstance("rock 1").position.set(3, 1, 0);
    const posts = addBox(scene, "posts", 10, { scaling: new Vector3(2, 1, 1) });
    const buffer = Float32Array.from([1, 2, 3].flatMap((x) => [...Matrix.Translation(2 * x, x, 0).asArray()]));
    posts.thinInstanceSetBuffer("matrix", buffer, 16, false);
    posts.thinInstanceGetWorldMatrices();
    posts.thinInstanceCount = 2;
    buffer[13] = 5;
    posts.thinInstanceBufferUpdated("matrix");

    expect([0, 3, 10, 14, 18, 22].map((x) => survey(scene)(x))).toEqual([
      undefined,
      1.5,
      undefined,
      5.5,
      2.5,
      undefined,
    ]);
  });

  test("ground from a height map has Babylon's own heights", () => {
    const scene = createScene(hand);
    const data = Uint8Array.from({ length: 4 * 25 }, (_, at) => (at % 4 === 3 ? 255 : ((at >> 2) * 97) % 256));
    const size = { width: 8, height: 8, subdivisions: 4, maxHeight: 3 };
    const ground = CreateGroundFromHeightMap("hills", { data, width: 5, height: 5 }, size, scene);
    const heightAt = survey(scene);

    for (const x of [-3.1, 0.4, 2.7]) expect(heightAt(x, 1.3)).toBeCloseTo(ground.getHeightAtCoordinates(x, 1.3), 2);
  });

  test("triangles face outward, whether built, loaded or mirrored", async () => {
    const scene = createScene(hand);
    const loaded = await importFile(scene, bytesOf(boxGltf([{ mesh: 0 }])));
    const mirrored = addBox(scene, "mirrored", 4, { scaling: new Vector3(1, 1, -1) });

    for (const source of [addBox(scene, "built", 2), loaded, mirrored]) {
      expect(measureVolume(extractTriangles(source))).toBeCloseTo(1);
    }
  });
});

test("a ground that waits for its image is refused", () => {
  vi.spyOn(Tools, "LoadImage").mockReturnValue(null);
  const scene = createScene();
  CreateGroundFromHeightMap("hills", "hills.png", {}, scene);

  expect(() => extractLevel(scene)).toThrow(/"hills" is not ready.*whenReadyAsync/);
});

test("morphs and bones are applied", () => {
  const scene = createScene();
  const [morphed, skinned] = [addBox(scene, "morphed", 0), addBox(scene, "skinned", 3)];
  const target = new MorphTarget("large", 0.5, scene);
  target.setPositions(morphed.getVerticesData("position").map((it) => 3 * it));
  morphed.morphTargetManager = new MorphTargetManager(scene);
  morphed.morphTargetManager.addTarget(target);
  skinned.skeleton = new Skeleton("rig", "rig", scene);
  skinned.setVerticesData("matricesIndices", new Float32Array(96));
  skinned.setVerticesData("matricesWeights", Array(24).fill([1, 0, 0, 0]).flat());
  new Bone("root", skinned.skeleton).position = new Vector3(0, 2, 0);

  expect([0, 3].map((x) => survey(scene)(x))).toEqual([1, 2.5]);
});

test("what is disabled, coarser, endless, refused or marked passable is left out", () => {
  const scene = createScene();
  addBox(scene, "fine", 0).addLODLevel(20, addBox(scene, "coarse", 2));
  addBox(scene, "invisible", 4, { isVisible: false });
  const off = new TransformNode("off", scene);
  off.setEnabled(false);
  addBox(scene, "beneath", 6, { parent: off });
  addBox(scene, "sky", 8, { infiniteDistance: true });
  addBox(scene, "sign", 10, { billboardMode: 7 });
  addBox(scene, "fern", 12, { metadata: { collision: false } });
  addBox(scene, "refused", 14);
  CreateLines("lines", { points: [Vector3.Zero(), Vector3.Up(), Vector3.One(), Vector3.Left()] }, scene);

  const { parts } = extractTriangles(scene, { filter: ({ name }) => name !== "refused" });
  expect(parts.map(({ name }) => name)).toEqual(["fine", "invisible"]);
  expect(extractTriangles(off).parts).toHaveLength(1);
});

test("marks hide their meshes, and the level is the same when read again", () => {
  const scene = createScene();
  CreateGround("floor", { width: 30, height: 30 }, scene);
  const wall = addBox(scene, "wall-colonly", 3);
  const copy = Object.assign(wall.createInstance("pillar"), { position: new Vector3(6, 0, 0) });
  const goal = addBox(scene, "goal", -3, { metadata: { trigger: true } });
  Object.assign(new TransformNode("spawn", scene), { position: new Vector3(1, 0, 2), rotation: new Vector3(0, 1, 0) });
  const level = extractLevel(scene);

  expect([wall, copy, goal].map(({ isVisible }) => isVisible)).toEqual([false, true, false]);
  expect(level.triggers).toHaveLength(1);
  expect(level.spawns).toMatchObject([{ position: { x: 1, y: 0, z: 2 }, yaw: expect.closeTo(1) }]);
  expect(extractLevel(scene)).toEqual(level);
});

test("a local frame keeps only the scale", () => {
  const lift = addBox(createScene(), "lift", 9, { scaling: new Vector3(4, 1, 1), rotation: new Vector3(0, 1, 0) });
  expect(Math.max(...extractTriangles(lift, { frame: "local" }).positions)).toBeCloseTo(2);
});

test("what is not a scene, or has no meshes, is refused", () => {
  expect(() => extractLevel({ scene: {} })).toThrow(/extractLevel: expected a Babylon.js scene, node or asset/);
  expect(() => extractLevel(createScene())).toThrow(/no meshes/);
});

test("crates are drawn while they are in the world, and are not read as scenery", () => {
  const scene = createScene();
  CreateGround("floor", { width: 30, height: 30 }, scene);
  const world = createWorld();
  addLevel(world, extractLevel(scene));
  const views = createCrateViews(world);
  const crate = spawnCrate(world, { position: { x: 2, y: 0, z: 3 }, size: { x: 1, y: 2, z: 1 } });
  stepWorld(world);
  updateCrateViews(views);

  const { min, max } = views.byCrate.get(crate).getHierarchyBoundingVectors();
  expect([min.x, min.y, max.y, max.z]).toEqual([1.5, 0, 2, 3.5].map((it) => expect.closeTo(it, 2)));
  expect(extractTriangles(scene).parts).toHaveLength(1);
  removeCrate(world, crate);
  updateCrateViews(views);
  expect(scene.meshes).toHaveLength(1);
});
