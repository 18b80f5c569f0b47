import * as s from "surefoot";
import { climb, sprint } from "surefoot/features";
import { expect, test } from "vitest";
import { floor, toMesh } from "../../../testing/shapes.ts";
import { cloneRecord, listFields, readValues, type Value, writeValues } from "../../base/layout.ts";
import { decodeSnapshot } from "./format.ts";
import { takeSnapshot } from "./snapshot.ts";
import { isSameBody, listState, writeState } from "./state.ts";

const createState = () => s.spawnCharacter(s.createWorld(), { features: [climb] }).state;
const alter = (value: Value, at: number): Value => (Array.isArray(value) ? [at] : 100 + at);

test("listState and writeState have every field of state, in the layout's order", () => {
  const state = createState();
  const values = readValues([], state).map(alter);
  expect(writeState(state, values)).toBe(values.length);
  expect(readValues([], state)).toEqual(values);
  expect(listState(state)).toEqual(values);
});

test("isSameBody sees a change in any field but a feature's", () => {
  const state = createState();
  const values = readValues([], state);
  const unseen = listFields(state).filter((_, at) => {
    const other = cloneRecord(state);
    writeValues(other, values.with(at, alter(values[at], at)));
    return isSameBody(state, other);
  });
  expect(unseen).toEqual(listFields(state.features, "features."));
});

test("a crowd is stored as its differences, and comes back with the same bits", () => {
  const [world, other] = [0, 1].map(() => s.createWorld({ features: [climb, sprint] }));
  for (const it of [world, other]) s.addMesh(it, toMesh(floor({ x: [-5, 400] })));
  s.addTrigger(world, { key: "well", position: { x: 200, y: 1, z: 0 }, radius: 9 });
  s.addTrigger(other, { key: "well", position: { x: 200, y: 1, z: 0 }, radius: 9 });
  for (let i = 0; i < 150; i++) {
    const settings = { speed: 3 + (i % 4), acceleration: i % 5 ? 30 : Infinity };
    const features = i % 3 ? [] : [climb, sprint];
    s.spawnCharacter(world, { ...settings, features, position: { x: 2 * i, y: 0, z: 0 } }).input.move.z =
      i % 2 ? -0 : 1;
  }
  for (let tick = 0; tick < 5; tick++) s.stepWorld(world);
  const bytes = s.saveWorld(world);
  const { characters } = takeSnapshot(world);
  expect(bytes.length).toBeLessThan(0.7 * JSON.stringify(characters).length);
  expect(decodeSnapshot("test", bytes).characters).toEqual(characters);
  s.restoreWorld(other, bytes);
  expect(takeSnapshot(other).characters).toEqual(characters);
  for (const it of [world, other]) s.stepWorld(it);
  expect(s.hashWorld(other)).toBe(s.hashWorld(world));
});
