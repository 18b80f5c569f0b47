import { useFrame } from "@react-three/fiber";
import { StrictMode, useRef } from "react";
import { createWorld, findFloor, getCells, listTriggers, spawnCharacter } from "surefoot";
import { Level, Platform, World } from "surefoot/react";
import { createMannequin, extractLevel } from "surefoot/three";
import {
  BatchedMesh,
  BoxGeometry,
  DataTexture,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  Texture,
} from "three";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { at } from "../../../../testing/moving.ts";
import { mountTree } from "../../../../testing/react.ts";

async function mount(children) {
  const world = createWorld();
  const wrap = (inner) => (
    <StrictMode>
      <World world={world}>{inner}</World>
    </StrictMode>
  );
  const { run, render } = await mountTree(wrap(children));
  const floorAt = (x, z = 0.1) => findFloor(world, at(x, 50, z))?.point.y;
  return { world, run, floorAt, update: (inner) => render(wrap(inner)) };
}

/** Its top is at its origin. */
function Slab({ size = 8, ...props }) {
  return <mesh geometry={new BoxGeometry(size, 1, size).translate(0, -0.5, 0)} {...props} />;
}

/** Calls `each(object, frame)` in every frame. */
function Animated({ each, children, ...props }) {
  const [ref, frame] = [useRef(), useRef(0)];
  useFrame(() => each(ref.current, ++frame.current));
  return (
    <group ref={ref} {...props}>
      {children}
    </group>
  );
}

const lift = (y) => new Matrix4().makeTranslation(0, y, 0);
const STILL = [
  { time: 0, position: at(0, 0, 0) },
  { time: 1, position: at(0, 0, 0) },
];
const plane = () => new PlaneGeometry(8, 8).rotateX(-Math.PI / 2);

function createBatch() {
  const batch = new BatchedMesh(1, 4, 6);
  batch.addInstance(batch.addGeometry(plane()));
  return batch;
}

function createMorphed() {
  const geometry = plane();
  geometry.morphAttributes.position = [plane().translate(0, 1, 0).attributes.position];
  return new Mesh(geometry);
}

const [batch, morphed, sculpted] = [createBatch(), createMorphed(), new Mesh(plane())];
const instanced = plane();
const write = (attribute) => Object.assign(attribute, { needsUpdate: true });

const toMap = (...reds) => new DataTexture(Uint8Array.from(reds.flatMap((red) => [red, 0, 0, 0])), reds.length, 1);
const displace = (displacementMap, displacementScale = 1) =>
  new Mesh(plane(), new MeshStandardMaterial({ displacementMap, displacementScale }));
const [scaled, biased, painted] = [displace(toMap(255)), displace(toMap(0)), displace(toMap(0), 25.5)];
const scrolled = displace(toMap(0, 10, 20, 30, 40, 50, 60, 70, 80, 90), 12.75);

/** Each draws a floor at height y. */
const FLOORS = {
  "a position": (y) => <Slab position-y={y} />,
  "a scale": (y) => (
    <group scale={y}>
      <Slab position-y={1} />
    </group>
  ),
  "a new attribute": (y) => (
    <mesh>
      <bufferGeometry>
        <bufferAttribute attach="attributes-position" args={[Float32Array.of(-9, y, -9, 0, y, 9, 9, y, -9), 3]} />
      </bufferGeometry>
    </mesh>
  ),
  "vertices written in place": (y) => {
    for (let i = 0; i < 4; i++) write(sculpted.geometry.attributes.position).setY(i, y);
    return <primitive object={sculpted} />;
  },
  instances: (y) => (
    <instancedMesh
      ref={(it) => void (it && write(it.instanceMatrix).set(lift(y).elements))}
      args={[instanced, undefined, 1]}
    />
  ),
  "a batch": (y) => <primitive object={batch.setMatrixAt(0, lift(y))} />,
  "a morph": (y) => <primitive object={morphed} morphTargetInfluences={[y]} />,
  "a displacement's scale": (y) => <primitive object={scaled} material-displacementScale={y} />,
  "a displacement's bias": (y) => <primitive object={biased} material-displacementBias={y} />,
  "a displacement map's pixels": (y) => {
    const map = painted.material.displacementMap;
    if (map.image.data[0] !== 10 * y) write(map).image.data[0] = 10 * y;
    return <primitive object={painted} />;
  },
  "a displacement map's offset": (y) => {
    scrolled.material.displacementMap.repeat.x = 0;
    return <primitive object={scrolled} material-displacementMap-offset-x={y / 5 + 0.05} />;
  },
};

describe.each([
  ["<Level>", (children, onReady) => <Level onReady={onReady}>{children}</Level>],
  [
    "<Platform>",
    (children, onReady) => (
      <Platform keyframes={STILL} onReady={onReady}>
        {children}
      </Platform>
    ),
  ],
])("in a %s", (_, wrap) => {
  test.each(Object.entries(FLOORS))("collision follows %s, and the same again rebuilds nothing", async (_, draw) => {
    const onReady = vi.fn();
    const { run, update, floorAt } = await mount(null);
    for (const y of [1, 1, 3, 2, 4, 4, 1.5]) {
      await update(wrap(draw(y), onReady));
      await run(3);
      expect(floorAt(1)).toBeCloseTo(y);
      if (y === 1) expect(onReady).toHaveBeenCalledOnce();
    }
  });

  test("collision follows names and properties", async () => {
    const { run, update, floorAt } = await mount(null);
    const steps = [
      [{ name: "a" }, 2],
      [{ name: "a-nocol" }, 0],
      [{ name: "a" }, 2],
      [{ name: "a", userData: { collision: false } }, 0],
    ];
    for (const [props, y] of steps) {
      await update(
        wrap(
          <>
            <Slab />
            <Slab position-y={2} {...props} />
          </>,
        ),
      );
      await run(2);
      expect(floorAt(1)).toBeCloseTo(y);
    }
  });

  test("a child that moves itself carries and turns its rider, and the rest is left alone", async () => {
    const onReady = vi.fn();
    const move = (it, frame) => {
      it.position.set(20 + frame / 30, frame / 60, 0);
      it.rotation.y = (frame * Math.PI) / 240;
    };
    const { world, run, floorAt, update } = await mount(
      wrap(
        <Slab>
          <Animated each={move} position-x={20}>
            <Slab />
          </Animated>
        </Slab>,
        onReady,
      ),
    );
    await run(4);
    const { state } = spawnCharacter(world, { position: at(22.1, 0.1, -0.1) });
    onReady.mockClear();
    await run(117);

    expect(state.position).toEqual(at(expect.closeTo(24, 0), expect.closeTo(2, 1), expect.closeTo(-2, 0)));
    expect([floorAt(0), floorAt(17), floorAt(18)]).toEqual([expect.closeTo(0), undefined, undefined]);
    expect(onReady).not.toHaveBeenCalled();
    await update(null);
    expect(world.meshes.size).toBe(0);
  });
});

test("a level follows the groups round it, and is a still mesh again once they rest", async () => {
  const rise = (it, frame) => it.position.setY(Math.min(frame, 60) / 30);
  const { world, run, floorAt } = await mount(
    <Animated each={rise}>
      <Level>
        <Slab />
      </Level>
    </Animated>,
  );
  await run(1);
  const { state } = spawnCharacter(world);
  await run(31);
  expect([floorAt(1), state.position.y]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);

  await run(200);
  expect([floorAt(1), state.position.y]).toEqual([expect.closeTo(2), expect.closeTo(2)]);
  expect([...world.meshes.values()].map(({ motion }) => motion)).toEqual([null]);
});

test("what was only nudged into place ends up as a part of the still level", async () => {
  const nudge = (it, frame) => it.position.setY(Math.min(frame, 4));
  const { world, run, floorAt } = await mount(
    <Level>
      <Animated each={nudge}>
        <Slab />
      </Animated>
    </Level>,
  );
  await run(130);
  expect([floorAt(1), ...[...world.meshes.values()].map(({ motion }) => motion)]).toEqual([expect.closeTo(4), null]);
});

test("a moving child keeps what it inherits, takes its trigger along, and sweeps nobody when it leaps", async () => {
  const move = (it, frame) => it.position.setX(frame < 60 ? frame / 10 : -20);
  let added = null;
  const { world, run } = await mount(
    <Level onReady={(level) => (added = level)}>
      <Slab size={60} />
      <group userData={{ friction: 0.1 }}>
        <Animated each={move}>
          <Slab size={2} position-y={1.5} />
          <Slab size={2} position-y={3} name="Trigger_top" />
        </Animated>
      </group>
    </Level>,
  );
  const { state } = spawnCharacter(world, { position: at(-10, 0, 0) });
  await run(51);
  expect(added.triggers.map(({ position }) => position.x)).toEqual([expect.closeTo(5)]);
  expect(added.platforms[0].parts[0].surface.friction).toBe(0.1);

  await run(20);
  expect([state.position.x, added.triggers[0].position.x]).toEqual([-10, expect.closeTo(-20)]);
});

test("animated decorations rebuild nothing, until one is made solid", async () => {
  const onReady = vi.fn();
  const spin = (it) => it.rotateY(0.1);
  const tree = (name) => (
    <Level onReady={onReady}>
      <Slab />
      <Animated each={spin} name={name}>
        <Slab position-y={2} />
      </Animated>
      <Animated each={spin}>
        <pointLight name="torch" position-x={2} />
      </Animated>
    </Level>
  );
  const { world, run, update, floorAt } = await mount(tree("halo-nocol"));
  await run(30);
  expect([onReady.mock.calls.length, world.meshes.size, floorAt(1)]).toEqual([1, 1, expect.closeTo(0)]);

  await update(tree("halo"));
  await run(5);
  expect(floorAt(1)).toBeCloseTo(2);
});

test("a door that shrinks to nothing is gone, and is back when it grows", async () => {
  const scales = [1, 1, 0.0001, 0, 0.0005, 0.5, 0.1, 0, 0, 1, 1];
  const { run, floorAt } = await mount(
    <Level>
      <Slab />
      <Animated each={(it, frame) => it.scale.setScalar(scales[frame] ?? 1)} position-y={2}>
        <Slab />
      </Animated>
    </Level>,
  );
  for (const scale of scales) {
    await run(1);
    expect(floorAt(1)).toBeCloseTo(scale >= 0.5 ? 2 : 0);
  }
});

test("a skinned mesh is solid where its bones have put it", async () => {
  const { scene } = createMannequin();
  const { run, floorAt } = await mount(
    <Level>
      <primitive object={scene} />
    </Level>,
  );
  await run(2);
  const before = floorAt(0, 0);
  scene.getObjectByName("hips").position.y += 1;
  await run(3);
  expect(floorAt(0, 0)).toBeCloseTo(before + 1);
});

test("a platform in a scaled group is as large as it is drawn", async () => {
  const { run, floorAt } = await mount(
    <group scale={2}>
      <Platform keyframes={STILL}>
        <Slab position-y={1} />
      </Platform>
    </group>,
  );
  await run(2);
  expect([floorAt(3), floorAt(5)]).toEqual([expect.closeTo(1), undefined]);
});

test("a level logs each warning once, and follows a displacement map that loads late", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const map = new Texture();
  const terrain = Object.assign(displace(map, 3), { name: "Hills" });
  const tree = (extra) => (
    <Level>
      <primitive object={terrain} />
      {extra}
    </Level>
  );
  const { run, update, floorAt } = await mount(tree());
  await run(2);
  await update(tree(<Slab position-x={20} />));
  await run(2);
  const warnings = warn.mock.calls.flat().filter((text) => text.startsWith("<Level>"));
  expect(warnings).toEqual([expect.stringMatching(/"Hills" is solid without its displacement map/)]);

  write(Object.assign(map, { image: toMap(255).image }));
  await run(2);
  expect(floorAt(1)).toBeCloseTo(3);
});

test("a level with rooms can be rebuilt, from its children or from other data", async () => {
  const rooms = (x) => (
    <Level>
      <Slab position-x={x} />
      <Slab position-y={1} name="Cell_hall" userData={{ cell: true }} />
    </Level>
  );
  const data = () =>
    extractLevel(Object.assign(new Mesh(new BoxGeometry()), { userData: { cell: true, name: "hall" } }));
  const { world, run, update } = await mount(null);
  for (const tree of [rooms(0), rooms(1), <Level key="a" data={data()} />, <Level key="a" data={data()} />]) {
    await update(tree);
    await run(2);
    expect([...getCells(world).keys()]).toEqual(["hall"]);
  }
});

test("a rebuild leaves alone the triggers and rooms that it does not change", async () => {
  const onReady = vi.fn();
  const tree = (coins) => (
    <Level onReady={onReady}>
      <Slab />
      <Slab position-y={1.5} name="Trigger_zone" />
      <Slab position-y={1.5} name="Cell_hall" userData={{ cell: true }} />
      {coins.map((x) => (
        <Slab key={x} size={1} position={[x, 1.5, 0]} name={`Trigger_coin${x}`} />
      ))}
    </Level>
  );
  const { world, run, update } = await mount(tree([0, 3]));
  await run(1);
  spawnCharacter(world);
  await run(5);

  await update(tree([3]));
  const events = [];
  for (let frame = 0; frame < 5; frame++) {
    await run(1);
    events.push(...world.events.map(({ type, trigger }) => `${type} ${trigger?.name}`));
  }
  expect(events).toEqual(["exitTrigger Trigger_coin0"]);
  const [before, after] = onReady.mock.calls.flat();
  expect(after.triggers.map((it) => before.triggers.indexOf(it))).toEqual([0, 2]);
  expect(after.cells[0]).toBe(before.cells[0]);

  await update(null);
  expect([listTriggers(world).length, getCells(world).size]).toEqual([0, 0]);
});
