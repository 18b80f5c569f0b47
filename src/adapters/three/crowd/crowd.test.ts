import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import {
  addMesh,
  advanceWorld,
  attachCharacter,
  createWorld,
  removeCharacter,
  spawnCharacter,
  teleportCharacter,
} from "surefoot";
import { getMotionPose } from "surefoot/features";
import {
  attachToCharacter,
  createCharacterModel,
  createCharacterViews,
  createMannequin,
  detachFromCharacter,
  disposeCharacterViews,
  extractTriangles,
  setCharacterTint,
  updateCharacterView,
  updateCharacterViews,
} from "surefoot/three";
import * as THREE from "three";
import { describe, expect, test } from "vitest";
import { loadGltf } from "../../../../testing/characters.ts";
import { locateDrawnJoint } from "../../../../testing/drawn-joints.ts";
import { has, sharedPath } from "../../../../testing/needs.ts";
import { addFloor, createNetwork, POOR_LINK, remoteOf } from "../../../../testing/network.ts";

const FRAME = 1 / 60;
const mannequin = createMannequin();
const createSword = () => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial());

/** The camera looks along -z at the origin. `twin` draws the same world with plain views. */
function setUp({ model = mannequin, distance = 100, slope = 0, up = new THREE.Vector3(0, 1, 0), ...options } = {}) {
  const world = createWorld({ up });
  const floor = new THREE.Mesh(new THREE.BoxGeometry(900, 1, 900).translate(0, -0.5, 0).rotateZ(slope));
  floor.quaternion.setFromUnitVectors(new THREE.Vector3(0, 1, 0), up);
  addMesh(world, extractTriangles(floor));
  const camera = options.camera ?? new THREE.PerspectiveCamera(60);
  camera.position.set(0, 1, distance);
  const views = createCharacterViews(world, () => model, { ...options, camera });
  const twin = createCharacterViews(world, () => model, { feet: false, lean: false });
  const spawn = (x = 0, z = 0) => spawnCharacter(world, { position: { x, y: 0, z }, features: [model.motion] });
  function run(frames, each = null, all = [views]) {
    for (let frame = 0; frame < frames; frame++) {
      advanceWorld(world, FRAME);
      for (const it of all) updateCharacterViews(it, FRAME);
      each?.(frame);
    }
  }
  const joints = Object.values(model.humanoid ?? { top: 1, other: 5 });
  const locate = (character, among = views) => joints.map((joint) => locateDrawnJoint(among, character, joint));
  /** The farthest that any joint strays from the twin's, in metres. */
  function compare(character, frames) {
    let worst = 0;
    const measure = () => {
      worst = Math.max(worst, findGap(locate(character), locate(character, twin)));
    };
    run(frames, measure, [views, twin]);
    return worst;
  }
  const countInstances = () =>
    views.object.children.filter((it) => it.isMesh && it.visible).map((it) => it.geometry.instanceCount);
  return { world, camera, views, twin, spawn, run, locate, compare, countInstances };
}

const findGap = (points, others) => Math.max(...points.map((point, i) => point.distanceTo(others[i])));

test("the closest have views, and the rest are one mesh's instances", () => {
  const { views, spawn, run, countInstances } = setUp({ distance: 5, maxNear: 2, maxViews: 4 });
  const queue = Array.from({ length: 30 }, (_, i) => spawn(0, i - 29));
  const behind = spawn(0, 60);
  run(1);
  expect([...views.byCharacter.keys()]).toEqual(queue.slice(-4));
  expect(countInstances()).toEqual([26]);

  for (const character of [queue[3], queue[29], behind]) removeCharacter(views.world, character);
  spawn(2, -20);
  spawnCharacter(views.world, { position: null, features: [mannequin.motion] });
  run(1);
  expect(new Set(views.byCharacter.keys())).toEqual(new Set(queue.slice(-5, -1)));
  expect(countInstances()).toEqual([25]);
});

test("one that stands at the limit keeps its level", () => {
  const { views, camera, spawn, run } = setUp({ distance: 39 });
  const hero = spawn();
  const hasViewAt = (distance) => {
    camera.position.z = distance;
    run(30);
    return views.byCharacter.has(hero);
  };
  expect([39, 44, 50, 44, 39].map(hasViewAt)).toEqual([true, true, false, false, true]);
});

test.each([
  ["a long lens", new THREE.PerspectiveCamera(5), 1, true],
  ["a close orthographic camera", new THREE.OrthographicCamera(-5, 5, 5, -5), 1, true],
  ["a wide orthographic camera", new THREE.OrthographicCamera(-50, 50, 50, -50), 1, false],
  ["a scaled-up crowd", new THREE.PerspectiveCamera(60), 10, true],
  ["a scaled-up crowd, orthographic", new THREE.OrthographicCamera(-50, 50, 50, -50), 10, true],
])("detail follows size on screen: %s", (_, camera, scale, hasView) => {
  const { views, spawn, run, countInstances } = setUp({ camera });
  views.object.scale.setScalar(scale);
  views.object.position.x = camera.position.x = 1000;
  const hero = spawn();
  run(1);
  expect([views.byCharacter.has(hero), countInstances()]).toEqual([hasView, [hasView ? 0 : 1]]);
});

test.each([
  ["upright", new THREE.Vector3(0, 1, 0)],
  ["with another up", new THREE.Vector3(1, 0, 0)],
])("an instance's joints are where a view's are, %s", (_, up) => {
  const { world, spawn, compare } = setUp({ up });
  const hero = spawn();
  const expectWithin = (metres) => expect(compare(hero, 40)).toBeLessThan(metres);
  expectWithin(0.001);
  hero.input.move.z = 1;
  expectWithin(0.015);
  hero.input.wave = true;
  expectWithin(0.015);
  Object.assign(hero.input, { move: { x: 0, y: 0, z: 0.4 }, face: { x: 0.5, y: 0.5, z: 1 } });
  expectWithin(0.03);
  expect(Math.abs(getMotionPose(world, hero).twist)).toBeGreaterThan(0.3);
});

test("fades that interrupt each other keep an instance's joints where a view's are", () => {
  const { spawn, compare } = setUp();
  const hero = spawn();
  compare(hero, 20);
  for (const change of [{ move: { x: 0, y: 0, z: 0.3 } }, { wave: true }, { move: { x: 0, y: 0, z: 1 } }]) {
    Object.assign(hero.input, change);
    expect(compare(hero, 4)).toBeLessThan(0.03);
  }
  expect(compare(hero, 20)).toBeLessThan(0.03);
});

test("beyond the closest few hundred, a fade blends matrices, and stays within a hand's length", () => {
  const { views, spawn, run, locate, twin } = setUp({ distance: 200 });
  const hero = spawn(0, -100);
  updateCharacterViews(twin, 0);
  for (let i = 0; i < 400; i++) spawn(i % 20, Math.floor(i / 20));
  const follow = () => updateCharacterView(twin.byCharacter.get(hero), FRAME);
  run(30, follow);
  hero.input.move.z = 1;
  run(6, follow);
  expect(views.crowd.drawn.closeRange).toBeLessThan(250);
  expect(findGap(locate(hero), locate(hero, twin))).toBeLessThan(0.15);
});

test("in a crowd that takes turns, a body and its stride run on between reads", () => {
  const { views, spawn, run, locate, twin, world } = setUp({ distance: 200 });
  const hero = spawn();
  hero.input.move.z = 1;
  updateCharacterViews(twin, 0);
  const view = twin.byCharacter.get(hero);
  for (let i = 0; i < 1700; i++) spawn(5 + (i % 40), -Math.floor(i / 40));
  run(40);
  let worst = 0;
  run(20, (frame) => {
    updateCharacterView(view, frame === 0 ? 1 : FRAME);
    worst = Math.max(worst, findGap(locate(hero), locate(hero, twin)));
  });
  expect([views.byCharacter.size, world.characters.length]).toEqual([0, 1701]);
  expect(worst).toBeLessThan(0.01);
});

test("nothing jumps as one that stands on a slope and looks aside loses its view and gets it back", () => {
  const { views, camera, spawn, run, locate } = setUp({ distance: 5, slope: 0.5, lookAt: { x: 9, y: 1, z: 0 } });
  const hero = spawn();
  run(60);
  const near = locate(hero);
  let [last, step] = [near, 0];
  function goTo(distance) {
    camera.position.z = distance;
    run(50, () => {
      step = Math.max(step, findGap(last, locate(hero)));
      last = locate(hero);
    });
    return views.byCharacter.has(hero);
  }
  expect(goTo(100)).toBe(false);
  const whole = findGap(near, last);
  expect(goTo(5)).toBe(true);
  expect(whole).toBeGreaterThan(0.1);
  expect(step).toBeLessThan(whole / 4);
  expect(findGap(near, last)).toBeLessThan(0.05);
});

test("short legs keep their own stride through changes of level", () => {
  const model = createCharacterModel(mannequin, { height: 1.1, motion: mannequin.motion });
  const { views, camera, spawn, compare } = setUp({ model, distance: 8, feet: false, lean: false, nearDistance: 40 });
  const hero = spawn();
  hero.input.move.z = -0.3;
  compare(hero, 40);
  camera.position.z = 100;
  compare(hero, 17);
  expect([compare(hero, 40) < 0.02, views.byCharacter.has(hero)]).toEqual([true, false]);
  camera.position.z = 8;
  expect([compare(hero, 40) < 0.02, views.byCharacter.has(hero)]).toEqual([true, true]);
});

test("an instance rides where its view would", () => {
  const { world, spawn, compare } = setUp();
  const [mount, rider] = [spawn(), spawn(2)];
  attachCharacter(world, rider, mount, { position: { x: 0, y: 1.5, z: 0 } });
  mount.input.move.x = 1;
  compare(rider, 20);
  expect(compare(rider, 10)).toBeLessThan(0.01);
  expect(rider.state.position.x).toBeGreaterThan(1);
});

test("an instance of a remote is where its view is, on a poor link", () => {
  const features = [mannequin.motion];
  const { join, run } = createNetwork(addFloor, { features });
  const [onlooker, runner] = [0, 3].map((x) => join({ features, position: { x, y: 0, z: 0 } }, POOR_LINK));
  const both = [
    { camera: new THREE.PerspectiveCamera(), maxViews: 0 },
    { feet: false, lean: false },
  ].map((options) => createCharacterViews(onlooker.client.world, () => mannequin, options));
  run(60);
  const remote = remoteOf(onlooker, runner.body);
  run(120, (tick) => {
    runner.client.input.move.z = [0.3, 1, 0][Math.floor(tick / 40)];
    const [drawn, expected] = both.map((views) => {
      updateCharacterViews(views, FRAME);
      return Object.values(mannequin.humanoid).map((joint) => locateDrawnJoint(views, remote, joint));
    });
    expect(findGap(drawn, expected)).toBeLessThan(0.05);
  });
  expect(remote.state.position.z).toBeGreaterThan(2);
});

test("an instance follows a teleport at once", () => {
  const { world, spawn, run, locate } = setUp();
  const hero = spawn();
  run(2);
  teleportCharacter(world, hero, { x: 30, y: 0, z: 0 });
  run(1);
  expect(locate(hero)[0].x).toBeCloseTo(30, 1);
});

describe("what characters hold and wear", () => {
  const listMeshes = (view) => view.object.getObjectsByProperty("isMesh", true);

  test("equal things are one more draw call, and are on the bone of a view", () => {
    const { views, camera, spawn, run, countInstances } = setUp();
    const [sword, guards] = [createSword(), [spawn(), spawn(2), spawn(4)]];
    attachToCharacter(views, guards[0], "rightHand", sword);
    attachToCharacter(views, guards[1], "rightHand", sword.clone());
    run(1);
    expect(countInstances()).toEqual([3, 2]);
    detachFromCharacter(views, guards[0], sword);
    run(1);
    expect(countInstances()).toEqual([3, 1]);

    camera.position.z = 10;
    run(30);
    const held = guards.map((it) => views.byCharacter.get(it).object.getObjectByName("rightHand").children);
    expect(held.map((children) => children.some((it) => it.geometry === sword.geometry))).toEqual([false, true, false]);
  });

  test("what a game put on a view's bone is drawn far away, and is there when it comes back", () => {
    const { views, camera, spawn, run, countInstances } = setUp({ distance: 5 });
    const [hero, sword] = [spawn(), createSword()];
    run(1);
    const hand = views.byCharacter.get(hero).object.getObjectByName("rightHand").add(sword);
    camera.position.z = 100;
    run(30);
    expect([views.byCharacter.size, countInstances()]).toEqual([0, [1, 1]]);
    hand.add(createSword());
    run(1);
    expect(countInstances()).toEqual([1, 1, 1]);

    camera.position.z = 5;
    run(1);
    expect(listMeshes(views.byCharacter.get(hero))).toContain(sword);
    expect(countInstances()).toEqual([0, 0, 0]);
  });

  test.each([
    ["a torch", (view) => view.object.getObjectByName("rightHand").add(new THREE.PointLight())],
    ["a label", (view) => view.object.add(new THREE.Sprite())],
    ["another material", (view) => Object.assign(listMeshes(view)[0], { material: new THREE.MeshBasicMaterial() })],
    ["no visibility", (view) => Object.assign(view.object, { visible: false })],
  ])("a view that was given %s is kept", (_, change) => {
    const { views, camera, spawn, run, countInstances } = setUp({ distance: 5 });
    const hero = spawn();
    run(1);
    change(views.byCharacter.get(hero));
    camera.position.z = 100;
    run(30);
    expect([views.byCharacter.size, countInstances()]).toEqual([1, [0]]);
  });

  test("a thing that a game spins on a bone brings the view back, and makes no more batches", () => {
    const { views, camera, spawn, run, countInstances } = setUp({ distance: 5 });
    const [hero, sword] = [spawn(), createSword()];
    run(1);
    views.byCharacter.get(hero).object.getObjectByName("rightHand").add(sword);
    camera.position.z = 100;
    run(30);
    run(10, () => sword.rotateY(0.1));
    expect(listMeshes(views.byCharacter.get(hero))).toContain(sword);
    expect([countInstances(), views.object.children.length]).toEqual([[0], 3]);
  });

  test("a bone that a game turns after each update does not wind up between poses", () => {
    const { views, spawn, run } = setUp({ distance: 30 });
    const hero = spawn();
    run(1);
    const head = views.byCharacter.get(hero).object.getObjectByName("head");
    run(10, () => expect(head.rotateY(0.5).rotation.y).toBeLessThan(0.7));
  });

  test("with no camera too, a tint multiplies one character's colours, and follows the model's", () => {
    const model = createMannequin();
    const { twin, spawn } = setUp({ model });
    const pair = [spawn(), spawn(2)];
    setCharacterTint(twin, pair[0], "red");
    updateCharacterViews(twin, 0);
    const listColors = () => pair.map((it) => listMeshes(twin.byCharacter.get(it))[0].material.color.getHex());
    model.scene.getObjectByProperty("isMesh", true).material.color.set(0x808080);
    expect(listColors()).toEqual([0x800000, 0x808080]);
    setCharacterTint(twin, pair[0], 0x0000ff);
    expect(listColors()).toEqual([0x000080, 0x808080]);
    setCharacterTint(twin, pair[0], null);
    expect(listColors()).toEqual([0x808080, 0x808080]);
  });
});

test("bad input is refused with its remedy", () => {
  const { world, views, twin, spawn, camera } = setUp();
  const create = (options) => () => createCharacterViews(world, () => mannequin, options);
  expect(create({ camera: camera.position })).toThrow(/camera must be the camera that the scene is drawn with/);
  expect(create({ camera, maxViews: 1.5 })).toThrow(/maxViews.*1\.5/);
  expect(() => attachToCharacter(views, spawn(), "hand", createSword())).toThrow(/no bone "hand".*"rightHand"/);
  expect(() => setCharacterTint(views, spawn(), undefined)).toThrow(/color must be a colour/);
  expect(() => updateCharacterViews(views, Number.NaN)).toThrow(/seconds/);
  expect(() => updateCharacterViews(Object.assign(twin, { camera }), 0)).toThrow(/made with no camera/);
});

test("disposing frees what the crowd made, and nothing of the model's", () => {
  const { views, spawn, run } = setUp({ distance: 30 });
  for (const z of [0, -50]) attachToCharacter(views, spawn(0, z), "head", createSword());
  run(1);
  const batches = views.object.children.filter((it) => it.isMesh);
  const own = batches.flatMap((it) => [it.geometry, it.material, it.customDepthMaterial, it.customDistanceMaterial]);
  const { geometry, material } = mannequin.scene.getObjectByProperty("isMesh", true);
  const freed = new Set();
  for (const it of [...own, geometry, material]) it.addEventListener("dispose", () => freed.add(it));
  disposeCharacterViews(views);
  expect([freed.size, freed.has(geometry), freed.has(material)]).toEqual([12, false, false]);
  expect([views.object.children, views.byCharacter.size]).toEqual([[], 0]);
});

describe.skipIf(!has("shared"))("real avatars", () => {
  const load = async (file, plugin) =>
    createCharacterModel(await loadGltf(sharedPath("assets/characters", file), plugin));

  test.each(["kaykit-knight.glb", "fox.glb", "cesium-man.glb", "mesh2motion-female.glb"])(
    "%s is instanced",
    async (file) => {
      const model = await load(file);
      const { spawn, compare, countInstances } = setUp({ model, maxViews: 0 });
      const hero = spawn();
      hero.input.move.z = 0.5;
      compare(hero, 30);
      expect(compare(hero, 20)).toBeLessThan(0.02);
      const materials = new Set(model.scene.getObjectsByProperty("isMesh", true).map((it) => it.material));
      expect(countInstances()).toEqual([...materials].map(() => 1));
    },
  );

  test("a VRM keeps a view, which moves in every frame and is posed in few", async () => {
    const model = await load("godette.vrm", (parser) => new VRMLoaderPlugin(parser));
    const { views, spawn, run } = setUp({ model });
    const hero = spawn();
    setCharacterTint(views, hero, "red");
    hero.input.move.z = 1;
    run(20);
    const view = views.byCharacter.get(hero);
    const [places, times] = [new Set(), new Set()];
    run(12, () => places.add(view.object.position.z) && times.add(view.pose.time));
    expect(places.size).toBe(12);
    expect(times.size).toBeLessThanOrEqual(4);
    expect([view.object.getObjectByProperty("isMesh", true).material].flat()[0].color.g).toBe(0);
  });
});
