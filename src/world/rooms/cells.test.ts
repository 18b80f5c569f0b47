import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRandom } from "../../../testing/random.ts";
import {
  at,
  doorAtX,
  house,
  ROOM_SIZE,
  roomAt,
  roomGrid,
  village,
  volume,
  wallWithDoor,
} from "../../../testing/rooms.ts";
import { box, floor, quad, toMesh, wall } from "../../../testing/shapes.ts";
import { commitRemote, resolveRemote } from "../../character/remote.ts";
import {
  addCells,
  addMesh,
  addPlatform,
  attachCharacter,
  configureProbes,
  createWorld,
  findCameraCell,
  findCell,
  getCells,
  getPortals,
  hashWorld,
  readProbes,
  removeCells,
  restoreWorld,
  saveWorld,
  setPortalOpen,
  spawnCharacter,
  stepWorld,
  teleportCharacter,
} from "../../index.ts";
import { findCellMap } from "./map.ts";

const WALLS = [floor(), wallWithDoor(0, [-3, 3]), wallWithDoor(2, [-3, 3])];
const SPEED = 600;
const wallAt = (x) =>
  wall([
    [x, -3],
    [x, 3],
  ]);

function setUp(position, { shapes = WALLS, rooms = house(), ...settings } = {}) {
  const world = createWorld();
  addMesh(world, toMesh(...shapes));
  const added = rooms && addCells(world, rooms);
  const body = spawnCharacter(world, {
    position,
    speed: SPEED,
    acceleration: Infinity,
    airAcceleration: Infinity,
    ...settings,
  });
  stepWorld(world);
  const changes = [];
  function request(x, z = 0) {
    Object.assign(body.input.move, at((x * 60) / SPEED, 0, (z * 60) / SPEED));
    stepWorld(world);
    for (const event of world.events)
      if (event.type === "enterCell") changes.push({ ...event, ...body.state.position });
  }
  const goTo = (x, z = 0) => request(x - body.state.position.x, z - body.state.position.z);
  const route = () => changes.map(({ from, to }) => `${from}>${to}`);
  return { world, body, state: body.state, added, changes, request, goTo, route };
}

function times(count, act) {
  for (let i = 0; i < count; i++) act(i);
}

describe("the sweep carries the cell", () => {
  test("R1: a clean crossing changes it once each way, at the far face", () => {
    const { request, changes, route, world } = setUp(at(-1));
    times(67, () => request(0.03));
    times(67, () => request(-0.03));
    expect(route()).toEqual(["null>porch", "porch>null"]);
    expect(changes[0]).toMatchObject({ x: expect.closeTo(0.11, 6), placement: false });
    expect(changes[0].portal).toBe(getPortals(world).get("front"));
    expect(changes[1].x).toBeCloseTo(-0.13, 6);
  });

  test("R2: jitter on the sill changes nothing, though static lookup flickers", () => {
    const { world, state, goTo, route } = setUp(at(-1));
    const looked = [];
    times(40, (i) => {
      goTo(i % 2 ? 0.04 : -0.04);
      looked.push(findCell(world, at(state.position.x, 0.35)));
    });
    expect(route()).toEqual([]);
    expect(looked.filter((cell, i) => i > 0 && cell !== looked[i - 1])).toHaveLength(39);
    times(40, (i) => goTo(i % 2 ? 0.14 : 0.06));
    expect(route()).toEqual(["null>porch"]);
  });

  test("R3: a blocked move changes nothing", () => {
    const { state, request, route } = setUp(at(-1), { shapes: [floor(), wallAt(0)] });
    times(60, () => {
      request(3);
      expect(state.position.x).toBeLessThanOrEqual(-0.35);
    });
    expect(route()).toEqual([]);
  });

  test("R4: a partial move keeps the cell that it reached", () => {
    const { state, request, route } = setUp(at(-1), { shapes: [...WALLS, wallAt(1.5)] });
    request(5);
    expect(Math.abs(state.position.x - 1.14)).toBeLessThan(0.01);
    expect(route()).toEqual(["null>porch"]);
  });

  test("R5: a fast move skips no room", () => {
    const { state, request, route } = setUp(at(-1));
    request(5);
    expect([state.cell, ...route()]).toEqual(["hall", "null>porch", "porch>hall"]);
  });

  test("R6: a sloppy volume takes nobody in, and its door still works", () => {
    const { world, state, request, goTo, route } = setUp(at(-2, 0, 2), { rooms: house({ porchFrom: -1 }) });
    times(300, () => request(0.05));
    expect(findCell(world, at(state.position.x, 0.35, 2))).toBe("porch");
    expect(route()).toEqual([]);
    goTo(-1);
    goTo(1);
    expect(route()).toEqual(["null>porch"]);
  });

  test("R7: a hatch hands over as the feet pass -0.45 going down and -0.25 coming up", () => {
    const ramp = quad([5, 0, 1], [5, 0, 3], [7, -1.2, 3], [7, -1.2, 1]);
    const { request, changes, route } = setUp(at(3, 0, 2), { shapes: [floor({ x: [2, 5] }), ramp] });
    times(360, () => request(0.01));
    times(360, () => request(-0.01));
    expect(route()).toEqual(["hall>cellar", "cellar>hall"]);
    expect(changes.map(({ y }) => y)).toEqual([expect.closeTo(-0.453, 2), expect.closeTo(-0.247, 2)]);
  });

  test("R11: tracking and probes change no movement", () => {
    const runs = ["off", "on", "probed"].map((mode) => {
      const run = setUp(at(-1), { shapes: [...WALLS, wallAt(1.5)], rooms: mode === "off" ? null : house() });
      if (mode === "probed") configureProbes(run.world, { transit: true, sweep: true });
      run.request(5);
      return { state: { ...run.state, cell: null }, records: readProbes(run.world) };
    });
    expect(runs.map(({ state }) => state)).toEqual(Array(3).fill(runs[0].state));
    expect(runs.map(({ records }) => records.map(({ probe }) => probe))).toEqual([[], [], ["transit", "sweep"]]);
    expect(runs[2].records[1]).toMatchObject({
      success: true,
      incoming: { cell: null },
      accepted: { cell: "porch", position: runs[2].state.position },
      candidate: { cell: "hall", position: { x: expect.closeTo(4, 6) } },
    });
  });

  test.each([
    [0, 0.35, 0],
    [2, 0.35, 0.35],
    [0.2, 0.05, 0.05],
  ])("with depth %d and radius %d the face is at %d", (depth, radius, face) => {
    const { goTo, state } = setUp(at(-1), { rooms: house({ depth }), radius });
    goTo(face - 0.001);
    expect(state.cell).toBe(null);
    goTo(face + 0.001);
    expect(state.cell).toBe("porch");
  });

  test("passing beside a portal changes nothing until the body is well inside", () => {
    const { request, route, changes } = setUp(at(-1, 0, 2), { shapes: [floor()] });
    request(1.3);
    expect(route()).toEqual([]);
    request(0.7);
    expect(changes).toMatchObject([{ to: "porch", portal: null, placement: false }]);
  });

  test("a body that goes by gaps with no portal is in the cell that it is plainly in, as is a restored one", () => {
    const { world, request, route } = setUp(at(5, 0, 2), { shapes: [floor()] });
    const walk = () => {
      times(100, () => request(0, 0.08));
      times(100, () => request(0, -0.08));
      times(50, () => request(-0.08));
    };
    const saved = saveWorld(world);
    walk();
    expect(route()).toEqual(["hall>null", "null>hall", "hall>porch"]);
    const hash = hashWorld(world);
    restoreWorld(world, saved);
    walk();
    expect(hashWorld(world)).toBe(hash);
  });

  test("a pillar in the middle of a room does not hide it from a body that comes by a gap", () => {
    const rooms = { cells: [{ name: "hall", boxes: [volume([0, 0, -10], [20, 3, 10])] }] };
    const { request, state } = setUp(at(-2), { shapes: [floor(), box([9, 0, -1], [11, 3, 1])], rooms });
    times(50, () => request(0.08));
    expect(state.cell).toBe("hall");
  });

  test.each([
    ["open sky", [], null],
    ["a roof", [box([-10, 3, -3], [10, 3.2, 5])], "hall"],
  ])("behind a wall at the edge of its volume, a body has left it only under open sky: %s", (_, roof, cell) => {
    const rooms = { cells: [{ name: "hall", boxes: [volume([-10, 0, -3], [10, 3, 3])] }] };
    const { goTo, request, state } = setUp(at(9), { shapes: [floor(), box([-10, 0, 3], [8, 3, 3.2]), ...roof], rooms });
    goTo(9, 3.9);
    expect(state.cell).toBe("hall");
    times(100, () => request(-0.08));
    expect(state.cell).toBe(cell);
  });

  test("a volume that overshoots its wall by metres takes in nobody, in front of the door or beside it", () => {
    const cells = [{ name: "porch", boxes: [volume([-4, 0, -3], [8, 3, 3])] }];
    const rooms = { cells, portals: [{ between: [null, "porch"], corners: doorAtX(0), normal: at(1) }] };
    for (const z of [0, 1.5]) {
      const { request, route } = setUp(at(-6, 0, z), { shapes: [floor(), wallWithDoor(0, [-3, 3])], rooms });
      times(100, () => request(0.055));
      expect(route()).toEqual([]);
    }
  });

  test.each([
    [0.05, "porch"],
    [-0.05, null],
  ])("leaving a doorway sideways at x = %d gives the side that the body is on", (x, cell) => {
    const { goTo, state } = setUp(at(-1), { shapes: [floor()] });
    goTo(x);
    goTo(x, 2);
    expect(state.cell).toBe(cell);
  });

  test("an opening made of two portals is one doorway", () => {
    const portals = [
      [-0.6, 0],
      [0, 0.6],
    ].map((z) => ({ between: [null, "porch"], corners: doorAtX(0, z) }));
    const { goTo, route } = setUp(at(-1), { rooms: { cells: house().cells, portals } });
    times(10, () => {
      for (const [x, z] of [
        [0.04, -0.1],
        [0.04, 0.1],
        [-0.04, 0.1],
        [-0.04, -0.1],
      ])
        goTo(x, z);
    });
    expect(route()).toEqual([]);
    goTo(-1);
    goTo(1);
    expect(route()).toEqual(["null>porch"]);
  });

  test("a cell thinner than the doorway into it is not a trap", () => {
    const cells = [
      { name: "gap", boxes: [volume([0, 0, -3], [0.05, 3, 3])] },
      { name: "hall", boxes: [volume([0.05, 0, -3], [8, 3, 3])] },
    ];
    const portals = [
      { between: [null, "gap"], corners: doorAtX(0), depth: 0.6 },
      { between: ["gap", "hall"], corners: doorAtX(0.05), depth: 0 },
    ];
    const { request, route } = setUp(at(-1), { rooms: { cells, portals } });
    times(100, () => request(0.02));
    expect(route()).toEqual(["null>gap", "gap>hall"]);
  });

  test.each(["riding", "seated"])("a platform carries a %s body through doors", (how) => {
    const { world, body, request, route } = setUp(at(-2));
    const poseAt = (seconds, pose) => Object.assign(pose.position, at(3 * seconds));
    const cart = addPlatform(world, { ...toMesh(box([-3, 0, -0.5], [-1, 0.1, 0.5])), poseAt });
    teleportCharacter(world, body, at(-2, 0.1));
    if (how === "seated") attachCharacter(world, body, cart);
    times(120, () => request(0));
    expect(route()).toEqual(["null>porch", "porch>hall"]);
  });

  test("random walks through many rooms never disagree with where the body plainly is", () => {
    const SIDE = 4;
    let crossings = 0;
    const depths = fc.constantFrom(0, 0.2, 1.5);
    const property = fc.property(fc.nat(), depths, fc.constantFrom(0.08, 0.35, 0.6), (seed, depth, radius) => {
      const { shapes, ...rooms } = roomGrid(SIDE, { depth });
      const { state, body, request, changes } = setUp(at(6, 0, 6), { shapes, rooms, radius });
      const random = createRandom(seed);
      const sill = Math.min(depth / 2, radius) + 1e-6;
      for (let leg = 0; leg < 60; leg++) {
        const [dx, dz] = [state.position.x, state.position.z].map((now) => random(-3, SIDE * ROOM_SIZE + 3) - now);
        const stride = (random() < 0.15 ? 3 : random(0.01, 0.25)) / Math.hypot(dx, dz);
        body.input.jump = random() < 0.2;
        times(stride * Math.hypot(dx, dz) > 1 ? 1 : 20, () => {
          request(dx * stride, dz * stride);
          const { x, z } = state.position;
          const near = [-sill, sill].flatMap((a) => [-sill, sill].map((b) => roomAt(SIDE, x + a, z + b)));
          if (!near.includes(state.cell)) expect.fail(`${state.cell} at ${x}, ${z}`);
        });
      }
      expect(changes.every(({ from }, i) => from === (i > 0 ? changes[i - 1].to : "room 1 1"))).toBe(true);
      crossings += changes.length;
    });
    fc.assert(property, { seed: 4, numRuns: 25 });
    expect(crossings).toBeGreaterThan(250);
  });

  test("among a thousand doors to the outdoors, the right one is taken", () => {
    const { shapes, ...rooms } = village(32);
    const { request, route } = setUp(at(77, 0, 42), { shapes, rooms });
    times(60, () => request(0.08));
    expect(route()).toEqual(["null>hut 170"]);
  });
});

describe("placement", () => {
  test("R8: only spawns and teleports look a cell up, and a restored one is trusted", () => {
    const { world, body, state, request, goTo, changes } = setUp(at(4));
    expect(state.cell).toBe("hall");
    teleportCharacter(world, body, at(-5));
    goTo(0.04);
    expect(changes).toMatchObject([{ from: "hall", to: null, portal: null, placement: true }]);
    const saved = saveWorld(world);
    times(600, () => request(0.01));
    restoreWorld(world, saved);
    request(0);
    expect([state.cell, findCellMap(world).lookups]).toEqual([null, 2]);
  });

  test("lookup prefers the hint, then indoors, then the smallest", () => {
    const world = createWorld();
    const boxes = [volume([0, 0, 0], [1, 1, 1])];
    addCells(world, {
      cells: [
        { name: "yard", boxes, indoor: false },
        { name: "b", boxes },
        { name: "a", boxes: [volume([0, 0, 0], [2, 1, 1])] },
      ],
    });
    const found = [undefined, "a", "yard", "gone", null].map((hint) => findCell(world, at(0.5, 0.5, 0.5), hint));
    expect(found).toEqual(["b", "a", "yard", "b", null]);
    expect(findCell(world, at(5), "a")).toBe(null);
  });

  test("a spawn or teleport takes a hint where volumes overlap", () => {
    const { world, body, state } = setUp(at(2), { cell: "hall" });
    expect(state.cell).toBe("hall");
    teleportCharacter(world, body, at(2));
    expect(state.cell).toBe("porch");
    teleportCharacter(world, body, at(0), { cell: null });
    expect(state.cell).toBe(null);
  });

  test("the host's word for a remote body's cell is trusted, unless the world lacks that cell", () => {
    const { world, body, state } = setUp(at(-1));
    state.hold = "remote";
    const cells = ["porch", "attic"].map((cell) => {
      const move = { position: at(2.04), velocity: at(0), kind: "sample", isPlacement: true, platform: 0, cell };
      resolveRemote(world, body, move);
      commitRemote(world, body, move);
      return state.cell;
    });
    expect(cells).toEqual(["porch", "hall"]);
  });

  test("R10: a camera has a cell of its own", () => {
    const { world, body, state } = setUp(at(1));
    expect([findCameraCell(world, body, at(-2, 1.5)), state.cell]).toEqual([null, "porch"]);
    expect(findCameraCell(world, body, at(-0.05, 1.5))).toBe("porch");
    expect(findCameraCell(world, body, at(-2, 1.5, 4))).toBe("porch");
    expect(findCameraCell(world, body, at(-2, 1.5, 4), at(0, 1.5))).toBe(null);
  });
});

describe("streaming", () => {
  test("characters who were there first are housed, and put out when the cells go", () => {
    const { world, state, request, route } = setUp(at(4), { rooms: null });
    times(5, () => request(0));
    const added = addCells(world, house());
    expect(state.cell).toBe("hall");
    removeCells(world, added);
    removeCells(world, added);
    request(0);
    expect(route()).toEqual(["null>hall", "hall>null"]);
    expect(getCells(world).size + getPortals(world).size).toBe(0);
  });

  test("a portal into another chunk waits for it to come back", () => {
    const {
      cells: [porch, hall],
      portals: [front, inner],
    } = house();
    const { world, added, request, route } = setUp(at(-1), { rooms: { cells: [hall] } });
    addCells(world, { cells: [porch], portals: [front, inner] });
    removeCells(world, added);
    expect(getCells(world).get("porch").portals).toHaveLength(1);
    addCells(world, { cells: [hall] });
    request(5);
    expect(route()).toEqual(["null>porch", "porch>hall"]);
  });

  test("a portal that appears in a walker's way is taken", () => {
    const { world, request, route } = setUp(at(-2), { rooms: { cells: house().cells } });
    times(5, () => request(0.1));
    addCells(world, { portals: house().portals });
    times(20, () => request(0.1));
    expect(route()).toEqual(["null>porch"]);
  });

  test("a chunk elsewhere leaves a body on a sill alone", () => {
    const { world, goTo, state } = setUp(at(-1));
    goTo(0.04);
    addCells(world, { cells: [{ name: "shed", boxes: [volume([20, 0, 0], [22, 3, 2])] }] });
    expect(state.cell).toBe(null);
  });
});

describe("doors", () => {
  test("a closed one is saved, hashed and restored, and stops no body", () => {
    const { world, request, state } = setUp(at(-1));
    const [open, openHash] = [saveWorld(world), hashWorld(world)];
    setPortalOpen(world, "inner", false);
    const closed = saveWorld(world);
    expect(hashWorld(world)).not.toBe(openHash);
    request(5);
    expect(state.cell).toBe("hall");
    restoreWorld(world, open);
    expect([getPortals(world).get("inner").open, hashWorld(world)]).toEqual([true, openHash]);
    restoreWorld(world, closed);
    expect(getPortals(world).get("inner").open).toBe(false);

    const other = setUp(at(-3), { rooms: { cells: house().cells } });
    expect(restoreWorld(other.world, closed)).toEqual([{ kind: "portal", key: "inner" }]);
    expect(() => setPortalOpen(world, "back", true)).toThrow(/no portal "back"/);
  });
});

describe("shapes", () => {
  const withCell = (cell) => ({ cells: [{ name: "odd", ...cell }] });

  test("a hull holds the blends of its points, and nothing beyond them", () => {
    const coordinate = fc.integer({ min: -4, max: 4 });
    const point = fc.tuple(coordinate, coordinate, coordinate).map((it) => at(...it));
    const property = fc.property(fc.array(point, { maxLength: 40 }), point, (more, way) => {
      const points = [...more, at(0), at(1), at(0, 1), at(0, 0, 1)];
      const world = createWorld();
      addCells(world, withCell({ hulls: [{ points }] }));
      for (const { x, y, z } of points) expect(findCell(world, at(0.99 * x, 0.99 * y, 0.99 * z))).toBe("odd");
      const reach = (it) => it.x * way.x + it.y * way.y + it.z * way.z;
      const { x, y, z } = points.reduce((a, b) => (reach(b) > reach(a) ? b : a));
      if (reach(way) > 0) expect(findCell(world, at(x + way.x / 99, y + way.y / 99, z + way.z / 99))).toBe(null);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("a convex mesh is a part, and a dented one is refused", () => {
    const world = createWorld();
    const bent = toMesh(box([0, 0, 0], [4, 3, 1]), box([0, 0, 1], [1, 3, 4]));
    expect(() => addCells(world, withCell({ hulls: [bent] }))).toThrow(/"odd": hulls\[0\] is not convex/);
    addCells(world, withCell({ hulls: [toMesh(box([0, 0, 0], [4, 3, 1], 1))] }));
    expect([findCell(world, at(1, 1, 0.5)), findCell(world, at(1, 1, 2))]).toEqual(["odd", null]);
  });

  test.each([
    ["stops short of its door", [volume([0.3, 0, -3], [4, 3, 3])]],
    [
      "wraps round its door",
      [volume([0, 0, -9], [1, 3, 9]), volume([-30, 0, 5], [0, 3, 9]), volume([-30, 0, -9], [-9, 3, 9])],
    ],
    ["is off to one side", [volume([0, 0, 1], [4, 3, 3])]],
  ])("a portal faces into a room that %s, whatever the order of corners and names", (_, boxes) => {
    const [a, b, c, d] = doorAtX(0);
    const portals = [
      { between: [null, "odd"], corners: [a, b, c, d] },
      { between: [null, "odd"], corners: [d, b, c, a] },
      { between: ["odd", null], corners: [a, b, c, d] },
    ];
    const added = addCells(createWorld(), { ...withCell({ boxes }), portals });
    expect(added.portals.map(({ normal }) => normal.x)).toEqual([1, 1, -1].map((x) => expect.closeTo(x, 9)));
  });

  test.each([
    [{ between: ["porch", "attic"] }, /"bad" names a missing cell, "attic"/],
    [{ corners: [at(0), at(0, 1), at(0, 2)] }, /"bad" has no area/],
    [{ corners: [] }, /"bad" has no area/],
    [{ corners: [...doorAtX(0), at(0.5, 1)] }, /"bad" is not flat/],
    [{ corners: [...doorAtX(0), at(0, 1)] }, /"bad" is not convex/],
    [{ corners: [at(Number.NaN), ...doorAtX(0)] }, /"bad": corners\[0\].x must be a finite/],
    [{ corners: doorAtX(1) }, /"bad": cannot tell which cell is on which side/],
    [{ between: ["porch", "porch"] }, /"bad" must be `between` two different/],
    [{ depth: -1 }, /"bad": depth must be/],
    [{ name: "front" }, /"front" needs a name/],
  ])("R13: a faulty portal is refused by name, and nothing is added: %#", (fault, message) => {
    const world = createWorld();
    const { cells, portals } = house();
    const bad = { name: "bad", between: ["porch", null], corners: doorAtX(0), ...fault };
    expect(() => addCells(world, { cells, portals: [...portals, bad] })).toThrow(message);
    expect([getCells(world).size, world.parts.size]).toEqual([0, 0]);
  });

  test.each([
    [{}, /"odd" has no volume/],
    [{ boxes: [volume([1, 0, 0], [0, 1, 1])] }, /min.x 1 above max.x 0/],
    [{ hulls: [{ points: doorAtX(0) }] }, /hulls\[0\] has no volume/],
    [{ hulls: [{}] }, /needs `points`, or `positions`/],
    [{ name: 7 }, /name must be some text, got 7/],
  ])("a faulty cell is refused: %#", (cell, message) => {
    expect(() => addCells(createWorld(), withCell(cell))).toThrow(message);
  });
});
