import { createWorld, defineFeature, spawnCharacter, stepWorld } from "surefoot";
import { crouch } from "surefoot/features";
import { createReplay, loadCapture, saveCapture, startRecording, stepReplay } from "surefoot/replay";
import { expect, test } from "vitest";
import { editCapture } from "../../../testing/captures.ts";
import { BUILT_IN_FEATURES } from "./built-in.ts";

// Each keeps a field that the built-in one has too, so only the capture's age tells them apart.
test.each([
  ["dash", "waitTime"],
  ["wallJump", "kickTime"],
])("a game's own %s, in a capture of simulation 1, is not taken for the built-in one", (name, field) => {
  const world = createWorld();
  const own = defineFeature({
    name,
    version: 1,
    state: { [field]: 0 },
    move: ({ displacement }) => void Object.assign(displacement, { x: 0.1 }),
  });
  const hero = spawnCharacter(world, { features: [own, crouch] });
  const recorder = startRecording(world);
  for (let tick = 0; tick < 5; tick++) stepWorld(world);
  const older = editCapture(saveCapture(recorder), (line) => Object.assign(line, line.format && { simulation: 1 }));
  const replay = createReplay(loadCapture(older));
  while (stepReplay(replay));
  const [{ features, state }] = replay.world.characters;
  expect(features.filter((it) => BUILT_IN_FEATURES.includes(it))).toEqual([crouch]);
  expect(state.position).toEqual(hero.state.position);
});
