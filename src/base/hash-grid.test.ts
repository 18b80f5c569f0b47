import { expect, test } from "vitest";
import { createRandom } from "../../testing/random.ts";
import { clearCircles, createHashGrid, fileCircles, findCircles, omitCircle, placeCircle } from "./hash-grid.ts";
import { flatDistance, vec3 } from "./vector.ts";

test.each([0, 0.02, 0.5, 4])("with %f cells a metre, a search finds once each circle that it touches", (scale) => {
  const random = createRandom(1);
  const createArea = (most) => ({ position: vec3(random(-20, 20), 0, random(-20, 20)), reach: random(0, most) });
  const grid = createHashGrid();
  for (const count of [0, 3, 300, 40]) {
    const circles = Array.from({ length: count }, () => (random() < 0.2 ? null : createArea(1)));
    clearCircles(grid, count);
    for (const [i, circle] of circles.entries()) {
      if (circle) placeCircle(grid, i, circle);
      else omitCircle(grid, i);
    }
    grid.cellsPerMetre = scale;
    fileCircles(grid);

    for (const area of [...Array.from({ length: 50 }, () => createArea(5)), { position: vec3(), reach: Infinity }]) {
      const touches = (it) => it && flatDistance(it.position, area.position) <= it.reach + area.reach;
      const found = grid.found.slice(0, findCircles(grid, area)).sort();
      expect([...found]).toEqual([...circles.keys()].filter((i) => touches(circles[i])));
    }
  }
});
