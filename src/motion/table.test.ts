// What the table makes of commands, stances and actions.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createActor, createTable, mirror } from "../../testing/motion.ts";
import {
  configureCharacter,
  defineFeature,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  teleportCharacter,
} from "../index.ts";
import { createMotion, getMotionPose, playAction, setMotionCommand, setMotionStance } from "./index.ts";

const named = ({ events }, type) => events.filter((event) => event.type === type).map(({ name }) => name);

function walker(options = {}) {
  const actor = createActor({ speed: 1.5, acceleration: Infinity, ...options });
  actor.character.input.move.z = 1;
  actor.run(60);
  return actor;
}

const hurry = defineFeature({
  name: "hurry",
  version: 1,
  input: { run: false, exhausted: false },
  steer({ wish, character: { input } }) {
    if (wish.z < 0) wish.z *= 0.65;
    else if (input.run && !input.exhausted) wish.z *= 4 / 1.5;
  },
});

test.each([
  [0, {}, "ready", 1],
  [0.5, {}, "walk", 0.5],
  [1, { run: true }, "run", 1],
  [1, { run: true, exhausted: true }, "walk", 1],
  [-1, { run: true }, "walk", -0.65],
])("M1 forward %d with %o is %s at rate %d", (forward, held, command, rate) => {
  const { world, character, state, run } = createActor({ speed: 1.5, features: [hurry] });
  Object.assign(character.input, held);
  character.input.face.z = 1;
  character.input.move.z = forward;
  run(60);
  expect(state.command).toBe(command);
  expect(getMotionPose(world, character)).toMatchObject({ clip: { name: command }, rate: expect.closeTo(rate, 6) });
});

test("M7 with no direct link, the way is through the default command", () => {
  const { world, character, run, queue } = walker();
  configureCharacter(world, character, { speed: 4 });
  run(1);
  expect(queue()).toEqual(["walk>ready", "ready>run", "run"]);
});

test("M8 a change of speed changes only the rate", () => {
  const { world, character, state, run, queue } = walker();
  const { time, cuts } = state.queue;
  for (let i = 0; i < 10; i++) setMotionCommand(world, character, "walk");
  expect(state.queue).toMatchObject({ time, cuts });
  configureCharacter(world, character, { speed: 2.25 });
  run(10);
  expect(queue()).toEqual(["walk"]);
  expect(state.queue).toMatchObject({ cuts, tailRate: expect.closeTo(1.5, 6) });
});

test("M9 a stance is entered by its link, and borrows the cycles that it lacks", () => {
  const { world, character, state, run, queue } = walker();
  expect(setMotionStance(world, character, "combat")).toBe("ok");
  expect(queue()).toEqual(["walk>ready", "ready>combat", "combat walk"]);
  run(60);
  configureCharacter(world, character, { speed: 4 });
  run(1);
  expect([queue(), state.playingStance]).toEqual([["run"], "combat"]);
});

test("in the air a stance changes with no link", () => {
  const { world, character, queue } = createActor({ position: { x: 0, y: 9, z: 0 } });
  setMotionStance(world, character, "combat");
  expect(queue()).toEqual(["fall"]);
});

test("M10 a refusal is explicit, and changes nothing", () => {
  const { world, character, state, run } = walker();
  const before = structuredClone(state);
  expect(["sit", "swim", "fall"].map((it) => setMotionCommand(world, character, it))).toEqual([
    "notAllowed",
    "missing",
    "notAllowed",
  ]);
  expect([setMotionStance(world, character, "regal"), playAction(world, character, "bow")]).toEqual([
    "missing",
    "missing",
  ]);
  expect(state).toEqual(before);
  character.input.move.z = 0;
  run(30);
  expect(setMotionCommand(world, character, "sit")).toBe("ok");
  expect(run(60)).toEqual(["sit"]);
  character.input.move.z = 1;
  expect(run(30).at(-1)).toBe("walk");
});

test.each([
  [(cycles) => Object.assign(cycles.ready, { restricted: true }), /stance "relaxed": the cycle "ready" is restricted/],
  [(cycles) => delete cycles.fall, /the cycle "fall" is missing/],
  [(cycles) => Object.assign(cycles.walk, { clip: "Walk" }), /cycle "walk": there is no clip "Walk".*"ready", "fall"/],
  [(_, table) => table.stances.relaxed.links.push({ from: "jog", to: "run", clip: "run" }), /no command "jog"/],
  [(_, table) => Object.assign(table, { defaultStance: "calm" }), /no stance "calm".*"relaxed", "combat"/],
  [(_, table) => Object.assign(table, { version: 2 }), /Upgrade/],
  [(_, table) => Object.assign(table, { actions: { freeze: { clip: { clip: "sit", rate: 0 } } } }), /never end/],
  [(_, table) => delete table.stances, /guessMotionTable/],
])("M10 a faulty table is refused (%#)", (spoil, message) => {
  const table = createTable();
  spoil(table.stances.relaxed.cycles, table);
  expect(() => createMotion(table)).toThrow(message);
});

test("M12 an action plays once however often it is delivered, and a take-off cancels it", () => {
  const [owner, remote] = [createActor(), createActor()];
  const deliver = (actionNumber, ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      Object.assign(remote.state, { action: "wave", actionNumber });
      owner.run(1);
      mirror(owner, remote, false);
    }
  };
  deliver(7, 2);
  expect(remote.queue()).toEqual(["ready>wave", "ready"]);
  deliver(7, 60);
  expect([named(remote, "actionDone"), remote.queue()]).toEqual([["wave"], ["ready"]]);
  deliver(8, 7);
  owner.character.input.jump = true;
  deliver(8, 10);
  expect(remote.events.filter(({ type }) => type === "actionCancelled")).toMatchObject([{ name: "wave", number: 8 }]);
  expect([named(remote, "actionDone"), remote.queue()]).toEqual([["wave"], ["fall"]]);
});

test("an action on the move plays over the legs, and outlasts a jump", () => {
  const actor = walker();
  const { world, character, run, queue } = actor;
  playAction(world, character, "punch");
  run(10);
  expect(queue()).toEqual(["walk"]);
  expect(getMotionPose(world, character).upper).toMatchObject({
    clip: { name: "punch" },
    time: expect.closeTo(11 / 60),
  });
  character.input.jump = true;
  run(5);
  expect(playAction(world, character, "roll")).toBe("notAllowed");
  run(60);
  expect([named(actor, "actionDone"), named(actor, "actionCancelled")]).toEqual([["punch"], []]);
  expect(getMotionPose(world, character).upper.clip).toBe(null);
});

test("a button starts an action on its press, and observers play it too", () => {
  const motion = createMotion(createTable(), { buttons: { attack: "punch" } });
  const [owner, remote] = [createActor({ motion }), createActor({ motion })];
  owner.character.input.attack = true;
  for (let tick = 0; tick < 150; tick++) {
    owner.run(1);
    mirror(owner, remote);
  }
  expect([named(owner, "actionDone"), named(remote, "actionDone")]).toEqual([["punch"], ["punch"]]);
  expect(() => createMotion(createTable(), { buttons: { attack: "kick" } })).toThrow('no action "kick"');
});

test("frantic input cannot grow the queue without end", () => {
  const { world, character, state, run } = walker();
  for (let round = 0; round < 200; round++) {
    character.input.move.z = round % 2;
    playAction(world, character, "wave");
    run(3);
    expect(state.queue.links).toBeLessThan(24);
  }
});

test("a teleport shows its result with no link", () => {
  const { world, character, queue } = createActor({ position: { x: 0, y: 9, z: 0 } });
  teleportCharacter(world, character, { x: 0, y: 0, z: 0 });
  expect(queue()).toEqual(["ready"]);
  expect(() => playAction(world, spawnCharacter(world), "wave")).toThrow("has no motion");
});

const readSample = () => JSON.parse(readFileSync(new URL("samples/table-1.json", import.meta.url), "utf8"));

test("a newer table and a misspelt field are refused with the remedy", () => {
  expect(() => createMotion({ version: 2 })).toThrow(/version 2.*Upgrade surefoot/);
  const table = readSample();
  table.stances.relaxed.links.push({ from: "*", to: "fall", clip: "Jump", interuptible: true });
  expect(() => createMotion(table)).toThrow('links[1]: there is no option "interuptible". Did you mean interruptible?');
});

test("a wrong value anywhere in a table is explained, or does no harm", () => {
  const table = readSample();
  function spoil(record) {
    for (const [key, value] of Object.entries(record)) {
      for (record[key] of [null, "text", -1, true, [], {}, [null]]) {
        let motion = null;
        try {
          motion = createMotion(table);
        } catch ({ message }) {
          expect(message, key).toMatch(/^createMotion: /);
        }
        if (motion) expect(walker({ motion }).state.queue.time, key).not.toBeNaN();
      }
      record[key] = value;
      if (typeof value === "object") spoil(value);
    }
  }
  spoil(table);
});

test("a stored table of version 1 opens and plays", () => {
  const actor = walker({ table: readSample() });
  expect([actor.queue(), named(actor, "marker")]).toEqual([["Walk"], ["rightFootstep", "leftFootstep"]]);
  playAction(actor.world, actor.character, "dodge");
  actor.run(40);
  expect(named(actor, "actionDone")).toEqual(["dodge"]);
});

test("a save outlives an edit of the table", () => {
  const old = walker();
  setMotionStance(old.world, old.character, "combat");
  const table = createTable();
  table.stances = { combat: { cycles: { ready: { clip: "ready" }, walk: { clip: "run" }, fall: { clip: "fall" } } } };
  const { world, character, run, queue } = createActor({ table });
  restoreWorld(world, saveWorld(old.world));
  expect(getMotionPose(world, character).clip.name).toBe("ready");
  run(2);
  expect(queue()).toEqual(["run"]);
});
