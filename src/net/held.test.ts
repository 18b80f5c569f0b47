// Whatever the host shows of a seated, frozen or commanded character, onlookers show too.
import {
  addLadder,
  addMesh,
  addPlatform,
  addWater,
  attachCharacter,
  detachCharacter,
  freezeCharacter,
  spawnCharacter,
  teleportCharacter,
  unfreezeCharacter,
} from "surefoot";
import { climb, createMotion, crouch, getMotionPose, setMotionCommand, swim } from "surefoot/features";
import { expect, test } from "vitest";
import { at, block, meshAt, slab } from "../../testing/moving.ts";
import { addFloor, createNetwork, eventsOf, POOR_LINK, remoteOf } from "../../testing/network.ts";

const COMMANDS = ["ready", "walk", "run", "fall", "sit", "crouch", "swim", "swimMove", "climb", "climbMove"];
const motion = createMotion({
  clips: COMMANDS.map((name) => ({ name, duration: 1 })),
  stances: { relaxed: { cycles: Object.fromEntries(COMMANDS.map((name) => [name, { clip: name }])) } },
});
const features = [crouch, swim, climb, motion];

function build(world) {
  addFloor(world);
  addMesh(world, block([2, 0, -20], [3, 0.7, -19]));
  const keyframes = [0, 9].map((time) => ({ time, position: at(time, 2 + time, -30) }));
  addPlatform(world, { ...slab(), keyframes, loop: "pingPong" });
  addMesh(world, { ...block([20, 0, 20], [60, 1, 24]), surface: { conveyor: at(2, 0, 0) } });
  addWater(world, { min: at(-30, 0, -9), max: at(-20, 5, 9) });
  addMesh(world, block([-9, 0, 30], [-5, 30, 38]));
  addLadder(world, { min: at(-5, 0, 33), max: at(-4.5, 30, 35), facing: at(1, 0, 0) });
}

const DOINGS = {
  standing: [at(0, 0, 0), {}],
  running: [at(0, 0, 0), { move: at(1, 0, 0) }],
  crouching: [at(0, 0, 0), { crouch: true }],
  falling: [at(0, 40, 0), {}],
  conveyed: [at(22, 1, 22), {}],
  swimming: [at(-25, 2, 0), { move: at(0, 0, 1) }],
  climbing: [at(-4.5, 0, 34), { move: at(-1, 0, 0) }],
};
const seat = (place, position) => (world, body) => attachCharacter(world, body, meshAt(world, place), { position });
const HOLDS = {
  "seated with dangling feet": seat(1, at(1.5, 0.3, -19.5)),
  "seated on the floor": seat(1, at(1, 0, -19.5)),
  "seated over a lift": seat(2, at(0, 1, 0)),
  "attached where it is": seat(1),
  frozen: freezeCharacter,
  "frozen and lifted"(world, body) {
    freezeCharacter(world, body);
    teleportCharacter(world, body, at(0, 5, 0));
  },
};

function show(world, character) {
  const { support, mode, height, speed } = character.state;
  return [getMotionPose(world, character).clip?.name, support, mode, height.toFixed(2), speed.toFixed(1)];
}

test.each(Object.keys(HOLDS))("one that is %s looks alike to the host, an onlooker and a late joiner", (hold) => {
  const net = createNetwork(build, { features });
  const onlookers = [net.join({ position: at(0, 0, 100) }, POOR_LINK)];
  net.run(60);
  const bodies = Object.values(DOINGS).map(([position, input]) => {
    const body = spawnCharacter(net.world, { position, features, blocksCharacters: false });
    Object.assign(body.input, input);
    return body;
  });
  function compare() {
    net.run(90);
    for (const onlooker of onlookers) {
      const seen = bodies.map((body) => show(onlooker.client.world, remoteOf(onlooker, body)));
      expect(seen).toEqual(bodies.map((body) => show(net.world, body)));
    }
  }
  net.run(60);

  for (const body of bodies) HOLDS[hold](net.world, body);
  compare();
  for (const body of bodies) setMotionCommand(net.world, body, "sit");
  onlookers.push(net.join({ position: at(5, 0, 100) }));
  compare();
  for (const body of bodies) {
    const changes = (events) => eventsOf(events, body, "changeMode").map(({ to }) => to);
    expect(changes(onlookers[0].events)).toEqual(changes(net.events));
    Object.assign(body.input, { move: at(0, 0, 0) });
    detachCharacter(net.world, body);
    unfreezeCharacter(net.world, body);
    teleportCharacter(net.world, body, at(0, 1, 0));
  }
  compare();
});

test.each([0, 1, 2])("onlookers see a restricted command that follows another at once, %i ticks on", (delay) => {
  const names = ["ready", "fall", "sit", "lie"];
  const cycles = Object.fromEntries(names.map((clip, i) => [clip, { clip, restricted: i > 1 }]));
  const strict = createMotion({
    clips: names.map((name) => ({ name, duration: 1 })),
    stances: { relaxed: { cycles } },
  });
  const net = createNetwork(addFloor, { features: [strict] });
  const onlooker = net.join({ position: at(0, 0, 9) }, { latency: 0.05 });
  const body = spawnCharacter(net.world, { features: [strict] });
  setMotionCommand(net.world, body, "sit");
  net.run(60 + delay);
  for (const command of ["ready", "lie"]) setMotionCommand(net.world, body, command);
  net.run(60);
  expect(getMotionPose(onlooker.client.world, remoteOf(onlooker, body)).clip.name).toBe("lie");
});
