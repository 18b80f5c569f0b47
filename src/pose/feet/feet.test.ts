import {
  addMesh,
  addPlatform,
  advanceWorld,
  applyImpulse,
  createWorld,
  removeMesh,
  spawnCharacter,
  teleportCharacter,
} from "surefoot";
import {
  createCharacterView,
  createMannequin,
  extractTriangles,
  setViewModel,
  updateCharacterView,
} from "surefoot/three";
import { BoxGeometry, Mesh, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { createPuppet } from "../../../testing/characters.ts";
import { createFlight, createRamp, watchSoles } from "../../../testing/footing.ts";
import { createNetwork, remoteOf } from "../../../testing/network.ts";
import { createRandom } from "../../../testing/random.ts";

const mannequin = createMannequin();
const GROUNDS = { flat: createRamp(0), slope: createRamp(30), stairs: createFlight() };
const soleVertices = watchSoles(createPuppet(mannequin).view);

function start(ground, { hz = 60, yaw = 0, z = 0, add = addMesh, ...options } = {}) {
  const world = createWorld();
  add(world, ground.mesh);
  const position = { x: 0, y: ground.heightAt(z) + 0.2, z };
  const hero = spawnCharacter(world, { position, yaw, features: [mannequin.motion] });
  const view = createCharacterView(world, hero, mannequin, options);
  /** Returns the soles in each frame. */
  function run(seconds, each?) {
    return Array.from({ length: Math.round(seconds * hz) }, (_, frame) => {
      each?.(frame / hz);
      advanceWorld(world, 1 / hz);
      updateCharacterView(view, 1 / hz);
      return soleVertices(view);
    });
  }
  run(1.5);
  return { world, hero, view, run };
}

const listGaps = (sole, ground) => sole.map(({ y, z }) => y - ground.heightAt(z));
const findGap = (sole, ground) => Math.min(...listGaps(sole, ground));

/** Of the spells for which a sole touches the ground: the most metres that it slides in one, and their share of the time. */
function measureContact(frames, ground, hz = 60) {
  const plants = [0, 1].flatMap((side) => {
    const spells = [[]];
    for (const { [side]: sole } of frames) {
      if (listGaps(sole, ground).some((gap) => Math.abs(gap) < 0.006)) spells.at(-1).push(sole);
      else spells.push([]);
    }
    // The frames at each end are those in which it lands and leaves.
    return spells.filter(({ length }) => length > 0.15 * hz).map((spell) => spell.slice(hz / 30, -hz / 30));
  });
  const measureSlide = (plant) =>
    plant.slice(1).reduce((sum, sole, i) => sum + Math.min(...sole.map((it, k) => it.distanceTo(plant[i][k]))), 0);
  return { slide: Math.max(...plants.map(measureSlide)), down: plants.flat().length / frames.length };
}

describe("standing", () => {
  test.each([0, 1, 2, 3, 4])("both soles lie flat on a slope, at yaw %i", (yaw) => {
    for (const sole of start(GROUNDS.slope, { yaw }).run(0.1)[0]) {
      expect(Math.max(...listGaps(sole, GROUNDS.slope).map(Math.abs))).toBeLessThan(0.03);
    }
  });

  test("across two treads each foot is on its own, and without fitting one hangs", () => {
    const { view, run } = start(GROUNDS.stairs, { yaw: Math.PI / 2, z: 0.15 });
    const gaps = () =>
      run(1)
        .at(-1)
        .map((sole) => findGap(sole, GROUNDS.stairs));

    expect(gaps()).toEqual([expect.closeTo(0, 2), expect.closeTo(0, 2)]);
    view.feet = false;
    expect(Math.max(...gaps())).toBeGreaterThan(0.1);
  });

  test("feet keep their places on a platform that turns and rises", () => {
    function poseAt(seconds, { position, rotation }) {
      position.y = seconds / 2;
      [rotation.y, rotation.w] = [Math.sin(seconds / 2), Math.cos(seconds / 2)];
    }
    const add = (world, mesh) => addPlatform(world, { ...mesh, poseAt });
    const { view, run } = start(GROUNDS.flat, { z: 2, hz: 100, add });
    const heels = [];
    run(1, () => heels.push(view.object.worldToLocal(soleVertices(view)[0][0])));

    expect(Math.max(...heels.map((heel) => heel.distanceTo(heels[0])))).toBeLessThan(0.005);
    expect(Math.abs(heels[0].y)).toBeLessThan(0.025);
  });

  test("feet go with a conveyor", () => {
    const add = (world, mesh) => addMesh(world, { ...mesh, surface: { conveyor: { x: 2, y: 0, z: 0 } } });
    const frames = start(GROUNDS.flat, { add }).run(1);

    expect(Math.max(...frames.flat().map((sole) => findGap(sole, GROUNDS.flat)))).toBeLessThan(0.005);
    expect(frames.at(-1)[0][0].x - frames[0][0][0].x).toBeCloseTo(2, 1);
  });

  test("a foot steps on to what is built under it, and down when that is taken away", () => {
    const { world, run } = start(GROUNDS.flat);
    const mat = addMesh(world, extractTriangles(new Mesh(new BoxGeometry(0.2, 0.1, 1).translate(0.14, 0, 0))));
    const gaps = () =>
      run(1)
        .at(-1)
        .map((sole) => findGap(sole, GROUNDS.flat));

    expect(gaps()).toEqual([expect.closeTo(0.05, 2), expect.closeTo(0, 2)]);
    removeMesh(world, mat);
    expect(gaps()).toEqual([expect.closeTo(0, 2), expect.closeTo(0, 2)]);
  });

  test("a teleport takes the feet along at once", () => {
    const { world, hero, run } = start(GROUNDS.flat);
    teleportCharacter(world, hero, { x: 5, y: 0, z: 0 });

    for (const sole of run(0.05).flat()) expect(Math.abs(sole[0].x - 5)).toBeLessThan(0.25);
  });
});

describe.each([30, 60, 144])("at %i frames a second", (hz) => {
  test.each(Object.keys(GROUNDS).flatMap((name) => [1, -1].map((way) => [name, way])))(
    "a walk on the %s, going %i, plants each foot and keeps it still",
    (name, way) => {
      const ground = GROUNDS[name];
      const { hero, run } = start(ground, { hz, yaw: way > 0 ? 0 : Math.PI });
      hero.input.move.z = 0.28 * way;
      const frames = run(3);
      const { slide, down } = measureContact(frames, ground, hz);

      expect(slide).toBeLessThan(0.04);
      expect(down).toBeGreaterThan(0.8);
    },
  );

  test("it steps to turn on the spot, and ends as it began", () => {
    const { hero, view, run } = start(GROUNDS.flat, { hz });
    const locate = () => view.object.worldToLocal(soleVertices(view)[0][0]);
    const before = locate();
    const frames = run(2, (seconds) => {
      const yaw = Math.min(3 * seconds, 3);
      Object.assign(hero.input.face, { x: Math.sin(yaw), z: Math.cos(yaw) });
    });

    expect(measureContact(frames, GROUNDS.flat, hz).slide).toBeLessThan(0.04);
    expect(Math.max(...frames.flat().map((sole) => findGap(sole, GROUNDS.flat)))).toBeGreaterThan(0.04);
    expect(locate().distanceTo(before)).toBeLessThan(0.1);
  });
});

test("setting off up a slope leaves no foot behind, and drives none into the ground", () => {
  const { hero, view, run } = start(GROUNDS.slope);
  hero.input.move.z = 0.28;
  const lags = [];
  const frames = run(1, () => lags.push(...soleVertices(view).map((sole) => view.object.position.z - sole[0].z)));

  expect(Math.max(...lags)).toBeLessThan(0.65);
  expect(Math.min(...frames.flat().map((sole) => findGap(sole, GROUNDS.slope)))).toBeGreaterThan(-0.03);
});

test.each([0.2, 0.22, 0.25])("down treads of %f m, a foot that barely fits keeps its toes on them", (tread) => {
  const ground = createFlight(0.16, tread);
  const { hero, view, run } = start(ground, { yaw: Math.PI });
  hero.input.move.z = -0.28;
  const gaps = [];
  run(1);
  run(4, () => {
    for (const [side, sole] of soleVertices(view).entries())
      if (view.animator.feet.both[side].state === "planted") gaps.push(findGap(sole, ground));
  });

  expect(gaps.length).toBeGreaterThan(200);
  expect(Math.max(...gaps)).toBeLessThan(0.03);
});

test.each([1, -1])("a knock-back along %i skids on braced legs, and throws the chest the way that it goes", (way) => {
  const { world, hero, view, run } = start(GROUNDS.flat);
  applyImpulse(world, hero, { x: 0, y: 0, z: 6 * way }, { stunTime: 0.5 });
  const frames = run(0.1);

  expect(view.pose.clip.name).toBe("knockBack");
  expect(Math.sign(view.animator.spine.leanAhead.value)).toBe(way);
  frames.push(...run(3));
  expect(Math.min(...frames.flat().map((sole) => findGap(sole, GROUNDS.flat)))).toBeGreaterThan(-0.02);
  expect(view.pose.clip.name).toBe("idle");
});

test("a remote's feet are fitted as its owner's are", () => {
  const features = [mannequin.motion];
  const network = createNetwork((world) => addMesh(world, GROUNDS.stairs.mesh), { features });
  const walker = network.join({ features, position: { x: 0, y: 0.2, z: 0 } });
  const watcher = network.join({ features, position: { x: 3, y: 0.2, z: 0 } });
  network.run(60);
  const view = createCharacterView(watcher.client.world, remoteOf(watcher, walker.body), mannequin);
  const frames = [];
  walker.client.character.input.move.z = 0.28;
  network.run(240, () => {
    updateCharacterView(view, 1 / 60);
    frames.push(soleVertices(view));
  });
  const { slide, down } = measureContact(frames.slice(60), GROUNDS.stairs);

  expect(view.object.position.y).toBeGreaterThan(2);
  expect(slide).toBeLessThan(0.04);
  expect(down).toBeGreaterThan(0.8);
});

test("whatever the input and the length of frames, the hips move smoothly and the feet stay with the body", () => {
  const random = createRandom(17);
  const { world, hero, view } = start(GROUNDS.stairs);
  const locate = (name) => view.object.getObjectByName(name).getWorldPosition(new Vector3()).sub(view.object.position);
  let before = locate("hips");
  for (let frame = 0; frame < 3000; frame++) {
    if (frame % 20 === 0) {
      const share = random() < 0.3 ? 0 : random(0, 1);
      Object.assign(hero.input.move, { x: share * random(-1, 1), z: share * random(-1, 1) });
      hero.input.jump = random() < 0.1;
    }
    const seconds = random() < 0.05 ? 0 : random(1 / 240, 1 / 30);
    advanceWorld(world, seconds);
    updateCharacterView(view, seconds);

    expect(locate("hips").distanceTo(before), `frame ${frame}`).toBeLessThan(0.01 + 8 * seconds);
    expect(locate("leftFoot").length()).toBeLessThan(1.3);
    before = locate("hips");
  }
});

test.each([0, 0.15, 0.3, 0.45])(
  "a model that is swapped %s s into a stride on stairs walks on as the first did",
  (delay) => {
    const [kept, swapped] = [false, true].map((swaps) => {
      const { hero, view, run } = start(GROUNDS.stairs, { z: -1 });
      hero.input.move.z = 0.3;
      run(1.5 + delay);
      if (swaps) setViewModel(view, createMannequin());
      const hips = [];
      run(1, () => hips.push(view.animator.feet.pelvis.height));
      return Math.min(...hips);
    });
    expect(swapped).toBeCloseTo(kept);
  },
);
