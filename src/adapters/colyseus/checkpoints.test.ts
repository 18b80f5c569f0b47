import { readFileSync } from "node:fs";
import { matchMaker, Room } from "@colyseus/core";
import { createWorld, spawnCharacter } from "surefoot";
import { beforeAll, expect, test } from "vitest";
import { claimCheckpoint, saveCheckpoint } from "./checkpoints.ts";
import { beginFeatureHistory } from "./feature-changes.ts";

beforeAll(async () => {
  await matchMaker.setup();
  matchMaker.defineRoomType("yard", class extends Room {}).filterBy(["match"]);
});

const roomFor = (match, roomName = "yard") => ({ roomName, metadata: { match, motd: crypto.randomUUID() } });

async function save(room) {
  const character = spawnCharacter(createWorld());
  const featureHistory = beginFeatureHistory(character);
  const player = { pass: crypto.randomUUID(), character, featureHistory, client: {}, data: 7 };
  await saveCheckpoint(room, player, "level");
  return player.pass;
}

test("a checkpoint opens only in a room of its kind and match, and once, unless the join fails", async () => {
  const pass = await save(roomFor("warm-up"));

  expect(await claimCheckpoint(roomFor("final"), pass)).toBeNull();
  expect(await claimCheckpoint(roomFor("warm-up", "cellar"), pass)).toBeNull();
  await (await claimCheckpoint(roomFor("warm-up"), pass)).settle(false);
  const arrival = await claimCheckpoint(roomFor("warm-up"), pass);
  await arrival.settle(true);

  expect(arrival.packed.data).toBe(7);
  expect(await claimCheckpoint(roomFor("warm-up"), pass)).toBeNull();
});

test("one that names no match opens in any room of its kind", async () => {
  const sample = readFileSync(new URL("samples/luggage-1.json", import.meta.url), "utf8");
  await matchMaker.presence.setex("surefoot:checkpoint:old", sample, 9);
  expect((await claimCheckpoint(roomFor("final"), "old")).packed).toEqual(JSON.parse(sample));
});
