import { expect, test } from "vitest";
import { createActor } from "../../testing/motion.ts";
import { guessMotionTable } from "../animation/index.ts";
import { MOVE_ROLES } from "../animation/roles.ts";
import { restoreWorld, saveWorld } from "../index.ts";
import { createMotion, getMotionPose, playAction } from "./index.ts";

const NAMES = ["Idle", "Walk", "Run", "Jump", "Fall", "Vault", "slide", "Dash", "Wave"];
const MORE = ["Hang", "Shimmy Left", "Shimmy Right", "Pull Up", "Wall Run", "Wall Jump", "Glide", "Zip"];
const NO_MOVES = Object.fromEntries(MOVE_ROLES.map((role) => [role, null]));
const guess = (names, roles = {}) =>
  guessMotionTable({ clips: names.map((name) => ({ name, duration: 1 })) }, { roles });

test("without its moves, a guess is numbered as the first release numbered it", () => {
  expect(createMotion(guess(NAMES, NO_MOVES)).graph.fingerprint).toBe(150513820);
});

test.each([
  ["an action", ({ world, character }) => playAction(world, character, "Wave")],
  ["an action on the upper body", ({ world, character }) => playAction(world, character, "Wave", { upperBody: true })],
  ["a jump", ({ character }) => Object.assign(character.input, { jump: true })],
  ["a run", ({ character }) => Object.assign(character.input.move, { z: 1 })],
])("%s plays on from a save whose table had no moves", (_, begin) => {
  const [old, now] = [NO_MOVES, {}].map((roles) => createActor({ table: guess([...NAMES, ...MORE], roles) }));
  old.run(10);
  begin(old);
  old.run(20);
  restoreWorld(now.world, saveWorld(old.world));
  const watch = ({ world, character, run, events }) => {
    events.length = 0;
    const poses = Array.from({ length: 70 }, () => {
      const pose = getMotionPose(world, character);
      run(1);
      return pose;
    });
    return [poses, events.map(({ type }) => type)];
  };
  expect(watch(now)).toEqual(watch(old));
});

test("a button plays a clip that is named like a move once, as an action", () => {
  const { character, run, events, state } = createActor({
    motion: createMotion(guess(NAMES), { buttons: { skid: "slide" } }),
  });
  run(10);
  Object.assign(character.input, { skid: true });
  run(70);
  expect([events.filter(({ type }) => type === "actionDone").length, state.playing]).toEqual([1, "ready"]);
});
