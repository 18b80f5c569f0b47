import { bakeNavigation, findPath } from "surefoot/npc";
import { expect, test } from "vitest";
import { at, worldOf } from "../../../../../testing/navigation.ts";
import { box, floor, place, placePoint, quad, repeat } from "../../../../../testing/shapes.ts";
import { takeTrip } from "../../../../../testing/trips.ts";

test.each([
  [70, 3],
  [150, 1.9],
  [40, 30],
])("each of %i storeys, %f m apart, has its floor and its low kerb", (count, rise) => {
  const storey = [...floor({ x: [1, 4], z: [1, 3] }), ...(rise > 2 ? box([2.2, 0, 1], [2.8, 0.3, 3]) : [])];
  const tower = repeat(count, (i) => place(storey, { at: [0, i * rise, 0] }));
  const navigation = bakeNavigation(worldOf([tower]), { links: false });
  for (let i = 0; i < count; i++) {
    const { status, points } = findPath(navigation, at(1.5, i * rise, 2), at(3.5, i * rise, 2));
    expect([status, points.at(-1).y]).toEqual(["complete", expect.closeTo(i * rise, 1)]);
  }
});

/** Two ramps and two landings, which rise 2.4 m round a well. */
const FLIGHT = [
  ...floor({ x: [-3, -1.5], z: [-2, 2] }),
  ...quad([-1.5, 0, -2], [-1.5, 0, -0.3], [1.5, 1.2, -0.3], [1.5, 1.2, -2]),
  ...floor({ x: [1.5, 3], z: [-2, 2], y: 1.2 }),
  ...quad([1.5, 1.2, 0.3], [1.5, 1.2, 2], [-1.5, 2.4, 2], [-1.5, 2.4, 0.3]),
];

test.each([
  { yawDegrees: 0, at: [4.5, 0, 4.5] },
  { yawDegrees: 25, at: [0, 0, 0] },
  { yawDegrees: 70, at: [0.3, -100.01, 1] },
])("a stairwell of 70 storeys is walked from foot to head (%j)", (placement) => {
  const well = repeat(70, (i) => place(FLIGHT, { at: [0, 2.4 * i, 0] }));
  const navigation = bakeNavigation(worldOf([place(well, placement)]), { links: false });
  const [from, to] = [0, 69].map((i) => placePoint([-2.2, 2.4 * i, 0], placement));
  expect(findPath(navigation, at(...to), at(...from)).status).toBe("complete");
  expect(takeTrip(navigation, at(...from), at(...to))).toMatchObject({ planned: "complete", outcome: "arrived" });
});
