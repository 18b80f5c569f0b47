import * as s from "surefoot";
import { applyControls, createControls, updateCamera } from "surefoot/controls";
import { climb, swim } from "surefoot/features";
import * as n from "surefoot/npc";
import { OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { point } from "../../../testing/captures.ts";
import { createNetwork, POOR_LINK } from "../../../testing/network.ts";
import { box, toMesh } from "../../../testing/shapes.ts";

const START = point(-6, 0, 0);
const ROOF = point(11, 3, 0);

/** A wall to go round, a gap to jump and a ladder to climb. */
function build(world) {
  const boxes = [box([-8, -1, -5], [2, 0, 5]), box([-3, 0, -3], [-2.6, 3, 3]), box([4, -1, -5], [13, 0, 5])];
  s.addMesh(world, toMesh(...boxes, box([9, 0, -2], [13, 3, 2])));
  s.addLadder(world, { min: point(8.8, 0, -0.5), max: point(9, 3, 0.5) });
}

const baked = (() => {
  const world = s.createWorld();
  build(world);
  return n.saveNavigation(n.bakeNavigation(world));
})();

function start() {
  const world = s.createWorld();
  build(world);
  const hero = s.spawnCharacter(world, { position: START, features: [climb] });
  const run = (ticks, each = () => {}) => {
    for (let tick = 0; tick < ticks; tick++) {
      each();
      s.stepWorld(world);
    }
  };
  return { world, hero, run, navigation: n.loadNavigation(world, baked) };
}

function gap(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

test("a character is taken round a wall, over a gap and up a ladder by its input alone", () => {
  const { world, hero, run, navigation } = start();
  const twin = start();
  const trip = n.sendCharacterTo(navigation, hero, ROOF);
  s.onBeforeTick(world, () => Object.assign(twin.hero.input, structuredClone(hero.input)));
  const events = [];
  for (let tick = 0; tick < 900; tick++) {
    run(1);
    twin.run(1);
    events.push(...world.events.map(({ type }) => type));
  }
  expect([trip.result, n.getTrip(hero), hero.input.move]).toEqual(["arrived", null, point(0, 0, 0)]);
  expect(gap(hero.state.position, ROOF)).toBeLessThan(0.1);
  expect(twin.hero.state).toEqual(hero.state);
  expect(events.filter((type) => type.startsWith("npc"))).toEqual([]);
  expect(world.beforeTick).toHaveLength(1);
});

test("it goes round someone in its way, and round what is built meanwhile", () => {
  const { world, hero, run, navigation } = start();
  const goal = point(-6, 0, 4.5);
  s.teleportCharacter(world, hero, point(-6, 0, -4.5));
  s.spawnCharacter(world, { position: point(-6, 0, -2.5) });
  const trip = n.sendCharacterTo(navigation, hero, goal);
  run(10);
  s.addMesh(world, toMesh(box([-8, 0, 2], [-5, 3, 2.3])));
  run(600);
  expect(trip.result).toBe("arrived");
});

test("one that falls off the level is never teleported", () => {
  const { world, hero, run, navigation } = start();
  const trip = n.sendCharacterTo(navigation, hero, ROOF);
  s.teleportCharacter(world, hero, point(-20, 0, 0));
  const { teleports } = hero.state;
  run(600);
  expect([trip.result, hero.state.teleports]).toEqual(["blocked", teleports]);
});

test("a second trip, a cancel and a removal each end a trip", () => {
  const { world, hero, run, navigation } = start();
  const trips = [n.sendCharacterTo(navigation, hero, ROOF), n.sendCharacterTo(navigation, hero, point(0, 0, 4))];
  run(20);
  n.cancelTrip(hero);
  expect(hero.input.move).toEqual(point(0, 0, 0));
  trips.push(n.sendCharacterTo(navigation, hero, ROOF));
  s.removeCharacter(world, hero);
  run(1);
  expect(trips.map(({ result }) => result)).toEqual(["cancelled", "cancelled", "cancelled"]);
  expect(world.beforeTick).toEqual([]);
});

test("a driver goes where its mount can, and not where it could on foot", () => {
  const { world, hero, run, navigation } = start();
  const horse = s.spawnCharacter(world, { position: point(6, 0, 0), speed: 9 });
  s.attachCharacter(world, hero, horse, { position: point(0, 1.4, 0), drives: true });
  const { settings, features } = hero;
  const trip = n.sendCharacterTo(navigation, hero, ROOF);
  run(300);
  expect(trip.result).toBe("nearest");
  expect(hero.settings).toBe(settings);
  expect(hero.features).toBe(features);
});

function startLake() {
  const world = s.createWorld();
  s.addMesh(world, toMesh(box([-9, -12, -2], [-6, 0, 2]), box([6, -12, -2], [9, 0, 2])));
  s.addWater(world, { min: point(-6, -12, -2), max: point(6, -0.3, 2) });
  const swimmer = s.spawnCharacter(world, { position: point(-8, 0, 0), features: [swim] });
  return { world, swimmer, navigation: n.bakeNavigation(world, { character: swimmer }) };
}

test("one who cannot swim crosses a lake on a mount that can", () => {
  const { world, swimmer, navigation } = startLake();
  const hero = s.spawnCharacter(world, { position: point(-8, 0, 1) });
  s.attachCharacter(world, hero, swimmer, { position: point(0, 1.4, 0), drives: true });
  const trip = n.sendCharacterTo(navigation, hero, point(8, 0, 0));
  for (let tick = 0; tick < 900; tick++) s.stepWorld(world);
  expect(trip.result).toBe("arrived");
  expect(gap(swimmer.state.position, point(8, 0, 0))).toBeLessThan(0.2);
});

test("a tap on deep water is for its surface", () => {
  const { world, swimmer, navigation } = startLake();
  // It looks along +x, and down by 45 degrees.
  const camera = new PerspectiveCamera();
  camera.position.set(-3, 3.7, 0);
  camera.lookAt(1, -0.3, 0);
  camera.updateMatrixWorld();
  const device = { read: (intent) => Object.assign(intent, { tap: { x: 0, y: 0, aspect: 1 } }), dispose() {} };
  const controls = createControls(world, swimmer, camera, { devices: [device] });
  n.setClickToMove(controls, navigation);
  applyControls(controls, 1 / 60);
  expect(n.getTrip(swimmer).destination.x).toBeCloseTo(1, 0);
});

test("a passenger's trip ends", () => {
  const { world, hero, run, navigation } = start();
  s.attachCharacter(world, hero, s.spawnCharacter(world, { position: point(-6, 0, 2) }), { position: point(0, 1, 0) });
  const trip = n.sendCharacterTo(navigation, hero, point(0, 0, 4));
  run(900);
  expect(trip.result).toBe("blocked");
});

test("a trip keeps to the character's speed as that changes", () => {
  const { world, hero, run, navigation } = start();
  s.teleportCharacter(world, hero, point(-7, 0, -4.5));
  n.sendCharacterTo(navigation, hero, point(-7, 0, 4.5));
  s.configureCharacter(world, hero, { speed: 8 });
  run(30);
  expect(hero.state.speed).toBeCloseTo(8, 1);
});

test("bad input is refused, and the trip goes on", () => {
  const { world, hero, navigation } = start();
  const trip = n.sendCharacterTo(navigation, hero, ROOF);
  expect(() => n.sendCharacterTo(navigation, hero, point(Number.NaN))).toThrow(/sendCharacterTo: target/);
  expect(() => n.sendCharacterTo(navigation, hero, ROOF, { stopDistance: 1 })).toThrow(/within/);
  expect(() => n.sendCharacterTo(navigation, s.spawnCharacter(world, { radius: 50, height: 100 }), ROOF)).toThrow(
    /nothing walkable/,
  );
  expect(n.getTrip(hero)).toBe(trip);
});

test.each([
  ["clean", { latency: 0.1 }],
  ["poor", POOR_LINK],
])("a predicted player gets there on a %s link", (kind, link) => {
  const network = createNetwork(build, { features: [climb] });
  const { client, body } = network.join({ position: START, features: [climb] }, link);
  network.run(120);
  const trip = n.sendCharacterTo(n.loadNavigation(client.world, baked), client.character, ROOF);
  network.run(900);
  expect(trip.result).toBe("arrived");
  expect(gap(body.state.position, ROOF)).toBeLessThan(0.1);
  if (kind === "clean") expect(client.stats.corrections).toBe(0);
});

const cameras = {
  perspective: () => new PerspectiveCamera(60, 1.5),
  orthographic: () => new OrthographicCamera(-9, 9, 6, -6),
  plain: () => ({ position: point(0), quaternion: { x: 0, y: 0, z: 0, w: 1 }, fov: 60 }),
};

test.each(Object.keys(cameras))("a tap through a %s camera sends the player there, and a key takes over", (kind) => {
  const { world, hero, run, navigation } = start();
  const player = { tap: null, right: 0 };
  const device = {
    read: (intent) => Object.assign(intent, player) && Object.assign(player, { tap: null }),
    dispose() {},
  };
  const controls = createControls(world, hero, cameras[kind](), { devices: [device], pitch: 1.2, distance: 12 });
  const lens = kind === "plain" ? cameras.perspective() : controls.camera;
  const frame = () => {
    updateCamera(controls, 1 / 60);
    applyControls(controls, 1 / 60);
  };
  function tapOn(place) {
    lens.position.copy(controls.camera.position);
    const { x: i, y: j, z: k, w } = controls.camera.quaternion;
    lens.quaternion.set(i, j, k, w);
    lens.updateMatrixWorld();
    const { x, y } = new Vector3().copy(place).project(lens);
    player.tap = { x, y, aspect: 1.5 };
  }
  n.setClickToMove(controls, navigation);
  run(5, frame);

  const goal = point(6, 0, 3);
  tapOn(goal);
  run(500, frame);
  expect(gap(hero.state.position, goal)).toBeLessThan(0.15);

  tapOn(point(6, 0, -4));
  run(10, frame);
  const trip = n.getTrip(hero);
  player.right = 1;
  frame();
  expect(trip.result).toBe("cancelled");
  expect(hero.input.move).toMatchObject({ x: -1, z: 0 });
});
