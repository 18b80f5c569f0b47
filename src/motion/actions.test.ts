// What an action game meets, as its player, the host and an onlooker each see it.
import { describe, expect, test } from "vitest";
import { createActor } from "../../testing/motion.ts";
import { addFloor, createNetwork, remoteOf } from "../../testing/network.ts";
import { guessMotionTable } from "../animation/index.ts";
import { crouch, doubleJump } from "../features/index.ts";
import { applyImpulse, hashWorld, restoreWorld, saveWorld } from "../index.ts";
import { createMotion, getMotionPose, playAction, setMotionCommand } from "./index.ts";

const table = guessMotionTable({
  clips: [
    ...["Idle", "Fall", "Sit", "Crouch", "Reel", "Wave"].map((name) => ({ name, duration: 1 })),
    { name: "Run", duration: 0.8, speed: 4 },
    { name: "Jump_Start", duration: 0.25 },
    { name: "Slash", duration: 1.5, markers: [{ name: "strike", time: 1 }] },
    { name: "Roll", duration: 1, root: [{ time: 0 }, { time: 1, z: 4 }] },
  ],
});
Object.assign(table.stances.relaxed.cycles, { sit: { clip: "Sit", restricted: true } });
const motion = createMotion(table, { buttons: { roll: "Roll", slash: "Slash" } });

function stand(options = {}) {
  const actor = createActor({ motion, ...options });
  actor.run(5);
  return {
    ...actor,
    input: actor.character.input,
    pose: () => getMotionPose(actor.world, actor.character),
    ends: () => actor.events.filter(({ type }) => type.startsWith("action")).map((it) => `${it.type} ${it.name}`),
    press(button) {
      actor.character.input[button] = true;
      actor.run(3);
      actor.character.input[button] = false;
      actor.run(5);
    },
  };
}

/** Runs a script on a player, and returns what its own client, the host and an onlooker showed, without repeats. */
function watch(
  ticks,
  script,
  describePose = ({ clip, upper }) => `${clip.name}${upper.clip ? ` + ${upper.clip.name}` : ""}`,
) {
  const features = [doubleJump, motion];
  const network = createNetwork(addFloor, { features });
  const player = network.join({ features }, { latency: 0.05 });
  const onlooker = network.join({ position: { x: 50, y: 0, z: 0 } }, { latency: 0.05 });
  network.run(60);
  const ends = [
    [player.client.world, player.client.character],
    [network.world, player.body],
    [onlooker.client.world, remoteOf(onlooker, player.body)],
  ];
  const shown = ends.map(() => []);
  network.run(ticks, (tick) => {
    script(tick, player.client.character.input, network.world, player.body);
    ends.forEach(([world, character], i) => {
      const text = describePose(getMotionPose(world, character));
      if (shown[i].at(-1) !== text) shown[i].push(text);
    });
  });
  return shown;
}

describe("presses during an action", () => {
  test("mashing queues one action, which starts as the first ends", () => {
    const { character, press, run, ends } = stand();
    for (let i = 0; i < 7; i++) press("roll");
    run(300);
    expect(ends()).toEqual(["actionDone Roll", "actionDone Roll"]);
    expect(character.state.position.z).toBeCloseTo(8, 6);
  });

  test("the last press is the one that is kept", () => {
    const { press, run, ends } = stand();
    for (const button of ["slash", "slash", "slash", "roll"]) press(button);
    run(300);
    expect(ends()).toEqual(["actionDone Slash", "actionDone Roll"]);
  });

  test.each(["stun", "jump"])("a %s drops the press that waits", (cause) => {
    const { world, character, press, run, ends, events } = stand();
    press("slash");
    press("roll");
    if (cause === "stun") applyImpulse(world, character, { x: 0, y: 0, z: 0 }, { stunTime: 0.1 });
    else press("jump");
    run(300);
    expect(ends()).toEqual(["actionCancelled Slash"]);
    expect(events.map(({ type }) => type)).not.toContain("motionRefused");
  });

  test("an onlooker sees as many rolls as were made", () => {
    const script = (tick, input) => {
      input.roll = tick < 56 && tick % 8 < 3;
    };
    for (const shown of watch(300, script, ({ clip, cuts }) => `${clip.name} ${cuts}`)) {
      expect(shown.filter((text) => text.startsWith("Roll"))).toHaveLength(2);
    }
  });
});

describe("an action leaves the legs to their own work", () => {
  test("one who runs off during an attack strides, and the attack goes on from where it was", () => {
    const { input, press, run, pose, ends, events } = stand();
    press("slash");
    input.move.z = 1;
    run(22);
    expect(pose().clip.name).toBe("Run");
    expect(pose().upper.time).toBeCloseTo(0.5, 1);
    run(90);
    expect(ends()).toEqual(["actionDone Slash"]);
    expect(events.filter(({ name }) => name === "strike")).toHaveLength(1);
  });

  test("a series of actions goes on in order, through a save", () => {
    const { world, character, input, run, events } = stand();
    for (const name of ["Slash", "Wave", "Slash"]) playAction(world, character, name);
    input.move.z = 1;
    run(30);
    const saved = saveWorld(world);
    run(300);
    const done = events.filter(({ type }) => type === "actionDone");
    expect(done.map(({ name, number }) => `${name} ${number}`)).toEqual(["Slash 1", "Wave 2", "Slash 3"]);
    const hash = hashWorld(world);
    restoreWorld(world, saved);
    run(300);
    expect(hashWorld(world)).toBe(hash);
  });

  test("every end shows the change alike", () => {
    const script = (tick, input) => {
      input.slash = tick === 0;
      input.move.z = tick > 20 ? 1 : 0;
    };
    for (const shown of watch(150, script)) expect(shown).toEqual(["Idle", "Slash", "Run + Slash", "Run"]);
  });

  test("one that was asked for on the whole body stays there", () => {
    const script = (tick, input, world, body) => {
      if (tick === 0) playAction(world, body, "Slash", { upperBody: false });
      input.move.z = tick > 20 ? 1 : 0;
    };
    for (const shown of watch(150, script)) expect(shown.slice(-2)).toEqual(["Slash", "Run"]);
  });

  test.each(["Sit", "Crouch"])("a wave leaves the legs in %s", (posture) => {
    const { world, character, input, run, pose } = stand({ features: [crouch] });
    if (posture === "Sit") setMotionCommand(world, character, "sit");
    else input.crouch = true;
    run(10);
    playAction(world, character, "Wave");
    run(10);
    expect([pose().clip.name, pose().upper.clip.name]).toEqual([posture, "Wave"]);
  });
});

describe("knock-backs", () => {
  const pushes = [0, 1, 2, 3].map((i) => ({ x: [0, 9, 0, -9][i], y: 0, z: [9, 0, -9, 0][i] }));

  test.each(pushes)("a stunned body skids without a stride, pushed by %o", (push) => {
    const script = (tick, _, world, body) => tick === 0 && applyImpulse(world, body, push, { stunTime: 0.4 });
    expect(watch(90, script)).toEqual([["Idle"], ["Idle"], ["Idle"]]);
  });

  test.each(pushes.slice(1))("so does one that is pushed by %o with no stun", (push) => {
    const script = (tick, _, world, body) => tick === 0 && applyImpulse(world, body, push);
    expect(watch(90, script)).toEqual([["Idle"], ["Idle"], ["Idle"]]);
  });

  test("one who steers against a push strides the way that it really goes", () => {
    const { world, character, input, run, pose } = stand();
    input.move.z = 1;
    run(20);
    applyImpulse(world, character, { x: 0, y: 0, z: -20 });
    run(3);
    expect(pose().rate).toBeLessThan(0);
    run(60);
    expect(pose().rate).toBeCloseTo(1, 6);
  });

  test("a table's `knockBack` cycle shows it", () => {
    const cycles = { ...table.stances.relaxed.cycles, knockBack: { clip: "Reel" } };
    const { world, character, run } = stand({ motion: createMotion({ ...table, stances: { relaxed: { cycles } } }) });
    applyImpulse(world, character, pushes[2], { stunTime: 0.4 });
    expect(run(90)).toEqual(["knockBack", "ready"]);
  });

  test("one who was knocked off a seat can be told to sit again, at every end", () => {
    const script = (tick, _, world, body) => {
      if (tick === 0 || tick === 120) setMotionCommand(world, body, "sit");
      if (tick === 30) applyImpulse(world, body, { x: 0, y: 4, z: 0 });
    };
    for (const shown of watch(180, script)) expect(shown.slice(-3)).toEqual(["Fall", "Idle", "Sit"]);
  });
});

test("each jump in the air plays the jump clip, at every end", () => {
  const script = (tick, input) => {
    input.jump = tick < 20 || (tick > 25 && tick < 50);
  };
  for (const shown of watch(150, script)) {
    expect(shown).toEqual(["Idle", "Jump_Start", "Fall", "Jump_Start", "Fall", "Idle"]);
  }
});
