import { crouch, doubleJump, ledgeHang, mantle } from "surefoot/features";
import { expect } from "vitest";
import { scenario } from "../../../../testing/scenario.ts";
import { box, cylinder, floor, place, prism, repeat, wall } from "../../../../testing/shapes.ts";

const TOP = 3;
const SOLES = TOP - 1.98;
const block = (z = [-6, 6], top = TOP) => box([0, 0, z[0]], [4, top, z[1]]);

const play = (name, run, options = {}) => scenario(name, run, { rates: [20, 60, 144], feels: ["default"], ...options });
const modeOf = (walker) => walker.character.state.mode;
const eventsOf = (walker, type) => walker.path.flatMap(({ events }) => events.filter((event) => event.type === type));

/** Jumps at a wall whose face is at x = 0, and lets the stick go once it hangs. */
function hang({ spawn }, features = [ledgeHang], z = 0) {
  const walker = spawn([-1, 0, z], { features });
  walker.hold(1, { x: 5, jump: "hold", until: () => modeOf(walker) === "hang" });
  walker.wait(0.4);
  expect(modeOf(walker)).toBe("hang");
  return walker;
}

play(
  "it catches a ledge, hangs still, and pulls up by a move at the wall",
  (scene) => {
    scene.add(floor(), block());
    const walker = hang(scene);
    walker.wait(1);
    expect(walker.now.y).toBeCloseTo(SOLES, 2);
    expect(walker.now.x).toBeCloseTo(-0.36, 2);
    walker.hold(1.2, { x: 5, until: () => modeOf(walker) === "walk" });
    expect(walker.now).toMatchObject({ support: "ground", y: expect.closeTo(TOP, 1) });
    expect(walker.events).toEqual(["jump", "leaveGround", "changeMode", "hang", "mantle", "land", "changeMode"]);
    expect(eventsOf(walker, "land")[0].fallHeight).toBe(0);
  },
  { builds: ["triangles", "boxes"] },
);

play("jump pulls up, with mantle and doubleJump too, and is not jumped again on top", (scene) => {
  scene.add(floor(), block());
  const walker = hang(scene, [doubleJump, mantle, ledgeHang]);
  walker.forget();
  walker.hold(1.5, { jump: "hold" });
  expect(walker.now.y).toBeCloseTo(TOP, 1);
  expect(walker.events).toEqual(["mantle", "land", "changeMode"]);
});

play("a ledge within mantle's reach is mantled with no hang", ({ add, spawn }) => {
  add(floor(), block(undefined, 2.4));
  const walker = spawn([-1, 0, 0], { features: [ledgeHang, mantle] });
  walker.hold(1.2, { x: 5, jump: "hold" });
  expect(eventsOf(walker, "changeMode").map(({ to }) => to)).toEqual(["mantle", "walk"]);
});

play("moving away drops, and the fall counts from the hang", (scene) => {
  scene.add(floor(), block());
  const walker = hang(scene);
  walker.hold(0.1, { x: -5 });
  expect(modeOf(walker)).toBe("hang");
  walker.hold(0.2, { x: -5 });
  walker.wait(1);
  expect(walker.now.support).toBe("ground");
  expect(eventsOf(walker, "land")[0].fallHeight).toBeCloseTo(SOLES, 1);
});

play("away with jump jumps back, and keeps the double jump", (scene) => {
  scene.add(floor(), block());
  const walker = hang(scene, [ledgeHang, doubleJump]);
  walker.forget();
  walker.hold(0.3, { x: -5, jump: "hold" });
  expect(walker.now.x).toBeLessThan(-1.4);
  expect(walker.now.y).toBeGreaterThan(SOLES + 1);
  walker.wait(0.1);
  walker.jump();
  expect(eventsOf(walker, "jump")).toHaveLength(2);
});

play("with no room on top it stays, and jump reaches the ledge above", (scene) => {
  scene.add(floor(), box([0, 0, -6], [0.15, TOP, 6]), box([0.15, 0, -6], [4, TOP + 1, 6]));
  const walker = hang(scene);
  walker.hold(1, { x: 5 });
  expect(walker.now.y).toBeCloseTo(SOLES, 2);
  walker.hold(1.2, { jump: "hold" });
  expect(modeOf(walker)).toBe("hang");
  expect(walker.now.y).toBeCloseTo(SOLES + 1, 2);
});

play("it shimmies across seams and gaps between meshes, and stops where the ledge does", (scene) => {
  scene.add(floor());
  for (const z of [-1, 1, 2]) scene.add(block([z, z === -1 ? 1 : z + 0.96]));
  scene.add(block([3, 6], 6));
  const walker = hang(scene);
  walker.hold(1.6, { z: 5 });
  expect(walker.now.z).toBeCloseTo(2.4, 1);
  walker.hold(1, { z: 5 });
  expect(modeOf(walker)).toBe("hang");
  expect(walker.now.z).toBeLessThan(3.1);
  walker.hold(2, { z: -5 });
  expect(walker.now.z).toBeLessThan(0.2);
});

for (const way of [1, -1]) {
  play(`one held move takes it round an outer corner, going ${way}`, (scene) => {
    scene.add(floor(), block([-1, 1]));
    const walker = hang(scene);
    walker.hold(2, { z: 5 * way });
    expect(modeOf(walker)).toBe("hang");
    expect(walker.now.z).toBeCloseTo(1.36 * way, 1);
    expect(walker.now.x).toBeGreaterThan(1.2);
  });
}

for (const degrees of [60, 90, 135]) {
  play(`one held move takes it round an inner corner of ${degrees} degrees`, (scene) => {
    scene.add(floor(), block());
    scene.add(place(box([0, 0, 0], [4, TOP, 6]), { yawDegrees: degrees - 180, at: [0, 0, 1.5] }));
    const walker = hang(scene);
    walker.hold(2.5, { z: 5 });
    expect(modeOf(walker)).toBe("hang");
    expect(walker.now.x).toBeLessThan(-1.7);
  });
}

for (const sides of [5, 40]) {
  play(`it goes right round a tower of ${sides} sides`, (scene) => {
    scene.add(floor(), place(cylinder({ radius: 0.8, height: TOP, sides }), { at: [0.8, 0, 0] }));
    const walker = hang(scene);
    const path = walker.hold(4.5, { z: 5 });
    expect(modeOf(walker)).toBe("hang");
    expect(Math.max(...path.map(({ x }) => x))).toBeGreaterThan(1.7);
    expect(walker.now.x).toBeLessThan(0.3);
  });
}

play("it follows a ledge that slopes, and pulls up there", (scene) => {
  const side = [
    [-1, 0],
    [-1, TOP - 0.5],
    [6, TOP + 3],
    [6, 0],
  ];
  scene.add(floor(), place(prism(side, { width: 4 }), { yawDegrees: -90, at: [2, 0, 0] }));
  const walker = hang(scene);
  for (const z of [5, -5]) {
    const from = walker.now.z;
    walker.hold(z > 0 ? 2 : 1, { z });
    expect(Math.abs(walker.now.z - from)).toBeGreaterThan(z > 0 ? 2.7 : 1.3);
    expect(walker.now.y).toBeCloseTo(SOLES + walker.now.z / 2, 1);
  }
  walker.hold(1.5, { jump: "hold" });
  expect(walker.now.support).toBe("ground");
  expect(walker.now.y).toBeGreaterThan(TOP);
});

const faces = {
  "a thin slab": box([0, TOP - 0.05, -6], [4, TOP, 6]),
  "a sheet": wall(
    [
      [0, -6],
      [0, 6],
    ],
    { y: [0, TOP] },
  ),
  "a bevel": prism([
    [0, 0],
    [0, TOP - 0.1],
    [0.1, TOP],
    [4, TOP],
    [4, 0],
  ]),
  "a leaning wall": prism([
    [-0.4, 0],
    [0, TOP],
    [4, TOP],
    [4, 0],
  ]),
};
for (const [name, shape] of Object.entries(faces)) {
  play(`it hangs from ${name}, and shimmies`, (scene) => {
    scene.add(floor(), shape);
    const walker = scene.drop([-0.6, TOP - 1.2, 0], { features: [ledgeHang] });
    walker.hold(1, { x: 1, until: () => modeOf(walker) === "hang" });
    walker.hold(1.2, { z: 5 });
    expect(modeOf(walker)).toBe("hang");
    expect(walker.now.z).toBeGreaterThan(1.5);
  });
}

play("it catches in a long fall, but not in one that is too fast, which lands in full", ({ add, drop }) => {
  add(floor(), block());
  for (const [height, catches] of [
    [6.5, true],
    [12, false],
  ]) {
    const walker = drop([-0.5, height, height - 9], { features: [ledgeHang], speed: 0.1 });
    walker.hold(1.5, { x: 0.1, until: () => modeOf(walker) === "hang" });
    expect(modeOf(walker) === "hang").toBe(catches);
    if (!catches) expect(eventsOf(walker, "land")[0].fallHeight).toBeCloseTo(height, 1);
  }
});

play("it does not hang from the top of a wall that a ceiling lies on", ({ add, spawn }) => {
  add(floor(), block(), box([-6, TOP, -6], [4, TOP + 1, 6]));
  const walker = spawn([-1, 0, 0], { features: [ledgeHang] });
  walker.hold(1.5, { x: 5, jump: "hold" });
  expect(walker.events).toContain("land");
  expect(walker.events).not.toContain("hang");
});

play("it grabs nothing that it falls past, moves along or away from, nor a seam in a wall", ({ add, drop }) => {
  add(floor(), block([-20, 20]));
  add(
    repeat(4, (i) => box([-9, i, -6], [-6, i + 1.01, 6])),
    box([-9, 4, -6], [-6, 9, 6]),
  );
  for (const [x, controls] of [
    [-0.4, {}],
    [-0.4, { z: 5 }],
    [-0.4, { x: -0.6 }],
    [-5.5, { x: -5 }],
  ]) {
    const walker = drop([x, 3, 0], { features: [ledgeHang], blocksCharacters: false });
    walker.hold(0.8, controls);
    expect(walker.events).not.toContain("hang");
  }
});

play("one who runs, walks or creeps off an edge is not caught by it", ({ add, spawn }) => {
  add(floor(), block());
  for (const speed of [5, 2, 0.6]) {
    const walker = spawn([0.3, TOP, speed], { features: [ledgeHang, crouch] });
    walker.hold(2, { x: -speed, until: ({ support }) => support !== "ground" });
    walker.wait(0.8);
    expect(walker.now.y).toBeCloseTo(0, 1);
    expect(walker.events).not.toContain("hang");
  }
});

play("one who steps off an edge and at once turns back takes hold of it", ({ add, spawn }) => {
  add(floor(), block());
  for (const speed of [5, 2]) {
    const walker = spawn([1, TOP, speed], { features: [ledgeHang] });
    walker.hold(2, { x: -speed, until: ({ support }) => support !== "ground" });
    walker.hold(0.05, { x: -speed });
    walker.hold(0.5, { x: 5, until: () => modeOf(walker) === "hang" });
    walker.wait(1);
    expect(walker.now.y).toBeCloseTo(SOLES, 2);
  }
});

for (const manner of ["crouching", "backing"]) {
  play(`${manner} off an edge lowers it into a hang, which the same move does not end`, ({ add, spawn }) => {
    add(floor(), block());
    const walker = spawn([1, TOP, 0], { features: [ledgeHang, crouch] });
    const { input } = walker.character;
    walker.hold(0.3, { x: 1 });
    if (manner === "backing") Object.assign(input.face, input.move);
    else input.crouch = true;
    walker.hold(3, { x: manner === "backing" ? -2.5 : -5 });
    expect(modeOf(walker)).toBe("hang");
    expect(walker.now.y).toBeCloseTo(SOLES, 2);
    expect(eventsOf(walker, "hang")).toMatchObject([{ fromTop: true }]);
    walker.wait(0.1);
    walker.hold(1, { x: -5 });
    expect(walker.now.support).toBe("ground");
  });
}

play("a teleport ends it, and so does the loss of its mesh", (scene) => {
  scene.add(floor());
  const mesh = scene.add(block());
  const [first, second] = [-2, 2].map((z) => hang(scene, [ledgeHang], z));
  first.teleport([-5, 0, 0]);
  expect(modeOf(first)).toBe("walk");
  scene.remove(mesh);
  second.wait(1);
  expect(second.now.support).toBe("ground");
});

play("someone in the way stops a shimmy, and neither lets go", (scene) => {
  scene.add(floor(), block());
  const [walker, other] = [0, 1.5].map((z) => hang(scene, [ledgeHang], z));
  walker.hold(2, { z: 5 });
  expect([modeOf(walker), modeOf(other)]).toEqual(["hang", "hang"]);
  walker.hold(1, { z: -5 });
  expect(walker.now.z).toBeLessThan(0);
});

play("it shimmies along blocks whose tops are uneven", (scene) => {
  const rises = [0, 0.04, 0.15, 0.11, 0.2, 0.05];
  scene.add(floor(), ...rises.map((rise, i) => block([i - 0.5, i + 0.5], TOP + rise)));
  const walker = hang(scene);
  walker.hold(4, { z: 5, until: () => walker.now.z > 5 });
  expect([modeOf(walker), walker.now.z > 5]).toEqual(["hang", true]);
  expect(walker.now.y).toBeCloseTo(SOLES + 0.05, 2);
});
