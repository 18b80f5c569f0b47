import { readFileSync } from "node:fs";
import { addMesh, createWorld, getFeatureState, spawnCharacter, stepWorld } from "surefoot";
import { crouch, doubleJump, fly, mannequinMotion } from "surefoot/features";
import { getLabel } from "surefoot/net";
import { expect, test } from "vitest";
import { floor, toMesh } from "../../../testing/shapes.ts";
import { fingerprintLevel } from "../../world/level/fingerprint.ts";
import { packCharacter, unpackCharacter } from "./luggage.ts";

function spawn(features) {
  const world = createWorld();
  addMesh(world, toMesh(floor()));
  return { world, character: spawnCharacter(world, { features }) };
}

function run({ world, character }, ticks, input = {}) {
  Object.assign(character.input, input);
  for (let tick = 0; tick < ticks; tick++) stepWorld(world);
}

function carry(from, to) {
  const packed = JSON.stringify(packCharacter(from.character, fingerprintLevel(from.world)));
  unpackCharacter(to.world, to.character, JSON.parse(packed));
}

test("a character packed in mid-air flies on alike, and has still used its second jump", () => {
  const [from, to] = [spawn([doubleJump]), spawn([doubleJump])];
  for (const jump of [true, false, true, false]) run(from, 5, { jump });

  carry(from, to);
  for (const each of [from, to]) run(each, 10, { jump: true });

  expect(to.character.state.position).toEqual(from.character.state.position);
  expect(getFeatureState(to.character, doubleJump)).toEqual(getFeatureState(from.character, doubleJump));
});

test("a mode is left behind if the other room lacks its feature", () => {
  const [from, to] = [spawn([crouch]), spawn([fly])];
  run(from, 5, { crouch: true });

  carry(from, to);

  expect(to.character.state).toMatchObject({ mode: "walk", height: 1.8 });
});

test("an idle animation is timed by the new room's ticks", () => {
  const [from, to] = [spawn([mannequinMotion]), spawn([mannequinMotion])];
  run(from, 100);
  run(from, 5, { wave: true });
  run(from, 300, { wave: false });

  carry(from, to);

  expect(getFeatureState(from.character, mannequinMotion).restTick).toBeGreaterThan(100);
  expect(getFeatureState(to.character, mannequinMotion).restTick).toBeLessThanOrEqual(to.world.tick);
});

test("luggage of format 1 still opens", () => {
  const luggage = JSON.parse(readFileSync(new URL("samples/luggage-1.json", import.meta.url), "utf8"));
  const { world, character } = spawn([crouch]);

  unpackCharacter(world, character, luggage.character);

  expect(character.state).toMatchObject({ position: { x: 2, z: 3 }, yaw: 1, mode: "crouch" });
  expect(character.settings).toMatchObject({ speed: 7, acceleration: Infinity });
  expect(getLabel(character)).toEqual({ name: "Ada" });
});
