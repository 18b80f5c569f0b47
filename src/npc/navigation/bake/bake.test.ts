import {
  addMesh,
  addMovingMesh,
  addPlatform,
  createWorld,
  hashWorld,
  moveMesh,
  removeMesh,
  spawnCharacter,
  stepWorld,
} from "surefoot";
import { bakeNavigation, createNavigationOverlay, findPath, saveNavigation, updateNavigation } from "surefoot/npc";
import { describe, expect, test } from "vitest";
import { at, terrace, twoRooms, worldOf } from "../../../../testing/navigation.ts";
import { box, flip, floor, quad, repeat, stairs, terrain, toMesh, transform } from "../../../../testing/shapes.ts";
import { takeTrip } from "../../../../testing/trips.ts";
import { side } from "../mesh.ts";

const throughDoor = (navigation) => findPath(navigation, at(-3, 0, -4), at(3, 0, 4)).status;

describe("the mesh agrees with the body", () => {
  test.each([0.05, 0.1, 0.2])("P19: clearance is in metres, at a vertical resolution of %f", (cellHeight) => {
    const through = (ceiling) => {
      const tunnel = [box([-7, 0, -2], [-1, 6, 2]), box([1, 0, -2], [7, 6, 2]), box([-1, ceiling, -2], [1, 6, 2])];
      const world = worldOf([floor({ x: [-6, 6], z: [-6, 6] }), ...tunnel]);
      return takeTrip(bakeNavigation(world, { cellHeight }), at(0, 0, -5), at(0, 0, 5));
    };
    expect(through(1.6).planned).toBe("partial");
    expect(through(2.3)).toMatchObject({ planned: "complete", outcome: "arrived" });
  });

  test.each([
    [0.35, 0.9, "complete"],
    [0.35, 0.65, "partial"],
    [0.6, 1.1, "partial"],
    [0.6, 1.5, "complete"],
    [0.15, 0.4, "complete"],
  ])("a body of radius %f at a door of %f gets a %s path, and gets to its end", (radius, width, planned) => {
    const navigation = bakeNavigation(worldOf(twoRooms(width)), { radius });
    expect(takeTrip(navigation, at(-3, 0, -4), at(3, 0, 4))).toMatchObject({ planned, outcome: "arrived" });
  });

  test.each([
    [0.35, 0.35, "complete"],
    [0.35, 0.4, "partial"],
    [0.6, 0.55, "complete"],
    [0.1, 0.2, "partial"],
    [0, 0.12, "partial"],
  ])("with a step height of %f, a rise of %f is %s", (stepHeight, rise, planned) => {
    const navigation = bakeNavigation(worldOf(terrace(rise)), { stepHeight, jumpSpeed: 0 });
    expect(takeTrip(navigation, at(0, 0, -2), at(0, rise, 5))).toMatchObject({ planned, outcome: "arrived" });
  });

  test.each([
    [45, 44, 0.35, true],
    [45, 48, 0.35, false],
    [30, 35, 0.35, false],
    [60, 58, 0.35, true],
    [45, 40, 0, true],
  ])(
    "with a limit of %i degrees, a ramp of %i and steps of %f: %s",
    (maxSlopeDegrees, degrees, stepHeight, isClimbed) => {
      const run = 3 / Math.tan((degrees * Math.PI) / 180);
      const hill = terrain((_, z) => Math.max(0, Math.min(3, (3 * z) / run)), {
        x: [-run, run],
        z: [-2 * run, 3 * run],
        cell: run,
      });
      const navigation = bakeNavigation(worldOf([hill]), { maxSlopeDegrees, stepHeight, jumpSpeed: 0 });
      const { planned, outcome } = takeTrip(navigation, at(0, 0, -run), at(0, 3, 2 * run));
      expect([planned === "complete", outcome]).toEqual([isClimbed, "arrived"]);
    },
  );

  test("it takes a character's own settings, and leaves its world as it was", () => {
    const world = worldOf(twoRooms(1));
    const character = spawnCharacter(world, { position: at(0, 0, -3), radius: 0.6, speed: 3 });
    const before = hashWorld(world);
    const navigation = bakeNavigation(world, { character });
    expect(navigation.settings).toEqual(character.settings);
    expect(throughDoor(navigation)).toBe("partial");
    expect(hashWorld(world)).toBe(before);
  });
});

describe("any level", () => {
  test("winding makes no difference", () => {
    const version = (shape) => bakeNavigation(worldOf([shape])).version;
    expect(version(flip(stairs()))).toBe(version(stairs()));
  });

  test("a floor under a row of slats does not make their edges walkable, whichever comes first", () => {
    const ground = floor({ x: [-4, 4], z: [-4, 4] });
    const slats = repeat(30, (i) => quad([i / 10, 0, -2], [i / 10, 0, 2], [i / 10, 3, 2], [i / 10, 3, -2]));
    const version = (...shapes) => {
      const world = createWorld();
      for (const shape of shapes) addMesh(world, toMesh(shape));
      return bakeNavigation(world, { links: false }).version;
    };
    expect(version(slats, ground)).toBe(version(ground, slats));
  });

  test("a ramp is whole even where voxels are far wider than they are tall", () => {
    const ramp = terrain((_, z) => 0.9 * z, { x: [-60, 60], z: [-60, 60], cell: 60 });
    const navigation = bakeNavigation(worldOf([ramp]), { cellSize: 6, links: false });
    const fan = ({ corners }) => corners.slice(2).map((corner, i) => side(corners[0], corners[i + 1], corner) / 2);
    expect(navigation.mesh.polygons.flatMap(fan).reduce((sum, area) => sum + area)).toBeGreaterThan(100 * 100);
  });

  test.each([-1e4, 1e6])("one that is %i m from the origin is walked as well", (far) => {
    const shapes = twoRooms(1).map((shape) => transform(shape, ([x, y, z]) => [x + far, y + far, z - far]));
    const trip = takeTrip(bakeNavigation(worldOf(shapes)), at(far - 3, far, -far - 4), at(far + 3, far, 4 - far));
    expect(trip).toMatchObject({ planned: "complete", outcome: "arrived" });
  });

  test("a door in the middle of a plain 2 km wide is found", () => {
    const navigation = bakeNavigation(
      worldOf([floor({ x: [-1000, 1000], z: [-1000, 1000] }), ...twoRooms(1).slice(1)]),
    );
    expect(findPath(navigation, at(0, 0, -3), at(0, 0, 3)).length).toBeLessThan(6.1);
    expect(findPath(navigation, at(-990, 0, -900), at(990, 0, -100)).points).toHaveLength(2);
  });

  test("floors a kilometre apart, up and across, are each walked", () => {
    const places = [at(0, 0, 0), at(0, 1000, 0), at(5000, 0, 5000)];
    const floors = places.map(({ x, y, z }) => floor({ x: [x - 3, x + 3], z: [z - 3, z + 3], y }));
    const navigation = bakeNavigation(worldOf(floors));
    for (const place of places) expect(findPath(navigation, place, { ...place, x: place.x + 2 }).length).toBeCloseTo(2);
  });

  test("hills are followed, up and down", () => {
    const heightAt = (x, z) => 1.5 * Math.sin(x / 3) * Math.cos(z / 4);
    const navigation = bakeNavigation(worldOf([terrain(heightAt, { x: [-20, 20], z: [-20, 20], cell: 1 })]));
    const trip = takeTrip(navigation, at(-18, heightAt(-18, -15) + 0.1, -15), at(17, heightAt(17, 16), 16));
    expect(trip).toMatchObject({ planned: "complete", outcome: "arrived" });
  });

  test("platforms, ignored meshes and other layers are not in the way", () => {
    const world = worldOf(twoRooms(2));
    const leaf = toMesh(box([-1, 0, -0.1], [1, 4, 0.1]));
    addPlatform(world, { ...leaf, poseAt() {} });
    addMesh(world, { ...leaf, layers: 2 });
    const ignore = [addMovingMesh(world, leaf)];
    expect(throughDoor(bakeNavigation(world, { ignore, collidesWith: 1 }))).toBe("complete");
    expect(throughDoor(bakeNavigation(world, { ignore }))).toBe("partial");
  });

  test("progress rises from 0 to 1", () => {
    const shares = [];
    bakeNavigation(worldOf(twoRooms(1)), { onProgress: (share) => shares.push(share) });
    expect(shares).toEqual([...shares].sort());
    expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
  });

  test("the overlay covers the floor, short of its edges, and draws links", () => {
    const { triangles, outline, links } = createNavigationOverlay(bakeNavigation(worldOf(terrace(1))));
    let area = 0;
    for (let i = 0; i < triangles.length; i += 9) {
      const [ax, , az, bx, , bz, cx, , cz] = triangles.subarray(i, i + 9);
      area += ((bz - az) * (cx - ax) - (bx - ax) * (cz - az)) / 2;
    }
    expect(area).toBeGreaterThan(45);
    expect(area).toBeLessThan(60);
    expect([outline, links.jump, links.drop, links.ladder].map(({ length }) => length > 0)).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });
});

describe("rebuilding", () => {
  test("a door that opens and shuts changes only the tiles round it", () => {
    const world = worldOf([...twoRooms(2), floor({ x: [100, 140], z: [0, 40] })]);
    const door = addMovingMesh(world, toMesh(box([-1, 0, -0.1], [1, 4, 0.1])));
    const navigation = bakeNavigation(world);
    const shut = navigation.version;
    const farPolygons = navigation.tiles.at(-1).polygons;
    const slide = (y) => {
      moveMesh(world, door, { position: at(0, y, 0) });
      stepWorld(world);
      return updateNavigation(navigation);
    };
    expect([updateNavigation(navigation), throughDoor(navigation)]).toEqual([true, "partial"]);
    expect([slide(3), throughDoor(navigation)]).toEqual([true, "complete"]);
    expect([slide(0), throughDoor(navigation), navigation.version]).toEqual([true, "partial", shut]);
    expect(navigation.tiles.at(-1).polygons).toBe(farPolygons);
  });

  test("a rebuild in slices leaves the old mesh whole until it ends, and gives what one call gives", () => {
    const world = worldOf(terrace(1));
    const [sliced, whole] = [bakeNavigation(world), bakeNavigation(world)];
    addMesh(world, toMesh(box([-3, 0, 0.5], [0, 1.2, 1.5])));
    const before = saveNavigation(sliced);
    updateNavigation(whole);
    let slices = 0;
    for (; sliced.version !== whole.version && slices < 1000; slices++) {
      expect(String(saveNavigation(sliced))).toBe(String(before));
      expect(updateNavigation(sliced, { maxSeconds: 0 })).toBe(false);
      expect(findPath(sliced, at(0, 0, -2), at(0, 1, 4)).status).toBe("complete");
    }
    expect(slices).toBeGreaterThan(20);
    expect([updateNavigation(sliced, { maxSeconds: 0 }), sliced.links]).toEqual([true, whole.links]);
  });

  test("what changes during a rebuild is taken in by the next", () => {
    const world = worldOf(twoRooms(2));
    const navigation = bakeNavigation(world);
    const open = navigation.version;
    const door = addMesh(world, toMesh(box([-1, 0, -0.1], [1, 4, 0.1])));
    updateNavigation(navigation, { maxSeconds: 0 });
    removeMesh(world, door);
    expect([updateNavigation(navigation), navigation.version]).toEqual([true, open]);
  });

  test("chunks that come and go give the mesh of a fresh bake, and the links to them", () => {
    const world = worldOf(terrace(1));
    const navigation = bakeNavigation(world);
    const outline = (it) => createNavigationOverlay(it).outline;
    const chunk = addMesh(world, toMesh(floor({ x: [5, 30], z: [-4, 2] })));
    updateNavigation(navigation);
    expect(takeTrip(navigation, at(0, 0, 0), at(28, 0, 0))).toMatchObject({ planned: "complete", outcome: "arrived" });
    expect(outline(navigation)).toEqual(outline(bakeNavigation(world)));
    removeMesh(world, chunk);
    updateNavigation(navigation);
    expect(outline(navigation)).toEqual(outline(bakeNavigation(world)));
    expect(navigation.links.filter(({ end }) => end.x > 3)).toEqual([]);
  });

  test("shutting a door brings in a jump that was not worth making while it was open", () => {
    const wall = [
      box([-7, 0, -0.1], [-1, 4, 0.1]),
      box([1, 0, -0.1], [3.5, 4, 0.1]),
      box([3.5, 0, -0.1], [5, 0.8, 0.1]),
    ];
    const world = worldOf([floor({ x: [-6, 5], z: [-6, 6] }), ...wall]);
    const navigation = bakeNavigation(world);
    expect(navigation.links).toEqual([]);
    addMesh(world, toMesh(box([-1, 0, -0.1], [1, 4, 0.1])));
    updateNavigation(navigation);
    expect(takeTrip(navigation, at(0, 0, -4), at(0, 0, 4))).toMatchObject({ planned: "complete", outcome: "arrived" });
  });
});

describe("bad input", () => {
  test.each([
    ["an empty world", createWorld(), /nothing walkable.*Add the level first/],
    ["a level in the wrong units", worldOf([floor({ x: [0, 0.3], z: [0, 0.3] })]), /nothing walkable.*metres/],
    ["a level that is too large", worldOf([floor({ x: [-1e7, 1e7], z: [-1e7, 1e7] })]), /too large.*bounds/],
    ["no world", undefined, /must be a world/],
  ])("%s is an error that says so", (_, world, message) => {
    expect(() => bakeNavigation(world)).toThrow(message);
  });

  test("`bounds` bakes a part of a level that is too large", () => {
    const world = worldOf([floor({ x: [-1e7, 1e7], z: [-1e7, 1e7] })]);
    expect(throughDoor(bakeNavigation(world, { bounds: { min: at(-9, -1, -9), max: at(9, 1, 9) } }))).toBe("complete");
  });

  test.each([
    [{ radius: -1 }, /radius must be/],
    [{ cellSize: 0 }, /cellSize must be/],
    [{ cellHeight: Number.NaN }, /cellHeight must be/],
    [{ cellsize: 1 }, /no option "cellsize". Did you mean cellSize/],
    [spawnCharacter(createWorld()), /pass { character }/],
    [{ bounds: { min: at(0, 0, 0) } }, /bounds.max/],
    [null, /expected options such as/],
  ])("the options %o are refused", (options, message) => {
    expect(() => bakeNavigation(worldOf(terrace(1)), options)).toThrow(message);
  });
});
