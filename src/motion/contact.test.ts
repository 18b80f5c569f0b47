// Falling and landing follow contact, for local and remote bodies alike.
import { expect, test } from "vitest";
import { createActor, createTable, mirror } from "../../testing/motion.ts";
import { floor, ramp, stairs, toMesh } from "../../testing/shapes.ts";
import { addMovingMesh, applyImpulse, attachCharacter } from "../index.ts";
import { configureProbes, readProbes } from "../world/probes/probes.ts";
import { getMotionPose, setMotionCommand } from "./index.ts";

const HIGH = { x: 0, y: 1, z: 0 };
const count = ({ events }, type) => events.filter((event) => event.type === type && !event.placement).length;

/** An owner and its image elsewhere. `run` goes on until `isOver`, or for that many ticks. */
function createPair(options = {}) {
  const [owner, remote] = [createActor(options), createActor(options)];
  function run(isOver, hears = true) {
    for (let tick = 0; tick < 600 && (typeof isOver === "number" ? tick < isOver : !isOver()); tick++) {
      owner.run(1);
      mirror(owner, remote, hears);
    }
  }
  return { owner, remote, run, hasLanded: () => owner.character.state.support === "ground" };
}

function createLeapers() {
  const pair = createPair();
  pair.owner.character.input.move.z = 1;
  pair.run(60);
  pair.owner.character.input.jump = true;
  pair.run(5);
  return pair;
}

test("M2 a remote that has said nothing lands into idle", () => {
  const { remote, run, hasLanded } = createPair({ position: HIGH });
  expect(remote.queue()).toEqual(["fall"]);
  run(hasLanded, false);
  expect([remote.queue(), remote.state.command]).toEqual([["fall>ready", "ready"], "ready"]);
});

test("M3 intent survives a fall, and a landing drops the take-off", () => {
  const { owner, remote, run, hasLanded } = createLeapers();
  run(() => {
    expect([owner.state.command, remote.state.command]).toEqual(["run", "run"]);
    if (!hasLanded()) expect(remote.queue()).toEqual(["run>fall", "fall"]);
    return hasLanded();
  });
  for (const actor of [owner, remote]) expect(actor.queue()).toEqual(["fall>run", "run"]);
});

test("M4 a change in the air leaves the fall alone", () => {
  const { world, character, state, run, queue } = createActor({
    position: { x: 0, y: 3, z: 0 },
    acceleration: Infinity,
  });
  character.input.move.z = 1;
  run(10);
  character.input.move.z = 0;
  character.state.velocity.z = 0;
  run(10);
  expect([state.command, queue(), getMotionPose(world, character).time]).toEqual([
    "ready",
    ["fall"],
    expect.closeTo(21 / 60),
  ]);
  while (character.state.support !== "ground") run(1);
  expect(queue()).toEqual(["fall>ready", "ready"]);
});

test("M5 a delivered fall is reported, and never stored", () => {
  const { remote, run, hasLanded } = createLeapers();
  remote.state.command = "fall";
  run(1, false);
  Object.assign(remote.state, { action: "fall", actionNumber: 1 });
  run(hasLanded, false);
  expect(count(remote, "motionRefused")).toBe(2);
  expect([remote.state.command, remote.state.playing]).toEqual(["run", "run"]);
});

test("M6 only a body that gravity pulls falls", () => {
  const slider = createActor({ level: ramp({ degrees: 60 }), position: { x: 6, y: 11, z: 0 }, speed: 1.5 });
  slider.character.input.move.z = 1;
  expect(slider.run(30)).toEqual(["fall"]);
  expect(slider.character.state.support).toBe("steep");

  const floater = createActor({ position: HIGH, gravityScale: 0, speed: 1.5 });
  floater.character.input.move.z = 1;
  expect(floater.run(30)).toEqual(["ready", "walk"]);

  const rider = createActor({ position: HIGH });
  attachCharacter(rider.world, rider.character, addMovingMesh(rider.world, toMesh(floor({ y: -5 }))));
  expect(rider.run(30)).toEqual(["ready"]);
});

test("M11 a command that is refused on landing gives way to the default", () => {
  const { world, character, run } = createActor({ position: HIGH });
  configureProbes(world, { contact: true });
  expect(setMotionCommand(world, character, "sit")).toBe("ok");
  expect(run(60)).toEqual(["fall", "ready"]);
  expect(readProbes(world)[0].after.features.motion).toEqual({
    command: "ready",
    playing: "ready",
    result: "notAllowed",
  });
});

test("M13 a landing changes the command in its own tick, and the next pose is the link's", () => {
  const { world, character, state, run } = createActor({ position: HIGH });
  while (!world.events.some(({ type }) => type === "land")) run(1);
  expect([state.playing, state.queue.time]).toEqual(["ready", 0]);
  run(1);
  expect([getMotionPose(world, character).clip.name, state.queue.time]).toEqual(["fall>ready", 1 / 60]);
});

test("C15 the probe shows each edge's outcome, and changes nothing", () => {
  const [off, on] = [false, true].map((contact) => {
    const { world, character, run } = createActor();
    configureProbes(world, { contact });
    for (let jump = 0; jump < 2; jump++) {
      applyImpulse(world, character, { x: 0, y: 6, z: 0 });
      do run(1);
      while (character.state.support !== "ground");
    }
    return { state: character.state, records: readProbes(world) };
  });
  expect(on.state).toEqual(off.state);
  expect(off.records).toEqual([]);
  const edges = on.records.map(
    ({ before, after }) => `${before.features.motion.playing}>${after.features.motion.playing}`,
  );
  expect(edges).toEqual(["ready>fall", "fall>ready", "ready>fall", "fall>ready"]);
});

test.each([0, 60])("P10 stairs are not a fall, %i degrees off their axis", (degrees) => {
  const level = [...floor(), ...stairs({ rise: 0.2, run: 0.3, width: 30 })];
  const { character, run } = createActor({ level, position: { x: -1, y: 0, z: -5 } });
  const angle = (degrees * Math.PI) / 180;
  Object.assign(character.input.move, { x: Math.cos(angle), z: Math.sin(angle) });
  run(5);
  expect(run(110)).toEqual(["run"]);
  expect(character.state.position.y).toBeCloseTo(1.6, 1);
  character.input.move.x *= -1;
  character.input.move.z *= -1;
  expect(run(130)).not.toContain("fall");
  expect(character.state.position.y).toBeCloseTo(0, 1);
});

test("P11 a landing while still rising returns to the run", () => {
  const level = [...floor(), ...ramp({ degrees: 30, length: 30 })];
  const actor = createActor({ level, position: { x: -1, y: 0, z: 0 }, speed: 6, jumpSpeed: 5 });
  const { character, state, run } = actor;
  character.input.move.x = 1;
  run(40);
  for (let jump = 0; jump < 2; jump++) {
    character.input.jump = true;
    expect(run(1)).toEqual(["fall"]);
    character.input.jump = false;
    while (character.state.support !== "ground") run(1);
    expect(state.playing).toBe("run");
  }
  expect([count(actor, "jump"), count(actor, "land"), run(30)]).toEqual([2, 2, ["run"]]);
});

test.each([
  [1, "fall>ready"],
  [4, "sit"],
])("a fall of %i m lands with %s, for an observer too", (y, clip) => {
  const table = createTable();
  table.stances.relaxed.links.push({ from: "fall", to: "*", when: "hardLanding", clip: "sit", interruptible: true });
  const { owner, remote, run, hasLanded } = createPair({ table, position: { x: 0, y, z: 0 } });
  run(hasLanded);
  for (const actor of [owner, remote]) expect(actor.queue()).toEqual([clip, "ready"]);
  owner.character.input.move.z = 1;
  run(5);
  expect(remote.queue()).not.toContain("sit");
});
