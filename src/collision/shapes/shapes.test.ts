import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { at, play } from "../../../testing/moving.ts";
import { createRandom } from "../../../testing/random.ts";
import { SHAPE_KINDS as KINDS } from "../../../testing/shape-kinds.ts";
import { cross, dot, subtractVec3, vec3 } from "../../base/vector.ts";
import {
  addMesh,
  addMovingMesh,
  addPlatform,
  castCapsule,
  castRay,
  castSphere,
  createShape,
  createWorld,
  describeShape,
  findFloor,
  findMeshPart,
  getMeshPose,
  getSurface,
  listShapeBuffers,
  nextRandom,
  overlapCapsule,
  overlapSphere,
  spawnCharacter,
  spawnProjectile,
} from "../../index.ts";
import { listMeshTriangles } from "../mesh-triangles.ts";
import { fingerprintShape } from "../shape.ts";

const DOWN = at(0, -1, 0);
const QUARTER_TURN = { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 };
const SOLIDS = ["box", "sphere", "capsule", "cylinder", "hull"];

function worldWith(options, add = addMesh) {
  const world = createWorld();
  return { world, mesh: add(world, options) };
}

function onFloor() {
  return worldWith({ shape: createShape({ box: at(200, 1, 200) }), position: at(0, -0.5, 0) }).world;
}

describe.each(Object.keys(KINDS))("%s", (kind) => {
  const shape = createShape(KINDS[kind]);

  test.each([addMesh, addMovingMesh])("posed, stretched and mirrored, it is hit where its triangles are", (add) => {
    const random = { seed: 7 };
    const spread = (size) => at(...[0, 1, 2].map(() => size * (nextRandom(random) - 0.5)));
    const placement = { position: at(0.5, -0.2, 0.3), rotation: { ...spread(1), w: 0.7 }, scale: at(-1.5, 0.7, 1.1) };
    const { world, mesh } = worldWith({ shape, ...placement }, add);
    const baked = worldWith(listMeshTriangles(mesh, getMeshPose(world, mesh))).world;
    let hits = 0;
    for (let i = 0; i < 150; i++) {
      const origin = spread(12);
      const direction = subtractVec3(vec3(), spread(3), origin);
      const cast = [castRay, castSphere, castCapsule][i % 3];
      const [hit, expected] = [world, baked].map((it) => cast(it, origin, direction));
      expect(hit?.distance ?? -1).toBeCloseTo(expected?.distance ?? -1, 9);
      if (cast === castRay) expect(hit?.triangle).toBe(expected?.triangle);
      if (hit) hits++;
    }
    expect(hits).toBeGreaterThan(25);
  });

  test("its description makes the same shape", () => {
    const again = createShape(describeShape(shape));
    expect([again.kind, fingerprintShape(again)]).toEqual([kind, fingerprintShape(shape)]);
    expect(listMeshTriangles(worldWith({ shape: again }).mesh)).toEqual(listMeshTriangles(worldWith({ shape }).mesh));
  });

  test("it is handed over without a copy", () => {
    const built = createShape(KINDS[kind]);
    const transfer = listShapeBuffers(built);
    const message = structuredClone(built, { transfer });
    const taken = createShape(message);
    expect(transfer.filter((buffer) => buffer.byteLength > 0)).toEqual([]);
    expect(listShapeBuffers(taken).every((buffer, i) => buffer === listShapeBuffers(message)[i])).toBe(true);
    const [hit, expected] = [taken, shape].map((it) => findFloor(worldWith({ shape: it }).world, at(0.3, 9, 0.1)));
    expect(hit.point).toEqual(expected.point);
    if (transfer.length > 0) expect(() => createShape(built)).toThrow("transferred");
  });

  test.each([0, at(1, 0, 1)])("at a scale of %j it blocks nothing", (scale) => {
    const { world } = worldWith({ shape, scale });
    expect([castSphere(world, at(0, 5, 0), DOWN), overlapSphere(world, vec3())]).toEqual([null, null]);
  });
});

describe.each(SOLIDS)("a solid %s", (kind) => {
  const shape = createShape(KINDS[kind]);

  test.each([1, -1])("is wound to face outward at a scale of %i", (scale) => {
    const { positions, indices } = listMeshTriangles(worldWith({ shape, scale }).mesh);
    for (let first = 0; first < indices.length; first += 3) {
      const [a, b, c] = [...indices.subarray(first, first + 3)].map((it) =>
        at(...positions.subarray(3 * it, 3 * it + 3)),
      );
      expect(dot(a, cross(vec3(), subtractVec3(vec3(), b, a), subtractVec3(vec3(), c, a)))).toBeGreaterThan(0);
    }
  });

  test("overlaps what is wholly inside, and gives a way out", () => {
    const { world, mesh } = worldWith({ shape, scale: 4 });
    const feet = at(0, -0.9, 0);
    const { depth, normal, ...rest } = overlapCapsule(world, feet);
    expect(rest.mesh).toBe(mesh);
    expect(overlapCapsule(world, at(normal.x * depth, feet.y + normal.y * depth, normal.z * depth))).toBeNull();
    expect(overlapCapsule(world, feet, { layers: 2 })).toBeNull();
  });

  test.each([addMesh, addMovingMesh])("frees a body that it is added round, and one spawned in it", (add) => {
    const world = onFloor();
    const first = spawnCharacter(world, { blocksCharacters: false });
    play(world, 0.2);
    add(world, { shape, scale: 4, position: at(0, 1, 0) });
    const second = spawnCharacter(world);
    expect(overlapCapsule(world, second.state.position)).toBeNull();
    play(world, 0.05);
    expect(overlapCapsule(world, first.state.position)).toBeNull();
    expect(first.state.position.y).toBeGreaterThan(-0.01);
  });
});

test("a body that a moving solid is added partly round is freed, not crushed", () => {
  const world = onFloor();
  const { state } = spawnCharacter(world);
  play(world, 0.2);
  addMovingMesh(world, { shape: createShape({ box: at(3, 0.6, 3) }), position: at(0, 0.5, 0) });
  play(world, 0.1);
  expect([overlapCapsule(world, state.position), state.position.y]).toEqual([null, expect.closeTo(0.8, 2)]);
});

test.each([1.7, 0.3])("a projectile launched %f m up inside a crate on a floor ends on top of it", (y) => {
  const { world } = worldWith({ positions: [-50, 0, -50, 50, 0, -50, 0, 0, 50] });
  addMesh(world, { shape: createShape({ box: at(4, 2, 4) }), position: at(0, 1, 0) });
  const { state } = spawnProjectile(world, { position: at(0, y, 0) });
  play(world, 0.5);
  expect(state.position.y).toBeCloseTo(2.05, 2);
});

test("a hull keeps only its corners, and holds every point, however nearly flat its faces are", () => {
  const random = createRandom("hulls");
  for (const noise of [0, 1e-6, 1e-5, 0.3]) {
    const points = Array.from({ length: 216 }, (_, i) =>
      at(...[i % 6, Math.floor(i / 6) % 6, Math.floor(i / 36)].map((it) => it + random(-noise, noise))),
    );
    const { world, mesh } = worldWith({ shape: createShape({ hull: points }) });
    expect(points.filter((point) => !overlapSphere(world, point, { radius: 1e-4 }))).toEqual([]);
    expect(mesh.source.triangleCount).toBe(2 * (describeShape(mesh.shape).hull.length / 3) - 4);
    if (noise === 0) expect(mesh.source.triangleCount).toBe(12);
  }
});

test("a worker builds shapes and hands them over, keeping none of their memory", async () => {
  const script = `
    import { parentPort, workerData } from "node:worker_threads";
    import { register } from ${JSON.stringify(import.meta.resolve("tsx/esm/api"))};
    register();
    const { createShape, listShapeBuffers } = await import(workerData.url);
    const shapes = workerData.kinds.map((options) => createShape(options));
    const transfer = shapes.flatMap(listShapeBuffers);
    parentPort.postMessage(shapes, transfer);
    parentPort.postMessage(transfer.map((buffer) => buffer.byteLength));`;
  const workerData = { url: import.meta.resolve("./create.ts"), kinds: Object.values(KINDS) };
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(script)}`), {
    workerData,
    execArgv: [],
  });
  const messages = [];
  worker.on("message", (message) => messages.push(message));
  await once(worker, "exit");
  const [shapes, sizesLeft] = messages;
  expect(new Set(sizesLeft)).toEqual(new Set([0]));
  for (const [i, options] of workerData.kinds.entries()) {
    const [taken, own] = [shapes[i], options].map((it) => worldWith({ shape: createShape(it) }));
    expect(listShapeBuffers(taken.mesh.shape).every((it, k) => it === listShapeBuffers(shapes[i])[k])).toBe(true);
    expect(taken.mesh.key).toBe(own.mesh.key);
    expect(findFloor(taken.world, at(0.3, 9, 0.1)).point).toEqual(findFloor(own.world, at(0.3, 9, 0.1)).point);
  }
});

test("a heightfield's parts name its surfaces, and must be as many", () => {
  const shape = createShape(KINDS.heightfield);
  const parts = ["lawn", "pond"].map((name) => ({ name, firstTriangle: 0 }));
  const { mesh } = worldWith({ shape, parts });
  expect(findMeshPart(mesh, 2)).toMatchObject({ name: "pond", surface: { friction: 0.1 } });
  expect(() => worldWith({ shape, parts: parts.slice(1) })).toThrow("the heightfield has 2 surfaces");
});

test("a body deep in a tower comes out on its roof", () => {
  const world = onFloor();
  addMesh(world, { shape: createShape({ box: at(30, 400, 30) }) });
  expect(spawnCharacter(world).state.position.y).toBeCloseTo(200, 2);
});

test.each([0.1, 1, 3, 16, 17])("round shapes are within 5 mm at a scale of %f", (scale) => {
  const random = { seed: 1 };
  for (const kind of ["sphere", "cylinder"]) {
    const { world } = worldWith({ shape: createShape(KINDS[kind]), scale });
    for (let i = 0; i < 200; i++) {
      const [x, y, z] = [0, 1, 2].map(() => nextRandom(random) - 0.5);
      const shortfall = scale - castRay(world, vec3(), at(x, kind === "sphere" ? y : 0, z)).distance;
      expect(Math.abs(shortfall)).toBeLessThan(0.005);
    }
  }
});

test("a renderer's vector, which can be iterated, is a box's size too", () => {
  expect(describeShape(createShape({ box: new Vector3(2, 1, 3) }))).toEqual(KINDS.box);
});

test("meshes of like scale share their triangles", () => {
  const shape = createShape(KINDS.sphere);
  expect(worldWith({ shape, scale: 1.2 }).mesh.source).toBe(worldWith({ shape, scale: 1.9 }).mesh.source);
});

test("a walker feels each cell's surface, and falls through a hole", () => {
  const heightfield = {
    heights: new Float32Array(8),
    columns: 4,
    rows: 2,
    spacing: 3,
    holes: [false, false, true],
    surfaces: [{}, { material: "belt", conveyor: at(4, 0, 0) }],
    cellSurfaces: [0, 1, 0],
  };
  const { world } = worldWith({ shape: createShape({ heightfield }), surface: { material: "sand" } });
  const [idler, rider] = [1, 4].map((x) => spawnCharacter(world, { position: at(x, 0, 1.5) }));
  expect([idler, rider].map((it) => getSurface(world, it).material)).toEqual(["sand", "belt"]);
  play(world, 1.5);
  expect(idler.state.position).toEqual(at(1, expect.closeTo(0, 2), 1.5));
  expect(rider.state.position.y).toBeLessThan(-1);
});

test("a conveyor turns with its mesh", () => {
  const shape = createShape({ box: at(20, 0.002, 20) });
  const { world } = worldWith({ shape, rotation: QUARTER_TURN, surface: { conveyor: at(0, 0, 2) } });
  const { state } = spawnCharacter(world);
  play(world, 1);
  expect([state.position.x, state.position.z]).toEqual([expect.closeTo(2, 1), expect.closeTo(0, 6)]);
});

test.each([
  { keyframes: [0, 1].map((time) => ({ time, position: at(0, 0, 2 * time) })), loop: false },
  { poseAt: (seconds) => ({ position: at(0, 0, 2 * seconds) }) },
])("a platform's route is measured from its position and rotation, and it carries a rider", (route) => {
  const options = { shape: createShape(KINDS.box), scale: 2, position: at(10, 0, 0), rotation: QUARTER_TURN };
  const { world, mesh } = worldWith({ ...options, ...route }, addPlatform);
  const { state } = spawnCharacter(world, { position: at(10, 1, 0) });
  play(world, 1);
  expect(getMeshPose(world, mesh).position.x).toBeCloseTo(12, 6);
  expect([state.position.x, state.position.y]).toEqual([expect.closeTo(12, 2), expect.closeTo(1, 2)]);
});

const field = (changes) => ({ heightfield: { heights: [0, 0, 0, 0], columns: 2, rows: 2, ...changes } });

test.each([
  [{}, "give exactly one of"],
  [{ ...KINDS.box, position: at(1, 0, 0) }, "a shape has no position. Give that to the mesh"],
  [{ ...KINDS.sphere, scale: 2 }, "a shape has no scale"],
  [{ ...KINDS.box, ...KINDS.sphere }, "It got box and sphere"],
  [{ cuboid: at(1, 1, 1) }, "Did you mean box?"],
  [{ box: { x: 1, y: 1 } }, "box.z must be a number"],
  [{ box: at(1, -1, 1) }, "box.y must be a number"],
  [{ sphere: 2 }, "sphere: expected options such as { radius"],
  [{ capsule: { radius: 1, height: 1 } }, "capsule.height must be a number 2 or more"],
  [{ cylinder: { radius: 1, halfHeight: 1 } }, "Did you mean height?"],
  [{ hull: [at(0, 0, 0), at(1, 0, 0), at(0, 0, 1), at(1, 0, 1)] }, "hull is flat"],
  [{ hull: [1, 7, 23, 40, 41].flatMap((x) => [x, Math.fround(0.3 * x + 0.7 * (x % 9)), x % 9]) }, "hull is flat"],
  [field({ spacing: 1e8, heights: Array(6).fill(0), rows: 3 }), "heightfield.spacing must be"],
  [{ hull: [] }, "hull is flat"],
  [{ hull: [0, 0, Number.NaN] }, "hull[2] must be a finite number"],
  [field({ heights: [0, 0, 0] }), "heightfield.heights has 3 numbers, but needs 4"],
  [field({ heights: [0, 0, Number.NaN, 0] }), "heightfield.heights[2] must be a finite number"],
  [field({ rows: undefined }), "heightfield.rows must be a whole number"],
  [field({ spacing: 0 }), "spacing must be a number"],
  [field({ holes: [0, 0, 0, 0] }), "heightfield.holes has 4 numbers, but needs 1"],
  [field({ surfaces: [{}], cellSurfaces: [1] }), "heightfield.cellSurfaces[0] must be a whole number from 0 to 0"],
  [field({ surfaces: [{ friction: -1 }], cellSurfaces: [0] }), "heightfield.surfaces[0]: friction"],
])("createShape refuses %j", (options, message) => {
  expect(() => createShape(options)).toThrow(message);
});

test.each([
  [{ scale: Number.NaN }, "scale"],
  [{ scale: 1e8, position: at(1e8, 0, 0) }, "once scaled"],
  [{ scale: { x: 1, y: 1 } }, "scale.z"],
  [{ position: [1, 2, 3] }, "position must be an object"],
  [{ rotation: at(0, 1, 0) }, "rotation must be a finite quaternion"],
  [{ shape: KINDS.box }, "createShape"],
  [{ shape: structuredClone(createShape(KINDS.box)) }, "createShape"],
  [KINDS.triangles, "either"],
])("addMesh refuses %j, and adds nothing", (options, message) => {
  const world = createWorld();
  expect(() => addMesh(world, { shape: createShape(KINDS.box), ...options })).toThrow(message);
  expect(world.meshes.size).toBe(0);
});
