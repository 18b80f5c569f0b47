import { expect, test } from "vitest";
import { measureAllocation, median } from "./meters.ts";

const typicalAllocation = (work) => median(Array.from({ length: 2000 }, () => measureAllocation(work) ?? []).flat());

test("the allocation meter tells one small object from none", () => {
  const holder = { count: 0, last: {} };
  expect(typicalAllocation(() => holder.count++)).toBe(0);

  const bytes = typicalAllocation(() => {
    holder.last = { count: holder.count };
  });
  expect(bytes).toBeGreaterThanOrEqual(16);
  expect(bytes).toBeLessThanOrEqual(64);
});
