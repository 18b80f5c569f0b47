import { readFileSync } from "node:fs";
import * as surefoot from "surefoot";
import { addMesh, addMovingMesh, addTrigger, createWorld } from "surefoot";
import { bakeNavigation, findPath, loadNavigation, saveNavigation } from "surefoot/npc";
import { expect, test } from "vitest";
import { buildHarbour } from "../../../testing/harbour.ts";
import { at, terrace, twoRooms, worldOf } from "../../../testing/navigation.ts";
import { box, toMesh } from "../../../testing/shapes.ts";
import { takeTrip } from "../../../testing/trips.ts";
import { createHash, hashBytes, hashToText } from "../../base/hash.ts";

const baked = bakeNavigation(worldOf(terrace(1)), { acceleration: Infinity });
const bytes = saveNavigation(baked);
const text = new TextDecoder().decode(bytes);
const encode = (changed) => new TextEncoder().encode(changed);

test("what is loaded is what was baked", () => {
  const loaded = loadNavigation(worldOf(terrace(1)), bytes);
  expect([loaded.version, loaded.settings, loaded.links]).toEqual([baked.version, baked.settings, baked.links]);
  expect(saveNavigation(loaded)).toEqual(bytes);
});

const sample = readFileSync(new URL("samples/terrace-1.nav", import.meta.url));

test("an earlier release's save opens on a level that is read with other triangles, and on no other level", () => {
  const world = worldOf([...terrace(1), box([-1, 0, -3], [1, 3, -1])]);
  const loaded = loadNavigation(world, sample);
  expect(loaded.version).toBe(bakeNavigation(world, loaded.settings).version);
  for (const other of [createWorld(), worldOf([box([-9, 4, -9], [9, 5, 9])])]) {
    expect(() => loadNavigation(other, sample)).toThrow(/another level/);
  }
});

test("the committed sample of version 1 opens, and its links work", () => {
  const navigation = loadNavigation(worldOf(terrace(1)), sample);
  expect(navigation.settings).toMatchObject({ radius: 0.35, height: 1.8 });
  expect(navigation.links.map(({ kind }) => kind)).toEqual(["jump", "drop", "jump", "drop"]);
  expect(takeTrip(navigation, at(0, 0, -2), at(0, 1, 4))).toMatchObject({ planned: "complete", outcome: "arrived" });
});

test.each([1, 2])("the sample of version %i ignores the mesh that it was told to", (version) => {
  const world = createWorld();
  const { crate } = buildHarbour(surefoot, world);
  const navigation = loadNavigation(world, readFileSync(new URL(`samples/harbour-${version}.nav`, import.meta.url)));
  expect(navigation.profile.ignored).toEqual([crate.key]);
  expect(findPath(navigation, at(0, 0, 2), at(0, 0, 4)).status).toBe("complete");
});

test("a save ignores the same mesh in a level that was added in another order", () => {
  const meshes = [...terrace(1), box([-1, 0, -3], [1, 3, -1])].map((shape) => toMesh(shape));
  const [first, second] = [createWorld(), createWorld()];
  const crate = meshes.map((mesh) => addMesh(first, mesh)).at(-1);
  for (const mesh of meshes.toReversed()) addMesh(second, mesh);
  const navigation = bakeNavigation(first, { ignore: [crate], links: false });
  expect(loadNavigation(second, saveNavigation(navigation)).version).toBe(navigation.version);
});

test("data from a release with another solver and fewer settings keeps the links that work, and no others", () => {
  const saved = JSON.parse(text.slice(text.indexOf("\n")));
  const reseal = () => {
    const body = JSON.stringify(saved);
    return encode(`surefoot-navigation 1 ${hashToText(hashBytes(createHash(), encode(body)))}\n${body}`);
  };
  saved.simulation = 0;
  saved.profile.settings.acceleration = 1e6;
  delete saved.profile.settings.turnSpeed;
  const loaded = loadNavigation(worldOf(terrace(1)), reseal());
  expect([loaded.links, loaded.settings.turnSpeed]).toEqual([baked.links, baked.settings.turnSpeed]);

  saved.tiles.flatMap(({ links }) => links).find(({ kind }) => kind === "jump").kind = "walk";
  const kinds = ({ links }) => links.map(({ kind }) => kind);
  expect(kinds(loadNavigation(worldOf(terrace(1)), reseal()))).toEqual(kinds(baked));
});

test("a byte order mark, CRLF, trailing spaces and an ArrayBuffer make no difference", () => {
  const { buffer } = encode(`\uFEFF${text.replaceAll("\n", " \r\n")}`);
  expect(loadNavigation(worldOf(terrace(1)), buffer).version).toBe(baked.version);
});

test("UTF-16, as PowerShell writes it, makes no difference", () => {
  expect(loadNavigation(worldOf(terrace(1)), Buffer.from(`\uFEFF${text}`, "utf16le")).version).toBe(baked.version);
});

test("triggers do not make it another level, and a door counts where it is now", () => {
  const saved = saveNavigation(bakeNavigation(worldOf(twoRooms(2))));
  const world = worldOf(twoRooms(2));
  addTrigger(world, { min: at(0, 0, 0), max: at(1, 1, 1) });
  addMovingMesh(world, toMesh(box([-1, 0, -0.1], [1, 4, 0.1])));
  expect(findPath(loadNavigation(world, saved), at(0, 0, -4), at(0, 0, 4)).status).toBe("partial");
});

test("data for another level, or other physics, is an error that says so", () => {
  const furnished = worldOf(terrace(1));
  addMesh(furnished, toMesh(box([0, 0, 0], [1, 1, 1])));
  expect(() => loadNavigation(worldOf(terrace(1.01)), bytes)).toThrow(/another level/);
  expect(() => loadNavigation(furnished, bytes)).toThrow(/another level/);
  expect(() => loadNavigation(worldOf(terrace(1), { gravity: 30 }), bytes)).toThrow(/gravity 20.*has 30/);
});

test.each([
  ["nothing", new Uint8Array(), /not saved navigation/],
  ["a web page", encode("<!doctype html>"), /not saved navigation.*doctype/],
  ["half a file", bytes.slice(0, bytes.length / 2), /damaged or cut short/],
  ["a changed number", encode(text.replace('"radius":0.35', '"radius":0.36')), /damaged/],
  ["a later version", encode(text.replace(" 2 ", " 3 ")), /format 3, newer than 2/],
  ["a path", "castle.nav", /Read the file first/],
])("%s is refused", (_, given, message) => {
  expect(() => loadNavigation(worldOf(terrace(1)), given)).toThrow(message);
});
