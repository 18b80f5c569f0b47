// What an object means must not change when the game animates it, or something near it.
import { useFrame } from "@react-three/fiber";
import { createWorld, findFloor, findWater, getCells, getPortals, listTriggers, spawnCharacter } from "surefoot";
import { swim } from "surefoot/features";
import { Level, World } from "surefoot/react";
import { BoxGeometry, Group, Mesh, PlaneGeometry } from "three";
import { expect, test } from "vitest";
import { at } from "../../../../testing/moving.ts";
import { mountTree } from "../../../../testing/react.ts";

/** Named as GLTFLoader names a node. */
function place(object, name, x = 0, y = 0) {
  object.position.set(x, y, 0);
  return Object.assign(object, { name, userData: { name } });
}

/** Its top is at y. */
const slab = (name, x, y, size = 4) =>
  place(new Mesh(new BoxGeometry(size, 1, size).translate(0, -0.5, 0)), name, x, y);
const sheet = (name, y, size) => place(new Mesh(new PlaneGeometry(size, size).rotateX(-Math.PI / 2)), name, 0, y);
const box = (name, x, width) => place(new Mesh(new BoxGeometry(width, 3, 3)), name, x, 1.5);
const bob = (object) => (frame) => object.translateY(frame % 2 ? 0.01 : -0.01);

async function mount(objects, animate) {
  const world = createWorld();
  let frame = 0;
  function Scenery() {
    useFrame(() => void animate(frame++));
    return objects.map((object) => <primitive key={object.id} object={object} />);
  }
  const { run } = await mountTree(
    <World world={world}>
      <Level>
        <Scenery />
      </Level>
    </World>,
  );
  await run(10);
  return { world, run, floorAt: (x) => findFloor(world, at(x, 50, 0.1))?.point.y };
}

test("a file's scene called Water stays solid, with the node that moves in it", async () => {
  const lift = slab("Lift", 10, 2);
  const scene = Object.assign(new Group(), { name: "Water" }).add(slab("Ground", 0, 0), lift);
  const { floorAt } = await mount([scene], bob(lift));
  expect([floorAt(0), floorAt(10)]).toEqual([expect.closeTo(0), expect.closeTo(2, 1)]);
});

test("such a scene among other solids is all water, with the node that moves in it", async () => {
  const wave = slab("Wave", 10, 2);
  const scene = Object.assign(new Group(), { name: "Water" }).add(wave);
  const { world, floorAt } = await mount([slab("Ground", 0, 0), scene], bob(wave));
  expect([floorAt(10), findWater(world, at(10, 1.5, 0))?.name]).toEqual([undefined, "Wave"]);
});

test("a raft that bobs as a child of the water is solid", async () => {
  const raft = slab("Raft", 0, 0.5);
  const { floorAt } = await mount([slab("Bed", 0, -4, 20), sheet("Water", 0, 20).add(raft)], bob(raft));
  expect(floorAt(0)).toBeCloseTo(0.5, 1);
});

test.each(["Rock", "UCX_Rock"])("a hull collides in place of its rock when %s moves", async (name) => {
  const objects = [slab("Rock", 0, 3), slab("UCX_Rock", 0, 1)];
  const { floorAt } = await mount(objects, bob(objects.find((it) => it.name === name)));
  expect(floorAt(0)).toBeCloseTo(1, 1);
});

test.each(["Cell_hall", "Portal_door"])(
  "rooms stay passable while %s moves, and are whole once it rests",
  async (name) => {
    const objects = [slab("Ground", 0, 0, 20), box("Cell_hall", 0, 4), box("Portal_door", 2, 0.1)];
    objects[2].userData.between = "hall, outdoors";
    const move = bob(objects.find((it) => it.name === name));
    const { world, run, floorAt } = await mount(objects, (frame) => frame < 20 && move(frame));
    expect([floorAt(0), floorAt(2.02)]).toEqual([expect.closeTo(0), expect.closeTo(0)]);

    await run(140);
    expect([...getCells(world).keys(), ...getPortals(world).keys()]).toEqual(["hall", "door"]);
  },
);

test("a trigger whose only mesh moves is still one trigger", async () => {
  const shape = box("Shape", 5, 1);
  const { world } = await mount([slab("Ground", 0, 0), place(new Group(), "Trigger_goal").add(shape)], bob(shape));
  expect(listTriggers(world).map(({ position }) => position.x)).toEqual([expect.closeTo(5)]);
});

test.each([
  ["bobs", (frame) => Math.sin(frame / 20) / 10],
  ["rises", (frame) => frame / 40],
  ["drains", (frame) => -frame / 200],
])("flat water that %s reaches its bed, holds a swimmer, and leaves the cellar dry", async (_, heightAt) => {
  const water = sheet("Water", 0, 18);
  const objects = [slab("Bed", 0, -4, 20), slab("Cellar", 0, -9, 20), water];
  const { world, run } = await mount(objects, (frame) => water.position.setY(heightAt(frame)));
  const hero = spawnCharacter(world, { position: at(0, -1.4, 0), features: [swim] });
  await run(2);
  for (let frame = 0; frame < 240; frame++) {
    await run(1);
    const wet = [-3.99, -5.1].map((y) => findWater(world, at(3, y, 3)) !== null);
    expect([hero.state.mode, ...wet, ...world.events.map(({ type }) => type)]).toEqual(["swim", true, false]);
  }
});
