import { expect, test } from "vitest";
import { at, house } from "../../../testing/rooms.ts";
import { floor, toMesh } from "../../../testing/shapes.ts";
import {
  addCells,
  addMesh,
  applyImpulse,
  configureProbes,
  createWorld,
  defineFeature,
  formatProbeRecord,
  hashWorld,
  readProbes,
  spawnCharacter,
  stepWorld,
  teleportCharacter,
} from "../../index.ts";

const pose = defineFeature({
  name: "pose",
  version: 1,
  state: { isFalling: false },
  finish({ character }, state) {
    state.isFalling = character.state.support !== "ground";
  },
  describe: ({ isFalling }) => ({ playing: isFalling ? "fall" : "ready" }),
});

function setUp(features = [pose]) {
  const world = createWorld();
  addMesh(world, toMesh(floor()));
  const body = spawnCharacter(world, { position: at(-1), features });
  stepWorld(world);
  return { world, body };
}

function jumpTwice({ world, body }) {
  for (let jump = 0; jump < 2; jump++) {
    applyImpulse(world, body, at(0, 6));
    do stepWorld(world);
    while (body.state.support !== "ground");
  }
}

test("C15: the contact probe shows each edge from both sides, in its own world only, and changes nothing", () => {
  const [plain, probed] = [setUp(), setUp()];
  configureProbes(probed.world, { contact: true });
  jumpTwice(plain);
  jumpTwice(probed);
  expect(hashWorld(probed.world)).toBe(hashWorld(plain.world));
  expect(readProbes(plain.world)).toEqual([]);
  const landing = {
    edge: "land",
    cause: "sweep",
    normal: { y: 1 },
    gravity: 20,
    before: { support: "air", velocity: { y: expect.closeTo(-6, 0) }, features: { pose: { playing: "fall" } } },
    after: { support: "ground", velocity: { y: 0 }, features: { pose: { playing: "ready" } } },
  };
  const leaving = { edge: "leaveGround", normal: null };
  expect(readProbes(probed.world)).toMatchObject([leaving, landing, leaving, landing]);
  expect(readProbes(probed.world)).toEqual([]);
});

test("a feature with no description shows a copy of its state", () => {
  const run = setUp([{ ...pose, describe: undefined }]);
  configureProbes(run.world, { contact: true });
  jumpTwice(run);
  const { before, after } = readProbes(run.world)[1];
  expect([before.features.pose, after.features.pose]).toEqual([{ isFalling: true }, { isFalling: false }]);
});

test("each record is one line, with three decimals", () => {
  const { world, body } = setUp();
  addCells(world, house());
  configureProbes(world, { contact: true, transit: true });
  teleportCharacter(world, body, at(1234.5, 1, -0.0001));
  teleportCharacter(world, body, at(4, 1));
  configureProbes(world, { sweep: true });
  teleportCharacter(world, body, at(5, 1));
  expect(readProbes(world).map(formatProbeRecord)).toEqual([
    "tick 1 character 1 contact (placement): leaveGround, normal none, gravity 20.000, " +
      'before ground walk (0.000, 0.000, 0.000) pose {playing="ready"}, after air walk (0.000, 0.000, 0.000) pose {playing="fall"}',
    'tick 1 character 1 transit (placement): outdoors to "hall", at (4.000, 1.000, 0.000)',
    'tick 1 character 1 sweep (placement): ok, incoming "hall" (5.000, 1.000, 0.000), ' +
      'accepted "hall" (5.000, 1.000, 0.000), candidate "hall" (5.000, 1.000, 0.000)',
  ]);
});

test("unread records are bounded, and switching off leaves no hook", () => {
  const run = setUp();
  configureProbes(run.world, { sweep: true, limit: 5 });
  jumpTwice(run);
  const last = run.world.tick;
  configureProbes(run.world, { sweep: false });
  jumpTwice(run);
  expect(Object.values(run.world.hooks).flat()).toEqual([]);
  expect(readProbes(run.world).map(({ tick }) => last - tick)).toEqual([4, 3, 2, 1, 0]);
});

test("a faulty option is refused, and none is applied", () => {
  const { world } = setUp();
  expect(() => configureProbes(world, { sweep: true, contacts: true })).toThrow(/no option "contacts"/);
  expect(() => configureProbes(world, { sweep: "yes" })).toThrow(/true or false/);
  expect(world.parts.size).toBe(0);
});
