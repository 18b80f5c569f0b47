import { readFileSync } from "node:fs";
import * as surefoot from "surefoot";
import {
  addFeature,
  addLevel,
  addMesh,
  addSeat,
  applyImpulse,
  attachCharacter,
  configureCharacter,
  createWorld,
  defineFeature,
  getFeatureState,
  removeFeature,
  removeMesh,
  setMode,
  spawnCharacter,
  stepWorld,
  teleportCharacter,
} from "surefoot";
import { climb, crouch, doubleJump, fly, mannequinMotion, sit, sprint } from "surefoot/features";
import { loadLevel } from "surefoot/level";
import { getLabel } from "surefoot/net";
import { expect, test } from "vitest";
import { buildHarbour } from "../../../testing/harbour.ts";
import { boxGltf, bytesOf } from "../../../testing/level-files.ts";
import { at } from "../../../testing/moving.ts";
import { createPlanetWorld } from "../../../testing/planets.ts";
import { box, floor, toMesh } from "../../../testing/shapes.ts";
import { dotQuat } from "../../base/pose.ts";
import { addScaled, distance, dot, lengthOf } from "../../base/vector.ts";
import { beginFeatureHistory } from "./feature-changes.ts";
import { packCharacter, packPlayer, unpackCharacter, unpackPlayer } from "./packed-player.ts";
import { describeRoomLevel, noteFirstLevel } from "./room-level.ts";

function spawn(features, known = []) {
  const world = createWorld({ features: known });
  addMesh(world, toMesh(floor()));
  return spawnIn(world, { features });
}

function spawnIn(world, options = {}) {
  const character = spawnCharacter(world, options);
  return { world, character, client: {}, featureHistory: beginFeatureHistory(character) };
}

function run({ world, character }, ticks, input = {}) {
  Object.assign(character.input, input);
  for (let tick = 0; tick < ticks; tick++) stepWorld(world);
}

function carry(from, to, roomName = "yard") {
  const packed = JSON.stringify(packPlayer("yard", from, describeRoomLevel(from.world)));
  unpackPlayer(to.world, roomName, to, JSON.parse(packed));
  return to;
}

const namesOf = ({ character }) => character.features.map(({ name }) => name);

test("a character packed in mid-air flies on alike, and has still used its second jump", () => {
  const [from, to] = [spawn([doubleJump]), spawn([doubleJump])];
  for (const jump of [true, false, true, false]) run(from, 5, { jump });

  carry(from, to);
  for (const each of [from, to]) run(each, 10, { jump: true });

  expect(to.character.state.position).toEqual(from.character.state.position);
  expect(getFeatureState(to.character, doubleJump)).toEqual(getFeatureState(from.character, doubleJump));
});

test("a driver and a sitter arrive on foot", () => {
  const [driver, sitter] = [spawn([sit]), spawn([sit])];
  const horse = spawnCharacter(driver.world, { features: [sprint] });
  attachCharacter(driver.world, driver.character, horse, { position: at(0, 1, 0), drives: true });
  addSeat(sitter.world, { min: at(0, 0, 0), max: at(1, 1, 1) });
  for (const from of [driver, sitter]) {
    run(from, 20, { sit: true });
    expect(from.character.state.hold).toBe("attached");
    const to = carry(from, spawn([sit]));
    run(to, 40);
    expect(to.character.state).toMatchObject({ hold: "free", mode: "walk", support: "ground" });
  }
});

/** These tell of the place or of the last tick, and a teleport sets them or can do without them. */
const LEFT_BEHIND = `position cell hold support speed smoothSpeed groundNormal groundVelocity groundMesh groundTriangle
  groundCharacter carrier walls contactDrop onEdge coyoteTime jumpBufferTime isJumping isSteering peakY fallTime
  wedgedTicks anchor anchorMesh hasFallenOut crushedBy pressedBy triggers fieldGravity tiltsWithSeat driver seatYaw`.split(
  /\s+/,
);

test("each field of state is either in CARRIED or known to be left behind", () => {
  const { character } = spawn([crouch]);
  const carried = Object.keys(packCharacter(character, null).state).map((field) => field.split(".")[0]);
  expect(Object.keys(character.state).filter((key) => carried.includes(key) === LEFT_BEHIND.includes(key))).toEqual([]);
});

test("one that hops under a planet goes on alike in another room", () => {
  const [from, to] = [createPlanetWorld(), createPlanetWorld()].map((world) =>
    spawnIn(world, { position: at(0, 8, 0) }),
  );
  teleportCharacter(from.world, from.character, at(0.1, -8, 0.2), { yaw: 2 });
  run(from, 10, { jump: true, move: at(-0.3, 0, -0.3) });

  carry(from, to);
  for (const each of [from, to]) run(each, 20, { move: at(0, 0, 0) });

  const [a, b] = [from, to].map(({ world, character }) => surefoot.getDrawPose(world, character));
  expect(distance(a.position, b.position)).toBeLessThan(0.01);
  expect(Math.abs(dotQuat(a.rotation, b.rotation))).toBeCloseTo(1, 5);
});

test.each([
  [at(0, 1, 0), at(0, 0, 1)],
  [at(0, 0, 1), at(0, 1, 0)],
  [at(0, 1, 0), at(0, -1, 0)],
])("one that travels from a room whose up is %j to one of %j takes that, and still rises", (first, second) => {
  for (const departure of [null, { position: at(1, 2, 3), yaw: 1 }]) {
    const [from, to] = [first, second].map((up) => spawnIn(createWorld({ up })));
    applyImpulse(from.world, from.character, addScaled(at(0, 0, 0), at(4, 0, 0), first, 3));
    unpackPlayer(to.world, "yard", to, packPlayer("yard", from, describeRoomLevel(from.world), departure));

    const { state } = to.character;
    expect(state).toMatchObject({ up: second, ownUp: second, ...departure });
    expect([dot(state.velocity, second), lengthOf(state.velocity)]).toEqual([expect.closeTo(3), expect.closeTo(5)]);
  }
});

test("an up that the game gave goes along to the same place, and not to another", () => {
  const [from, same, other] = [spawn([]), spawn([]), spawnIn(createWorld())];
  teleportCharacter(from.world, from.character, at(0, 5, 0), { up: at(1, 0, 0) });
  expect(carry(from, same).character.state).toMatchObject({ up: at(1, 0, 0), ownUp: at(1, 0, 0) });
  expect(carry(from, other).character.state).toMatchObject({ up: at(0, 1, 0), ownUp: at(0, 1, 0) });
});

test.each([0, 12])("one that steers in the air after a push of %i m/s goes on alike", (push) => {
  const [from, to] = [spawn([]), spawn([])];
  applyImpulse(from.world, from.character, { x: push, y: 9, z: 0 });
  run(from, 10, { move: { x: 0, y: 0, z: 1 } });

  carry(from, to);
  for (const each of [from, to]) run(each, 20, { move: { x: 0.6, y: 0, z: 0 } });

  expect(to.character.state.position).toEqual(from.character.state.position);
});

test("growth that had no room goes on where there is some", () => {
  const from = spawn([]);
  const cell = [box([-2, 0, -2], [-0.4, 2, 2]), box([0.4, 0, -2], [2, 2, 2]), box([-2, 1.9, -2], [2, 2, 2])];
  addMesh(from.world, toMesh(...cell));
  configureCharacter(from.world, from.character, { radius: 0.6, height: 3 });
  expect([from.character.settings.radius, from.character.state.height]).toEqual([0.35, 1.8]);

  const to = carry(from, spawn([]));
  run(to, 3);

  expect([to.character.settings.radius, to.character.state.height]).toEqual([0.6, 3]);
});

test("a mode is left behind if the other room lacks its feature", () => {
  const [from, to] = [spawn([crouch]), spawn([fly])];
  run(from, 5, { crouch: true });

  carry(from, to);

  expect(to.character.state).toMatchObject({ mode: "walk", height: 1.8 });
});

test("a mode goes along with its feature, though another is left behind", () => {
  const from = spawn([doubleJump, fly]);
  setMode(from.world, from.character, "fly");

  expect(carry(from, spawn([fly])).character.state.mode).toBe("fly");
});

test("a feature migrates in a newer release, and starts afresh in an older one", () => {
  const first = defineFeature({ name: "pack", version: 1, state: { litres: 0 } });
  const second = defineFeature({
    name: "pack",
    version: 2,
    state: { fuel: 0, litres: -1 },
    migrate: (state, _, saved) => Object.assign(state, { fuel: 1000 * Number(saved.litres) }),
  });
  const from = spawn([first]);
  getFeatureState(from.character, first).litres = 2;

  const newer = carry(from, spawn([second]));

  expect(getFeatureState(newer.character, second)).toEqual({ fuel: 2000, litres: 2 });
  expect(getFeatureState(carry(newer, spawn([first])).character, first)).toEqual({ litres: 0 });
});

test("a feature that is named for its content keeps its state through an edit", () => {
  const [before, after] = ["pack a", "pack b"].map((name) => defineFeature({ name, version: 1, state: { fuel: 0 } }));
  after.resemblance = (saved) => Number(saved.startsWith("pack"));
  const from = spawn([before]);
  getFeatureState(from.character, before).fuel = 3;

  expect(getFeatureState(carry(from, spawn([after])).character, after)).toEqual({ fuel: 3 });
});

test("a held button stays held where the room has other buttons before it", () => {
  const from = spawn([crouch]);
  run(from, 2, { crouch: true, jump: true });

  const { buttons, state } = carry(from, spawn([sprint, crouch])).character;

  expect(buttons.filter((_, bit) => state.buttons & (1 << bit))).toEqual(["jump", "crouch"]);
});

test("features that play added or removed go along, with their settings, even by way of a room that lacks them", () => {
  const from = spawn([doubleJump]);
  addFeature(from.world, from.character, crouch, { crouchSpeed: 1 });
  removeFeature(from.world, from.character, doubleJump);
  run(from, 2, { crouch: true });

  const second = carry(from, spawn([doubleJump, sprint], [crouch, fly]));
  expect(namesOf(second)).toEqual(["sprint", "crouch"]);
  expect(second.character).toMatchObject({ settings: { crouchSpeed: 1 }, state: { mode: "crouch", height: 1.1 } });

  const third = carry(second, spawn([]));
  expect([namesOf(third), third.character.state.height]).toEqual([[], 1.8]);

  addFeature(third.world, third.character, doubleJump);
  expect(namesOf(carry(third, spawn([doubleJump], [crouch, sprint])))).toEqual(["doubleJump", "crouch"]);
});

test("an idle animation is timed by the new room's ticks", () => {
  const [from, to] = [spawn([mannequinMotion]), spawn([mannequinMotion])];
  run(from, 100);
  run(from, 5, { wave: true });
  run(from, 300, { wave: false });

  carry(from, to);

  expect(getFeatureState(from.character, mannequinMotion).restTick).toBeGreaterThan(100);
  expect(getFeatureState(to.character, mannequinMotion).restTick).toBeLessThanOrEqual(to.world.tick);
});

test("a player packed in format 1 still opens", () => {
  const packed = JSON.parse(readFileSync(new URL("samples/luggage-1.json", import.meta.url), "utf8"));
  const { world, character } = spawn([crouch]);

  unpackCharacter(world, character, packed.character);

  expect(character.state).toMatchObject({ position: { x: 2, z: 3 }, yaw: 1, mode: "crouch" });
  expect(character.settings).toMatchObject({ speed: 7, acceleration: Infinity });
  expect(getLabel(character)).toEqual({ name: "Ada" });
});

function arriveFromHarbour(build, roomName) {
  const world = createWorld();
  build(world);
  const character = spawnCharacter(world, { features: [climb] });
  const packed = JSON.parse(readFileSync(new URL("samples/harbour-1.json", import.meta.url), "utf8"));
  unpackPlayer(world, roomName, { character }, packed);
  return character.state;
}

test("a player packed while meshes went by their order of adding keeps its place, in that level only", () => {
  const state = arriveFromHarbour((world) => buildHarbour(surefoot, world), "dock");
  // Arriving is a teleport, which takes it off its ladder, so it keeps no mesh's number.
  expect(state).toMatchObject({ position: { x: 21.43, z: -2 }, features: { climb: { mesh: 0 } } });
  expect(arriveFromHarbour((world) => addMesh(world, toMesh(floor())), "harbour").position.x).toBe(0);
});

test("such a player keeps its place in a room of the same name whose file now gives instances", async () => {
  const slabs = [0, 20].map((x) => ({ mesh: 0, translation: [x, -1, 0], scale: [20, 1, 20] }));
  const level = await loadLevel(bytesOf(boxGltf(slabs)));
  const arrive = (name) => arriveFromHarbour((world) => addLevel(world, level), name).position.x;
  expect(["harbour", "dock"].map(arrive)).toEqual([expect.closeTo(21.4, 1), 0]);
});

const addCrate = (world, more) => addMesh(world, { ...toMesh(box([5, 0, 5], [6, 1, 6])), ...more });
function changeMap(world) {
  removeMesh(world, [...world.meshes.values()][0]);
  addCrate(world);
}

test.each([
  ["streams other meshes", [3, 3], (world) => addCrate(world, { streamed: true })],
  ["has been built in", [3, 0], addCrate],
  ["has changed its map", [0, 0], changeMap],
])("a player whose room %s arrives at x = %j in a new room of that name and of another", (_, places, edit) => {
  const from = spawn([]);
  noteFirstLevel(from.world);
  edit(from.world);
  teleportCharacter(from.world, from.character, { x: 3, y: 0, z: 0 });
  expect(["yard", "cellar"].map((name) => carry(from, spawn([]), name).character.state.position.x)).toEqual(places);
});
