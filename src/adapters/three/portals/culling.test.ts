import { addCells, addMesh, createWorld, setPortalOpen, spawnCharacter, stepWorld, teleportCharacter } from "surefoot";
import {
  AmbientLight,
  BoxGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  PerspectiveCamera,
  PlaneGeometry,
} from "three";
import { expect, test } from "vitest";
import { at, house } from "../../../../testing/rooms.ts";
import { floor, toMesh } from "../../../../testing/shapes.ts";
import {
  addCulledObject,
  addCulledScenery,
  createPortalCulling,
  createRoomLighting,
  removeCulledObjects,
  updatePortalCulling,
  updateRoomLighting,
} from "../index.ts";

function setUp(camera = new PerspectiveCamera()) {
  const world = createWorld();
  addMesh(world, toMesh(floor()));
  addCells(world, house());
  const hero = spawnCharacter(world, { position: at(4) });
  camera.position.set(6, 1.5, 0);
  camera.lookAt(0, 1.5, 0);
  const culling = createPortalCulling(world);
  return { world, hero, camera, culling, update: () => updatePortalCulling(culling, camera, hero) };
}

function crate(x) {
  return new Mesh(new BoxGeometry(0.5, 0.5, 0.5).translate(x, 1, 0));
}

test("R9: root and lighting follow the followed body alone, and a closed door hides what is beyond", () => {
  const { world, hero, culling, update } = setUp();
  const npc = spawnCharacter(world, { position: at(3) });
  const [lamp, sun] = [new AmbientLight(0xffffff, 2), new AmbientLight(0xffffff, 3)];
  const lighting = createRoomLighting(world, { indoor: [lamp], outdoor: [sun] });
  const things = [crate(5), crate(1), crate(-4), new Group()];
  for (const thing of things.slice(0, 3)) addCulledObject(culling, thing);
  addCulledObject(culling, things[3], npc);
  npc.input.move.x = -1;
  for (let tick = 0; tick < 90; tick++) {
    stepWorld(world);
    update();
    updateRoomLighting(lighting, hero, 1 / 60);
    expect([culling.cameraCell, lamp.intensity, sun.intensity]).toEqual(["hall", 2, 0]);
  }
  expect(npc.state.cell).toBe(null);
  expect(things.map(({ visible }) => visible)).toEqual([true, true, true, true]);
  setPortalOpen(world, "inner", false);
  update();
  expect([...culling.visibleCells]).toEqual(["hall"]);
  expect(things.map(({ visible }) => visible)).toEqual([true, false, false, false]);

  teleportCharacter(world, npc, at(1.9));
  update();
  expect(things[3].visible).toBe(true);
  removeCulledObjects(culling);
  expect(things.every(({ visible }) => visible)).toBe(true);
});

test("light fades on walking out, and cuts on a teleport", () => {
  const { world, hero } = setUp();
  const sun = new AmbientLight();
  const lighting = createRoomLighting(world, { outdoor: [sun], fadeTime: 1 });
  updateRoomLighting(lighting, hero, 0);
  hero.input.move.x = -1;
  for (let tick = 0; tick < 90; tick++) stepWorld(world);
  updateRoomLighting(lighting, hero, 0.25);
  expect(sun.intensity).toBe(0.25);
  teleportCharacter(world, hero, at(4));
  updateRoomLighting(lighting, hero, 0);
  expect(sun.intensity).toBe(0);
});

test("a mesh through several cells is cut up with no triangle lost, and a thin wall shows from both sides", () => {
  const { culling } = setUp();
  const ground = new Mesh(new PlaneGeometry(16, 2, 16, 1).rotateX(-Math.PI / 2));
  const pane = new PlaneGeometry(1, 1).rotateY(Math.PI / 2).translate(0, 1, 2);
  const root = new Group().add(ground, new Mesh(pane, new MeshBasicMaterial({ side: DoubleSide })));
  addCulledScenery(culling, root);
  const [floors, walls] = root.children.map(({ children }) => children);
  const count = (pieces) => pieces.reduce((sum, { geometry }) => sum + geometry.index.count / 3, 0);
  expect(count(floors)).toBe(32);
  expect(count(floors.filter((piece) => culling.objects.get(piece).includes(null)))).toBe(16);
  expect(walls.map((piece) => culling.objects.get(piece))).toEqual([["porch", null]]);
});

test("an orthographic camera sees along parallel rays, and an unknown cell is refused", () => {
  const { camera, culling, update } = setUp(new OrthographicCamera(-4, 4, 1, -1));
  camera.position.z = 2.9;
  update();
  expect(culling.visibleCells).toContain(null);
  expect(() => addCulledObject(culling, new Group(), ["attic"])).toThrow(/no cell "attic"/);
});

test("one who lies with its head through a doorway is seen from beyond it", () => {
  const { world, hero, camera, culling, update } = setUp();
  teleportCharacter(world, hero, at(-4));
  camera.position.set(-6, 1.5, 0);
  camera.lookAt(-9, 1.5, 0);
  const bodies = [at(0, 1, 0), at(-1, 0, 0)].map((up) => {
    const body = new Group();
    addCulledObject(culling, body, spawnCharacter(world, { position: at(1.2, 0.5, 0), up, cell: "porch" }));
    return body;
  });
  update();
  expect(bodies.map(({ visible }) => visible)).toEqual([false, true]);
});

test("where z is up, what stands on a room's floor is not seen from outdoors", () => {
  const world = createWorld({ up: at(0, 0, 1) });
  addCells(world, { cells: [{ name: "vault", boxes: [{ min: at(0, -2, 0), max: at(4, 2, 3) }] }] });
  const hero = spawnCharacter(world, { position: at(20) });
  const culling = createPortalCulling(world);
  const chest = new Mesh(new BoxGeometry(1, 1, 1).translate(2, 0, 0.5));
  addCulledObject(culling, chest);
  updatePortalCulling(culling, new PerspectiveCamera().translateX(22), hero);
  expect(chest.visible).toBe(false);
});
