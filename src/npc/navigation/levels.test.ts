import { addMesh, createWorld } from "surefoot";
import { bakeNavigation, findPath } from "surefoot/npc";
import { describe, expect, test } from "vitest";
import { has } from "../../../testing/needs.ts";
import { createRandom } from "../../../testing/random.ts";
import { loadSharedLevel, SHARED_LEVELS } from "../../../testing/roam-levels.ts";
import { findRoamedPlaces, takeTrip } from "../../../testing/trips.ts";

const TRIPS = 500;

describe.skipIf(!has("shared"))("real levels", () => {
  test.each(SHARED_LEVELS.slice(0, 4))(
    "$file: what bots reach is planned for, and what is planned arrives with no second search",
    async (shared) => {
      const level = await loadSharedLevel(shared);
      const world = createWorld();
      addMesh(world, level);
      const navigation = bakeNavigation(world);
      const places = findRoamedPlaces(world, level.spawn, 500);
      const isPlanned = (from, to) => findPath(navigation, from, to).status === "complete";
      expect(places.filter((place) => isPlanned(level.spawn, place)).length / places.length).toBeGreaterThan(0.9);

      const random = createRandom("trips");
      const outcomes = [];
      while (outcomes.length < TRIPS) {
        const [from, to] = [0, 1].map(() => places[Math.floor(random(0, places.length))]);
        if (isPlanned(from, to)) outcomes.push(takeTrip(navigation, from, to).outcome);
      }
      expect(outcomes.filter((it) => it === "arrived").length / TRIPS).toBeGreaterThanOrEqual(0.995);
    },
    180_000,
  );
});
